import { type Claim, claimOf, namedPaths, withoutIndices } from "../probe/relation-errors";
import { type Configuration, configure, valueCode } from "../probe/configuration";
import type { Verdict } from "../probe/validate-blocks";
import { lineage, type Member, type ProbedType } from "../probe/members";
import type { Prober } from "../probe/prober";

/** A relation between members. For `conflicts` and `required-with`, the first is the one that demands. */
export interface Tie {
  readonly kind: "conflicts" | "required-with" | "exactly-one" | "at-least-one";
  readonly members: readonly Member[];
  /** The block in which it applies. */
  readonly holder: Member;
}

/** The claims of one kind that the provider makes when just these members are set; `undefined` after a crash. */
type ClaimsWith = (members: readonly Member[], claim: Claim) => string[] | undefined;

/** Beyond this many quarrelling members in a block, only the pairs that messages name are tried. */
const MOST_SUSPECTS = 16;

function setting(members: readonly Member[]): Configuration[] {
  const settings = new Map(members.map((member) => [member, valueCode(member)]));
  return members[0] ? [configure(members[0].type, settings)] : [];
}

async function experiment(prober: Prober, groups: readonly (readonly Member[])[]): Promise<ClaimsWith> {
  const verdictOf = await prober.judgeAll(groups.flatMap(setting));
  return (members, claim) => {
    const verdict: Verdict = setting(members).map(verdictOf)[0] ?? null;
    // The older SDK repeats a claim for each member, after that member's name.
    const texts = verdict
      ?.filter(([, text]) => claimOf(text) === claim)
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

/** The claims that setting a member adds to those about its empty block. */
function ownClaims(member: Member, claim: Claim, claimsWith: ClaimsWith): string[] {
  const inherited = member.parent ? claimsWith([member.parent], claim) : [];
  return inherited ? (claimsWith([member], claim) ?? []).filter((text) => !inherited.includes(text)) : [];
}

/**
 * A message may leave a choice out of its list, so the choices are whichever members silence it, and the
 * list only has to be among them.
 */
function choicesIn(block: Member, claimsWith: ClaimsWith): Tie[] {
  const texts = ownClaims(block, "one-needed", claimsWith);
  const inside =
    texts.length > 0 ? optionalMembers(block.type).filter((member) => isWithin(member, block)) : [];
  const remaining = new Map(inside.map((member) => [member, claimsWith([member], "one-needed")]));
  if ([...remaining.values()].includes(undefined)) return [];
  return texts.flatMap((text): Tie[] => {
    const cures = inside.filter((member) => !remaining.get(member)?.includes(text));
    const members = cures.filter((member) => !cures.some((other) => isWithin(member, other)));
    const complete = namedPaths(text).every((path) => cures.some((member) => member.path === path));
    const common = commonBlock(members);
    if (!common || !complete || members.some((member) => member.required)) return [];
    const alwaysThere = lineage(common).every((member) => member.required || !isWithin(member, block));
    return [{ kind: "at-least-one", members, holder: alwaysThere ? common : block }];
  });
}

function needsOf(member: Member, claimsWith: ClaimsWith): Tie[] {
  const named = ownClaims(member, "needs-other", claimsWith)
    .map((text) => membersNamed(member.type, text))
    .filter((members) => members.includes(member));
  const others = [...new Set(named.flat())].filter(
    (other) => !other.required && !lineage(member).includes(other),
  );
  const holder = commonBlock([member, ...others]);
  return holder && others.length > 0 ? [{ kind: "required-with", members: [member, ...others], holder }] : [];
}

function crowds(type: ProbedType): Member[][] {
  const all = [...type.members.values()];
  return [all, ...all.map((member) => member.children)].filter((members) => members.length > 1);
}

/** The older SDK names only the first conflict of each member, so all who quarrel in a block are paired up. */
function suspectedConflicts(type: ProbedType, claimsWith: ClaimsWith): Tie[] {
  const named = crowds(type)
    .flatMap((members) => claimsWith(members, "conflict") ?? [])
    .map((text) => membersNamed(type, text));
  const suspects = [...new Set(named.flat())];
  const siblings = [...new Set(suspects.map((member) => member.parent))]
    .map((parent) => suspects.filter((member) => member.parent === parent))
    .filter((members) => members.length <= MOST_SUSPECTS);
  return [...named, ...siblings]
    .flatMap((members) => members.flatMap((a) => members.filter((b) => a.path < b.path).map((b) => [a, b])))
    .flatMap((members): Tie[] => {
      const holder = commonBlock(members);
      return holder ? [{ kind: "conflicts", members, holder }] : [];
    });
}

function neighbours(members: readonly Member[]): Member[][] {
  return members.slice(1).map((_, i) => members.slice(i, i + 2));
}

/** The tie, if setting its members together does what it predicts. Each was already tried alone. */
function confirmed(tie: Tie, claimsWith: ClaimsWith): Tie[] {
  const namesAll = (members: readonly Member[]) => (text: string) =>
    members.every((member) => namedPaths(text).includes(member.path));
  const { members } = tie;
  if (tie.kind === "required-with")
    return claimsWith(members, "needs-other")?.some(namesAll(members)) === false ? [tie] : [];
  if (tie.kind === "conflicts") {
    const clash = (set: readonly Member[]): boolean | undefined =>
      claimsWith(set, "conflict")?.some(namesAll(members));
    return clash(members) && !members.some((member) => clash([member])) ? [tie] : [];
  }
  const count = (set: readonly Member[]): number => claimsWith(set, "only-one")?.length ?? 0;
  const exclusive =
    members.length > 1 && neighbours(members).every((pair) => count(pair) > count(pair.slice(1)));
  return [exclusive ? { ...tie, kind: "exactly-one" } : tie];
}

function distinct(ties: readonly Tie[]): Tie[] {
  const keyOf = ({ kind, members }: Tie): string => [kind, ...members.map((member) => member.path)].join();
  return [...new Map(ties.map((tie) => [keyOf(tie), tie])).values()];
}

/** Sets each member alone and all of them together, then tries out what the provider's complaints suggest. */
export async function learnTies(prober: Prober, types: readonly ProbedType[]): Promise<Tie[]> {
  const first = await experiment(
    prober,
    types.flatMap((type) => [...optionalMembers(type).map((member) => [member]), ...crowds(type)]),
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
  const second = await experiment(
    prober,
    candidates.flatMap(({ kind, members }) => (kind === "at-least-one" ? neighbours(members) : [members])),
  );
  return candidates.flatMap((tie) => confirmed(tie, second));
}
