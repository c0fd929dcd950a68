import fc from "fast-check";
import { expect, test } from "vitest";
import { format } from "../../hcl/format";
import { EMPTY_LAYOUT } from "../document";
import { mergeLayouts } from "./merge-layout";
import { mergeTexts } from "./merge-text";
import { replaceEdit } from "./moved-blocks";

const block = (name: string, ...lines: string[]) =>
  format(`resource "a_b" "${name}" {\n${lines.map((line) => `${line}\n`).join("")}}\n`);
const file = (...blocks: string[]) => blocks.join("\n");
const [A, B, C] = [block("a", "x = 1"), block("b", "y = 2"), block("c", "z = 3")];

/** The merged text, or else where the conflicts are. */
function merge(base: string, mine: string, theirs: string, path = "main.tf") {
  const { conflicts, text } = mergeTexts(path, { base, mine, theirs });
  return conflicts.length > 0 ? conflicts.map((conflict) => conflict.path.join(" > ")) : text(() => "");
}

const rule = (port: number, ...more: string[]) => ["rule {", `port = ${port}`, ...more, "}"].join("\n");
const tags = (...items: string[]) => ["tags = {", ...items, "}"].join("\n");
const crlf = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

test.each([
  [
    "neighbouring arguments",
    block("a", "x = 1", "y = 1"),
    block("a", "x = 2", "y = 1"),
    block("a", "x = 1", "y = 2"),
    block("a", "x = 2", "y = 2"),
  ],
  [
    "an argument that the other side realigned",
    A,
    block("a", "x = 1", "longer = 1"),
    block("a", "x = 2"),
    block("a", "x = 2", "longer = 1"),
  ],
  [
    "a quoted key that the other side realigned",
    block("a", tags('"a" = 1')),
    block("a", tags('"a" = 1', '"a/b" = 1')),
    block("a", tags('"a" = 2')),
    block("a", tags('"a" = 2', '"a/b" = 1')),
  ],
  ["the same addition", A, file(A, B), file(A, B), file(A, B)],
  ["a deletion and an addition beside it", file(A, B), B, file(A, C, B), file(C, B)],
  ["deletions of different blocks", file(A, B, C), file(B, C), file(A, C), C],
  ["a rename and an edit", A, block("new", "x = 1"), block("a", "x = 2"), block("new", "x = 2")],
  [
    "a new order and an edit",
    file(A, B),
    file(B, A),
    file(block("a", "x = 2"), B),
    file(B, block("a", "x = 2")),
  ],
  ["a comment and its block", A, `# Why\n${A}`, block("a", "x = 2"), `# Why\n${block("a", "x = 2")}`],
  [
    "a heading over a deleted block",
    file("# Old\n", A, B),
    file("# Old\n", B),
    file("# New\n", A, B),
    file("# New\n", B),
  ],
  [
    "keys of a map",
    block("a", tags("a = 1", "b = 1")),
    block("a", tags("a = 2", "b = 1")),
    block("a", tags("a = 1")),
    block("a", tags("a = 2")),
  ],
  [
    "repeated blocks",
    block("a", rule(1), rule(2)),
    block("a", rule(2)),
    block("a", rule(1), rule(2, "on = true")),
    block("a", rule(2, "on = true")),
  ],
  [
    "two locals blocks",
    "locals {\n  a = 1\n}\n\nlocals {\n  b = 1\n}\n",
    "locals {\n  a = 2\n}\n\nlocals {\n  b = 1\n}\n",
    "locals {\n  a = 1\n}\n\nlocals {\n  b = 2\n}\n",
    "locals {\n  a = 2\n}\n\nlocals {\n  b = 2\n}\n",
  ],
  [
    "lines of a heredoc",
    block("a", "x = <<E\n1\n2\n3\nE"),
    block("a", "x = <<E\n0\n2\n3\nE"),
    block("a", "x = <<E\n1\n2\n4\nE"),
    block("a", "x = <<E\n0\n2\n4\nE"),
  ],
  ["new line ends and an edit", A, file(A, B), crlf(A), crlf(file(A, B))],
  ["variable values", "a = 1\nb = 1\n", "a = 2\nb = 1\n", "a = 1\nb = 2\n", "a = 2\nb = 2\n"],
  ["a syntax error, by line", file(A, B), file("oops {\n", A, B), file(A, B, C), file("oops {\n", A, B, C)],
])("%s merge", (_, base, mine, theirs, merged) => {
  expect(merge(base, mine, theirs)).toBe(merged);
  expect(merge(base, theirs, mine)).toBe(merged);
});

test("what both sides append is kept, the disk's first", () => {
  expect(merge(A, file(A, B), file(A, C))).toBe(file(A, C, B));
  expect(merge("", B, C)).toBe(file(C, B));
  expect(merge(A.trimEnd(), file(A, B), file(A, C))).toBe(file(A, C, B));
  expect(merge(A, block("a", "x = 1", tags("m = 1")), block("a", "x = 1", tags("t = 1")))).toBe(
    block("a", "x = 1", tags("t = 1", "m = 1")),
  );
});

test("a file that fmt would change is not formatted", () => {
  const loose = 'resource "a_b" "a" {\n\tx=1\r\n\tlong  = 1\n}\n';
  expect(merge(loose, loose.replace("x=1", "x=2"), file(loose, B))).toBe(
    file(loose.replace("x=1", "x=2"), B),
  );
});

test.each([
  ["one argument", block("a", "x = 2", "y = 1"), block("a", "x = 3"), ['resource "a_b" "a" > x']],
  ["a deleted block and an edit to it", "", block("a", "x = 2"), ['resource "a_b" "a"']],
  ["two new blocks of one name", file(A, B), file(A, block("b", "z = 1")), ['resource "a_b" "b"']],
  ["two new names", block("m", "x = 1"), block("t", "x = 1"), ['resource "a_b" "m"']],
  [
    "a first nested block each",
    block("a", "x = 1", rule(1)),
    block("a", "x = 1", rule(2)),
    ['resource "a_b" "a" > rule'],
  ],
  ["spaces inside a string", block("a", 'x = "a b"'), block("a", 'x = "a  b"'), ['resource "a_b" "a" > x']],
])("%s is asked about", (_, mine, theirs, paths) => {
  expect(merge(A, mine, theirs)).toEqual(paths);
});

test("either answer to a conflict keeps the other changes", () => {
  const { text } = mergeTexts("main.tf", {
    base: file(A, B),
    mine: file(A, C),
    theirs: file(block("a", "x = 5"), block("b", "y = 5")),
  });
  expect(text(({ mine }) => mine)).toBe(file(block("a", "x = 5"), C));
  expect(text(({ theirs }) => theirs)).toBe(file(block("a", "x = 5"), C, block("b", "y = 5")));
});

test("JSON is merged by line", () => {
  const json = (...values: number[]) => `[\n${values.join(",\n")}\n]\n`;
  expect(merge(json(1, 2, 3), json(0, 2, 3), json(1, 2, 4), "a.tf.json")).toBe(json(0, 2, 4));
  expect(merge(json(1, 2, 3), json(0, 2, 3), json(5, 2, 3), "a.tf.json")).toEqual([""]);
});

test("edits to different arguments give the text that making both would", () => {
  const change = fc.record({
    by: fc.constantFrom("nobody", "mine", "theirs"),
    kind: fc.constantFrom("set", "add", "delete"),
  });
  const property = fc.property(fc.array(fc.array(change, { maxLength: 5 }), { maxLength: 4 }), (blocks) => {
    const version = (...sides: string[]) =>
      file(
        ...blocks.map((changes, b) =>
          block(
            `b${b}`,
            ...changes.flatMap(({ by, kind }, a) => {
              const isDone = sides.includes(by);
              const isAbsent = kind === (isDone ? "delete" : "add");
              // The fixed line keeps the order of two additions from being a matter of choice.
              return [...(isAbsent ? [] : [`${"a".repeat(a + 1)} = ${isDone ? 2 : 1}`]), `fixed${a} = 0`];
            }),
          ),
        ),
      );
    expect(merge(version(), version("mine"), version("theirs"))).toBe(version("mine", "theirs"));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("layouts merge by card, and keep both sides' notes", () => {
  const layout = (a: number, b: number, note?: string) => ({
    ...EMPTY_LAYOUT,
    positions: new Map(Object.entries({ a: { x: a, y: 0 }, b: { x: b, y: 0 } })),
    pendingMoves: new Map(note ? [[`a.${note}`, `b.${note}`]] : []),
    notes: note ? [{ id: "n1", x: 0, y: 0, text: note }] : [],
  });
  const merged = mergeLayouts({
    base: layout(0, 0),
    mine: layout(1, 0, "mine"),
    theirs: layout(2, 2, "theirs"),
  });
  expect(merged.positions).toEqual(layout(1, 2).positions);
  expect([...merged.pendingMoves!.keys()]).toEqual(["a.theirs", "a.mine"]);
  expect(merged.notes.map(({ text }) => text)).toEqual(["mine", "theirs"]);
});

const moved = (target: string) =>
  new Map([
    ["from.tf", { base: file(A, B), text: block("b", "y = 9") }],
    ["to.tf", { base: C, text: file(C, target) }],
  ]);

test.each([A, block("renamed", "x = 1"), block("a", "x = 7")])(
  "dropping the edits of the file that a block moved to puts it back",
  (target) => {
    expect(Object.fromEntries(replaceEdit(moved(target), "to.tf", `# New\n${C}`).files)).toEqual({
      "from.tf": file(A, block("b", "y = 9")),
      "to.tf": `# New\n${C}`,
    });
  },
);

test("dropping the edits of the file that a block left doesn't leave it twice", () => {
  expect(replaceEdit(moved(A), "from.tf", file(A, B)).files.get("to.tf")).toBe(C);
  const renamed = new Map([
    ["old.tf", { base: file(A, B), text: null }],
    ["new.tf", { base: null, text: file(A, B) }],
  ]);
  expect(replaceEdit(renamed, "old.tf", file(A, B, C)).files.get("new.tf")).toBeNull();
  expect(replaceEdit(renamed, "new.tf", null).files.get("old.tf")).toBe(file(A, B));
});

test("a text that keeps the move changes no other file", () => {
  expect([...replaceEdit(moved(A), "to.tf", file(A, C)).files.keys()]).toEqual(["to.tf"]);
});
