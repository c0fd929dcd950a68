import fc from "fast-check";
import { expect, test } from "vitest";
import { edgesTo } from "./graph/edges";
import { offsetOf } from "./locate";
import { callsIn } from "./module-tree";
import { editedBlocks } from "./outline";
import { openProject } from "./project";
import { requirementsOf } from "./providers/requirements";

const PIECES = [
  'resource "a_b" "c" {\n  x = 1\n}\n',
  'resource "a_b" "d" {\n  provider = e\n  x = a_b.c.id\n}\n',
  'module "m" { source = "./m" }\n',
  'terraform {\n  required_providers { a = "1" }\n}\n',
  "locals {\n  p = 1\n  q = 2\n}\n",
  "moved {}\n",
  "a_b.d.id ? 1 : ",
  "# note\n",
  ...'\n {}"e1\uFEFF'.split(""),
  "/*",
  "*/",
  "",
];
const START = PIECES.slice(0, 6).join("\n");
const edits = fc.array(
  fc.record({
    path: fc.constantFrom("a.tf", "b.tf", "override.tf"),
    at: fc.nat(400),
    snap: fc.constantFrom("", "\n}\n", "= "),
    length: fc.constantFrom(0, 0, 1, 1, 40, 120),
    text: fc.constantFrom(...PIECES),
    undone: fc.boolean(),
  }),
  { maxLength: 6 },
);

const summary = (module) => ({
  blocks: module.blocks.map((block) => [block.address, block.segment.text, offsetOf(module, block)]),
  byAddress: [...module.byAddress].map(([address, block]) => [address, module.blocks.indexOf(block)]),
  byId: [...module.byId.values()].map((block) => module.blocks.indexOf(block)),
  overrides: [...module.overrides].map(([address, blocks]) => [
    address,
    blocks.map((each) => module.blocks.indexOf(each)),
  ]),
  users: ["a_b.c", "a_b.d"].map((address) =>
    edgesTo(module, address).map(({ from, to }) => [from, to].map((each) => module.blocks.indexOf(each))),
  ),
  calls: callsIn(module).map((block) => module.blocks.indexOf(block)),
  providers: [...requirementsOf(module).values()].map(({ name, constraint }) => [name, constraint]),
});

test("after any edits, a module that is read in part equals one that is read afresh", () => {
  fc.assert(
    fc.property(edits, (steps) => {
      let project = openProject(
        new Map([
          ["a.tf", START],
          ["b.tf", START],
          ["override.tf", PIECES[0]!],
        ]),
      );
      summary(project.module(""));
      for (const { path, at, snap, length, text, undone } of steps) {
        const old = project.files.get(path)!;
        const start = old.indexOf(snap, at % (old.length + 1)) + snap.length;
        const edited = old.slice(0, start) + text + old.slice(start + length);
        for (const version of undone ? [edited, old] : [edited]) {
          project = openProject(new Map(project.files).set(path, version), project);
          const [kept, fresh] = [project.module(""), openProject(project.files).module("")];
          const syntaxOf = ({ files }) => JSON.stringify(files.map(({ syntax }) => syntax));
          expect(syntaxOf(kept)).toBe(syntaxOf(fresh));
          expect(kept.byId.size).toBe(kept.blocks.length);
          // A damaged block keeps its last good state, which a fresh reading doesn't have.
          if (fresh.files.some(({ syntax }) => syntax.errors.length > 0)) continue;
          expect(summary(kept)).toEqual(summary(fresh));
        }
      }
    }),
    { seed: 1, numRuns: 120 },
  );
});

test.each([
  ["x = 1", "x = 10", ["a_b.c"]],
  ["x = 1", "x = ", ["a_b.c"]],
  ["p = 1", "p = 3", ["local.p", "local.q"]],
  ['"c"', '"z"', undefined],
  ["provider = e", "provider = f", undefined],
])("changing %s to %s edits %j", (from, to, expected) => {
  const before = openProject(new Map([["a.tf", START]]));
  const module = before.module("");
  const after = openProject(new Map([["a.tf", START.replace(from, to)]]), before).module("");
  expect(editedBlocks(module, after)?.map(({ address }) => address)).toEqual(expected);
});
