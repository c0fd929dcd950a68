/** Sets of ports. */
import type { PortRange } from "./types";

export type Ports = readonly PortRange[];

const LAST = 65535;
const PROTOCOLS = ["tcp", "udp", "icmp"] as const;
const NUMBERS: Readonly<Record<string, string>> = {
  6: "tcp",
  17: "udp",
  1: "icmp",
  58: "icmp",
  icmpv6: "icmp",
};

export const ALL_PORTS: Ports = PROTOCOLS.map((protocol) => ({ protocol, from: 0, to: LAST }));
export const UNKNOWN_PORTS: Ports = ALL_PORTS.map((range) => ({ ...range, unknown: true }));

/** `ranges` are as in `80`, `80-90` or `*`, and none means all. What is undefined is not known. */
export function portsOf(protocol: string | undefined, ranges: readonly (string | undefined)[]): Ports {
  const name = protocol?.toLowerCase();
  const isAny = name === undefined || ["-1", "all", "*"].includes(name);
  const protocols = PROTOCOLS.filter((each) => isAny || each === name || each === NUMBERS[name]);
  return protocols.flatMap((each) =>
    (ranges.length === 0 ? ["*"] : ranges).flatMap((text): PortRange[] => {
      const whole = { protocol: each, from: 0, to: LAST };
      if (each === "icmp") return protocols.length === 1 || text === "*" ? [whole] : [];
      if (text === "*") return [whole];
      const [, from, to = from] = /^\s*(\d+)(?:\s*-\s*(\d+))?\s*$/.exec(text ?? "") ?? [];
      return [from ? { protocol: each, from: Number(from), to: Number(to) } : { ...whole, unknown: true }];
    }),
  );
}

export function intersect(first: Ports, second: Ports): Ports {
  return first.flatMap((a) =>
    second.flatMap((b) => {
      const [from, to] = [Math.max(a.from, b.from), Math.min(a.to, b.to)];
      const unknown = (a.unknown || b.unknown) && from < to;
      return a.protocol === b.protocol && from <= to ? [{ protocol: a.protocol, from, to, unknown }] : [];
    }),
  );
}

export function subtract(ports: Ports, taken: Ports): Ports {
  return taken.reduce<Ports>(
    (left, b) =>
      left.flatMap((a) =>
        a.protocol !== b.protocol
          ? [a]
          : [
              { ...a, to: Math.min(a.to, b.from - 1) },
              { ...a, from: Math.max(a.from, b.to + 1) },
            ].filter(({ from, to }) => from <= to),
      ),
    ports,
  );
}

/** Sorted, with ranges that touch joined. */
export function normalize(ports: Ports): Ports {
  const joined: PortRange[] = [];
  const rank = ({ unknown, protocol }: PortRange): number => (unknown ? 3 : 0) + PROTOCOLS.indexOf(protocol);
  for (const range of ports.toSorted((a, b) => rank(a) - rank(b) || a.from - b.from)) {
    const last = joined.at(-1);
    if (last && rank(last) === rank(range) && range.from <= last.to + 1)
      joined[joined.length - 1] = { ...last, to: Math.max(last.to, range.to) };
    else joined.push(range);
  }
  return joined;
}

const MAX_LISTED = 6;

/** `80, 443, udp 53`. A port that is open to TCP is written alone. */
export function portsText(ports: Ports): string {
  const known = ports.filter(({ unknown }) => !unknown);
  if (subtract(ALL_PORTS, known).length === 0) return "all ports";
  const tcp = new Set(
    known.filter(({ protocol }) => protocol === "tcp").map(({ from, to }) => `${from}-${to}`),
  );
  const texts = known.map(({ protocol, from, to }) => {
    if (protocol === "icmp") return protocol;
    if (from <= 1 && to === LAST) return `all ${protocol}`;
    const range = from === to ? `${from}` : `${from}-${to}`;
    return protocol === "udp" && !tcp.has(`${from}-${to}`) ? `udp ${range}` : range;
  });
  const all = [...new Set(texts), ...(known.length < ports.length ? ["unknown ports"] : [])];
  const more = all.length - MAX_LISTED;
  return all.slice(0, MAX_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
