import type { Path } from "../../hcl/ast";
import type { CtyType } from "../../schema/types";
import { CHARACTERS_PER_ELEMENT, MAX_DEPTH, requireRoom, requireRoomForText } from "./budget";
import { sameType, weightOf } from "./cty";
import { giveUp } from "./fault";
import { compare, type Float, formatFloat, fromInteger, isManageable } from "./float";

/** An input that the preview has no value for, or has assumed one for. */
export interface Input {
  readonly kind: "variable" | "lookup" | "module" | "file";
  /** Without instance keys: `var.a`, `module.m.data.aws_ami.b.id`, `module.remote.output`, or a file's path. */
  readonly name: string;
}

/** A block's address within its module, and one of its instances. */
export interface AddressStep {
  readonly address: string;
  /** Undefined for a block that doesn't repeat, and for a placeholder. */
  readonly key: string | number | undefined;
}

/** A root variable, or an attribute of a resource instance or of a module that is not installed. */
export interface Origin {
  readonly kind: "variable" | "resource" | "module";
  /** `var.a`, `module.net.aws_subnet.private["a"]`. */
  readonly address: string;
  readonly attribute: string | undefined;
  /** The address and the attribute together. */
  readonly name: string;
  /** The address in pieces: the calls that lead from the root, and last the block itself. */
  readonly steps: readonly AddressStep[];
}

/** `marks.ts` says how these pass from value to value. */
export interface Marks {
  readonly sensitive: boolean;
  /** The assumptions that it rests on. */
  readonly assumed: readonly Input[];
  /** What it is a copy of, or was computed from. */
  readonly origins: readonly Origin[];
  /** The inputs for lack of which it is unknown. */
  readonly missing: readonly Input[];
  /** Only in a forecast: a real plan would show it, or what it rests on, as "known after apply". */
  readonly pending?: "sure" | "maybe" | undefined;
}

/** Where a value was made. It has only been passed along since. */
export type Source =
  | { readonly kind: "block"; readonly dir: string; readonly blockId: string; readonly path: Path }
  | { readonly kind: "variable-file"; readonly file: string; readonly path: Path }
  | { readonly kind: "attribute"; readonly origin: Origin };

interface Traced {
  readonly marks?: Marks | undefined;
  readonly source?: Source | undefined;
}

/** Worked out when a collection is built, since values share parts and a walk could take for ever. */
interface Measures extends Traced {
  readonly size: number;
  readonly depth: number;
  /** Nothing inside it is unknown. */
  readonly known: boolean;
  /** The `TRAITS` of everything inside it. */
  readonly inside: number;
}

/** Bits for what is asked of a whole value at nearly every step, so that the answer takes no walk. */
export const TRAITS = { marked: 1, sensitive: 2, assumed: 4, pending: 8, lacksFingerprint: 16 } as const;

export type Sequence = Measures & { readonly items: readonly Value[] } & (
    | { readonly kind: "list" | "set"; readonly element: CtyType }
    /** `mayBeSet`: it is the result of a conditional whose other result is of an unknown type. */
    | { readonly kind: "tuple"; readonly mayBeSet?: boolean | undefined }
  );

/** `entries` are in no particular order; `sortedEntries` gives Terraform's. */
export type Mapping = Measures & { readonly entries: ReadonlyMap<string, Value> } & (
    | { readonly kind: "map"; readonly element: CtyType }
    | { readonly kind: "object" }
  );

/** A piece of a string that is known only in part: text, or the unknown value that stands there. */
export type Piece = string | Value;

export type Value = Traced &
  (
    | {
        readonly kind: "unknown";
        readonly type: CtyType;
        readonly pieces?: readonly Piece[] | undefined;
        /** See `fingerprint.ts`. */
        readonly fingerprint?: string | undefined;
      }
    | { readonly kind: "null"; readonly type: CtyType }
    | { readonly kind: "string"; readonly value: string }
    | { readonly kind: "number"; readonly value: Float }
    | { readonly kind: "bool"; readonly value: boolean }
    | Sequence
    | Mapping
  );

export type Entries = Iterable<readonly [string, Value]>;

export const UNKNOWN: Value = { kind: "unknown", type: "dynamic" };
export const NULL: Value = { kind: "null", type: "dynamic" };

/** A larger type is forgotten, which only ever lets more pass. */
const MAX_TYPE_WEIGHT = 1000;

export function unknown(type: CtyType): Value {
  return type === "dynamic" || weightOf(type) > MAX_TYPE_WEIGHT ? UNKNOWN : { kind: "unknown", type };
}

export function nullOf(type: CtyType): Value {
  return weightOf(type) > MAX_TYPE_WEIGHT ? NULL : { kind: "null", type };
}

/** For text that is in Unicode's composed form already. */
export function composedString(value: string): Value {
  requireRoomForText(value.length);
  return { kind: "string", value };
}

export function string(value: string): Value {
  return composedString(value.normalize());
}

/** Indexes and counts are made far more often than any other number, and are slow to make. */
const SMALL_NUMBERS = Array<Value | undefined>(1025);

export function number(value: Float | bigint | number): Value {
  if (typeof value === "number" && value >= 0 && value < SMALL_NUMBERS.length)
    return (SMALL_NUMBERS[value] ??= { kind: "number", value: fromInteger(value) });
  const float = typeof value === "object" ? value : fromInteger(value);
  return isManageable(float) ? { kind: "number", value: float } : giveUp();
}

export function bool(value: boolean): Value {
  return { kind: "bool", value };
}

export function isSequence(value: Value): value is Sequence {
  const { kind } = value;
  return kind === "tuple" || kind === "list" || kind === "set";
}

export function isMapping(value: Value): value is Mapping {
  const { kind } = value;
  return kind === "object" || kind === "map";
}

export function isCollection(value: Value): value is Sequence | Mapping {
  return isMapping(value) || isSequence(value);
}

export function isKnown(value: Value): boolean {
  return isCollection(value) ? value.known : value.kind !== "unknown";
}

/** Neither its value nor its type is known. */
export function isUntyped(value: Value): boolean {
  return value.kind === "unknown" && value.type === "dynamic";
}

export function hasParts(value: Value): boolean {
  return isSequence(value) ? value.items.length > 0 : isMapping(value) && value.entries.size > 0;
}

export function partsOf(value: Value): readonly Value[] {
  if (isSequence(value)) return value.items;
  return isMapping(value) ? [...value.entries.values()] : [];
}

/** The `TRAITS` of a value and of everything in it. */
export function traitsOf(value: Value): number {
  const { marks } = value;
  let traits = isCollection(value) ? value.inside : 0;
  if (value.kind === "unknown" && value.fingerprint === undefined) traits |= TRAITS.lacksFingerprint;
  if (!marks) return traits;
  if (marks.sensitive) traits |= TRAITS.sensitive;
  if (marks.assumed.length > 0) traits |= TRAITS.assumed;
  if (marks.pending) traits |= TRAITS.pending;
  return traits | TRAITS.marked;
}

/** Whether something inside a collection has marks. */
export function hasMarkedParts(value: Value): boolean {
  return isCollection(value) && (value.inside & TRAITS.marked) !== 0;
}

/**
 * A copy with other marks and another source. Values are copied more often than anything else is done, and
 * spreading objects of this many shapes is several times slower than spelling each out.
 */
export function traced(value: Value, marks: Marks | undefined, source: Source | undefined): Value {
  if (isSequence(value)) return sequenceLike(value, value.items, value, marks, source);
  if (isMapping(value)) return mappingLike(value, value.entries, value, marks, source);
  if (value.kind === "null") return { kind: "null", type: value.type, marks, source };
  if (value.kind !== "unknown") return { kind: value.kind, value: value.value, marks, source } as Value;
  const { type, pieces, fingerprint } = value;
  return { kind: "unknown", type, pieces, fingerprint, marks, source };
}

type KindOf<Collection> = Collection extends unknown
  ? Pick<Collection, Extract<keyof Collection, "kind" | "element" | "mayBeSet">>
  : never;

function sequenceLike(
  like: KindOf<Sequence>,
  items: readonly Value[],
  { size, depth, known, inside }: Measures,
  marks?: Marks,
  source?: Source,
): Sequence {
  return like.kind === "tuple"
    ? { kind: "tuple", mayBeSet: like.mayBeSet, items, size, depth, known, inside, marks, source }
    : { kind: like.kind, element: like.element, items, size, depth, known, inside, marks, source };
}

function mappingLike(
  like: KindOf<Mapping>,
  entries: ReadonlyMap<string, Value>,
  { size, depth, known, inside }: Measures,
  marks?: Marks,
  source?: Source,
): Mapping {
  return like.kind === "object"
    ? { kind: "object", entries, size, depth, known, inside, marks, source }
    : { kind: "map", element: like.element, entries, size, depth, known, inside, marks, source };
}

/** The same kind of collection, with each part replaced by one of the same type. */
export function mapParts(value: Value, change: (part: Value, step: string | number) => Value): Value {
  const { marks, source } = value;
  if (isSequence(value)) {
    const items = value.items.map(change);
    return sequenceLike(value, items, measure(items, "dynamic", false), marks, source);
  }
  if (!isMapping(value)) return value;
  const entries = new Map<string, Value>();
  value.entries.forEach((part, key) => entries.set(key, change(part, key)));
  return mappingLike(value, entries, measure(entries.values(), "dynamic", false), marks, source);
}

export function sizeOf(value: Value): number {
  if (value.kind === "string") return 1 + value.value.length / CHARACTERS_PER_ELEMENT;
  if (value.kind === "unknown" || value.kind === "null")
    return 1 + weightOf(value.type) / CHARACTERS_PER_ELEMENT;
  return isCollection(value) ? value.size : 1;
}

function measure(parts: Iterable<Value>, element: CtyType = "dynamic", limited = true): Measures {
  let size = weightOf(element);
  let depth = 1;
  let known = true;
  let inside = 0;
  for (const part of parts) {
    size += sizeOf(part);
    if (isCollection(part)) depth = Math.max(depth, part.depth + 1);
    known &&= isKnown(part);
    inside |= traitsOf(part);
  }
  if (limited) requireRoom(size);
  if (limited && depth > MAX_DEPTH) giveUp();
  return { size, depth, known, inside };
}

const TUPLE = { kind: "tuple" } as const;
const OBJECT = { kind: "object" } as const;

export function tuple(items: readonly Value[]): Sequence {
  return sequenceLike(TUPLE, items, measure(items));
}

export function list(element: CtyType, items: readonly Value[]): Sequence {
  return sequenceLike({ kind: "list", element }, items, measure(items, element));
}

export function stringList(texts: readonly string[]): Sequence {
  requireRoom(texts.length);
  return list("string", texts.map(string));
}

export function set(element: CtyType, members: readonly Value[]): Sequence {
  const items = distinct(members).sort(setOrder);
  return sequenceLike({ kind: "set", element }, items, measure(items, element));
}

export function object(members: Entries): Mapping {
  const entries = new Map(members);
  return mappingLike(OBJECT, entries, measure(entries.values()));
}

export function map(element: CtyType, members: Entries): Mapping {
  const entries = new Map(members);
  return mappingLike({ kind: "map", element }, entries, measure(entries.values(), element));
}

/** For the instances or the nested blocks of a block, which have a limit of their own. */
export function tupleOfAnySize(items: readonly Value[]): Sequence {
  return sequenceLike(TUPLE, items, measure(items, "dynamic", false));
}

export function objectOfAnySize(entries: ReadonlyMap<string, Value>): Mapping {
  return mappingLike(OBJECT, entries, measure(entries.values(), "dynamic", false));
}

export function typeOf(value: Value): CtyType {
  switch (value.kind) {
    case "unknown":
    case "null":
      return value.type;
    case "list":
    case "set":
    case "map":
      return [value.kind, value.element];
    case "tuple":
      return ["tuple", value.items.map(typeOf)];
    case "object":
      return ["object", Object.fromEntries([...value.entries].map(([name, item]) => [name, typeOf(item)]))];
    default:
      return value.kind;
  }
}

/** By code point, as Go compares strings; JavaScript's own order puts emoji before U+FFFF. */
export function compareText(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

export function sortedEntries(value: Mapping): [string, Value][] {
  return [...value.entries].sort(([a], [b]) => compareText(a, b));
}

function entriesKey(value: Mapping, itemKey: (item: Value) => string): string {
  const entries = sortedEntries(value).map(([name, item]) => `${JSON.stringify(name)}:${itemKey(item)};`);
  return `{${entries.join("")}}`;
}

/** Equal for known values of one type just when the values are. */
export function keyOf(value: Value): string {
  if (isSequence(value)) return `[${value.items.map((item) => `${keyOf(item)};`).join("")}]`;
  if (isMapping(value)) return entriesKey(value, keyOf);
  if (value.kind === "number") return formatFloat(value.value);
  return "value" in value ? JSON.stringify(value.value) : value.kind;
}

/** Unknown values are all kept, since they may differ. */
export function distinct(items: readonly Value[]): Value[] {
  return [...new Map(items.map((item, i) => [isKnown(item) ? keyOf(item) : i, item])).values()];
}

function setOrder(a: Value, b: Value): number {
  const rank = (value: Value): number => (value.kind === "null" ? 2 : value.kind === "unknown" ? 1 : 0);
  if (rank(a) + rank(b) > 0) return rank(a) - rank(b);
  if (a.kind === "string" && b.kind === "string") return compareText(a.value, b.value);
  if (a.kind === "number" && b.kind === "number") return compare(a.value, b.value);
  return compareText(hashOf(a), hashOf(b));
}

/** What Terraform orders a set of collections by. */
export function hashOf(value: Value): string {
  if (isSequence(value)) {
    const items = value.items.map((item) => `${hashOf(item)};`).join("");
    return value.kind === "tuple" ? `<${items}>` : `[${items}]`;
  }
  if (value.kind === "object") {
    const members = sortedEntries(value).map(([, item]) => `${hashOf(item)};`);
    return `<${members.join("")}>`;
  }
  if (value.kind === "map") return entriesKey(value, hashOf);
  if (value.kind === "bool") return value.value ? "T" : "F";
  if (value.kind === "unknown") return "?";
  return value.kind === "null" ? "~" : keyOf(value);
}

export function equals(a: Value, b: Value): Value {
  if (!isKnown(a) || !isKnown(b)) return unknown("bool");
  if (a.kind === "null" || b.kind === "null") return bool(a.kind === b.kind);
  return bool(sameType(typeOf(a), typeOf(b)) && keyOf(a) === keyOf(b));
}
