import type { BinaryOperator, Expression, ObjectItem } from "./ast";
import { parseForClause, parseTemplate } from "./parse-template";
import type { Scanner, TokenType } from "./scanner";

const LEVELS: readonly (readonly BinaryOperator[])[] = [
  ["||"],
  ["&&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];

const OPERATORS = new Map<TokenType, { operator: BinaryOperator; level: number }>(
  LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, { operator, level }] as const)),
);

export function readExpression(scanner: Scanner): Expression {
  scanner.enter();
  let result = readBinary(scanner, 0);
  if (scanner.accept("?")) {
    const whenTrue = readExpression(scanner);
    scanner.expect(
      ":",
      "Incomplete conditional",
      "A conditional is written condition ? a : b. Put it in parentheses to break it over lines.",
    );
    const whenFalse = readExpression(scanner);
    result = {
      kind: "conditional",
      condition: result,
      whenTrue,
      whenFalse,
      start: result.start,
      end: whenFalse.end,
    };
  }
  scanner.leave();
  return result;
}

function readBinary(scanner: Scanner, lowestLevel: number): Expression {
  let left = readOperand(scanner);
  for (;;) {
    const found = OPERATORS.get(scanner.peek());
    if (!found || found.level < lowestLevel) return left;
    scanner.take();
    scanner.links++;
    const right = readBinary(scanner, found.level + 1);
    left = { kind: "binary", operator: found.operator, left, right, start: left.start, end: right.end };
  }
}

function readOperand(scanner: Scanner): Expression {
  const operator = scanner.peek();
  if (operator !== "-" && operator !== "!") return readSteps(scanner, readTerm(scanner));
  const { start } = scanner;
  scanner.take();
  scanner.enter();
  const operand = readOperand(scanner);
  scanner.leave();
  return { kind: "unary", operator, operand, start, end: operand.end };
}

function readTerm(scanner: Scanner): Expression {
  const type = scanner.peek();
  const { start } = scanner;
  switch (type) {
    case "name":
      return readNamed(scanner);
    case "number":
      return readNumber(scanner);
    case '"':
    case "heredoc":
      return parseTemplate(scanner, readExpression);
    case "(":
      return bracketed(scanner, () => {
        const inner = readExpression(scanner);
        scanner.expect(")", "Unbalanced parentheses", 'Expected ")" to close the expression.');
        return { kind: "parens", inner, start, end: scanner.last };
      });
    case "[":
      return bracketed(scanner, () =>
        scanner.acceptKeyword("for") ? readFor(scanner, start, "]") : readTuple(scanner, start),
      );
    case "{":
      return bracketed(scanner, () =>
        scanner.acceptKeyword("for") ? readFor(scanner, start, "}") : readObject(scanner, start),
      );
    default:
      return scanner.fail(
        "Invalid expression",
        scanner.text.startsWith("<<", start)
          ? "A heredoc opens with <<EOT or <<-EOT at the very end of a line, without quotes or spaces."
          : "Expected a value here, such as a string, a number or a reference.",
      );
  }
}

/** Takes the peeked opening bracket; line ends don't count until `read` has taken the closing one. */
function bracketed(scanner: Scanner, read: () => Expression): Expression {
  const outer = scanner.newlinesCount;
  scanner.take();
  scanner.newlinesCount = false;
  const result = read();
  scanner.newlinesCount = outer;
  return result;
}

function readNumber(scanner: Scanner): Expression {
  const { start, end } = scanner;
  const text = scanner.text.slice(start, end);
  const value = Number(text);
  if (Number.isNaN(value))
    scanner.fail("Invalid number", `${text} is not a number. If it is text, put it in quotes.`);
  scanner.take();
  return { kind: "number", value, text, start, end };
}

function readNamed(scanner: Scanner): Expression {
  const { start, end } = scanner;
  let name = scanner.text.slice(start, end);
  scanner.take();
  const next = scanner.peek();
  if (next === "(" || next === "::") {
    while (scanner.accept("::"))
      name += `::${scanner.takeName("Missing function name", 'A name must follow "::".')}`;
    if (scanner.peek() !== "(") scanner.fail("Missing open parenthesis", `Expected "(" to call ${name}.`);
    return bracketed(scanner, () => readArguments(scanner, name, start));
  }
  if (name === "null") return { kind: "null", start, end };
  if (name === "true" || name === "false") return { kind: "bool", value: name === "true", start, end };
  return { kind: "variable", name, start, end };
}

function readArguments(scanner: Scanner, name: string, start: number): Expression {
  const args: Expression[] = [];
  let expand = false;
  while (scanner.peek() !== ")") {
    args.push(readExpression(scanner));
    expand = scanner.accept("...");
    if (expand || !scanner.accept(",")) break;
  }
  if (!scanner.accept(")"))
    scanner.fail(
      "Unclosed function call",
      `Expected ${expand ? "" : "a comma or "}")" in this call of ${name}.`,
    );
  return { kind: "call", name, args, expand, start, end: scanner.last };
}

function readTuple(scanner: Scanner, start: number): Expression {
  const items: Expression[] = [];
  while (scanner.peek() !== "]") {
    items.push(readExpression(scanner));
    if (!scanner.accept(",")) break;
  }
  scanner.expect(
    "]",
    "Missing item separator",
    'Expected a comma before the next item, or "]" to close the list.',
  );
  return { kind: "tuple", items, start, end: scanner.last };
}

function readObject(scanner: Scanner, start: number): Expression {
  const items: ObjectItem[] = [];
  scanner.newlinesCount = true;
  while (!scanner.accept("}")) {
    if (scanner.accept("newline")) continue;
    const key = asKey(scanner.text, readExpression(scanner));
    if (!scanner.accept("="))
      scanner.expect(
        ":",
        "Missing key/value separator",
        'Expected "=" between a key and its value, or "}" to close the object.',
      );
    const value = readExpression(scanner);
    items.push({ key, value, start: key.start, end: value.end });
    if (scanner.peek() !== "}" && !scanner.accept(",")) {
      scanner.expect(
        "newline",
        "Missing attribute separator",
        'Expected a new line or a comma before the next key, or "}".',
      );
    }
  }
  return { kind: "object", items, start, end: scanner.last };
}

function asKey(text: string, key: Expression): Expression {
  if (key.kind !== "variable" && key.kind !== "null" && key.kind !== "bool") return key;
  const { start, end } = key;
  return {
    kind: "template",
    heredoc: false,
    parts: [{ kind: "text", value: text.slice(start, end), start, end }],
    start,
    end,
  };
}

function readFor(scanner: Scanner, start: number, closing: "]" | "}"): Expression {
  const summary = "Invalid for expression";
  const clause = parseForClause(scanner, readExpression);
  scanner.expect(":", summary, "A colon must follow the collection.");
  const key = closing === "}" ? readExpression(scanner) : undefined;
  if (key) scanner.expect("=>", summary, "One that builds an object is written key => value.");
  const value = readExpression(scanner);
  const group = key !== undefined && scanner.accept("...");
  const condition = scanner.acceptKeyword("if") ? readExpression(scanner) : undefined;
  scanner.expect(closing, summary, `Expected "${closing}" to close it.`);
  return { kind: "for", ...clause, key, value, group, condition, start, end: scanner.last };
}

function readSteps(scanner: Scanner, from: Expression): Expression {
  let target = from;
  for (;;) {
    if (scanner.accept("."))
      target = scanner.accept("*") ? readAttributeSplat(scanner, target) : readDotted(scanner, target);
    else if (scanner.peek() === "[") target = readBracketStep(scanner, target);
    else return target;
    scanner.links++;
  }
}

function readDotted(scanner: Scanner, target: Expression): Expression {
  if (scanner.peek() !== "number") {
    const name = scanner.takeName("Invalid attribute name", "An attribute name must follow the dot.");
    return { kind: "member", target, name, start: target.start, end: scanner.last };
  }
  if (scanner.text.slice(scanner.start, scanner.end).includes(".")) {
    scanner.fail("Invalid legacy index syntax", "Write two indexes in a row with brackets: [0][1].");
  }
  const key = readNumber(scanner);
  return { kind: "index", target, key, start: target.start, end: key.end };
}

/** `a.*.b.c` maps only the dotted steps; a bracket after them indexes the result. */
function readAttributeSplat(scanner: Scanner, target: Expression): Expression {
  let each: Expression = { kind: "splat-item", start: scanner.last, end: scanner.last };
  while (scanner.accept(".")) {
    each = readDotted(scanner, each);
    scanner.links++;
  }
  return { kind: "splat", target, each, start: target.start, end: each.end };
}

function readBracketStep(scanner: Scanner, target: Expression): Expression {
  const { start } = target;
  scanner.take();
  if (scanner.accept("*")) {
    scanner.expect("]", "Unclosed splat", 'Expected "]" after "[*".');
    scanner.enter();
    const each = readSteps(scanner, { kind: "splat-item", start: scanner.last, end: scanner.last });
    scanner.leave();
    return { kind: "splat", target, each, start, end: each.end };
  }
  const outer = scanner.newlinesCount;
  scanner.newlinesCount = false;
  const key = readExpression(scanner);
  scanner.expect("]", "Unclosed index", 'Expected "]" after the index.');
  scanner.newlinesCount = outer;
  return { kind: "index", target, key, start, end: scanner.last };
}
