import { describe, expect, test } from "vitest";
import { expectEdit, expectRefusal, withSchemas } from "../../../tests/support/editing";
import { edgesOf } from "../../terraform/graph/edges";
import { candidatesFor, typesToCreate } from "./candidates";
import { connect, disconnect } from "./connect";
import { canConnect, planConnection, proposeReferences } from "./proposals";

const resource = (type: string, body = "", name = "a") =>
  `resource "${type}" "${name}" {${body && `\n  ${body}\n`}}\n`;

/** Connects the first block with the second. */
async function propose(text: string) {
  const context = await withSchemas(text);
  const [a, b] = context.module.blocks;
  return {
    context,
    a: a!,
    b: b!,
    proposals: proposeReferences(context, a!, b!),
    plan: planConnection(context, a!, b!),
    reversed: proposeReferences(context, b!, a!),
  };
}

test.each([
  [resource("aws_instance") + resource("aws_subnet"), "subnet_id = aws_subnet.a.id"],
  [
    resource("aws_instance") + resource("aws_security_group"),
    "vpc_security_group_ids = aws_security_group.a.id",
  ],
  [resource("aws_subnet") + resource("aws_vpc"), "vpc_id = aws_vpc.a.id"],
  [resource("aws_instance") + resource("aws_key_pair"), "key_name = aws_key_pair.a.key_name"],
  [resource("aws_lambda_function") + resource("aws_iam_role"), "role = aws_iam_role.a.arn"],
  [resource("aws_route53_record") + resource("aws_route53_zone"), "zone_id = aws_route53_zone.a.zone_id"],
  [
    resource("aws_autoscaling_group") + resource("aws_launch_template"),
    "launch_template.0.id = aws_launch_template.a.id",
  ],
  [resource("aws_opsworks_instance") + resource("aws_opsworks_stack"), "stack_id = aws_opsworks_stack.a.id"],
  [
    resource("aws_opsworks_instance") + resource("aws_opsworks_custom_layer"),
    "layer_ids = aws_opsworks_custom_layer.a.id",
  ],
  [
    resource("google_compute_instance", "network_interface {}") + resource("google_compute_subnetwork"),
    "network_interface.0.subnetwork = google_compute_subnetwork.a.id",
  ],
  [
    resource("google_compute_instance", "network_interface {}") + resource("google_compute_network"),
    "network_interface.0.network = google_compute_network.a.id",
  ],
  [
    resource("google_compute_instance", "attached_disk {}") + resource("google_compute_disk"),
    "attached_disk.0.source = google_compute_disk.a.self_link",
  ],
  [
    resource("azurerm_subnet") + resource("azurerm_virtual_network"),
    "virtual_network_name = azurerm_virtual_network.a.name",
  ],
  [
    resource("azurerm_linux_virtual_machine", 'resource_group_name = "g"\nlocation = "l"\nname = "n"') +
      resource("azurerm_storage_account", 'resource_group_name = "g"\nlocation = "l"\nname = "n"'),
    "boot_diagnostics.0.storage_account_uri = azurerm_storage_account.a.primary_blob_endpoint",
  ],
  [
    resource("google_cloud_run_v2_service", "template {}") + resource("google_service_account"),
    "template.0.service_account = google_service_account.a.email",
  ],
  [resource("aws_instance") + resource("aws_subnet", "count = 2"), "subnet_id = aws_subnet.a[0].id"],
  [resource("aws_lb") + resource("aws_subnet", "count = 2"), "subnets = aws_subnet.a[*].id"],
  [`${resource("aws_instance")}variable "instance_type" {}\n`, "instance_type = var.instance_type"],
  [`${resource("aws_vpc")}provider "aws" { alias = "west" }\n`, "provider = aws.west"],
  [
    resource("x_app") + resource("x_team") + resource("x_app", "owner = x_team.a.id", "b"),
    "owner = x_team.a.id",
  ],
])("the likeliest reference, from either end (%#)", async (text, expected) => {
  const { a, proposals, reversed } = await propose(text);
  for (const [first] of [proposals, reversed])
    expect([first!.holder.address, `${first!.path.join(".")} = ${first!.code}`]).toEqual([
      a.address,
      expected,
    ]);
});

const NIC = "network_interface {\nsubnetwork = google_compute_subnetwork.old.id\n}";

test.each([
  ["aws_subnet", "", "aws_vpc", "sure", "vpc_id = aws_vpc.a.id"],
  ["aws_eip", "", "aws_instance", "sure", "instance = aws_instance.a.id"],
  ["aws_eks_node_group", "", "aws_eks_cluster", "sure", "cluster_name = aws_eks_cluster.a.name"],
  [
    "aws_ecs_service",
    "",
    "aws_ecs_task_definition",
    "sure",
    "task_definition = aws_ecs_task_definition.a.arn",
  ],
  [
    "aws_launch_template",
    "",
    "aws_security_group",
    "likely",
    "vpc_security_group_ids = aws_security_group.a.id",
  ],
  ["aws_instance", "subnet_id = aws_subnet.old.id", "aws_subnet", "likely", "subnet_id = aws_subnet.a.id"],
  ["aws_instance", 'subnet_id = "subnet-1"', "aws_subnet", "likely", "subnet_id = aws_subnet.a.id"],
  [
    "google_compute_instance",
    NIC,
    "google_compute_subnetwork",
    "likely",
    "network_interface.0.subnetwork = google_compute_subnetwork.a.id",
  ],
  [
    "google_compute_instance",
    "network_interface {}\nnetwork_interface {}",
    "google_compute_subnetwork",
    "likely",
    "network_interface.0.subnetwork = google_compute_subnetwork.a.id",
  ],
])("%s {%j} and %s: %s", async (holder, body, target, confidence, expected) => {
  const { plan } = await propose(resource(holder, body) + resource(target));
  const [first] = plan.proposals;
  expect([plan.confidence, `${first!.path.join(".")} = ${first!.code}`]).toEqual([confidence, expected]);
});

test.each([
  ["aws_ecs_service", "aws_lb"],
  ["aws_autoscaling_group", "aws_lb"],
  ["aws_lb_listener", "aws_elb"],
  ["aws_eip", "aws_db_instance"],
  ["aws_instance", "aws_db_instance"],
  ["aws_launch_template", "aws_iam_role"],
  ["aws_ecs_service", "aws_eks_cluster"],
  ["aws_lambda_permission", "aws_cloudfront_function"],
  ["aws_iam_role_policy_attachment", "aws_autoscaling_policy"],
  ["google_sql_user", "google_compute_instance"],
  ["azurerm_mssql_database", "azurerm_postgresql_flexible_server"],
])("nothing is written or preselected between %s and %s", async (a, b) => {
  expect((await propose(resource(a) + resource(b))).plan.confidence).toBe("none");
});

test.each([
  ["vpc_security_group_ids = [aws_security_group.a.id]", ["vpc_security_group_ids"]],
  ["vpc_security_group_ids = local.groups", ["vpc_security_group_ids"]],
  ["depends_on = [aws_security_group.a]", undefined],
])("blocks that are already connected get no second reference unasked: %s", async (body, path) => {
  const locals = "locals { groups = [aws_security_group.a.id] }\n";
  const { plan } = await propose(resource("aws_security_group") + resource("aws_instance", body) + locals);
  expect([plan.existing?.path, plan.confidence]).toEqual([path, path ? "none" : "sure"]);
});

test("a second reference is written only to a missing argument that takes another attribute", async () => {
  const group = resource("azurerm_resource_group");
  const network = resource("azurerm_virtual_network", "resource_group_name = azurerm_resource_group.a.name");
  expect((await propose(group + network)).plan).toMatchObject({
    confidence: "sure",
    proposals: { 0: { path: ["location"] } },
  });
  const peering = resource("aws_vpc_peering_connection", "vpc_id = aws_vpc.a.id");
  expect((await propose(resource("aws_vpc") + peering)).plan.confidence).toBe("none");
});

test("unlikely arguments are not listed beside likely ones", async () => {
  const { proposals } = await propose(resource("aws_instance") + resource("aws_security_group"));
  expect(
    proposals.map(({ path }) => path.join(".")).filter((path) => !/security_group|depends_on/.test(path)),
  ).toEqual([]);
});

test("without a schema or an existing reference, the usual names are offered, and never written unasked", async () => {
  const { proposals, plan } = await propose(resource("x_team") + resource("x_team_membership"));
  expect(proposals[0]).toMatchObject({ path: ["team_id"], code: "x_team.a.id" });
  expect(plan.confidence).toBe("none");
});

test.each([
  ["aws_iam_role", "aws_kms_key"],
  ["aws_instance", "aws_instance"],
  ["aws_instance", "azurerm_subnet"],
  ["aws_lb", "aws_db_subnet_group"],
  ["aws_subnet", "aws_security_group"],
])("what %s could merely copy from %s neither lights up nor is written unasked", async (one, other) => {
  const { context, a, b, plan } = await propose(resource(one) + resource(other, "", "b"));
  expect([canConnect(context, a, b), plan.confidence]).toEqual([false, "none"]);
});

test("unrelated cards don't light up, and no proposal makes a cycle", async () => {
  const { context, a, b } = await propose(resource("aws_vpc") + resource("aws_sqs_queue"));
  expect(canConnect(context, a, b)).toBe(false);
  const linked = await propose(resource("aws_subnet", "vpc_id = aws_vpc.a.id") + resource("aws_vpc"));
  expect(linked.proposals.filter(({ holder }) => holder === linked.b)).toEqual([]);
});

describe("writing and removing", () => {
  const instance = (groups: string) =>
    resource("aws_instance", `vpc_security_group_ids = [${groups}]`) + resource("aws_security_group");

  test("a list gains and loses one item", async () => {
    const { context, proposals } = await propose(instance('"sg-1"'));
    expectEdit(context, connect(proposals[0]!), instance('"sg-1", aws_security_group.a.id'));
    const connected = await withSchemas(instance('"sg-1", aws_security_group.a.id'));
    expectEdit(connected, disconnect(edgesOf(connected.module)[0]!), instance('"sg-1"'));
  });

  test("a provider that is passed under an alias is removed", async () => {
    const call = (entry: string) => `module "m" {\n  providers = {\n    aws = aws\n${entry}  }\n}\n`;
    const provider = 'provider "aws" { alias = "west" }\n';
    const context = await withSchemas(call("    aws.other = aws.west\n") + provider);
    const edge = edgesOf(context.module).find(({ to }) => to.address === "provider.aws.west")!;
    expectEdit(context, disconnect(edge), call("") + provider);
  });

  test("a reference inside a larger expression is not removed", async () => {
    const context = await withSchemas(instance("trimspace(aws_security_group.a.id)"));
    expectRefusal(context, disconnect(edgesOf(context.module)[0]!), /part of the expression/);
  });
});

test("a field ranks what it could refer to, and knows which type to create", async () => {
  const { context, a } = await propose(
    resource("aws_instance") + resource("aws_vpc") + resource("aws_subnet"),
  );
  expect(candidatesFor(context, a, ["subnet_id"])[0]?.code).toBe("aws_subnet.a.id");
  expect(typesToCreate(context, a, ["subnet_id"])[0]?.type).toBe("aws_subnet");
  expect(typesToCreate(context, a, ["vpc_security_group_ids"])[0]?.type).toBe("aws_security_group");
  expect(typesToCreate(context, a, ["monitoring"])).toEqual([]);
});
