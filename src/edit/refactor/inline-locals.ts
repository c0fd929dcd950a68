// Takes away the helper locals of a refactoring where the code reads better without them.
import type { Expression } from "../../hcl/ast";
import { leadingComments, trailingComments } from "../../hcl/comments";
import { replace } from "../../hcl/edit";
import { attributeOf } from "../../hcl/path";
import { traversalOf } from "../../hcl/walk";
import type { Block, Module, Reference } from "../../terraform/types";
import { sequence } from "../operations/apply";
import { type Change, rewriteBlocks } from "../operations/rewrite";
import type { Operation } from "../operations/types";
import { removeBlocks } from "./steps";
import { isDependency, stepsAfter, textOf, whyShadowed } from "./syntax";

function isPlainReference(value: Expression): boolean {
  const { root, steps } = traversalOf(value);
  return root.kind === "variable" && steps.every(({ kind }) => kind !== "splat");
}

/** The edits that put a local's value in the place of each use, if that makes the code no worse. */
function inlined(module: Module, local: Block): Change[] | undefined {
  const value = attributeOf(local.body, "value")?.value;
  const { segment, syntax } = local;
  if (!value || leadingComments(segment, syntax).length + trailingComments(segment.text, syntax).length > 0)
    return undefined;
  const code = textOf(local, value);
  const uses = module.blocks.flatMap((holder) =>
    holder.references.flatMap((reference) =>
      reference.address === local.address ? [{ holder, reference }] : [],
    ),
  );
  // `depends_on` takes a block, and none of its attributes.
  const [read] = local.references;
  const isBlock = read !== undefined && read.expression === value && stepsAfter(read).length === 0;
  const fits = (reference: Reference): boolean => {
    if (isDependency(reference)) return isBlock;
    if (isPlainReference(value)) return true;
    return uses.length === 1 && reference.whole && stepsAfter(reference).length === 0 && !code.includes("\n");
  };
  return uses.every(
    ({ holder, reference }) => fits(reference) && !whyShadowed(holder, reference.expression, code),
  )
    ? uses.map(({ holder, reference }): Change => [holder, [replace(reference.span, code)]])
    : undefined;
}

export function inlineLocals(addresses: readonly string[]): Operation {
  return (context) => {
    const { module } = context;
    const locals = addresses.flatMap((address) => module.byAddress.get(address) ?? []);
    // One that reads another waits for the next round, by when its text is final.
    const ready = locals.filter(
      ({ references }) => !references.some(({ address }) => addresses.includes(address)),
    );
    if (ready.length === 0) return sequence("")(context);
    const results = ready.map((local) => ({ local, changes: inlined(module, local) }));
    return sequence(
      "",
      rewriteBlocks(results.flatMap(({ changes }) => changes ?? [])),
      removeBlocks(results.flatMap(({ local, changes }) => (changes ? [local.id] : []))),
      inlineLocals(locals.flatMap((local) => (ready.includes(local) ? [] : [local.address]))),
    )(context);
  };
}
