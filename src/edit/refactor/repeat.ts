// Gives a block `count` or `for_each`. The object that exists becomes one of the instances.
import { insert, type TextEdit } from "../../hcl/edit";
import { literalValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { expression, quote } from "../../hcl/print";
import { unwrap } from "../../hcl/walk";
import { cyclesOf } from "../../terraform/graph/cycles";
import { referencesIn } from "../../terraform/references";
import { hasState } from "../../terraform/moves";
import type { Block, Reference } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { finishWith, transaction } from "../operations/apply";
import { setArgument } from "../operations/arguments";
import { type Change, findEditable, rewriteBlocks } from "../operations/rewrite";
import type { BlockTarget, EditContext, Operation } from "../operations/types";
import { canWait, feedsCall } from "./dependencies";
import { type NamedInputs, describeSetting, settingsOf } from "./environments";
import type { MoveOptions } from "./move-down";
import { followInViews, namingsOf, recordMoves } from "./moves";
import { configurationBelow } from "./providers";
import { requirePlain, requireReadable, testsNotice } from "./relocation";
import { repetitionOf } from "./static-types";
import { accepted, refactoring, stop } from "./steps";
import { isDependency, isTrigger, stepsAfter } from "./syntax";

export type Repeat = MoveOptions & {
  readonly code: string;
  readonly environments?: readonly NamedInputs[];
} & (
    | { readonly argument: "count" }
    /** `key` is that of the object that exists. */
    | { readonly argument: "for_each"; readonly key: string }
  );

export function canRepeat({ module }: Pick<EditContext, "module">, block: Block): boolean {
  return canWait(block) && !repetitionOf(module, block);
}

export function makeRepeat(target: BlockTarget, repeat: Repeat): Operation {
  return refactoring((context) => {
    const { project, module } = context;
    const block = accepted(findEditable(context, target));
    const { argument, code, moved = true } = repeat;
    if (!canRepeat(context, block))
      stop(`${block.address} ${canWait(block) ? "repeats already" : "can't repeat"}.`);
    requireReadable(context);
    requirePlain(context, block);
    const provider = configurationBelow(context, block);
    if (provider)
      stop(`${provider.file} configures a provider, and Terraform doesn't let such a module repeat.`);
    const { expression: parsed, error } = parseExpression(code);
    if (error)
      stop(code.trim() === "" ? `Type an expression for ${argument}.` : `${error.summary}. ${error.detail}`);
    const read = referencesIn("local", {
      ...parsed,
      items: [{ ...parsed, kind: "attribute", name: "value", value: parsed }],
    });
    const undeclared = read.find(({ address }) => !module.byAddress.has(address));
    if (undeclared) stop(`${undeclared.address} is not declared in this module.`);
    if (read.some(({ address }) => address === block.address))
      stop(`The ${argument} of ${block.address} can't read the block itself.`);
    const bare = unwrap(parsed);
    const isSwitch =
      argument === "count" &&
      bare.kind === "conditional" &&
      [0, 1].every((count) => [bare.whenTrue, bare.whenFalse].some((each) => literalValue(each) === count));
    const key = argument === "count" ? "[0]" : `[${quote(repeat.key)}]`;
    const changes = module.blocks.map(
      (holder): Change => [
        holder,
        holder.references.flatMap((each) =>
          each.address === block.address
            ? keyEdits(each, key, isSwitch, () => block.kind === "module" && feedsCall(module, holder, block))
            : [],
        ),
      ],
    );
    const imports = namingsOf(project, module, block.address).flatMap(({ holder, span }): Change[] =>
      holder.kind === "import" ? [[holder, [insert(span.end, key)]]] : [],
    );
    const moves = [{ from: block.address, to: block.address + key }];
    return {
      label: `Repeat ${block.address}`,
      steps: [
        rewriteBlocks([...changes, ...imports]),
        setArgument(block.id, [argument], expression(code)),
        requireSound(context, block, repeat),
        followInViews(moves),
        ...(moved && hasState(block) ? [recordMoves(moves)] : []),
        finishWith({ select: [block.address], notice: testsNotice(context, [block]) }),
      ],
    };
  });
}

/** With `isSwitch` there may be no instance, and then an attribute is null. `[*]` would make a cycle in a block that `feeds` the call. */
function keyEdits(reference: Reference, key: string, isSwitch: boolean, feeds: () => boolean): TextEdit[] {
  const { role, span } = reference;
  const steps = stepsAfter(reference);
  if (role !== "value" || (isDependency(reference) && steps.length === 0)) return [];
  if (isSwitch && steps[0]?.kind === "splat") return [];
  if (
    isSwitch &&
    !isTrigger(reference) &&
    !isDependency(reference) &&
    steps.length === 1 &&
    steps[0]?.kind === "member"
  )
    return feeds()
      ? [insert(span.start, "try("), insert(span.end, key), insert(steps[0].end, ", null)")]
      : [insert(span.start, "one("), insert(span.end, "[*]"), insert(steps[0].end, ")")];
  return [insert(span.end, key)];
}

const MAX_NOTICES = 3;

/** Runs once the block repeats. */
function requireSound(before: EditContext, { address }: Block, repeat: Repeat): Operation {
  return (context) => {
    if (cyclesOf(context.project, context.module).length > cyclesOf(before.project, before.module).length)
      stop(`That ${repeat.argument} depends on ${address}, which would make a cycle.`);
    const settings = settingsOf(context, repeat.environments);
    for (const setting of settings) {
      const expansion = setting.instance.expansionOf(address);
      if (expansion.kind === "unknown" && expansion.invalid) stop(expansion.reason);
      if (
        expansion.kind === "for_each" &&
        repeat.argument === "for_each" &&
        !expansion.elements.has(repeat.key)
      )
        stop(
          `${describeSetting(setting)} has no key ${quote(repeat.key)}, so the object that exists would be destroyed there. Its keys are ${listed([...expansion.elements.keys()].map(quote)) || "none"}.`,
        );
    }
    // A switch is meant to be off somewhere, so this is no reason to refuse.
    const notices = settings.flatMap((setting) => {
      const expansion = setting.instance.expansionOf(address);
      return expansion.kind === "count" && expansion.length === 0
        ? `${describeSetting(setting)} has a count of 0, so an object that exists there would be destroyed.`
        : [];
    });
    return transaction("", { notice: notices.slice(0, MAX_NOTICES).join(" ") || undefined });
  };
}
