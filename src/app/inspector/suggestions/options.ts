import { matching } from "../../../ide/hints/matching";
import type { Hint } from "../../../ide/hints/types";
import type { Option } from "../draft-input/OptionList";
import type { Query } from "../draft-input/use-options";

/** Typing more narrows the list to the rest. */
export const MAX_OPTIONS = 60;

/** A value that is typed in full closes the list, which would only cover the next field. */
export function hintOptions(hints: readonly Hint[], query: Query): Option[] {
  if (hints.some((hint) => hint.value === query?.text)) return [];
  const found = query ? matching(hints, query.text) : hints;
  return found.slice(0, MAX_OPTIONS).map(({ value, detail }) => ({ label: value, detail, pick: value }));
}
