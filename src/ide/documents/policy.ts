// An IAM policy's statements, as the form reads and changes them.
import { type Data, entriesOf, listOf, objectOf, valueOf, withEntry } from "./data";
import type { PolicyKind } from "./kind";
import { wholeExpression } from "./template";

export const POLICY_VERSION = "2012-10-17";

export const STATEMENT_KEYS =
  "Sid Effect Principal NotPrincipal Action NotAction Resource NotResource Condition".split(" ");

export const PRINCIPAL_TYPES = ["AWS", "Service", "Federated", "CanonicalUser"];

export const CONDITION_OPERATORS =
  `StringEquals StringNotEquals StringLike StringNotLike StringEqualsIgnoreCase ArnEquals ArnLike
  ArnNotEquals ArnNotLike Bool Null IpAddress NotIpAddress NumericEquals NumericLessThan NumericLessThanEquals NumericGreaterThan
  NumericGreaterThanEquals DateLessThan DateGreaterThan ForAnyValue:StringEquals ForAnyValue:StringLike ForAllValues:StringEquals
  ForAllValues:StringLike`.split(/\s+/);

export const CONDITION_KEYS =
  `SourceArn SourceAccount SourceIp SourceVpc SourceVpce SecureTransport PrincipalArn PrincipalAccount
  PrincipalOrgID RequestedRegion MultiFactorAuthPresent ResourceAccount TagKeys CalledVia ViaAWSService`
    .split(/\s+/)
    .map((key) => `aws:${key}`);

/** Nothing where the statements are not written out, as with `Statement = concat(…)`. */
export function statementsOf(policy: Data): readonly Data[] | undefined {
  if (policy.kind !== "object") return undefined;
  const statements = valueOf(policy, "Statement") ?? listOf([]);
  return statements.kind === "list"
    ? statements.items
    : statements.kind === "object"
      ? [statements]
      : undefined;
}

/** A lone statement that was written without a list stays so. */
export function withStatements(policy: Data, statements: readonly Data[]): Data {
  const [only] = statements;
  const isLone = valueOf(policy, "Statement")?.kind === "object" && statements.length === 1;
  return withEntry(policy, "Statement", isLone ? only : listOf(statements));
}

export function withStatementEntry(statement: Data, key: string, value: Data | undefined): Data {
  return withEntry(statement, key, value, STATEMENT_KEYS);
}

/** IAM takes one value or a list of them wherever it takes either. */
export function valuesIn(data: Data | undefined): readonly Data[] {
  return data?.kind === "list" ? data.items : data ? [data] : [];
}

export function withValues(old: Data | undefined, values: readonly Data[]): Data | undefined {
  return values.length > 1 || (old?.kind === "list" && values.length > 0) ? listOf(values) : values[0];
}

/** An expression in place of the whole value may be a list, which must not become an item of another. */
export function mayBeList(data: Data | undefined): boolean {
  const code = data && "text" in data ? wholeExpression(data.text) : undefined;
  return code !== undefined && (!/[._](?:arn|id)\s*$/.test(code) || code.includes("*"));
}

export interface Condition {
  readonly operator: string;
  readonly key: string;
  readonly values: Data;
}

/** Nothing if part of it is an expression. */
export function conditionsOf(condition: Data | undefined): Condition[] | undefined {
  const operators = entriesOf(condition);
  if ((condition && condition.kind !== "object") || operators.some(([, tests]) => tests.kind !== "object"))
    return undefined;
  return operators.flatMap(([operator, tests]) =>
    entriesOf(tests).map(([key, values]) => ({ operator, key, values })),
  );
}

export function conditionData(conditions: readonly Condition[]): Data | undefined {
  const operators = [...new Set(conditions.map(({ operator }) => operator))];
  const testsOf = (name: string): Data =>
    objectOf(
      conditions.flatMap(({ operator, key, values }) => (operator === name ? [[key, values] as const] : [])),
    );
  return operators.length > 0 ? objectOf(operators.map((name) => [name, testsOf(name)])) : undefined;
}

/** What IAM requires of a statement and it lacks. */
export function missingFrom(statement: Data, kind: PolicyKind): string[] {
  const required = {
    trust: ["Principal", "Action"],
    resource: ["Principal", "Action"],
    identity: ["Action", "Resource"],
  }[kind];
  return required.filter((key) => !valueOf(statement, key) && !valueOf(statement, `Not${key}`));
}
