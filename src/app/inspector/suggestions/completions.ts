import { followPath } from "../../../hcl/path";
import {
  followsDot,
  functionSuggestions,
  referenceSuggestions,
} from "../../../ide/editor/complete-reference";
import { cursorInfoAt } from "../../../ide/editor/cursor-info";
import type { Field } from "../../../ide/form/types";
import { matching } from "../../../ide/hints/matching";
import { offsetOf } from "../../../terraform/locate";
import type { EditContext } from "../../../edit/operations/types";
import type { Block } from "../../../terraform/types";
import type { Option } from "../draft-input/OptionList";
import type { Query } from "../draft-input/use-options";
import { MAX_OPTIONS } from "./options";

const WORD_BEFORE = /[\p{L}\d_-]*$/u;

/** Outside `${…}`, what follows an odd number of quotes is text. */
function isInText(before: string): boolean {
  const quotes = before.replaceAll(/\\./g, "").split('"').length - 1;
  return quotes % 2 === 1 && before.lastIndexOf("${") <= before.lastIndexOf("}");
}

/** What the code pane would offer for the name at the caret: addresses, attributes and functions. */
export function completionOptions(context: EditContext, block: Block, field: Field, query: Query): Option[] {
  const { text, caret } = query ?? { text: "", caret: 0 };
  const typed = WORD_BEFORE.exec(text.slice(0, caret))?.[0] ?? "";
  const word = { start: caret - typed.length, end: caret, text: typed };
  const { place } = followPath(block.body, field.section.path);
  const inside = "body" in place ? place.body.start : place.value.start;
  const info = { ...cursorInfoAt(context, block.file, offsetOf(context.module, block) + inside), text, word };
  const isBegun = /^\D/.test(typed) || followsDot(info);
  if (query && (!isBegun || isInText(text.slice(0, caret)))) return [];

  const functions = typed.length > 1 && !followsDot(info) ? functionSuggestions() : [];
  // Blocks are listed as whole references already, so with nothing typed only `each` and the like are added.
  const names = referenceSuggestions(info).filter(({ detail }) => query || detail === undefined);
  const all = [...names, ...functions.filter(({ label }) => label.startsWith(typed))];
  if (all.some(({ label, kind }) => label === typed && kind === "reference")) return [];
  return matching(
    all.map((suggestion) => ({ value: suggestion.label, suggestion })),
    typed,
  )
    .slice(0, MAX_OPTIONS)
    .map(({ suggestion: { label, kind, detail } }): Option => {
      if (!query) return { label, heading: "Other references", mono: true, pick: label };
      const before = text.slice(0, word.start) + label + (kind === "function" ? "(" : "");
      return {
        label,
        detail,
        heading: "Complete",
        mono: true,
        pick: { text: before + text.slice(caret), caret: before.length },
      };
    });
}
