/** Values that a provider can read, for states and configurations that are written by hand. */
import type {
  AttributeSchema,
  BlockSchema,
  CtyType,
  NestedBlockSchema,
  ValueFormat,
  ValueRule,
} from "../../src/schema/types";
import { type Json, type JsonObject, PLACE } from "./offline-plan";

/** Each argument has two values, which differ. */
export type Variant = 0 | 1;

const arn = (n: number): string => `arn:aws:iam::123456789012:role/example${n}`;
const json = (n: number): string =>
  `{"Version":"2012-10-17","Statement":[{"Sid":"s${n}","Effect":"Allow","Action":"*","Resource":"*"}]}`;
const time = (n: number): string => `203${n}-01-01T00:00:00Z`;
const cidr = (n: number): string => `10.${n}.0.0/16`;

const FORMATS: Partial<Record<ValueFormat, (n: number) => string>> = {
  arn,
  json,
  time,
  cidr,
  "ipv4-cidr": cidr,
  "network-cidr": cidr,
  "ipv6-cidr": (n) => `2001:db8:${n + 1}::/56`,
  ip: (n) => `10.0.0.${n + 4}`,
  ipv4: (n) => `10.0.0.${n + 4}`,
  ipv6: (n) => `2001:db8::${n + 1}`,
  url: (n) => `https://example.com/${n}`,
  email: (n) => `user${n}@example.com`,
  uuid: (n) => `00000000-0000-4000-8000-00000000000${n}`,
  base64: (n) => btoa(`example${n}`),
  duration: (n) => `${n + 1}h`,
  "iso-duration": (n) => `P${n + 1}D`,
  number: (n) => `${n + 1}`,
};

const BY_NAME: readonly (readonly [RegExp, (n: number) => string])[] = [
  [/(^|_)arns?$/, arn],
  [/(policy|json|document|definitions?)$/, json],
  [/_pem$/, (n) => `-----BEGIN EXAMPLE-----\n${n}\n-----END EXAMPLE-----\n`],
  [/(_time|_at|_date|rfc3339|timestamp)$/, time],
  [/cidr/, cidr],
  [/account_ids?$/, (n) => `12345678901${n}`],
  [/_permission$/, (n) => `07${n}0`],
  [/duration$/, (n) => `${n + 1}s`],
];

function flattened(rules: readonly ValueRule[]): ValueRule[] {
  return rules.flatMap((rule) => (rule.kind === "any-of" ? flattened(rule.rules.slice(0, 1)) : rule));
}

function primitive(
  type: "string" | "number" | "bool",
  name: string,
  given: readonly ValueRule[],
  variant: Variant,
): Json {
  if (type === "bool") return variant === 0;
  const rules = flattened(given);
  for (const rule of rules) {
    if (rule.kind === "one-of") return rule.values.filter((value) => value !== "").at(-variant) ?? null;
    if (rule.kind === "range" && type === "number")
      return Math.min(Math.max(rule.min ?? 1, 1) + variant, rule.max ?? Infinity);
    if (rule.kind === "format" && FORMATS[rule.format]) return FORMATS[rule.format]?.(variant) ?? null;
  }
  if (type === "number") return 1 + variant;
  const length = rules.find((rule) => rule.kind === "length");
  const text = "example".slice(0, (length?.max ?? 8) - 1).padEnd((length?.min ?? 1) - 1, "e") + "ab"[variant];
  return BY_NAME.find(([pattern]) => pattern.test(name))?.[1](variant) ?? text;
}

function ofType(type: CtyType, name: string, rules: readonly ValueRule[], variant: Variant): Json {
  if (typeof type === "string")
    return type === "dynamic" ? `example${variant}` : primitive(type, name, rules, variant);
  if (type[0] === "tuple") return type[1].map((each) => ofType(each, name, [], variant));
  if (type[0] === "object")
    return Object.fromEntries(
      Object.entries(type[1]).map(([key, each]) => [key, ofType(each, key, [], variant)]),
    );
  const element = ofType(type[1], name, rules, variant);
  return type[0] === "map" ? { key: element } : [element];
}

export function sampleValue({ type, rules = [] }: AttributeSchema, name: string, variant: Variant): Json {
  return ofType(type, name, rules, variant);
}

export function isSettable({ required, optional }: AttributeSchema): boolean {
  return required === true || optional === true;
}

/** A nested block, or an attribute that has members. */
export function innerOf(
  block: BlockSchema,
  name: string,
): Pick<NestedBlockSchema, "nesting" | "block"> | undefined {
  return block.blocks.get(name) ?? block.attributes.get(name)?.nested;
}

/** An attribute as a state file holds it. */
export function stored(attribute: AttributeSchema, name: string, variant: Variant, isTop: boolean): Json {
  if (attribute.writeOnly || attribute.nested) return null;
  const place: JsonObject = { region: PLACE.region, project: PLACE.project };
  if (isTop && attribute.type === "string" && attribute.computed && Object.hasOwn(place, name))
    return place[name] ?? null;
  const value = attribute.type === "number" && variant === 1 ? 0 : sampleValue(attribute, name, variant);
  return attribute.type === "dynamic" ? { value, type: "string" } : value;
}
