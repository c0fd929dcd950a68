import type { Span } from "../../hcl/ast";

/**
 * What a JSON or YAML document, or the argument of `jsonencode`, says. Strings and keys are template text, so
 * any expression is a string `${…}`. A literal is a number, `true`, `false`, `null`, or a `${…}` without quotes.
 */
export type Data =
  | { readonly kind: "string" | "literal"; readonly text: string }
  | { readonly kind: "list"; readonly items: readonly Data[] }
  | { readonly kind: "object"; readonly entries: readonly Entry[] };

export type Entry = readonly [key: string, value: Data];

/** Where data is written in a text. */
export interface DataNode extends Span {
  readonly data: Data;
  readonly members: readonly DataMember[];
}

/** An item, or an entry from the start of its key. */
export interface DataMember extends Span {
  readonly key?: (Span & { readonly text: string }) | undefined;
  readonly node: DataNode;
}

export const stringOf = (text: string): Data => ({ kind: "string", text });
export const listOf = (items: readonly Data[]): Data => ({ kind: "list", items });
export const objectOf = (entries: readonly Entry[]): Data => ({ kind: "object", entries });

export const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;

export function collectionNode(
  kind: "list" | "object",
  { start, end }: Span,
  members: readonly DataMember[],
): DataNode {
  const data =
    kind === "list"
      ? listOf(members.map(({ node }) => node.data))
      : objectOf(members.map(({ key, node }) => [key?.text ?? "", node.data]));
  return { start, end, data, members };
}

type Plain = string | number | boolean | readonly Plain[] | { readonly [key: string]: Plain };

/** For documents that are written in the program. */
export function dataOf(value: Plain): Data {
  if (typeof value !== "object")
    return typeof value === "string" ? stringOf(value) : { kind: "literal", text: String(value) };
  if (Array.isArray(value)) return listOf(value.map(dataOf));
  return objectOf(Object.entries(value).map(([key, member]) => [key, dataOf(member)]));
}

export function entriesOf(data: Data | undefined): readonly Entry[] {
  return data?.kind === "object" ? data.entries : [];
}

export function valueOf(data: Data | undefined, key: string): Data | undefined {
  return entriesOf(data).findLast(([name]) => name === key)?.[1];
}

/** Sets or removes an entry. A new one goes before the first that follows it in `order`. */
export function withEntry(
  data: Data | undefined,
  key: string,
  value: Data | undefined,
  order: readonly string[] = [],
): Data {
  const entries = entriesOf(data);
  if (!value) return objectOf(entries.filter(([name]) => name !== key));
  const own = entries.findLastIndex(([name]) => name === key);
  if (own >= 0) return objectOf(entries.with(own, [key, value]));
  const next = entries.findIndex(([name]) => order.indexOf(name) > order.indexOf(key));
  return objectOf(entries.toSpliced(next < 0 ? entries.length : next, 0, [key, value]));
}

export function withKeyRenamed(data: Data | undefined, from: string, to: string): Data {
  return objectOf(entriesOf(data).map(([name, value]) => [name === from ? to : name, value]));
}
