/** A whole list or map that is typed or pasted where one of its items would go. */
import { sequence } from "../../edit/operations/apply";
import { appendItem, moveItem, setArgument } from "../../edit/operations/arguments";
import type { EditTarget, Operation } from "../../edit/operations/types";
import type { Expression } from "../../hcl/ast";
import { keyOf } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { type Code, expression } from "../../hcl/print";
import { partsOf } from "./collections";
import { literalControlOf } from "./controls";
import type { Field } from "./types";

function codeIn(text: string, { start, end }: Expression): Code {
  return expression(text.slice(start, end));
}

/** As text, `[a-z]` is a pattern and `[1]` a footnote. */
function looksLikeText(items: readonly Expression[]): boolean {
  return (
    items.some(({ kind }) => kind === "variable" || kind === "binary") ||
    (items.length === 1 && items[0]?.kind === "number")
  );
}

export interface PastedList {
  readonly operation: Operation;
  /** The position after the last of the new items. */
  readonly end: number;
}

/** Puts the items of `[…]` in the place of one item, which need not be written yet. */
export function pasteItems(target: EditTarget, item: Field, text: string): PastedList | undefined {
  const { collection } = item;
  const position = item.path.at(-1);
  if (!collection || typeof position !== "number") return undefined;
  const control = literalControlOf(item);
  const tuple = parseExpression(text).expression;
  if (tuple?.kind !== "tuple" || control === "list" || (control === "text" && looksLikeText(tuple.items)))
    return undefined;
  const end = position + tuple.items.length;
  const { length } = partsOf(collection);
  if (length === 0) return { operation: setArgument(target, collection.path, expression(text)), end };
  const [first, ...others] = tuple.items.map((value) => codeIn(text, value));
  if (!first) return undefined;
  const lastPosition = Math.max(length - 1, position);
  const insertions = others.flatMap((code, index) => [
    appendItem(target, collection.path, code),
    ...(position < lastPosition
      ? [moveItem(target, collection.path, lastPosition + index + 1, position + index + 1)]
      : []),
  ]);
  const label = `Add items to ${collection.name}`;
  return { operation: sequence(label, setArgument(target, item.path, first), ...insertions), end };
}

/** Adds the entries of `{…}` to a map. A key that is there already gets the new value. */
export function pasteEntries(target: EditTarget, map: Field, text: string): Operation | undefined {
  const object = parseExpression(text).expression;
  if (object?.kind !== "object") return undefined;
  if (partsOf(map).length === 0) return setArgument(target, map.path, expression(text));
  const steps = object.items.flatMap((item) => {
    const key = keyOf(item);
    return key === undefined ? [] : setArgument(target, [...map.path, key], codeIn(text, item.value));
  });
  return steps.length < object.items.length ? undefined : sequence(`Add entries to ${map.name}`, ...steps);
}
