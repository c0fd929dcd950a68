import { tryConvert } from "../values/convert";
import { Mismatch } from "../values/fault";
import { toInteger } from "../values/float";
import { isMapping, type Value } from "../values/value";

export type Repetition = "count" | "for_each";

/** How many instances this value of `count` or `for_each` makes, if it is known and valid. */
export function instancesOf(repetition: Repetition, value: Value): number | undefined {
  if (repetition === "for_each") {
    if (isMapping(value)) return value.entries.size;
    return value.kind === "set" && value.known ? value.items.length : undefined;
  }
  const count = tryConvert(value, "number");
  const whole = count instanceof Mismatch || count.kind !== "number" ? undefined : toInteger(count.value);
  return whole === undefined || whole < 0n ? undefined : Number(whole);
}
