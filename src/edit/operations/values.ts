import type { Expression, Path } from "../../hcl/ast";
import { insert, replace, type TextEdit } from "../../hcl/edit";
import { type Source, styleAt } from "../../hcl/edit-body";
import { indentAt } from "../../hcl/lines";
import { stringValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { type Code, list, object, quote } from "../../hcl/print";
import { fitValue, heredocOf } from "../../hcl/style";
import { endsInHeredoc, isHeredoc, unwrap } from "../../hcl/walk";
import { type Refusal, refuse } from "./types";

/** The code without anything around its expression, or why it is no expression. */
export function checkCode(code: Code): Code | Refusal {
  if (code.text !== undefined) return code;
  const { expression, error } = parseExpression(code.source);
  if (error) return refuse(`${error.summary}. ${error.detail}`);
  // `terraform fmt` rewrites "${x}" as x.
  const bare =
    expression.kind === "template" && !code.source.includes("\n") ? unwrap(expression) : expression;
  return { source: code.source.slice(bare.start, bare.end) };
}

/** Wraps a value in the lists and objects that a path leads through. */
export function nestedIn(path: Path, code: Code): Code | Refusal {
  let nested = code;
  for (const step of path.toReversed()) {
    if (typeof step === "number" && step > 0)
      return refuse("The items before this one must be filled in first.");
    nested = typeof step === "string" ? object([[step, nested]]) : list([asMember(nested)]);
  }
  return nested;
}

/** The expression, if it ends in a heredoc. */
function heredocEnding(source: string): Expression | undefined {
  const expression = source.includes("<<") ? parseExpression(source).expression : undefined;
  return expression && endsInHeredoc(expression) ? expression : undefined;
}

/** Inside brackets a comma may follow, and that can't share a line with a heredoc's marker. */
export function asMember(code: Code): Code {
  const expression = heredocEnding(code.source);
  if (!expression) return code;
  const text = stringValue(expression);
  return { source: text === undefined ? `(${code.source}\n)` : quote(text) };
}

export function replaceValue(source: Source, old: Expression, code: Code, inList: boolean): TextEdit[] {
  const { text } = source;
  const style = styleAt(source, old.start);
  const indent = indentAt(text, old.start);
  if (code.text !== undefined && code.text === stringValue(old)) return [];
  const endsLine = /^[ \t]*(\r?\n|$)/.test(text.slice(old.end));
  const oldHeredoc = isHeredoc(old) ? text.slice(old.start, old.end) : undefined;
  const mayBeHeredoc = endsLine && (!inList || oldHeredoc !== undefined);
  const heredoc =
    mayBeHeredoc && code.text !== undefined ? heredocOf(code.text, indent, style, oldHeredoc) : undefined;
  const written = heredoc ?? (mayBeHeredoc ? code : asMember(code)).source;
  const needsLineEnd = !text.includes("\n", old.end) && heredocEnding(written);
  return [
    replace(old, fitValue(written, indent, style)),
    ...(needsLineEnd ? [insert(text.length, style.lineEnd)] : []),
  ];
}
