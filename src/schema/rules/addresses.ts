/** An IP address as its binary digits: 32 or 128 of them. */
type Bits = string;

function ipv4Bits(text: string): Bits | undefined {
  // Some providers still take leading zeros, as Go once did.
  if (!/^\d+(?:\.\d+){3}$/.test(text)) return undefined;
  const octets = text.split(".").map(Number);
  if (octets.some((octet) => octet > 255)) return undefined;
  return octets.map((octet) => octet.toString(2).padStart(8, "0")).join("");
}

function groupBits(groups: string): Bits | undefined {
  if (groups === "") return "";
  const parts = groups
    .split(":")
    .map((group) =>
      /^[\da-f]{1,4}$/i.test(group)
        ? Number.parseInt(group, 16).toString(2).padStart(16, "0")
        : ipv4Bits(group),
    );
  return parts.includes(undefined) ? undefined : parts.join("");
}

function ipv6Bits(text: string): Bits | undefined {
  const halves = text.split("::").map(groupBits);
  const [head, tail] = halves;
  if (head === undefined || halves.length > 2 || halves.includes(undefined)) return undefined;
  if (tail === undefined) return head.length === 128 ? head : undefined;
  return head.length + tail.length < 128 ? head.padEnd(128 - tail.length, "0") + tail : undefined;
}

export function addressBits(text: string): Bits | undefined {
  return text.includes(":") ? ipv6Bits(text) : ipv4Bits(text);
}

export interface Cidr {
  readonly isIpv4: boolean;
  /** No bit is set after the prefix: `10.0.0.0/16`, but not `10.0.0.1/16`. */
  readonly isNetwork: boolean;
}

export function parseCidr(text: string): Cidr | undefined {
  const [, address = "", prefix] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const bits = addressBits(address);
  if (bits === undefined || Number(prefix) > bits.length) return undefined;
  return { isIpv4: bits.length === 32, isNetwork: !bits.includes("1", Number(prefix)) };
}
