import type { Attribute, Body, Expression } from "../../hcl/ast";

/** The text of a string without interpolation. */
export function plainText(expression: Expression | undefined): string | undefined {
  if (expression?.kind !== "template") return undefined;
  let text = "";
  for (const part of expression.parts) {
    if (part.kind !== "text") return undefined;
    text += part.value;
  }
  return text;
}

export function argumentOf(body: Body, name: string): Attribute | undefined {
  return body.items.find((item): item is Attribute => item.kind === "attribute" && item.name === name);
}
