import { valueChoices } from "../../schema/rules/suggestions";
import type { Hint } from "../hints/types";
import type { ScalarControl } from "./controls";
import type { Field, Section } from "./types";
import { isReadOnly } from "./sections";

const BOOLEANS = ["true", "false"];

const TYPES = [
  "string",
  "number",
  "bool",
  "list(string)",
  "list(number)",
  "set(string)",
  "map(string)",
  "object({ name = string })",
  "list(object({ name = string }))",
  "map(object({ name = string }))",
  "any",
];

function rootOf(section: Section): Section {
  return section.parent ? rootOf(section.parent) : section;
}

function ownMembers({ schema }: Section): string[] {
  const members = [
    ...[...schema.attributes].filter(([, argument]) => !isReadOnly(argument)),
    ...schema.blocks,
  ];
  return members.flatMap(([name, member]) => (member.meta ? [] : [name])).sort();
}

function valuesOf(
  { schema, section, collection }: Field,
  control: ScalarControl,
): readonly (string | number)[] {
  if (control === "bool") return BOOLEANS;
  if (schema.syntax === "type") return TYPES;
  if (schema.syntax === "attribute-paths") return collection ? ownMembers(rootOf(section)) : ["all"];
  if (control === "code" && schema.syntax !== "keyword") return [];
  return valueChoices(schema)?.values ?? [];
}

/** The values that the schema names for a field, as they would be typed into this control. */
export function schemaHints(field: Field, control: ScalarControl): Hint[] {
  return valuesOf(field, control).map((value) => ({ value: String(value) }));
}
