import type { TemplatePart } from "../../hcl/ast";
import { selectionMarks, withMarks } from "../values/marks";
import { operand, type Role } from "../values/operand";
import { StringBuilder } from "../values/partial-string";
import { NULL, string, type Value } from "../values/value";
import { undecidedText } from "./fingerprints";
import { iterate } from "./iteration";
import type { Scope } from "./scope";

const INTERPOLATION: Role = { code: "expression/invalid-interpolation", subject: "A value inside a string" };
const CONDITION: Role = { code: "expression/invalid-condition", subject: "The condition" };

export function evaluateTemplate(parts: readonly TemplatePart[], scope: Scope): Value {
  const [first] = parts;
  // "${x}" is x itself, of whatever type.
  if (parts.length === 1 && first?.kind === "interpolation") return scope.evaluate(first.expression, scope);
  if (parts.length === 1 && first?.kind === "text") return string(first.value);
  const result = new StringBuilder();
  render(parts, scope, result);
  return result.build();
}

/** Goes on past an unknown part, since a later one may be at fault. */
function render(parts: readonly TemplatePart[], scope: Scope, result: StringBuilder): void {
  scope.run.spend(parts.length);
  for (const part of parts) renderPart(part, scope, result);
}

function renderPart(part: TemplatePart, scope: Scope, result: StringBuilder): void {
  const selectedBy = (value: Value): void => result.dependOn(withMarks(NULL, selectionMarks(value.marks)));
  switch (part.kind) {
    case "text":
      return result.addText(part.value.normalize());
    case "interpolation": {
      const value = scope.evaluate(part.expression, scope);
      return result.add(
        value.kind === "unknown" ? value : operand(value, "string", INTERPOLATION, part.expression),
      );
    }
    case "if": {
      const given = scope.evaluate(part.condition, scope);
      if (given.kind === "unknown") return result.add(undecidedText(part, given, scope));
      const condition = operand(given, "bool", CONDITION, part.condition);
      selectedBy(condition);
      return render(
        condition.kind === "bool" && condition.value ? part.whenTrue : part.whenFalse,
        scope,
        result,
      );
    }
    case "for": {
      const { collection, iterations } = iterate(part, scope);
      if (!iterations) return result.add(undecidedText(part, collection, scope));
      selectedBy(collection);
      for (const iteration of iterations) render(part.body, iteration, result);
    }
  }
}
