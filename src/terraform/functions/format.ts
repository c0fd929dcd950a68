import { requireRoomForText } from "../values/budget";
import { tryConvert } from "../values/convert";
import { giveUp, Mismatch, reject } from "../values/fault";
import { type Float, formatFloat, toDouble, toFixed } from "../values/float";
import { isSequence, string, stringList, type Value } from "../values/value";
import { ANY_OR_NULL, BIG_INTEGER, type Library, NUMBER, STRING, textOf, variadic } from "./define";
import { graphemes } from "./graphemes";
import { encodeJson, quoteJson } from "./json";

interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

const MAX_PRECISION = 1000;

function argumentAs(value: Value, type: "string" | "number" | "bool", verb: Verb): Value {
  const converted = tryConvert(value, type);
  return converted instanceof Mismatch
    ? reject(`the value for %${verb.letter} ${converted.reason}.`)
    : converted;
}

function pad(text: string, { flags, width }: Verb): string {
  const fill = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width && width - graphemes(text).length));
  return flags.includes("-") ? text + fill : fill + text;
}

/** Zeros go between the sign and the digits. */
function padNumber(text: string, { flags, width }: Verb): string {
  const sign = text.startsWith("-") ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const digits = text.replace(/^-/, "");
  if (flags.includes("-")) return flags.includes("0") ? giveUp() : (sign + digits).padEnd(width);
  return flags.includes("0")
    ? sign + digits.padStart(width - sign.length, "0")
    : (sign + digits).padStart(width);
}

function scientific(x: Float, precision: number): string {
  if (precision > 12) giveUp();
  const double = toDouble(x);
  const dropped = Math.abs(double)
    .toExponential(precision + 3)
    .slice(precision + 2);
  // A double can't tell which side of a tie the true number is on.
  if (/50*e/.test(dropped)) giveUp();
  return double.toExponential(precision).replace(/(?<=e[+-])\d$/, "0$&");
}

/** Go's `%g`: an exponent is used for very small numbers, and from a million up. */
function shortest(x: Float): string {
  const [, sign = "", whole = "", fraction = ""] = /^(-?)(\d+)\.?(\d*)$/.exec(formatFloat(x)) ?? [];
  const all = whole + fraction;
  const exponent = x.mantissa === 0n ? 0 : whole.length - 1 - all.search(/[1-9]/);
  if (exponent >= -4 && exponent < 6) return formatFloat(x);
  const digits = all.replace(/^0+|0+$/g, "");
  const power = `${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
  return `${sign}${digits.charAt(0)}${digits.length > 1 ? "." : ""}${digits.slice(1)}e${power}`;
}

const BASES = new Map([
  ["b", 2],
  ["d", 10],
  ["o", 8],
  ["x", 16],
  ["X", 16],
]);

function numberText(value: Value, verb: Verb): string {
  const { letter, precision } = verb;
  const base = BASES.get(letter);
  if (verb.flags.includes("#") || (precision ?? 0) > MAX_PRECISION) giveUp();
  if (base) return precision === undefined ? BIG_INTEGER.read(value).toString(base) : giveUp();
  const x = NUMBER.read(value);
  if (letter === "f") return toFixed(x, precision ?? 6);
  if (letter === "e" || letter === "E") return scientific(x, precision ?? 6);
  return precision === undefined ? shortest(x) : giveUp();
}

function render(value: Value, verb: Verb): string {
  const { letter, flags, precision } = verb;
  if (letter === "v") {
    if (value.kind === "string" && !flags.includes("#")) return pad(value.value, verb);
    return pad(
      value.kind === "number" && !flags.includes("#") ? shortest(value.value) : encodeJson(value),
      verb,
    );
  }
  if (value.kind === "null") reject(`the value for %${letter} must not be null.`);
  if (letter === "t") return encodeJson(argumentAs(value, "bool", verb));
  if (letter === "s" || letter === "q") {
    const whole = textOf(argumentAs(value, "string", verb));
    const text = precision ? graphemes(whole).slice(0, precision).join("") : whole;
    return pad(letter === "q" ? quoteJson(text) : text, verb);
  }
  if (!"bdoxXeEfgG".includes(letter)) reject(`%${letter} is not a verb that it knows.`);
  const text = padNumber(numberText(argumentAs(value, "number", verb), verb), verb);
  return "XEG".includes(letter) ? text.toUpperCase() : text;
}

const VERB = /%(?:%|([-+# 0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]))?/g;

function format(template: string, args: readonly Value[]): string {
  let next = 0;
  let used = 0;
  let length = 0;
  const text = template.replace(VERB, (whole: string, ...groups: (string | undefined)[]) => {
    if (whole === "%%") return "%";
    const [flags = "", width = "0", precision, position, letter] = groups;
    if (letter === undefined) reject("a % must start a verb such as %s, or be written %%.");
    next = position ? Number(position) : next + 1;
    used = Math.max(used, next);
    const value = args[next - 1] ?? reject(`there is no argument for ${whole}.`);
    requireRoomForText(length + Number(width));
    const piece = render(value, {
      letter,
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
    });
    length += piece.length;
    return piece;
  });
  return used < args.length ? reject("there are more arguments than verbs.") : text;
}

function formatList(args: readonly Value[], template: string): Value {
  const [rows = 1, other] = new Set(args.filter(isSequence).map(({ items }) => items.length));
  if (other !== undefined) reject("the lists must be of one length.");
  let length = 0;
  return stringList(
    Array.from({ length: rows }, (_, row) => {
      const text = format(
        template,
        args.map((arg) => (isSequence(arg) ? (arg.items[row] ?? arg) : arg)),
      );
      requireRoomForText((length += text.length + template.length));
      return text;
    }),
  );
}

export const FORMAT_FUNCTIONS: Library = {
  format: variadic([STRING], ANY_OR_NULL, "dynamic", (args, template) => string(format(template, args))),
  formatlist: variadic([STRING], ANY_OR_NULL, "dynamic", formatList),
};
