import { requireRoomForText } from "./budget";
import { derivedFrom } from "./marks";
import { composedString, isCollection, type Piece, unknown, type Value } from "./value";

/** Past this many pieces only the marks are kept, since strings can double at every step. */
const MAX_PIECES = 2000;

/** Joins text and unknown values into a string, which keeps its pieces if any of them is unknown. */
export class StringBuilder {
  private readonly pieces: Piece[] = [];
  private readonly inputs: Value[] = [];
  private text = "";
  private length = 0;

  addText(text: string): void {
    requireRoomForText((this.length += text.length));
    this.text = this.text !== "" && /^\p{M}/u.test(text) ? (this.text + text).normalize() : this.text + text;
  }

  /** Adds a string or an unknown value. `escape` is applied to whatever is known of it. */
  add(value: Value, escape: (text: string) => string = (text) => text): void {
    this.dependOn(value);
    if (value.kind === "string") return this.addText(escape(value.value));
    for (const piece of (value.kind === "unknown" && value.pieces) || [value]) {
      if (typeof piece === "string") this.addText(escape(piece));
      else this.pieces.push(...this.takeText(), piece);
    }
  }

  /** Gives the result the marks of a value that is not itself part of the text. */
  dependOn(value: Value): void {
    if (value.marks || isCollection(value)) this.inputs.push(value);
  }

  build(): Value {
    if (this.pieces.length === 0) return derivedFrom(composedString(this.text), this.inputs);
    const pieces = [...this.pieces, ...this.takeText()];
    const result: Value =
      pieces.length > MAX_PIECES ? unknown("string") : { kind: "unknown", type: "string", pieces };
    return derivedFrom(result, this.inputs);
  }

  private takeText(): string[] {
    const { text } = this;
    this.text = "";
    return text === "" ? [] : [text];
  }
}
