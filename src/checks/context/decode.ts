import type { Attribute, BlockSyntax, Body, Expression, Item, Path, Span } from "../../hcl/ast";
import { attributeOf, pathNameOf } from "../../hcl/path";
import { type BoundNames, NO_BOUND_NAMES, withNames } from "../../hcl/walk";
import { type Evaluation, UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import { pairsOf } from "../../terraform/eval/iteration";
import type { Binding } from "../../terraform/eval/scope";
import { childSchemaOf, nestedBodySchemaOf } from "../../terraform/language/nested";
import { keywordOf } from "../../terraform/language/traversals";
import type { ArgumentSchema, BodySchema, ChildSchema } from "../../terraform/language/types";
import { headerSpan } from "../../terraform/locate";
import { iteratorOf } from "../../terraform/references";
import type { BlockKind } from "../../terraform/types";
import { withinBudget } from "../../terraform/values/fault";
import { isKnown, object, UNKNOWN, type Value } from "../../terraform/values/value";
import { nativeItems } from "../../terraform/language/json-blocks";

export interface ArgumentNode {
  readonly attribute: Attribute;
  readonly name: string;
  readonly schema: ArgumentSchema | undefined;
  readonly path: Path;
  /** Unknown for an argument that is not an expression, such as `depends_on`. */
  readonly result: Evaluation;
}

export interface ChildNode {
  readonly syntax: BlockSyntax;
  /** For a `dynamic` block, the type that it generates. */
  readonly name: string;
  readonly schema: ChildSchema | undefined;
  readonly path: Path;
  /** Its own body. A `content` block has one for each element of its `dynamic` block's collection. */
  readonly bodies: readonly BodyNode[];
  /** The blocks that it stands for, if their number is known. */
  readonly instances: readonly BodyNode[] | undefined;
}

/** Where a body stands, which its children inherit. */
export interface BodyContext {
  readonly schema: BodySchema;
  readonly path: Path;
  readonly header: Span;
  /** The types of the nested blocks that lead here. */
  readonly within: readonly string[];
  /** It is a provisioner with `when = destroy`, or a connection that one uses. */
  readonly destroyTime: boolean;
  /** Its schema is the provider's, and not Terraform's own. */
  readonly provided: boolean;
  /** It is an attribute that is written as blocks, so only the provider knows what it requires. */
  readonly asBlocks: boolean;
  /** The last stage of `terraform validate` that looks at it. A `dynamic` block that generates nothing is only loaded. */
  readonly lastStage: "load" | "decode" | "provider";
  /** Why `terraform validate` doesn't even look at its references, if it doesn't. */
  readonly skipped: string | undefined;
  readonly bindings: Binding | undefined;
  readonly names: BoundNames;
}

/** A body paired with its schema, and with its values evaluated. */
export interface BodyNode extends BodyContext {
  readonly arguments: readonly ArgumentNode[];
  readonly byName: ReadonlyMap<string, ArgumentNode>;
  readonly children: readonly ChildNode[];
}

/** How many generated blocks are checked one by one. Past that, a collection counts as unknown. */
const MAX_GENERATED = 200;

export interface Decoder {
  readonly evaluate: (expression: Expression, bindings: Binding | undefined) => Evaluation;
  /** The block comes from a JSON file, where nested blocks look like arguments. */
  readonly json: boolean;
  readonly kind: BlockKind;
  generated: number;
}

export function rootBodyContext(schema: BodySchema, header: Span, provided: boolean): BodyContext {
  return {
    schema,
    header,
    provided,
    path: [],
    within: [],
    destroyTime: false,
    asBlocks: false,
    lastStage: "provider",
    skipped: undefined,
    bindings: undefined,
    names: NO_BOUND_NAMES,
  };
}

export function decodeBody(syntax: Body, at: BodyContext, decoder: Decoder): BodyNode {
  const items: readonly Item[] = decoder.json ? nativeItems(syntax, at.schema) : syntax.items;
  const attributes = items.filter((item) => item.kind === "attribute");
  const blocks = items.filter((item) => item.kind === "block");
  const args = attributes.map((attribute) => decodeArgument(attribute, at, decoder));
  const children = blocks.length > 0 ? decodeChildren(blocks, at, decoder) : [];
  const byName = new Map(args.map((argument) => [argument.name, argument]));
  // Spelled out, since spreading is slow enough to show in a whole run.
  return {
    arguments: args,
    byName,
    children,
    schema: at.schema,
    path: at.path,
    header: at.header,
    within: at.within,
    destroyTime: at.destroyTime,
    provided: at.provided,
    asBlocks: at.asBlocks,
    lastStage: at.lastStage,
    skipped: at.skipped,
    bindings: at.bindings,
    names: at.names,
  };
}

/** One `dynamic` block of unknown size makes all the blocks of its type unknown, so those go first. */
function decodeChildren(blocks: readonly BlockSyntax[], at: BodyContext, decoder: Decoder): ChildNode[] {
  const counts = new Map<string, number>();
  const placed = blocks.map((syntax) => {
    const position = counts.get(pathNameOf(syntax)) ?? 0;
    counts.set(pathNameOf(syntax), position + 1);
    return {
      syntax,
      position,
      generated: syntax.type === "dynamic" ? decodeChild(syntax, position, at, decoder) : undefined,
    };
  });
  const unknown = new Set(
    placed.flatMap(({ generated }) => (generated && !generated.instances ? [generated.name] : [])),
  );
  const notValidated: BodyContext = at.lastStage === "provider" ? { ...at, lastStage: "decode" } : at;
  return placed.map(
    ({ syntax, position, generated }) =>
      generated ??
      decodeChild(
        syntax,
        position,
        unknown.has(syntax.type) ? notValidated : contextAmong(blocks, syntax, at, decoder),
        decoder,
      ),
  );
}

function runsOnDestroy({ type, body }: BlockSyntax): boolean {
  return type === "provisioner" && keywordOf(attributeOf(body, "when")?.value) === "destroy";
}

/** `terraform validate` evaluates nothing in `check` and `removed` blocks, and reads a `connection` only for a provisioner. */
function contextAmong(
  siblings: readonly BlockSyntax[],
  syntax: BlockSyntax,
  at: BodyContext,
  { kind }: Decoder,
): BodyContext {
  if (at.path.length > 0 || !at.schema.blocks.get(syntax.type)?.meta) return at;
  const own: BodyContext = kind === "check" || kind === "removed" ? { ...at, lastStage: "decode" } : at;
  if (syntax.type !== "connection") return { ...own, destroyTime: runsOnDestroy(syntax) };
  if (siblings.some(({ type }) => type === "provisioner"))
    return { ...own, destroyTime: siblings.some(runsOnDestroy) };
  return {
    ...at,
    lastStage: "load",
    skipped: "Terraform reports this once a provisioner uses the connection.",
  };
}

function decodeArgument(attribute: Attribute, at: BodyContext, decoder: Decoder): ArgumentNode {
  const { name, value } = attribute;
  const schema = at.schema.attributes.get(name);
  const isExpression = schema?.syntax === undefined || schema.syntax === "constant";
  const result = isExpression ? decoder.evaluate(value, at.bindings) : UNKNOWN_RESULT;
  return { attribute, name, schema, path: [...at.path, name], result };
}

function decodeChild(
  syntax: BlockSyntax,
  position: number,
  parent: BodyContext,
  decoder: Decoder,
): ChildNode {
  const name = pathNameOf(syntax);
  const schema = childSchemaOf(parent.schema, name);
  const at: BodyContext = {
    ...parent,
    schema: nestedBodySchemaOf(parent.schema, syntax),
    path: [...parent.path, name, position],
    header: headerSpan({ syntax }),
    within: [...parent.within, syntax.type],
    provided: parent.provided && !schema?.meta,
    asBlocks: schema !== undefined && !parent.schema.blocks.has(name),
  };
  const own = syntax.type === "dynamic" ? undefined : [decodeBody(syntax.body, at, decoder)];
  const { bodies, instances } = own ? { bodies: own, instances: own } : decodeDynamic(syntax, at, decoder);
  return { syntax, name, schema, path: at.path, bodies, instances };
}

function decodeDynamic(
  syntax: BlockSyntax,
  at: BodyContext,
  decoder: Decoder,
): Pick<ChildNode, "bodies" | "instances"> {
  const content = syntax.body.items.find((item) => item.kind === "block" && item.type === "content");
  const iterator = iteratorOf(syntax);
  const names = withNames(at.names, iterator);
  const own = { ...syntax.body, items: syntax.body.items.filter((item) => item !== content) };
  const generator = decodeBody(own, { ...at, provided: false, asBlocks: false }, decoder);
  const schema = at.schema.blocks.get("content");
  if (content?.kind !== "block" || !schema) return { bodies: [generator], instances: undefined };

  const path = [...at.path, "content", 0];
  const generate = (element: Value, stage: Pick<BodyContext, "lastStage" | "skipped">): BodyNode => {
    const bindings = { name: iterator, value: element, outer: at.bindings };
    const header = headerSpan({ syntax: content });
    return decodeBody(
      content.body,
      {
        ...at,
        schema: schema.block,
        path,
        header,
        lastStage: stage.lastStage,
        skipped: stage.skipped,
        bindings,
        names,
      },
      decoder,
    );
  };
  const instances = withinBudget(() => elementsOf(generator, decoder))?.map((element) =>
    generate(element, at),
  );
  const lastStage = instances || at.lastStage === "load" ? "load" : "decode";
  const skipped = at.skipped ?? "Terraform reports this once the dynamic block generates something.";
  const bodies = instances?.length ? instances : [generate(UNKNOWN, { lastStage, skipped })];
  const child = { syntax: content, name: "content", schema, path, bodies, instances: bodies.slice(0, 1) };
  return { bodies: [{ ...generator, children: [child, ...generator.children] }], instances };
}

/** The iterator's value for each generated block. */
function elementsOf(generator: BodyNode, decoder: Decoder): Value[] | undefined {
  const result = argumentNamed(generator, "for_each")?.result;
  // A sensitive element must not reach a message.
  if (!result || result.sensitive || (result.value.kind === "set" && !result.value.known)) return undefined;
  const pairs = pairsOf(result.value);
  if (!pairs || decoder.generated + pairs.length > MAX_GENERATED) return undefined;
  decoder.generated += pairs.length;
  return pairs.map(([key, value]) =>
    object([
      ["key", key],
      ["value", value],
    ]),
  );
}

export function argumentNamed(node: BodyNode, name: string): ArgumentNode | undefined {
  return node.byName.get(name);
}

export function isWhollyKnown({ instances }: ChildNode): boolean {
  return (
    instances?.every(
      (body) =>
        body.arguments.every(({ result }) => isKnown(result.value)) && body.children.every(isWhollyKnown),
    ) ?? false
  );
}

/** A body and all the bodies inside it. */
export function bodiesIn(node: BodyNode): BodyNode[] {
  return node.children.length === 0
    ? [node]
    : [node, ...node.children.flatMap((child) => child.bodies.flatMap(bodiesIn))];
}

/** Where a finding about a whole argument goes. */
export function placeOf({ attribute, path }: ArgumentNode): { span: Span; path: Path } {
  return { span: attribute.value, path };
}

export function isTrue(argument: ArgumentNode | undefined): boolean {
  const value = argument?.result.value;
  return value?.kind === "bool" ? value.value : value?.kind === "string" && value.value === "true";
}
