import type { ValueFormat } from "../../../src/schema/types";
import type { Value } from "../probe/configuration";

// The values that arguments are probed with. Rules come only from the provider's responses to them.

/** Breaks nearly every validator of text at once, so that the provider reports all of them. */
export const BAD_TEXT = `${"Not valid! ".repeat(100)}é`;

/** An argument that accepts all of these has no validator worth learning. */
export const SCREENING: Readonly<Record<"string" | "number", readonly Value[]>> = {
  string: [BAD_TEXT, ""],
  // Zero and -1 often mean "off", whatever range the message gives.
  number: [-987654321, 987654321, 0, 1.5, -1],
};

/** No list of allowed values holds one of these, so whatever accepts one accepts names. */
export const NAMES = [
  "kwzrtbnm",
  "kwz",
  "Kwzrtbnm",
  "KWZRTBNM",
  "Kw7zrtbn",
  "kwzrtbnm".repeat(2),
  "kwzrtbnm".repeat(4),
];

export const UUID = "12345678-1234-4234-8234-123456789012";
export const RESOURCE_GROUP = `/subscriptions/${UUID}/resourceGroups/example`;
export const AZURE_PROVIDER = `${RESOURCE_GROUP}/providers/Microsoft.Example`;

const arn = (service: string, resource: string): string =>
  `arn:aws:${service}:us-east-1:123456789012:${resource}`;

export const FORMAT_EXAMPLES: Readonly<Record<ValueFormat, readonly string[]>> = {
  cidr: ["10.0.0.0/16", "10.0.0.0/28", "169.254.10.0/30", "10.0.0.1/32", "0.0.0.0/0", "10.0.0.0/33"],
  "ipv4-cidr": ["2001:db8::/56", "fd00::/64", "fd00::/125", "2001:db8::/44", "::/0"],
  // Some arguments refuse private IPv4 ranges, or all but link-local ones, and so seem to take only IPv6.
  "ipv6-cidr": ["34.1.2.0/24", "169.254.10.0/29"],
  "network-cidr": ["10.0.0.1/16", "10.0.0.1/28", "169.254.10.1/30", "2001:db8::1/56", "10.0.0.4"],
  ip: ["10.0.0.4", "10.0.0.256", "10.0.0.0/16", "10.0.0.1-10.0.0.9"],
  ipv4: ["2001:db8::1"],
  ipv6: ["34.1.2.3", "169.254.10.1"],
  arn: [
    "arn:aws:iam::123456789012:role/example",
    "arn:aws:iam::123456789012:policy/example",
    "arn:aws:s3:::example",
    arn("kms", `key/${UUID}`),
    arn("lambda", "function:example"),
    arn("sns", "example"),
  ],
  "azure-id": [
    `/subscriptions/${UUID}`,
    RESOURCE_GROUP,
    AZURE_PROVIDER,
    "/providers/Microsoft.Management/managementGroups/example",
    `${RESOURCE_GROUP}/providers/Microsoft.Authorization/policyAssignments/example`,
    "/providers/Microsoft.Authorization/policyDefinitions/example",
  ],
  json: ['{"a":"b"}', '["a"]', "{}", "a: b", "{", '{"Version":"2012-10-17","ParsedMessage":[]}'],
  base64: ["ZXhhbXBsZQ==", "ZXhhbXBsZQ", "ab_-"],
  uuid: [UUID, UUID.replaceAll("-", "")],
  url: [
    "https://example.com",
    "https://example.com/a/b.txt",
    "http://example.com/a",
    "s3://example/a",
    "gs://example/a",
  ],
  email: ["user@example.com"],
  time: ["2030-01-02T15:00:00Z", "2030-01-02T15:04:05", "2030-01-02 15:04:05", "2030-01-02"],
  duration: ["30s", "1h", "3600s", "1d"],
  "iso-duration": ["PT30M", "PT1H", "P1D", "P30D", "P1Y"],
  number: ["0", "1", "-1", "10", "100", "1.5", "99999"],
};

export function barSeparated(text: string): string[] {
  return text.split("|").map((item) => item.trim());
}

/** What an argument that takes a name often takes as well. */
export const NAME_ALTERNATIVES = barSeparated(`
  * | $Default | $web | $root | *.example.com | example.com | example.com. | example:1 | alias/example | /example/ | my-name_1 | my name
  | example/1 | example* | example.com:my-name | example-1 | user@example.com | https://example.com/a | 10.0.0.0/16
  | ${UUID} | arn:aws:iam::123456789012:role/example | projects/example/locations/global | {"a":"b"} | {{example}}
  | 7 | 1.7 | 77777`);

const VAULT_ITEMS = [
  "https://example.managedhsm.azure.net/keys/example/0123456789abcdef0123456789abcdef",
  "https://example.vault.azure.net/certificates/example/0123456789abcdef0123456789abcdef",
  "https://example.vault.azure.net/secrets/example",
  "https://example.vault.azure.net/keys/example/0123456789abcdef0123456789abcdef",
];

/** Words that arguments of some strict form often take besides, and that their messages don't always mention. */
export const KEYWORDS =
  `* all ALL any default none auto self latest unlimited aws amazon Internet Free Mix DefaultKey true false
  allUsers allAuthenticatedUsers projectOwners projectReaders projectWriters tcp udp icmp esp ah gre sctp`.split(
    /\s+/,
  );

/** For an argument that takes no plain name: one value of each shape that infrastructure is made of. */
export const SHAPES = [
  ...Object.values(FORMAT_EXAMPLES).flatMap((examples) => examples.slice(0, 2)),
  ...NAME_ALTERNATIVES,
  ...KEYWORDS,
  ...barSeparated(`
    localhost | UTC | Monday | en-US | us-east-1 | US | us | USD | 1.2.3 | 80 | 80-90 | 123456789012 | abcdef12 | 10Gi | 100%
    | +15555550100 | 03:00 | 03:00:00 | 03:00-04:00 | sun:03:00-sun:04:00 | 0 3 * * * | cron(0 3 * * ? *) | America/New_York
    | user:user@example.com | roles/viewer | example.googleapis.com | a=b | <a/> | #aabbcc
    | Kw7!zrtbnm12Ab | Kw7^zrtbnm12Ab | Kw!zrtbnmabcAb | PT10M | P7D`),
  ...VAULT_ITEMS,
];

export const NUMBERS = [
  -1, 1, 2, 3, 4, 5, 7, 10, 16, 30, 60, 100, 128, 300, 1000, 1024, 3600, 65535, 86400, 99999, 0.5,
];
