// What Terraform accepts and AWS then rejects, or doesn't carry out.
import { describe, expect, test } from "vitest";
import {
  blocksOf,
  connect,
  deletionCautions,
  designOf,
  edited,
  flowsOf,
  offerCautions,
  offerOf,
} from "../../../../tests/support/designs";

describe("security groups", () => {
  const tiers = (webRules: string, databaseRules: string) => `
    resource "aws_vpc" "main" {
      cidr_block = "10.0.0.0/16"
    }
    resource "aws_security_group" "web" {
      vpc_id = aws_vpc.main.id
      ${webRules}
    }
    resource "aws_security_group" "db" {
      vpc_id = aws_vpc.main.id
      ${databaseRules}
    }
    resource "aws_instance" "web" {
      vpc_security_group_ids = [aws_security_group.web.id]
    }
    resource "aws_db_instance" "db" {
      engine                 = "mysql"
      vpc_security_group_ids = [aws_security_group.db.id]
    }`;
  const FROM_WEB = `ingress {
        protocol        = "tcp"
        from_port       = 3306
        to_port         = 3306
        security_groups = [aws_security_group.web.id]
      }`;
  const ENDS = ["aws_instance.web", "aws_db_instance.db"] as const;

  test("a rule that is there is not written twice", async () => {
    const connected = await connect(await designOf(tiers("", FROM_WEB)), ...ENDS);
    expect(connected.files["main.tf"]!.match(/ingress/g)).toHaveLength(1);
    expect(flowsOf(connected)).toEqual([`traffic:${ENDS.join("->")} 3306`]);
  });

  test("the last inline rule leaves an empty list, without which the provider would keep it", async () => {
    const connected = await connect(await designOf(tiers("", FROM_WEB)), ...ENDS);
    const deleted = await connected.deleteFlow(`traffic:${ENDS.join("->")}`);
    expect(blocksOf(deleted, "aws_security_group.db")[0]).toContain("ingress = []");
    expect(blocksOf(await connect(deleted, ...ENDS), "aws_security_group.")).toEqual([
      expect.anything(),
      expect.stringMatching(/id ingress \{ description = "From web"/),
    ]);
  });

  test("the default VPC is not taken for any other", async () => {
    const design = await designOf(
      `${tiers("", "")}\n    resource "aws_instance" "old" {}`,
      "aws_lambda_function",
    );
    await expect(connect(design, "aws_instance.old", "aws_db_instance.db")).rejects.toThrow("default VPC");
    await expect(connect(design, "aws_lambda_function.function", "aws_instance.old")).rejects.toThrow(
      "default VPC",
    );
  });

  test("a list of group names gets a name", async () => {
    const design = await designOf(`
      resource "aws_instance" "a" {
        security_groups = ["default"]
      }`);
    expect(blocksOf(await connect(design, "internet", "aws_instance.a"), "aws_instance")[0]).toContain(
      '["default", aws_security_group.a.name]',
    );
  });
});

describe("balancers", () => {
  test("every listener is opened to the internet", async () => {
    const design = await edited(
      await designOf("", "aws_lb"),
      /$/,
      'resource "aws_lb_listener" "http" {\n load_balancer_arn = aws_lb.balancer.arn\n port = 80\n}\n',
    );
    expect(flowsOf(await connect(design, "internet", "aws_lb.balancer"))).toEqual([
      "traffic:internet->aws_lb.balancer 80, 443",
    ]);
  });

  test("a task is sent traffic on a port that one of its containers has", async () => {
    const design = await edited(
      await designOf("", "aws_lb", "aws_ecs_service"),
      /jsonencode\(\[\{\n([^]*?)8080/,
      'jsonencode([{ name = "agent" }, {\n$13000',
    );
    const offer = offerOf(design, "aws_lb.balancer", "aws_ecs_service.app");
    expect(blocksOf(await design.connect(offer), "aws_ecs_service")[0]).toContain(
      'container_name = "app" container_port = 3000',
    );
    await expect(design.connect({ ...offer, port: 80 })).rejects.toThrow("port 80");
    const bridged = await edited(design, /network_configuration \{[^}]*\}/, "");
    await expect(connect(bridged, "aws_lb.balancer", "aws_ecs_service.app")).rejects.toThrow("awsvpc");
  });

  test("what a first security group shuts out is named", async () => {
    const design = await edited(
      await designOf("", "aws_lb/public", "aws_instance"),
      /"application"([^]*?)security_groups .*\n/,
      '"network"$1',
    );
    expect(offerCautions(design, "aws_lb.front", "aws_instance.server")).toContain(
      "It ends Internet → front",
    );
    for (const [from, to] of [
      ["aws_lb.front", "aws_instance.server"],
      ["aws_instance.server", "aws_lb.front"],
    ] as const)
      expect(offerCautions(design, from, to, new RegExp(`from ${from.split(".")[1]}`))).toContain(
        "If aws_lb.front exists already, Terraform replaces it",
      );
  });

  test("CloudFront sends a balancer the viewer's host name, which its certificate is for", async () => {
    const design = await designOf("", "aws_lb/public", "aws_cloudfront_distribution");
    const connected = await connect(design, "aws_cloudfront_distribution.cdn", "aws_lb.front");
    expect(connected.files["main.tf"]).toMatch(/# AllViewer\n/);
    const plain = await edited(design, '"HTTPS"', '"HTTP"');
    expect(
      (await connect(plain, "aws_cloudfront_distribution.cdn", "aws_lb.front")).files["main.tf"],
    ).toContain('"http-only"');
  });

  test("a proxy takes one database, of its own engine", async () => {
    const design = await designOf("", "aws_db_proxy", "aws_db_instance", "aws_rds_cluster");
    const ends = ["aws_db_proxy.proxy", "aws_db_instance.database"] as const;
    await expect(connect(await edited(design, '"postgres"', '"mysql"'), ...ends)).rejects.toThrow(
      "engine_family",
    );
    await expect(connect(await connect(design, ...ends), ends[0], "aws_rds_cluster.aurora")).rejects.toThrow(
      "only one",
    );
  });
});

test("a function keeps the image that it can't be without", async () => {
  const design = await designOf(`
    resource "aws_ecr_repository" "images" {}
    resource "aws_lambda_function" "app" {
      image_uri = "\${aws_ecr_repository.images.repository_url}:1"
    }`);
  expect(deletionCautions(design, "access:aws_lambda_function.app->aws_ecr_repository.images")).toContain(
    "It follows from the settings",
  );
});

describe("triggers", () => {
  const SERVICES = `
    resource "aws_iam_role" "worker" {}
    resource "aws_lambda_function" "worker" {
      role    = aws_iam_role.worker.arn
      timeout = 60
    }
    resource "aws_lambda_function" "many" {
      count = 2
      role  = aws_iam_role.worker.arn
    }
    resource "aws_s3_bucket" "a" {}
    resource "aws_s3_bucket" "b" {}
    resource "aws_kms_key" "key" {}
    resource "aws_sqs_queue" "jobs" {}
    resource "aws_sqs_queue" "failed" {}
    resource "aws_sqs_queue" "ordered" {
      fifo_queue = true
    }
    resource "aws_sqs_queue" "managed" {
      kms_master_key_id = "alias/aws/sqs"
    }
    resource "aws_sns_topic" "news" {
      kms_master_key_id = aws_kms_key.key.arn
    }
    resource "aws_cloudwatch_event_rule" "a_rule_whose_name_says_all_that_it_is_for" {}
    resource "aws_apigatewayv2_api" "api" {}
    resource "aws_api_gateway_rest_api" "api" {}
    resource "aws_lb" "many" {
      count = 2
    }`;
  const RULE = "aws_cloudwatch_event_rule.a_rule_whose_name_says_all_that_it_is_for";
  const trigger = async (from: string, to: string) =>
    connect(await designOf(SERVICES), from, to, /^(Trig|Send)|dead/);

  test.each([
    ["aws_s3_bucket.a", "aws_sqs_queue.ordered", "FIFO"],
    ["aws_sns_topic.news", "aws_sqs_queue.ordered", "FIFO"],
    ["aws_sqs_queue.jobs", "aws_sqs_queue.ordered", "FIFO"],
    ["aws_s3_bucket.a", "aws_sqs_queue.managed", "alias/aws/sqs"],
    ["aws_s3_bucket.a", "aws_lambda_function.many", "one instance at a time"],
    ["aws_apigatewayv2_api.api", "aws_lambda_function.many", "one instance at a time"],
    ["aws_api_gateway_rest_api.api", "aws_lambda_function.many", "one instance at a time"],
    ["aws_lb.many", "aws_lambda_function.worker", "one instance at a time"],
  ])("%s to %s is refused", async (from, to, reason) => {
    await expect(trigger(from, to)).rejects.toThrow(reason);
  });

  test("a rule gives a FIFO queue a message group", async () => {
    expect((await trigger(RULE, "aws_sqs_queue.ordered")).files["main.tf"]).toContain("message_group_id");
  });

  test("a queue hides a message for longer than its function runs", async () => {
    const connected = await trigger("aws_sqs_queue.jobs", "aws_lambda_function.worker");
    expect(blocksOf(connected, "aws_sqs_queue.jobs")[0]).toContain("visibility_timeout_seconds = 360");
  });

  test("a rule publishes through a role, whose name fits", async () => {
    const connected = await trigger(RULE, "aws_sns_topic.news");
    expect(blocksOf(connected, "aws_cloudwatch_event_target")[0]).toContain("role_arn");
    expect(connected.files["main.tf"]).not.toContain("aws:SourceArn");
    expect(/name_prefix = "(.*)"/.exec(connected.files["main.tf"]!)![1]!.length).toBeLessThanOrEqual(38);
  });

  test("each source has its own statement for a topic and for its key, which outlasts the other's", async () => {
    const first = await trigger("aws_s3_bucket.a", "aws_sns_topic.news");
    const both = await connect(first, "aws_s3_bucket.b", "aws_sns_topic.news", /^Trigger/);
    expect(blocksOf(both, "aws_sns_topic_policy")[0]!.match(/Sid = "\w+"/g)).toEqual([
      'Sid = "ATriggersNews"',
      'Sid = "BTriggersNews"',
    ]);
    const second = await both.deleteFlow("event:aws_s3_bucket.a->aws_sns_topic.news");
    expect(
      blocksOf(second, "aws_kms_key_policy")
        .join()
        .match(/aws_s3_bucket\.\w+/g),
    ).toEqual(["aws_s3_bucket.b"]);
    const none = await second.deleteFlow("event:aws_s3_bucket.b->aws_sns_topic.news");
    expect(none.files["main.tf"]).not.toContain("s3.amazonaws.com");
  });

  test("a policy document takes the statement, and a role's last inline policy is emptied", async () => {
    const design = await designOf(
      `${SERVICES.replace(
        '"worker" {}',
        `"worker" {
      inline_policy {
        policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:ListBucket", Resource = aws_s3_bucket.b.arn }] })
      }
    }`,
      )}
    data "aws_iam_policy_document" "jobs" {}
    resource "aws_sqs_queue_policy" "jobs" {
      queue_url = aws_sqs_queue.jobs.id
      policy    = data.aws_iam_policy_document.jobs.json
    }`,
    );
    const connected = await connect(design, "aws_s3_bucket.a", "aws_sqs_queue.jobs", /^Trigger/);
    expect(blocksOf(connected, "data.")[0]).toContain("s3.amazonaws.com");
    const deleted = await design.deleteFlow("access:aws_lambda_function.worker->aws_s3_bucket.b");
    expect(blocksOf(deleted, "aws_iam_role")[0]).toContain("inline_policy {}");
  });

  test("dead letters are a resource, since the provider keeps an argument that is taken out", async () => {
    const id = "event:aws_sqs_queue.jobs->aws_sqs_queue.failed";
    const connected = await trigger("aws_sqs_queue.jobs", "aws_sqs_queue.failed");
    expect(blocksOf(connected, "aws_sqs_queue_redrive_policy")).toHaveLength(1);
    expect(deletionCautions(connected, id)).toBe("");
    const inline = SERVICES.replace(
      '"jobs" {}',
      '"jobs" {\n redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.failed.arn })\n}',
    );
    expect(deletionCautions(await designOf(inline), id)).toContain("keeps the redrive_policy");
  });
});
