import { expect, test } from "vitest";
import { type AllowedChanges, wrongEdit } from "./own-lines";

const BEFORE = `resource "a" "one" {
  size = 1 # agreed
  zone = "x"

  tags = {}
}

resource "a" "two" {
  size = a.one.size

  zone = "y"
}
`;

const span = (from: string, to = from) => ({
  start: BEFORE.indexOf(from),
  end: BEFORE.indexOf(to, BEFORE.indexOf(from)) + to.length,
});
const FIRST_BLOCK = span("resource", "\n}");
const SET = { rewrite: [span('zone = "x"')] };
const ADD = { insertInto: [FIRST_BLOCK], realign: [FIRST_BLOCK] };
const REMOVE = { rewrite: [span("tags = {}")], removes: true };
const RENAME = { rename: { from: "one", to: "first" } };
const APPEND = { append: true };

const EDITS: [string, AllowedChanges, string][] = [
  ["setting", SET, BEFORE.replace('"x"', '[\n    "z",\n  ]')],
  ["adding", ADD, BEFORE.replace("  size = 1", "  longer = 2\n  size   = 1")],
  ["removing", REMOVE, BEFORE.replace("\n  tags = {}\n", "")],
  ["renaming", RENAME, BEFORE.replaceAll(/\bone\b/g, "first")],
  ["appending", APPEND, `${BEFORE}\nlocals {}\n`],
];

function check(after: string, allowed: AllowedChanges) {
  return wrongEdit(new Map([["main.tf", BEFORE]]), new Map([["main.tf", after]]), () => allowed);
}

test.each(EDITS)("%s passes, but not with any other change", (_, allowed, after) => {
  expect(check(after, allowed)).toBeUndefined();
  const spoiled = {
    "an insertion in another block": after.replace('  zone = "y"', '  junk = 9\n  zone = "y"'),
    "an insertion at the top": `junk = 9\n${after}`,
    "a deleted blank line between blocks": after.replace("}\n\nresource", "}\nresource"),
    "a deleted blank line in another block": after.replace('\n\n  zone = "y"', '\n  zone = "y"'),
    "a lost comment": after.replace(" # agreed", ""),
    "other spaces in another block": after.replace('zone = "y"', 'zone  = "y"'),
    "another value on a line with a name": after.replace(".size", ".zone"),
    "another line end": after.replace('"y"\n', '"y"\r\n'),
    "a byte-order mark": `\uFEFF${after}`,
  };
  for (const [name, text] of Object.entries(spoiled)) expect(check(text, allowed), name).toBeDefined();
  expect(check(BEFORE, allowed)).toBe("nothing changed");
});

test("only an edit that appends may add to the end", () => {
  for (const [, allowed, after] of EDITS)
    expect(check(`${after}junk = 9\n`, allowed) === undefined).toBe(allowed === APPEND);
});

test("a removal may not take a blank line that still separates two groups", () => {
  const allowed = { ...SET, removes: true };
  expect(check(BEFORE.replace('  zone = "x"\n', ""), allowed)).toBeUndefined();
  expect(check(BEFORE.replace('  zone = "x"\n\n', ""), allowed)).toBeDefined();
});

test("an edit of no file changes nothing", () => {
  expect(wrongEdit(new Map([["main.tf", BEFORE]]), new Map(), () => APPEND)).toBe("nothing changed");
});
