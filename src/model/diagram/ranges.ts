import type { Path } from "../../hcl/ast";
import { type Cidr, cidrsOverlap, formatCidr, lastAddress, parseCidr } from "../../schema/ip";
import { knownList, knownValue } from "../eval/preview";
import type { Block } from "../types";
import { containerOf } from "./container-table";
import type { Scope } from "./types";

export interface AddressRange {
  readonly cidr: Cidr;
  readonly path: Path;
}

/** The address ranges of a network or a subnet, as far as they are known. */
export function rangesOf(scope: Scope, block: Block): AddressRange[] {
  const range = containerOf(block)?.range;
  if (!range) return [];
  const path = [range.name];
  const values = range.list
    ? (knownList(scope.module, block, path, scope.project) ?? [])
    : [knownValue(scope.module, block, path, scope.project)];
  return values.flatMap((value) => {
    const cidr = typeof value === "string" ? parseCidr(value) : undefined;
    return cidr ? [{ cidr, path }] : [];
  });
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
