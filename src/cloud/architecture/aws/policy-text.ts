/** Reads IAM policies of which only parts are known. A hole stands in the text for each unknown value. */
import type { Value } from "../../../terraform/values/value";
import type { AccessLevel } from "../model/types";

const HOLE = /\uE000(\d+)\uE001/g;

/** Gives the same attribute the same hole wherever it stands, so that texts can be compared. */
export class Holes {
  private readonly values: Value[] = [];
  private readonly numbers = new Map<string | Value, number>();

  private holeFor(value: Value): string {
    const key = value.source?.kind === "attribute" ? value.source.origin.name : value;
    const number = this.numbers.get(key) ?? this.values.push(value) - 1;
    this.numbers.set(key, number);
    return `\uE000${number}\uE001`;
  }

  textOf(value: Value): string {
    if (value.kind === "string") return value.value;
    const pieces = (value.kind === "unknown" && value.pieces) || [value];
    return pieces.map((piece) => (typeof piece === "string" ? piece : this.holeFor(piece))).join("");
  }

  valuesIn(text: string): Value[] {
    return [...text.matchAll(HOLE)].flatMap(([, number]) => this.values[Number(number)] ?? []);
  }
}

export function hasHole(text: string): boolean {
  return text.includes("\uE000");
}

export interface Statement {
  /** Undefined if that is not known. */
  readonly allow: boolean | undefined;
  /** In lower case. */
  readonly actions: readonly string[];
  readonly resources: readonly string[];
  readonly principals: readonly string[];
  readonly federated: readonly string[];
  /** In lower case. */
  readonly conditionKeys: readonly string[];
  /** It has `NotAction`, `NotResource` or `NotPrincipal`, which are read as `*`. */
  readonly inverted: boolean;
  /** It has a condition, other than on the use of TLS. */
  readonly conditional: boolean;
  /** It holds only for requests without TLS. */
  readonly onlyInsecure: boolean;
}

const isRecord = (json: unknown): json is Record<string, unknown> =>
  typeof json === "object" && json !== null;
const textsOf = (json: unknown): string[] => [json].flat(2).filter((each) => typeof each === "string");

export function statementOf(statement: Record<string, unknown>): Statement {
  const { Effect, Action, Resource, Principal, Condition, NotAction, NotResource, NotPrincipal } = statement;
  const tests = Object.values(isRecord(Condition) ? Condition : {});
  const keys = tests.flatMap((test) => Object.keys(isRecord(test) ? test : {}));
  const onTls = keys.length > 0 && keys.every((key) => /:(SecureTransport|TlsVersion)$/i.test(key));
  return {
    allow: Effect === "Allow" ? true : Effect === "Deny" ? false : undefined,
    actions: textsOf(NotAction ? "*" : Action).map((action) => action.toLowerCase()),
    resources: textsOf(NotResource ? "*" : Resource),
    principals: textsOf(NotPrincipal ? "*" : isRecord(Principal) ? Principal.AWS : Principal),
    federated: textsOf(isRecord(Principal) && Principal.Federated),
    conditionKeys: keys.map((key) => key.toLowerCase()),
    inverted: !!(NotAction || NotResource || NotPrincipal),
    conditional:
      !onTls &&
      (keys.length > 0 || typeof Condition === "string" || tests.some((test) => typeof test === "string")),
    onlyInsecure: onTls && Effect === "Deny",
  };
}

/** Undefined for text that is not JSON. */
export function parseWithHoles(text: string): unknown {
  try {
    // An unknown list or statement stands outside any string, and needs quotes.
    return JSON.parse(
      text.replace(/"(?:[^"\\]|\\.)*"|\uE000\d+\uE001/g, (token) =>
        token.startsWith('"') ? token : `"${token}"`,
      ),
    );
  } catch {
    return undefined;
  }
}

/** An object, or those of a list. */
export const objectsIn = (json: unknown): Record<string, unknown>[] => [json].flat().filter(isRecord);

/** None for text that is not a policy. */
export function statementsOf(text: string): Statement[] {
  const json = parseWithHoles(text);
  return objectsIn(isRecord(json) && json.Statement).map(statementOf);
}

/** Whether a pattern with `*` matches the whole of a text. */
export function matches(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = text.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const found = position < 0 ? -1 : text.indexOf(part, position);
    position = found < 0 ? -1 : found + part.length;
  }
  return position >= 0 && text.length - last.length >= position && text.endsWith(last);
}

/** Taking a message from a queue counts as reading it. */
const READ =
  /^(get|list|describe|query|scan|select|search|head|read|receive|view|batchget|batchcheck|batchdescribe|conditioncheck|partiqlselect|subscribetoshard|deletemessage|changemessagevisibility|clientmount|eshttp(get|head))/;
const ADMIN =
  /^(\*$|(put|delete|set)(bucket|resource|repository)?(policy|acl)$|(add|remove)permission|delete(bucket|table|queue|topic|function|stream|secret)$)/;

/** `verb` is an action without its service, in lower case. */
export function levelOf(verb: string): AccessLevel {
  return ADMIN.test(verb) ? "admin" : READ.test(verb) ? "read" : "write";
}

/** What AWS's own policies allow on every resource, as far as it concerns the services in the table. */
export const MANAGED_POLICIES: Readonly<Record<string, string>> = {
  AdministratorAccess: "*",
  PowerUserAccess: "*:put",
  ReadOnlyAccess: "*:get",
  AmazonS3FullAccess: "s3:*",
  AmazonS3ReadOnlyAccess: "s3:get*",
  AmazonDynamoDBFullAccess: "dynamodb:*",
  AmazonDynamoDBReadOnlyAccess: "dynamodb:get*",
  AmazonDynamoDBFullAccess_v2: "dynamodb:*",
  AmazonRDSFullAccess: "rds:*",
  AmazonRedshiftDataFullAccess: "redshift-data:*",
  AmazonElasticFileSystemFullAccess: "elasticfilesystem:*",
  AmazonElasticFileSystemClientFullAccess: "elasticfilesystem:clientwrite",
  AmazonElasticFileSystemClientReadWriteAccess: "elasticfilesystem:clientwrite",
  AmazonElasticFileSystemClientReadOnlyAccess: "elasticfilesystem:clientmount",
  AmazonOpenSearchServiceFullAccess: "es:*",
  AmazonAPIGatewayInvokeFullAccess: "execute-api:invoke",
  AmazonCognitoPowerUser: "cognito-idp:*",
  AmazonEC2ContainerServiceforEC2Role: "ecr:batchgetimage",
  AWSAppRunnerServicePolicyForECRAccess: "ecr:batchgetimage",
  AWSAppSyncInvokeFullAccess: "appsync:graphql",
  AWSBatchFullAccess: "batch:*",
  AWSLambdaExecute: "s3:putobject",
  AWSSecretsManagerClientReadOnlyAccess: "secretsmanager:getsecretvalue",
  AmazonSQSReadOnlyAccess: "sqs:get*",
  AmazonRDSDataFullAccess: "rds-data:*",
  AmazonKinesisFirehoseFullAccess: "firehose:*",
  AmazonEC2ContainerRegistryFullAccess: "ecr:*",
  AmazonEC2ContainerRegistryPowerUser: "ecr:putimage",
  AmazonEC2ContainerRegistryPullOnly: "ecr:batchgetimage",
  AmazonAthenaFullAccess: "athena:*",
  AmazonSESFullAccess: "ses:*",
  AmazonSSMFullAccess: "ssm:*",
  AmazonSQSFullAccess: "sqs:*",
  AmazonSNSFullAccess: "sns:*",
  AmazonKinesisFullAccess: "kinesis:*",
  AmazonKinesisReadOnlyAccess: "kinesis:get*",
  AmazonEventBridgeFullAccess: "events:*",
  AmazonEC2ContainerRegistryReadOnly: "ecr:batchgetimage",
  AmazonECSTaskExecutionRolePolicy: "ecr:batchgetimage",
  AmazonSSMReadOnlyAccess: "ssm:get*",
  AWSLambdaRole: "lambda:invokefunction",
  AWSLambda_FullAccess: "lambda:*",
  AWSLambdaSQSQueueExecutionRole: "sqs:receivemessage",
  AWSLambdaDynamoDBExecutionRole: "dynamodb:getrecords",
  AWSLambdaKinesisExecutionRole: "kinesis:getrecords",
  AWSStepFunctionsFullAccess: "states:*",
  SecretsManagerReadWrite: "secretsmanager:*",
};
