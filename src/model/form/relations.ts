import type { Body } from "../../hcl/ast";
import { pathNameOf } from "../../hcl/path";
import { rivalsOf } from "../../schema/rules/relations";
import type { Relation } from "../../schema/types";
import type { Section } from "./model";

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
    const { schema, syntax, path } = holder;
    if (!schema.relations) continue;
    const steps = section.path.slice(path.length).filter((step) => typeof step === "string");
    const member = [...steps, name].join(".");
    const isSet = (other: string): boolean =>
      !!syntax && !("kind" in syntax) && isWritten(syntax, other.split("."));
    for (const relation of schema.relations) yield { relation, member, isSet };
  }
}

/** The members that are set and that the provider won't take together with this one. */
export function conflictsOf(section: Section, name: string): string[] {
  const conflicts = new Set<string>();
  for (const seen of relationsOver(section, name)) {
    const prefix = seen.member.slice(0, -name.length);
    for (const rival of rivalsOf([seen.relation], seen.member)) {
      if (!seen.isSet(rival)) continue;
      conflicts.add(rival.startsWith(prefix) ? rival.slice(prefix.length) : rival);
    }
  }
  return [...conflicts];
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
