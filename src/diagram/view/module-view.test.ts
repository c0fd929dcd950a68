import { expect, test } from "vitest";
import { idOf, nesting, resources } from "../../../tests/support/diagram";
import { contextOf, perform } from "../../../tests/support/editing";
import { deleteBlocks } from "../../edit/operations/delete-blocks";
import { EMPTY_LAYOUT } from "../../io/document";
import { defaultView } from "../blocks/layers";
import { automaticScene } from "./automatic-scene";
import { draw, placeRemaining } from "./drawing";
import { ModuleView } from "./module-view";
import { isSavedView, restoreView, saveView } from "./saved-view";

const TEXT = `provider "aws" {}\n${resources({
  "aws_vpc.v": "",
  "aws_security_group.g": "vpc_id = aws_vpc.v.id",
  "aws_security_group_rule.r": "security_group_id = aws_security_group.g.id",
  "aws_sqs_queue.q": "",
})}`;
const context = contextOf(TEXT);
const options = { ...defaultView(context.module), settings: false };
const [NONE, COLLAPSED] = [new Set<string>(), new Set(["aws_vpc.v"])];

test("focus mode ends when its last block is deleted", () => {
  const view = new ModuleView(context, { ...options, focus: [idOf(context, "aws_sqs_queue.q")] });
  view.update(perform(context, deleteBlocks(["aws_sqs_queue.q"])));
  expect(nesting(view.diagram([], NONE))).toEqual(["aws_vpc.v", "aws_vpc.v > aws_security_group.g"]);
});

test("a selected block comes into sight, unless what hides it is selected too", () => {
  const shown = (collapsed: Set<string>, ...addresses: string[]) => {
    const [view, ids] = [
      new ModuleView(context, options),
      addresses.map((address) => idOf(context, address)),
    ];
    view.reveal(ids, collapsed);
    return view.diagram(ids, collapsed).nodes.size;
  };
  expect(shown(COLLAPSED, "aws_security_group_rule.r")).toBe(4);
  expect(shown(NONE, "aws_security_group.g", "aws_security_group_rule.r")).toBe(3);
  expect(shown(COLLAPSED, "aws_vpc.v", "aws_security_group.g", "aws_security_group_rule.r")).toBe(2);
});

test("a saved view brings back the layers and places, but not the places of a module that has grown", () => {
  const rectsOf = (view: ModuleView) => {
    const input = { view, diagram: view.diagram([], NONE), layout: EMPTY_LAYOUT };
    placeRemaining(input);
    return [...draw(input).scene.rects.values()];
  };
  const view = new ModuleView(context, options);
  view.automatic.remember(view.diagram([], NONE), [[idOf(context, "aws_sqs_queue.q"), { x: 4000, y: 800 }]]);
  const rects = rectsOf(view);
  const saved = JSON.parse(JSON.stringify(saveView(view, view.diagram([], NONE))));
  expect(isSavedView(saved)).toBe(true);
  expect(rectsOf(restoreView(contextOf(TEXT), EMPTY_LAYOUT, saved))).toEqual(rects);

  const grown = restoreView(contextOf(TEXT + resources({ "t_t.more": "" })), EMPTY_LAYOUT, saved);
  expect(grown.automatic.placements(grown.diagram([], NONE), new Map()).size).toBe(0);
  expect([null, {}, { ...saved, positions: [["a", { x: null, y: 1 }]] }].some(isSavedView)).toBe(false);
});

test("a scene made without the page follows a stored layout", () => {
  const layout = {
    ...EMPTY_LAYOUT,
    collapsed: COLLAPSED,
    positions: new Map([["aws_sqs_queue.q", { x: 800, y: 80 }]]),
  };
  const { diagram, rects } = automaticScene(context, options, layout);
  expect(nesting(diagram)).toEqual(["aws_vpc.v", "aws_sqs_queue.q"]);
  expect(rects.get(idOf(context, "aws_sqs_queue.q"))).toMatchObject({ x: 800, y: 80 });
});
