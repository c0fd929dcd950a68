import {
  addressCount,
  type Cidr,
  cidrContains,
  formatAddress,
  formatCidr,
  lastAddress,
  parseAddress,
  parseCidr,
  subnetOf,
} from "../../schema/ip";
import { giveUp, reject } from "../values/fault";
import { bool, string, stringList } from "../values/value";
import {
  BIG_INTEGER,
  fixed,
  INTEGER,
  type Library,
  type Parameter,
  STRING,
  textOf,
  variadic,
} from "./define";

const CIDR: Parameter<Cidr> = {
  type: "string",
  read: (value) => {
    const cidr =
      parseCidr(textOf(value)) ?? reject("the range must be in CIDR notation, such as 10.0.0.0/16.");
    // Go treats an IPv4 address inside an IPv6 one as IPv4 in some places only.
    return cidr.bits === 128 && cidr.base >> 32n === 0xffffn ? giveUp() : cidr;
  },
};

function requireBits(cidr: Cidr, newBits: number): void {
  if (cidr.prefix + newBits > cidr.bits)
    reject(`a /${cidr.prefix} range has no room for ${newBits} more bits.`);
}

function consecutiveSubnets(sizes: readonly number[], cidr: Cidr): string[] {
  // Terraform steps back one subnet first, which wraps around at the lowest address.
  if (cidr.base === 0n) giveUp();
  let next = cidr.base;
  return sizes.map((newBits) => {
    if (newBits < 1) reject("each subnet must add at least one bit.");
    if (newBits > 32) giveUp();
    requireBits(cidr, newBits);
    const size = addressCount(cidr) >> BigInt(newBits);
    const subnet =
      subnetOf(cidr, newBits, (next - cidr.base + size - 1n) / size) ??
      reject("the range has no room for all of these.");
    next = lastAddress(subnet) + 1n;
    return formatCidr(subnet);
  });
}

export const NETWORK_FUNCTIONS: Library = {
  cidrcontains: fixed([CIDR, STRING], "bool", (outer, text) => {
    const address = parseAddress(text);
    const inner = address ? { ...address, prefix: address.bits } : parseCidr(text);
    return inner?.bits === outer.bits ? bool(cidrContains(outer, inner)) : giveUp();
  }),
  cidrhost: fixed([CIDR, BIG_INTEGER], "string", (cidr, host) => {
    const offset = host < 0n ? addressCount(cidr) + host : host;
    if (offset < 0n || offset >= addressCount(cidr))
      reject(`a /${cidr.prefix} range has no host number ${host}.`);
    return string(formatAddress({ bits: cidr.bits, base: cidr.base + offset }));
  }),
  cidrnetmask: fixed([CIDR], "string", (cidr) => {
    if (cidr.bits !== 32) reject("only IPv4 ranges have a netmask.");
    return string(formatAddress({ bits: 32, base: (1n << 32n) - addressCount(cidr) }));
  }),
  cidrsubnet: fixed([CIDR, INTEGER, BIG_INTEGER], "string", (cidr, newBits, index) => {
    if (newBits < 0 || newBits > 62 || index < 0n) giveUp();
    requireBits(cidr, newBits);
    return string(
      formatCidr(
        subnetOf(cidr, newBits, index) ?? reject(`${newBits} more bits give no subnet number ${index}.`),
      ),
    );
  }),
  cidrsubnets: variadic([CIDR], INTEGER, ["list", "string"], (sizes, cidr) =>
    stringList(consecutiveSubnets(sizes, cidr)),
  ),
};
