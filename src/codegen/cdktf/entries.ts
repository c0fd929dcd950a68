import type { Body, Expression, ExpressionOf, Item } from "../../hcl/ast";
import { keyOf, literalValue, stringValue } from "../../hcl/literal";
import { pathNameOf } from "../../hcl/path";
import { NO_BOUND_NAMES, traversalOf, unwrap, withNames } from "../../hcl/walk";
import type { TypeSchema } from "../../schema/types";
import { bodySchemaOf, providedBodySchema } from "../../terraform/language/body-schema";
import { CHECK_BODY } from "../../terraform/language/fixed-bodies";
import { childSchemaOf, nestedBodySchemaOf } from "../../terraform/language/nested";
import { keywordOf } from "../../terraform/language/traversals";
import type { ArgumentSyntax, BodySchema, ChildSchema } from "../../terraform/language/types";
import { layersOf } from "../../terraform/overrides";
import { CONTEXT_NAMES, iteratorOf } from "../../terraform/references";
import type { Block } from "../../terraform/types";
import { attachedComments } from "./comments";
import { UnsupportedError, type ExpressionContext, type Stack } from "./stack";
import type { Element, AttachedComments } from "./syntax";

export interface Argument {
  readonly kind: "argument";
  readonly name: string;
  readonly value: Expression;
  readonly syntax: ArgumentSyntax | undefined;
  readonly context: ExpressionContext;
  /** Its comments, and whether it is a literal or a plain reference. */
  readonly annotations: Omit<Element, "value">;
}

export interface Nested {
  readonly kind: "block";
  /** For `dynamic "x"`, this is `x`. */
  readonly name: string;
  readonly dynamic: boolean;
  readonly labels: readonly string[];
  readonly entries: readonly BodyEntry[];
  readonly schema: ChildSchema | undefined;
  /** The schema has an attribute by this name, such as `ingress`. */
  readonly asAttribute: boolean;
  readonly annotations: AttachedComments;
}

/** An item of a body, with its schema and comments. Entries from override files mix with the others. */
export type BodyEntry = Argument | Nested;

/** What a block holds once its override files have applied. */
export function blockEntries(block: Block, stack: Stack, type?: TypeSchema): BodyEntry[] {
  const schema = bodySchemaOf(stack.project, block, type);
  return layersOf(stack.module, block)
    .map((layer) => entriesOf(layer.body, schema, { stack, source: layer.segment, scope: NO_BOUND_NAMES }))
    .reduce(overridden);
}

export function entriesOf(body: Body, schema: BodySchema, context: ExpressionContext): BodyEntry[] {
  const comments = attachedComments(context.source, body, body.items);
  return body.items.flatMap((item, index) => entriesOfItem(item, schema, context, comments[index] ?? {}));
}

function entriesOfItem(
  item: Item,
  schema: BodySchema,
  context: ExpressionContext,
  annotations: AttachedComments,
): BodyEntry[] {
  if (item.kind === "attribute") {
    const { name, value } = item;
    requirePlainName(name);
    // A JSON file can't tell blocks from objects, but the schema can.
    const blocks = schema.blocks.has(name) ? objectsAsBodies(value) : undefined;
    if (blocks && !schema.blocks.get(name)?.labels)
      return blocks.flatMap((body) =>
        entriesOfItem({ ...body, kind: "block", type: name, labels: [], body }, schema, context, {}),
      );
    const syntax = schema.attributes.get(name)?.syntax;
    return [
      {
        kind: "argument",
        name,
        value,
        syntax,
        context,
        annotations: { ...annotations, plain: plainKind(value, context) },
      },
    ];
  }
  const name = pathNameOf(item);
  const dynamic = item.type === "dynamic" && item.labels.length === 1;
  const labels = dynamic ? [] : item.labels.map((label) => label.value);
  [name, ...labels].forEach(requirePlainName);
  const inner = dynamic ? { ...context, scope: withNames(context.scope, iteratorOf(item)) } : context;
  const scopedData = schema === CHECK_BODY && name === "data";
  const entries = entriesOf(
    item.body,
    scopedData ? providedBodySchema("data", undefined) : nestedBodySchemaOf(schema, item),
    inner,
  );
  const child = childSchemaOf(schema, name);
  const asAttribute = child !== undefined && !schema.blocks.has(name);
  return [{ kind: "block", name, dynamic, labels, entries, schema: child, asAttribute, annotations }];
}

export function requirePlainName(name: string): void {
  if (name === "__proto__" || name.includes("."))
    throw new UnsupportedError(`the library can't write the name ${JSON.stringify(name)}`);
}

function objectsAsBodies(value: Expression): Body[] | undefined {
  const objects = value.kind === "tuple" ? value.items : [value];
  const bodies = objects.map((item) => (item.kind === "object" ? objectAsBody(item) : undefined));
  return bodies.every((body) => body !== undefined) ? bodies : undefined;
}

function objectAsBody(object: ExpressionOf<"object">): Body | undefined {
  const items = object.items.map((item): Item | undefined => {
    const name = keyOf(item);
    return name === undefined ? undefined : { ...item, kind: "attribute", name };
  });
  if (!items.every((item) => item !== undefined)) return undefined;
  return { ...object, items: items.filter((item) => item.kind !== "attribute" || item.name !== "//") };
}

function plainKind(value: Expression, { scope }: ExpressionContext): Element["plain"] {
  if (literalValue(value) !== undefined) return "literal";
  const { root, steps } = traversalOf(unwrap(value));
  const fixed = steps.every(
    (step) => step.kind === "member" || (step.kind === "index" && literalValue(step.key) !== undefined),
  );
  const isBlock = root.kind === "variable" && !scope.has(root.name) && !CONTEXT_NAMES.has(root.name);
  return isBlock && steps.length > 0 && fixed ? "reference" : undefined;
}

export function argumentOf(entries: readonly BodyEntry[], name: string): Argument | undefined {
  return entries.find((entry): entry is Argument => entry.kind === "argument" && entry.name === name);
}

export function textOf(entries: readonly BodyEntry[], name: string): string | undefined {
  return stringValue(argumentOf(entries, name)?.value);
}

export function nestedOf(entries: readonly BodyEntry[], name: string): Nested[] {
  return entries.filter((entry): entry is Nested => entry.kind === "block" && entry.name === name);
}

export function without(entries: readonly BodyEntry[], ...names: readonly string[]): BodyEntry[] {
  return entries.filter((entry) => !names.includes(entry.name));
}

/** Blocks whose settings an override file changes one by one. Any other it replaces whole. */
const MERGED_BLOCKS = new Set(["lifecycle", "required_providers"]);

/** The only parts of an override's `lifecycle` block that Terraform uses. It ignores the rest without a word. */
const OVERRIDABLE_LIFECYCLE = new Set([
  "create_before_destroy",
  "prevent_destroy",
  "ignore_changes",
  "action_trigger",
  // OpenTofu's own.
  "destroy",
  "enabled",
]);

function isEmptyCollection(entry: BodyEntry): boolean {
  return entry.kind === "argument" && "items" in entry.value && entry.value.items.length === 0;
}

/** An empty list of meta-arguments counts as not set, and nothing takes back `ignore_changes = all`. */
function takesEffect(entry: BodyEntry, base: readonly BodyEntry[], blockType: string | undefined): boolean {
  const isMeta = entry.kind === "argument" && entry.syntax !== undefined;
  if (blockType !== "lifecycle")
    return !(isMeta && ["depends_on", "providers"].includes(entry.name) && isEmptyCollection(entry));
  if (entry.name !== "ignore_changes") return OVERRIDABLE_LIFECYCLE.has(entry.name);
  return !isEmptyCollection(entry) && keywordOf(argumentOf(base, entry.name)?.value) !== "all";
}

/** The body that results when an override file's entries apply to a block's own. */
export function overridden(base: readonly BodyEntry[], override: readonly BodyEntry[]): BodyEntry[] {
  return mergeBodies(base, override, undefined);
}

function mergeBodies(
  base: readonly BodyEntry[],
  written: readonly BodyEntry[],
  blockType: string | undefined,
): BodyEntry[] {
  const override = written.filter((entry) => takesEffect(entry, base, blockType));
  const names = override.map((entry) => entry.name);
  if (names.includes("backend") || names.includes("cloud")) names.push("backend", "cloud");
  const merged = override.map((entry): BodyEntry => {
    if (entry.kind !== "block" || !MERGED_BLOCKS.has(entry.name)) return entry;
    const earlier = nestedOf(base, entry.name).flatMap((block) => block.entries);
    return { ...entry, entries: mergeBodies(earlier, entry.entries, entry.name) };
  });
  return [...without(base, ...names), ...merged];
}

/** An argument, or all the nested blocks of one type. */
export type EntryGroup =
  Argument | { readonly kind: "blocks"; readonly name: string; readonly blocks: Nested[] };

export function groupsOf(entries: readonly BodyEntry[]): EntryGroup[] {
  const groups = new Map<string, EntryGroup>();
  for (const entry of entries) {
    const group = groups.get(entry.name);
    if (group?.kind === "blocks" && entry.kind === "block") group.blocks.push(entry);
    else if (group) throw new UnsupportedError(`it sets ${entry.name} twice`);
    else
      groups.set(
        entry.name,
        entry.kind === "block" ? { kind: "blocks", name: entry.name, blocks: [entry] } : entry,
      );
  }
  return [...groups.values()];
}
