import { expect, test } from "vitest";
import { contextOf, perform } from "../../tests/support/editing";
import { deleteBlocks } from "../edit/operations/delete-blocks";
import { rename } from "../edit/operations/rename";
import { arrangementOf, EMPTY_ARRANGEMENT, withArrangement } from "./arrangement";
import { type Arrangement, EMPTY_LAYOUT, type Layout, layoutOf } from "./document";
import { isEmptyLayout, printLayout } from "./layout-file";
import { mergeLayouts } from "./merge/merge-layout";
import { layoutFrom } from "./stored-files";

const TEXT = `{
  "version": 1,
  "nodes": {},
  "collapsed": [],
  "notes": [],
  "views": {
    "For the README": {
      "title": "Shop",
      "environment": "prod",
      "byModule": true,
      "nodes": {
        "aws_vpc.a": { "x": 8, "y": -16 },
        "aws_vpc.ab": { "x": 0, "y": 0 }
      },
      "hidden": [
        "aws_vpc.a[0]"
      ],
      "collapsed": [
        "group-1"
      ],
      "expanded": [
        "aws_vpc.a/sort:S3 bucket"
      ],
      "groups": {
        "group-1": { "name": "Data", "members": ["aws_vpc.a"] }
      },
      "notes": [
        { "id": "note-1", "x": 0, "y": 0, "text": "Ask first" }
      ]
    },
    "default": {
      "title": "All"
    }
  }
}
`;
const NAME = "For the README";
const LAYOUT = layoutFrom(TEXT);
const changed = (change: Partial<Arrangement>, layout = LAYOUT) =>
  withArrangement(layout, NAME, { ...arrangementOf(layout, NAME), ...change });

test("views are written sorted, one entry a line, and fields of a later version are kept", () => {
  expect(printLayout(LAYOUT)).toBe(TEXT);
  const later = TEXT.replace('"y": -16', '"y": -16, "width": 3').replace(
    '"title": "All"',
    '"title": "All",\n      "zoom": 2',
  );
  expect(printLayout(changed({ title: "Store" }, layoutFrom(later)), later)).toBe(
    later.replace("Shop", "Store"),
  );
});

test("a bad entry costs only itself, and an empty default view leaves no trace", () => {
  const view = arrangementOf(layoutFrom(TEXT.replace('"x": 8', '"x": "8"').replace('"Shop"', "3")), NAME);
  expect([[...view.positions.keys()], view.title, view.environment]).toEqual([
    ["aws_vpc.ab"],
    undefined,
    "prod",
  ]);
  expect(isEmptyLayout(withArrangement(EMPTY_LAYOUT, "default", EMPTY_ARRANGEMENT))).toBe(true);
});

test("both sides' changes to a view are merged, and a view that one side changed is not deleted", () => {
  const added = (name: string) =>
    new Map(arrangementOf(LAYOUT, NAME).groups).set("group-2", { name, members: [] });
  const mine = changed({ title: "Mine", groups: added("Mine") });
  const theirs = changed({ hidden: new Set(["aws_vpc.b"]), groups: added("Theirs") });
  const { title, hidden, groups } = arrangementOf(mergeLayouts({ base: LAYOUT, mine, theirs }), NAME);
  expect([title, [...hidden], [...groups.values()].map(({ name }) => name)]).toEqual([
    "Mine",
    ["aws_vpc.b"],
    ["Data", "Mine", "Theirs"],
  ]);
  const deleted = withArrangement(LAYOUT, NAME, undefined);
  const namesAfter = (other: Layout) =>
    [...mergeLayouts({ base: LAYOUT, mine: deleted, theirs: other }).views!.keys()].sort();
  expect([namesAfter(layoutFrom(TEXT)), namesAfter(theirs)]).toEqual([["default"], [NAME, "default"]]);
});

test("views follow a rename, and forget what is deleted", () => {
  const plain = contextOf('resource "aws_vpc" "a" {}\n');
  const context = { ...plain, document: { ...plain.document, layouts: new Map([["", LAYOUT]]) } };
  expect(printLayout(layoutOf(perform(context, rename("aws_vpc.a", "aa")).document, ""))).toBe(
    TEXT.replace(/aws_vpc\.a\b/g, "aws_vpc.aa"),
  );
  expect(printLayout(layoutOf(perform(context, deleteBlocks(["aws_vpc.a"])).document, ""))).not.toMatch(
    /aws_vpc\.a\b|Data/,
  );
});
