// Lays code out by Prettier's rules, with Prettier's own line breaker. Loading the whole of Prettier
// would take longer than all the rest of an export.
import { builders, printer, utils } from "prettier/doc";
import { commentLines, numberLiteral, propertyKey, stringLiteral, templateText } from "./escape";
import type { Element, Imported, Property, Statement, TsNode } from "./syntax";

type Doc = builders.Doc;
type Call = Extract<TsNode, { kind: "call" | "new" }>;

const { breakParent, conditionalGroup, fill, group, hardline, ifBreak, indent, indentIfBreak } = builders;
const { join, line, lineSuffix, lineSuffixBoundary, literalline, softline } = builders;

const WIDTH = 80;
const SHORT_KEY = 4;
const SHORT_ARGUMENT = WIDTH / 4;

export interface Names {
  /** Nothing for a construct that needs no `const`. */
  construct(address: string): string | undefined;
  imported(imported: Imported): string;
}

function render(doc: Doc, printWidth = WIDTH): string {
  return printer.printDocToString(doc, { printWidth, tabWidth: 2, useTabs: false }).formatted;
}

function print(code: TsNode, names: Names, inMember = false): Doc {
  switch (code.kind) {
    case "word":
      return code.text;
    case "number":
      return numberLiteral(code.value);
    case "string":
      return stringLiteral(code.value);
    case "template":
      return [lineSuffixBoundary, "`", code.parts.map((part) => printTemplatePart(part, names)), "`"];
    case "lines":
      return [lineSuffixBoundary, "`", join(hardline, templateText(code.text).split("\n")), "`"];
    case "construct":
      return names.construct(code.address) ?? "undefined";
    case "import":
      return names.imported(code);
    case "member": {
      const lookup = `.${code.name}`;
      const tight = isName(code.target) && !inMember;
      return [
        print(code.target, names, true),
        lineSuffixBoundary,
        tight ? lookup : group(indent([softline, lookup])),
      ];
    }
    case "call":
      return group([render(print(code.callee, names), Infinity), printArguments(code, names)]);
    case "new":
      return ["new ", print(code.callee, names), lineSuffixBoundary, printArguments(code, names)];
    case "array":
      return printArray(code.items, names);
    case "object":
      return printObject(code.items, names);
  }
}

function isName(code: TsNode): boolean {
  return code.kind === "construct" || code.kind === "import";
}

function printTemplatePart(part: string | TsNode, names: Names): Doc {
  if (typeof part === "string") return join(literalline, templateText(part).split("\n"));
  return group(["${", render(print(part, names), Infinity), lineSuffixBoundary, "}"]);
}

function withAttachedComments({ above = [], beside }: Element, doc: Doc): Doc {
  return [
    above.flatMap(commentLines).map((comment) => [comment, hardline]),
    doc,
    beside === undefined ? "" : [lineSuffix([" ", commentLines(beside).join(" ")]), breakParent],
  ];
}

function isNumberList(items: readonly Element[]): boolean {
  return items.length > 1 && items.every((item) => item.value.kind === "number" && item.beside === undefined);
}

function isTable(items: readonly Element[]): boolean {
  const kind = items[0]?.value.kind;
  return (
    items.length > 1 &&
    items.every(({ value }) => value.kind === kind && "items" in value && value.items.length > 1)
  );
}

function printArray(items: readonly Element[], names: Names): Doc {
  if (items.length === 0) return "[]";
  const id = Symbol("array");
  const comma = ifBreak(",", "", { groupId: id });
  const docs = items.map((item) => withAttachedComments(item, print(item.value, names)));
  const separated = (doc: Doc, index: number): Doc[] =>
    index === docs.length - 1
      ? [[doc, comma]]
      : [[doc, ","], items[index + 1]?.above?.length ? hardline : line];
  const elements = isNumberList(items)
    ? fill(docs.flatMap(separated))
    : [
        join(
          [",", line],
          docs.map((doc) => group(doc)),
        ),
        ifBreak(","),
      ];
  return group(["[", indent([softline, elements]), softline, "]"], { id, shouldBreak: isTable(items) });
}

/** Prettier keeps an object open once it is, so each is written with one property a line. */
function printObject(items: readonly Property[], names: Names): Doc {
  if (items.length === 0) return "{}";
  const properties = items.map((item) => group(withAttachedComments(item, printProperty(item, names))));
  return group(["{", indent([line, join([",", line], properties)]), ifBreak(","), line, "}"], {
    shouldBreak: true,
  });
}

function printProperty({ key, value }: Property, names: Names): Doc {
  const printedKey = propertyKey(key);
  const doc = print(value, names);
  const shortKey = render(group([printedKey, ifBreak("!")]), SHORT_KEY) === printedKey;
  if (!shortKey && (value.kind === "string" || isPoorlyBreakable(value, names)))
    return group([printedKey, ":", group(indent([line, doc]))]);
  const isBoolean = value.kind === "word" && (value.text === "true" || value.text === "false");
  const isNumber = value.kind === "number" && value.value >= 0;
  if (shortKey || isBoolean || isNumber || value.kind === "template" || value.kind === "lines")
    return group([printedKey, ": ", doc]);
  return fluid([printedKey, ":"], doc);
}

function fluid(left: Doc, right: Doc): Doc {
  const id = Symbol("assignment");
  return group([
    left,
    group(indent(line), { id }),
    lineSuffixBoundary,
    indentIfBreak(right, { groupId: id }),
  ]);
}

/** A chain such as `a.b.get(0).c`, which reads better moved to the next line than split. */
function isPoorlyBreakable(code: TsNode, names: Names, nested = false): boolean {
  if (code.kind === "member") return isPoorlyBreakable(code.target, names, true);
  if (code.kind !== "call") return nested && isName(code);
  const [argument, ...others] = code.args;
  const short = !argument || (others.length === 0 && isShortArgument(argument, names));
  return short && isPoorlyBreakable(code.callee, names, true);
}

function isShortArgument(code: TsNode, names: Names): boolean {
  if (code.kind === "word" || code.kind === "number") return true;
  return (code.kind === "string" || isName(code)) && render(print(code, names)).length <= SHORT_ARGUMENT;
}

function isMultilineTemplate(code: TsNode): boolean {
  if (code.kind === "lines") return true;
  return (
    code.kind === "template" && code.parts.some((part) => typeof part === "string" && part.includes("\n"))
  );
}

function hugsLast(args: readonly TsNode[]): boolean {
  const last = args.at(-1);
  if (!last || !("items" in last) || last.items.length === 0 || args.at(-2)?.kind === last.kind) return false;
  return !(args.length > 1 && last.kind === "array" && isNumberList(last.items));
}

function printArguments({ args }: Call, names: Names): Doc {
  const docs = args.map((argument) => print(argument, names));
  if (args.length <= 1 && args.every(isMultilineTemplate)) return ["(", docs, ")"];
  const list = ["(", indent([softline, join([",", line], docs)]), ifBreak(","), softline, ")"];
  const head = docs.slice(0, -1).map((doc) => [doc, ",", line]);
  const last = docs.at(-1) ?? "";
  if (!hugsLast(args) || utils.willBreak(head)) return group(list, { shouldBreak: utils.willBreak(docs) });
  const layouts = [["(", head, group(last, { shouldBreak: true }), ")"], group(list, { shouldBreak: true })];
  if (utils.willBreak(last)) return [breakParent, conditionalGroup(layouts)];
  return conditionalGroup([["(", head, last, ")"], ...layouts]);
}

function statementDoc(statement: Statement, names: Names): Doc {
  const name = statement.declares === undefined ? undefined : names.construct(statement.declares);
  const value = print(statement.value, names);
  return withAttachedComments(statement, [
    name === undefined ? value : ["const ", fluid([name, " ="], value)],
    ";",
  ]);
}

/** Statements on consecutive lines, `depth` levels in. */
export function printStatements(statements: readonly Statement[], names: Names, depth: number): string {
  const docs = statements.map((statement) => [hardline, statementDoc(statement, names)]);
  return render(builders.align(depth * 2, docs)).slice(1);
}

export function printImport(specifiers: readonly string[], from: string): string {
  const list = group(["{", indent([line, join([",", line], [...specifiers])]), ifBreak(","), line, "}"]);
  return render([
    "import ",
    specifiers.length > 1 ? list : `{ ${specifiers.join("")} }`,
    ` from ${stringLiteral(from)};`,
  ]);
}
