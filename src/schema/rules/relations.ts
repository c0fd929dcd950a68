import { listOf } from "../list-of";
import type { Relation } from "../types";

/** A `null` argument and an absent block are unset. A member that holds any unknown is unknown. */
export type Presence = "set" | "unset" | "unknown";

export interface RelationFailure {
  readonly kind: Relation["kind"];
  /** The member to show it on. For a missing choice it is the first of the choices, and is unset. */
  readonly member: string;
  /** The members that it conflicts with, or that are missing. */
  readonly others: readonly string[];
  /** A whole sentence. */
  readonly message: string;
}

const MOST_NAMED = 4;

function named(members: readonly string[], conjunction: "and" | "or"): string {
  const quoted = members.map((member) => `"${member}"`);
  return listOf(quoted, conjunction, MOST_NAMED);
}

function checkChoice(
  { kind, members }: Extract<Relation, { members: unknown }>,
  presence: (member: string) => Presence,
): RelationFailure[] {
  const [first, ...rest] = members;
  if (first !== undefined && members.every((member) => presence(member) === "unset")) {
    const amount = rest.length === 0 ? "" : kind === "exactly-one" ? "One of " : "At least one of ";
    return [{ kind, member: first, others: rest, message: `${amount}${named(members, "or")} must be set.` }];
  }
  const set = members.filter((member) => presence(member) === "set");
  if (kind === "at-least-one" || set.length < 2) return [];
  const message = `Only one of ${named(set, "and")} may be set.`;
  return set.map((member) => ({ kind, member, others: set.filter((other) => other !== member), message }));
}

function checkRelation(relation: Relation, presence: (member: string) => Presence): RelationFailure[] {
  if ("members" in relation) return checkChoice(relation, presence);
  const { kind, member } = relation;
  const others = relation.others.filter(
    (other) => presence(other) === (kind === "conflicts" ? "set" : "unset"),
  );
  if (others.length === 0) return [];
  const demand = kind === "conflicts" ? "can't be set together with" : "must be set together with";
  return [{ kind, member, others, message: `"${member}" ${demand} ${named(others, "and")}.` }];
}

/** The relations that a block breaks. `presence` takes a dotted path from that block. */
export function checkRelations(
  relations: readonly Relation[],
  presence: (member: string) => Presence,
): RelationFailure[] {
  return relations
    .filter((relation) => "members" in relation || presence(relation.member) === "set")
    .flatMap((relation) => checkRelation(relation, presence));
}

/** The members that can't be set together with this one, so that a form can say so beforehand. */
export function rivalsOf(relations: readonly Relation[], member: string): string[] {
  const rivals = relations.flatMap((relation) => {
    if (relation.kind === "exactly-one") return relation.members.includes(member) ? relation.members : [];
    if (relation.kind !== "conflicts") return [];
    if (relation.member === member) return relation.others;
    return relation.others.includes(member) ? [relation.member] : [];
  });
  return [...new Set(rivals)].filter((rival) => rival !== member);
}
