import { printKey, quote } from "../../hcl/print";
import { formatFloat } from "./float";
import { isMapping, isSequence, sortedEntries, type Value } from "./value";

const MAX_FRACTION = 12;

function* piecesOf(value: Value, room: number): Generator<string> {
  if (isSequence(value)) {
    yield "[";
    for (const [i, item] of value.items.entries()) {
      if (i > 0) yield ", ";
      yield* piecesOf(item, room);
    }
    yield "]";
  } else if (isMapping(value)) {
    yield "{";
    for (const [i, [key, item]] of sortedEntries(value).entries()) {
      yield `${i > 0 ? "," : ""} ${printKey(key)} = `;
      yield* piecesOf(item, room);
    }
    yield value.entries.size > 0 ? " }" : "}";
  } else if (value.kind === "number") {
    const [whole = "", fraction = ""] = formatFloat(value.value).split(".");
    yield whole +
      (fraction && `.${fraction.slice(0, MAX_FRACTION)}${fraction.length > MAX_FRACTION ? "…" : ""}`);
  } else if (value.kind === "string") yield quote(value.value.slice(0, room));
  else yield value.kind === "bool" ? String(value.value) : value.kind === "null" ? "null" : "(not known yet)";
}

/** A value on one line, as HCL, cut short if it is longer than `room`. */
export function displayValue(value: Value, room = 200): string {
  let text = "";
  for (const piece of piecesOf(value, room)) {
    text += piece;
    if (text.length > room) return `${text.slice(0, room - 1)}…`;
  }
  return text;
}
