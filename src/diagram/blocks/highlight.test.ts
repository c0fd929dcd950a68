import fc from "fast-check";
import { expect, test } from "vitest";
import { diagramFor, idOf, nesting, resources } from "../../../tests/support/diagram";
import { contextOf } from "../../../tests/support/editing";
import { highlightOf } from "./highlight";
import { structureOf } from "./structure";

const rule = (group: string, source: string) =>
  `security_group_id = aws_security_group.${group}.id; source_security_group_id = aws_security_group.${source}.id`;

const GROUPS = contextOf(
  resources({
    "aws_security_group.app": "",
    "aws_security_group.db": "",
    "aws_security_group_rule.app_to_db": rule("app", "db"),
    "aws_security_group_rule.db_from_app": rule("db", "app"),
    "aws_instance.app": "vpc_security_group_ids = [aws_security_group.app.id]",
    "aws_db_instance.db": "vpc_security_group_ids = [aws_security_group.db.id]",
  }),
);

function relations(context, selected: string[], view = {}, collapsed: string[] = []) {
  const diagram = diagramFor(context, view, collapsed);
  const highlight = highlightOf(
    structureOf(context),
    diagram,
    selected.map((address) => idOf(context, address)),
  );
  const describe = (id) =>
    `${highlight.ofNode(id) ?? "selected"}${highlight.forHiddenBlocks.has(id) ? " inside" : ""}`;
  return {
    counts: highlight.counts,
    nodes: Object.fromEntries([...diagram.nodes].map(([id, { key }]) => [key, describe(id)])),
  };
}

test("folded rules that refer to each other's groups don't make the groups depend on each other", () => {
  expect(relations(GROUPS, ["aws_security_group.app"])).toEqual({
    counts: { needed: 0, dependent: 3 },
    nodes: {
      "aws_security_group.app": "selected",
      "aws_security_group.db": "dependent inside",
      "aws_instance.app": "dependent",
      "aws_db_instance.db": "unrelated",
    },
  });
});

test("a collapsed box is marked for its contents, and a block between two selected ones as both", () => {
  const context = contextOf(
    resources({
      "aws_vpc.v": "",
      "t_t.up": "vpc_id = aws_vpc.v.id; x = t_t.mid.id",
      "t_t.mid": "x = t_t.down.id",
      "t_t.down": "",
    }),
  );
  expect(relations(context, ["t_t.mid"], {}, ["aws_vpc.v"]).nodes["aws_vpc.v"]).toBe("dependent inside");
  expect(relations(context, ["t_t.up", "t_t.down"]).nodes["t_t.mid"]).toBe("both");
});

test("focus keeps the group that a folded rule names, but not what uses that group", () => {
  expect(nesting(diagramFor(GROUPS, { focus: [idOf(GROUPS, "aws_security_group.app")] }))).toEqual([
    "aws_security_group.app",
    "aws_security_group.db",
    "aws_instance.app",
  ]);
});

test("the counts equal those of the reference graph, whatever is folded", () => {
  const group = fc.nat(4);
  const graphs = fc.record({
    rules: fc.array(fc.tuple(group, group), { maxLength: 8 }),
    unfolded: fc.subarray([0, 1, 2, 3, 4, 5, 6, 7]),
  });
  fc.assert(
    fc.property(graphs, ({ rules, unfolded }) => {
      const context = contextOf(
        resources({
          ...Object.fromEntries([0, 1, 2, 3, 4].map((index) => [`aws_security_group.g${index}`, ""])),
          ...Object.fromEntries(
            rules.map(([own, source], index) => [
              `aws_security_group_rule.r${index}`,
              rule(`g${own}`, `g${source}`),
            ]),
          ),
        }),
      );
      const revealed = new Set(
        unfolded
          .filter((index) => index < rules.length)
          .map((index) => idOf(context, `aws_security_group_rule.r${index}`)),
      );
      const { counts, nodes } = relations(context, ["aws_security_group.g0"], { revealed });
      expect(counts).toEqual({ needed: 0, dependent: rules.filter((ends) => ends.includes(0)).length });
      expect(Object.values(nodes).filter((relation) => /needed|both/.test(relation))).toEqual([]);
    }),
    { seed: 11, numRuns: 30 },
  );
});
