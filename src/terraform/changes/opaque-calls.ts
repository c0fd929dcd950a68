/** Calls whose modules are not installed, on either side of a change. Only their inputs can be compared. */
import { MODULE_META } from "../language/meta-arguments";
import { configuredItems } from "../preview/body";
import { fullAddress, keyText } from "../preview/addresses";
import type { Contents, Unexpanded } from "../preview/contents";
import { iterationsOf } from "../preview/expansion";
import type { ModuleInstance } from "../preview/types";
import { object, type Value } from "../values/value";
import { blockText } from "./addresses";
import { argumentChange } from "./arguments";
import { compareValues } from "./compare-values";
import { isOpaque, type MovedBaseline, stepsOfGap } from "./moved-baseline";
import { removalOf, UNSTATED_REMOVAL } from "./moves";
import { compareProvidersOfCalls } from "./provider-settings";
import type { ArgumentChange, Change, Step } from "./types";

type Call = Pick<Unexpanded, "module" | "block">;

/** The arguments of a call. Where it repeats, each has a value for every instance. */
function argumentsOf({ module, block }: Call): Map<string, Value> {
  const schema = {
    ...MODULE_META,
    attributes: new Map(
      [...MODULE_META.attributes].filter(([name]) => name !== "source" && name !== "version"),
    ),
  };
  const expansion = module.expansionOf(block.address);
  const iterations = iterationsOf(expansion);
  const evaluator = module.evaluator(iterations.length > 1);
  const values = new Map<string, Value>();
  for (const [name, [first]] of configuredItems(module.layersAt(block.address), schema)) {
    if (first?.item.kind !== "attribute") continue;
    const expression = first.item.value;
    const byKey = iterations.map(
      (each) => [keyText(each), evaluator.evaluate(expression, each).value] as const,
    );
    values.set(name, expansion.kind === "single" && byKey[0] ? byKey[0][1] : object(byKey));
  }
  if (expansion.kind === "unknown" && expansion.value) values.set(expansion.argument, expansion.value);
  return values;
}

function compareCalls(before: Call, after: Call): ArgumentChange[] {
  const [old, now] = [argumentsOf(before), argumentsOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((name) => {
    const [a, b] = [old.get(name), now.get(name)];
    const verdict = a && b ? compareValues(a, b) : "differs";
    return verdict === "same"
      ? []
      : argumentChange([name], a, b, { forces: "unknown", uncertain: verdict === "maybe" });
  });
}

function callsIn(contents: Contents | undefined): (address: string) => Call | undefined {
  const calls = new Map<string, Call>();
  for (const { call } of contents?.modules ?? []) {
    const [block] = call?.parent.layersAt(call.address) ?? [];
    if (call && block) calls.set(fullAddress(call.parent, call.address), { module: call.parent, block });
  }
  return (address) => calls.get(address);
}

const UNSEEN = "What it builds can't be compared, and its outputs may change.";

/** `covered` has the blocks whose instances these changes stand for. */
export function compareOpaqueCalls(
  baseline: MovedBaseline,
  root: ModuleInstance,
  contents: { readonly before: Contents | undefined; readonly after: Contents },
): { changes: Change[]; notes: string[]; covered: ReadonlyMap<string, true> } {
  const old = new Map([...baseline.gaps].filter(([, { item }]) => isOpaque(item)));
  const now = new Map(contents.after.unexpanded.filter(isOpaque).map((gap) => [gap.address, gap]));
  const addresses = [...new Set([...old.keys(), ...now.keys()])];
  const [oldCall, newCall] = addresses.length > 0 ? [callsIn(contents.before), callsIn(contents.after)] : [];
  const changes: Change[] = [];
  const notes: string[] = [];
  for (const address of addresses) {
    const [was, is] = [old.get(address), now.get(address)];
    const gap = is ?? (was?.item as Unexpanded);
    const steps: readonly Step[] = was?.steps ?? stepsOfGap(gap);
    const previousAddress = was && was.item.address !== blockText(steps) ? was.item.address : undefined;
    const base = {
      address,
      steps,
      previousAddress,
      mode: "module",
      type: "module",
      arguments: [],
      uncertain: false,
    } as const;
    const [before, after] = [was?.item ?? oldCall?.(address), is ?? newCall?.(address)];
    const reason = `${is ? "" : "Before the change: "}${gap.reason} ${UNSEEN}`;
    if (gap.block.kind !== "module" || (!contents.before && baseline.hasAnyIn(address))) {
      notes.push(`${address} is not compared. ${gap.reason}`);
    } else if (!after) {
      const removal = removalOf(root.context.inputs.project, root.dir, steps);
      changes.push({
        ...base,
        action: removal === "forget" ? "forget" : "delete",
        uncertain: removal === "unstated",
        reason: removal === "unstated" ? UNSTATED_REMOVAL : "The call is no longer in the code.",
      });
    } else if (!before && !baseline.hasAnyIn(address)) {
      changes.push({ ...base, action: "create", reason: gap.reason });
    } else {
      const differences = before
        ? [...compareCalls(before, after), ...compareProvidersOfCalls(before, after)]
        : [];
      const isSame = before !== undefined && differences.length === 0;
      const mayReplace = !before || differences.some(({ forces }) => forces !== "no");
      changes.push(
        isSame
          ? { ...base, action: "no-op" }
          : {
              ...base,
              action: mayReplace ? "replace" : "update",
              uncertain: true,
              arguments: differences,
              reason,
            },
      );
    }
  }
  return { changes, notes, covered: new Map(addresses.map((address) => [address, true])) };
}
