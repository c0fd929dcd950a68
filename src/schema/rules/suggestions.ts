import type { AttributeSchema } from "../types";
import { namedValues } from "./check";

export interface ValueChoices {
  readonly values: readonly (string | number)[];
  /** The provider accepts nothing else. Otherwise these are only suggestions. */
  readonly exhaustive: boolean;
}

const WORD = String.raw`(?:"[\w./:-]+"|'[\w./:-]+'|\x60[\w./:-]+\x60|\b[A-Z][A-Z\d_]+\b)`;
const LIST = new RegExp(
  String.raw`\b(?:[Ee]ither|[Oo]ne of|[Vv]alues|[Oo]ptions|[Cc]an be|[Mm]ust be)\b(?: are| include| is)?[\s:[]*` +
    String.raw`(${WORD}(?:(?:,? or|,? and|,)\s*${WORD})+)`,
);

function listedIn(description: string): string[] {
  const words = LIST.exec(description)?.[1]?.match(new RegExp(WORD, "g")) ?? [];
  return [...new Set(words.map((word) => word.replace(/^["'`]|["'`]$/g, "")))];
}

/** What a combobox offers: the provider's allowed values, or else those that the description lists. */
export function valueChoices({ rules = [], description = "" }: AttributeSchema): ValueChoices | undefined {
  const named = [...new Set(namedValues(rules))].filter((value) => value !== "");
  const values = named.length > 0 ? named : listedIn(description);
  if (values.length === 0) return undefined;
  return { values, exhaustive: rules.some((rule) => rule.kind === "one-of" && !rule.probedForms) };
}
