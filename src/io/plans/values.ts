/** Turns the JSON of a plan or a state into values. This is the border: no secret gets past it. */
import type { BlockSchema, CtyType, TypeSchema } from "../../schema/types";
import { isSecretName } from "../../terraform/changes/secret-text";
import { secret } from "../../terraform/changes/secrets";
import { isFields } from "../../terraform/read-json";
import { MAX_DEPTH } from "../../terraform/values/budget";
import { parseDecimal } from "../../terraform/values/float";
import { PENDING } from "../../terraform/values/marks";
import {
  bool,
  NULL,
  objectOfAnySize,
  tupleOfAnySize,
  UNKNOWN,
  type Value,
} from "../../terraform/values/value";

/** What is known about one place in the JSON. Masks have the JSON's shape, with `true` where they hold. */
export interface Place {
  readonly type?: CtyType | undefined;
  /** The schema of the object here, or of each object in the list here. */
  readonly block?: BlockSchema | undefined;
  readonly sensitive: readonly unknown[];
  readonly unknown?: unknown;
  readonly depth: number;
}

export function placeOf(
  schema: TypeSchema | undefined,
  type: string,
  masks: readonly unknown[],
  unknown?: unknown,
): Place {
  // Terraform doesn't mark the copy that this resource makes of its input.
  const copies = type === "terraform_data" ? masks.map((mask) => ({ output: partOf(mask, "input") })) : [];
  return { block: schema?.block, sensitive: [...masks, ...copies], unknown, depth: 0 };
}

function partOf(json: unknown, step: string | number): unknown {
  const isThere = typeof json === "object" && json !== null && Object.hasOwn(json, step);
  return isThere ? (json as Record<string | number, unknown>)[step] : undefined;
}

function partType(type: CtyType | undefined, step: string | number): CtyType | undefined {
  if (type === undefined || typeof type === "string") return undefined;
  return type[0] === "tuple" || type[0] === "object"
    ? (partOf(type[1], step) as CtyType | undefined)
    : type[1];
}

function inside(
  { type, block, sensitive, unknown, depth }: Place,
  step: string | number,
  part: unknown,
): Place {
  const isMember = typeof step === "string" && type?.[0] !== "map";
  const attribute = isMember ? block?.attributes.get(step) : undefined;
  const isSecret =
    attribute?.sensitive || attribute?.writeOnly || (typeof part === "string" && isSecretName(step));
  return {
    type: attribute?.type ?? partType(type, step),
    block: isMember ? (block?.blocks.get(step) ?? attribute?.nested)?.block : block,
    sensitive: isSecret || sensitive.includes(true) ? [true] : sensitive.map((mask) => partOf(mask, step)),
    unknown: partOf(unknown, step),
    depth: depth + 1,
  };
}

function stepsOf(json: unknown): (string | number)[] {
  return Array.isArray(json) ? [...json.keys()] : isFields(json) ? Object.keys(json) : [];
}

/** Shorter secrets are masked only where they are marked: `true` or `5432` would be found everywhere. */
const MIN_COPY = 6;
const MIN_EMBEDDED = 10;

const startOf = (hash: number, code: number): number => (hash << 8) | (code & 0xff);

/** Providers copy secrets into attributes that are not marked. So all are collected first, and then looked for in all text. */
export class Secrets {
  readonly #texts = new Set<string>();
  /** By the first four characters. */
  readonly #lengths = new Map<number, Set<number>>();

  collect(json: unknown, place: Place = { sensitive: [true], depth: 0 }): void {
    if (typeof json === "string" && json.length >= MIN_COPY && place.sensitive.includes(true))
      this.#add(json);
    if (typeof json !== "object" || place.depth > MAX_DEPTH) return;
    for (const step of stepsOf(json)) {
      const part = partOf(json, step);
      const mayHoldText =
        typeof part === "string" ? part.length >= MIN_COPY : typeof part === "object" && part !== null;
      if (mayHoldText) this.collect(part, inside(place, step, part));
    }
  }

  #add(text: string): void {
    this.#texts.add(text);
    if (text.length < MIN_EMBEDDED) return;
    const start = [0, 1, 2, 3].reduce((hash, i) => startOf(hash, text.charCodeAt(i)), 0);
    this.#lengths.set(start, (this.#lengths.get(start) ?? new Set<number>()).add(text.length));
  }

  #isIn(text: string): boolean {
    if (this.#texts.has(text)) return true;
    for (let end = 0, hash = 0; this.#lengths.size > 0 && end <= text.length - MIN_EMBEDDED + 3; end++) {
      hash = startOf(hash, text.charCodeAt(end));
      const lengths = end >= 3 ? this.#lengths.get(hash) : undefined;
      for (const length of lengths ?? []) {
        if (end - 3 + length <= text.length && this.#texts.has(text.slice(end - 3, end - 3 + length)))
          return true;
      }
    }
    return false;
  }

  /** The value at a place, with every secret in it replaced by an unknown value. */
  masked(json: unknown, place: Place): Value {
    const isMarked = place.sensitive.includes(true);
    if (place.unknown === true) return { ...UNKNOWN, marks: { ...PENDING, sensitive: isMarked } };
    if (place.depth > MAX_DEPTH) return UNKNOWN;
    const value = converted(json, place, isMarked ? plain : (part, inner) => this.masked(part, inner));
    const isEmpty =
      value.kind === "null" || json === "" || (typeof json === "object" && stepsOf(json).length === 0);
    return !isEmpty && (isMarked || (typeof json === "string" && this.#isIn(json))) ? secret(value) : value;
  }
}

function plain(json: unknown, place: Place): Value {
  return place.unknown === true || place.depth > MAX_DEPTH ? UNKNOWN : converted(json, place, plain);
}

/** It builds values by hand, since the evaluator's limits on size don't apply to a file. */
function converted(json: unknown, place: Place, convertPart: (json: unknown, place: Place) => Value): Value {
  const { type, block } = place;
  const partAt = (step: string | number): Value =>
    convertPart(partOf(json, step), inside(place, step, partOf(json, step)));
  if (typeof json === "string") return { kind: "string", value: json };
  if (typeof json === "boolean") return bool(json);
  if (typeof json === "number") {
    const value = parseDecimal(String(json));
    return value ? { kind: "number", value } : UNKNOWN;
  }
  if (Array.isArray(json)) {
    const items = tupleOfAnySize(json.map((_, index) => partAt(index)));
    const isTyped = typeof type === "object" && (type[0] === "list" || type[0] === "set") && !block;
    return isTyped ? { ...items, kind: type[0], element: type[1] } : items;
  }
  if (!isFields(json)) return NULL;
  // A plan leaves out of `after` what is known only after apply.
  const names = new Set([
    ...Object.keys(json),
    ...stepsOf(place.unknown).filter((name) => partOf(place.unknown, name) === true),
  ]);
  const members = objectOfAnySize(new Map([...names].map((name) => [String(name), partAt(name)])));
  return typeof type === "object" && type[0] === "map"
    ? { ...members, kind: "map", element: type[1] }
    : members;
}
