import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { filesInMemory, previewOf } from "../../../tests/support/preview";
import type { Preview } from "../../terraform/preview/preview";
import { architectureOf } from "./architecture";
import type { Architecture } from "./model/types";

const CASES = "tests/fixtures/architecture";

const flowsOf = ({ flows }: Architecture) =>
  flows
    .map(
      ({ kind, from, to, label, uncertain }) =>
        `${kind} ${from} -> ${to}${label && `: ${label}`}${uncertain ? " (uncertain)" : ""}`,
    )
    .sort();

const templateFiles = (name: string) =>
  Object.fromEntries(
    readdirSync(`templates/${name}`).map((file) => [file, readFileSync(`templates/${name}/${file}`, "utf8")]),
  );

/** Every test's architecture must list each instance once, and have nothing that leads nowhere. */
function checked(preview: Preview) {
  const contents = preview.contents();
  const architecture = architectureOf(contents);
  const elements = [...architecture.boxes, ...architecture.nodes];
  const missing = contents.unexpanded.filter(({ cause }) => cause === "not-installed");
  expect(elements.flatMap(({ instances, parts }) => [...instances, ...parts]).sort()).toEqual(
    [...contents.instances, ...contents.placeholders, ...missing].map(({ address }) => address).sort(),
  );
  const ids = elements.map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  const used = [
    ...elements.flatMap(({ parent }) => parent ?? []),
    ...architecture.flows.flatMap(({ from, to }) => [from, to]),
  ];
  expect(used.filter((id) => !ids.includes(id))).toEqual([]);
  expect(architecture.flows.filter(({ causes }) => causes.length === 0)).toEqual([]);
  return architecture;
}

const architectureFor = async (...args: Parameters<typeof previewOf>) => checked(await previewOf(...args));

describe.each(readdirSync(CASES))("%s", (cloud) => {
  test.each(readdirSync(`${CASES}/${cloud}`))("%s has exactly the flows that it lists", async (file) => {
    const text = readFileSync(`${CASES}/${cloud}/${file}`, "utf8");
    const preview = await previewOf(text);
    // A misspelt argument would make a near miss pass for the wrong reason.
    const misspelt = preview
      .contents()
      .instances.flatMap(({ address, arguments: all }) =>
        all
          .filter(({ schema, path }) => !schema && path.at(-1) !== "for_each")
          .map(({ path }) => `${address} ${path.join(".")}`),
      );
    expect([
      ...misspelt,
      ...preview.inputs.project.module("").files.flatMap(({ syntax }) => syntax.errors),
    ]).toEqual([]);
    expect(flowsOf(checked(preview))).toEqual(
      [...text.matchAll(/^# flow: (.*)/gm)].map(([, flow]) => String(flow)).sort(),
    );
  });
});

test.each(
  Object.entries({
    "aws-machine": ["traffic internet -> aws_instance.server: 22 (uncertain)"],
    "aws-service": [
      "traffic internet -> aws_lb.web: 443",
      "traffic aws_lb.web -> aws_autoscaling_group.web: 8080",
      "traffic aws_autoscaling_group.web -> aws_db_instance.main: 5432",
    ],
    "azure-machine": ["traffic internet -> azurerm_linux_virtual_machine.server: 22 (uncertain)"],
    "azure-service": [
      "traffic internet -> azurerm_lb.web: 443",
      "traffic azurerm_lb.web -> azurerm_linux_virtual_machine_scale_set.web: 443",
      "traffic azurerm_linux_virtual_machine_scale_set.web -> azurerm_postgresql_flexible_server.main: 5432",
    ],
    "google-machine": [],
    "google-service": [
      "traffic internet -> google_compute_global_forwarding_rule.https: 443",
      "traffic google_compute_global_forwarding_rule.https -> google_compute_region_instance_group_manager.web: 8080",
      "traffic google_compute_region_instance_group_manager.web -> google_sql_database_instance.main: 5432",
    ],
  }),
)("the flows of the template %s", async (name, flows) => {
  expect(flowsOf(await architectureFor(templateFiles(name)))).toEqual(flows.map(String).sort());
});

test("parts fold into their services, which span the subnets of their network", async () => {
  const { nodes, boxes, flows } = await architectureFor(templateFiles("aws-service"));
  expect(
    nodes.map(({ id, facts, parent, subnets, parts }) => [id, facts, parent, subnets.join(), parts.join()]),
  ).toEqual([
    ["internet", "", undefined, "", ""],
    [
      "aws_autoscaling_group.web",
      "t3.small · 2 zones",
      "aws_vpc.main",
      "aws_subnet.private_a,aws_subnet.private_b",
      "aws_launch_template.web,aws_security_group.web,data.aws_ami.linux",
    ],
    [
      "aws_db_instance.main",
      "postgres · db.t4g.micro · 2 zones",
      "aws_vpc.main",
      "aws_subnet.private_a,aws_subnet.private_b",
      "aws_db_subnet_group.main,aws_security_group.database",
    ],
    [
      "aws_lb.web",
      "application · 2 zones",
      "aws_vpc.main",
      "aws_subnet.public_a,aws_subnet.public_b",
      "aws_lb_listener.https,aws_lb_target_group.web,aws_security_group.load_balancer",
    ],
  ]);
  expect(boxes.map((box) => [box.id, box.parent, box.zone, box.public])).toEqual([
    ["account:aws", undefined, undefined, undefined],
    ["account:aws/region:eu-west-1", "account:aws", undefined, undefined],
    ["aws_vpc.main", "account:aws/region:eu-west-1", undefined, undefined],
    ["aws_subnet.public_a", "aws_vpc.main", "eu-west-1a", true],
    ["aws_subnet.public_b", "aws_vpc.main", "eu-west-1b", true],
    ["aws_subnet.private_a", "aws_vpc.main", "eu-west-1a", false],
    ["aws_subnet.private_b", "aws_vpc.main", "eu-west-1b", false],
  ]);
  expect(flows.find(({ to }) => to === "aws_db_instance.main")?.causes).toEqual([
    "aws_security_group.database",
    "aws_security_group.web",
  ]);
});

test("like instances stack under an id that their number doesn't change, and unlike ones don't", async () => {
  const stacks = async (count: string) => {
    const { nodes } = await architectureFor(`
      variable "n" {}
      resource "aws_instance" "web" {
        count = ${count}
      }
      resource "aws_sqs_queue" "q" {
        for_each = toset(["a", "b", "c"])
      }
      resource "aws_sns_topic" "t" {}
      resource "aws_sns_topic_subscription" "s" {
        topic_arn = aws_sns_topic.t.arn
        endpoint  = aws_sqs_queue.q["c"].arn
      }`);
    return nodes.map(({ id, count }) => `${id} ${count}`);
  };
  const others = ["aws_sns_topic.t 1", 'aws_sqs_queue.q["a"] 2', 'aws_sqs_queue.q["c"] 1'];
  expect(await stacks("1")).toEqual(["aws_instance.web 1", ...others]);
  expect(await stacks("12")).toEqual(["aws_instance.web 12", ...others]);
  expect(await stacks("var.n")).toEqual(["aws_instance.web undefined", ...others]);
});

test("a type that no table has folds into the one that its own continues, and a stand-in is no name", async () => {
  const { nodes, flows } = await architectureFor(`
    data "aws_caller_identity" "me" {}
    module "label" {
      source = "example/label/null"
    }
    resource "aws_s3_bucket" "logs" {
      bucket = "logs-\${data.aws_caller_identity.me.account_id}"
    }
    resource "aws_emr_studio" "lab" {
      name = module.label.id
    }
    resource "aws_emr_studio_session_mapping" "lab" {
      studio_id     = aws_emr_studio.lab.id
      identity_name = aws_s3_bucket.logs.id
    }`);
  expect(nodes.map(({ name, parts }) => [name, ...parts])).toEqual([
    ["lab", "aws_emr_studio_session_mapping.lab", "module.label"],
    ["logs", "data.aws_caller_identity.me"],
  ]);
  expect(flows.map(({ id }) => id)).toEqual(["reference:aws_emr_studio.lab->aws_s3_bucket.logs"]);
});

test("a policy goes with its role, and a service whose subnets are looked up is in its group's network", async () => {
  const { nodes } = await architectureFor(`
    data "aws_vpc" "shared" {}
    data "aws_subnets" "all" {}
    resource "aws_dynamodb_table" "items" {}
    resource "aws_iam_role" "app" {}
    resource "aws_iam_role_policy" "app" {
      role   = aws_iam_role.app.id
      policy = jsonencode({ Statement = [{ Resource = aws_dynamodb_table.items.arn }] })
    }
    resource "aws_security_group" "app" {
      vpc_id = data.aws_vpc.shared.id
    }
    resource "aws_lambda_function" "app" {
      role = aws_iam_role.app.arn
      vpc_config {
        subnet_ids         = data.aws_subnets.all.ids
        security_group_ids = [aws_security_group.app.id]
      }
    }`);
  expect(nodes.map(({ parent, parts }) => [parent, parts.includes("aws_iam_role_policy.app")])).toEqual([
    ["account:aws", false],
    ["data.aws_vpc.shared", true],
  ]);
});

test("a service is in the VPC that its subnets are looked up in, by reference or by the same id", async () => {
  const { nodes, boxes } = await architectureFor(`
    variable "vpc_id" {}
    data "aws_vpc" "shared" {
      id = var.vpc_id
    }
    data "aws_subnets" "all" {
      filter {
        name   = "vpc-id"
        values = [var.vpc_id]
      }
    }
    data "aws_subnet" "first" {
      id = data.aws_subnets.all.ids[0]
    }
    resource "aws_lb" "front" {
      subnets = data.aws_subnets.all.ids
    }
    resource "aws_instance" "web" {
      subnet_id = data.aws_subnet.first.id
    }
    resource "aws_ecs_cluster" "tasks" {}
    resource "aws_cloudwatch_event_target" "nightly" {
      arn = aws_ecs_cluster.tasks.arn
      ecs_target {
        network_configuration {
          subnets = data.aws_subnets.all.ids
        }
      }
    }
    resource "aws_emr_studio" "lab" {
      subnet_ids = data.aws_subnets.all.ids
    }`);
  expect(Object.fromEntries([...nodes, ...boxes].map(({ id, parent }) => [id, parent]))).toMatchObject({
    "aws_lb.front": "data.aws_vpc.shared",
    "aws_ecs_cluster.tasks": "data.aws_vpc.shared",
    "aws_emr_studio.lab": "data.aws_vpc.shared",
    "aws_instance.web": "data.aws_subnet.first",
    "data.aws_subnet.first": "data.aws_vpc.shared",
  });
});

test("a module that is not installed is in the account and region of its provider", async () => {
  const { nodes } = await architectureFor(`
    provider "aws" {
      region = "eu-west-1"
    }
    provider "aws" {
      alias  = "east"
      region = "us-east-1"
    }
    resource "aws_sqs_queue" "jobs" {}
    module "a" {
      source = "example/queue/aws//modules/fifo"
    }
    module "b" {
      source    = "git::https://example.com/terraform-aws-queue.git"
      providers = { aws = aws.east }
    }
    module "c" {
      source = "git::https://example.com/worker.git"
      queue  = aws_sqs_queue.jobs.arn
    }
    module "d" {
      source = "example/monitor/datadog"
      queue  = aws_sqs_queue.jobs.arn
    }`);
  expect(nodes.slice(1).map(({ parent }) => parent)).toEqual([
    "account:aws/region:eu-west-1",
    "account:aws/region:us-east-1",
    "account:aws/region:eu-west-1",
    undefined,
  ]);
});

test("the order of blocks and files changes nothing", async () => {
  const files = templateFiles("azure-service");
  const blocks = Object.values(files).flatMap((text) => text.split(/(?<=^\}\n)/m));
  expect(await architectureFor(`# reversed\n${blocks.toReversed().join("")}`)).toEqual(
    await architectureFor(files),
  );
});

test("flows cross modules and template files", async () => {
  const architecture = await architectureFor(
    {
      "main.tf": `
        module "store" {
          source = "./store"
        }
        resource "aws_iam_role" "app" {}
        resource "aws_lambda_function" "app" {
          role = aws_iam_role.app.arn
        }
        resource "aws_iam_role_policy" "app" {
          role   = aws_iam_role.app.id
          policy = templatefile("policy.json", { arn = module.store.arn })
        }`,
      "store/main.tf": `
        resource "aws_s3_bucket" "this" {
          count = 1
        }
        output "arn" {
          value = try(aws_s3_bucket.this[0].arn, "")
        }`,
    },
    {
      files: filesInMemory({
        "policy.json": '{"Statement":[{"Effect":"Allow","Action":"s3:ListBucket","Resource":"${arn}"}]}',
      }),
    },
  );
  expect(flowsOf(architecture)).toEqual([
    "access aws_lambda_function.app -> module.store.aws_s3_bucket.this: read",
  ]);
  expect(architecture.nodes.map(({ name }) => name)).toEqual(["app", "store"]);
});

test("no sensitive value shows, as a name, a fact, a place or a port", async () => {
  const architecture = await architectureFor(`
    variable "s" {
      default   = { text = "hunter2", port = 31337, range = "10.77.0.0/16", tags = { Name = "hunter2" } }
      sensitive = true
    }
    provider "aws" {
      region = var.s.text
    }
    resource "aws_subnet" "a" {
      cidr_block        = var.s.range
      availability_zone = var.s.text
      tags              = var.s.tags
    }
    resource "aws_security_group" "a" {
      ingress {
        protocol    = "tcp"
        from_port   = var.s.port
        to_port     = var.s.port
        cidr_blocks = ["0.0.0.0/0"]
      }
    }
    resource "aws_instance" "a" {
      instance_type          = "t3.\${var.s.text}"
      tags                   = var.s.tags
      vpc_security_group_ids = [aws_security_group.a.id]
    }
    resource "google_storage_bucket" "a" {
      name     = var.s.text
      project  = var.s.text
      location = var.s.text
    }`);
  expect(flowsOf(architecture)).toEqual(["traffic internet -> aws_instance.a: unknown ports (uncertain)"]);
  expect(JSON.stringify(architecture)).not.toMatch(/hunter2|31337|10\.77/);
});
