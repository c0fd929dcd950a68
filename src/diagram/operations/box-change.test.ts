import { expect, test } from "vitest";
import { idOf, resources, sceneFor } from "../../../tests/support/diagram";
import { expectRefusal, perform, withSchemas } from "../../../tests/support/editing";
import { layoutOf } from "../../io/document";
import { dropTargetOf, moveNodes } from "./move";

const subnet = (vpc: string, more: string) => `vpc_id = aws_vpc.${vpc}.id; ${more}`;
const NETWORKS = {
  "aws_vpc.v": "",
  "aws_vpc.w": "",
  "aws_subnet.a": subnet("v", 'cidr_block = "10.0.0.0/24"'),
  "aws_subnet.b": subnet("v", 'cidr_block = "10.0.1.0/24"'),
  "aws_subnet.c": subnet("v", 'cidr_block = "10.0.2.0/24"'),
  "aws_subnet.far": subnet("w", 'cidr_block = "10.9.0.0/24"'),
  "aws_subnet.two": subnet("v", "count = 2"),
  "aws_subnet.three": subnet("v", "count = 3"),
  "aws_subnet.unknown": subnet("v", "count = var.n"),
  "aws_subnet.xy": subnet("v", "for_each = { x = 1, y = 2 }"),
  "aws_subnet.xz": subnet("v", "for_each = { x = 1, z = 2 }"),
  "aws_security_group.g": "vpc_id = aws_vpc.v.id",
};

async function drop(blocks: Record<string, string>, box: string, moved = Object.keys(blocks)) {
  const context = await withSchemas(resources({ ...NETWORKS, ...blocks }));
  const scene = sceneFor(context);
  const move = {
    ids: moved.map((address) => idOf(context, address)),
    notes: [],
    by: { x: 8, y: 8 },
    over: idOf(context, box),
  };
  const operation = moveNodes(scene, move);
  const { notice, files } = operation(context);
  return {
    context,
    operation,
    notice,
    text: files?.get("main.tf"),
    target: dropTargetOf(context, scene, move),
  };
}

test.each([
  ["", "three[2]", "two", "two[0]", true],
  ["", "three[1]", "two", "two[1]", false],
  ["", "three[2]", "unknown", "unknown[0]", true],
  ["count = 3", "three[count.index]", "two", "two[0]", true],
  ["count = 2", "three[count.index]", "two", "two[count.index]", false],
  ["count = 5", "two[count.index % 2]", "three", "three[count.index % 2]", false],
  ["", 'xy["y"]', "xz", 'xz["x"]', true],
  ["", 'xy["x"]', "xz", 'xz["x"]', false],
  ["for_each = { x = 1, y = 3 }", "xy[each.key]", "xz", 'xz["x"]', true],
])("with %j, %s moved to %s is %s", async (repetition, from, box, to, says) => {
  const body = `${repetition}; subnet_id = aws_subnet.${from}.id`;
  const { text, notice } = await drop({ "aws_instance.x": body }, `aws_subnet.${box}`);
  expect(text).toContain(`subnet_id = aws_subnet.${to}.id`);
  expect(notice?.includes(`is now aws_subnet.${to}.id`)).toBe(says || undefined);
});

const MACHINE = {
  "aws_instance.x":
    'subnet_id = aws_subnet.a.id; vpc_security_group_ids = [aws_security_group.g.id]; private_ip = "10.0.0.5"',
};

test("a move to another network names the group and the address that no longer fit", async () => {
  expect((await drop(MACHINE, "aws_subnet.far")).notice).toBe(
    "aws_instance.x uses aws_security_group.g, which is in aws_vpc.v, but its subnet aws_subnet.far is in aws_vpc.w. " +
      "The private_ip of aws_instance.x, 10.0.0.5, is not within 10.9.0.0/24, the range of aws_subnet.far.",
  );
});

test.each(["aws_security_group.g", "aws_subnet.a"])(
  "moving %s away from a machine says so too",
  async (moved) => {
    expect((await drop(MACHINE, "aws_vpc.w", [moved])).notice).toContain(
      "aws_instance.x uses aws_security_group.g",
    );
  },
);

const BALANCER = { "aws_lb.x": "subnets = [aws_subnet.a.id, aws_subnet.b.id]" };

test("a balancer that gains a subnet says why it stays in the network, and is stored there", async () => {
  const { context, operation, notice } = await drop(BALANCER, "aws_subnet.c");
  expect(notice).toBe(
    "aws_lb.x now refers to aws_subnet.c. It is drawn in aws_vpc.v, because of what else it refers to.",
  );
  expect(layoutOf(perform(context, operation).document, "").positions.get("aws_lb.x")?.in).toBe("aws_vpc.v");
});

test.each([
  [BALANCER, /aws_lb.x already refers to aws_subnet.a/],
  [{ "aws_s3_bucket.x": "" }, /aws_s3_bucket.x has no argument that puts it in aws_vpc.v/],
  [{ "aws_s3_bucket.x": "", "aws_sqs_queue.y": "" }, /aws_s3_bucket.x and aws_sqs_queue.y have no argument/],
  [{ "aws_route_table.x": "vpc_id = aws_vpc.v.id" }, /has no argument that puts it in aws_subnet.a/],
])("a drop that would change no text is refused, and lights up no box: %j", async (blocks, reason) => {
  const { context, operation, target } = await drop(blocks, "aws_subnet.a");
  expectRefusal(context, operation, reason);
  expect(target).toBeUndefined();
});

test("of several cards, those that the box can't take are named", async () => {
  const { notice, text } = await drop({ "aws_instance.x": "", "aws_s3_bucket.y": "" }, "aws_subnet.a");
  expect(text).toContain("subnet_id = aws_subnet.a.id");
  expect(notice).toBe("aws_s3_bucket.y has no argument that puts it in aws_vpc.v.");
});
