import { passes } from "../../../src/schema/rules/check";
import { formOf } from "../../../src/schema/rules/value-forms";
import type { ValueRule } from "../../../src/schema/types";
import { pushTo } from "../../../src/terraform/cache";
import { type Member, primitiveOf, typeKey } from "../probe/members";
import type { ValueProbe, ValueProber } from "../probe/value-prober";
import { asInferred, isAlwaysCertain, isStated, listedWords, violationOf } from "./certainty";
import { COMMON_VALUES, realisticValuesFor, specialWordsIn } from "./realistic-values";
import type { RepositoryValues } from "./repository-values";
import { representativeOf } from "./value-rules";

// The last step of learning: it marks the rules that were only inferred, and then looks for realistic values
// that the rules refuse but the provider accepts.

export type RulesByMember = ReadonlyMap<Member, readonly ValueRule[]>;

/** What the review of a provider's newer versions found, so that an older one repeats only what differs. */
export interface ReviewCache {
  /** By validator, the common values that it accepts although its rules refuse them. */
  readonly commonValues: Map<string, readonly string[]>;
  /** By validator and argument. */
  readonly rules: Map<string, readonly ValueRule[]>;
}

interface Argument {
  readonly member: Member;
  readonly rules: readonly ValueRule[];
  /** The provider's errors about values that break the rules. */
  readonly messages: readonly string[];
  /** Equal for arguments that have the same rules and the same messages. */
  readonly validator: string;
}

/** With more special words than this, a rule lets every keyword pass. */
const MOST_WORDS = 6;

async function markInferred(valueProber: ValueProber, learned: RulesByMember): Promise<Argument[]> {
  const probeFor = (member: Member, rule: ValueRule): ValueProbe[] => {
    const value = isAlwaysCertain(rule) ? undefined : violationOf(rule, primitiveOf(member) ?? "string");
    return value === undefined ? [] : [{ member, value }];
  };
  await valueProber.run(
    [...learned].flatMap(([member, rules]) => rules.flatMap((rule) => probeFor(member, rule))),
  );
  return [...learned].map(([member, unmarked]) => {
    const messages = new Set<string>();
    const rules = unmarked.map((rule) => {
      const [probe] = probeFor(member, rule);
      const response = (probe && valueProber.response(member, probe.value)) ?? [];
      for (const message of response) messages.add(message);
      return isAlwaysCertain(rule) || (probe && isStated(rule, probe.value, response))
        ? rule
        : asInferred(rule);
    });
    return { member, rules, messages: [...messages], validator: JSON.stringify([rules, ...messages]) };
  });
}

/** A list of allowed values that the provider prints is complete, and every timeout has the same validator. */
function mayHaveSecondForm({ member, rules }: Argument): boolean {
  const isClosed = rules.some((rule) => rule.kind === "one-of" && !rule.probedForms);
  return primitiveOf(member) === "string" && member.parent?.name !== "timeouts" && !isClosed;
}

/** Probes each argument with those of its values that its rules refuse, and returns the ones that are accepted. */
async function findAccepted(
  valueProber: ValueProber,
  candidates: readonly Argument[],
  valuesFor: (argument: Argument) => readonly string[],
): Promise<(readonly [Argument, string[]])[]> {
  const refused = candidates.map((argument) => {
    const values = [...new Set(valuesFor(argument))];
    return [argument, values.filter((value) => argument.rules.some((rule) => !passes(rule, value)))] as const;
  });
  await valueProber.run(
    refused.flatMap(([{ member }, values]) => values.map((value) => ({ member, value }))),
  );
  return refused.map(([argument, values]) => [
    argument,
    values.filter((value) => valueProber.response(argument.member, value)?.length === 0),
  ]);
}

/**
 * The rule, changed to pass values that the provider accepts. One value stands for all of its form, except
 * that keywords are listed. Only our own probes are `listable`: nothing from a repository goes into a pack.
 */
export function widen(rule: ValueRule, accepted: readonly string[], listable: readonly string[]): ValueRule {
  const refused = accepted.filter((value) => !passes(rule, value));
  if (refused.length === 0) return rule;
  const keywords = refused.filter((value) => formOf(value) === "keyword");
  const words =
    keywords.length <= MOST_WORDS && keywords.every((word) => listable.includes(word)) ? keywords : [];
  const forms = refused.filter((value) => !words.includes(value)).map(formOf);
  return {
    ...asInferred(rule),
    ...(words.length > 0 && { except: [...(rule.except ?? []), ...words] }),
    ...(forms.length > 0 && { exceptForms: [...new Set(forms)].sort() }),
  };
}

/** Tries the common values, and the words in its messages, on one argument of each validator not seen before. */
async function probeValidators(
  valueProber: ValueProber,
  candidates: readonly Argument[],
  { commonValues }: ReviewCache,
): Promise<void> {
  const groups = new Map<string, Argument[]>();
  const isOpen = (rule: ValueRule): boolean =>
    rule.probedForms !== undefined || (rule.kind === "format" && rule.format !== "azure-id");
  for (const each of candidates) {
    if (!commonValues.has(each.validator) && each.rules.some(isOpen)) pushTo(groups, each.validator, each);
  }
  const representatives = [...groups.values()].flatMap((group) => {
    const chosen = representativeOf(group.map(({ member }) => member));
    return group.filter(({ member }) => member === chosen);
  });
  valueProber.prober.report(`common values for ${representatives.length} validators`);
  const found = await findAccepted(valueProber, representatives, ({ messages }) => [
    ...COMMON_VALUES,
    ...messages.flatMap(listedWords),
    ...specialWordsIn(messages.join("\n")),
  ]);
  for (const [{ validator }, values] of found) commonValues.set(validator, values);
}

export async function reviewRules(
  valueProber: ValueProber,
  learned: RulesByMember,
  cache: ReviewCache,
  repositories?: RepositoryValues,
): Promise<RulesByMember> {
  const all = await markInferred(valueProber, learned);
  const keyOf = ({ member, validator }: Argument): string =>
    `${typeKey(member.type)}/${member.path}/${validator}`;
  const candidates = all.filter((each) => mayHaveSecondForm(each) && !cache.rules.has(keyOf(each)));
  await probeValidators(valueProber, candidates, cache);

  // Arguments with the same messages may still differ in their special values, so each is probed itself.
  const ownValues = ({ member, validator }: Argument): string[] => [
    ...(cache.commonValues.get(validator) ?? []),
    ...realisticValuesFor(member),
  ];
  valueProber.prober.report(`realistic values for ${candidates.length} arguments`);
  const found = await findAccepted(valueProber, candidates, (each) => [
    ...ownValues(each),
    ...(repositories ? [...repositories.of(each.member), ...repositories.ofSameName(each.member)] : []),
  ]);
  for (const [each, accepted] of found) {
    cache.rules.set(
      keyOf(each),
      each.rules.map((rule) => widen(rule, accepted, ownValues(each))),
    );
  }
  return new Map(all.map((each) => [each.member, cache.rules.get(keyOf(each)) ?? each.rules]));
}
