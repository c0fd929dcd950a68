import { convert, tryConvert } from "../values/convert";
import { giveUp, Mismatch, reject } from "../values/fault";
import { add, compare, type Float, floor, fromDouble, fromInteger, negate, toDouble } from "../values/float";
import { isSequence, list, number, type Value } from "../values/value";
import { ANY, BIG_INTEGER, fixed, INTEGER, type Library, NUMBER, variadic } from "./define";

const MAX_RANGE = 1024;

function extreme(sign: number): Library[string] {
  return variadic([], NUMBER, "number", (numbers) => {
    if (numbers.length === 0) reject("at least one number is needed.");
    return number(numbers.reduce((best, next) => (compare(next, best) === sign ? next : best)));
  });
}

function range(numbers: readonly Float[]): Value {
  const [first, second, third] = numbers;
  if (!first || numbers.length > 3) reject("one, two or three numbers are needed.");
  const [start, end] = second ? [first, second] : [fromInteger(0), first];
  const step = third ?? fromInteger(compare(end, start) < 0 ? -1 : 1);
  if (step.mantissa === 0n) giveUp();
  const direction = step.mantissa < 0n ? -1 : 1;
  if (compare(start, end) === direction) reject("the step leads away from the end.");
  const items: Value[] = [];
  for (let next = start; compare(end, next) === direction; next = add(next, step)) {
    if (items.push(number(next)) > MAX_RANGE) reject(`a range can have at most ${MAX_RANGE} numbers.`);
  }
  return list("number", items);
}

function parseInteger(text: Value, base: number): Value {
  if (text.kind !== "string") reject("the first argument must be a string.");
  if (base < 2 || base > 62) reject("the base must be from 2 to 62.");
  if (text.value.length > MAX_RANGE) giveUp();
  const [, sign, digits = ""] = /^([+-]?)([0-9a-zA-Z]+)$/.exec(text.value) ?? [];
  const values = digits
    .split("")
    .map((digit) => Number.parseInt(digit, 36) + (base > 36 && /[A-Z]/.test(digit) ? 26 : 0));
  if (digits === "" || values.some((value) => value >= base))
    reject(`the text is not a number in base ${base}.`);
  const total = values.reduce((sum, value) => sum * BigInt(base) + BigInt(value), 0n);
  return number(sign === "-" ? -total : total);
}

/** JavaScript and Go may round the last digit differently, so only an exact power is certain. */
function power(base: Float, exponent: Float): Value {
  const [x, y] = [toDouble(base), toDouble(exponent)];
  const result = x ** y;
  const exact =
    Number.isInteger(y) && (Number.isSafeInteger(result) || Number.isInteger(Math.log2(Math.abs(x))));
  const root = y === 0.5 ? Math.sqrt(x) : undefined;
  return number(fromDouble(root ?? (exact ? result : giveUp())));
}

function summand(item: Value): Float {
  if (item.kind === "null" || tryConvert(item, "number") instanceof Mismatch)
    reject("every element must be a number.");
  return NUMBER.read(convert(item, "number"));
}

export const NUMBER_FUNCTIONS: Library = {
  abs: fixed([NUMBER], "number", (x) => number(x.mantissa < 0n ? negate(x) : x)),
  ceil: fixed([NUMBER], "number", (x) => number(fromInteger(-floor(negate(x)), x.precision))),
  floor: fixed([NUMBER], "number", (x) => number(fromInteger(floor(x), x.precision))),
  log: fixed([NUMBER, NUMBER], "number", (x, base) =>
    number(fromDouble(Math.log(toDouble(x)) / Math.log(toDouble(base)))),
  ),
  max: extreme(1),
  min: extreme(-1),
  parseint: fixed([ANY, INTEGER], "dynamic", parseInteger),
  pow: fixed([NUMBER, NUMBER], "number", power),
  range: variadic([], NUMBER, ["list", "number"], range),
  signum: fixed([BIG_INTEGER], "number", (x) => number(Math.sign(Number(x)))),
  // Terraform looks at the argument's type only once its value is known.
  sum: fixed([ANY], "dynamic", (source) =>
    isSequence(source) && source.items.length > 0
      ? number(source.items.map(summand).reduce(add))
      : reject("a list of at least one number is needed."),
  ),
};
