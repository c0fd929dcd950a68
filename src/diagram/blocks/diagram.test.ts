import { describe, expect, test } from "vitest";
import { arrows, diagramFor, idOf, nesting, resources } from "../../../tests/support/diagram";
import { contextOf, perform } from "../../../tests/support/editing";
import { setArgument } from "../../edit/operations/arguments";
import { expression, literal } from "../../hcl/print";
import { highlightOf } from "./highlight";
import { findBlocks, findInProject } from "./find";
import { defaultView } from "./layers";
import { structureOf } from "./structure";

const NETWORK = {
  "aws_vpc.v": 'cidr_block = "10.0.0.0/16"',
  "aws_subnet.a": "vpc_id = aws_vpc.v.id",
  "aws_subnet.b": "vpc_id = aws_vpc.v.id",
};
const draw = (blocks: Record<string, string>, more = "") =>
  diagramFor(contextOf(resources(blocks) + more), { values: false });

describe("boxes", () => {
  test("containment replaces its edge", () => {
    const diagram = draw({ ...NETWORK, "aws_instance.i": "subnet_id = aws_subnet.a.id" });
    expect(nesting(diagram)).toContain("aws_vpc.v > aws_subnet.a > aws_instance.i");
    expect(arrows(diagram)).toEqual([]);
  });

  test("what is in several subnets sits in their network, with edges to them", () => {
    const diagram = draw({ ...NETWORK, "aws_lb.l": "subnets = [aws_subnet.a.id, aws_subnet.b.id]" });
    expect(nesting(diagram)).toContain("aws_vpc.v > aws_lb.l");
    expect(arrows(diagram)).toEqual(["aws_lb.l -subnets-> aws_subnet.a", "aws_lb.l -subnets-> aws_subnet.b"]);
  });

  test("a reference through another argument is only an edge", () => {
    const diagram = draw({ ...NETWORK, "aws_ssm_parameter.p": "value = aws_subnet.a.id" });
    expect(nesting(diagram)).toContain("aws_ssm_parameter.p");
    expect(arrows(diagram)).toEqual(["aws_ssm_parameter.p -value-> aws_subnet.a"]);
  });

  test("a block that repeats over a subnet is in it", () => {
    const diagram = draw({
      ...NETWORK,
      "aws_nat_gateway.n": "for_each = aws_subnet.a; subnet_id = each.value.id",
      "aws_eip.e": "for_each = aws_subnet.a",
    });
    expect(nesting(diagram)).toEqual(
      expect.arrayContaining(["aws_vpc.v > aws_subnet.a > aws_nat_gateway.n", "aws_eip.e"]),
    );
  });

  test("an Azure machine lives where its interface does", () => {
    const group = "resource_group_name = azurerm_resource_group.g.name";
    const diagram = draw({
      "azurerm_linux_virtual_machine.m": `${group}; network_interface_ids = [azurerm_network_interface.i.id]`,
      "azurerm_network_interface.i": `${group}; ip_configuration { subnet_id = azurerm_subnet.s.id }`,
      "azurerm_subnet.s": `${group}; virtual_network_name = azurerm_virtual_network.n.name`,
      "azurerm_virtual_network.n": group,
      "azurerm_resource_group.g": "",
    });
    expect(nesting(diagram)).toContain(
      "azurerm_resource_group.g > azurerm_virtual_network.n > azurerm_subnet.s > azurerm_linux_virtual_machine.m",
    );
  });

  test("boxes that name each other don't nest for ever", () => {
    const diagram = draw({
      "aws_vpc.v": "subnet_id = aws_subnet.a.id",
      "aws_subnet.a": "vpc_id = aws_vpc.v.id",
    });
    expect(nesting(diagram)).toEqual(["aws_vpc.v", "aws_vpc.v > aws_subnet.a"]);
    expect([...diagram.nodes.values()].map(({ inCycle }) => inCycle)).toEqual([true, true]);
  });

  test("a collapsed box takes the edges of its contents, merged", () => {
    const machine = "subnet_id = aws_subnet.a.id; key_name = aws_key_pair.k.id";
    const context = contextOf(
      resources({ ...NETWORK, "aws_instance.i": machine, "aws_instance.j": machine, "aws_key_pair.k": "" }),
    );
    const diagram = diagramFor(context, {}, ["aws_vpc.v"]);
    expect(nesting(diagram)).toEqual(["aws_vpc.v", "aws_key_pair.k"]);
    expect(arrows(diagram)).toEqual(["aws_vpc.v -key_name-> aws_key_pair.k"]);
    expect(diagram.edges[0]!.links).toHaveLength(2);
    expect(diagram.shownAs.get(idOf(context, "aws_instance.j"))).toBe(idOf(context, "aws_vpc.v"));
  });

  test("grouping by file replaces the networks' boxes", () => {
    const context = contextOf({
      "a.tf": resources({ "aws_vpc.v": "" }),
      "b.tf": resources({ "aws_subnet.a": "vpc_id = aws_vpc.v.id" }),
    });
    const diagram = diagramFor(context, { byFile: true });
    expect(nesting(diagram)).toEqual([
      "file:a.tf",
      "file:a.tf > aws_vpc.v",
      "file:b.tf",
      "file:b.tf > aws_subnet.a",
    ]);
    expect(arrows(diagram)).toEqual(["aws_subnet.a -vpc_id-> aws_vpc.v"]);
  });
});

describe("auxiliary resources", () => {
  test.each([
    ["aws_s3_bucket_versioning", "bucket = aws_s3_bucket.o.id", "aws_s3_bucket"],
    [
      "aws_route_table_association",
      "subnet_id = aws_subnet.x.id; route_table_id = aws_route_table.o.id",
      "aws_route_table",
    ],
    [
      "aws_iam_role_policy_attachment",
      "policy_arn = aws_iam_policy.x.arn; role = aws_iam_role.o.name",
      "aws_iam_role",
    ],
    [
      "aws_security_group_rule",
      "source_security_group_id = aws_security_group.x.id; security_group_id = aws_security_group.o.id",
      "aws_security_group",
    ],
    [
      "aws_vpc_security_group_ingress_rule",
      "security_group_id = aws_security_group.o.id",
      "aws_security_group",
    ],
    [
      "google_project_iam_member",
      "role = random_pet.x.id; member = google_service_account.o.member",
      "google_service_account",
    ],
    [
      "azurerm_network_security_rule",
      "resource_group_name = azurerm_resource_group.x.name; network_security_group_name = azurerm_network_security_group.o.name",
      "azurerm_network_security_group",
    ],
  ])("%s folds into its owner", (type, body, owner) => {
    const named = [...body.matchAll(/= (\w+\.\w+)/g)].map(([, address]) => [address, ""]);
    const context = contextOf(resources({ ...Object.fromEntries(named), [`${type}.g`]: body }));
    expect(diagramFor(context).shownAs.get(idOf(context, `${type}.g`))).toBe(idOf(context, `${owner}.o`));
  });

  test("its owner takes its edges until it is unfolded, and without an owner it is a card", () => {
    const context = contextOf(
      resources({
        "aws_iam_role.r": "",
        "aws_iam_policy.p": "",
        "aws_iam_role_policy_attachment.g": "role = aws_iam_role.r.name; policy_arn = aws_iam_policy.p.arn",
        "aws_iam_role_policy_attachment.loose": "",
      }),
    );
    expect(nesting(diagramFor(context))).toEqual([
      "aws_iam_role.r",
      "aws_iam_policy.p",
      "aws_iam_role_policy_attachment.loose",
    ]);
    expect(arrows(diagramFor(context))).toEqual(["aws_iam_role.r -policy_arn-> aws_iam_policy.p"]);
    expect(
      arrows(diagramFor(context, { revealed: new Set([idOf(context, "aws_iam_role_policy_attachment.g")]) })),
    ).toEqual([
      "aws_iam_role_policy_attachment.g -role-> aws_iam_role.r",
      "aws_iam_role_policy_attachment.g -policy_arn-> aws_iam_policy.p",
    ]);
  });
});

describe("layers", () => {
  test("a dependency through hidden locals still shows, and still contains", () => {
    const diagram = draw(
      {
        ...NETWORK,
        "aws_key_pair.k": "",
        "aws_instance.i": "key_name = local.outer; subnet_id = local.subnet",
      },
      "locals {\nouter = upper(local.inner)\ninner = aws_key_pair.k.id\nsubnet = aws_subnet.b.id\n}\n",
    );
    expect(arrows(diagram)).toEqual(["aws_instance.i ~key_name-> aws_key_pair.k"]);
    expect(nesting(diagram)).toContain("aws_vpc.v > aws_subnet.b > aws_instance.i");
  });

  test("a chain of 20,000 locals is followed", () => {
    const chain = Array.from(
      { length: 20_000 },
      (_, index) => `l${index} = ${index ? `local.l${index - 1}` : "a_b.source.id"}`,
    );
    const diagram = draw(
      { "a_b.source": "", "a_b.user": "x = local.l19999" },
      `locals {\n${chain.join("\n")}\n}\n`,
    );
    expect(arrows(diagram)).toEqual(["a_b.user ~x-> a_b.source"]);
  });

  test("values are off in a large module, unless it has nothing else", () => {
    const variables = Array.from({ length: 40 }, (_, index) => `variable "v${index}" {}\n`).join("");
    const views = [resources(NETWORK), resources(NETWORK) + variables, variables].map((text) =>
      defaultView(contextOf(text).module),
    );
    expect(views.map(({ values }) => values)).toEqual([true, false, true]);
  });

  test("every kind of block has a node, duplicates included and overrides merged", () => {
    const context = contextOf({
      "main.tf": `terraform {}\nprovider "aws" {}\nvariable "a" {}\nvariable "a" {}\nlocals { b = 1 }\noutput "c" {}\nmodule "d" {}
        data "e_e" "e" {}\nephemeral "f_f" "f" {}\nmoved {}\nimport {}\nremoved {}\ncheck "g" {}\nmystery {}\n`,
      "override.tf": 'module "d" {}\n',
    });
    const { nodes, shownAs } = diagramFor(context);
    expect(new Set([...nodes.values()].map(({ key }) => key)).size).toBe(14);
    expect(context.module.blocks.filter(({ id }) => !shownAs.has(id))).toEqual([]);
  });
});

test("a busy diagram draws faintly the edges to a hub, of a long list, and of depends_on", () => {
  const names = (count: number, prefix: string) =>
    Array.from({ length: count }, (_, index) => `t_t.${prefix}${index}`);
  const faintLabels = (chain: number) => {
    const { edges } = draw({
      ...Object.fromEntries(names(chain, "c").map((name, index) => [name, `next = t_t.c${index + 1}.id`])),
      ...Object.fromEntries(names(10, "u").map((name) => [name, "hub = t_t.hub.id"])),
      "t_t.hub": `list = [${names(6, "c").join(", ")}]; depends_on = [t_t.c6]`,
    });
    return [...new Set(edges.filter(({ faint }) => faint).map(({ label }) => label))];
  };
  expect([faintLabels(8), faintLabels(20)]).toEqual([["hub"], ["hub", "list", "depends_on"]]);
});

describe("a chain of references", () => {
  const context = contextOf(
    resources({ "t_t.a": "x = t_t.b.id", "t_t.b": "x = t_t.c.id", "t_t.c": "", "t_t.aside": "x = t_t.c.id" }),
  );

  test("focus keeps what a block needs and what needs it", () => {
    expect(nesting(diagramFor(context, { focus: [idOf(context, "t_t.b")] }))).toEqual([
      "t_t.a",
      "t_t.b",
      "t_t.c",
    ]);
  });

  test("selecting marks the same", () => {
    const diagram = diagramFor(context);
    const highlight = highlightOf(structureOf(context), diagram, [idOf(context, "t_t.b")]);
    expect([...diagram.nodes.keys()].map((id) => highlight.ofNode(id))).toEqual([
      "dependent",
      undefined,
      "needed",
      "unrelated",
    ]);
    expect(diagram.edges.map((edge) => highlight.ofEdge(edge))).toEqual(["dependent", "needed", "unrelated"]);
  });

  test("only the edges of a cycle are marked as one", () => {
    const looped = perform(context, setArgument("t_t.c", ["x"], expression("t_t.b.id")));
    expect(diagramFor(looped).edges.map(({ inCycle }) => inCycle)).toEqual([false, true, true, false]);
  });

  test("the structure outlasts an edit of a value, and no other", () => {
    const structure = structureOf(context);
    expect(structureOf(perform(context, setArgument("t_t.c", ["y"], literal(1))), structure)).toBe(structure);
    expect(structureOf(perform(context, setArgument("t_t.a", ["x"], literal(1))), structure)).not.toBe(
      structure,
    );
    expect(
      structureOf(perform(context, setArgument("t_t.c", ["name"], literal("adds a row"))), structure),
    ).not.toBe(structure);
  });
});

test("an exact address is found first, and then names, parts and text", () => {
  const { module } = contextOf(
    resources({
      "t_t.other": 'x = "t_t.web"',
      "t_t.web_2": "",
      "t_t.Web": "",
      "t_t.web": "",
      "t_t.none": "",
    }),
  );
  expect(findBlocks(module, " t_t.web ").map(({ name }) => name)).toEqual(["web", "Web", "web_2", "other"]);
});

test("other modules are searched after the open one, unless they have the exact address", () => {
  const context = contextOf({
    "main.tf": resources({ "t_t.web_2": "" }),
    "child/main.tf": `${resources({ "t_t.web": "" })}variable "size" {}\n`,
  });
  const found = (query: string) => findInProject(context, query).map(({ file }) => file);
  expect(["web", "t_t.web", "var.size", "", "(*"].map(found)).toEqual([
    ["main.tf", "child/main.tf"],
    ["child/main.tf", "main.tf"],
    ["child/main.tf"],
    ["main.tf"],
    [],
  ]);
});
