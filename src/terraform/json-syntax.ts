import type { Node } from "jsonc-parser";
import type { Span, SyntaxProblem } from "../hcl/ast";
import { parseExpression, tokenize } from "../hcl/parse";
import { printBlock, quote } from "../hcl/print";
import { isIdentifier } from "../hcl/scanner";
import { readJson } from "./read-json";

/** A top-level block of a `.tf.json` file, written as HCL so that the rest of the model can read it. */
export interface TranslatedBlock {
  readonly hcl: string;
  readonly span: Span;
  readonly value: unknown;
}

interface Member {
  readonly key: string;
  readonly at: Node;
  readonly value: Node;
}

const TOP_LABELS = new Map(
  Object.entries({
    resource: 2,
    data: 2,
    ephemeral: 2,
    action: 2,
    module: 1,
    variable: 1,
    output: 1,
    provider: 1,
    check: 1,
  }),
);
/** Without a schema, these are the only keys known to be blocks. Any other is read as an argument. */
const NESTED_LABELS = new Map([
  ...["resource", "data", "ephemeral", "removed"].map((parent) => [`${parent}.lifecycle`, 0] as const),
  ...["resource", "removed"].flatMap((parent) => [
    [`${parent}.provisioner`, 1] as const,
    [`${parent}.connection`, 0] as const,
  ]),
  ...Object.entries({
    "provisioner.connection": 0,
    "action.config": 0,
    "lifecycle.action_trigger": 0,
    "lifecycle.precondition": 0,
    "lifecycle.postcondition": 0,
    "output.precondition": 0,
    "variable.validation": 0,
    "dynamic.content": 0,
    "check.assert": 0,
    "terraform.required_providers": 0,
    "terraform.backend": 1,
  }),
]);
/** Arguments whose strings hold a bare expression, by the block that they stand in. */
const BARE =
  /^((resource|data|ephemeral|action|import)\.provider|(resource|data|ephemeral|module|output)\.depends_on|module\.providers|(variable|output)\.type|lifecycle\.(ignore_changes|replace_triggered_by)|action_trigger\.(events|actions)|dynamic\.iterator|(moved|removed|import)\.(from|to))$/;
const LITERAL = /^(variable\.default|(variable|output)\.(description|deprecated))$/;

/** A file that is being translated, and what has been found wrong in it. */
interface Translation {
  readonly text: string;
  readonly errors: SyntaxProblem[];
}

export function translateJson(text: string): { blocks: TranslatedBlock[]; errors: SyntaxProblem[] } {
  const { root, errors } = readJson(text);
  const file = { text, errors };
  const blocks = (root ? objectsIn(file, root).flatMap(membersOf) : []).flatMap((member) =>
    labelled(file, member, TOP_LABELS.get(member.key) ?? 0).map(({ labels, at, body }) => ({
      hcl: `${printBlock(member.key, labels, bodyLines(file, member.key, body, member.key !== "terraform"))}\n`,
      span: { start: at.offset, end: at.offset + at.length },
      value: JSON.parse(sourceOf(text, body)) as unknown,
    })),
  );
  return { blocks, errors };
}

function report({ errors }: Translation, node: Node, summary: string, detail: string): void {
  errors.push({ summary, detail, start: node.offset, end: node.offset + node.length });
}

/** Where blocks or their labels stand, there must be an object, a list of objects, or null. */
function objectsIn(file: Translation, node: Node): Node[] {
  if (node.type === "array") return (node.children ?? []).flatMap((child) => objectsIn(file, child));
  if (node.type === "object") return [node];
  if (node.type !== "null")
    report(file, node, "Incorrect JSON value type", "A block is written as an object.");
  return [];
}

function sourceOf(text: string, node: Node): string {
  return text.slice(node.offset, node.offset + node.length);
}

/** An array of objects counts as one object, and the key `//` is a comment. */
function membersOf(node: Node): Member[] {
  if (node.type === "array") return (node.children ?? []).flatMap(membersOf);
  return entriesOf(node).filter(({ key }) => key !== "//");
}

function entriesOf(node: Node): Member[] {
  return (node.type === "object" ? (node.children ?? []) : []).flatMap(({ children: [at, value] = [] }) =>
    at && value ? [{ key: String(at.value), at, value }] : [],
  );
}

function labelled(
  file: Translation,
  { at, value }: Member,
  count: number,
): { labels: string[]; at: Node; body: Node }[] {
  const objects = objectsIn(file, value);
  if (count === 0) return objects.map((body) => ({ labels: [], at, body }));
  return objects
    .flatMap(membersOf)
    .flatMap((member) =>
      labelled(file, member, count - 1).map((found) => ({ ...found, labels: [member.key, ...found.labels] })),
    );
}

/** In a body that is not `evaluated`, such as a backend's, a string need not be a valid template. */
function bodyLines(file: Translation, parent: string, body: Node, evaluated: boolean): string[] {
  const members = membersOf(body).filter(({ key }) => isIdentifier(key));
  const counts = new Map<string, number>();
  for (const { key } of members) counts.set(key, (counts.get(key) ?? 0) + 1);
  const assigned = new Set<string>();
  const checkedTemplate = (value: string, node: Node): string => {
    const source = template(value);
    const detail =
      "This text has a ${ or %{ that doesn't start a valid expression. For plain text, write $${ or %%{.";
    if (source === undefined && evaluated) report(file, node, "Invalid template", detail);
    return source ?? quote(value);
  };
  return members.flatMap((member) => {
    const { key, at, value } = member;
    if (assigned.has(key)) {
      // An object or a list may be a nested block, and those can repeat.
      if (!value.children && value.type !== "null")
        report(file, at, "Duplicate argument", `"${key}" is already set in this block.`);
      return [];
    }
    const labels = labelCount(parent, member, counts.get(key) !== 1);
    if (labels !== undefined) {
      return labelled(file, member, labels).map((block) =>
        printBlock(key, block.labels, bodyLines(file, key, block.body, evaluated)),
      );
    }
    assigned.add(key);
    const place = `${parent}.${key}`;
    const string = LITERAL.test(place) ? quote : BARE.test(place) ? bare : checkedTemplate;
    return [`${key} = ${valueSource(file.text, value, string)}`];
  });
}

/** How many labels a member's blocks have, if it is known to hold blocks. Only those may be `repeated`. */
function labelCount(parent: string, member: Member, repeated: boolean): number | undefined {
  const { key, value } = member;
  if (key === "_" && TOP_LABELS.has(parent)) return 0;
  if (parent === "locals" || parent === "module" || key === "default") return undefined;
  if (parent === "check" && key === "data") return 2;
  if (membersOf(value).length === 0) return undefined;
  if (isDynamic(member)) return 1;
  return NESTED_LABELS.get(`${parent}.${key}`) ?? (repeated || holdsDynamic(value) ? 0 : undefined);
}

/** A map may have the key `dynamic` too. A real one has both of its required parts. */
function isDynamic({ key, value }: Member): boolean {
  return (
    key === "dynamic" &&
    membersOf(value).some((type) =>
      ["for_each", "content"].every((part) => membersOf(type.value).some((member) => member.key === part)),
    )
  );
}

function holdsDynamic(node: Node): boolean {
  return membersOf(node).some((member) => isDynamic(member) || holdsDynamic(member.value));
}

function valueSource(text: string, node: Node, string: (value: string, node: Node) => string): string {
  if (node.type === "string") return string(String(node.value), node);
  if (node.type === "array")
    return `[${(node.children ?? []).map((item) => valueSource(text, item, string)).join(", ")}]`;
  if (node.type !== "object") return sourceOf(text, node);
  return `{${entriesOf(node)
    .map(
      ({ key, at, value }) =>
        ` ${string(key, at)} = ${valueSource(text, value, key === "//" ? lenientTemplate : string)}`,
    )
    .join(",")} }`;
}

function bare(value: string): string {
  const { expression } = parseExpression(value);
  return expression ? value.slice(expression.start, expression.end) : quote(value);
}

/** Under the key `//`, which is a comment if the object turns out to be a nested block. */
function lenientTemplate(value: string): string {
  return template(value) ?? quote(value);
}

/** A JSON string is a template without backslash escapes, just as a heredoc is. Undefined if it is malformed. */
function template(value: string): string | undefined {
  const opening = "a = <<GROUNDPLAN_JSON\n";
  const source = `${opening}${value}\nGROUNDPLAN_JSON\n`;
  if (!/[$%]\{/.test(value)) return quote(value);
  const tokens = tokenize(source);
  if (!tokens) return undefined;
  let result = "";
  let depth = 0;
  let copied = opening.length;
  for (const token of tokens) {
    if (token.type === "open-sequence") depth++;
    else if (token.type === "close-sequence") depth--;
    else if (token.type === "text" && depth === 0) {
      const plain = source.slice(token.start, Math.min(token.end, opening.length + value.length));
      result += source.slice(copied, token.start) + quote(plain.replace(/([$%])\1\{/g, "$1{")).slice(1, -1);
      copied = token.end;
    }
  }
  return `"${result}"`;
}
