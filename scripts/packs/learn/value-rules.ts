import type { ValueRule } from "../../../src/schema/types";
import { pushTo } from "../../../src/terraform/cache";
import type { Value } from "../probe/configuration";
import { type Member, primitiveOf } from "../probe/members";
import { digest } from "../probe/prober";
import type { ValueProber } from "../probe/value-prober";
import { Observations } from "./observations";
import { type Validator, validatorFrom, proposeRules } from "./validator";
import { SCREENING } from "./values";

/** Validators by the responses that identify them. Versions of a provider share most of their validators. */
export type ValidatorCache = Map<string, Validator>;

/** Arguments that have responded alike so far, and so are taken to have the same validator. */
type Groups = Map<string, Member[]>;

const MOST_ROUNDS = 9;
const MOST_REGROUPINGS = 3;

function screeningOf(member: Member): readonly Value[] {
  const primitive = primitiveOf(member);
  return primitive ? SCREENING[primitive] : [];
}

function signature(valueProber: ValueProber, member: Member, values: Iterable<Value>): string {
  return JSON.stringify([...values].map((value) => valueProber.response(member, value)));
}

async function screen(valueProber: ValueProber, members: readonly Member[]): Promise<Groups> {
  const probes = members.flatMap((member) => screeningOf(member).map((value) => ({ member, value })));
  // The first value shows which unlocated arguments have to be probed apart from the others.
  await valueProber.run(probes.filter(({ member, value }) => value === screeningOf(member)[0]));
  await valueProber.run(probes);
  const groups: Groups = new Map();
  for (const member of members) {
    if (!screeningOf(member).some((value) => valueProber.response(member, value)?.length)) continue;
    pushTo(groups, digest(signature(valueProber, member, screeningOf(member))), member);
  }
  return groups;
}

/** The member that is cheapest to probe, and whose errors are easiest to tell apart. */
export function representativeOf(members: readonly Member[]): Member | undefined {
  const cost = (member: Member): number => (member.unlocated ? 1000 : 0) + member.type.members.size;
  return members.toSorted((a, b) => cost(a) - cost(b))[0];
}

/** Probes one member of each new group, in rounds, until the responses suggest no further value to try. */
async function learnGroups(
  valueProber: ValueProber,
  groups: Groups,
  validators: ValidatorCache,
): Promise<void> {
  let open = [...groups].flatMap(([key, members]) => {
    const member = validators.has(key) ? undefined : representativeOf(members);
    if (!member) return [];
    const observed = new Observations(primitiveOf(member) ?? "string", member.attribute?.description ?? "");
    return [{ key, member, observed, next: screeningOf(member) }];
  });
  for (let round = 1; open.length > 0; round++) {
    valueProber.prober.report(`round ${round}: ${open.length} validators`);
    await valueProber.run(open.flatMap(({ member, next }) => next.map((value) => ({ member, value }))));
    open = open.flatMap((subject) => {
      const { key, member, observed } = subject;
      for (const value of subject.next) observed.add(value, valueProber.response(member, value));
      const { rules, probes } = proposeRules(observed);
      const next = [...new Set(probes)].filter((value) => !observed.probed.has(value));
      if (next.length > 0 && round < MOST_ROUNDS) return [{ ...subject, next }];
      validators.set(key, validatorFrom(observed, rules));
      return [];
    });
  }
}

/**
 * The rules of each argument. Each distinct validator is learned once. Its samples are then tried on every
 * argument that seems to have it, and arguments that respond differently are learned separately.
 */
export async function learnValueRules(
  valueProber: ValueProber,
  members: readonly Member[],
  validators: ValidatorCache,
): Promise<Map<Member, readonly ValueRule[]>> {
  const learned = new Map<Member, readonly ValueRule[]>();
  let groups = await screen(valueProber, members);
  for (let pass = 0; pass < MOST_REGROUPINGS && groups.size > 0; pass++) {
    await learnGroups(valueProber, groups, validators);
    const candidates = [...groups].flatMap(([key, group]) => {
      const validator = validators.get(key);
      return validator ? group.map((member) => ({ key, member, validator })) : [];
    });
    valueProber.prober.report(`testing the rules of ${candidates.length} arguments`);
    await valueProber.run(
      candidates.flatMap(({ member, validator }) =>
        [...validator.samples.keys()].map((value) => ({ member, value })),
      ),
    );
    groups = new Map();
    for (const { key, member, validator } of candidates) {
      const responses = signature(valueProber, member, validator.samples.keys());
      if (responses === JSON.stringify([...validator.samples.values()])) learned.set(member, validator.rules);
      else pushTo(groups, digest(key + responses), member);
    }
  }
  return learned;
}
