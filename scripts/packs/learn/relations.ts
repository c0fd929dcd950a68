import { type RelationError, relationErrorOf, namedPaths, withoutIndices } from "../probe/relation-errors";
import { type Configuration, configure, valueCode } from "../probe/configuration";
import type { BlockErrors } from "../probe/validate-blocks";
import { selfAndAncestors, type Member, type ProbedType } from "../probe/members";
import type { Prober } from "../probe/prober";

/** A relation between members. For `conflicts` and `required-with`, the first is the one that has the rule. */
export interface MemberRelation {
  readonly kind: "conflicts" | "required-with" | "exactly-one" | "at-least-one";
  readonly members: readonly Member[];
  /** The block in which it applies. */
  readonly holder: Member;
}

/** The errors of one kind that the provider reports when just these members are set; `undefined` after a crash. */
type ErrorsWith = (members: readonly Member[], errorKind: RelationError) => string[] | undefined;

/** Beyond this many conflicting members in a block, only the pairs that messages name are tried. */
const MOST_SUSPECTS = 16;

function setting(members: readonly Member[]): Configuration[] {
  const settings = new Map(members.map((member) => [member, valueCode(member)]));
  return members[0] ? [configure(members[0].type, settings)] : [];
}

async function runTrials(prober: Prober, groups: readonly (readonly Member[])[]): Promise<ErrorsWith> {
  const errorsOf = await prober.validateCached(groups.flatMap(setting));
  return (members, errorKind) => {
    const result: BlockErrors = setting(members).map(errorsOf)[0] ?? null;
    // The older SDK repeats an error for each member, after that member's name.
    const texts = result
      ?.filter(([, text]) => relationErrorOf(text) === errorKind)
      .map(([, text]) => withoutIndices(text));
    return texts && [...new Set(texts.map((text) => text.replace(/"[\w.]+": (?=one of)/, "")))];
  };
}

function isWithin(member: Member, block: Member): boolean {
  return block.path === "" ? member !== block : member.path.startsWith(`${block.path}.`);
}

function commonBlock(members: readonly Member[]): Member | undefined {
  let block = members[0]?.parent;
  while (block && !members.every((member) => block && isWithin(member, block))) block = block.parent;
  return block;
}

function membersNamed(type: ProbedType, text: string): Member[] {
  return [...new Set(namedPaths(text))].flatMap((path) => type.members.get(path) ?? []);
}

function optionalMembers(type: ProbedType): Member[] {
  return [...type.members.values()].filter(
    (member) => member.body !== undefined || (!member.required && member.parent?.name !== "timeouts"),
  );
}

/** The errors that setting a member adds to those about its empty block. */
function addedErrors(member: Member, errorKind: RelationError, errorsWith: ErrorsWith): string[] {
  const inherited = member.parent ? errorsWith([member.parent], errorKind) : [];
  return inherited ? (errorsWith([member], errorKind) ?? []).filter((text) => !inherited.includes(text)) : [];
}

/**
 * A message may leave a choice out of its list, so the choices are whichever members make it go away, and the
 * list only has to be among them.
 */
function choicesIn(block: Member, errorsWith: ErrorsWith): MemberRelation[] {
  const texts = addedErrors(block, "one-needed", errorsWith);
  const inside =
    texts.length > 0 ? optionalMembers(block.type).filter((member) => isWithin(member, block)) : [];
  const remaining = new Map(inside.map((member) => [member, errorsWith([member], "one-needed")]));
  if ([...remaining.values()].includes(undefined)) return [];
  return texts.flatMap((text): MemberRelation[] => {
    const choices = inside.filter((member) => !remaining.get(member)?.includes(text));
    const members = choices.filter((member) => !choices.some((other) => isWithin(member, other)));
    const complete = namedPaths(text).every((path) => choices.some((member) => member.path === path));
    const common = commonBlock(members);
    if (!common || !complete || members.some((member) => member.required)) return [];
    const alwaysThere = selfAndAncestors(common).every(
      (member) => member.required || !isWithin(member, block),
    );
    return [{ kind: "at-least-one", members, holder: alwaysThere ? common : block }];
  });
}

function needsOf(member: Member, errorsWith: ErrorsWith): MemberRelation[] {
  const named = addedErrors(member, "needs-other", errorsWith)
    .map((text) => membersNamed(member.type, text))
    .filter((members) => members.includes(member));
  const others = [...new Set(named.flat())].filter(
    (other) => !other.required && !selfAndAncestors(member).includes(other),
  );
  const holder = commonBlock([member, ...others]);
  return holder && others.length > 0 ? [{ kind: "required-with", members: [member, ...others], holder }] : [];
}

function siblingGroups(type: ProbedType): Member[][] {
  const all = [...type.members.values()];
  return [all, ...all.map((member) => member.children)].filter((members) => members.length > 1);
}

/** The older SDK names only the first conflict of each member, so every pair of conflicting members in a block is tried. */
function suspectedConflicts(type: ProbedType, errorsWith: ErrorsWith): MemberRelation[] {
  const named = siblingGroups(type)
    .flatMap((members) => errorsWith(members, "conflict") ?? [])
    .map((text) => membersNamed(type, text));
  const suspects = [...new Set(named.flat())];
  const siblings = [...new Set(suspects.map((member) => member.parent))]
    .map((parent) => suspects.filter((member) => member.parent === parent))
    .filter((members) => members.length <= MOST_SUSPECTS);
  return [...named, ...siblings]
    .flatMap((members) => members.flatMap((a) => members.filter((b) => a.path < b.path).map((b) => [a, b])))
    .flatMap((members): MemberRelation[] => {
      const holder = commonBlock(members);
      return holder ? [{ kind: "conflicts", members, holder }] : [];
    });
}

function neighbours(members: readonly Member[]): Member[][] {
  return members.slice(1).map((_, i) => members.slice(i, i + 2));
}

/** The relation, if setting its members together does what it predicts. Each was already tried alone. */
function confirmed(relation: MemberRelation, errorsWith: ErrorsWith): MemberRelation[] {
  const namesAll = (members: readonly Member[]) => (text: string) =>
    members.every((member) => namedPaths(text).includes(member.path));
  const { members } = relation;
  if (relation.kind === "required-with")
    return errorsWith(members, "needs-other")?.some(namesAll(members)) === false ? [relation] : [];
  if (relation.kind === "conflicts") {
    const clash = (set: readonly Member[]): boolean | undefined =>
      errorsWith(set, "conflict")?.some(namesAll(members));
    return clash(members) && !members.some((member) => clash([member])) ? [relation] : [];
  }
  const count = (set: readonly Member[]): number => errorsWith(set, "only-one")?.length ?? 0;
  const exclusive =
    members.length > 1 && neighbours(members).every((pair) => count(pair) > count(pair.slice(1)));
  return [exclusive ? { ...relation, kind: "exactly-one" } : relation];
}

function distinct(found: readonly MemberRelation[]): MemberRelation[] {
  const keyOf = ({ kind, members }: MemberRelation): string =>
    [kind, ...members.map((member) => member.path)].join();
  return [...new Map(found.map((relation) => [keyOf(relation), relation])).values()];
}

/** Sets each member alone and all of them together, then tests the relations that the errors suggest. */
export async function learnRelations(
  prober: Prober,
  types: readonly ProbedType[],
): Promise<MemberRelation[]> {
  const first = await runTrials(
    prober,
    types.flatMap((type) => [...optionalMembers(type).map((member) => [member]), ...siblingGroups(type)]),
  );
  const candidates = types.flatMap((type) =>
    distinct([
      ...optionalMembers(type).flatMap((member) => [
        ...(member.body ? choicesIn(member, first) : []),
        ...needsOf(member, first),
      ]),
      ...suspectedConflicts(type, first),
    ]),
  );
  const second = await runTrials(
    prober,
    candidates.flatMap(({ kind, members }) => (kind === "at-least-one" ? neighbours(members) : [members])),
  );
  return candidates.flatMap((relation) => confirmed(relation, second));
}
