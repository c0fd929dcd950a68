import { pushTo } from "../../../src/terraform/cache";
import type { Tie } from "../learn/relations";
import { claimOf, isAboutPresence, withoutIndices } from "./relation-errors";
import { type Configuration, configure, UNKNOWN, type Value, valueCode } from "./configuration";
import type { Complaint, Verdict } from "./validate-blocks";
import { lineage, type Member, typeKey } from "./members";
import { type Answer, digest, type Prober } from "./prober";

export interface Question {
  readonly member: Member;
  readonly value: Value;
}

/** One block that puts a question to many of a type's arguments at once. */
interface Sheet extends Configuration {
  readonly questions: readonly Question[];
}

function keyOf({ member, value }: Question): string {
  return digest(`${typeKey(member.type)}/${member.path}/${JSON.stringify(value)}`);
}

/** Matches the places where a message names an argument, by its path or its name. */
function naming({ path, name }: Member): RegExp {
  const either = `(?:${path.replaceAll(".", "\\.")}|${name})`;
  const bare =
    path.includes(".") || name.includes("_") ? `|(?<![\\w.])${path.replaceAll(".", "\\.")}\\b` : "";
  return new RegExp(
    `(?<=^|["\`']|expected |length of |value for |Attribute )${either}(?![\\w.])${bare}`,
    "g",
  );
}

/** The same validator then gives the same words on any argument. Long values are echoed, so cut those. */
function anonymize(text: string, { member, value }: Question): string {
  const echo = String(value);
  const short = echo.length > 100 ? text.replaceAll(echo, "…") : text;
  // The value's own dots and digits must survive, so only the member's path loses its indices.
  const indexed = member.path.split(".").join(String.raw`(?:\.\d+|\[\d+\]|\[Value\(.*?\)\])?\.`);
  const path = new RegExp(String.raw`\b${indexed}(?:\.\d+\b|\[\d+\]|\["key"\]|\[Value\(.*?\)\])?`, "gs");
  return short.replace(path, member.path).replace(naming(member), "§").slice(0, 60_000);
}

/** The older SDK doesn't look at a value, or into a block, that breaks a relation. */
function isMasked(member: Member, complaints: readonly Complaint[]): boolean {
  return complaints.some(([, text]) => {
    const subject = claimOf(text) && /^[\w ]+: "([\w.]+)": /.exec(withoutIndices(text))?.[1];
    return lineage(member).some(({ path }) => path === subject);
  });
}

/** Asks a provider about values, packing as many questions into each block as can be told apart afterwards. */
export class Questioner {
  private readonly rivals = new Map<Member, Member[]>();
  private readonly needs = new Map<Member, Member[]>();
  /** Hidden members whose messages don't name them, which therefore share a block with no other hidden one. */
  private readonly nameless = new Set<Member>();

  constructor(
    readonly prober: Prober,
    ties: readonly Tie[],
  ) {
    for (const { kind, members } of ties) {
      for (const a of kind === "required-with" ? members.slice(0, 1) : members) {
        for (const b of members.filter((member) => member !== a)) {
          if (kind !== "at-least-one") pushTo(kind === "required-with" ? this.needs : this.rivals, a, b);
        }
      }
    }
  }

  answer(member: Member, value: Value): Answer | undefined {
    return this.prober.answers.get(keyOf({ member, value }));
  }

  /** Afterwards `answer` knows each of these. */
  async ask(questions: readonly Question[]): Promise<void> {
    const open = (): Question[] => [
      ...new Map(
        questions
          .filter(({ member, value }) => this.answer(member, value) === undefined)
          .map((q) => [keyOf(q), q]),
      ).values(),
    ];
    const record = (results: (readonly [Sheet, Verdict])[]): void =>
      this.prober.answers.record(results.flatMap(([sheet, verdict]) => this.read(sheet, verdict)));
    await this.prober.judgeEach(this.pack(open()), record);
    await this.prober.judgeEach(
      open().map((question) => this.sheet([question])),
      record,
    );
  }

  /** The settings for some questions, with the members that those need beside them. */
  settings(questions: readonly Question[]): Map<Member, string> {
    const needed = questions.flatMap(({ member }) =>
      lineage(member).flatMap((each) => this.needs.get(each) ?? []),
    );
    return new Map([
      ...needed.map(
        (each) => [each, each.path === each.name && !each.body ? UNKNOWN : valueCode(each)] as const,
      ),
      ...questions.map(({ member, value }) => [member, valueCode(member, value)] as const),
    ]);
  }

  private sheet(questions: readonly [Question, ...Question[]]): Sheet {
    return { ...configure(questions[0].member.type, this.settings(questions)), questions };
  }

  private clash(a: Member, b: Member): boolean {
    if (a === b) return true;
    if (a.hidden && b.hidden && (a.name === b.name || this.nameless.has(a) || this.nameless.has(b)))
      return true;
    for (let above: Member | undefined = a; above; above = above.parent) {
      if (this.rivals.get(above)?.some((rival) => lineage(b).includes(rival))) return true;
    }
    return false;
  }

  private pack(questions: readonly Question[]): Sheet[] {
    const groupsByType = new Map<unknown, [Question, ...Question[]][]>();
    const nextGroup = new Map<Member, number>();
    for (const question of questions) {
      const { member } = question;
      const groups = groupsByType.get(member.type) ?? [];
      groupsByType.set(member.type, groups);
      let at = nextGroup.get(member) ?? 0;
      while (groups[at]?.some((other) => this.clash(member, other.member))) at++;
      if (!groups[at]?.push(question)) groups.push([question]);
      nextGroup.set(member, at + 1);
    }
    return [...groupsByType.values()].flat().map((group) => this.sheet(group));
  }

  /** The answers that a verdict gives beyond doubt. A question that was asked alone always gets one. */
  private read({ questions, lines }: Sheet, verdict: Verdict): (readonly [string, Answer])[] {
    if (!verdict) return questions.map((question) => [keyOf(question), null]);
    const hidden = questions.filter(({ member }) => member.hidden);
    const fillers = [...lines.values()].filter((member) => member.hidden && member.required && !member.body);
    const texts = new Map<Question, string[]>();
    let doubtful: readonly Question[] = [];
    for (const [line, text] of verdict.filter(([, text]) => !isAboutPresence(text))) {
      const onLine = lines.get(line);
      if (onLine && !onLine.body && !onLine.hidden) {
        const question = questions.find(({ member }) => member === onLine);
        if (question) pushTo(texts, question, text);
        continue;
      }
      const named = hidden.filter(({ member }) => naming(member).test(withoutIndices(text)));
      // It may be about a required sibling, which was given a value only to fill it.
      if (named.length === 0 && fillers.some((member) => naming(member).test(withoutIndices(text)))) continue;
      const [only, ...others] = named.length > 0 ? named : hidden;
      if (others.length > 0) doubtful = hidden;
      else if (only) pushTo(texts, only, text);
      if (only && hidden.length === 1 && named.length === 0) this.nameless.add(only.member);
    }
    return questions.flatMap((question): (readonly [string, Answer])[] => {
      if (doubtful.includes(question) || isMasked(question.member, verdict))
        return questions.length === 1 ? [[keyOf(question), null]] : [];
      const answer = (texts.get(question) ?? []).map((text) => anonymize(text, question));
      return [[keyOf(question), [...new Set(answer)].sort()]];
    });
  }
}
