import { expect, test } from "vitest";
import { arrows, canvasSceneFor, drawn, idOf, nesting, resources } from "../../../tests/support/diagram";
import { expectRefusal, perform, withSchemas } from "../../../tests/support/editing";
import { NETWORK_MODULE } from "../../../tests/support/network-module";
import { inputsOf } from "../../../tests/support/preview";
import { setArgument } from "../../edit/operations/arguments";
import { deleteBlocks } from "../../edit/operations/delete-blocks";
import { rename } from "../../edit/operations/rename";
import type { EditContext } from "../../edit/operations/types";
import { literal } from "../../hcl/print";
import { EMPTY_LAYOUT, layoutOf } from "../../io/document";
import { isEmptyLayout, parseLayout, printLayout } from "../../io/layout-file";
import { Preview } from "../../terraform/preview/preview";
import { defaultView } from "../blocks/layers";
import { nodeContentOf } from "../blocks/node-content";
import { changeLayout, setExpanded } from "../operations/layout";
import { moveNodes } from "../operations/move";
import { removeEdge } from "../operations/remove-edge";
import { ModuleView } from "./module-view";

const call = (name: string, source: string, more = "") =>
  `module "${name}" {\nsource = "${source}"\n${more.replaceAll("; ", "\n")}\n}\n`;
const net = (more = "") => call("net", "./net", `cidr = "10.0.0.0/16"; ${more}`);
const VPC = "module.net > module.net.aws_vpc.this[0]";

async function open(main: string, expanded: string[] | "automatically" = ["module.net"]) {
  const context = await withSchemas({
    "main.tf": main,
    "net/main.tf": NETWORK_MODULE,
    "app/main.tf": `variable "subnet_id" {}\n${resources({ "aws_instance.web": "subnet_id = var.subnet_id" })}`,
    "outer/main.tf": `${call("net", "../net", 'cidr = "10.5.0.0/16"')}output "ids" { value = { a = module.net.private_subnets } }\n`,
  });
  if (expanded === "automatically") return context;
  return perform(
    context,
    changeLayout("", () => ({ expanded: new Set(expanded) })),
  );
}

const diagramIn = (context: EditContext) => canvasSceneFor(context).diagram;
const nodeAt = (context: EditContext, key: string) =>
  [...diagramIn(context).nodes.values()].find((node) => node.key === key)!;
const contentAt = (context: EditContext, key: string) => nodeContentOf(drawn(context), nodeAt(context, key));
const textOf = ({ module }: EditContext, address: string) => module.byAddress.get(address)!.segment.text;

function drag(context: EditContext, key: string, box: string) {
  const [id, over] = [nodeAt(context, key).id, nodeAt(context, box).id];
  return moveNodes(canvasSceneFor(context), { ids: [id], notes: [], by: { x: 8, y: 8 }, over });
}

test("a closed call counts what it builds through nested calls, and edges end on its card", async () => {
  const machine = resources({ "aws_instance.i": "subnet_id = module.outer.ids.a[0]" });
  const unknown = net("private_subnets = var.n");
  const context = await open(`variable "n" {}\n${call("outer", "./outer")}${unknown}${machine}`, []);
  expect(arrows(diagramIn(context))).toEqual(["aws_instance.i -subnet_id-> module.outer"]);
  expect(contentAt(context, "module.outer")).toMatchObject({
    subtitle: "module · 5 resources",
    summary: [[{ type: "aws_vpc", count: "1" }], [{ type: "aws_subnet", count: "4" }]],
  });
  expect(contentAt(context, "module.net").subtitle).toBe("module · 3+ resources");
});

test("an expanded call has a box for each subnet, and edges cross its border both ways", async () => {
  const context = await open(
    net("log_bucket = { arn = aws_s3_bucket.logs.arn }") +
      call("app", "./app", "subnet_id = module.net.private_subnets[0]") +
      "locals { second = module.net.private_subnets[1] }\n" +
      resources({
        "aws_s3_bucket.logs": "",
        "aws_instance.i": "subnet_id = local.second",
        "aws_lb.l": "subnets = module.net.private_subnets",
      }),
    ["module.net", "module.app"],
  );
  const diagram = diagramIn(context);
  expect(nesting(diagram)).toEqual(
    expect.arrayContaining([
      `${VPC} > module.net.aws_subnet.private[0] > module.app > module.app.aws_instance.web`,
      `${VPC} > module.net.aws_subnet.private[1] > aws_instance.i`,
      `${VPC} > aws_lb.l`,
    ]),
  );
  expect(nesting(diagram).join()).not.toContain("nat_gateway");
  expect(arrows(diagram).sort()).toEqual([
    "aws_lb.l -subnets-> module.net.aws_subnet.private[0]",
    "aws_lb.l -subnets-> module.net.aws_subnet.private[1]",
    "module.net.aws_flow_log.this -log_destination-> aws_s3_bucket.logs",
  ]);
  expect(contentAt(context, "module.net.aws_subnet.private[1]")).toMatchObject({
    title: "private[1]",
    range: "10.0.1.0/24",
  });
  for (const edge of diagram.edges) expectRefusal(context, removeEdge(edge), /expression|called module/);
});

test("a repeated call has a box for each instance, and calls that feed each other stay a tree", async () => {
  const repeated = await open(net('for_each = toset(["a", "b"])'));
  expect(nesting(diagramIn(repeated))).toContain(
    'module.net > module.net["b"] > module.net["b"].aws_vpc.this[0]',
  );
  const other = call("other", "./net", 'cidr = "10.1.0.0/16"; vpc_id = module.net.vpc_id');
  const both = await open(net("vpc_id = module.other.vpc_id") + other, ["module.net", "module.other"]);
  expect(diagramIn(both).nodes.size).toBe(12);
});

test.each([
  ["", "module.net.aws_subnet.private[1]", "subnet_id = module.net.private_subnets[1]"],
  [
    "subnet_id = aws_subnet.own.id",
    'module.net.aws_subnet.named["db"]',
    'subnet_id = module.net.named["db"].id',
  ],
  ["subnet_id = module.net.private_subnets[0]", "aws_subnet.own", "subnet_id = aws_subnet.own.id"],
  ["", "module.outer.module.net.aws_subnet.private[1]", 'subnet_id = module.outer.ids["a"][1]'],
])("a machine with %j that is dropped into %s gets %s", async (body, box, written) => {
  const context = await open(
    net() + call("outer", "./outer") + resources({ "aws_subnet.own": "", "aws_instance.i": body }),
    ["module.net", "module.outer", "module.outer.module.net"],
  );
  const moved = perform(context, drag(context, "aws_instance.i", box));
  expect(textOf(moved, "aws_instance.i")).toContain(written);
  expect(nesting(diagramIn(moved)).join("\n")).toContain(`${box} > aws_instance.i`);
});

test("a subnet that joins a called network gets a range that the module leaves free", async () => {
  const context = await open(net() + resources({ "aws_subnet.s": "" }));
  const text = textOf(
    perform(context, drag(context, "aws_subnet.s", "module.net.aws_vpc.this[0]")),
    "aws_subnet.s",
  );
  expect(text).toMatch(/vpc_id += module.net.vpc_id\s+cidr_block += "10.0.2.0\/24"/);
});

test("a drop is refused without an output, for a card of the module, and over a spread of subnets", async () => {
  const spread = "count = 1; subnet_id = module.net.private_subnets[count.index]";
  const context = await open(
    net("nat = true") + resources({ "aws_instance.i": "", "aws_instance.n": spread }),
  );
  const second = "module.net.aws_subnet.private[1]";
  expectRefusal(
    context,
    drag(context, "aws_instance.i", "module.net.aws_subnet.unlisted"),
    /No output of module.net/,
  );
  expectRefusal(context, drag(context, "module.net.aws_nat_gateway.this", second), /in a called module/);
  expectRefusal(context, drag(context, "aws_instance.n", second), /is an expression/);
});

test("a lone call opens expanded unless it was arranged or closed, and the choice is stored", async () => {
  const context = await open(net(), "automatically");
  expect(diagramIn(context).nodes.size).toBe(6);
  const positions = new Map([["module.net", { x: 0, y: 0 }]]);
  expect(
    diagramIn(
      perform(
        context,
        changeLayout("", () => ({ positions })),
      ),
    ).nodes.size,
  ).toBe(1);

  const closed = perform(context, setExpanded(diagramIn(context), ["module.net"], false));
  const layout = layoutOf(closed.document, "");
  expect([diagramIn(closed).nodes.size, isEmptyLayout(layout)]).toEqual([1, false]);
  expect(parseLayout(printLayout(layout))).toEqual(layout);

  const moved = perform(context, drag(context, "module.net.aws_subnet.unlisted", "module.net"));
  expect(diagramIn(moved).nodes.size).toBe(6);
  const renamed = layoutOf(perform(moved, rename("module.net", "core")).document, "");
  expect([...renamed.expanded!]).toEqual(["module.core"]);
  expect(renamed.positions.get("module.core.aws_subnet.unlisted")?.in).toBe("module.core.aws_vpc.this[0]");
  const left = layoutOf(perform(moved, deleteBlocks(["module.net"])).document, "");
  expect([left.positions.size, left.expanded?.size]).toEqual([0, 0]);
});

test("a block with no instance is hidden unless it is selected or switched on", async () => {
  const context = await open(
    net() +
      resources({ "aws_vpc.off": "count = 0", "aws_subnet.s": "vpc_id = try(aws_vpc.off[0].id, null)" }),
  );
  const inputs = { instance: drawn(context).instance, layout: layoutOf(context.document, "") };
  const view = new ModuleView(context, defaultView(context.module), inputs);
  expect([view.structure.absent.size, view.structure.absentInside]).toEqual([1, 2]);
  expect(nesting(view.diagram([], new Set()))).toContain("aws_subnet.s");
  expect(nesting(view.diagram([idOf(context, "aws_vpc.off")], new Set()))).toContain(
    "aws_vpc.off > aws_subnet.s",
  );
  expect(nesting(canvasSceneFor(context, { absent: true }).diagram).join()).toMatch(
    /nat_gateway.*aws_vpc.off/,
  );
});

test("typing an input keeps the drawing, unless it changes what the call builds", async () => {
  let context = await open(net("private_subnets = 2"), "automatically");
  const preview = new Preview(inputsOf(context));
  const inputs = { instance: preview.root, layout: EMPTY_LAYOUT };
  const view = new ModuleView(context, defaultView(context.module), inputs);
  const type = (name: string, value: string | number) => {
    context = perform(context, setArgument("module.net", [name], literal(value)));
    preview.update(inputsOf(context));
    view.update(context, inputs);
    view.read(inputs);
    return view.diagram([], new Set());
  };
  const before = view.diagram([], new Set());
  expect(type("cidr", "10.9.0.0/16")).toBe(before);
  expect(type("private_subnets", 3).nodes.size).toBe(before.nodes.size + 1);
});

test("an association of several subnets is folded into none of them", async () => {
  const context = await withSchemas({
    "main.tf": call("net", "./net"),
    "net/main.tf": resources({
      "azurerm_subnet.s": "count = 2",
      "azurerm_route_table.t": "",
      "azurerm_subnet_route_table_association.a":
        "count = 2; subnet_id = azurerm_subnet.s[count.index].id; route_table_id = azurerm_route_table.t.id",
    }),
  });
  expect(arrows(diagramIn(context))).toEqual(
    [0, 1].map((i) => `module.net.azurerm_route_table.t -subnet_id-> module.net.azurerm_subnet.s[${i}]`),
  );
});
