import { expect, test } from "vitest";
import { diagramFor, idOf, nesting, resources } from "../../../tests/support/diagram";
import { contextOf, perform } from "../../../tests/support/editing";
import { deleteNamingHidden, duplicateWithHidden, withHidden } from "./hidden-blocks";
import { removeEdge } from "./remove-edge";

const RULE =
  "security_group_id = aws_security_group.a.id; source_security_group_id = aws_security_group.b.id";
const context = contextOf(
  resources({
    "aws_vpc.v": "",
    "aws_security_group.a": "vpc_id = aws_vpc.v.id",
    "aws_security_group.b": "",
    "aws_security_group_rule.one": RULE,
    "aws_security_group_rule.two": RULE,
    "aws_instance.x": "vpc_security_group_ids = [aws_security_group.b.id]",
  }),
);
const diagram = diagramFor(context);
const RULES = "aws_security_group_rule.one and aws_security_group_rule.two";

test("deleting an edge names the folded blocks that it edits, and says nothing of a plain one", () => {
  expect(diagram.edges.map((edge) => removeEdge(edge)(context).notice)).toEqual([
    `Removed 2 references to aws_security_group.b, from ${RULES}.`,
    undefined,
  ]);
});

test("a duplicate has copies of its folded blocks, which refer to it", () => {
  const operation = duplicateWithHidden(diagram, [idOf(context, "aws_security_group.a")]);
  expect(operation(context)).toMatchObject({ notice: `Also duplicated 2 folded blocks: ${RULES}.` });
  const next = perform(context, operation);
  expect(diagramFor(next).nodes.get(idOf(next, "aws_security_group.a_2"))?.hidden).toHaveLength(2);
});

test("everything in a collapsed box goes with all the nodes, and is named when it is deleted", () => {
  const collapsed = diagramFor(context, {}, ["aws_vpc.v"]);
  const operation = deleteNamingHidden(collapsed, withHidden(collapsed, [...collapsed.nodes.keys()]));
  expect(operation(context)).toMatchObject({
    notice: expect.stringContaining("Also deleted 3 folded blocks"),
  });
  expect(nesting(diagramFor(perform(context, operation)))).toEqual([]);
});
