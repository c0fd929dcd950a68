import { parseAddress, parseCidr } from "../ip";
import type { ValueFormat } from "../types";

interface Format {
  /** Errs on the side of passing: providers differ in the details, and an error must be sure. */
  readonly test: (text: string, target: string | undefined) => boolean;
  readonly describe: (target: string | undefined) => string;
}

function format(description: string, test: RegExp | ((text: string) => boolean)): Format {
  return { describe: () => description, test: test instanceof RegExp ? (text) => test.test(text) : test };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** No bit is set after the prefix: `10.0.0.0/16`, but not `10.0.0.1/16`. */
function isNetwork(text: string): boolean {
  const cidr = parseCidr(text);
  return cidr !== undefined && cidr.base === parseAddress(text.slice(0, text.indexOf("/")))?.base;
}

/** `target` is the types that the ID's path must pass through, in order. */
function isAzureId(text: string, target = ""): boolean {
  const segments = text.toLowerCase().split("/");
  let at = 0;
  for (const type of target.toLowerCase().split("/").filter(Boolean)) {
    at = segments.indexOf(type, at) + 1;
    if (at === 0) return false;
  }
  return text.startsWith("/") || segments.includes("subscriptions") || segments.includes("providers");
}

function isUrl(text: string, schemes: string | undefined): boolean {
  const scheme = /^([a-z][a-z\d+.-]*):\/\/./i.exec(text)?.[1]?.toLowerCase();
  return scheme !== undefined && (schemes?.split(",").includes(scheme) ?? true);
}

export const FORMATS: Readonly<Record<ValueFormat, Format>> = {
  cidr: format("a CIDR block, such as 10.0.0.0/16", (text) => parseCidr(text) !== undefined),
  "ipv4-cidr": format("an IPv4 CIDR block, such as 10.0.0.0/16", (text) => parseCidr(text)?.bits === 32),
  "ipv6-cidr": format("an IPv6 CIDR block, such as 2001:db8::/56", (text) => parseCidr(text)?.bits === 128),
  "network-cidr": format(
    "a CIDR block that starts at its network's first address, as 10.0.0.0/16 does",
    isNetwork,
  ),
  ip: format("an IP address, such as 10.0.0.4", (text) => parseAddress(text) !== undefined),
  ipv4: format(
    "an IPv4 address, such as 10.0.0.4",
    (text) => parseAddress(text.replace(/^::ffff:/i, ""))?.bits === 32,
  ),
  ipv6: format("an IPv6 address, such as 2001:db8::1", (text) => parseAddress(text)?.bits === 128),
  arn: format("an ARN: arn:partition:service:region:account:resource", /^arn:(?:[^:]*:){4}/),
  "azure-id": {
    test: isAzureId,
    describe: (target) => `an Azure resource ID${target ? ` of type ${target}` : ""} (/subscriptions/…)`,
  },
  json: format("valid JSON", isJson),
  base64: format("base64 text", (text) => /^(?:[A-Za-z\d+/=]{4})*$/.test(text.replace(/\s/g, ""))),
  uuid: format(
    "a UUID, such as 123e4567-e89b-12d3-a456-426614174000",
    /[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}/i,
  ),
  url: {
    test: isUrl,
    describe: (schemes) =>
      schemes ? `a URL that starts with ${schemes.replaceAll(",", ":// or ")}://` : "a URL",
  },
  email: format("an email address", /.@./),
  time: format("an RFC 3339 time, such as 2030-01-02T15:04:05Z", /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d/i),
  duration: format(
    "a duration, such as 30s or 1h30m",
    /^[+-]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|[uµμ]s|ms|s|m|h))+)$/,
  ),
  "iso-duration": format("an ISO 8601 duration, such as PT30M or P1D", /^[+-]?P[\d.,TYMWDHS-]*$/i),
  number: format("a number", (text) => text.trim() !== "" && !Number.isNaN(Number(text))),
};
