import { fileURLToPath } from "node:url";
import { packsOnDisk } from "../../src/cli/schemas";
import type {
  BlockDescriptions,
  DescribedSource,
  MemberDescription,
  TypeDescriptions,
} from "../../src/schema/pack/descriptions";
import { namedValues } from "../../src/schema/rules/check";
import type { BlockSchema, TypeSchema } from "../../src/schema/types";
import {
  type Declaration,
  type Declarations,
  type Properties,
  type Property,
  readDeclarations,
} from "./declarations";
import { memberNames, pairTypes, stemOf } from "./matching";
import { ownDescription } from "./own-texts";
import { camelCase, descriptionOf, summaryOf, type Vocabulary } from "./wording";

/** The package under `@pulumi` whose type declarations carry each provider's documentation. */
const PACKAGES: Readonly<Record<DescribedSource, string>> = {
  "hashicorp/aws": "aws",
  "hashicorp/azurerm": "azure",
};

export function packageDir(source: DescribedSource): string {
  return fileURLToPath(new URL(`../../node_modules/@pulumi/${PACKAGES[source]}`, import.meta.url));
}

/** The resources and data sources of the newest bundled version. */
export async function newestTypes(source: DescribedSource): Promise<TypeSchema[]> {
  const packs = packsOnDisk();
  const [version = ""] = (await packs.catalog()).find((listing) => listing.source === source)?.versions ?? [];
  const { pack, types } = await packs.index({ source, version });
  return Promise.all(
    (["resource", "data"] as const).flatMap((kind) =>
      [...types[kind]].map((name) => packs.type(pack, kind, name)),
    ),
  );
}

function innerBlock(block: BlockSchema, name: string): BlockSchema | undefined {
  return block.blocks.get(name)?.block ?? block.attributes.get(name)?.nested?.block;
}

/** A type's names and allowed values, by how Pulumi's text spells them. A value that is in camel case itself stays. */
function wordsOf(root: BlockSchema): Map<string, string> {
  const words = new Map<string, string>();
  const values: string[] = [];
  const blocks = new Set([root]);
  for (const block of blocks) {
    for (const name of memberNames(block)) {
      const inner = innerBlock(block, name);
      if (inner) blocks.add(inner);
      words.set(camelCase(name), name);
      values.push(...namedValues(block.attributes.get(name)?.rules ?? []).map(String));
    }
  }
  for (const value of values) if (/^[a-z][a-z\d_]+$/.test(value)) words.set(camelCase(value), value);
  for (const value of values) if (words.has(value)) words.set(value, value);
  return words;
}

/**
 * Pulumi puts lists in the plural, drops `_id` from some references, and gives a longer name to a member
 * that is named as its class is.
 */
function propertyFinder(block: BlockSchema, properties: Properties, className = "") {
  const spelled = new Set(memberNames(block).map(camelCase));
  const others = new Map(
    [...properties].filter(([name]) => !spelled.has(name)).map(([name, each]) => [stemOf(name), each]),
  );
  return (name: string): Property | undefined =>
    properties.get(camelCase(name)) ??
    others.get(stemOf(name)) ??
    others.get(stemOf(name.replace(/_id$/, ""))) ??
    (stemOf(name) === stemOf(className)
      ? [...others].find(([stem]) => stem.includes(stemOf(name)))?.[1]
      : undefined);
}

/** Names whose meaning depends on the block that they are in. */
const COPIED_NAMES = new Set(
  "name description type id arn status state enabled version tags location region".split(" "),
);

/** The descriptions of one block, before those that it lacks are looked for in its likes. */
interface Draft {
  /** The service, the block's name and its members' names. Blocks that agree in these mean the same. */
  readonly signature: string;
  readonly texts: ReadonlyMap<string, string>;
  readonly inner: ReadonlyMap<string, Draft>;
}

/** Each of a type's blocks, after the blocks inside it. */
function draftsOf(
  type: TypeSchema,
  declaration: Declaration,
  declarations: Declarations,
  vocabulary: Vocabulary,
): Draft[] {
  const drafts: Draft[] = [];
  const service = type.name.split("_")[1];
  const visited = new Map<BlockSchema, Map<string, Draft>>();

  function textOf(block: BlockSchema, name: string, comment = ""): string {
    if (comment === "" || block.attributes.get(name)?.description) return "";
    // Where the documentation is silent on a nested `name`, Pulumi repeats what it says of the resource's own.
    const isCopied = block !== type.block && comment === declaration.properties.get(camelCase(name))?.comment;
    return isCopied && COPIED_NAMES.has(name) ? "" : descriptionOf(comment, vocabulary);
  }

  function draft(block: BlockSchema, blockName: string, properties: Properties): Draft {
    const find = propertyFinder(block, properties, blockName ? undefined : declaration.name);
    // The checks tell the `id` that the plugin SDK adds to every resource by its lack of a description.
    const names = memberNames(block).filter((name) => blockName || name !== "id" || type.kind === "data");
    const texts = new Map<string, string>();
    const inner = new Map<string, Draft>();
    for (const name of names) {
      const property = find(name);
      const members = innerBlock(block, name);
      const own = members && blockName ? "" : ownDescription(type.name, blockName, name);
      texts.set(name, textOf(block, name, property?.comment) || own);
      if (members) inner.set(name, innerDraft(members, name, property?.references ?? []));
    }
    const result = {
      signature: `${blockName ? service : type.name} ${blockName} ${names.join()}`,
      texts,
      inner,
    };
    drafts.push(result);
    return result;
  }

  function innerDraft(block: BlockSchema, name: string, references: readonly string[]): Draft {
    const known = visited.get(block) ?? new Map<string, Draft>();
    visited.set(block, known);
    const key = `${name} ${references.join()}`;
    const result = known.get(key) ?? draft(block, name, declarations.membersOf(references));
    known.set(key, result);
    return result;
  }

  draft(type.block, "", declaration.properties);
  return drafts;
}

/** For each signature and member, the text that its blocks have, or `""` where they differ. */
function agreedTexts(drafts: readonly Draft[]): Map<string, Map<string, string>> {
  const agreed = new Map<string, Map<string, string>>();
  for (const { signature, texts } of drafts) {
    const known = agreed.get(signature) ?? new Map<string, string>();
    agreed.set(signature, known);
    for (const [name, text] of texts)
      if (text) known.set(name, (known.get(name) ?? text) === text ? text : "");
  }
  return agreed;
}

function tableOf(drafts: readonly Draft[], agreed: ReturnType<typeof agreedTexts>): BlockDescriptions[] {
  const table: BlockDescriptions[] = [];
  const byContent = new Map<string, number>();
  const positions = new Map<Draft | undefined, number>();
  for (const draft of drafts) {
    const members: Record<string, MemberDescription> = {};
    for (const [name, own] of draft.texts) {
      const text = own || (agreed.get(draft.signature)?.get(name) ?? "");
      const position = positions.get(draft.inner.get(name));
      if (position !== undefined) members[name] = [text, position];
      else if (text) members[name] = [text];
    }
    const content = draft === drafts.at(-1) ? "" : JSON.stringify(members);
    const position = byContent.get(content) ?? table.push(members) - 1;
    byContent.set(content, position);
    positions.set(draft, position);
  }
  return table;
}

/** The descriptions of each type of a provider's newest bundled version that its package documents. */
export async function extractDescriptions(
  source: DescribedSource,
): Promise<Map<TypeSchema, TypeDescriptions>> {
  const declarations = readDeclarations(packageDir(source));
  const pairs = [...pairTypes(await newestTypes(source), declarations.types)].map(([type, declaration]) => ({
    type,
    declaration,
    own: wordsOf(type.block),
  }));
  const types = new Map<string, string>();
  const all = new Map<string, string>();
  for (const { type, declaration, own } of pairs) {
    types.set([PACKAGES[source], declaration.module, declaration.name].filter(Boolean).join("."), type.name);
    const shortName = camelCase(type.name.slice(type.name.indexOf("_") + 1));
    if (/[A-Z]\w+[A-Z]/.test(shortName) && !all.has(shortName)) all.set(shortName, type.name);
    for (const [word, name] of own) if (word !== name) all.set(word, name);
  }
  const described = pairs.map(({ type, declaration, own }) => ({
    type,
    summary: summaryOf(declaration.introduction, { types, own, all }),
    drafts: draftsOf(type, declaration, declarations, { types, own, all }),
  }));
  const agreed = agreedTexts(described.flatMap(({ drafts }) => drafts));
  return new Map(described.map(({ type, summary, drafts }) => [type, [summary, tableOf(drafts, agreed)]]));
}
