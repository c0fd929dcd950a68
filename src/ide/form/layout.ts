import type { Path } from "../../hcl/ast";
import { pathText } from "../../hcl/path";
import type { Field, Group, Members, Section } from "./types";
import { conflictNote, isRequired, wouldSatisfyRelation } from "./relations";
import { containsMatch, type Matches } from "./search";
import { fieldOf, readSection } from "./sections";

/** What, besides the schema and the text, decides which members are shown. */
export interface Visibility {
  readonly matches: Matches | undefined;
  /** Optional fields that get a box although they are not set: common ones, and those that the user has opened. */
  readonly isKept: (field: Field) => boolean;
  /** Arguments that the user has named where the schema is open. */
  readonly named: readonly Path[];
  /** Fields stay in the schema's order, for a schema that a person wrote. */
  readonly keepOrder: boolean;
}

export interface FormLayout {
  readonly fields: readonly Field[];
  /** Optional fields that are not set: listed by name, not as empty boxes. */
  readonly others: readonly Field[];
  readonly groups: readonly Group[];
  readonly computed: readonly Field[];
}

const FIRST_NAMES = ["source", "name", "type", "value", "from", "for_each", "condition", "default"];

/** Ahead of the alphabet, among the required fields or the optional ones. */
const LEADING_NAMES = `instance_type machine_type ami image size publisher bucket engine engine_version
  from_port to_port protocol`.split(/\s+/);

export const TAG_NAMES: ReadonlySet<string> = new Set(["tags", "labels"]);

/** The order doesn't depend on whether a field is set, so nothing moves under the pointer. */
function rankOf({ name, schema, section }: Field): number {
  const first = FIRST_NAMES.indexOf(name);
  if (schema.meta && !schema.required) return name === "version" ? 1 : 300;
  if (first >= 0 && (schema.required || schema.syntax || (name === "name" && !section.parent))) return first;
  const leading = LEADING_NAMES.indexOf(name);
  const place = leading >= 0 ? leading : TAG_NAMES.has(name) ? 60 : 50;
  return (schema.required ? 100 : 200) + place;
}

function byRank(a: Field, b: Field): number {
  return rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, "en");
}

function byType(a: Group, b: Group): number {
  const rank = ({ schema }: Group): number => (schema.minItems > 0 ? 0 : schema.meta ? 2 : 1);
  return rank(a) - rank(b) || a.type.localeCompare(b.type, "en");
}

function isShown(field: Field, visibility: Visibility): boolean {
  const { section, name, schema } = field;
  if (field.value || isRequired(field) || visibility.isKept(field)) return true;
  return wouldSatisfyRelation(section, name) && !schema.deprecated && !conflictNote(section, name);
}

function namedFields(section: Section, { fields, groups }: Members, { named, matches }: Visibility): Field[] {
  if (!section.schema.open) return [];
  const paths = matches?.first ? [...named, matches.first] : named;
  const here = paths.filter((path) => pathText(path.slice(0, -1)) === pathText(section.path));
  const names = new Set(here.map((path) => String(path.at(-1))));
  for (const { path } of [...fields, ...groups]) names.delete(String(path.at(-1)));
  return [...names].map((name) => fieldOf(section, name, undefined));
}

/** A module's source and version say what the call is, so they stand with its inputs. */
export function isMetaArgument(member: Field | Group): boolean {
  return member.schema.meta === true && !("name" in member && ["source", "version"].includes(member.name));
}

export function layOutSection(section: Section, visibility: Visibility): FormLayout {
  const members = readSection(section);
  const declared = [...section.schema.attributes.keys()];
  const position = ({ name, schema }: Field): number =>
    schema.meta ? -2 : (schema.required ? 0 : declared.length + 1) + declared.indexOf(name);
  const fields = [...members.fields, ...namedFields(section, members, visibility)].sort(byRank);
  const groups = members.groups.toSorted(byType);
  const computed = members.computed.toSorted(byRank);
  if (visibility.keepOrder) fields.sort((a, b) => position(a) - position(b));
  const { matches } = visibility;
  if (!matches) {
    const shown = new Set(fields.filter((field) => isShown(field, visibility)));
    return { fields: [...shown], others: fields.filter((field) => !shown.has(field)), groups, computed };
  }
  const isMatch = ({ path }: Field | Group): boolean =>
    matches.found.has(pathText(path)) || containsMatch(matches, path);
  return {
    fields: fields.filter(isMatch),
    others: [],
    groups: groups.filter(isMatch),
    computed: computed.filter(isMatch),
  };
}
