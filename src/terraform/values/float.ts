import { giveUp } from "./fault";

/**
 * `mantissa × 2^exponent`, rounded to `precision` bits, as Terraform's numbers are. Doubles would
 * show other digits: for `0.1 + 0.2`, for an account number, for an IPv6 host number.
 */
export interface Float {
  readonly mantissa: bigint;
  readonly exponent: number;
  readonly precision: number;
}

/** Terraform's precision for what it parses, for counts, and for what went through a double. */
const PARSED = 512;
const COUNTED = 64;
const DOUBLE = 53;

const MAX_DIGITS = 1000;
const MAX_EXPONENT = 4096;

/** Small enough to print and to compute with. Only such numbers become values. */
export function isManageable(x: Float): boolean {
  return Math.abs(x.exponent) <= MAX_EXPONENT && x.precision <= MAX_EXPONENT;
}

const magnitude = (n: bigint): bigint => (n < 0n ? -n : n);

function bitLength(n: bigint): number {
  const hex = magnitude(n).toString(16);
  return (hex.length - 1) * 4 + (32 - Math.clz32(Number.parseInt(hex.charAt(0), 16)));
}

/** Halves go to the even neighbour. */
function divideRounding(numerator: bigint, denominator: bigint): bigint {
  const quotient = magnitude(numerator) / denominator;
  const twice = (magnitude(numerator) % denominator) * 2n;
  const up = twice > denominator || (twice === denominator && quotient % 2n === 1n);
  return (up ? quotient + 1n : quotient) * (numerator < 0n ? -1n : 1n);
}

function round(mantissa: bigint, exponent: number, precision: number): Float {
  if (mantissa === 0n) return { mantissa, exponent: 0, precision };
  const excess = bitLength(mantissa) - precision;
  if (excess <= 0) return { mantissa, exponent, precision };
  return { mantissa: divideRounding(mantissa, 1n << BigInt(excess)), exponent: exponent + excess, precision };
}

function ratio(numerator: bigint, denominator: bigint, exponent: number, precision: number): Float {
  const shift = precision + 2 + bitLength(denominator);
  const widened = magnitude(numerator) << BigInt(shift);
  // The lowest bit records that something was left over, so that rounding happens once.
  const quotient = ((widened / magnitude(denominator)) << 1n) | (widened % denominator === 0n ? 0n : 1n);
  const negative = numerator < 0n !== denominator < 0n;
  return round(negative ? -quotient : quotient, exponent - shift - 1, precision);
}

function scaled(digits: bigint, power: number, precision: number): Float {
  const ten = 10n ** BigInt(Math.abs(power));
  return power >= 0 ? round(digits * ten, 0, precision) : ratio(digits, ten, 0, precision);
}

export function parseDecimal(text: string): Float | undefined {
  if (text.length > MAX_DIGITS) giveUp();
  const [, sign, whole = "", fraction = "", power = "0"] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  if (Math.abs(Number(power)) > MAX_DIGITS) giveUp();
  return scaled(BigInt(`${sign}${whole}${fraction}`), Number(power) - fraction.length, PARSED);
}

export function fromInteger(integer: bigint | number, precision = COUNTED): Float {
  const mantissa = BigInt(integer);
  return round(mantissa, 0, Math.max(precision, bitLength(mantissa)));
}

export function fromDouble(double: number): Float {
  if (!Number.isFinite(double)) giveUp();
  let exponent = 0;
  let whole = double;
  for (; !Number.isInteger(whole); whole *= 2) exponent--;
  return round(BigInt(whole), exponent, DOUBLE);
}

export function toDouble(x: Float): number {
  const { mantissa, exponent } = round(x.mantissa, x.exponent, DOUBLE);
  return Number(mantissa) * 2 ** exponent;
}

function aligned(a: Float, b: Float): [bigint, bigint, number] {
  const exponent = Math.min(a.exponent, b.exponent);
  return [a.mantissa << BigInt(a.exponent - exponent), b.mantissa << BigInt(b.exponent - exponent), exponent];
}

export function compare(a: Float, b: Float): number {
  const [x, y] = aligned(a, b);
  return x < y ? -1 : x > y ? 1 : 0;
}

export function negate(x: Float): Float {
  return { ...x, mantissa: -x.mantissa };
}

export function add(a: Float, b: Float): Float {
  const [x, y, exponent] = aligned(a, b);
  return round(x + y, exponent, Math.max(a.precision, b.precision));
}

export function multiply(a: Float, b: Float): Float {
  // Terraform has a negative zero, which we don't.
  if (a.mantissa * b.mantissa === 0n && a.mantissa + b.mantissa < 0n) giveUp();
  const product = round(a.mantissa * b.mantissa, a.exponent + b.exponent, PARSED);
  const lowestBit = product.mantissa & -product.mantissa;
  const needed = bitLength(product.mantissa) - bitLength(lowestBit) + 1;
  return { ...product, precision: Math.max(a.precision, b.precision, needed) };
}

export function divide(a: Float, b: Float): Float {
  // Infinity, or a negative zero.
  if (b.mantissa === 0n || (a.mantissa === 0n && b.mantissa < 0n)) giveUp();
  return ratio(a.mantissa, b.mantissa, a.exponent - b.exponent, Math.max(a.precision, b.precision));
}

export function modulo(a: Float, b: Float): Float {
  if (b.mantissa === 0n) return a;
  const whole = round(b.mantissa * truncate(divide(a, b)), b.exponent, a.precision);
  return add(a, negate(whole));
}

export function floor(x: Float): bigint {
  return x.mantissa << BigInt(x.exponent);
}

function truncate(x: Float): bigint {
  return x.mantissa < 0n ? -floor(negate(x)) : floor(x);
}

/** Undefined for a number with a fraction. */
export function toInteger(x: Float): bigint | undefined {
  const whole = floor(x);
  return x.exponent >= 0 || whole << BigInt(-x.exponent) === x.mantissa ? whole : undefined;
}

/** `x × 10^places`, rounded. */
function shifted(x: Float, places: number): bigint {
  const ten = 10n ** BigInt(Math.abs(places));
  const numerator = (x.mantissa << BigInt(Math.max(0, x.exponent))) * (places > 0 ? ten : 1n);
  return divideRounding(numerator, (1n << BigInt(Math.max(0, -x.exponent))) * (places < 0 ? ten : 1n));
}

export function toFixed(x: Float, places: number): string {
  const digits = magnitude(shifted(x, places)).toString();
  const sign = x.mantissa < 0n ? "-" : "";
  if (places <= 0) return sign + digits + "0".repeat(-places);
  const padded = digits.padStart(places + 1, "0");
  return `${sign}${padded.slice(0, -places)}.${padded.slice(-places)}`;
}

/** The fewest digits that read back as the same number, without an exponent. */
export function formatFloat(x: Float): string {
  const whole = toInteger(x);
  if (whole !== undefined && bitLength(whole) <= x.precision) return whole.toString();
  const scale = Math.floor((bitLength(x.mantissa) + x.exponent) * Math.log10(2));
  let low = -scale - 1;
  let high = Math.ceil(x.precision * Math.log10(2)) + 3 - scale;
  while (low < high) {
    const places = Math.floor((low + high) / 2);
    if (compare(scaled(shifted(x, places), -places, x.precision), x) === 0) high = places;
    else low = places + 1;
  }
  return toFixed(x, low);
}
