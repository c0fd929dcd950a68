import type { Path } from "../../hcl/ast";
import { pathText } from "../../hcl/path";
import { isIdentifier } from "../../hcl/scanner";
import type { BodySchema } from "../../terraform/language/types";
import { controlOf } from "./controls";
import type { Field, Members, Section } from "./types";
import { membersOf, objectSection, partOf, partsOf } from "./collections";
import { blockSection, isReadOnly, readSection } from "./sections";

export interface Matches {
  /** Fields, computed attributes and block types whose own name or description matches, by `pathText`. */
  readonly found: ReadonlySet<string>;
  /** The blocks, lists and objects that lead to them. */
  readonly ancestors: ReadonlySet<string>;
  /** The best match. */
  readonly first: Path | undefined;
  /** More matched than are listed. */
  readonly truncated: boolean;
}

/** The same argument can stand at thousands of places in a recursive schema. */
const MAX_MATCHES = 50;

/** A match that needs more blocks added than this takes much room, so it is listed only when there are few others. */
const MAX_ADDED_BLOCKS = 3;
const SHORT_LIST = 8;

/** Fewer letters than this start a word in nearly every description. */
const MIN_DESCRIBED_LENGTH = 3;

/**
 * By name, the last word must be in a member's own name, and the words before it, in order, in its path.
 * By description, each word must start a word of the member's name or description.
 */
class FieldFilter {
  private readonly starts: readonly RegExp[];
  private readonly leading: readonly string[];
  private readonly last: string;
  private readonly distances = new Map<BodySchema, number[]>();

  constructor(
    words: readonly string[],
    private readonly mode: "exact" | "name" | "description",
  ) {
    this.starts = words.map((word) => new RegExp(`(?<![a-z\\d])${word.replace(/\W/g, "\\$&")}`, "i"));
    this.leading = words.slice(0, -1);
    this.last = words.at(-1) ?? "";
  }

  /** How many of the leading words are used up after this name. */
  advance(used: number, name: string): number {
    let next = used;
    for (let from = 0; next < this.leading.length; next++) {
      const word = this.leading[next] ?? "";
      from = name.toLowerCase().indexOf(word, from);
      if (from < 0) break;
      from += word.length;
    }
    return next;
  }

  matches(used: number, name: string, description: string | undefined): boolean {
    if (this.mode === "description")
      return this.starts.every((start) => start.test(`${name} ${description ?? ""}`));
    const own = name.toLowerCase();
    if (this.mode === "exact") return own === this.last && used === this.leading.length;
    return own.includes(this.last) && this.advance(used, name) === this.leading.length;
  }

  /** How many levels below a schema its nearest match lies. Cached, since many places share one schema. */
  distance(used: number, schema: BodySchema): number {
    const known = this.distances.get(schema) ?? [];
    this.distances.set(schema, known);
    const through = (
      name: string,
      description: string | undefined,
      inner: BodySchema | undefined,
    ): number => {
      if (this.matches(used, name, description)) return 0;
      return inner ? 1 + this.distance(this.advance(used, name), inner) : Infinity;
    };
    known[used] ??= Math.min(
      ...[...schema.attributes].map(([name, argument]) =>
        isReadOnly(argument) ? Infinity : through(name, argument.description, membersOf(argument)),
      ),
      ...[...schema.blocks].map(([name, child]) => through(name, child.block.description, child.block)),
    );
    return known[used];
  }
}

interface Visit {
  readonly section: Section;
  readonly used: number;
  /** How many blocks would have to be added to get here. */
  readonly added: number;
}

/** The objects that a field holds, or the one that filling a member would make. */
function sectionsIn(field: Field): Section[] {
  const control = controlOf(field);
  if (control === "object") return [objectSection(field)];
  if (control !== "list" && control !== "map") return [];
  const written = partsOf(field);
  const first = written.length === 0 && control === "list" ? partOf(field, 0) : undefined;
  return (first ? [first] : written).flatMap(sectionsIn);
}

/** The sections directly inside one, with the first block of each type even if it is not added yet. */
function* sectionsBelow({ fields, groups }: Members): Generator<readonly [name: string, Section]> {
  for (const field of fields) for (const inner of sectionsIn(field)) yield [field.name, inner];
  for (const group of groups) {
    const count = group.codeOnly ? 0 : Math.max(group.blocks.length, group.schema.labels ? 0 : 1);
    for (let index = 0; index < count; index++) yield [group.type, blockSection(group, index)];
  }
}

/**
 * Yields what is written first. Then come the matches that need the fewest blocks added, and no
 * section is opened that doesn't lead to one.
 */
function* matchingPaths(root: Section, query: FieldFilter): Generator<readonly [Path, added: number]> {
  // By the number of blocks to add for the nearest match.
  const queues: Visit[][] = [[{ section: root, used: 0, added: 0 }]];
  for (const [cost, stack = []] of queues.entries()) {
    stack.reverse();
    for (let visit = stack.pop(); visit; visit = stack.pop()) {
      const { section, used, added } = visit;
      const members = readSection(section);
      const named = [...members.fields, ...members.groups, ...(section === root ? members.computed : [])];
      for (const { path, schema } of named) {
        const { description } = "block" in schema ? schema.block : schema;
        if (query.matches(used, String(path.at(-1)), description)) yield [path, added];
      }
      const asNear: Visit[] = [];
      for (const [name, below] of sectionsBelow(members)) {
        const next = { section: below, used: query.advance(used, name), added: below.syntax ? 0 : added + 1 };
        const least = below.syntax ? 0 : next.added + query.distance(next.used, below.schema);
        if (least <= cost) asNear.push(next);
        else if (least < Infinity) (queues[least] ??= []).push(next);
      }
      stack.push(...asNear.reverse());
    }
  }
}

/** Finds members at any depth, in blocks that are not added yet too. A blank filter gives nothing. */
export function searchForm(root: Section, filter: string): Matches | undefined {
  // A path copied from the page has positions in it.
  const words = filter
    .toLowerCase()
    .replaceAll(/\.\d+(?=\.|$)|\[\d*\]/g, "")
    .trim()
    .split(/[\s.]+/);
  if (words.every((word) => word === "")) return undefined;
  const found = new Set<string>();
  const ancestors = new Set<string>();
  let first: Path | undefined;
  /** Tells whether more matched than there is room for. */
  const collect = (query: FieldFilter, room: number): boolean => {
    for (const [path, added] of matchingPaths(root, query)) {
      if (found.has(pathText(path))) continue;
      if (found.size >= (added > MAX_ADDED_BLOCKS ? SHORT_LIST : room)) return true;
      first ??= path;
      found.add(pathText(path));
      for (let end = 1; end < path.length; end++) ancestors.add(pathText(path.slice(0, end)));
    }
    return false;
  };
  let truncated = collect(new FieldFilter(words, "exact"), MAX_MATCHES);
  const isExact = found.size > 0;
  truncated = collect(new FieldFilter(words, "name"), MAX_MATCHES) || truncated;
  // Descriptions only fill up a short list, so that they never bury a field that was asked for by name.
  if (!isExact && filter.trim().length >= MIN_DESCRIBED_LENGTH) {
    const query = new FieldFilter(words.filter(Boolean), "description");
    if (found.size === 0) truncated = collect(query, MAX_MATCHES);
    else collect(query, SHORT_LIST);
  }
  // Without a schema any name may be an argument, so the filter offers the one that is typed.
  if (!first && root.schema.open && isIdentifier(filter.trim())) {
    first = [filter.trim()];
    found.add(pathText(first));
  }
  return { found, ancestors, first, truncated };
}

/** Whether something that was found lies inside what is at this path. */
export function containsMatch(matches: Matches | undefined, path: Path): boolean {
  return matches?.ancestors.has(pathText(path)) === true;
}

/** A block that was found by its own name shows whole; any other shows only what was found in it. */
export function isNarrowed(matches: Matches | undefined, { path, syntax }: Section): boolean {
  if (path.length === 0) return true;
  return containsMatch(matches, path) && !(syntax && matches?.found.has(pathText(path.slice(0, -1))));
}
