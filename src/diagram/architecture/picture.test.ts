import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  crossingsIn,
  edgesThroughNodes,
  overlapsIn,
  sizeOnScreen,
  unaccounted,
} from "../../../tests/support/picture";
import { previewOf } from "../../../tests/support/preview";
import { architectureOf } from "../../cloud/architecture/architecture";
import { EMPTY_ARRANGEMENT } from "../../io/arrangement";
import type { Arrangement } from "../../io/document";
import { centreOf, encloses, overlaps, shifted } from "../geometry/geometry";
import { architectureContent } from "./content";
import type { Content, ContentBox, ContentEdge, ContentNode, Picture } from "./model/types";
import { movedBy } from "./moves";
import { architecturePicture, pictureOf } from "./picture";

async function template(name: string) {
  const files = readdirSync(`templates/${name}`).map((file) => [
    file,
    readFileSync(`templates/${name}/${file}`, "utf8"),
  ]);
  return architectureOf((await previewOf(Object.fromEntries(files))).contents());
}

const find = ({ boxes, nodes }: Picture, id: string) => [...boxes, ...nodes].find((each) => each.id === id)!;
const arranged = (change: Partial<Arrangement>): Arrangement => ({ ...EMPTY_ARRANGEMENT, ...change });
const node = (id: string, more: Partial<ContentNode> = {}): ContentNode => ({
  id,
  name: id,
  parent: "region",
  ...more,
});
const edge = (
  from: string,
  to: string,
  kind: ContentEdge["kind"] = "traffic",
  label = "443",
): ContentEdge => ({ id: `${kind}:${from}->${to}`, from, to, kind, label });
const REGION: ContentBox = { id: "region", kind: "region", name: "eu-west-1" };
const NETWORK: ContentBox = { id: "network", kind: "network", name: "main", parent: "region" };
const subnet = (tier: string, zone: string): ContentBox => ({
  id: `${tier}_${zone}`,
  kind: "subnet",
  name: tier,
  parent: "network",
  zone,
  public: tier === "public",
});

describe("the templates", () => {
  test("the AWS web service reads internet, balancer, servers, database, across two zones", async () => {
    const picture = architecturePicture(await template("aws-service"));
    const chain = ["internet", "aws_lb.web", "aws_autoscaling_group.web", "aws_db_instance.main"];
    expect(picture.nodes.toSorted((a, b) => a.rect.y - b.rect.y).map(({ id }) => id)).toEqual(chain);
    expect(new Set(picture.nodes.map(({ iconRect }) => centreOf(iconRect!).x)).size).toBe(1);
    expect(picture.boxes.filter(({ kind }) => kind === "zone").map(({ name }) => name)).toEqual([
      "eu-west-1a",
      "eu-west-1b",
    ]);
    const subnetsUnder = (id: string) => {
      const band = find(picture, find(picture, id).parent!);
      return picture.boxes
        .filter(({ kind, rect }) => kind === "subnet" && overlaps(rect, band.rect))
        .map(({ name }) => name);
    };
    expect(chain.slice(1).map(subnetsUnder)).toEqual([
      ["public_a", "public_b"],
      ["private_a", "private_b"],
      ["private_a", "private_b"],
    ]);
  });

  test.each(readdirSync("templates"))("%s has straight, labelled lines and can be read", async (name) => {
    const picture = architecturePicture(await template(name));
    expect(overlapsIn(picture)).toEqual([]);
    expect(
      picture.edges.filter(({ points, label, text }) => points.length > 2 || (text?.text ?? "") !== label),
    ).toEqual([]);
    expect(sizeOnScreen(picture, "detail")).toBeGreaterThanOrEqual(11);
  });
});

test("a band covers no subnet that its node isn't in", () => {
  const boxes = [
    REGION,
    NETWORK,
    ...["a", "b", "c"].flatMap((zone) => [subnet("private", zone), subnet("public", zone)]),
  ];
  const spans = {
    ends: ["private_a", "private_c"],
    all: boxes.slice(2).map(({ id }) => id),
    pair: ["public_b", "public_c"],
  };
  const picture = pictureOf({
    boxes,
    nodes: Object.entries(spans).map(([id, each]) => node(id, { parent: "network", spans: each })),
    edges: [],
  });
  const under = (id: string) =>
    boxes
      .slice(2)
      .map((box) => box.id)
      .filter((each) => overlaps(find(picture, each).rect, find(picture, find(picture, id).parent!).rect));
  expect(overlapsIn(picture)).toEqual([]);
  expect([under("all"), under("pair")]).toEqual([spans.all, spans.pair]);
  expect(find(picture, "ends")).toMatchObject({ parent: "network", facts: "in 2 subnets" });
  expect(find(picture, "public_a").rect.y).toBeLessThan(find(picture, "private_a").rect.y);
});

test("traffic comes straight down past a network's long name", () => {
  const network = { ...NETWORK, name: "web-application-development-vpc", facts: "10.0.0.0/16" };
  const { edges } = pictureOf({
    boxes: [REGION, network, subnet("public", "a"), subnet("public", "b")],
    nodes: [
      node("internet", { parent: undefined, top: true }),
      node("web-application-balancer", { parent: "network", spans: ["public_a", "public_b"] }),
    ],
    edges: [edge("internet", "web-application-balancer")],
  });
  expect(edges[0]?.points).toHaveLength(2);
});

describe("a small picture", () => {
  const content: Content = {
    boxes: [REGION],
    nodes: ["api", "handler", "queue", "worker", "table", "key"].map((id) => node(id)),
    edges: [
      edge("api", "handler"),
      edge("handler", "queue", "access"),
      edge("queue", "worker", "event"),
      edge("worker", "table", "access"),
    ],
  };
  const picture = pictureOf(content);
  const placesIn = (other: Picture) => content.nodes.map(({ id }) => find(other, id).iconRect);

  test("stays put when a node is added or renamed, or a label changes", () => {
    expect(crossingsIn(picture)).toBe(0);
    const edits: Content[] = [
      { ...content, nodes: [...content.nodes, node("bucket")] },
      {
        ...content,
        nodes: content.nodes.map((each) => (each.id === "queue" ? { ...each, name: "jobs" } : each)),
      },
      { ...content, edges: content.edges.map((each) => ({ ...each, label: "80, 443" })) },
    ];
    for (const edited of edits) expect(placesIn(pictureOf(edited))).toEqual(placesIn(picture));
  });

  test("a moved node lands where it was put, its box grows, and nothing else moves", () => {
    const by = { x: -400, y: -240 };
    const moved = pictureOf(content, movedBy(picture, EMPTY_ARRANGEMENT, ["api"], by));
    expect(placesIn(moved)).toEqual([shifted(placesIn(picture)[0]!, by), ...placesIn(picture).slice(1)]);
    expect(encloses(find(moved, "region").rect, find(moved, "api").rect)).toBe(true);
  });

  test("hidden nodes take their edges with them, and a collapsed group takes over its members'", () => {
    const groups = new Map([["group-1", { name: "Jobs", members: ["queue", "worker", "gone"] }]]);
    const shown = pictureOf(
      content,
      arranged({ groups, hidden: new Set(["api"]), collapsed: new Map([["group-1", true]]) }),
    );
    expect(shown.nodes.map(({ id }) => id).sort()).toEqual(["group-1", "handler", "key", "table"]);
    expect(shown.edges.map(({ from, to, members }) => [from, to, ...members].join(" ")).sort()).toEqual([
      "group-1 table access:worker->table",
      "handler group-1 access:handler->queue",
    ]);
  });
});

test("a resource that is added or renamed moves no other, wherever its address sorts", async () => {
  const queue = (name: string) => `resource "aws_sqs_queue" "${name}" {}\n`;
  const placesAfter = async (main: string) => {
    const files = {
      "main.tf": `module "a" {\n  source = "./a"\n}\n${main}`,
      "a/main.tf": queue("in"),
      "z.tf": queue("z"),
    };
    const { nodes } = architecturePicture(architectureOf((await previewOf(files)).contents()));
    const [first, ...others] = ["z", "in", "m"].map((name) => nodes.find((each) => each.name === name)!.rect);
    return others.map(({ x, y }) => [x - first!.x, y - first!.y]);
  };
  const places = await placesAfter(queue("m") + queue("n"));
  expect(await placesAfter(queue("m") + queue("n") + queue("a"))).toEqual(places);
  expect(await placesAfter(queue("m") + queue("b"))).toEqual(places);
});

test("a large picture opens collapsed and readable, and opening one group closes no other", () => {
  const nodes = Array.from({ length: 300 }, (_, n) =>
    node(`n${n}`, { title: `Sort ${n % 5}`, status: ({ 7: "create", 8: "delete", 9: "move" } as const)[n] }),
  );
  const content = {
    boxes: [REGION],
    nodes,
    edges: nodes.slice(1).map(({ id }, n) => edge(`n${n}`, id, "event", "")),
  };
  const picture = pictureOf(content);
  expect(picture.nodes.map(({ name, count, status }) => [name, count, status])).toEqual(
    [0, 1, 2, 3, 4].map((sort) => [
      `Sort ${sort}`,
      60,
      [undefined, undefined, "update", "replace", "move"][sort],
    ]),
  );
  expect(sizeOnScreen(picture, "name")).toBeGreaterThanOrEqual(11);
  const opened = pictureOf(content, arranged({ collapsed: new Map([[picture.nodes[0]!.id, false]]) }));
  expect([opened.nodes.length, unaccounted(content, opened), overlapsIn(opened)]).toEqual([64, [], []]);
});

test("a picture whose names would just be readable is laid out so that its facts are too", () => {
  const nodes = Array.from({ length: 18 }, (_, n) =>
    node(`n${n}`, { name: `a-rather-long-name-${n}`, title: `Sort ${n}`, facts: "a fact" }),
  );
  const edges = nodes.slice(1).map(({ id }, n) => edge(`n${n >> 2}`, id));
  const picture = pictureOf({ boxes: [REGION], nodes, edges });
  expect(picture.nodes.map(({ id }) => id).sort()).toEqual(nodes.map(({ id }) => id).sort());
  expect(sizeOnScreen(picture, "detail")).toBeGreaterThanOrEqual(11);
});

test("a change that only may happen has its own chip and legend entry, also in a collapsed box", () => {
  const nodes = [
    node("sure", { status: "replace" }),
    node("unsure", { status: "delete", uncertain: true, parent: "box" }),
    node("updated", { status: "update", parent: "box" }),
  ];
  const box: ContentBox = { id: "box", kind: "module", name: "box", parent: "region" };
  const content = { boxes: [REGION, box], nodes, edges: [] };
  const chipOf = ({ chips }: Picture, id: string) =>
    chips.get(id)?.map(({ text, uncertain }) => [text, !!uncertain]);
  const open = pictureOf(content);
  expect([chipOf(open, "sure"), chipOf(open, "unsure")]).toEqual([[["-/+", false]], [["- ?", true]]]);
  expect(open.legend.map(({ text }) => text.text)).toEqual(["Update", "Replace", "May be destroyed"]);
  const closed = pictureOf(content, arranged({ collapsed: new Map([["box", true]]) }));
  expect(chipOf(closed, "box")).toEqual([["-/+ ?", true]]);
  expect(closed.legend.map(({ text }) => text.text)).toEqual(["Replace", "May be replaced"]);
});

test("grouped by module, the boxes are the calls", async () => {
  const preview = await previewOf({
    "main.tf":
      'module "app" {\n  for_each = toset(["a.b"])\n  source = "./app"\n}\nresource "aws_sqs_queue" "own" {}\n',
    "app/main.tf": 'resource "aws_sqs_queue" "jobs" {}\nresource "aws_vpc" "main" {}\n',
  });
  const { boxes, nodes } = architectureContent(architectureOf(preview.contents()), { byModule: true });
  expect(boxes.map(({ id, name }) => [id, name])).toEqual([["module.app/", "app"]]);
  expect(nodes.map(({ title, parent }) => `${title} in ${parent}`).sort()).toEqual([
    "Network in module.app/",
    "SQS queue in module.app/",
    "SQS queue in undefined",
  ]);
});

test("any content, however it is arranged, is shown whole and without overlaps", () => {
  const index = fc.nat(40);
  const step = fc.integer({ min: -60, max: 60 }).map((count) => count * 8);
  const cases = fc.record({
    zoned: fc.boolean(),
    places: fc.array(fc.tuple(fc.subarray([0, 1, 2, 3, 4, 5]), fc.nat(3), fc.nat(40)), {
      minLength: 1,
      maxLength: 12,
      size: "max",
    }),
    edges: fc.array(
      fc.tuple(index, index, fc.constantFrom("traffic", "access", "event", "reference" as const)),
      { maxLength: 10 },
    ),
    group: fc.array(index, { maxLength: 3 }),
    moves: fc.array(fc.tuple(index, step, step), { maxLength: 4 }),
  });
  fc.assert(
    fc.property(cases, ({ zoned, places, edges, group, moves }) => {
      const subnets = ["public", "private"].flatMap((tier) =>
        ["a", "b", "c"].map((zone) => ({ ...subnet(tier, zone), zone: zoned ? zone : undefined })),
      );
      const nodes = places.map(([chosen, place, length], n) => {
        const spans = (place === 1 ? chosen.slice(0, 1) : chosen).map((each) => subnets[each]!.id);
        const where =
          place === 0 || spans.length === 0
            ? {}
            : spans.length === 1
              ? { parent: spans[0] }
              : { parent: "network", spans };
        return node(`n${n}`, {
          ...where,
          name: "name-".repeat(9).slice(0, length),
          title: `Sort ${n}`,
          facts: "fact · ".repeat(place),
        });
      });
      const idAt = (n: number) => nodes[n % nodes.length]!.id;
      const content = {
        boxes: [REGION, NETWORK, ...subnets],
        nodes,
        edges: edges.map(([from, to, kind]) => edge(idAt(from), idAt(to), kind)),
      };
      let arrangement = arranged({
        groups: new Map([["group-1", { name: "Group", members: group.map(idAt) }]]),
      });
      let picture = pictureOf(content, arrangement);
      expect([unaccounted(content, picture), overlapsIn(picture), edgesThroughNodes(picture)]).toEqual([
        [],
        [],
        [],
      ]);
      for (const [n, x, y] of moves) {
        const all = [...picture.nodes, ...picture.boxes];
        arrangement = movedBy(picture, arrangement, [all[n % all.length]!.id], { x, y });
        picture = pictureOf(content, arrangement);
        expect(overlapsIn(picture)).toEqual([]);
      }
    }),
    { seed: 14, numRuns: 40 },
  );
});
