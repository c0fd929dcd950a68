import type { ValueRule } from "../../../src/schema/types";
import { pushTo } from "../../../src/terraform/cache";
import type { Value } from "../probe/configuration";
import { type Member, primitiveOf } from "../probe/members";
import { digest } from "../probe/prober";
import type { Questioner } from "../probe/value-prober";
import { Evidence } from "./observations";
import { type Lesson, lessonFrom, study } from "./validator";
import { SCREENING } from "./values";

/** Lessons by the answers that led to them. Versions of a provider share most of their validators. */
export type Lessons = Map<string, Lesson>;

/** Arguments that have answered alike so far, and so are taken to have the same validator. */
type Groups = Map<string, Member[]>;

const MOST_ROUNDS = 9;
const MOST_REGROUPINGS = 3;

function screeningOf(member: Member): readonly Value[] {
  const primitive = primitiveOf(member);
  return primitive ? SCREENING[primitive] : [];
}

function signature(questioner: Questioner, member: Member, values: Iterable<Value>): string {
  return JSON.stringify([...values].map((value) => questioner.answer(member, value)));
}

async function screen(questioner: Questioner, members: readonly Member[]): Promise<Groups> {
  const questions = members.flatMap((member) => screeningOf(member).map((value) => ({ member, value })));
  // The first value shows which hidden arguments have to be asked apart from the others.
  await questioner.ask(questions.filter(({ member, value }) => value === screeningOf(member)[0]));
  await questioner.ask(questions);
  const groups: Groups = new Map();
  for (const member of members) {
    if (!screeningOf(member).some((value) => questioner.answer(member, value)?.length)) continue;
    pushTo(groups, digest(signature(questioner, member, screeningOf(member))), member);
  }
  return groups;
}

/** The member that is cheapest to ask about, and whose answers are easiest to tell apart. */
function representativeOf(members: readonly Member[]): Member | undefined {
  const cost = (member: Member): number => (member.hidden ? 1000 : 0) + member.type.members.size;
  return members.toSorted((a, b) => cost(a) - cost(b))[0];
}

/** Questions one member of each new group, in rounds, until no answer raises another question. */
async function studyGroups(questioner: Questioner, groups: Groups, lessons: Lessons): Promise<void> {
  let open = [...groups].flatMap(([key, members]) => {
    const member = lessons.has(key) ? undefined : representativeOf(members);
    if (!member) return [];
    const evidence = new Evidence(primitiveOf(member) ?? "string", member.attribute?.description ?? "");
    return [{ key, member, evidence, next: screeningOf(member) }];
  });
  for (let round = 1; open.length > 0; round++) {
    questioner.prober.report(`round ${round}: ${open.length} validators`);
    await questioner.ask(open.flatMap(({ member, next }) => next.map((value) => ({ member, value }))));
    open = open.flatMap((subject) => {
      const { key, member, evidence } = subject;
      for (const value of subject.next) evidence.add(value, questioner.answer(member, value));
      const { rules, probes } = study(evidence);
      const next = [...new Set(probes)].filter((value) => !evidence.asked.has(value));
      if (next.length > 0 && round < MOST_ROUNDS) return [{ ...subject, next }];
      lessons.set(key, lessonFrom(evidence, rules));
      return [];
    });
  }
}

/**
 * The rules of each argument. Each distinct validator is studied once; then every argument that seems to
 * have it is asked that lesson's witnesses, and one that answers otherwise is studied anew.
 */
export async function learnValueRules(
  questioner: Questioner,
  members: readonly Member[],
  lessons: Lessons,
): Promise<Map<Member, readonly ValueRule[]>> {
  const learned = new Map<Member, readonly ValueRule[]>();
  let groups = await screen(questioner, members);
  for (let pass = 0; pass < MOST_REGROUPINGS && groups.size > 0; pass++) {
    await studyGroups(questioner, groups, lessons);
    const pupils = [...groups].flatMap(([key, group]) => {
      const lesson = lessons.get(key);
      return lesson ? group.map((member) => ({ key, member, lesson })) : [];
    });
    questioner.prober.report(`testing the rules of ${pupils.length} arguments`);
    await questioner.ask(
      pupils.flatMap(({ member, lesson }) =>
        [...lesson.witnesses.keys()].map((value) => ({ member, value })),
      ),
    );
    groups = new Map();
    for (const { key, member, lesson } of pupils) {
      const answers = signature(questioner, member, lesson.witnesses.keys());
      if (answers === JSON.stringify([...lesson.witnesses.values()])) learned.set(member, lesson.rules);
      else pushTo(groups, digest(key + answers), member);
    }
  }
  return learned;
}
