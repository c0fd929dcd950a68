import type { Survey } from "./module-context";

/**
 * Something that a block's checks want to know about the rest of the module. They learn nothing any
 * other way, so their findings hold for as long as the block and these answers stay the same.
 * Answers are compared member by member, one level deep.
 */
export type Question<Answer> = (survey: Survey, subject: string) => Answer;

export type Ask = <Answer>(question: Question<Answer>, subject?: string) => Answer;

export interface Exchange {
  readonly question: Question<unknown>;
  readonly subject: string;
  readonly answer: unknown;
}

/** Works out each answer once. */
export function askerOf(survey: Survey): Ask {
  const answers = new Map<Question<unknown>, Map<string, unknown>>();
  return <Answer>(question: Question<Answer>, subject = ""): Answer => {
    let known = answers.get(question);
    if (!known) answers.set(question, (known = new Map<string, unknown>()));
    let answer = known.get(subject);
    if (answer === undefined && !known.has(subject)) known.set(subject, (answer = question(survey, subject)));
    return answer as Answer;
  };
}

export function recording(ask: Ask, exchanges: Exchange[]): Ask {
  const asked = new Map<Question<unknown>, Set<string>>();
  return (question, subject = "") => {
    const answer = ask(question, subject);
    const subjects = asked.get(question) ?? new Set<string>();
    if (!subjects.has(subject)) exchanges.push({ question, subject, answer });
    asked.set(question, subjects.add(subject));
    return answer;
  };
}

function sameAnswer(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => item === b[i]);
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const key in a) if (a[key] !== b[key]) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && value.constructor === Object;
}

export function stillHold(exchanges: readonly Exchange[], ask: Ask): boolean {
  return exchanges.every(({ question, subject, answer }) => sameAnswer(answer, ask(question, subject)));
}
