/** Gives a service a role, and a role access to one resource. */
import { holds, read } from "../../../cloud/architecture/model/paths";
import { networkOf } from "../../../cloud/architecture/model/services";
import { RECEIVE } from "../../services/aws/events";
import { allow, instanceProfile, policy, role } from "../../services/aws/iam";
import { hasNatGateway } from "../../services/aws/network";
import { CannotWrite, type Draft, type Snippet } from "../../services/draft/draft";
import { placeWithin } from "../../services/draft/networks";
import { Part } from "../../services/draft/parts";
import { hcl } from "../../services/draft/snippets";
import { add, type End, type Intent, type Pair, partsAt, slotOf } from "../model/intent";

/** How a service that may have no role gets one. The others can't be without. */
const ATTACH: Readonly<Record<string, { blocks: Snippet; argument: string; value: string }>> = {
  instance: {
    blocks: instanceProfile,
    argument: "iam_instance_profile",
    value: "aws_iam_instance_profile.*.name",
  },
  autoscaling_group: {
    blocks: instanceProfile,
    argument: "iam_instance_profile.arn",
    value: "aws_iam_instance_profile.*.arn",
  },
  ecs_service: { blocks: role("ecs-tasks"), argument: "task_role_arn", value: "aws_iam_role.*.arn" },
};

const ACTORS = [
  ...Object.keys(ATTACH),
  ..."lambda_function eks_node_group sfn_state_machine glue_job apprunner_service codebuild_project iam_role".split(
    " ",
  ),
];

export function roleOf(draft: Draft, end: End): Part {
  return draft.once(`role ${end.item.address}`, () => {
    const { part, item } = end;
    if (item.type === "iam_role") return part;
    // A task's execution role is for ECS itself, and not for the code in it.
    const paths = item.service?.identities?.filter((path) => !path.includes("execution_role"));
    const existing = partsAt(draft, part, paths).find(({ items }) => items[0]?.type === "iam_role");
    if (existing) return existing;
    const attach = ATTACH[item.type];
    const own = paths?.map((path) => path.replace(" iam_instance_profile:role", ""));
    if (!attach || read(item, own).length > 0)
      throw new CannotWrite(
        `The role of ${part.address} is not defined in this project, so no policy can be added to it.`,
      );
    const { holder } = slotOf(draft, end, own);
    const isConfiguration = holder.block?.type === "aws_launch_configuration";
    const label = draft.add(end.label, attach.blocks);
    const value = attach.value.replace("*", label);
    if (attach.argument.includes(".") && !isConfiguration && holder.isLocal)
      holder.nest(`iam_instance_profile {\narn = ${value}\n}`);
    else holder.set(isConfiguration ? "iam_instance_profile" : attach.argument, value);
    return Part.added(draft, `aws_iam_role.${label}`);
  });
}

interface Access {
  readonly read?: readonly string[];
  /** Besides those to read. */
  readonly write?: readonly string[];
  /** For `write`, where there is nothing to read. */
  readonly verb?: string;
  /** Added to its ARN, for what is inside it. */
  readonly inside?: string;
  /** The paths to the key that encrypts it. */
  readonly key?: readonly string[];
  /** Actions that can't be limited to a resource. */
  readonly anywhere?: readonly string[];
}

const words = (prefix: string, text: string): string[] => text.split(" ").map((verb) => `${prefix}:${verb}`);
const ENCRYPTION = "s3_bucket_server_side_encryption_configuration";

export const ACCESS: Readonly<Record<string, Access>> = {
  s3_bucket: {
    read: words("s3", "GetObject ListBucket"),
    write: words("s3", "PutObject DeleteObject"),
    inside: "/*",
    key: [`<${ENCRYPTION}:bucket rule.apply_server_side_encryption_by_default.kms_master_key_id`],
  },
  dynamodb_table: {
    read: words("dynamodb", "GetItem BatchGetItem Query Scan"),
    write: words("dynamodb", "PutItem UpdateItem DeleteItem BatchWriteItem"),
    inside: "/index/*",
    key: ["server_side_encryption.kms_key_arn"],
  },
  sqs_queue: { read: RECEIVE, write: ["sqs:SendMessage"], key: ["kms_master_key_id"] },
  kinesis_stream: {
    read: words("kinesis", "DescribeStream DescribeStreamSummary GetRecords GetShardIterator ListShards"),
    write: words("kinesis", "PutRecord PutRecords"),
    key: ["kms_key_id"],
  },
  secretsmanager_secret: {
    read: ["secretsmanager:GetSecretValue"],
    write: ["secretsmanager:PutSecretValue"],
    key: ["kms_key_id"],
  },
  ssm_parameter: {
    read: words("ssm", "GetParameter GetParameters"),
    write: ["ssm:PutParameter"],
    key: ["key_id"],
  },
  ecr_repository: {
    read: words("ecr", "BatchCheckLayerAvailability BatchGetImage GetDownloadUrlForLayer"),
    write: words("ecr", "InitiateLayerUpload UploadLayerPart CompleteLayerUpload PutImage"),
    anywhere: ["ecr:GetAuthorizationToken"],
  },
  efs_file_system: { read: ["elasticfilesystem:ClientMount"], write: ["elasticfilesystem:ClientWrite"] },
  opensearch_domain: {
    read: words("es", "ESHttpGet ESHttpHead"),
    write: words("es", "ESHttpPost ESHttpPut ESHttpDelete"),
    inside: "/*",
  },
  cognito_user_pool: {
    read: ["cognito-idp:ListUsers"],
    write: words("cognito-idp", "AdminCreateUser AdminUpdateUserAttributes"),
  },
  sns_topic: { verb: "publish to", write: ["sns:Publish"], key: ["kms_master_key_id"] },
  cloudwatch_event_bus: { verb: "send events to", write: ["events:PutEvents"] },
  kinesis_firehose_delivery_stream: {
    verb: "send records to",
    write: words("firehose", "PutRecord PutRecordBatch"),
  },
  lambda_function: { verb: "invoke", write: ["lambda:InvokeFunction"] },
  sfn_state_machine: { verb: "start", write: ["states:StartExecution"] },
  glue_job: { verb: "start", write: ["glue:StartJobRun"] },
  athena_workgroup: {
    verb: "run queries in",
    write: words("athena", "StartQueryExecution GetQueryExecution GetQueryResults"),
  },
};

export function arnsOf(part: Part, inside?: string): string {
  if (part.isSingle) {
    const arn = part.get("arn");
    return inside ? `[${arn}, "\${${arn}}${inside}"]` : arn;
  }
  return inside
    ? `concat(${part.all("arn")}, [for arn in ${part.all("arn")} : "\${arn}${inside}"])`
    : part.all("arn");
}

export function keyOf(draft: Draft, { part, item }: End): Part | undefined {
  return partsAt(draft, part, ACCESS[item.type]?.key).find(({ items }) => items[0]?.type === "kms_key");
}

/** The statements that let a role use one resource. */
export function statementsFor(
  draft: Draft,
  target: End,
  level: "read" | "write",
  only?: readonly string[],
): Snippet {
  const access = ACCESS[target.item.type] ?? {};
  const names = only ?? [...(access.read ?? []), ...(level === "write" ? (access.write ?? []) : [])];
  const key = keyOf(draft, target);
  if (key && !key.gives("arn"))
    draft.note(`The role also needs ${key.address}, whose ARN its module doesn't give.`);
  return policy(
    allow(names, arnsOf(target.part, access.inside)),
    key?.gives("arn") &&
      allow(level === "read" ? ["kms:Decrypt"] : ["kms:Decrypt", "kms:GenerateDataKey"], arnsOf(key)),
    access.anywhere && allow(access.anywhere, '"*"'),
  );
}

export function rolePolicyFor(holder: Part, statements: Snippet): Snippet {
  return hcl`
    resource "aws_iam_role_policy" "this" {
      role = ${holder.get(holder.gives("name") || !holder.gives("id") ? "name" : "id")}

      policy = ${statements}
    }`;
}

function grant(level: "read" | "write", only?: readonly string[]): (pair: Pair) => void {
  return (pair) => {
    const { draft, from, to } = pair;
    // ECS pulls a task's image before the task has its own role.
    const pulls = level === "read" && to.item.type === "ecr_repository";
    const [puller] = pulls
      ? partsAt(draft, from.part, "task_definition ecs_task_definition:execution_role_arn")
      : [];
    add(pair, rolePolicyFor(puller ?? roleOf(draft, from), statementsFor(draft, to, level, only)));
    const network = networkOf(from.item);
    if (network?.block.kind !== "resource" || networkOf(to.item)) return;
    placeWithin(draft, network);
    if (
      !hasNatGateway(draft) &&
      !network.referrers.has("vpc_endpoint") &&
      !from.item.service?.public?.some((each) => holds(from.item, each))
    )
      draft.note("To call AWS from a private subnet it also needs a NAT gateway or a VPC endpoint.");
  };
}

/** Most who write to these have no business taking from them. */
const SENDING = ["sqs_queue", "kinesis_stream"];

export const GRANTS: Intent[] = [
  ...SENDING.map(
    (type): Intent => ({
      action: "write",
      from: ACTORS,
      to: [type],
      verb: "send to",
      onlyWrites: true,
      write: grant("write", ACCESS[type]?.write),
    }),
  ),
  ...Object.entries(ACCESS).flatMap(([type, access]) =>
    (["read", "write"] as const)
      .filter((level) => access[level])
      .map((level) => ({ action: level, from: ACTORS, to: [type], verb: access.verb, write: grant(level) })),
  ),
];
