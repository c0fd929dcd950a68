// Terraform reads each string of a synthesized stack as a template, so any expression can be one.
import type { Expression, ExpressionOf, TemplatePart } from "../../hcl/ast";
import { indentAt } from "../../hcl/lines";
import { escapeSequences, quote } from "../../hcl/print";
import { childrenOf, endsInHeredoc, isHeredoc } from "../../hcl/walk";
import { UnsupportedError, type ExpressionContext } from "./stack";
import { string, type TsNode } from "./syntax";
import { TOKEN_LOOKALIKE } from "./tokens";

/** Terraform stops reading a JSON string as a template at a lone carriage return, and drops a leading byte-order mark. */
const MISREAD = /(?<!\$)\$*\r(?!\n)|^\uFEFF/g;

/** Literal text as a template that gives it back. */
export function escapeText(text: string): string {
  return escapeSequences(text)
    .replace(MISREAD, (found) => `\${${quote(found)}}`)
    .replace(TOKEN_LOOKALIKE, '$${""}');
}

/** For text that Terraform takes as it stands, where nothing can be escaped. */
export function verbatim(text: string): string {
  if (text.search(TOKEN_LOOKALIKE) >= 0)
    throw new UnsupportedError("it holds text that the library would take for one of its own tokens");
  return text;
}

function holdsHeredoc(expression: Expression): boolean {
  return isHeredoc(expression) || childrenOf(expression).some(holdsHeredoc);
}

/** An expression as it is written, less the indentation of its first line where that is safe. */
export function sourceOf(expression: Expression, { source }: ExpressionContext): string {
  const text = verbatim(source.text.slice(expression.start, expression.end));
  if (!text.includes("\n")) return text;
  if (holdsHeredoc(expression)) return endsInHeredoc(expression) ? `${text}\n` : text;
  return text.replaceAll("\r\n", "\n").replaceAll(`\n${indentAt(source.text, expression.start)}`, "\n");
}

export function codeString(text: string, expression: Expression): TsNode {
  if (!text.includes("\n")) return string(text);
  return holdsHeredoc(expression) ? { kind: "template", parts: [text] } : { kind: "lines", text };
}

export function rawExpression(expression: Expression, context: ExpressionContext): TsNode {
  return codeString(`\${${sourceOf(expression, context)}}`, expression);
}

/** Text before a sequence. A last `$` or `%` would turn the sequence into an escape. */
function textBefore(text: string, marker: "$" | "%"): string {
  const escaped = escapeText(text);
  let kept = escaped.length;
  while (escaped[kept - 1] === marker) kept--;
  return kept === escaped.length ? escaped : `${escaped.slice(0, kept)}\${"${escaped.slice(kept)}"}`;
}

function rawPart(
  part: TemplatePart,
  next: TemplatePart | "directive" | undefined,
  context: ExpressionContext,
): string {
  const inner = (parts: readonly TemplatePart[]): string =>
    parts.map((each, index) => rawPart(each, parts[index + 1] ?? "directive", context)).join("");
  switch (part.kind) {
    case "text":
      if (next === undefined) return escapeText(part.value);
      return textBefore(part.value, next !== "directive" && next.kind === "interpolation" ? "$" : "%");
    case "interpolation":
      return `\${${sourceOf(part.expression, context)}}`;
    case "if": {
      const otherwise = part.whenFalse.length > 0 ? `%{ else }${inner(part.whenFalse)}` : "";
      return `%{ if ${sourceOf(part.condition, context)} }${inner(part.whenTrue)}${otherwise}%{ endif }`;
    }
    case "for": {
      const names = [part.keyName, part.valueName].filter((name) => name !== undefined).join(", ");
      return `%{ for ${names} in ${sourceOf(part.collection, context)} }${inner(part.body)}%{ endfor }`;
    }
  }
}

/** A string or heredoc. `embed` gives the TypeScript for an interpolation, where it has one. */
export function templateCode(
  template: ExpressionOf<"template">,
  context: ExpressionContext,
  embed: (expression: Expression) => TsNode | undefined,
): TsNode {
  const parts: (string | TsNode)[] = [];
  let text = "";
  for (const [index, part] of template.parts.entries()) {
    // After an open `${`, even an escaped one, the library leaves a token's own braces off.
    const open = text.lastIndexOf("${") > text.lastIndexOf("}");
    const code = part.kind === "interpolation" && !open ? embed(part.expression) : undefined;
    if (code) parts.push(text, code);
    text = code ? "" : text + rawPart(part, template.parts[index + 1], context);
  }
  parts.push(text);
  // White space that `~` took can leave one interpolation, which alone would not be made a string.
  const filled = template.parts.filter((part) => part.kind !== "text" || part.value !== "");
  if (filled.length === 1 && filled[0]?.kind === "interpolation") parts.push('${""}');
  return parts.length === 1 && !(template.heredoc && text.includes("\n"))
    ? string(text)
    : { kind: "template", parts };
}
