// The argument of `jsonencode` or `yamlencode`, as data.
import type { Expression, ObjectItem } from "../../hcl/ast";
import { parseExpression } from "../../hcl/parse";
import { list, printKey } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { fitValue } from "../../hcl/style";
import { endsInHeredoc } from "../../hcl/walk";
import { collectionNode, type Data, type DataMember, type DataNode, JSON_NUMBER, stringOf } from "./data";
import { patchData } from "./patch";
import { readTemplate, wholeExpression, writeTemplate } from "./template";

function textOf(text: string, expression: Expression): string {
  const source = text.slice(expression.start, expression.end);
  if (expression.kind !== "template") return `\${${source}${endsInHeredoc(expression) ? "\n" : ""}}`;
  if (expression.heredoc) return expression.parts.length === 0 ? "" : `${readTemplate(source)}\n`;
  return source.startsWith('"') ? readTemplate(source) : source;
}

function entryOf(text: string, { key, value }: ObjectItem): DataMember {
  const name = key.kind === "number" ? key.text : textOf(text, key.kind === "parens" ? key.inner : key);
  return {
    start: key.start,
    end: value.end,
    key: { start: key.start, end: key.end, text: name },
    node: readEncoded(text, value),
  };
}

/** `text` has LF line ends. */
export function readEncoded(text: string, expression: Expression): DataNode {
  const { start, end } = expression;
  if (expression.kind === "object")
    return collectionNode(
      "object",
      expression,
      expression.items.map((item) => entryOf(text, item)),
    );
  if (expression.kind === "tuple")
    return collectionNode(
      "list",
      expression,
      expression.items.map((item) => readEncoded(text, item)).map((node) => ({ ...node, node })),
    );
  const source = text.slice(start, end);
  const isLiteral = expression.kind === "bool" || expression.kind === "null" || JSON_NUMBER.test(source);
  return {
    start,
    end,
    members: [],
    data: isLiteral ? { kind: "literal", text: source } : stringOf(textOf(text, expression)),
  };
}

/** The code of a `${…}`, if it can stand without the quotes. */
function bareCode(text: string): string | undefined {
  const code = wholeExpression(text) ?? "";
  const { expression } = parseExpression(code);
  const isWhole = expression?.start === 0 && expression.end === code.length && !endsInHeredoc(expression);
  return isWhole && expression.kind !== "template" ? code : undefined;
}

/** Many keep JSON's quotes and colons inside `jsonencode`, and what is added follows them. */
interface KeyStyle {
  readonly quoted: boolean;
  readonly separator: string;
}

function keyCode(key: string, { quoted }: KeyStyle): string {
  const code = bareCode(key);
  if (code) return `(${code})`;
  return isIdentifier(key) && !quoted ? printKey(key) : writeTemplate(key);
}

export function printEncoded(data: Data, style: KeyStyle = { quoted: false, separator: " = " }): string {
  if (data.kind === "list") {
    const items = data.items.map((item) => ({ source: printEncoded(item, style) }));
    // `[{` on one line would need the next item on that line too.
    const isTall = items.some(({ source }) => source.includes("\n"));
    return isTall ? `[\n${items.map(({ source }) => `${source},\n`).join("")}]` : list(items).source;
  }
  if (data.kind === "object") {
    const lines = data.entries.map(
      ([key, value]) => `${keyCode(key, style)}${style.separator}${printEncoded(value, style)}\n`,
    );
    return lines.length === 0 ? "{}" : `{\n${lines.join("")}}`;
  }
  const isPlainLiteral = data.kind === "literal" && !data.text.startsWith("${");
  return isPlainLiteral ? data.text : (bareCode(data.text) ?? writeTemplate(data.text));
}

function keyStyleOf(text: string, node: DataNode): KeyStyle {
  const [first] = node.members;
  if (!first?.key) return first ? keyStyleOf(text, first.node) : { quoted: false, separator: " = " };
  const between = text.slice(first.key.end, first.node.start);
  return {
    quoted: text[first.start] === '"' && isIdentifier(first.key.text),
    separator: /^ ?: $/.test(between) ? between : " = ",
  };
}

/** The new text for the node's span. `unit` is one level of the file's indentation. */
export function patchEncoded(text: string, root: DataNode, data: Data, unit: string): string {
  const style = keyStyleOf(text, root);
  return patchData(text, root, data, {
    print(value, indent, old) {
      const staysHeredoc =
        old?.startsWith("<<") &&
        value.kind === "string" &&
        /[^\n]\n$/.test(value.text) &&
        !/^\s|\r/.test(value.text);
      if (staysHeredoc) return writeTemplate(value.text.slice(0, -1), old);
      const code = printEncoded(value, style);
      return "text" in value ? code : fitValue(code, indent, { lineEnd: "\n", unit });
    },
    printKey: (key) => keyCode(key, style),
    separator: style.separator,
    commasOptional: true,
  });
}
