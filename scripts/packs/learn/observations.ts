import { passes } from "../../../src/schema/rules/check";
import type { ValueRule } from "../../../src/schema/types";
import type { Value } from "../probe/configuration";
import type { ProviderResponse } from "../probe/prober";
import { type ParsedMessage, parseMessage } from "./messages";
import { KEYWORDS } from "./values";

const MOST_EXCEPTIONS = 6;

export interface Rejection {
  readonly value: Value;
  readonly messages: readonly string[];
  readonly parsedMessages: readonly ParsedMessage[];
}

/** The values that were tried on one argument, and how the provider responded. */
export class Observations {
  readonly accepted: Value[] = [];
  readonly rejections: Rejection[] = [];
  /** These include values whose probe was inconclusive. */
  readonly probed = new Set<Value>();
  readonly responses = new Map<Value, readonly string[]>();

  /** `description` only suggests values to try. */
  constructor(
    readonly primitive: "string" | "number",
    readonly description: string,
  ) {}

  add(value: Value, messages: ProviderResponse | undefined): void {
    this.probed.add(value);
    if (!messages) return;
    this.responses.set(value, messages);
    if (messages.length === 0) this.accepted.push(value);
    else
      this.rejections.push({
        value,
        messages,
        parsedMessages: messages.map((message) => parseMessage(message, value)),
      });
  }

  accepts(value: Value): boolean {
    return this.responses.get(value)?.length === 0;
  }

  rejects(value: Value): boolean {
    return Boolean(this.responses.get(value)?.length);
  }

  /** The provider's free-form messages about the first values tried. Later messages are left out, since they quote later values. */
  get freeText(): string {
    const early = this.rejections.filter(
      ({ value }, i) => i < 4 || value === "kwz" || typeof value === "number",
    );
    const messages = early.flatMap(({ value, messages, parsedMessages }) =>
      messages
        .filter((_, i) => !parsedMessages[i]?.standard)
        .map((message) =>
          typeof value === "number" ? message.replace(new RegExp(`(?:got|:) ${value}\\S*$`), "") : message,
        ),
    );
    return [...new Set(messages)].join("\n");
  }

  /** The provider hints at more than one form, other than by quoting values, which are tried. */
  get offersChoice(): boolean {
    return /\b(?:or|nor|either)\b(?! ["'`])/i.test(this.freeText);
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
    const words = new Set<Value>(`${this.freeText} ${this.description}`.match(/[A-Za-z][\w-]*/g));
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

/** The rules that the observations support so far, and the values to try next. */
export interface Proposal {
  readonly rules: readonly ValueRule[];
  readonly probes: readonly Value[];
}
