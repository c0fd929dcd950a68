import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { EMPTY_LAYOUT, type Layout } from "./document";
import { LAYOUT_VERSION, parseLayout, printLayout } from "./layout-file";
import { changesBetween, documentFrom } from "./stored-files";
import { migrate } from "./migrations";

const fixture = (version: number) =>
  readFileSync(`tests/fixtures/formats/groundplan-${version}.json`, "utf8");

const LAYOUT: Layout = {
  positions: new Map([
    ["aws_vpc.main", { x: -120, y: 40 }],
    ["aws_subnet.a", { x: 24, y: 56, in: "aws_vpc.main", pinned: true }],
  ]),
  collapsed: new Set(["aws_vpc.main"]),
  notes: [{ id: "n1", x: 400, y: 0, text: "Agreed with networking.\nDon't widen it." }],
};

test.each(Array.from({ length: LAYOUT_VERSION }, (_, index) => index + 1))("version %i opens", (version) => {
  expect(parseLayout(fixture(version))).toEqual(LAYOUT);
});

test("a layout is written sorted, one entry a line", () => {
  expect(printLayout(LAYOUT)).toBe(fixture(LAYOUT_VERSION));
});

test("migrations run in order from the stored version on", () => {
  const steps = [(log: string[]) => [...log, "1 to 2"], (log: string[]) => [...log, "2 to 3"]];
  const results = [1, 2, 3, 4, 0, "1"].map((version) => migrate([], version, steps));
  expect(results).toEqual([["1 to 2", "2 to 3"], ["2 to 3"], [], "newer", "damaged", "damaged"]);
});

test("unknown fields, the byte-order mark and CRLF survive a move", () => {
  const text = (x: number) =>
    `\uFEFF${fixture(1)}`
      .replace('"x": -120, "y": 40', `"x": ${x}, "y": 40, "colour": "red"`)
      .replace('it." }\n  ]', 'it.", "by": {"team":1} }\n  ],\n  "__proto__": [1]')
      .replaceAll("\n", "\r\n");
  const moved = { ...LAYOUT, positions: new Map(LAYOUT.positions).set("aws_vpc.main", { x: 7.4, y: 40 }) };
  expect(printLayout(moved, text(-120))).toBe(text(7));
});

test("notes that a merge has left with one id each get their own, and opening rewrites nothing", () => {
  const notes = ["mine", "theirs"].map((text) => ({ id: "note-1", x: 0, y: 0, text }));
  const stored = new Map([["groundplan.json", JSON.stringify({ version: 1, notes })]]);
  const document = documentFrom(stored);
  expect(document.layouts.get("")?.notes.map(({ id }) => id)).toEqual(["note-1", "note-1-1"]);
  expect(changesBetween(stored, document).size).toBe(0);
});

test("any address can be a key", () => {
  const layout = {
    ...EMPTY_LAYOUT,
    positions: new Map([
      ["__proto__", { x: 1, y: 2 }],
      ['a"\n', { x: 0, y: 0 }],
    ]),
  };
  expect(parseLayout(printLayout(layout))).toEqual(layout);
});

test.each([
  ["", "not-json"],
  ["[]", "damaged"],
  ['{"nodes": {}}', "damaged"],
  ['{"version": 1, "nodes": {"a.b": {"x": "1", "y": 1}}}', "damaged"],
  ['{"version": 1, "notes": [null]}', "damaged"],
  ["{\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}", "conflicted"],
  [`{"version": ${LAYOUT_VERSION + 1}}`, "newer"],
])("%j is %s", (text, problem) => {
  expect(parseLayout(text)).toBe(problem);
});

describe("what a save writes", () => {
  test.each([
    ["reformatted", JSON.stringify(JSON.parse(fixture(1)))],
    ["damaged", "{"],
    ["newer", '{"version": 99}'],
  ])("nothing, for a project that was only opened, with a %s layout", (_, layout) => {
    const stored = new Map([
      ["main.tf", "\uFEFF\r\n"],
      ["sub/groundplan.json", layout],
    ]);
    expect(changesBetween(stored, documentFrom(stored)).size).toBe(0);
  });

  test("changed and deleted files, and the layouts that hold something", () => {
    const stored = new Map([
      ["same.tf", ""],
      ["edited.tf", ""],
      ["deleted.tf", ""],
    ]);
    const files = new Map([
      ["same.tf", ""],
      ["edited.tf", "#"],
    ]);
    const layouts = new Map([
      ["", EMPTY_LAYOUT],
      ["../sub", LAYOUT],
    ]);
    expect(Object.fromEntries(changesBetween(stored, { files, layouts }))).toEqual({
      "edited.tf": "#",
      "deleted.tf": null,
      "../sub/groundplan.json": fixture(LAYOUT_VERSION),
    });
  });
});
