import type { Expression } from "../../hcl/ast";
import { type TraversalStep, traversalOf } from "../../hcl/walk";
import { CONTEXT_NAMES } from "../references";

/** What a `moved`, `removed` or `import` block names: a module call or a resource, in this module or below. */
export interface ObjectAddress {
  readonly kind: "module" | "resource" | "data" | "ephemeral";
  /** It is inside a called module. */
  readonly nested: boolean;
  /** The instance keys along the way. */
  readonly keys: readonly Expression[];
}

export function parseAddress(expression: Expression): ObjectAddress | undefined {
  const { root, steps } = traversalOf(expression);
  if (root.kind !== "variable") return undefined;
  const parts: (string | TraversalStep)[] = [
    root.name,
    ...steps.map((step) => (step.kind === "member" ? step.name : step)),
  ];
  const keys: Expression[] = [];
  let at = 0;
  const takeName = (): string | undefined => {
    const part = parts[at++];
    return typeof part === "string" ? part : undefined;
  };
  /** A name, and any key after it. */
  const takeInstance = (): boolean => {
    if (takeName() === undefined) return false;
    const next = parts[at];
    if (typeof next === "object" && next.kind === "index") {
      keys.push(next.key);
      at++;
    }
    return true;
  };
  for (let nested = false; ; nested = true) {
    const first = takeName();
    if (first === "module") {
      if (!takeInstance()) return undefined;
      if (at === parts.length) return { kind: "module", nested, keys };
      continue;
    }
    const kind = first === "data" || first === "ephemeral" || first === "resource" ? first : undefined;
    const type = kind ? takeName() : first;
    if (type === undefined || (!kind && isReserved(type)) || !takeInstance()) return undefined;
    return at === parts.length ? { kind: kind ?? "resource", nested, keys } : undefined;
  }
}

function isReserved(name: string): boolean {
  return name === "var" || name === "local" || CONTEXT_NAMES.has(name);
}
