import fc from "fast-check";
import { expect, test } from "vitest";
import { qualityOf } from "../../../scripts/sweep/layout-quality";
import { diagramFor, idOf, resources, sceneFor } from "../../../tests/support/diagram";
import { contextOf, perform } from "../../../tests/support/editing";
import { paste } from "../../edit/operations/clipboard";
import { deleteBlocks } from "../../edit/operations/delete-blocks";
import type { Position } from "../../io/document";
import { noteLines } from "../blocks/notes";
import { centreOf, distance, encloses, ORIGIN, overlaps, sameRect } from "../geometry/geometry";
import { snap } from "../geometry/snapping";
import { Router } from "../routing/router";
import { AutomaticPositions, positionsToStore } from "./positions";
import { placeNew } from "./placement";
import { rectOf, sceneOf } from "./scene";

/** Two networks of three subnets, and cards that are in one or not, and refer to any others. */
const projects = fc
  .array(fc.record({ subnet: fc.nat(11), uses: fc.array(fc.nat(), { maxLength: 2 }) }), {
    minLength: 10,
    maxLength: 40,
  })
  .map((cards) =>
    resources({
      "aws_vpc.v0": "",
      "aws_vpc.v1": "",
      ...Object.fromEntries(
        [0, 1, 2, 3, 4, 5].map((index) => [`aws_subnet.s${index}`, `vpc_id = aws_vpc.v${index % 2}.id`]),
      ),
      ...Object.fromEntries(
        cards.map(({ subnet, uses }, index) => [
          `t_t.c${index}`,
          `uses = [${uses.map((other) => `t_t.c${other % cards.length}.id`).join(", ")}]${subnet < 6 ? `; subnet_id = aws_subnet.s${subnet}.id` : ""}`,
        ]),
      ),
    }),
  );

test("a layout has no overlaps, nests, has a screen's shape, and is the same each time", () => {
  fc.assert(
    fc.property(projects, (text) => {
      const scene = sceneFor(contextOf(text));
      const { aspect, ...quality } = qualityOf(scene);
      const strays = [...scene.diagram.nodes.values()].filter(
        ({ id, parent }) => parent && !encloses(rectOf(scene, parent), rectOf(scene, id)),
      );
      expect({ overlaps: quality.overlaps, strays }).toEqual({ overlaps: 0, strays: [] });
      expect(aspect).toBeGreaterThan(1 / 2);
      expect(aspect).toBeLessThan(3);
      expect([...sceneFor(contextOf(text)).rects.values()]).toEqual([...scene.rects.values()]);
    }),
    { seed: 6, numRuns: 12 },
  );
});

test.each([
  ["a chain", (index: number) => `x = t_t.c${index + 1}.id`],
  ["a star", (index: number) => (index > 0 ? "x = t_t.c0.id" : "")],
  ["unconnected cards", () => ""],
])("%s of 100 is not a strip", (_, body) => {
  const cards = Array.from({ length: 100 }, (_, index) => [`t_t.c${index}`, body(index)]);
  const { width, height } = sceneFor(contextOf(resources(Object.fromEntries(cards)))).bounds;
  expect(width / height).toBeGreaterThan(0.8);
  expect(width / height).toBeLessThan(2.2);
});

function afterPasting(text: string, pasted: string) {
  const context = contextOf(text);
  const before = sceneFor(context);
  const next = perform(context, paste(pasted));
  const diagram = diagramFor(next);
  const known = new AutomaticPositions().placements(diagram, positionsToStore(before, new Map()));
  const after = sceneOf(diagram, new Map([...known, ...placeNew(diagram, known, {})]));
  return { before, after, rect: (address: string) => rectOf(after, idOf(next, address)) };
}

test("a new card moves nothing and overlaps nothing", () => {
  fc.assert(
    fc.property(projects, (text) => {
      const { before, after } = afterPasting(text, resources({ "t_t.fresh": "x = t_t.c3.id" }));
      expect([...after.rects].filter(([id]) => before.rects.has(id))).toEqual([...before.rects]);
      expect(qualityOf(after).overlaps).toBe(0);
    }),
    { seed: 7, numRuns: 8 },
  );
});

test("a new card lands near what it refers to", () => {
  const cards = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`t_t.c${index}`, ""]));
  const { rect } = afterPasting(resources(cards), resources({ "t_t.fresh": "x = t_t.c0.id" }));
  expect(distance(centreOf(rect("t_t.fresh")), centreOf(rect("t_t.c0")))).toBeLessThan(450);
});

test("a box grows on the side that is free", () => {
  const inside = "subnet_id = aws_subnet.s.id";
  const { before, after, rect } = afterPasting(
    resources({ "aws_subnet.s": "", "t_t.in": inside, "t_t.a": "", "t_t.b": "", "t_t.c": "" }),
    resources({ "t_t.fresh": inside }),
  );
  const cards = [...before.diagram.nodes.values()].filter(({ shape }) => shape === "card");
  expect(cards.map(({ id }) => after.rects.get(id))).toEqual(cards.map(({ id }) => before.rects.get(id)));
  expect(encloses(rect("aws_subnet.s"), rect("t_t.fresh"))).toBe(true);
});

/** A full subnet with a card close on each side. A second card is then added to it. */
function afterGrowingAmong(pinned: readonly string[]) {
  const inside = "subnet_id = aws_subnet.s.id";
  const places = {
    "aws_subnet.s": { x: 0, y: 0 },
    "t_t.above": { x: 24, y: -72 },
    "t_t.below": { x: 24, y: 160 },
    "t_t.left": { x: -280, y: 40 },
    "t_t.right": { x: 328, y: 40 },
  };
  const bodies = Object.fromEntries(Object.keys(places).map((address) => [address, ""]));
  const context = contextOf(resources({ ...bodies, "t_t.in": inside, "t_t.fresh": inside }));
  const stored = new Map<string, Position>([["t_t.in", { x: 24, y: 64, in: "aws_subnet.s" }]]);
  for (const [address, place] of Object.entries(places))
    stored.set(address, pinned.includes(address) ? { ...place, pinned: true } : place);
  const diagram = diagramFor(context);
  const known = new AutomaticPositions().placements(diagram, stored);
  const [before, after] = [
    sceneOf(diagram, known),
    sceneOf(diagram, new Map([...known, ...placeNew(diagram, known, {})])),
  ];
  const moved = [...stored.keys()].filter((address) => {
    const id = idOf(context, address);
    return address !== "aws_subnet.s" && !sameRect(rectOf(before, id), rectOf(after, id));
  });
  return { moved, overlaps: qualityOf(after).overlaps };
}

test.each([
  [["t_t.below", "t_t.left", "t_t.right"], ["t_t.above"]],
  [["t_t.above", "t_t.below", "t_t.right", "aws_subnet.s"], ["t_t.left"]],
  [["t_t.above", "t_t.below", "t_t.left", "t_t.right"], ["t_t.in"]],
])("a box with no free side leaves %j where the user put them", (pinned, moved) => {
  expect(afterGrowingAmong(pinned)).toEqual({ moved, overlaps: 0 });
});

test.each([[{ x: 400, y: 0 }], [{ x: 0, y: 120 }]])(
  "two blocks that refer to each other have a label each, with the second at %j",
  (second) => {
    const diagram = diagramFor(
      contextOf(resources({ "t_t.a": "first_name = t_t.b.id", "t_t.b": "second_name = t_t.a.id" })),
    );
    const router = new Router(
      sceneOf(diagram, new Map(diagram.roots.map((id, index) => [id, index ? second : ORIGIN]))),
    );
    const [there, back] = diagram.edges.map((edge) => router.route(edge));
    expect([there!.crowded, back!.crowded, overlaps(there!.label, back!.label)]).toEqual([
      false,
      false,
      false,
    ]);
  },
);

test("what was in a box stays where it is when the box goes", () => {
  const context = contextOf(
    resources({
      "aws_subnet.s": "",
      "t_t.a": "subnet_id = aws_subnet.s.id",
      "t_t.b": "subnet_id = aws_subnet.s.id",
    }),
  );
  const [before, diagram] = [sceneFor(context), diagramFor(perform(context, deleteBlocks(["aws_subnet.s"])))];
  const automatic = new AutomaticPositions();
  automatic.keepUnboxed(before, diagram);
  expect([...sceneOf(diagram, automatic.placements(diagram, new Map())).rects]).toEqual(
    [...before.rects].slice(1),
  );
});

test("a position stored for another box is ignored", () => {
  const diagram = diagramFor(
    contextOf(resources({ "aws_subnet.s": "", "t_t.in": "subnet_id = aws_subnet.s.id" })),
  );
  const placed = (box: string) =>
    new AutomaticPositions().placements(diagram, new Map([["t_t.in", { x: 900, y: 0, in: box }]])).size;
  expect([placed("aws_subnet.s"), placed("aws_subnet.old")]).toEqual([1, 0]);
});

test("an edge goes around a card in its way, and keeps its route until something disturbs it", () => {
  const context = contextOf(resources({ "t_t.a": "x = t_t.c.id", "t_t.b": "", "t_t.c": "" }));
  const diagram = diagramFor(context);
  const withMiddleAt = (y: number) =>
    sceneOf(
      diagram,
      new Map(diagram.roots.map((id, index) => [id, { x: index * 320, y: index === 1 ? y : 0 }])),
    );
  const [edge] = diagram.edges;
  const clear = new Router(withMiddleAt(400));
  expect(clear.route(edge!).points).toEqual([
    { x: 256, y: 24 },
    { x: 640, y: 24 },
  ]);
  expect(new Router(withMiddleAt(800), clear).route(edge!)).toBe(clear.route(edge!));
  expect(new Router(withMiddleAt(0), clear).route(edge!).points.length).toBeGreaterThan(2);
  expect(qualityOf(withMiddleAt(0)).behindCards).toBe(0);
});

test("a dragged card snaps to a neighbour's side, and otherwise to the grid", () => {
  const other = { x: 101, y: 0, width: 256, height: 48 };
  expect(snap({ ...other, x: 104, y: 203 }, [other], 6)).toEqual({
    position: { x: 101, y: 200 },
    guides: [{ x: 101, y: 0, width: 0, height: 248 }],
  });
  expect(snap({ ...other, x: 115, y: 203 }, [other], 6)).toEqual({
    position: { x: 112, y: 200 },
    guides: [],
  });
});

test("a note wraps without losing a character", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "grapheme", size: "medium" }),
      (text) => noteLines(text).join("").replace(/\s/g, "") === text.replace(/\s/g, ""),
    ),
    { seed: 8 },
  );
});
