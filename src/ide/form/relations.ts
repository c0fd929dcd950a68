import type { Body } from "../../hcl/ast";
import { pathNameOf } from "../../hcl/path";
import { rivalsOf } from "../../schema/rules/relations";
import type { Relation } from "../../schema/types";
import { listed } from "../../terraform/wording";
import type { Field, Section } from "./types";
import { bodyOf } from "./sections";

/** A relation of an enclosing block, and the dotted name by which it knows one of this section's members. */
interface RelationMember {
  readonly relation: Relation;
  readonly member: string;
  readonly isSet: (member: string) => boolean;
}

function isWritten(body: Body, [name, ...rest]: readonly string[]): boolean {
  return body.items.some((item) =>
    item.kind === "attribute"
      ? item.name === name && rest.length === 0 && item.value.kind !== "null"
      : pathNameOf(item) === name && (rest.length === 0 || isWritten(item.body, rest)),
  );
}

function* relationsOf(section: Section, name: string): Generator<RelationMember> {
  for (let holder: Section | undefined = section; holder; holder = holder.parent) {
    const { schema, path } = holder;
    if (!schema.relations) continue;
    const steps = section.path.slice(path.length).filter((step) => typeof step === "string");
    const member = [...steps, name].join(".");
    const body = bodyOf(holder);
    const isSet = (other: string): boolean => body !== undefined && isWritten(body, other.split("."));
    for (const relation of schema.relations) yield { relation, member, isSet };
  }
}

/** Names the members that are set and that the provider won't take together with this one, if there are any. */
export function conflictNote(section: Section, name: string): string | undefined {
  const conflicts = new Set<string>();
  for (const found of relationsOf(section, name)) {
    const prefix = found.member.slice(0, -name.length);
    for (const rival of rivalsOf([found.relation], found.member)) {
      if (!found.isSet(rival)) continue;
      conflicts.add(rival.startsWith(prefix) ? rival.slice(prefix.length) : rival);
    }
  }
  return conflicts.size > 0 ? `Conflicts with ${listed([...conflicts])}.` : undefined;
}

/** The schema calls every member of an attribute that is written as blocks optional, and a rule says otherwise. */
export function isRequired({ schema, section, name, collection }: Field): boolean {
  const isOnlyChoice = ({ relation, member }: RelationMember): boolean =>
    "members" in relation && relation.members.length === 1 && relation.members[0] === member;
  return schema.required === true || (!collection && [...relationsOf(section, name)].some(isOnlyChoice));
}

/** A wider choice than this is left to the message, so that the form doesn't open as empty boxes. */
const MAX_ALTERNATIVES = 3;

/** Whether setting this member would meet a rule that is not met yet. */
export function wouldSatisfyRelation(section: Section, name: string): boolean {
  return [...relationsOf(section, name)].some(({ relation, member, isSet }) => {
    if (relation.kind === "conflicts") return false;
    if (relation.kind === "required-with") return relation.others.includes(member) && isSet(relation.member);
    const { members } = relation;
    return members.length <= MAX_ALTERNATIVES && members.includes(member) && !members.some(isSet);
  });
}
