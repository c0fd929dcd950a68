import { giveUp, reject } from "../values/fault";
import { number, string } from "../values/value";
import { fixed, type Library, type Parameter, STRING, textOf } from "./define";

interface Timestamp {
  /** The wall clock in the timestamp's own zone, held as if that were UTC. */
  readonly clock: Date;
  readonly offsetMinutes: number;
}

const MINUTE = 60_000;

const TIMESTAMP: Parameter<Timestamp> = {
  type: "string",
  read: (value) => {
    const text = textOf(value);
    if (!/^\d{4}-\d\d-\d\dT/.test(text)) reject("a timestamp must look like 2030-01-31T12:00:00Z.");
    const [, wall = "", fraction = "", sign, hours = "0", minutes = "0"] =
      /^(.{19})(\.\d{1,3})?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/.exec(text) ?? giveUp();
    const clock = new Date(`${wall}${fraction}Z`);
    if (Number.isNaN(clock.getTime()) || !clock.toISOString().startsWith(wall))
      reject("there is no such date and time.");
    return { clock, offsetMinutes: (Number(hours) * 60 + Number(minutes)) * (sign === "-" ? -1 : 1) };
  },
};

const UNITS = new Map([
  ["h", 60 * MINUTE],
  ["m", MINUTE],
  ["s", 1000],
  ["ms", 1],
]);

/** In milliseconds. */
function parseDuration(text: string): number {
  const body = text.replace(/^[+-]/, "");
  if (body.length > 100) giveUp();
  const parts = [...body.matchAll(/(\d+\.?\d*|\.\d+)(h|ms|m|s|[nuµμ]s)/g)];
  if (body !== "0" && (body === "" || parts.map(([whole]) => whole).join("") !== body)) {
    reject('a duration must look like "1h30m"; the units are h, m, s, ms, us and ns.');
  }
  const total = parts.reduce(
    (sum, [, amount, unit = ""]) => sum + Number(amount) * (UNITS.get(unit) ?? giveUp()),
    0,
  );
  // Go counts nanoseconds in 63 bits.
  if (!Number.isInteger(total) || total > 9e12) giveUp();
  return text.startsWith("-") ? -total : total;
}

const two = (n: number): string => String(n).padStart(2, "0");

function offsetText({ offsetMinutes }: Timestamp, separator: string): string {
  const size = Math.abs(offsetMinutes);
  return `${offsetMinutes < 0 ? "-" : "+"}${two(Math.floor(size / 60))}${separator}${two(size % 60)}`;
}

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** For each letter, what it gives when written once, twice and so on. */
function dateFields(time: Timestamp): ReadonlyMap<string, readonly (string | undefined)[]> {
  const { clock } = time;
  const both = (n: number): string[] => [String(n), two(n)];
  const names = (name = ""): string[] => [name.slice(0, 3), name];
  const year = String(clock.getUTCFullYear()).padStart(4, "0");
  const half = clock.getUTCHours() < 12 ? "am" : "pm";
  const utc = time.offsetMinutes === 0;
  const [compact, full] = [offsetText(time, ""), offsetText(time, ":")];
  return new Map([
    ["Y", [undefined, year.slice(-2), undefined, year]],
    ["M", [...both(clock.getUTCMonth() + 1), ...names(MONTHS[clock.getUTCMonth()])]],
    ["D", both(clock.getUTCDate())],
    ["E", [undefined, undefined, ...names(DAYS[clock.getUTCDay()])]],
    ["h", both(clock.getUTCHours())],
    ["H", both(clock.getUTCHours() % 12 || 12)],
    ["A", [undefined, half.toUpperCase()]],
    ["a", [undefined, half]],
    ["m", both(clock.getUTCMinutes())],
    ["s", both(clock.getUTCSeconds())],
    ["Z", [utc ? "Z" : full, undefined, utc ? "UTC" : compact, compact, full]],
  ]);
}

function formatDate(layout: string, time: Timestamp): string {
  const fields = dateFields(time);
  return layout.replace(
    /''|'((?:[^']|'')*)('?)|([A-Za-z])\3*/g,
    (token: string, ...groups: (string | undefined)[]) => {
      const [quoted, closing, letter = ""] = groups;
      if (token === "''") return "'";
      if (quoted !== undefined) return closing ? quoted.replaceAll("''", "'") : giveUp();
      return (
        fields.get(letter)?.[token.length - 1] ??
        reject(`"${token}" is not part of a date; put text in single quotes.`)
      );
    },
  );
}

const instant = (time: Timestamp): number => time.clock.getTime() - time.offsetMinutes * MINUTE;

export const TIME_FUNCTIONS: Library = {
  formatdate: fixed([STRING, TIMESTAMP], "string", (layout, time) => string(formatDate(layout, time))),
  timeadd: fixed([TIMESTAMP, STRING], "string", (time, duration) => {
    const clock = new Date(time.clock.getTime() + parseDuration(duration));
    if (clock.getUTCFullYear() < 0) giveUp();
    return string(formatDate("YYYY-MM-DD'T'hh:mm:ssZ", { ...time, clock }));
  }),
  timecmp: fixed([TIMESTAMP, TIMESTAMP], "number", (a, b) => number(Math.sign(instant(a) - instant(b)))),
};
