import { passes } from "../../../src/schema/rules/check";
import type { ValueRule } from "../../../src/schema/types";
import type { Value } from "../probe/configuration";
import type { Answer } from "../probe/prober";
import { type Statement, statementOf } from "./messages";
import { KEYWORDS } from "./values";

const MOST_EXCEPTIONS = 6;

export interface Rejection {
  readonly value: Value;
  readonly messages: readonly string[];
  readonly statements: readonly Statement[];
}

/** All that a provider has said about the values of one argument. */
export class Evidence {
  readonly accepted: Value[] = [];
  readonly rejections: Rejection[] = [];
  /** These include values that got no answer. */
  readonly asked = new Set<Value>();
  readonly answers = new Map<Value, readonly string[]>();

  /** `description` only suggests values to ask about. */
  constructor(
    readonly primitive: "string" | "number",
    readonly description: string,
  ) {}

  add(value: Value, messages: Answer | undefined): void {
    this.asked.add(value);
    if (!messages) return;
    this.answers.set(value, messages);
    if (messages.length === 0) this.accepted.push(value);
    else
      this.rejections.push({
        value,
        messages,
        statements: messages.map((message) => statementOf(message, value)),
      });
  }

  accepts(value: Value): boolean {
    return this.answers.get(value)?.length === 0;
  }

  rejects(value: Value): boolean {
    return Boolean(this.answers.get(value)?.length);
  }

  /** The provider's free-form messages about the values that it was asked first, which hold no echo of a later one. */
  get prose(): string {
    const early = this.rejections.filter(
      ({ value }, i) => i < 4 || value === "kwz" || typeof value === "number",
    );
    const messages = early.flatMap(({ value, messages, statements }) =>
      messages
        .filter((_, i) => !statements[i]?.stock)
        .map((message) =>
          typeof value === "number" ? message.replace(new RegExp(`(?:got|:) ${value}\\S*$`), "") : message,
        ),
    );
    return [...new Set(messages)].join("\n");
  }

  /** The provider hints at more than one form, other than by quoting values, which are tried. */
  get offersChoice(): boolean {
    return /\b(?:or|nor|either)\b(?! ["'`])/i.test(this.prose);
  }

  /** The rejected values that these rules let through. */
  unexplained(rules: readonly ValueRule[]): Rejection[] {
    return this.rejections.filter(({ value }) => rules.every((rule) => passes(rule, value)));
  }

  /**
   * The rule, if it lets through every value that the provider accepts. A few values that mean "not set" or
   * that the provider names may become exceptions.
   */
  consistent(rule: ValueRule): ValueRule | undefined {
    const except = this.accepted.filter((value) => !passes(rule, value));
    if (except.length === 0) return rule;
    const words = new Set<Value>(`${this.prose} ${this.description}`.match(/[A-Za-z][\w-]*/g));
    const isSpecial = (value: Value): boolean =>
      ["", 0, -1, "0", "-1", ...KEYWORDS].includes(value) || words.has(value);
    return except.length <= MOST_EXCEPTIONS && except.every(isSpecial) ? { ...rule, except } : undefined;
  }

  /** The rule, if the provider accepts a value for meeting it and rejects one that breaks it. */
  testedBothWays(candidate: ValueRule): ValueRule[] {
    const rule = this.consistent(candidate);
    const met = this.accepted.some((value) => value !== "" && passes(candidate, value));
    return rule && met && this.rejections.some(({ value }) => !passes(rule, value)) ? [rule] : [];
  }
}

/** What the evidence supports so far, and the values whose answers could change that. */
export interface Findings {
  readonly rules: readonly ValueRule[];
  readonly probes: readonly Value[];
}
