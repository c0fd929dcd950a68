// Compares one instance's values in a plan and in a preview, leaf by leaf.
import { isDeepStrictEqual } from "node:util";
import type { Path } from "../../../src/hcl/ast";
import type { RawAttribute, RawBlock } from "../../../src/schema/raw";
import type { CtyType, Nesting } from "../../../src/schema/types";
import { isFields } from "../../../src/terraform/read-json";
import type { ResourceChange } from "./plan";

export type Verdict =
  /** The plan knows the value, and the preview has the same. */
  | "same"
  /** The plan knows the value, and the preview doesn't. */
  | "unknown"
  | "wrong"
  /** The plan marks the value as sensitive, so the preview need not show it. */
  | "sensitive"
  /** The plan marks the value as sensitive, and the preview shows it. */
  | "disclosed"
  /** The preview knows a value that the plan doesn't, so there is nothing to check it against. */
  | "unconfirmed";

export interface Finding {
  readonly verdict: Verdict;
  readonly path: Path;
  /** How many of the plan's configured values this is about. */
  readonly leaves: number;
  readonly planned: unknown;
  readonly previewed: unknown;
}

/** What a schema says of a place in a value. Without a schema it says nothing. */
interface Shape {
  readonly kind: "other" | "set" | "map" | "object";
  /** Nested blocks, of which a plan lists none as `[]` though nothing was configured. */
  readonly isBlocks?: boolean;
  readonly writeOnly?: boolean | undefined;
  inner(key: string | number): Shape;
}

const ANY: Shape = { kind: "other", inner: () => ANY };

function typeShape(type: CtyType | undefined): Shape {
  if (type === undefined || typeof type === "string") return ANY;
  if (type[0] === "object") return { kind: "object", inner: (key) => typeShape(type[1][key]) };
  if (type[0] === "tuple") return { kind: "other", inner: (key) => typeShape(type[1][Number(key)]) };
  return { kind: type[0] === "list" ? "other" : type[0], inner: () => typeShape(type[1]) };
}

function nestedShape(nesting: Nesting, block: RawBlock): Shape {
  if (nesting === "single" || nesting === "group") return blockShape(block);
  return { kind: nesting === "list" ? "other" : nesting, inner: () => blockShape(block) };
}

function attributeShape({ type, nested_type: nested, write_only: writeOnly }: RawAttribute): Shape {
  return { ...(nested ? nestedShape(nested.nesting_mode, nested) : typeShape(type)), writeOnly };
}

function blockShape({ attributes, block_types: blocks }: RawBlock): Shape {
  return {
    kind: "object",
    inner(key) {
      const nested = blocks?.[key];
      if (nested) return { ...nestedShape(nested.nesting_mode, nested.block), isBlocks: true };
      return attributeShape(attributes?.[key] ?? {});
    },
  };
}

/** One place in a change. `unknown` and `sensitive` mirror the value's structure, down to a `true`. */
interface Side {
  readonly value: unknown;
  readonly unknown: unknown;
  readonly sensitive: unknown;
}

interface Place {
  readonly path: Path;
  readonly shape: Shape;
  readonly plan: Side;
  /** The value in the plan's last run. */
  readonly again: unknown;
  readonly preview: Side;
  /** Terraform marks a whole set if anything in it is sensitive, so its other values may well be shown. */
  readonly inSensitiveSet: boolean;
}

function member(value: unknown, key: string | number): unknown {
  if (Array.isArray(value)) return value[Number(key)];
  return isFields(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function inside({ value, unknown, sensitive }: Side, key: string | number): Side {
  return {
    value: member(value, key),
    unknown: unknown === true || member(unknown, key),
    sensitive: sensitive === true || member(sensitive, key),
  };
}

function keysOf({ value, unknown }: Side): (string | number)[] {
  if (Array.isArray(value)) return [...value.keys()];
  if (!isFields(value)) return [];
  const unknownKeys = isFields(unknown) ? Object.keys(unknown).filter((key) => unknown[key] === true) : [];
  return [...new Set([...Object.keys(value), ...unknownKeys])];
}

function step(place: Place, key: string | number, previewKey = key): Place {
  const { path, shape, plan, again, preview } = place;
  return {
    path: [...path, key],
    shape: shape.inner(key),
    plan: inside(plan, key),
    again: member(again, key),
    preview: inside(preview, previewKey),
    inSensitiveSet: place.inSensitiveSet || (shape.kind === "set" && plan.sensitive === true),
  };
}

/** Text that a mock made up differs between the runs, and may sort elsewhere in a set. */
function isRandom({ plan, again, shape }: Place): boolean {
  return (keysOf(plan).length === 0 || shape.kind === "set") && !isDeepStrictEqual(plan.value, again);
}

function isNothing({ value }: Side, { isBlocks }: Shape): boolean {
  return value === null || value === undefined || (isBlocks === true && isDeepStrictEqual(value, []));
}

/**
 * Under mocks a provider adds no defaults, and a plan leaves all that is computed unknown. So every value that it
 * knows, other than null, is a configured one. An empty collection is one value.
 */
function configuredLeaves(place: Place): Place[] {
  const { plan, shape } = place;
  if (plan.unknown === true || isNothing(plan, shape) || isRandom(place)) return [];
  const keys = keysOf(plan);
  return keys.length === 0 ? [place] : keys.flatMap((key) => configuredLeaves(step(place, key)));
}

function finding(verdict: Verdict, { path, plan, preview }: Place, leaves: number): Finding {
  return { verdict, path, leaves, planned: plan.value, previewed: preview.value };
}

function notShown(place: Place): Finding[] {
  return configuredLeaves(place).map((leaf) =>
    finding(leaf.plan.sensitive === true ? "sensitive" : "unknown", leaf, 1),
  );
}

function wrong(place: Place): Finding[] {
  return [finding("wrong", place, notShown(place).filter(({ verdict }) => verdict === "unknown").length)];
}

export function countOf(findings: readonly Finding[], verdict: Verdict): number {
  return findings.filter((each) => each.verdict === verdict).length;
}

/** Pairs the items of two sets of one size, the best fitting first. */
function compareSets(place: Place, size: number): Finding[] {
  const indices = [...Array(size).keys()];
  const pairs = indices
    .flatMap((planned) =>
      indices.map((previewed) => {
        const findings = compare(step(place, planned, previewed));
        return {
          planned,
          previewed,
          findings,
          wrong: countOf(findings, "wrong"),
          same: countOf(findings, "same"),
        };
      }),
    )
    .sort((a, b) => a.wrong - b.wrong || b.same - a.same);
  const [plannedLeft, previewedLeft] = [new Set(indices), new Set(indices)];
  return pairs.flatMap(({ planned, previewed, findings }) => {
    if (!plannedLeft.has(planned) || !previewedLeft.has(previewed)) return [];
    plannedLeft.delete(planned);
    previewedLeft.delete(previewed);
    return findings;
  });
}

function compareLeaves(place: Place): Finding[] {
  const { plan, preview } = place;
  if (!isDeepStrictEqual(plan.value, preview.value)) return wrong(place);
  if (plan.sensitive !== true) return [finding("same", place, 1)];
  const harmless = place.inSensitiveSet || typeof plan.value === "object";
  return [finding(harmless ? "sensitive" : "disclosed", place, 1)];
}

function compareEntries(place: Place): Finding[] {
  const { plan, preview, shape } = place;
  return [...new Set([...keysOf(plan), ...keysOf(preview)])].flatMap((key) => {
    const inner = step(place, key);
    // An argument that is left out is not known, but a map that lacks a key is another map.
    const lacksKey = shape.kind === "map" && !keysOf(preview).includes(key);
    const needsKey =
      inner.plan.value !== null && inner.plan.sensitive !== true && inner.preview.sensitive !== true;
    return lacksKey && needsKey ? wrong(inner) : compare(inner);
  });
}

function compare(place: Place): Finding[] {
  const { plan, preview, shape } = place;
  const isHidden = preview.value === null && (plan.sensitive === true || preview.sensitive === true);
  if (preview.unknown === true || preview.value === undefined || isHidden) return notShown(place);
  if (plan.unknown === true || isRandom(place))
    return preview.value === null ? [] : [finding("unconfirmed", place, 0)];
  if (isNothing(plan, shape)) {
    if (isNothing(preview, shape)) return [];
    return [finding(shape.writeOnly ? "disclosed" : "wrong", place, 0)];
  }
  if (Array.isArray(plan.value) && Array.isArray(preview.value)) {
    const size = plan.value.length;
    if (size !== preview.value.length) return wrong(place);
    if (size === 0) return compareLeaves(place);
    return shape.kind === "set"
      ? compareSets(place, size)
      : keysOf(plan).flatMap((key) => compare(step(place, key)));
  }
  if (!isFields(plan.value) || !isFields(preview.value)) return compareLeaves(place);
  if (keysOf(plan).length > 0) return compareEntries(place);
  return keysOf(preview).length > 0 ? wrong(place) : compareLeaves(place);
}

function sideOf(item: ResourceChange | undefined): Side {
  return {
    value: item?.change.after,
    unknown: item?.change.after_unknown,
    sensitive: item?.change.after_sensitive,
  };
}

/** `again` is the same instance in the plan's last run. An instance that the preview lacks has no known value. */
export function compareValues(
  planned: ResourceChange,
  again: ResourceChange | undefined,
  previewed: ResourceChange | undefined,
  schema: RawBlock | undefined,
): Finding[] {
  return compare({
    path: [],
    shape: schema ? blockShape(schema) : ANY,
    plan: sideOf(planned),
    again: again?.change.after,
    preview: sideOf(previewed),
    inSensitiveSet: false,
  });
}
