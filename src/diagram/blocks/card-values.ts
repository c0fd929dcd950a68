/** What a card says of a block's values and instances, read from the preview. */
import { rangesOf } from "../../cloud/networks";
import type { Attribute } from "../../hcl/ast";
import { formatCidr } from "../../schema/ip";
import { sizeOfExpansion } from "../../terraform/preview/expansion";
import { evaluateIn, valuesAt } from "../../terraform/preview/read";
import type { ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import type { Block } from "../../terraform/types";
import { displayValue } from "../../terraform/values/display";
import { deepMarks, hasAssumed, hasSensitive } from "../../terraform/values/marks";
import type { Value } from "../../terraform/values/value";
import { counted, listed } from "../../terraform/wording";
import { cardOf, looksSecret } from "./card";

export interface Row {
  readonly name: string;
  readonly value: string;
  /** The value isn't known, so this is its expression. */
  readonly isCode: boolean;
  /** It rests on an assumption. */
  readonly assumed?: boolean;
}

export interface Repetition {
  /** "×3" or "for each". */
  readonly label: string;
  /** A sentence on the number, or on what it waits for. */
  readonly detail: string;
  /** It may have several instances, and is drawn as a stack of cards. */
  readonly stacked: boolean;
}

/** Stands before a value that rests on an assumption. */
export const ASSUMED_MARK = "≈";

const MAX_CHARACTERS = 80;
const MAX_RANGES = 2;
const SOURCE_CHARACTERS = 30;
const MAX_INSTANCES_READ = 32;

export function sourceOf(block: Block, { value }: Attribute): string {
  return block.segment.text.slice(value.start, value.end).replace(/\s+/g, " ");
}

/** A known string, number or boolean that is not sensitive. */
export function plainText(value: Value | undefined): string | undefined {
  if (!value || !("value" in value) || value.marks?.sensitive) return undefined;
  return value.kind === "string" ? value.value : displayValue(value);
}

/** The password and the query of a URL may be credentials, as in a module's source. */
function withoutCredentials(text: string): string {
  return text.replace(/\/\/[^/\s]*@/g, "//").replace(/\?(?!ref=[^&]*$)\w+=.*/, "");
}

/** It is the end of a module's source that says which module it is. */
function shortSource(source: string): string {
  const parts = source.replace(/\?ref=.*/, "").split("/");
  let start = 0;
  while (start < parts.length - 1 && parts.slice(start).join("/").length > SOURCE_CHARACTERS) start++;
  return `${start > 0 ? "…/" : ""}${parts.slice(start).join("/")}`.slice(0, MAX_CHARACTERS);
}

/** A variable that is named like a secret may be one without saying so. */
function readsSecret(block: Block, name: string, values: readonly Value[]): boolean {
  const read = [
    ...block.references.flatMap(({ path, address }) => (path[0] === name ? [address] : [])),
    ...values
      .flatMap((value) => deepMarks(value)?.origins ?? [])
      .flatMap(({ kind, address }) => (kind === "variable" ? [address] : [])),
  ];
  return read.some((address) => looksSecret(address.replace(/.*\./, "")));
}

/** An argument's value in the instance at a position, or else in each of the first instances. */
function valuesOf(module: ModuleInstance, block: Block, attribute: Attribute, position?: number): Value[] {
  const { address } = block;
  // The preview knows only the first of several blocks with one address.
  if (module.layersAt(address)[0]?.id !== block.id) return [evaluateIn(module, attribute.value)];
  if (block.kind === "variable") return [module.valueOf(address).value];
  const length = Math.min(MAX_INSTANCES_READ, Math.max(1, sizeOfExpansion(module.expansionOf(address))));
  const positions = position === undefined ? Array.from({ length }, (_, index) => index) : [position];
  return positions.flatMap((index) => valuesAt(module, address, [attribute.name], index));
}

function rowOf(module: ModuleInstance, block: Block, attribute: Attribute, position?: number): Row {
  const values = valuesOf(module, block, attribute, position);
  const name = block.kind === "variable" ? "value" : attribute.name;
  const source = sourceOf(block, attribute);
  const isDuplicateVariable = block.kind === "variable" && module.layersAt(block.address)[0]?.id !== block.id;
  if (values.some(hasSensitive) || isDuplicateVariable || /\bsensitive\s*\(/.test(source))
    return { name, value: "••••••", isCode: true };
  const texts = values.map((value) => (value.kind === "null" ? "null" : plainText(value)));
  const known = texts.length > 0 && !texts.includes(undefined) && !readsSecret(block, name, values);
  // The quotes of a template would take the room of what it says.
  const code = attribute.value.kind === "template" ? source.slice(1, -1) : source;
  const shown = known ? [...new Set(texts)] : [block.kind === "variable" ? "not known yet" : code];
  const text = shown.map((each) => withoutCredentials(each || '""')).join(", ");
  return {
    name,
    value: name === "source" ? shortSource(text) : text.slice(0, MAX_CHARACTERS),
    isCode: !known || text === "null",
    ...(known && values.some(hasAssumed) && { assumed: true }),
  };
}

/** A module passes most arguments on as null, which is to leave them unset, so others take their rows. */
export function rowsOf(module: ModuleInstance, block: Block, position?: number): Row[] {
  const card = cardOf(block);
  const rows: Row[] = [];
  for (const attribute of card.candidates) {
    if (rows.length === card.rows) break;
    const row = rowOf(module, block, attribute, position);
    if (!row.isCode || row.value !== "null" || block.kind === "variable") rows.push(row);
  }
  return rows;
}

export function repetitionOf(module: ModuleInstance, { address, kind }: Block): Repetition | undefined {
  if (kind !== "resource" && kind !== "data" && kind !== "ephemeral" && kind !== "module") return undefined;
  const expansion = module.expansionOf(address);
  if (expansion.kind === "single") return undefined;
  if (expansion.kind === "unknown") {
    const [waitsFor] = expansion.marks?.missing ?? [];
    const argument = expansion.argument.replace("_", " ");
    const label = waitsFor?.kind === "variable" ? `${argument} needs ${waitsFor.name}` : `${argument} ?`;
    return { label, detail: expansion.reason, stacked: expansion.argument !== "enabled" };
  }
  const size = sizeOfExpansion(expansion);
  const assumed = expansion.marks?.assumed.map(({ name }) => name) ?? [];
  const [mark, caveat] = assumed.length > 0 ? [ASSUMED_MARK, `, assuming ${listed(assumed)}`] : ["×", ""];
  return {
    label: `${expansion.kind === "for_each" ? "for each " : ""}${mark}${size}`,
    detail: `${counted(size, "instance")} in this environment${caveat}.`,
    stacked: size > 1,
  };
}

/** The address ranges of a network's or a subnet's instances. */
export function rangeOf(instances: readonly ResourceInstance[]): string | undefined {
  const all = instances.flatMap(rangesOf);
  const ranges = [...new Set(all.map(({ cidr }) => formatCidr(cidr)))];
  if (ranges.length === 0) return undefined;
  const text = ranges.length > MAX_RANGES ? `${ranges[0]} +${ranges.length - 1}` : ranges.join(", ");
  return all.some(({ value }) => hasAssumed(value)) ? `${ASSUMED_MARK} ${text}` : text;
}
