import type { Attribute, BlockSyntax, Body, Expression, Item, Label, Span, SyntaxProblem } from "./ast";
import { stringValue } from "./literal";
import { readExpression } from "./parse-expression";
import { parseTemplate } from "./parse-template";
import type { Scanner } from "./scanner";
import { childrenOf } from "./walk";

/** Trees are walked by recursion everywhere, so a chain such as `a + b + …` has a limit too. */
const MAX_HEIGHT = 1000;

/** Reads an argument or a block, and the line end after it. */
export function readItem(scanner: Scanner): Item {
  scanner.peek();
  const { start } = scanner;
  const name = scanner.takeName(
    "Argument or block definition required",
    "Expected an argument (name = value) or a block here.",
  );
  if (scanner.accept("=")) {
    const attribute = readAttribute(scanner, name, start);
    endLine(scanner, "argument");
    return attribute;
  }
  const labels = readLabels(scanner);
  const body = readBraces(scanner, { start, end: scanner.last }, labels.length > 0);
  const block: BlockSyntax = { kind: "block", type: name, labels, body, start, end: scanner.last };
  endLine(scanner, "block");
  return block;
}

/** Reads a block's type and labels alone, for a block whose body can't be read. */
export function readHeader(scanner: Scanner): BlockSyntax {
  scanner.peek();
  const { start } = scanner;
  const type = scanner.takeName("Block definition required", "Expected a block here.");
  const labels = readLabels(scanner);
  scanner.expect("{", "Invalid block definition", 'Expected "{".');
  const end = scanner.last;
  return { kind: "block", type, labels, body: { items: [], start: end, end }, start, end };
}

export function readValue(scanner: Scanner): Expression {
  scanner.links = 0;
  const value = readExpression(scanner);
  if (scanner.links > MAX_HEIGHT / 2 && heightOf(value) > MAX_HEIGHT) {
    scanner.fail(
      "Nested too deeply",
      `Groundplan reads at most ${MAX_HEIGHT} operators or steps in a row.`,
      value,
    );
  }
  return value;
}

export function redefinition({ name, start }: Attribute): SyntaxProblem {
  const detail = `"${name}" is already set above. An argument may be set only once.`;
  return { summary: "Attribute redefined", detail, start, end: start + name.length };
}

function heightOf(root: Expression): number {
  let height = 0;
  for (let level: readonly Expression[] = [root]; level.length > 0; level = level.flatMap(childrenOf))
    height++;
  return height;
}

function readAttribute(scanner: Scanner, name: string, start: number): Attribute {
  const value = readValue(scanner);
  return { kind: "attribute", name, value, start, end: value.end };
}

function endLine(scanner: Scanner, after: "argument" | "block"): void {
  const next = scanner.peek();
  if (next === "newline") return scanner.take();
  if (next === "end") return;
  const hint =
    next === ","
      ? "Arguments are separated by line ends, not commas."
      : `A line end must follow the ${after}.`;
  scanner.fail(`Missing newline after ${after}`, hint);
}

function readLabels(scanner: Scanner): Label[] {
  const labels: Label[] = [];
  for (;;) {
    const type = scanner.peek();
    const { start, end } = scanner;
    if (type === "name") {
      scanner.take();
      labels.push({ value: scanner.text.slice(start, end), start, end });
    } else if (type === '"') {
      const template = parseTemplate(scanner, readExpression);
      const value =
        stringValue(template) ??
        scanner.fail("Invalid block label", "A label is plain text, without ${…} or %{…}.", template);
      labels.push({ value, start, end: template.end });
    } else return labels;
  }
}

function readBraces(scanner: Scanner, header: Span, hasLabels: boolean): Body {
  if (hasLabels)
    scanner.expect("{", "Invalid block definition", 'Expected "{" on the same line as the labels.');
  else
    scanner.expect(
      "{",
      "Argument or block definition required",
      'Expected "=" to set an argument, or "{" to open a block.',
    );
  const start = scanner.last;
  scanner.enter();
  const items = scanner.peek() === "name" ? [readSingleLine(scanner)] : readLines(scanner, header);
  scanner.leave();
  return { items, start, end: scanner.last - 1 };
}

function readSingleLine(scanner: Scanner): Attribute {
  const summary = "Invalid single-line block";
  const detail =
    "A block on one line holds one argument and closes on that line. Otherwise start a new line after the brace.";
  const { start } = scanner;
  const name = scanner.takeName(summary, detail);
  scanner.expect("=", summary, detail);
  const attribute = readAttribute(scanner, name, start);
  scanner.expect("}", summary, detail);
  return attribute;
}

function readLines(scanner: Scanner, header: Span): Item[] {
  const items: Item[] = [];
  const names = new Set<string>();
  while (!scanner.accept("}")) {
    if (scanner.accept("newline")) continue;
    if (scanner.peek() === "end")
      scanner.fail("Unclosed configuration block", 'This block has no closing "}".', header);
    const item = readItem(scanner);
    if (item.kind === "attribute") {
      if (names.has(item.name)) {
        const problem = redefinition(item);
        scanner.fail(problem.summary, problem.detail, problem);
      }
      names.add(item.name);
    }
    items.push(item);
  }
  return items;
}
