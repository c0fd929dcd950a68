import type { Expression, Path } from "../../hcl/ast";
import { literalValue, stringValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { attributeOf, blocksOf } from "../../hcl/path";
import { type TraversalStep, traversalOf } from "../../hcl/walk";
import { memoize } from "../cache";
import { nativeItems } from "../language/json-blocks";
import { RESOURCE_META } from "../language/meta-arguments";
import type { Block } from "../types";
import { isMapping, isSequence, type Value } from "../values/value";

export interface IgnoredStep {
  readonly key: string | number;
  /** It is written in brackets. */
  readonly indexed: boolean;
}

export interface Lifecycle {
  readonly createBeforeDestroy: boolean;
  readonly preventDestroy: boolean;
  /** `all` is the empty path. */
  readonly ignored: readonly (readonly IgnoredStep[])[];
  readonly triggers: readonly Expression[];
}

/** JSON, and Terraform 0.11, write these in quotes. */
function unquoted(expression: Expression): Expression {
  const text = stringValue(expression);
  return (text === undefined ? undefined : parseExpression(text).expression) ?? expression;
}

export function pathOf(steps: readonly TraversalStep[]): Path {
  return steps.flatMap((step) => {
    const key = step.kind === "index" ? literalValue(step.key) : step.kind === "member" && step.name;
    return typeof key === "string" || typeof key === "number" ? key : [];
  });
}

function ignoredPaths(written: Expression | undefined): IgnoredStep[][] {
  if (!written) return [];
  if (written.kind !== "tuple") return [[]];
  return written.items.flatMap((item) => {
    const { root, steps } = traversalOf(unquoted(item));
    const rest = steps.flatMap((step) =>
      pathOf([step]).map((key) => ({ key, indexed: step.kind === "index" })),
    );
    return root.kind === "variable" ? [[{ key: root.name, indexed: false }, ...rest]] : [];
  });
}

function settingIn({ body, json }: Block, name: string): Expression | undefined {
  const [lifecycle] = blocksOf(
    json ? { ...body, items: nativeItems(body, RESOURCE_META) } : body,
    "lifecycle",
  );
  return lifecycle && attributeOf(lifecycle.body, name)?.value;
}

/** `layers` are a block and its overrides. Terraform ignores an override's `replace_triggered_by`. */
export const lifecycleOf = memoize((layers: readonly Block[]): Lifecycle => {
  const setting = (name: string): Expression | undefined =>
    layers.map((layer) => settingIn(layer, name)).findLast((found) => found);
  const flag = (name: string): boolean => [true, "true"].includes(literalValue(setting(name)) as boolean);
  const triggers = layers[0] && settingIn(layers[0], "replace_triggered_by");
  return {
    createBeforeDestroy: flag("create_before_destroy"),
    preventDestroy: flag("prevent_destroy"),
    ignored: ignoredPaths(setting("ignore_changes")),
    triggers: triggers?.kind === "tuple" ? triggers.items.map(unquoted) : [],
  };
});

export function partAt(value: Value | undefined, [step, ...rest]: Path): Value | undefined {
  if (!value || step === undefined || value.kind === "unknown") return value;
  const part = isMapping(value)
    ? value.entries.get(String(step))
    : isSequence(value)
      ? value.items[Number(step)]
      : undefined;
  return partAt(part, rest);
}
