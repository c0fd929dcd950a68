import { expect, test } from "vitest";
import { canvasSceneFor, diagramFor, drawn, resources, sceneFor } from "../../../tests/support/diagram";
import { contextOf } from "../../../tests/support/editing";
import { NETWORK_MODULE } from "../../../tests/support/network-module";
import { drawMermaid } from "./mermaid";
import { THEME_COLOURS } from "./colours";
import { drawSvg } from "./svg";

const HOSTILE = "</text><script>&\u0001";
const context = contextOf(
  resources({
    "aws_vpc.v": 'cidr_block = "10.0.0.0/16"',
    "aws_security_group.g": `vpc_id = aws_vpc.v.id; name = ${JSON.stringify(HOSTILE)}`,
    "aws_db_instance.d":
      'vpc_security_group_ids = [aws_security_group.g.id]; engine = "postgres"; password = "hunter2"; identifier = sensitive("hunter2"); count = 2',
  }),
);

async function svgOf() {
  const notes = [{ id: "n", x: -400, y: 0, text: `Ask first ${HOSTILE}` }];
  const loadIcon = async (icon: string) => `<svg id="${icon}"/>`;
  return (
    await drawSvg({
      ...drawn(context),
      scene: sceneFor(context),
      notes,
      colours: THEME_COLOURS.light,
      loadIcon,
    })
  ).svg;
}

test("the SVG has the boxes, cards, edges, labels, icons and notes", async () => {
  const svg = await svgOf();
  expect([...svg.matchAll(/<g class="(\w+)"/g)].map(([, name]) => name)).toEqual([
    "box",
    "edge",
    "card",
    "card",
    "note",
  ]);
  for (const shown of ["10.0.0.0/16", "vpc_security_group_ids", "postgres", "×2", "Ask first"])
    expect(svg).toContain(`>${shown}`);
  expect(
    [...svg.matchAll(/ href="([^"]*)"/g)].every(([, href]) => svg.includes(` id="${href!.slice(1)}"`)),
  ).toBe(true);
  expect(svg).toMatch(/<svg width="28" height="28" id="[^"]+-aws\/rds"\/>/);
});

test("the SVG leaves out sensitive values, and keeps text as text", async () => {
  expect(await svgOf()).not.toMatch(/hunter2|<script|[^\P{Cc}\n]/u);
});

test("Mermaid nests boxes as subgraphs", () => {
  expect(drawMermaid(drawn(context), diagramFor(context)).split("\n")).toEqual([
    "flowchart LR",
    '  subgraph n0["aws_vpc.v 10.0.0.0/16"]',
    '    n1["aws_security_group.g"]',
    "  end",
    '  n2["aws_db_instance.d #215;2"]',
    '  n2 -->|"vpc_security_group_ids"| n1',
    "",
  ]);
});

test("the SVG shows what is in an expanded call, and what a closed one builds", async () => {
  const calls = contextOf({
    "main.tf": `module "open" {\nsource = "./net"\ncidr = "10.0.0.0/16"\n}\nmodule "closed" {\nsource = "./net"\ncount = 4\n}\n`,
    "net/main.tf": NETWORK_MODULE,
  });
  const { svg } = await drawSvg({
    ...drawn(calls),
    scene: canvasSceneFor(calls),
    notes: [],
    colours: THEME_COLOURS.light,
    loadIcon: async () => "<svg/>",
  });
  for (const shown of [">private[1]<", ">10.0.1.0/24<", ">16 subnet<", "20 resources"])
    expect(svg).toContain(shown);
  for (const [, id] of svg.matchAll(/href="#([^"]*)"/g)) expect(svg).toContain(`id="${id}"`);
});
