import type { Member } from "../probe/members";
import { barSeparated, UUID } from "./values";

// Values of the kinds that people write, to find the second forms that a rule wrongly refuses. They are
// only probes: a rule changes only where the provider accepts one.

const ACCOUNT = "123456789012";

/** Tried on one argument of each validator. */
export const COMMON_VALUES = barSeparated(`
  ROOT | NONE | DEFAULT | AUTO | Default | None | Any | All | _Default | $LATEST | $default | @ | - | system | inherit | disabled
  | ${ACCOUNT} | ${ACCOUNT}:example | example:prod | example:$LATEST | example@1 | key=value | EXAMPLE\\user
  | sg-0123456789abcdef0 | o-a1b2c3d4e5 | ou-ab12-cd34ef56 | r-ab12 | ${UUID} | us-east-1 | on-demand | Standard_LRS
  | example,other | example, other | example;other | 80,443 | 10.0.0.0/16,10.1.0.0/16 | example/* | *-example
  | /aws/service/example | aws/example | projects/example/regions/us-central1/things/example | s3.amazonaws.com
  | {{resolve:ssm:example}} | {proxy+} | #{host} | $.example | [parameters('example')] | Pacific Standard Time`);

/** Tried on every argument whose path matches. */
const VALUES_BY_PATH: readonly (readonly [RegExp, string])[] = [
  [
    /principal|grantee|trustee|account|owner/,
    `* | IAM_ALLOWED_PRINCIPALS | ${ACCOUNT}:IAMPrincipals | ${ACCOUNT} | self | aws | amazon | aws-marketplace
    | events.amazonaws.com | o-a1b2c3d4e5 | arn:aws:iam::${ACCOUNT}:root
    | arn:aws:organizations::${ACCOUNT}:ou/o-a1b2c3d4e5/ou-ab12-cd34ef56`,
  ],
  [
    /kms|encryption_key|master_key/,
    `alias/aws/s3 | ${UUID} | mrk-0123456789abcdef0123456789abcdef | AWS_OWNED_KMS_KEY | auto
    | arn:aws:kms:us-east-1:${ACCOUNT}:alias/example`,
  ],
  [
    /function|lambda|qualifier/,
    `example:prod | $LATEST | ${ACCOUNT}:function:example | arn:aws:lambda:us-east-1:${ACCOUNT}:function:example:prod`,
  ],
  [/catalog|database_name/, `${ACCOUNT}:s3tablescatalog/example | ${ACCOUNT}:example`],
  [
    /cidr|address|prefix|(?:^|[._])ips?(?:_|$)/,
    "* | Internet | VirtualNetwork | Storage.WestUS | pl-0123abcd | ROOT",
  ],
  [/port/, "* | 80,443 | 1024-65535 | traffic-port | all"],
  [/version|revision/, "$Latest | $Default | LATEST | latest | 1.2.x | 1.* | ~4"],
  [/domain|host|dns|record/, "@ | *.example.com | example.com. | _sip._tcp.example.com"],
  [
    /member|identit/,
    "allUsers | domain:example.com | principalSet://iam.googleapis.com/example/* | projectOwner:example",
  ],
  [/scope|resource(?:s|_ids?|_arns?)?$/, "* | / | /providers/Microsoft.Management/managementGroups/example"],
  [
    /schedule|expression|time_?zone/,
    "rate(5 minutes) | at(2030-01-02T15:04:05) | @daily | Etc/GMT+1 | every 5 minutes",
  ],
];

/** By a word in an argument's path or type: the service and resource parts of the ARN that it may take. */
const ARNS_BY_WORD: readonly (readonly [RegExp, string, string])[] = [
  [/event_?bus/, "events", "event-bus/example"],
  [/event_rule|event_target/, "events", "rule/example"],
  [/role/, "iam", "role/service-role/example"],
  [/instance_profile/, "iam", "instance-profile/example"],
  [/polic(?:y|ies)/, "iam", "policy/example"],
  [/user/, "iam", "user/example"],
  [/bucket/, "s3", "accesspoint/example"],
  [/bucket/, "s3-outposts", "outpost/op-0123456789abcdef0/bucket/example"],
  [/log_group/, "logs", "log-group:/aws/example:*"],
  [/kms|key_id/, "kms", `key/${UUID}`],
  [/function|lambda/, "lambda", "function:example"],
  [/layer/, "lambda", "layer:example:1"],
  [/secret/, "secretsmanager", "secret:example-AbCdEf"],
  [/parameter/, "ssm", "parameter/example"],
  [/document/, "ssm", "document/example"],
  [/topic/, "sns", "example"],
  [/queue/, "sqs", "example"],
  [/table/, "dynamodb", "table/example"],
  [/stream/, "kinesis", "stream/example"],
  [/delivery_stream|firehose/, "firehose", "deliverystream/example"],
  [/ecs.*cluster/, "ecs", "cluster/example"],
  [/task_definition/, "ecs", "task-definition/example:1"],
  [/db_instance|source_db|replicate/, "rds", "db:example"],
  [/(?:rds|db|docdb|neptune)_cluster/, "rds", "cluster:example"],
  [/snapshot/, "rds", "snapshot:example"],
  [/certificate/, "acm", `certificate/${UUID}`],
  [/repository/, "ecr", "repository/example"],
  [/state_machine|sfn/, "states", "stateMachine:example"],
  [/model/, "bedrock", "foundation-model/example.model-v1:0"],
  [/alarm/, "cloudwatch", "alarm:example"],
  [/vault/, "backup", "backup-vault:example"],
  [/file_system/, "elasticfilesystem", "file-system/fs-0123456789abcdef0"],
];

function arn(service: string, resource: string): string {
  return `arn:aws:${service}:${service === "iam" ? "" : "us-east-1"}:${ACCOUNT}:${resource}`;
}

/** The ARNs that an AWS argument's name suggests, and one made of its type's service and its own name. */
function arnsFor({ type, path, name }: Member): string[] {
  const [provider, service = "", ...words] = type.name.split("_");
  if (provider !== "aws") return [];
  const subject = name.replace(/_?(?:name|id|identifier|arn)s?$/, "");
  const resource = (subject || words.join("_")).replaceAll("_", "-");
  const place = subject === "" || subject === "cluster" ? `${type.name}.${path}` : path;
  const known = ARNS_BY_WORD.filter(([word]) => word.test(place));
  return [arn(service, `${resource}/example`), ...known.map(([, ...parts]) => arn(...parts))];
}

const MOST_QUOTED_WORDS = 8;

/** Words that a message or a description quotes or writes in capitals, which may be special values. */
export function specialWordsIn(text: string): string[] {
  const words = text.match(/(?<=["'`])[\w$@*][\w$@*:./-]*(?=["'`])|\b[A-Z][A-Z\d_]{2,}\b/g) ?? [];
  return [...new Set(words)].slice(0, MOST_QUOTED_WORDS);
}

/** The values that suit one argument, going by its name, its service and its description. */
export function realisticValuesFor(member: Member): string[] {
  return [
    ...VALUES_BY_PATH.flatMap(([path, values]) => (path.test(member.path) ? barSeparated(values) : [])),
    ...arnsFor(member),
    ...specialWordsIn(member.attribute?.description ?? ""),
  ];
}
