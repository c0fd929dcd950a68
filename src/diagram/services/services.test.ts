import { describe, expect, test } from "vitest";
import { resources } from "../../../tests/support/diagram";
import { expectRefusal, perform, withSchemas } from "../../../tests/support/editing";
import { inputsOf } from "../../../tests/support/preview";
import { architectureOf } from "../../cloud/architecture/architecture";
import { addBlock } from "../../edit/operations/add-block";
import { sequence } from "../../edit/operations/apply";
import { arrangementOf, EMPTY_ARRANGEMENT } from "../../io/arrangement";
import { layoutOf } from "../../io/document";
import { contentsOf } from "../../terraform/preview/contents";
import { Preview } from "../../terraform/preview/preview";
import { arrange, leaveGroups, renameView, saveViewAs, setGroup } from "./arrange";
import { placesAround, planDrop, planServiceMove } from "./move-service";
import { deleteServices, duplicateServices } from "./service-blocks";
import { elementsById } from "./sources";
import { uncertaintyOf } from "./uncertainty";

async function open(blocks: Record<string, string>, modules: Record<string, Record<string, string>> = {}) {
  const others = Object.entries(modules).map(([dir, own]) => [`${dir}/main.tf`, textOf(own)]);
  const context = await withSchemas({ "main.tf": textOf(blocks), ...Object.fromEntries(others) });
  const { root } = new Preview(inputsOf(context));
  const contents = contentsOf(root);
  return { context, root, model: { contents, architecture: architectureOf(contents) } };
}

/** Keys with a space are block headers. */
function textOf(blocks: Record<string, string>) {
  return Object.entries(blocks)
    .map(([key, body]) =>
      key.includes(" ") ? `${key} {\n${body.replaceAll("; ", "\n")}\n}\n` : resources({ [key]: body }),
    )
    .join("\n");
}

const NETWORK = {
  "aws_vpc.v": 'cidr_block = "10.0.0.0/16"',
  "aws_subnet.a": "vpc_id = aws_vpc.v.id",
  "aws_subnet.many": "count = 3; vpc_id = aws_vpc.v.id",
};

describe("deleting a node", () => {
  async function deleted(ids: string[], ...project: Parameters<typeof open>) {
    const { context, root, model } = await open(...project);
    const operation = deleteServices(
      model,
      root,
      ids.map((id) => elementsById(model.architecture).get(id)!),
    );
    const outcome = operation(context);
    if (outcome.kind === "refusal") return { gone: [], said: outcome.reason };
    const left = perform(context, operation).module.byAddress;
    return {
      gone: [...context.module.byAddress.keys()].filter((address) => !left.has(address)),
      said: outcome.notice,
    };
  }
  const FUNCTIONS = {
    "aws_lambda_function.a": "role = aws_iam_role.r.arn",
    "aws_iam_role.r": "",
    "aws_iam_role_policy.p": "role = aws_iam_role.r.id",
    "aws_lambda_permission.a": "function_name = aws_lambda_function.a.function_name",
  };

  test("takes the parts that only it needs, and names them", async () => {
    const { gone, said } = await deleted(["aws_lambda_function.a"], FUNCTIONS);
    expect(gone).toEqual(Object.keys(FUNCTIONS));
    expect(said).toBe(
      "Deleted aws_lambda_function.a, with 3 parts: aws_lambda_permission.a, aws_iam_role.r and aws_iam_role_policy.p.",
    );
  });

  test.each([
    ["another service", { "aws_lambda_function.b": "role = aws_iam_role.r.arn" }],
    ["an output", { 'output "role"': "value = aws_iam_role.r.arn" }],
  ])("keeps a role that %s uses, and its policy", async (_, user) => {
    const { gone, said } = await deleted(["aws_lambda_function.a"], { ...FUNCTIONS, ...user });
    expect(gone).toEqual(["aws_lambda_function.a", "aws_lambda_permission.a"]);
    expect(said).toContain("Kept aws_iam_role.r and aws_iam_role_policy.p");
  });

  test("takes the rules and statements that name it, and leaves other references to the user", async () => {
    const statement = (queue: string) =>
      `{ Action = "sqs:SendMessage", Resource = aws_sqs_queue.${queue}.arn }`;
    const { context, root, model } = await open({
      ...FUNCTIONS,
      "aws_iam_role_policy.p": `role = aws_iam_role.r.id; policy = jsonencode({ Statement = [${statement("a")}, ${statement("b")}] })`,
      "aws_sqs_queue.a": "",
      "aws_sqs_queue.b": "",
      'output "queue"': "value = aws_sqs_queue.a.url",
    });
    const operation = deleteServices(model, root, [elementsById(model.architecture).get("aws_sqs_queue.a")!]);
    expect(perform(context, operation).document.files.get("main.tf")).toContain(`[${statement("b")}]`);
    expect(operation(context).notice).toBe(
      "Deleted aws_sqs_queue.a. Took it out of aws_iam_role_policy.p. aws_sqs_queue.a is still referred to by output.queue.",
    );
  });

  describe("a queue that other blocks name", () => {
    const ARN = "aws_sqs_queue.a.arn";
    const QUEUES = { "aws_sqs_queue.a": "", "aws_sqs_queue.b": "" };
    const POLICY = `policy = jsonencode({ Statement = [{ Action = "sqs:*", Resource = ${ARN} }] })`;
    const ALLOW = `statement {; resources = [${ARN}]; }`;
    const DENY = 'statement {; effect = "Deny"; }';

    test.each<[string, Record<string, string>]>([
      [
        "a target with dead letters",
        {
          "aws_cloudwatch_event_target.t": `arn = aws_sqs_queue.b.arn; dead_letter_config {; arn = ${ARN}; }`,
        },
      ],
      [
        "a subscription with dead letters",
        {
          "aws_sns_topic_subscription.s": `endpoint = aws_sqs_queue.b.arn; redrive_policy = jsonencode({ deadLetterTargetArn = ${ARN} })`,
        },
      ],
      [
        "a trigger that reports failures",
        {
          "aws_lambda_event_source_mapping.m": `event_source_arn = aws_sqs_queue.b.arn; destination_config {; on_failure {; destination_arn = ${ARN}; }; }`,
        },
      ],
      [
        "the triggers of other queues",
        {
          "aws_lambda_event_source_mapping.m": `for_each = { a = ${ARN}, b = var.b }; event_source_arn = each.value`,
        },
      ],
      [
        "a policy as text",
        {
          "aws_iam_policy.p": `policy = <<E; {"Statement": [{"Effect": "Allow", "Resource": ["\${${ARN}}", "\${var.b}"]}]}; E`,
        },
      ],
      ["a deployment", { "kubernetes_deployment.d": `metadata {; annotations = { queue = ${ARN} }; }` }],
      [
        "an output of its policy",
        { "aws_iam_policy.p": POLICY, 'output "p"': "value = aws_iam_policy.p.arn" },
      ],
      [
        "a permissions boundary",
        { "aws_iam_policy.p": POLICY, "aws_iam_role.r": "permissions_boundary = aws_iam_policy.p.arn" },
      ],
      ["an endpoint's policy", { "aws_vpc_endpoint_policy.p": POLICY }],
    ])("leaves %s, and says so", async (_, blocks) => {
      expect(await deleted(["aws_sqs_queue.a"], { ...QUEUES, ...blocks })).toEqual({
        gone: ["aws_sqs_queue.a"],
        said: expect.stringContaining("is still referred to by"),
      });
    });

    const document = (name: string) => `data "aws_iam_policy_document" "${name}"`;
    const source = (name: string) => `source_policy_documents = [data.aws_iam_policy_document.${name}.json]`;
    test.each<[string, Record<string, string>, string[]]>([
      [
        "a document that takes in a denial",
        { [document("deny")]: DENY, [document("all")]: `${source("deny")}; ${ALLOW}` },
        [],
      ],
      [
        "a denial that takes in its document",
        { [document("allow")]: ALLOW, [document("all")]: `${source("allow")}; ${DENY}` },
        ["data.aws_iam_policy_document.allow"],
      ],
      [
        "a bucket's other events",
        { "aws_s3_bucket_notification.n": `eventbridge = true; queue {; queue_arn = ${ARN}; }` },
        [],
      ],
      [
        "no redrive policy that leads to it",
        {
          "aws_sqs_queue_redrive_policy.r": `queue_url = aws_sqs_queue.b.id; redrive_policy = jsonencode({ deadLetterTargetArn = ${ARN} })`,
        },
        ["aws_sqs_queue_redrive_policy.r"],
      ],
      [
        "nothing of a policy for it alone",
        {
          "aws_iam_policy.p": POLICY,
          "aws_iam_role_policy_attachment.p": "policy_arn = aws_iam_policy.p.arn",
        },
        ["aws_iam_policy.p", "aws_iam_role_policy_attachment.p"],
      ],
    ])("is taken out, which keeps %s", async (_, blocks, others) => {
      expect(await deleted(["aws_sqs_queue.a"], { ...QUEUES, ...blocks })).toEqual({
        gone: ["aws_sqs_queue.a", ...others],
        said: expect.not.stringContaining("is still referred to by"),
      });
    });
  });

  test("keeps a diagnostic setting that has another destination", async () => {
    const { gone, said } = await deleted(["azurerm_storage_account.a"], {
      "azurerm_storage_account.a": "",
      "azurerm_key_vault.v": "",
      "azurerm_monitor_diagnostic_setting.d":
        "target_resource_id = azurerm_key_vault.v.id; storage_account_id = azurerm_storage_account.a.id; log_analytics_workspace_id = var.logs",
    });
    expect(gone).toEqual(["azurerm_storage_account.a"]);
    expect(said).toContain("Took it out of azurerm_monitor_diagnostic_setting.d");
  });

  test("takes its security group though a rule names it, unless another machine has that group", async () => {
    const tiers = {
      "aws_security_group.web": "",
      "aws_security_group.db": "",
      "aws_instance.web": "vpc_security_group_ids = [aws_security_group.web.id]",
      "aws_db_instance.db": "vpc_security_group_ids = [aws_security_group.db.id]",
      "aws_vpc_security_group_ingress_rule.in":
        "security_group_id = aws_security_group.db.id; referenced_security_group_id = aws_security_group.web.id",
    };
    expect(await deleted(["aws_instance.web"], tiers)).toEqual({
      gone: ["aws_security_group.web", "aws_instance.web", "aws_vpc_security_group_ingress_rule.in"],
      said: expect.stringContaining("aws_vpc_security_group_ingress_rule.in"),
    });
    const shared = { ...tiers, "aws_instance.other": tiers["aws_instance.web"] };
    expect((await deleted(["aws_instance.web"], shared)).gone).toEqual(["aws_instance.web"]);
  });

  test("a duplicate has its own copies of those parts", async () => {
    const { context, root, model } = await open(FUNCTIONS);
    const operation = duplicateServices(model, root, model.architecture.nodes);
    const [copy] = operation(context).select!;
    const { module } = perform(context, operation);
    expect(module.blocks).toHaveLength(8);
    expect(copy).toMatch(/^aws_lambda_function\.a./);
    expect(module.byAddress.get(copy!)!.references[0]!.address).toMatch(/^aws_iam_role\.r./);
  });

  test("keeps the gateway that it only waits for, and a route table that only mentions it", async () => {
    const { gone } = await deleted(["aws_nat_gateway.n"], {
      ...NETWORK,
      "aws_internet_gateway.g": "vpc_id = aws_vpc.v.id",
      "aws_eip.n": "",
      "aws_nat_gateway.n":
        "subnet_id = aws_subnet.a.id; allocation_id = aws_eip.n.id; depends_on = [aws_internet_gateway.g]",
      "aws_route_table.t": "vpc_id = aws_vpc.v.id; route { nat_gateway_id = aws_nat_gateway.n.id }",
    });
    expect(gone).toEqual(["aws_eip.n", "aws_nat_gateway.n"]);
  });

  test("one instance of a subnet takes its block, and says so", async () => {
    const { gone, said } = await deleted(["aws_subnet.many[0]"], {
      ...NETWORK,
      "aws_route_table_association.a": "count = 3; subnet_id = aws_subnet.many[count.index].id",
    });
    expect(gone).toEqual(["aws_subnet.many", "aws_route_table_association.a"]);
    expect(said).toContain("The same code also built many 1 and many 2.");
  });

  test("deletes the call that builds it only if that builds nothing else", async () => {
    const project = [
      { 'module "m"': 'source = "./m"' },
      { m: { "aws_sqs_queue.q": "", "aws_s3_bucket.b": "" } },
    ] as const;
    const [queue, bucket] = ["module.m.aws_sqs_queue.q", "module.m.aws_s3_bucket.b"];
    expect(await deleted([queue], ...project)).toEqual({
      gone: [],
      said: expect.stringContaining("also builds b"),
    });
    expect((await deleted([queue, bucket], ...project)).gone).toEqual(["module.m"]);
  });
});

describe("moving a node", () => {
  async function moved(id: string, box: string, ...project: Parameters<typeof open>) {
    const { context, root, model } = await open(...project);
    const node = model.architecture.nodes.find((each) => each.id === id)!;
    const plan = planServiceMove(context, model, root, node, placesAround(model, box));
    return plan.kind === "refusal"
      ? plan.reason
      : perform(context, plan.operation).document.files.get("main.tf");
  }
  const machine = (subnet: string) => ({ ...NETWORK, "aws_instance.i": `subnet_id = ${subnet}` });

  test.each([
    ["aws_subnet.a.id", "aws_subnet.many[2]", "subnet_id = aws_subnet.many[2].id"],
    ["aws_subnet.many[0].id", "aws_subnet.many[1]", "subnet_id = aws_subnet.many[1].id"],
    ["aws_subnet.many[0].id", "aws_subnet.a", "subnet_id = aws_subnet.a.id"],
    ["one([aws_subnet.a.id])", "aws_subnet.many[1]", "is an expression"],
  ])("from %s to %s", async (from, box, expected) => {
    expect(await moved("aws_instance.i", box, machine(from))).toContain(expected);
  });

  test("adds to a list of several subnets", async () => {
    const blocks = { ...NETWORK, "aws_lb.l": "subnets = [aws_subnet.many[0].id, aws_subnet.many[1].id]" };
    expect(await moved("aws_lb.l", "aws_subnet.many[2]", blocks)).toContain(
      "[aws_subnet.many[0].id, aws_subnet.many[1].id, aws_subnet.many[2].id]",
    );
  });

  test("changes the part that holds the subnet", async () => {
    const text = await moved("azurerm_linux_virtual_machine.m", "azurerm_subnet.b", {
      "azurerm_virtual_network.n": "",
      "azurerm_subnet.a": "virtual_network_name = azurerm_virtual_network.n.name",
      "azurerm_subnet.b": "virtual_network_name = azurerm_virtual_network.n.name",
      "azurerm_network_interface.i": "ip_configuration { subnet_id = azurerm_subnet.a.id }",
      "azurerm_linux_virtual_machine.m": "network_interface_ids = [azurerm_network_interface.i.id]",
    });
    expect(text).toContain("subnet_id = azurerm_subnet.b.id");
  });

  test("goes through one call's output into another's input", async () => {
    const text = await moved(
      "module.app.aws_instance.i",
      "module.net.aws_subnet.many[2]",
      {
        'module "net"': 'source = "./net"',
        'module "app"': 'source = "./app"; subnet_id = module.net.ids[0]',
      },
      {
        net: { ...NETWORK, 'output "ids"': "value = aws_subnet.many[*].id" },
        app: { 'variable "subnet_id"': "", "aws_instance.i": "subnet_id = var.subnet_id" },
      },
    );
    expect(text).toContain("subnet_id = module.net.ids[2]");
  });

  test("is refused for what can't be in a subnet", async () => {
    expect(await moved("aws_s3_bucket.b", "aws_subnet.a", { ...NETWORK, "aws_s3_bucket.b": "" })).toBe(
      "aws_s3_bucket.b has no argument that puts it in a.",
    );
  });

  test("a new block names the instance that it was dropped on", async () => {
    const { context, root, model } = await open(machine("aws_subnet.a.id"));
    const drop = sequence("", addBlock({ kind: "resource", type: "aws_instance" }), (now, [address]) =>
      planDrop(now, model, root, address!, placesAround(model, "aws_subnet.many[1]")).operation(now),
    );
    expect([...perform(context, drop).document.files.values()].join()).toContain("= aws_subnet.many[1].id");
  });
});

test("an uncertain flow names the input that it waits for, and no tag's", async () => {
  const { model } = await open({
    ...NETWORK,
    'variable "range"': "type = string",
    'variable "owner"': "type = string",
    "aws_security_group.g":
      'tags = { owner = var.owner }; ingress {; from_port = 22; to_port = 22; protocol = "tcp"; cidr_blocks = [var.range]; }',
    "aws_instance.i":
      "associate_public_ip_address = true; vpc_security_group_ids = [aws_security_group.g.id]",
  });
  const flow = model.architecture.flows.find(({ from }) => from === "internet")!;
  expect(flow.uncertain).toBe(true);
  expect(uncertaintyOf(model, flow).reasons).toEqual(["Its blocks read var.range, with no known value."]);
});

describe("saved views", () => {
  const view = { root: "", name: "Ops" };

  test("a node is in one group, and an empty group goes", async () => {
    const { context } = await open(NETWORK);
    const changes = [
      setGroup("group-1", "A", ["x"]),
      setGroup("group-2", "B", ["x", "y", "z"]),
      leaveGroups(["y"]),
    ];
    const { groups } = arrangementOf(
      layoutOf(perform(context, arrange(view, "", ...changes)).document, ""),
      "Ops",
    );
    expect([...groups]).toEqual([["group-2", { name: "B", members: ["x", "z"] }]]);
  });

  test("no view takes another's name", async () => {
    const context = perform((await open(NETWORK)).context, saveViewAs("", "Ops", EMPTY_ARRANGEMENT));
    expectRefusal(context, saveViewAs("", "ops", EMPTY_ARRANGEMENT), /already a view named Ops/);
    expectRefusal(context, renameView(view, "Default"), /already a view named default/);
  });
});
