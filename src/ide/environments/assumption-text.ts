/** Between what the user types for an assumption and the HCL expression that is kept. */
import { describeMismatch } from "../../checks/body/value-findings";
import { type Refusal, refuse } from "../../edit/operations/types";
import { stringValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { quote } from "../../hcl/print";
import { NO_BOUND_NAMES } from "../../hcl/walk";
import { evaluate } from "../../terraform/eval/evaluate";
import { conform } from "../../terraform/eval/variables";
import { usesIn } from "../../terraform/language/traversals";
import type { TypeConstraint } from "../../terraform/language/type-constraint";
import { Mismatch } from "../../terraform/values/fault";
import { isKnown } from "../../terraform/values/value";

/** A string needs no quotes, as in any text box, unless it starts like code. */
function isPlainText(text: string, { type }: TypeConstraint): boolean {
  return (
    type === "string" && !/^("|(var|local|data|module)\.)/.test(text) && text === text.trim() && text !== ""
  );
}

function exampleOf({ type }: TypeConstraint): string {
  if (type === "number") return "3";
  if (type === "bool") return "true";
  if (type === "string") return '"text"';
  if (type === "dynamic") return '3, "text" or ["a", "b"]';
  return type[0] === "map" || type[0] === "object" ? '{ a = "b" }' : '["a", "b"]';
}

/** The expression to keep for the text, or why it is no value for this input. */
export function parseAssumption(typed: string, constraint: TypeConstraint): string | Refusal {
  const text = typed.trim();
  if (isPlainText(text, constraint)) return quote(text);
  const hint = `Write one such as ${exampleOf(constraint)}.`;
  const { expression, error } = parseExpression(text);
  if (error) return refuse(`That is not a value. ${error.summary}. ${hint}`);
  if (usesIn(expression, NO_BOUND_NAMES).free.length > 0)
    return refuse(
      `That is not a value: an assumption can't refer to anything, and text needs quotes. ${hint}`,
    );
  const { value, fault } = evaluate(expression);
  if (fault) return refuse(`That is not a value. ${fault.detail}`);
  if (!isKnown(value)) return refuse(`That can't be worked out offline. ${hint}`);
  const conformed = conform(value, constraint);
  return conformed instanceof Mismatch
    ? refuse(describeMismatch("value", conformed).replace('"value"', "The value"))
    : text;
}

export function assumptionText(expression: string, constraint: TypeConstraint): string {
  const text = stringValue(parseExpression(expression).expression);
  return text !== undefined && isPlainText(text, constraint) ? text : expression;
}
