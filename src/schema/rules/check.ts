import type { ValueRule } from "../types";

export interface RuleFailure {
  /** What is allowed, to follow the field's name: `must be between 1 and 3`. */
  readonly message: string;
  /** The values to choose from, for "did you mean". */
  readonly allowed?: readonly (string | number)[] | undefined;
}

/** The first rule that a known value breaks. Convert it to the attribute's type first. */
export function checkValue(rules: readonly ValueRule[], value: string | number): RuleFailure | undefined {
  for (const rule of rules) {
    if (rule.kind === "one-of" && !rule.values.includes(value))
      return { message: `must be one of ${rule.values.join(", ")}`, allowed: rule.values };
  }
  return undefined;
}

/** What each rule asks for, to show beside a field before it is filled: `between 1 and 3`. */
export function describeRules(rules: readonly ValueRule[]): string[] {
  return rules.flatMap((rule) => (rule.kind === "one-of" ? [`one of ${rule.values.join(", ")}`] : []));
}
