import type { Body } from "../../hcl/ast";
import { pathNameOf } from "../../hcl/path";
import { rivalsOf } from "../../schema/rules/relations";
import type { Relation } from "../../schema/types";
import { listed } from "../../terraform/wording";
import type { Field, Section } from "./types";
import { bodyOf } from "./sections";

/** One of a section's members, as a relation further up names it. */
interface Seen {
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

function* relationsOver(section: Section, name: string): Generator<Seen> {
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
  for (const seen of relationsOver(section, name)) {
    const prefix = seen.member.slice(0, -name.length);
    for (const rival of rivalsOf([seen.relation], seen.member)) {
      if (!seen.isSet(rival)) continue;
      conflicts.add(rival.startsWith(prefix) ? rival.slice(prefix.length) : rival);
    }
  }
  return conflicts.size > 0 ? `Conflicts with ${listed([...conflicts])}.` : undefined;
}

/** The schema calls every member of an attribute that is written as blocks optional, and a rule says otherwise. */
export function isRequired({ schema, section, name, collection }: Field): boolean {
  const isOnlyChoice = ({ relation, member }: Seen): boolean =>
    "members" in relation && relation.members.length === 1 && relation.members[0] === member;
  return schema.required === true || (!collection && [...relationsOver(section, name)].some(isOnlyChoice));
}

/** A wider choice than this is left to the message, so that the form doesn't open as empty boxes. */
const WIDEST_CHOICE = 3;

/** Whether setting this member would meet a rule that is not met yet. */
export function isWanted(section: Section, name: string): boolean {
  return [...relationsOver(section, name)].some(({ relation, member, isSet }) => {
    if (relation.kind === "conflicts") return false;
    if (relation.kind === "required-with") return relation.others.includes(member) && isSet(relation.member);
    const { members } = relation;
    return members.length <= WIDEST_CHOICE && members.includes(member) && !members.some(isSet);
  });
}
