/** The data source `aws_iam_policy_document`, which makes no call to AWS and so can be worked out exactly. */
import { decodeJson, encodePartialJson, quoteJson } from "../terraform/functions/json";
import type { DataSourceModel } from "../terraform/preview/types";
import { attempt, Fault, giveUp, withinBudget } from "../terraform/values/fault";
import { derivedFrom } from "../terraform/values/marks";
import { StringBuilder } from "../terraform/values/partial-string";
import {
  compareText,
  isMapping,
  isSequence,
  partsOf,
  string,
  unknown,
  type Value,
} from "../terraform/values/value";

/** JSON whose members keep their order. A `Value` is a string, or is unknown. */
type Node = Value | readonly Node[] | Members;
type Members = Map<string, Node>;

const ELEMENTS = {
  actions: "Action",
  not_actions: "NotAction",
  resources: "Resource",
  not_resources: "NotResource",
};
const PRINCIPALS = { principals: "Principal", not_principals: "NotPrincipal" };
const STATEMENT_ORDER = [
  "Sid",
  "Effect",
  ...Object.values(ELEMENTS),
  ...Object.values(PRINCIPALS),
  "Condition",
];

function member(body: Value, name: string): Value | undefined {
  const value = isMapping(body) ? body.entries.get(name) : undefined;
  return value?.kind === "null" || (value?.kind === "string" && value.value === "") ? undefined : value;
}

/** A list whose length is unknown counts as one unknown element, so that the rest can still be read. */
function itemsOf(list: Value | undefined): readonly Value[] {
  return list?.kind === "unknown" ? [list] : list ? partsOf(list).filter(({ kind }) => kind !== "null") : [];
}

function textOf(value: Value | undefined): string {
  return value?.kind === "string" ? value.value : giveUp();
}

/** Since `${` is Terraform's, a policy variable is written `&{aws:username}`. */
function withVariables(value: Value): Value {
  return value.kind === "string" ? { ...value, value: value.value.replaceAll("&{", "${") } : value;
}

/** The provider writes one value without its list, and several in reverse order. */
function sortedValues(values: readonly Value[]): Node {
  const [only] = values;
  if (only && values.length === 1) return only;
  const known = values.every(({ kind }) => kind === "string");
  return known ? values.toSorted((a, b) => compareText(textOf(b), textOf(a))) : values;
}

function sortedMembers(members: Iterable<readonly [string, Node]>): Members {
  return new Map([...members].sort(([a], [b]) => compareText(a, b)));
}

function principalsOf(blocks: readonly Value[]): Node {
  const byType = new Map<string, Value[]>();
  for (const block of blocks) {
    const type = textOf(member(block, "type"));
    byType.set(type, [
      ...(byType.get(type) ?? []),
      ...itemsOf(member(block, "identifiers")).map(withVariables),
    ]);
  }
  const [anyone, other] = byType.get("*") ?? [];
  if (blocks.length === 1 && anyone?.kind === "string" && anyone.value === "*" && !other) return anyone;
  // Blocks of one type are joined in the order of the provider's own hashes, which we don't know.
  const order =
    byType.size < blocks.length ? (values: Value[]): Node => [...values, unknown("string")] : sortedValues;
  return sortedMembers([...byType].map(([type, values]) => [type, order(values)]));
}

function conditionsOf(blocks: readonly Value[]): Node {
  const byTest = new Map<string, Members>();
  for (const block of blocks) {
    const [test, variable] = [textOf(member(block, "test")), textOf(member(block, "variable"))];
    const values = itemsOf(member(block, "values")).map(withVariables);
    const variables = byTest.get(test) ?? new Map<string, Node>();
    if (variables.has(variable)) giveUp();
    byTest.set(test, variables.set(variable, values.length === 1 ? (values[0] ?? values) : values));
  }
  return sortedMembers([...byTest].map(([test, variables]) => [test, sortedMembers(variables)]));
}

function statementOf(body: Value): Node {
  if (!isMapping(body)) return body;
  const sid = member(body, "sid");
  const statement: Members = new Map(sid ? [["Sid", sid]] : []);
  statement.set("Effect", member(body, "effect") ?? string("Allow"));
  for (const [argument, name] of Object.entries(ELEMENTS)) {
    const values = itemsOf(member(body, argument));
    if (values.length > 0)
      statement.set(name, sortedValues(name.endsWith("Resource") ? values.map(withVariables) : values));
  }
  for (const [argument, name] of [...Object.entries(PRINCIPALS), ["condition", "Condition"] as const]) {
    const given = member(body, argument);
    if (!given || itemsOf(given).length === 0) continue;
    const read = name === "Condition" ? conditionsOf : principalsOf;
    statement.set(name, withinBudget(() => read(itemsOf(given))) ?? derivedFrom(unknown("dynamic"), [given]));
  }
  return statement;
}

function nodeOf(value: Value): Node {
  if (isSequence(value)) return value.items.map(nodeOf);
  return isMapping(value)
    ? sortedMembers([...value.entries].map(([name, part]) => [name, nodeOf(part)]))
    : value;
}

function importedPrincipals(principals: Value): Node {
  if (!isMapping(principals)) return principals;
  const inOrder = (ids: Value): Node =>
    isSequence(ids) && ids.items.length > 1 ? sortedValues(ids.items) : nodeOf(ids);
  return sortedMembers([...principals.entries].map(([type, ids]) => [type, inOrder(ids)]));
}

/** Values become strings, and a list of one is no list. */
function importedConditions(node: Value): Node {
  if (isMapping(node))
    return sortedMembers([...node.entries].map(([name, part]) => [name, importedConditions(part)]));
  const [only, other] = isSequence(node) ? node.items : [];
  if (only && !other) return importedConditions(only);
  if (node.kind === "bool") return string(String(node.value));
  return [node, ...partsOf(node)].every(({ kind }) => kind === "string" || kind === "tuple")
    ? nodeOf(node)
    : giveUp();
}

/** The provider reads another document's statement into a form of its own. */
function importedStatement(statement: Value): Members {
  return new Map(
    STATEMENT_ORDER.flatMap((name): [string, Node][] => {
      const value = member(statement, name);
      const read = name.endsWith("Principal")
        ? importedPrincipals
        : name === "Condition"
          ? importedConditions
          : nodeOf;
      return value ? [[name, read(value)]] : [];
    }),
  );
}

interface PolicyDocument {
  readonly version: string;
  readonly id: Value | undefined;
  readonly statements: readonly Node[];
}

function parsed(text: Value): PolicyDocument {
  const document = text.kind === "string" ? attempt(() => decodeJson(text.value)) : undefined;
  const read = (json: Value): PolicyDocument => {
    const statements = member(json, "Statement");
    if (statements && !isSequence(statements)) giveUp();
    const version = member(json, "Version");
    return {
      version: version ? textOf(version) : "",
      id: member(json, "Id"),
      statements: itemsOf(statements).map(importedStatement),
    };
  };
  // A document that can't be read stands, as an unknown value, for its statements.
  const unread = {
    version: "",
    id: undefined,
    statements: [text.kind === "unknown" ? text : derivedFrom(unknown("string"), [text])],
  };
  return document && !(document instanceof Fault) ? (withinBudget(() => read(document)) ?? unread) : unread;
}

function sidOf(statement: Node): string | undefined {
  const sid = statement instanceof Map ? statement.get("Sid") : undefined;
  return sid && "kind" in sid && sid.kind === "string" ? sid.value : undefined;
}

/** A later statement takes the place of an earlier one with the same `Sid`. */
function merged(base: PolicyDocument, next: PolicyDocument): PolicyDocument {
  const statements = [...base.statements];
  for (const statement of next.statements) {
    const sid = sidOf(statement);
    const position = sid === undefined ? -1 : statements.findIndex((other) => sidOf(other) === sid);
    statements[position < 0 ? statements.length : position] = statement;
  }
  return {
    version: next.version > base.version ? next.version : base.version,
    id: next.id ?? base.id,
    statements,
  };
}

/** As Go prints JSON, with or without indentation. */
function print(node: Node, result: StringBuilder, indent: string | undefined): void {
  if ("kind" in node) return result.add(encodePartialJson(node));
  const isObject = node instanceof Map;
  const parts = [...node.entries()];
  const inner = indent === undefined ? undefined : `${indent}  `;
  result.addText(isObject ? "{" : "[");
  parts.forEach(([key, part], index) => {
    const label = isObject ? `${quoteJson(String(key))}:${inner === undefined ? "" : " "}` : "";
    result.addText(`${index > 0 ? "," : ""}${inner === undefined ? "" : `\n${inner}`}${label}`);
    print(part, result, inner);
  });
  result.addText(`${indent === undefined || parts.length === 0 ? "" : `\n${indent}`}${isObject ? "}" : "]"}`);
}

function policyOf(values: Value): Members {
  const documentsIn = (name: string): PolicyDocument[] =>
    itemsOf(member(values, name))
      .filter((text) => text.kind !== "string" || text.value !== "")
      .map(parsed);
  const own = {
    version: textOf(member(values, "version") ?? string("2012-10-17")),
    id: member(values, "policy_id"),
    statements: itemsOf(member(values, "statement")).map(statementOf),
  };
  const all = [...documentsIn("source_policy_documents"), own, ...documentsIn("override_policy_documents")];
  const { version, id, statements } = all.reduce(merged);
  const policy: Members = new Map([["Version", string(version)]]);
  if (id) policy.set("Id", id);
  return statements.length > 0 ? policy.set("Statement", statements) : policy;
}

export const AWS_POLICY_DOCUMENT: DataSourceModel = {
  assumed: false,
  read({ values }) {
    const policy = withinBudget(() => policyOf(values));
    const text = (indent: string | undefined): Value => {
      const result = new StringBuilder();
      const built = policy && withinBudget(() => (print(policy, result, indent), result.build()));
      return derivedFrom(built ?? unknown("string"), [values]);
    };
    return { json: text(""), minified_json: text(undefined) };
  },
};
