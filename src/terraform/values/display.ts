import { printKey, quote } from "../../hcl/print";
import { formatFloat } from "./float";
import { isMapping, isSequence, type Piece, sortedEntries, type Value } from "./value";

const MAX_FRACTION = 12;

function* piecesOf(value: Value, room: number): Generator<string> {
  if (value.marks?.sensitive) yield "(sensitive value)";
  else if (isSequence(value)) {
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
  else if (value.kind === "unknown") yield unknownText(value);
  else yield value.kind === "bool" ? String(value.value) : "null";
}

/** An unknown value is shown as the attribute that it is, where it is one. */
function unknownText({ source, pieces }: Extract<Value, { kind: "unknown" }>): string {
  if (source?.kind === "attribute") return source.origin.name;
  if (!pieces) return "(not known yet)";
  const pieceText = (piece: Piece): string => {
    if (typeof piece === "string") return quote(piece).slice(1, -1);
    return `\${${piece.source?.kind === "attribute" ? piece.source.origin.name : "…"}}`;
  };
  return `"${pieces.map(pieceText).join("")}"`;
}

/** A value on one line, as HCL, cut short if it is longer than `room`. Sensitive parts are masked. */
export function displayValue(value: Value, room = 200): string {
  let text = "";
  for (const piece of piecesOf(value, room)) {
    text += piece;
    if (text.length > room) return `${text.slice(0, room - 1)}…`;
  }
  return text;
}
