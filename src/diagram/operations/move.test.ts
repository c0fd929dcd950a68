import { describe, expect, test } from "vitest";
import { diagramFor, idOf, nesting, resources, sceneFor } from "../../../tests/support/diagram";
import { expectRefusal, perform, withSchemas } from "../../../tests/support/editing";
import { sequence } from "../../edit/operations/apply";
import { setArgument } from "../../edit/operations/arguments";
import type { EditContext, Operation } from "../../edit/operations/types";
import { literal } from "../../hcl/print";
import { layoutOf } from "../../io/document";
import { difference, distance, shifted } from "../geometry/geometry";
import { rectOf } from "../scene/scene";
import { moveNodes, placeDropped } from "./move";

const AWS = {
  "aws_vpc.v": 'cidr_block = "10.0.0.0/16"',
  "aws_subnet.a": 'vpc_id = aws_vpc.v.id; cidr_block = "10.0.0.0/24"',
  "aws_subnet.b": 'vpc_id = aws_vpc.v.id; cidr_block = "10.0.1.0/24"',
  "aws_subnet.many": "vpc_id = aws_vpc.v.id; count = 2",
};
const GOOGLE = {
  "google_compute_network.n": "",
  "google_compute_network.m": "",
  "google_compute_subnetwork.a": 'network = google_compute_network.n.id; ip_cidr_range = "10.0.0.0/24"',
  "google_compute_subnetwork.b": "network = google_compute_network.m.id",
};
const GROUP = "resource_group_name = azurerm_resource_group.g.name";
const AZURE = {
  "azurerm_resource_group.g": "",
  "azurerm_resource_group.h": "",
  "azurerm_virtual_network.n": `${GROUP}; address_space = ["10.2.0.0/16"]`,
  "azurerm_subnet.s": `${GROUP}; virtual_network_name = azurerm_virtual_network.n.name; address_prefixes = ["10.2.0.0/24"]`,
};

function dragInto(context: EditContext, address: string, box: string | undefined, by = { x: 8, y: 8 }) {
  return moveNodes(sceneFor(context), {
    ids: [idOf(context, address)],
    notes: [],
    by,
    over: box && idOf(context, box),
  });
}

function bodyOf({ module }: EditContext, address: string) {
  const { segment, body } = module.byAddress.get(address)!;
  return segment.text
    .slice(body.start, body.end)
    .trim()
    .replace(/\s*\n\s*/g, "; ")
    .replace(/ +/g, " ");
}

describe("dragging into a box", () => {
  test.each([
    [AWS, "aws_instance.x", "", "aws_subnet.a", "subnet_id = aws_subnet.a.id"],
    [
      AWS,
      "aws_instance.x",
      "subnet_id = aws_subnet.a.id # why",
      "aws_subnet.b",
      "subnet_id = aws_subnet.b.id # why",
    ],
    [AWS, "aws_instance.x", 'subnet_id = "subnet-123"', "aws_subnet.b", "subnet_id = aws_subnet.b.id"],
    [
      AWS,
      "aws_instance.x",
      "subnet_id = aws_subnet.a.id",
      "aws_subnet.many",
      "subnet_id = aws_subnet.many[0].id",
    ],
    [
      AWS,
      "aws_instance.x",
      "subnet_id = aws_subnet.many[1].id",
      "aws_subnet.a",
      "subnet_id = aws_subnet.a.id",
    ],
    [AWS, "aws_security_group.x", "", "aws_subnet.a", "vpc_id = aws_vpc.v.id"],
    [AWS, "aws_lb.x", "", "aws_subnet.a", "subnets = [aws_subnet.a.id]"],
    [AWS, "aws_lb.x", "", "aws_subnet.many", "subnets = aws_subnet.many[*].id"],
    [AWS, "aws_lb.x", "subnets = aws_subnet.many[*].id", "aws_subnet.a", "subnets = [aws_subnet.a.id]"],
    [
      AWS,
      "aws_lb.x",
      "subnets = [aws_subnet.a.id, aws_subnet.b.id]",
      "aws_subnet.many",
      "subnets = [aws_subnet.a.id, aws_subnet.b.id, aws_subnet.many[0].id]",
    ],
    [AWS, "aws_subnet.x", "", "aws_subnet.a", 'vpc_id = aws_vpc.v.id; cidr_block = "10.0.2.0/24"'],
    [
      AWS,
      "aws_subnet.x",
      'cidr_block = "10.0.9.0/24"',
      "aws_vpc.v",
      'cidr_block = "10.0.9.0/24"; vpc_id = aws_vpc.v.id',
    ],
    [
      AWS,
      "aws_subnet.x",
      'cidr_block = "10.7.0.0/24"',
      "aws_vpc.v",
      'cidr_block = "10.0.2.0/24"; vpc_id = aws_vpc.v.id',
    ],
    [
      AWS,
      "aws_subnet.x",
      "cidr_block = var.range",
      "aws_vpc.v",
      "cidr_block = var.range; vpc_id = aws_vpc.v.id",
    ],
    [
      {
        ...AWS,
        "aws_subnet.many": 'vpc_id = aws_vpc.v.id; count = 2; cidr_block = "10.0.${count.index + 2}.0/24"',
      },
      "aws_subnet.x",
      "",
      "aws_vpc.v",
      'vpc_id = aws_vpc.v.id; cidr_block = "10.0.4.0/24"',
    ],
    [
      GOOGLE,
      "google_compute_instance.x",
      "network_interface {; }",
      "google_compute_subnetwork.a",
      "network_interface {; subnetwork = google_compute_subnetwork.a.id; }",
    ],
    [
      GOOGLE,
      "google_compute_instance.x",
      "network_interface {; network = google_compute_network.n.name; subnetwork = google_compute_subnetwork.a.self_link; }",
      "google_compute_subnetwork.b",
      "network_interface {; network = google_compute_network.m.name; subnetwork = google_compute_subnetwork.b.self_link; }",
    ],
    [
      GOOGLE,
      "google_compute_subnetwork.x",
      "",
      "google_compute_network.n",
      'network = google_compute_network.n.id; ip_cidr_range = "10.0.1.0/24"',
    ],
    [
      AZURE,
      "azurerm_public_ip.x",
      "",
      "azurerm_subnet.s",
      `${GROUP}; location = azurerm_resource_group.g.location`,
    ],
    [
      AZURE,
      "azurerm_public_ip.x",
      `${GROUP}; location = azurerm_resource_group.g.location`,
      "azurerm_resource_group.h",
      "resource_group_name = azurerm_resource_group.h.name; location = azurerm_resource_group.h.location",
    ],
    [
      AZURE,
      "azurerm_public_ip.x",
      'location = "westus"',
      "azurerm_resource_group.g",
      `location = "westus"; ${GROUP}`,
    ],
    [
      AZURE,
      "azurerm_network_interface.x",
      "ip_configuration {; }",
      "azurerm_subnet.s",
      `${GROUP}; location = azurerm_resource_group.g.location; ip_configuration {; subnet_id = azurerm_subnet.s.id; }`,
    ],
    [
      AZURE,
      "azurerm_subnet.x",
      "",
      "azurerm_virtual_network.n",
      `virtual_network_name = azurerm_virtual_network.n.name; ${GROUP}; address_prefixes = ["10.2.1.0/24"]`,
    ],
  ])("%#: $1 into $3", async (around, address, before, box, after) => {
    const context = await withSchemas(resources({ ...around, [address]: before }));
    expect(bodyOf(perform(context, dragInto(context, address, box)), address)).toBe(after);
  });

  test.each(["var.subnet", "true ? aws_subnet.a.id : null"])(
    "the expression %s is not overwritten",
    async (code) => {
      const context = await withSchemas(resources({ ...AWS, "aws_instance.x": `subnet_id = ${code}` }));
      expectRefusal(
        context,
        dragInto(context, "aws_instance.x", "aws_subnet.b"),
        /subnet_id of aws_instance.x is an expression/,
      );
    },
  );

  test("a card that is dropped on another in a box lands beside it", async () => {
    const context = await withSchemas(
      resources({ ...AWS, "aws_instance.in": "subnet_id = aws_subnet.a.id", "aws_instance.x": "" }),
    );
    const rects = (at: EditContext) =>
      ["aws_instance.in", "aws_instance.x"].map((address) => sceneFor(at).rects.get(idOf(at, address))!);
    const [there, here] = rects(context);
    const [stayed, landed] = rects(
      perform(context, dragInto(context, "aws_instance.x", "aws_subnet.a", difference(there!, here!))),
    );
    expect(distance(landed!, stayed!)).toBe(72);
  });

  test("a block from the palette is stored in the box that it went into", async () => {
    const context = await withSchemas(resources({ ...AWS, "aws_security_group.x": "" }));
    const dropped = perform(
      context,
      placeDropped(sceneFor(context), "aws_security_group.x", {
        corner: { x: 0, y: 0 },
        over: idOf(context, "aws_subnet.a"),
      }),
    );
    expect(nesting(diagramFor(dropped))).toContain("aws_vpc.v > aws_security_group.x");
    expect(layoutOf(dropped.document, "").positions.get("aws_security_group.x")?.in).toBe("aws_vpc.v");
  });
});

test("a card stays on another that it was let go on, but one that grows pushes the next down", async () => {
  const context = await withSchemas(resources({ "t_t.a": "", "t_t.b": "" }));
  const gapAfter = (y: number, ...edits: Operation[]) => {
    const [a, b] = ["t_t.a", "t_t.b"].map((address) => rectOf(sceneFor(context), idOf(context, address)));
    const pinned = perform(context, dragInto(context, "t_t.a", undefined, { x: 0, y: -800 }));
    const below = dragInto(pinned, "t_t.b", undefined, difference(shifted(a!, { x: 0, y: y - 800 }), b!));
    const scene = sceneFor(perform(pinned, sequence("", below, ...edits)));
    const [upper, lower] = ["t_t.a", "t_t.b"].map((address) => rectOf(scene, idOf(context, address)));
    return lower!.y - upper!.y - upper!.height;
  };
  expect(gapAfter(32)).toBe(-16);
  expect(gapAfter(64, setArgument("t_t.a", ["name"], literal("adds a row")))).toBe(24);
});

test("a plain move changes no text, takes a box's contents along, and leaves the rest where it was", async () => {
  const context = await withSchemas(
    resources({ ...AWS, "aws_instance.x": "subnet_id = aws_subnet.a.id", "aws_s3_bucket.y": "" }),
  );
  const by = { x: -2000, y: 80 };
  const moved = perform(context, dragInto(context, "aws_vpc.v", undefined, by));
  const [before, after] = [sceneFor(context).rects, sceneFor(moved).rects];
  expect(moved.document.files).toBe(context.document.files);
  expect(after).toEqual(
    new Map(
      [...before].map(([id, rect]) => [
        id,
        id === idOf(context, "aws_s3_bucket.y") ? rect : shifted(rect, by),
      ]),
    ),
  );
});
