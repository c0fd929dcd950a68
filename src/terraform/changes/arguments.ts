/** Which arguments of an instance change, as its provider would see it. */
import type { Path } from "../../hcl/ast";
import {
  defaultOf,
  type Forces,
  forcesReplacement,
  isComputedBlock,
  type Setting,
  usesOlderSdk,
} from "../../schema/replacement";
import type { AttributeSchema, BlockSchema, Nesting, TypeSchema } from "../../schema/types";
import { formatFloat, parseDecimal } from "../values/float";
import { hasAssumed, hasSensitive, pendingIn, SENSITIVE, withMarks } from "../values/marks";
import {
  bool,
  compareText,
  hasParts,
  isCollection,
  isMapping,
  isSequence,
  type Mapping,
  NULL,
  number,
  string,
  type Value,
} from "../values/value";
import { arePlainlySame, compareValues, unmatched, type Verdict, worstOf } from "./compare-values";
import { isSecretName } from "./secret-text";
import { isNamedSecret, maskedSides, secret } from "./secrets";
import { compareSpellings } from "./spellings";
import type { ArgumentChange } from "./types";

/** Matching the blocks of a set that differ takes quadratic time. Past this many, they count as removed and added. */
const MAX_SET_MATCHES = 200;

export interface Difference extends ArgumentChange {
  /** Only its sensitivity changes. Terraform plans an update for that, and the provider sees none. */
  readonly marksOnly?: boolean;
}

export function primitive(value: string | number | boolean): Value {
  return typeof value === "string"
    ? string(value)
    : typeof value === "number"
      ? number(parseDecimal(String(value)) ?? 0)
      : bool(value);
}

function isEmpty(value: Value): boolean {
  if (value.kind === "number") return value.value.mantissa === 0n;
  return isCollection(value) ? !hasParts(value) : value.kind === "null" || ("value" in value && !value.value);
}

function argumentIn({ entries, marks }: Mapping, name: string, isSecret: boolean): Value | undefined {
  const value = entries.get(name);
  if (!value || value.kind === "null") return undefined;
  return withMarks(withMarks(value, marks), isSecret ? SENSITIVE : undefined);
}

/** Nested blocks that can be compared one by one. */
function isOpen(value: Value | undefined): boolean {
  return !value || (isCollection(value) && !value.marks?.sensitive);
}

function strongest(all: readonly Forces[]): Forces {
  return all.includes("yes") ? "yes" : all.includes("unknown") ? "unknown" : "no";
}

/** A change to an argument, with both values masked if either is a secret. */
export function argumentChange(
  path: Path,
  before: Value | undefined,
  after: Value | undefined,
  { forces, uncertain }: Pick<ArgumentChange, "forces" | "uncertain">,
  argumentPath?: Path,
): ArgumentChange {
  const [old, now] = maskedSides(before, after, path.at(-1));
  return { path, argumentPath, before: old, after: now, forces, uncertain };
}

class ArgumentComparison {
  readonly differences: Difference[] = [];
  /** Of the values, whatever their sensitivity. */
  verdict: Verdict = "same";
  private readonly olderSdk: boolean;

  /** A state has every attribute, and code only those that are written. */
  constructor(
    private readonly type: TypeSchema | undefined,
    private readonly fromState: boolean,
    private readonly verdictOnly = false,
  ) {
    this.olderSdk = type !== undefined && usesOlderSdk(type);
  }

  body(before: Mapping, after: Mapping, schema: BlockSchema | undefined, parent: Path): void {
    const names = [...after.entries.keys()];
    if (!this.fromState || schema)
      for (const name of before.entries.keys()) if (!after.entries.has(name)) names.push(name);
    for (const name of names) {
      if (this.verdictOnly && this.verdict === "differs") return;
      const isSecret = isNamedSecret(before, name) || isNamedSecret(after, name);
      const old = argumentIn(before, name, isSecret);
      const now = argumentIn(after, name, isSecret);
      if (old && now && arePlainlySame(old, now)) continue;
      const attribute = schema?.attributes.get(name);
      const nested = schema?.blocks.get(name) ?? attribute?.nested;
      const isSettable = attribute ? attribute.required || attribute.optional : nested;
      if (attribute?.writeOnly || (!isSettable && this.fromState && schema)) continue;
      const path = [...parent, name];
      if (nested && isOpen(old) && isOpen(now) && nested.nesting !== "map" && (now || !attribute?.computed))
        this.blocks(old, now, nested, path);
      else if (old || now) this.attribute(old, now, attribute, path);
    }
  }

  private report(
    path: Path,
    before: Value | undefined,
    after: Value | undefined,
    verdict: Verdict,
    forces?: Forces,
    argumentPath?: Path,
  ): void {
    if (verdict === "same") return;
    this.verdict = worstOf([this.verdict, verdict]);
    if (this.verdictOnly) return;
    const outcome = { forces: forces ?? forcesReplacement(this.type, path), uncertain: verdict === "maybe" };
    this.differences.push(argumentChange(path, before, after, outcome, argumentPath));
  }

  private attribute(
    before: Value | undefined,
    after: Value | undefined,
    schema: AttributeSchema | undefined,
    path: Path,
  ): void {
    if (!before || !after)
      return this.report(
        path,
        before,
        after,
        this.compareWithUnset(before, after, schema, path),
        this.forcesOfUnknownBlocks(before, after, path),
      );
    const verdict = compareValues(before, after, schema?.type === "dynamic" && !this.fromState);
    if (verdict === "same") {
      if (this.fromState || hasSensitive(before) === hasSensitive(after)) return;
      const change = argumentChange(path, secret(before), secret(after), { forces: "no", uncertain: false });
      return void this.differences.push({ ...change, marksOnly: true });
    }
    const lenient = this.olderSdk
      ? compareSpellings(before, after, String(path.at(-1)), this.fromState)
      : undefined;
    if (lenient) return this.report(path, before, after, lenient);
    const byKey = isMapping(before) && isMapping(after) && before.kind === "map" && after.kind === "map";
    if (
      !byKey ||
      before.marks?.sensitive ||
      after.marks?.sensitive ||
      after.marks?.pending ||
      isSecretName(path.at(-1)) ||
      [before, after].some((each) => isNamedSecret(each, "value"))
    )
      return this.report(path, before, after, verdict, this.forcesOfUnknownBlocks(before, after, path));
    for (const key of [...new Set([...before.entries.keys(), ...after.entries.keys()])].sort(compareText)) {
      const [old, now] = [before, after].map(({ entries, marks }) => {
        const value = entries.get(key);
        return value && withMarks(value, marks);
      });
      this.report(
        [...path, key],
        old,
        now,
        old && now ? compareValues(old, now) : "differs",
        undefined,
        path,
      );
    }
  }

  private forces(before: Value | undefined, after: Value | undefined, path: Path): Forces {
    return forcesReplacement(this.type, path, () => [
      this.settingOf(before, path),
      this.settingOf(after, path),
    ]);
  }

  private settingOf(given: Value | undefined, path: Path): Setting {
    const value = given ?? this.valueIfUnset(path);
    if (!value || value.kind === "unknown" || hasAssumed(value) || pendingIn(value)) return undefined;
    if (isEmpty(value)) return "";
    return value.kind === "string"
      ? value.value
      : value.kind === "number"
        ? formatFloat(value.value)
        : "true";
  }

  /** Undefined where the provider may give it a value that is not known here. */
  private valueIfUnset(path: Path): Value | undefined {
    const attribute = this.blockAt(path.slice(0, -1))?.attributes.get(String(path.at(-1)));
    if (!attribute) return isComputedBlock(this.type, path) ? undefined : NULL;
    const fallback = attribute.computed ? undefined : defaultOf(this.type, path);
    return fallback === undefined ? undefined : fallback === null ? NULL : primitive(fallback);
  }

  /** Any member may change in nested blocks that are unknown as a whole, as from a `dynamic` block. */
  private forcesOfUnknownBlocks(before: Value | undefined, after: Value | undefined, path: Path): Forces {
    const own = this.forces(before, after, path);
    const block = before?.kind === "unknown" || after?.kind === "unknown" ? this.blockAt(path) : undefined;
    if (!block) return own;
    const members = [...block.attributes.keys(), ...block.blocks.keys()];
    return own === "no" && members.every((name) => forcesReplacement(this.type, [...path, name]) === "no")
      ? "no"
      : "unknown";
  }

  private blockAt(path: Path): BlockSchema | undefined {
    return path.reduce<BlockSchema | undefined>(
      (block, step) =>
        typeof step === "number"
          ? block
          : (block?.blocks.get(step) ?? block?.attributes.get(step)?.nested)?.block,
      this.type?.block,
    );
  }

  /** An argument that is left out takes the provider's default or, if it is computed, keeps its value. */
  private compareWithUnset(
    before: Value | undefined,
    after: Value | undefined,
    schema: AttributeSchema | undefined,
    path: Path,
  ): Verdict {
    const given = before ?? after ?? NULL;
    if (after && pendingIn(after) === "sure") return "differs";
    if (after && this.fromState) return this.olderSdk && isEmpty(after) ? "same" : compareValues(NULL, after);
    const fallback = defaultOf(this.type, path);
    if (fallback !== undefined && fallback !== null)
      return before ? compareValues(before, primitive(fallback)) : compareValues(primitive(fallback), given);
    if (schema?.computed)
      return before && (this.olderSdk || fallback === null || this.fromState) ? "same" : "maybe";
    const mayBeDefault =
      fallback === undefined &&
      (given.kind === "bool" ||
        given.kind === "number" ||
        schema?.rules?.some(({ kind }) => kind === "one-of"));
    if (mayBeDefault && (this.olderSdk || !this.type)) return this.fromState ? "same" : "maybe";
    if (this.olderSdk && isEmpty(given)) return "same";
    // The older SDK lets a provider put values in the state that the code never gave.
    if (this.fromState && this.olderSdk) return "maybe";
    return before ? compareValues(before, NULL) : compareValues(NULL, given);
  }

  private blocks(
    before: Value | undefined,
    after: Value | undefined,
    { nesting, block }: { nesting: Nesting; block: BlockSchema },
    path: Path,
  ): void {
    const bodiesOf = (value: Value | undefined): readonly Value[] =>
      !value ? [] : isSequence(value) ? value.items.map((item) => withMarks(item, value.marks)) : [value];
    const [old, now] = [bodiesOf(before), bodiesOf(after)];
    const at = (index: number): Path =>
      nesting === "single" || nesting === "group" ? path : [...path, index];
    const computed = this.olderSdk ? isComputedBlock(this.type, path) : false;
    if (now.length === 0 && (computed || (this.fromState && computed === undefined))) return;
    // Blocks that the provider fills in may already be as the code now writes them.
    const isSure =
      now.length === 0
        ? computed === false && !(this.fromState && this.olderSdk)
        : old.length > 0 || !computed || this.fromState;
    const whole = (index: number, a: Value | undefined, b: Value | undefined, verdict: Verdict): void => {
      const forces = strongest([
        old.length === now.length ? "no" : this.forces(before, after, path),
        a ? this.forcesWithin(a, block, path) : "no",
        b ? this.forcesWithin(b, block, path) : "no",
      ]);
      this.report(at(index), a, b, verdict, forces, path);
    };
    if (nesting === "set" && old.length > 0 && now.length > 0) return this.set(old, now, block, path, whole);
    for (let index = 0; index < Math.max(old.length, now.length); index++) {
      const [a, b] = [old[index], now[index]];
      if (a && b && isMapping(a) && isMapping(b)) this.body(a, b, block, at(index));
      else whole(index, a, b, a && b ? compareValues(a, b) : isSure ? "differs" : "maybe");
    }
  }

  /** The blocks of a set have no identity: one that changes is removed and added. */
  private set(
    before: readonly Value[],
    after: readonly Value[],
    schema: BlockSchema,
    path: Path,
    whole: (index: number, a: Value | undefined, b: Value | undefined, verdict: Verdict) => void,
  ): void {
    const verdictOf = (a: Value, b: Value): Verdict => {
      if (!isMapping(a) || !isMapping(b)) return compareValues(a, b);
      const inner = new ArgumentComparison(this.type, this.fromState, true);
      inner.body(a, b, schema, [...path, 0]);
      return inner.verdict;
    };
    const positions = new Map(
      [...before.entries(), ...after.entries()].map(([index, body]) => [body, index]),
    );
    const { removed, added, pairs } = unmatched(before, after);
    for (const [a, b] of pairs) if (pendingIn(b)) whole(positions.get(b) ?? 0, a, b, verdictOf(a, b));
    const left = new Set(added);
    const seen = new Set<Verdict>(["same"]);
    for (const wanted of added.length > MAX_SET_MATCHES ? [] : (["same", "maybe"] as const)) {
      for (const b of seen.has(wanted) ? left : []) {
        const index = removed.findIndex((a) => {
          const verdict = verdictOf(a, b);
          seen.add(verdict);
          return verdict === wanted;
        });
        if (index < 0) continue;
        whole(positions.get(b) ?? 0, removed.splice(index, 1)[0], b, wanted);
        left.delete(b);
      }
    }
    // One that goes and one that comes are most likely an edit, and read best side by side.
    const [edited] = removed.length === 1 && left.size === 1 ? removed.splice(0) : [];
    for (const a of removed) whole(positions.get(a) ?? 0, a, undefined, "differs");
    for (const b of left) whole(positions.get(b) ?? 0, edited, b, "differs");
  }

  /** What the arguments that are set in a nested block do when the whole block comes or goes. */
  private forcesWithin(body: Value, schema: BlockSchema, path: Path): Forces {
    if (!isMapping(body)) return this.forcesOfUnknownBlocks(body, body, path);
    const all: Forces[] = [];
    body.entries.forEach((value, name) => {
      const attribute = schema.attributes.get(name);
      if (value.kind === "null" || (this.olderSdk && isEmpty(value))) return;
      if (attribute && !attribute.required && !attribute.optional) return;
      all.push(forcesReplacement(this.type, [...path, name]));
      const nested = schema.blocks.get(name) ?? attribute?.nested;
      if (!nested) return;
      for (const each of isSequence(value) ? value.items : [value])
        all.push(this.forcesWithin(each, nested.block, [...path, name]));
    });
    return strongest(all);
  }
}

export function compareArguments(
  before: Mapping,
  after: Mapping,
  type: TypeSchema | undefined,
  fromState: boolean,
): Difference[] {
  const comparison = new ArgumentComparison(type, fromState);
  comparison.body(before, after, type?.block, []);
  return comparison.differences;
}
