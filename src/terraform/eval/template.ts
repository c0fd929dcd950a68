import type { TemplatePart } from "../../hcl/ast";
import { requireRoomForText } from "../values/budget";
import { operand, type Role } from "../values/operand";
import { composedString, unknown, type Value } from "../values/value";
import { iterationScopes } from "./iteration";
import type { Scope } from "./scope";

const INTERPOLATION: Role = { code: "expression/invalid-interpolation", subject: "A value inside a string" };
const CONDITION: Role = { code: "expression/invalid-condition", subject: "The condition" };

export function evaluateTemplate(parts: readonly TemplatePart[], scope: Scope): Value {
  const [first] = parts;
  // "${x}" is x itself, of whatever type.
  if (parts.length === 1 && first?.kind === "interpolation") return scope.evaluate(first.expression, scope);
  const text = render(parts, scope);
  return text === undefined ? unknown("string") : composedString(text);
}

function render(parts: readonly TemplatePart[], scope: Scope): string | undefined {
  scope.run.spend(parts.length);
  return joined(parts, (part) => renderPart(part, scope));
}

/** Goes on past an unknown piece, since a later one may be at fault. */
function joined<Item>(
  items: readonly Item[],
  pieceOf: (item: Item) => string | undefined,
): string | undefined {
  let text: string | undefined = "";
  for (const item of items) {
    const piece = pieceOf(item);
    if (text === undefined || piece === undefined) text = undefined;
    else text = text !== "" && /^\p{M}/u.test(piece) ? (text + piece).normalize() : text + piece;
    requireRoomForText(text?.length ?? 0);
  }
  return text;
}

function renderPart(part: TemplatePart, scope: Scope): string | undefined {
  switch (part.kind) {
    case "text":
      return part.value.normalize();
    case "interpolation": {
      const value = scope.evaluate(part.expression, scope);
      if (value.kind === "unknown") return undefined;
      const text = operand(value, "string", INTERPOLATION, part.expression);
      return text.kind === "string" ? text.value : undefined;
    }
    case "if": {
      const given = scope.evaluate(part.condition, scope);
      if (given.kind === "unknown") return undefined;
      const condition = operand(given, "bool", CONDITION, part.condition);
      return render(condition.kind === "bool" && condition.value ? part.whenTrue : part.whenFalse, scope);
    }
    case "for": {
      const iterations = iterationScopes(part, scope);
      return iterations && joined(iterations, (iteration) => render(part.body, iteration));
    }
  }
}
