import type { ValueRule } from "../../../src/schema/types";
import type { Observations, Proposal } from "./observations";
import { swapCase } from "./messages";
import { KEYWORDS, SHAPES } from "./values";

// Rules for a validator that takes no plain name, and has only free-form messages.

const STRUCTURE = "./:@=*{[<(+#$%,";
/** Sets of characters of which a value may need one, from the narrowest. */
const STRUCTURE_SETS = [STRUCTURE, `${STRUCTURE}0123456789`, `${STRUCTURE}0123456789-_`];
const GIVES_EXAMPLES = /e\.g\.|example|such as|\blike\b/i;

const isStructured = (text: string): boolean => /[^A-Za-z _-]/.test(text);

/** Words, quotations and examples in prose, any of which may be a value that passes. */
function phrasesIn(text: string): string[] {
  const quotations = [...text.matchAll(/(["'`])([^\s"'`§…][^"'`\n]{0,80})\1/g)].map(
    ([, , inner = ""]) => inner,
  );
  const words = (text.match(/[^\s"'`,;()[\]|§…]+/g) ?? []).map((word) => word.replace(/[.:]$/, ""));
  const notable = words.filter((word) => /[^a-z]/.test(word) || /\b(?:or|one of|either|values)\b/.test(text));
  const filled = [...quotations, ...notable].flatMap((phrase) =>
    ["example", "123456789012"].map((filler) => phrase.replace(/\{+[^{}]*\}+|<[^<>]*>/g, filler)),
  );
  // A lone "-" crashes the parser of ISO durations.
  return [...new Set(filled)].filter((phrase) => /[\w*]/.test(phrase)).slice(0, 60);
}

/** The provider's first message, without the argument's name and the value. */
function hintOf(freeText: string): string {
  const [first = ""] = freeText.split("\n");
  const words =
    /^invalid value (?:".*" )?for § \((.*)\)$/.exec(first)?.[1] ?? first.replace(/^[\w ]+: Attribute /, "");
  return words
    .replace(/[:,.]? ?(?:[Gg]ot:? |value: )?\(?["'`]?…["'`]?\)?/g, "")
    .replace(/["'`]?§["'`]?(?: value)?/g, "the value")
    .trim()
    .slice(0, 200);
}

/** The provider's words where they explain, since one accepted value of many may mislead; otherwise an example. */
function explanationOf(forms: readonly string[], freeText: string): { hint: string } | { example: string } {
  const hint = hintOf(freeText);
  const isRepresentative = forms.length <= 6 || hint.includes("segments");
  const typical = SHAPES.findLast((text) => isRepresentative && forms.includes(text));
  return /must|should|only|format/i.test(hint) || !typical ? { hint } : { example: typical };
}

/** A list of allowed values in free form, such as `must be "a" or "b"`. */
function listRule(texts: readonly string[], observed: Observations): ValueRule[] {
  const { freeText } = observed;
  const listed = phrasesIn(freeText);
  const values = texts.filter((text) => listed.includes(text));
  const isOpenEnded = GIVES_EXAMPLES.test(freeText) || /\bor an? |format|range|between/i.test(freeText);
  if (values.length < 2 || isOpenEnded || !/one of|either|\bor\b|values|be \[/i.test(freeText)) return [];
  const ignoreCase = values.some(
    (text) => !values.includes(swapCase(text)) && observed.accepts(swapCase(text)),
  );
  return observed.testedBothWays({ kind: "one-of", values, ...(ignoreCase && { ignoreCase }) });
}

function structureRules(texts: readonly string[], observed: Observations): ValueRule[] {
  if (!texts.some(isStructured)) return [];
  // Where a plain word passes as one of the provider's examples, others that it doesn't name will too.
  if (GIVES_EXAMPLES.test(observed.freeText) && texts.some((text) => /^[a-z]+$/i.test(text))) return [];
  const forms = texts.filter((text) => !KEYWORDS.includes(text));
  // One mark that many different accepted values share, as the colon of `user:name`, is required by itself.
  const shared = STRUCTURE.split("").filter(
    (mark) => forms.length > 8 && forms.every((text) => text.includes(mark)),
  );
  // A message that offers a choice may hide a form that was not tried.
  const sets = observed.offersChoice ? STRUCTURE_SETS.slice(1) : [...shared, ...STRUCTURE_SETS];
  const explanation = explanationOf(forms, observed.freeText);
  return sets.flatMap((needs) => observed.testedBothWays({ kind: "structured", needs, ...explanation }));
}

export function shapeRules(observed: Observations): Proposal {
  const texts = observed.accepted.map(String).filter((text) => text.trim() !== "");
  const example = texts.find(isStructured);
  const probes = [
    ...SHAPES,
    ...phrasesIn(observed.freeText),
    ...phrasesIn(observed.description).slice(0, 20),
    ...texts.slice(0, 2).flatMap((text) => [swapCase(text), `${text}q`, `q${text}`]),
    ...(example
      ? [example.replace(/\d/g, "a"), example.replace(/[^\w-]/g, ""), example.replace(/[^\w-]/g, "-")]
      : []),
  ];
  return { rules: [...listRule(texts, observed), ...structureRules(texts, observed)].slice(0, 1), probes };
}
