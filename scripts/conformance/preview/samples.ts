// Values that providers and validations are likely to accept, chosen by the name and type of what holds them.
import { printKey, quote } from "../../../src/hcl/print";
import type { CtyType } from "../../../src/schema/types";
import { hashOf } from "./roots";

export interface Holder {
  /** The root's main provider. */
  readonly cloud: string;
  /** `subnet_id` for a variable of that name, and `aws_subnet_id` for that data source's `id`. */
  readonly name: string;
  /** Tells holders of one name apart, so that a value taken from the wrong one shows. */
  readonly seed: string;
  /** The position in a list. */
  readonly index: number;
}

const ACCOUNT = "123456789012";
const SUBSCRIPTION = "/subscriptions/00000000-0000-0000-0000-000000000000";
const GROUP = `${SUBSCRIPTION}/resourceGroups/sample`;

/** In a sample, `@` stands for a word that is particular to the holder, `#` for its index, and `%` for a letter. */
type Samples = readonly (readonly [RegExp, string])[];

const AZURE_IDS: Samples = Object.entries({
  subnet: "Network/virtualNetworks/sample/subnets",
  "(virtual_network|vnet)": "Network/virtualNetworks",
  dns_zone: "Network/privateDnsZones",
  "(security_group|nsg)": "Network/networkSecurityGroups",
  route_table: "Network/routeTables",
  public_ip: "Network/publicIPAddresses",
  "key_?vault": "KeyVault/vaults",
  storage_account: "Storage/storageAccounts",
  "(log_analytics|log_analytics_workspace)": "OperationalInsights/workspaces",
  identity: "ManagedIdentity/userAssignedIdentities",
  service_plan: "Web/serverFarms",
  application_insights: "Insights/components",
  container_registry: "ContainerRegistry/registries",
}).map(([name, kind]) => [new RegExp(`${name}_ids?$`), `${GROUP}/providers/Microsoft.${kind}/@`]);

const BY_CLOUD: Readonly<Record<string, Samples>> = {
  aws: [
    [/(availability_zones?(_names?)?|azs?)$/, "eu-west-1%"],
    [/zone_ids$/, "euw1-az#"],
    [/(regions?|aws_region_(name|id))$/, "eu-west-1"],
    [/partition(_id)?$/, "aws"],
    [/reverse_dns_prefix$/, "com.amazonaws"],
    [/dns_suffix$/, "amazonaws.com"],
    [/service_principal_name$/, "@.amazonaws.com"],
    [/(account(_id)?s?|owner_id|caller_identity_id)$/, ACCOUNT],
    [/(kms|key).*arns?$/, `arn:aws:kms:eu-west-1:${ACCOUNT}:key/@`],
    [/policy_arns?$/, `arn:aws:iam::${ACCOUNT}:policy/@`],
    [/arns?$/, `arn:aws:iam::${ACCOUNT}:role/@`],
    [/vpc_id$/, "vpc-@"],
    [/subnets?(_ids?)?$/, "subnet-@"],
    [/(ami|ami_id|image_id)$/, "ami-@"],
    [/instance_types?$/, "t3.micro"],
    [/architectures?$/, "x86_64"],
  ],
  google: [
    [/(regions?|locations?|regions_names)$/, "europe-west#"],
    [/zones?(_names)?$/, "europe-west1-%"],
    [/(project_number|org_id|organization_id|folder_id)$/, ACCOUNT],
    [/(service_account|email)$/, "@\\@sample.iam.gserviceaccount.com"],
    [/members?$/, "user:@\\@example.com"],
    [/self_link$/, "https://www.googleapis.com/compute/v1/projects/sample/global/networks/@"],
  ],
  azurerm: [
    [/(locations?|regions?)$/, "westeurope"],
    [/^azurerm_subscription_id$/, SUBSCRIPTION],
    [
      /(tenant|object|client|subscription|principal|application)_ids?$/,
      "00000000-0000-0000-0000-00000000000#",
    ],
    [/resource_group_id$/, GROUP],
    ...AZURE_IDS,
    [/^azurerm_.*_id$/, `${GROUP}/providers/Microsoft.Resources/deployments/@`],
  ],
};

const COMMON: Samples = [
  [/(json|policy|policy_data)$/, '{"Version":"2012-10-17","Statement":[{"Sid":"@"}]}'],
  [/ipv6.*cidr/, "2001:db8:#::/56"],
  [/cidr|address_(space|prefix)|ip_range/, "10.#.0.0/16"],
  [/(^|_)ip(_address)?(es|s)?$/, "10.0.0.#"],
  // Configurations mostly use the http provider to ask for the machine's own address.
  [/^http_response_body$/, "192.0.2.1"],
  [/password|secret$/, "Passw0rd!-@"],
  [/sha1_fingerprint$/, "0123456789".repeat(4)],
  [/email/, "@\\@example.com"],
  [/(url|uri|endpoint|issuer)s?$/, "https://@.example.com"],
  [/(domain|domain_name|fqdn|hostname)s?$/, "@.example.com"],
  [/(base64|certificate_authority_data|certificate|rendered)$/, "c2FtcGxl"],
  [/version$/, "1.33"],
  [/(count|size|port|days)$/, "2"],
];

function fill(sample: string, { name, seed, index }: Holder): string {
  const letters = name.replace(/^(aws|google|azurerm)_|[^a-z]/g, "").slice(0, 6) || "x";
  const parts: Readonly<Record<string, string>> = {
    "@": letters + hashOf(`${seed} ${name} ${index}`).slice(0, 3),
    "#": String(index + 1),
    "%": "abc".charAt(index),
    "\\@": "@",
  };
  return sample.replace(/\\@|[@#%]/g, (mark) => parts[mark] ?? mark);
}

/** Texts to try, the likeliest first. */
export function sampleTexts(holder: Holder): string[] {
  const samples = [...(BY_CLOUD[holder.cloud] ?? []), ...COMMON];
  const fitting = samples.filter(([pattern]) => pattern.test(holder.name.toLowerCase()));
  return [...fitting.map(([, text]) => text), "@", ...samples.map(([, text]) => text)].map((text) =>
    fill(text, holder),
  );
}

/** A value, as source. An object's optional attributes are left to their defaults. */
export function sampleValue(type: CtyType, holder: Holder): string {
  if (type === "number") return /port/.test(holder.name) ? "443" : "2";
  if (type === "bool") return "true";
  if (typeof type === "string") return quote(sampleTexts(holder)[0] ?? "");
  const items = (element: CtyType, length: number): string[] =>
    Array.from({ length }, (_, index) => sampleValue(element, { ...holder, index }));
  switch (type[0]) {
    case "map":
      return `{ ${items(type[1], 2)
        .map((item, index) => `key${index} = ${item}`)
        .join(", ")} }`;
    case "object": {
      const members = Object.entries(type[1])
        .filter(([key]) => !type[2]?.includes(key))
        .map(
          ([key, member]) =>
            `${printKey(key)} = ${sampleValue(member, { ...holder, name: `${holder.name}_${key}` })}`,
        );
      return `{ ${members.join(", ")} }`;
    }
    case "tuple":
      return `[${type[1].map((member) => sampleValue(member, holder)).join(", ")}]`;
    default: {
      // An account has one Identity Center instance, and configurations count on that.
      const length = type[1] === "string" && !holder.name.startsWith("aws_ssoadmin_instances") ? 3 : 1;
      return `[${[...new Set(items(type[1], length))].join(", ")}]`;
    }
  }
}
