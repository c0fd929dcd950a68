import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CLOUDS, NETWORKS, nameOfPair, offerFor, pairsOf } from "../../../scripts/conformance/services/cases";
import { Design, Refused } from "../../../scripts/conformance/services/designer";
import { cautionsOf, connect, designOf, flowsOf, offerOf } from "../../../tests/support/designs";
import { after } from "../operations/apply";
import { setArgument } from "../operations/arguments";
import { planDeletion } from "./delete-flow";
import { flowOf, flowsOnlyIn, planOffer } from "./offers";

test.each(CLOUDS)(
  "an intent on %s gives exactly its flow, once, and deleting it leaves a valid project",
  async (cloud) => {
    const pairs = pairsOf(cloud);
    const [empty, network] = [await Design.of(), await Design.of({ "network.tf": NETWORKS[cloud] })];
    // Each sort of intent is as likely as any other, though most pairs are grants.
    const pair = fc.oneof(
      ...["allow", "send", "read write", "trigger"].map((sort) =>
        fc.constantFrom(...pairs.filter(({ intent }) => sort.includes(intent.action)).map(nameOfPair)),
      ),
    );
    await fc.assert(
      fc.asyncProperty(
        pair,
        fc.boolean(),
        fc.integer({ min: 1024, max: 1100 }),
        async (name, inNetwork, port) => {
          const { intent, ...ids } = pairs.find((each) => nameOfPair(each) === name)!;
          const start = inNetwork ? network : empty;
          const first = ids.from === "internet" ? start : await start.add(ids.from);
          const before = await first.add(ids.to);
          const ends = [ids.from === "internet" ? ids.from : first.added, before.added] as const;
          const offerIn = (design: Design) => {
            const offer = offerFor(design, intent, ...ends);
            // A database listens on its own port only.
            return offer?.port === 8080 && intent.action === "allow" ? { ...offer, port } : offer;
          };
          const offer = offerIn(before);
          fc.pre(
            offer !== undefined &&
              !flowOf(before.site, before.architecture, offer) &&
              !(ids.from.includes("cloudfront") && ids.to === "aws_lb"),
          );
          const connected = await before.connect(offer!);
          const flow = flowOf(connected.site, connected.architecture, offer!)!;
          const gained = flowsOnlyIn(connected.architecture, before.architecture);
          const granted = gained.filter(
            ({ kind, from, to }) =>
              "grants" in intent &&
              intent.grants &&
              kind === "access" &&
              ends.includes(from) &&
              ends.includes(to),
          );
          expect(gained.filter((each) => !granted.includes(each))).toEqual([flow]);
          expect(flowsOnlyIn(before.architecture, connected.architecture)).toEqual([]);
          expect(connected.errors).toEqual([]);

          const again = offerIn(connected);
          expect(again ? (await connected.connect(again)).files : connected.files).toEqual(connected.files);

          const deleted = await connected.deleteFlow(flow.id);
          expect(flowsOf(deleted)).toEqual(flowsOf(before));
          expect(deleted.errors).toEqual([]);
        },
      ),
      { seed: 15, numRuns: Number(process.env.INTENT_RUNS ?? 25), endOnFailure: true },
    );
  },
);

describe("on AWS code written by hand", () => {
  const TIERS = `
    resource "aws_vpc" "main" {
      cidr_block = "10.0.0.0/16"
    }

    resource "aws_subnet" "a" {
      vpc_id     = aws_vpc.main.id
      cidr_block = "10.0.1.0/24"
    }

    resource "aws_security_group" "web" {
      vpc_id = aws_vpc.main.id

      egress {
        protocol    = "-1"
        from_port   = 0
        to_port     = 0
        cidr_blocks = ["0.0.0.0/0"]
      }
    }

    resource "aws_security_group" "db" {
      vpc_id = aws_vpc.main.id

      # The office
      ingress {
        protocol    = "tcp"
        from_port   = 3306
        to_port     = 3306
        cidr_blocks = ["192.168.0.0/24"]
      }
    }

    resource "aws_instance" "web" {
      count = 2

      ami                    = "ami-0123456789abcdef0"
      instance_type          = "t3.micro"
      subnet_id              = aws_subnet.a.id
      vpc_security_group_ids = [aws_security_group.web.id]
    }

    resource "aws_db_instance" "db" {
      engine                 = "mysql"
      instance_class         = "db.t4g.micro"
      vpc_security_group_ids = [aws_security_group.db.id]
    }

    resource "aws_s3_bucket" "data" {
      for_each = toset(["a", "b"])

      bucket = each.key
    }`;

  test("a group with inline rules gets one more, on the engine's port, and deleting the flow gives the same text back", async () => {
    const before = await designOf(TIERS);
    const connected = await connect(before, "aws_instance.web", "aws_db_instance.db");
    expect(flowsOf(connected)).toEqual(["traffic:aws_instance.web->aws_db_instance.db 3306"]);
    expect(connected.files["main.tf"]).toContain("security_groups = [aws_security_group.web.id]");
    expect(connected.files["main.tf"]).not.toContain("_rule");
    expect((await connected.deleteFlow("traffic:aws_instance.web->aws_db_instance.db")).files).toEqual(
      before.files,
    );
  });

  test("a group that others share is left alone", async () => {
    const other = `\n\n    resource "aws_instance" "batch" {\n      subnet_id              = aws_subnet.a.id\n      vpc_security_group_ids = [aws_security_group.web.id]\n    }`;
    const before = await designOf(TIERS + other);
    const connected = await connect(before, "aws_instance.web", "aws_db_instance.db");
    expect(flowsOf(connected)).toEqual(["traffic:aws_instance.web->aws_db_instance.db 3306"]);
    expect((await connected.deleteFlow("traffic:aws_instance.web->aws_db_instance.db")).files).toEqual(
      before.files,
    );
  });

  test("counted machines get one role for all the buckets, which goes with the flow", async () => {
    const before = await designOf(TIERS);
    const connected = await connect(before, "aws_instance.web", "aws_s3_bucket.data", /read data/);
    expect(flowsOf(connected)).toEqual(["access:aws_instance.web->aws_s3_bucket.data read"]);
    expect(connected.errors).toEqual(before.errors);
    expect((await connected.deleteFlow("access:aws_instance.web->aws_s3_bucket.data")).files).toEqual(
      before.files,
    );
  });

  test("each counted machine is attached to a balancer", async () => {
    const connected = await connect(
      await (await designOf(TIERS)).add("aws_lb"),
      "aws_lb.balancer",
      "aws_instance.web",
    );
    expect(connected.files["main.tf"]).toMatch(
      /count = length\(aws_instance\.web\)\n\n.*\n +target_id += aws_instance\.web\[count\.index\]\.id/,
    );
    expect(flowsOf(connected)).toEqual(["traffic:aws_lb.balancer->aws_instance.web 8080"]);
  });

  const FUNCTIONS = `
    resource "aws_iam_role" "shared" {
      assume_role_policy = "{}"
    }

    resource "aws_iam_role_policy" "shared" {
      role = aws_iam_role.shared.id
      policy = jsonencode({
        Statement = [
          { Effect = "Allow", Action = "logs:*", Resource = "*" },
          { Effect = "Allow", Action = "s3:GetObject", Resource = ["\${aws_s3_bucket.a.arn}/*", "\${aws_s3_bucket.b.arn}/*"] },
        ]
      })
    }

    resource "aws_lambda_function" "one" {
      role = aws_iam_role.shared.arn

      environment {
        variables = { BUCKET = aws_s3_bucket.a.id }
      }
    }

    resource "aws_s3_bucket" "a" {}

    resource "aws_s3_bucket" "b" {}

    resource "aws_sqs_queue" "jobs" {}`;
  const SECOND = `\n\n    resource "aws_lambda_function" "two" {\n      role = aws_iam_role.shared.arn\n    }`;

  test("deleting takes one resource out of a policy, then its statement, and nothing else", async () => {
    const before = await designOf(FUNCTIONS);
    const once = await before.deleteFlow("access:aws_lambda_function.one->aws_s3_bucket.a");
    expect(once.files["main.tf"]).toBe(before.files["main.tf"]!.replace('"${aws_s3_bucket.a.arn}/*", ', ""));
    const twice = await once.deleteFlow("access:aws_lambda_function.one->aws_s3_bucket.b");
    expect(twice.files["main.tf"]).toBe(before.files["main.tf"]!.replace(/.*s3:GetObject.*\n/, ""));
  });

  const ROLE = "aws_iam_role.shared.arn";
  const OBJECTS = '"${aws_s3_bucket.c.arn}/*"';
  test.each([
    [
      "jsonencode",
      `policy = jsonencode({
        Statement = [
          { Effect = "Allow", Principal = { AWS = ${ROLE} }, Action = "s3:GetObject", Resource = ${OBJECTS} },
          { Effect = "Deny", Principal = { AWS = ${ROLE} }, Action = "s3:DeleteObject", Resource = ${OBJECTS} },
          { Effect = "Deny", Principal = "*", Action = "s3:PutObject", Resource = ${OBJECTS}, Condition = { ArnNotEquals = { "aws:PrincipalArn" = ${ROLE} } } },
          { Effect = "Allow", Principal = { AWS = "123456789012" }, Action = "s3:*", Resource = ${OBJECTS} },
        ]
      })`,
    ],
    [
      "a policy document",
      `policy = data.aws_iam_policy_document.c.json
    }

    data "aws_iam_policy_document" "c" {
      statement {
        actions   = ["s3:GetObject"]
        resources = [${OBJECTS}]
        principals {
          type        = "AWS"
          identifiers = [${ROLE}]
        }
      }
      statement {
        effect    = "Deny"
        actions   = ["s3:PutObject"]
        resources = [${OBJECTS}]
        not_principals {
          type        = "AWS"
          identifiers = [${ROLE}]
        }
      }`,
    ],
  ])("deleting a flow leaves what %s denies", async (_, policy) => {
    const before = await designOf(`${FUNCTIONS}

    resource "aws_s3_bucket" "c" {}

    resource "aws_s3_bucket_policy" "c" {
      bucket = aws_s3_bucket.c.id
      ${policy}
    }`);
    const deleted = await before.deleteFlow("access:aws_lambda_function.one->aws_s3_bucket.c");
    const denials = ({ files }: Design) => files["main.tf"]!.match(/"Deny".*/g);
    expect(denials(deleted)).toEqual(denials(before));
    expect(flowsOf(deleted).join()).not.toContain("aws_s3_bucket.c");
  });

  test("a role that others share is used, and the plan says who else gains or loses", async () => {
    const design = await designOf(FUNCTIONS + SECOND);
    const offer = offerOf(design, "aws_lambda_function.one", "aws_sqs_queue.jobs", /read jobs/);
    expect(cautionsOf(planOffer(design.context, design.site, offer))).toBe(
      "It also makes or changes two → jobs (access: read).",
    );
    expect(
      cautionsOf(
        planDeletion(design.context, design.site, "access:aws_lambda_function.one->aws_s3_bucket.a"),
      ),
    ).toBe("It also removes or changes two → a (access: read).");
  });

  test("the right to send is not taken for the right to read", async () => {
    const ends = ["aws_lambda_function.one", "aws_sqs_queue.jobs"] as const;
    const sends = await connect(await designOf(FUNCTIONS), ...ends, /send to/);
    expect(sends.files["main.tf"]).not.toContain("ReceiveMessage");
    expect((await connect(sends, ...ends, /read jobs/)).files["main.tf"]).toContain("ReceiveMessage");
    const both = await connect(sends, ...ends, /read and write/);
    expect(both.files["main.tf"]).toContain("ReceiveMessage");
    expect((await connect(both, ...ends, /read jobs/)).files).toEqual(both.files);
  });

  test("a role may itself be the source", async () => {
    const connected = await connect(
      await designOf(FUNCTIONS),
      "aws_iam_role.shared",
      "aws_sqs_queue.jobs",
      /read and write/,
    );
    expect(flowsOf(connected)).toContain("access:aws_lambda_function.one->aws_sqs_queue.jobs write");
  });

  test("two sources share a queue's one policy, and two targets a bucket's one notification", async () => {
    const first = await connect(
      await designOf(FUNCTIONS),
      "aws_s3_bucket.a",
      "aws_sqs_queue.jobs",
      /^Trigger/,
    );
    const second = await connect(first, "aws_s3_bucket.b", "aws_sqs_queue.jobs", /^Trigger/);
    const third = await connect(second, "aws_s3_bucket.b", "aws_lambda_function.one", /^Trigger/);
    expect(
      third.files["main.tf"]!.match(/resource "aws_(sqs_queue_policy|s3_bucket_notification)"/g),
    ).toHaveLength(3);
    const back = await third.deleteFlow("event:aws_s3_bucket.b->aws_lambda_function.one");
    expect(back.files).toEqual(second.files);
    expect(flowsOf(await back.deleteFlow("event:aws_s3_bucket.b->aws_sqs_queue.jobs"))).toEqual(
      flowsOf(first),
    );
  });

  test("a role that comes from outside is refused, with the reason", async () => {
    const design = await designOf(
      `${FUNCTIONS.replace("role = aws_iam_role.shared.arn", "role = var.role")}\n\n    variable "role" {}`,
    );
    await expect(connect(design, "aws_lambda_function.one", "aws_sqs_queue.jobs")).rejects.toThrow(
      "The role of aws_lambda_function.one is not defined",
    );
  });

  test.each([0, 65_536, 1.5, Number.NaN])("the port %d is refused", async (port) => {
    const design = await designOf(TIERS);
    await expect(
      design.connect({ ...offerOf(design, "aws_instance.web", "aws_db_instance.db", /./), port }),
    ).rejects.toThrow(Refused);
  });
});

describe("through modules", () => {
  const files = (inputs: string, outputs: string) => ({
    "main.tf": `
      module "app" {
        source = "./app"
      }

      resource "aws_security_group" "db" {}

      resource "aws_db_instance" "db" {
        engine                 = "postgres"
        vpc_security_group_ids = [aws_security_group.db.id]
      }

      resource "aws_s3_bucket" "assets" {}`,
    "app/main.tf": `
      variable "groups" {
        default = []
      }

      resource "aws_security_group" "this" {}

      resource "aws_instance" "this" {
        vpc_security_group_ids = ${inputs}
      }

      resource "aws_sqs_queue" "jobs" {}
      ${outputs}`,
  });
  const OWN = "[aws_security_group.this.id]";
  const FLOW = "traffic:module.app.aws_instance.this->aws_db_instance.db";
  const allow = (design: Design) => connect(design, "module.app.aws_instance.this", "aws_db_instance.db");

  test("an output is read", async () => {
    const before = await designOf(files(OWN, 'output "group" { value = aws_security_group.this.id }'));
    const connected = await allow(before);
    expect(connected.files["main.tf"]).toContain("referenced_security_group_id = module.app.group");
    expect(flowsOf(connected)).toEqual([`${FLOW} 5432`]);
    expect((await connected.deleteFlow(FLOW)).files).toEqual(before.files);
  });

  test("without one, an input is set", async () => {
    const before = await designOf(files(`concat(${OWN}, var.groups)`, ""));
    const connected = await allow(before);
    expect(connected.files["main.tf"]).toContain("groups = [aws_security_group.app.id]");
    expect(connected.files["app/main.tf"]).toBe(before.files["app/main.tf"]);
    expect(flowsOf(connected)).toEqual([`${FLOW} 5432`]);
  });

  test("without either, it says what the module lacks", async () => {
    const design = await designOf(files(OWN, ""));
    await expect(allow(design)).rejects.toThrow(
      "module.app has no output for the id of aws_security_group.this",
    );
    await expect(connect(design, "module.app.aws_instance.this", "aws_s3_bucket.assets")).rejects.toThrow(
      "module.app has no input for the iam_instance_profile of aws_instance.this",
    );
  });

  test("a deletion inside a module never takes an output away from its callers", async () => {
    const ends = ["module.app.aws_instance.this", "module.app.aws_sqs_queue.jobs"] as const;
    const { files: connected } = await connect(await designOf(files(OWN, "")), ...ends, /read jobs/);
    const output = 'output "policy" {\n  value = aws_iam_role_policy.instance_reads_jobs.name\n}\n';
    const design = await Design.of({ ...connected, "app/main.tf": connected["app/main.tf"] + output });
    expect(connected["app/main.tf"]).toContain('"aws_iam_role_policy" "instance_reads_jobs"');
    await expect(design.deleteFlow(`access:${ends[0]}->${ends[1]}`)).rejects.toThrow("so change that code");
  });

  test("two services of one module are connected inside it, and it says so", async () => {
    const before = await designOf(files(OWN, ""));
    const connected = await connect(
      before,
      "module.app.aws_instance.this",
      "module.app.aws_sqs_queue.jobs",
      /read jobs/,
    );
    expect([...connected.last!.files.keys()]).toEqual(["app/main.tf"]);
    expect(connected.last!.notice).toContain("for every call of it");
    expect(
      flowsOf(
        await connected.deleteFlow("access:module.app.aws_instance.this->module.app.aws_sqs_queue.jobs"),
      ),
    ).toEqual([]);
  });
});

test.each([
  ["google_compute_instance", "google_storage_bucket", /read assets/, "access"],
  ["azurerm_linux_virtual_machine", "azurerm_postgresql_flexible_server", /^Allow/, "traffic"],
  ["aws_lb", "aws_autoscaling_group", /^Send/, "traffic"],
  ["aws_sqs_queue", "aws_lambda_function", /^Trigger/, "event"],
])(
  "deleting the flow from %s to %s gives the same text back, also after its blocks were renamed",
  async (source, target, title, kind) => {
    const first = await (await Design.of()).add(source);
    const before = await first.add(target);
    const connected = await connect(before, first.added, before.added, title);
    const renamed = await Design.of({
      ...connected.files,
      "main.tf": connected.files["main.tf"]!.replace(/\b[a-z]+_(to|reads|triggers)_[a-z]+/g, "link"),
    });
    for (const design of [connected, renamed])
      expect((await design.deleteFlow(`${kind}:${first.added}->${before.added}`)).files).toEqual(
        before.files,
      );
  },
);

test("rules that repeat with a for_each follow it", async () => {
  const first = await (await Design.of()).add("google_compute_instance");
  const single = await first.add("google_storage_bucket");
  const repeated = setArgument(single.added, ["for_each"], { source: 'toset(["a", "b"])' })(single.context);
  const design = await Design.at(
    repeated.kind === "transaction" ? after(single.context, repeated) : single.context,
  );
  const connected = await connect(design, first.added, single.added);
  expect(connected.files["main.tf"]).toMatch(
    /for_each = google_storage_bucket\.assets\n\n +bucket = google_storage_bucket\.assets\[each\.key\]\.name/,
  );
  expect(flowsOf(connected)).toEqual([
    "access:google_compute_instance.server->google_storage_bucket.assets read",
  ]);
});

test("deleting one flow leaves the permissions of a target with a similar name", async () => {
  const topic = await (await Design.of()).add("aws_sns_topic");
  const functions = await (await topic.add("aws_lambda_function")).add("aws_lambda_function");
  const second = await connect(functions, topic.added, "aws_lambda_function.function_2");
  const both = await connect(second, topic.added, "aws_lambda_function.function");
  expect((await both.deleteFlow(`event:${topic.added}->aws_lambda_function.function`)).files).toEqual(
    second.files,
  );
});
