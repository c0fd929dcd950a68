import { printKey, quote } from "../../hcl/print";
import { formatFloat } from "./float";
import { isMapping, isSequence, type Piece, sortedEntries, type Value } from "./value";

const MAX_FRACTION = 12;

/** It may stop anywhere past `room` characters, since a value can be far too large to print. */
function textOf(value: Value, room: number): string {
  if (value.marks?.sensitive) return "(sensitive value)";
  if (isSequence(value)) {
    let text = "";
    for (const item of value.items) {
      if (text.length > room) break;
      text += (text && ", ") + textOf(item, room - text.length);
    }
    return `[${text}]`;
  }
  if (isMapping(value)) {
    let text = "";
    for (const [key, item] of sortedEntries(value)) {
      if (text.length > room) break;
      text += `${text && ","} ${printKey(key)} = ${textOf(item, room - text.length)}`;
    }
    return text ? `{${text} }` : "{}";
  }
  if (value.kind === "number") {
    const [whole = "", fraction = ""] = formatFloat(value.value).split(".");
    return (
      whole + (fraction && `.${fraction.slice(0, MAX_FRACTION)}${fraction.length > MAX_FRACTION ? "…" : ""}`)
    );
  }
  if (value.kind === "string") return quote(value.value.slice(0, room));
  if (value.kind === "unknown") return unknownText(value);
  return value.kind === "bool" ? String(value.value) : "null";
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
  const text = textOf(value, room);
  return text.length > room ? `${text.slice(0, room - 1)}…` : text;
}
