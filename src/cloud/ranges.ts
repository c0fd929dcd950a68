import { type Cidr, cidrContains, cidrsOverlap, formatCidr, lastAddress } from "../schema/ip";

/** Whether a range is within none of a network's. Of IPv6 an IPv4 range says nothing, and the reverse. */
export function liesOutside(cidr: Cidr, network: readonly Cidr[]): boolean {
  return (
    network.some(({ bits }) => bits === cidr.bits) && !network.some((range) => cidrContains(range, cidr))
  );
}

export function fitsAmong(cidr: Cidr, network: readonly Cidr[], taken: readonly Cidr[]): boolean {
  return !liesOutside(cidr, network) && !taken.some((other) => cidrsOverlap(other, cidr));
}

const USUAL_PREFIX = 24;
/** The smallest subnet that all three clouds accept. */
const LONGEST_PREFIX = 28;

function firstFree(network: Cidr, prefix: number, taken: readonly Cidr[]): Cidr | undefined {
  const size = 1n << BigInt(network.bits - prefix);
  for (let base = network.base; base + size - 1n <= lastAddress(network); ) {
    const candidate = { bits: network.bits, base, prefix };
    const blocker = taken.find((other) => cidrsOverlap(other, candidate));
    if (!blocker) return candidate;
    base = (lastAddress(blocker) / size + 1n) * size;
  }
  return undefined;
}

/** The lowest free IPv4 range: as large as the last one taken, or smaller where that doesn't fit. */
export function nextFreeRange(networks: readonly Cidr[], taken: readonly Cidr[]): string | undefined {
  const usable = networks.filter(({ bits }) => bits === 32);
  const widest = Math.min(...usable.map(({ prefix }) => prefix));
  const wanted = taken.findLast(({ bits }) => bits === 32)?.prefix ?? Math.max(USUAL_PREFIX, widest + 2);
  for (let prefix = Math.min(wanted, LONGEST_PREFIX); prefix <= LONGEST_PREFIX; prefix++) {
    for (const network of usable) {
      const free = network.prefix <= prefix ? firstFree(network, prefix, taken) : undefined;
      if (free) return formatCidr(free);
    }
  }
  return undefined;
}
