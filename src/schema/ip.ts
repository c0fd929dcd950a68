// IP addresses and ranges, for the providers' rules, the CIDR functions and the diagram.

export interface Address {
  readonly bits: 32 | 128;
  readonly base: bigint;
}

/** A range of addresses; `base` is its first. */
export interface Cidr extends Address {
  readonly prefix: number;
}

/** Terraform and some providers read a leading zero as decimal, as Go did before 1.17. */
function parseV4(text: string): bigint | undefined {
  const parts = /^(\d+)\.(\d+)\.(\d+)\.(\d+)$/.exec(text)?.slice(1).map(Number);
  return parts?.every((part) => part < 256)
    ? BigInt(parts.reduce((sum, part) => sum * 256 + part))
    : undefined;
}

function parseV6(text: string): bigint | undefined {
  const lastColon = text.lastIndexOf(":") + 1;
  const v4 = parseV4(text.slice(lastColon));
  const hex =
    v4 === undefined
      ? text
      : `${text.slice(0, lastColon)}${(v4 >> 16n).toString(16)}:${(v4 & 0xffffn).toString(16)}`;
  const [head = [], tail, extra] = hex.split("::").map((half) => (half === "" ? [] : half.split(":")));
  const gap = 8 - head.length - (tail?.length ?? 0);
  if (extra || (tail ? gap < 1 : gap !== 0)) return undefined;
  const groups = [...head, ...Array<string>(gap).fill("0"), ...(tail ?? [])];
  if (!groups.every((group) => /^0*[0-9a-f]{1,4}$/i.test(group))) return undefined;
  return groups.reduce((sum, group) => (sum << 16n) | BigInt(`0x${group}`), 0n);
}

export function parseAddress(text: string): Address | undefined {
  const bits = text.includes(":") ? 128 : 32;
  const base = bits === 32 ? parseV4(text) : parseV6(text);
  return base === undefined ? undefined : { bits, base };
}

/** Host bits are dropped: `10.0.0.7/24` is `10.0.0.0/24`. */
export function parseCidr(text: string): Cidr | undefined {
  const [, host = "", length] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(host);
  const prefix = Number(length);
  if (!address || prefix > address.bits) return undefined;
  const hostBits = BigInt(address.bits - prefix);
  return { bits: address.bits, base: (address.base >> hostBits) << hostBits, prefix };
}

export function formatAddress({ bits, base }: Address): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (base >> shift) & 0xffn).join(".");
  const text = Array.from({ length: 8 }, (_, i) =>
    ((base >> BigInt(112 - 16 * i)) & 0xffffn).toString(16),
  ).join(":");
  const zeros = [...text.matchAll(/\b0(?::0)+\b/g)].toSorted((a, b) => b[0].length - a[0].length)[0];
  if (!zeros) return text;
  const before = text.slice(0, Math.max(0, zeros.index - 1));
  return `${before}::${text.slice(zeros.index + zeros[0].length + 1)}`;
}

export function formatCidr(cidr: Cidr): string {
  return `${formatAddress(cidr)}/${cidr.prefix}`;
}

export function addressCount(cidr: Cidr): bigint {
  return 1n << BigInt(cidr.bits - cidr.prefix);
}

export function lastAddress(cidr: Cidr): bigint {
  return cidr.base + addressCount(cidr) - 1n;
}

/** The subnet at `index` among those `newBits` longer, if there is one. */
export function subnetOf(cidr: Cidr, newBits: number, index: bigint): Cidr | undefined {
  const prefix = cidr.prefix + newBits;
  if (newBits < 0 || prefix > cidr.bits || index < 0n || index >> BigInt(newBits) > 0n) return undefined;
  return { bits: cidr.bits, base: cidr.base + (index << BigInt(cidr.bits - prefix)), prefix };
}

export function cidrContains(outer: Cidr, inner: Cidr): boolean {
  return outer.bits === inner.bits && outer.base <= inner.base && lastAddress(inner) <= lastAddress(outer);
}

export function cidrsOverlap(a: Cidr, b: Cidr): boolean {
  return cidrContains(a, b) || cidrContains(b, a);
}
