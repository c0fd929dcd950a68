import { providerName } from "../../src/schema/address";
import type { PackId } from "../../src/schema/types";

export const PROGRAMS = {
  terraform: { package: "terraform", version: "1.15.5" },
  tofu: { package: "opentofu", version: "1.11.5" },
} as const;

export type Program = keyof typeof PROGRAMS;

const BUNDLED_VERSIONS = {
  aws: ["6.46.0", "5.100.0", "4.67.0"],
  google: ["7.33.0", "6.36.0"],
  azurerm: ["4.74.0", "3.62.1"],
  kubernetes: ["3.1.0"],
  random: ["3.9.0"],
  tls: ["4.3.0"],
  local: ["2.9.0"],
  null: ["3.3.0"],
  time: ["0.14.0"],
  archive: ["2.8.0"],
  http: ["3.6.0"],
  external: ["2.4.0"],
  cloudinit: ["2.4.0"],
  helm: ["3.1.2"],
  azuread: ["3.8.0"],
};

/** The providers that get a schema pack, each with its newest version first. */
export const BUNDLED: readonly PackId[] = Object.entries(BUNDLED_VERSIONS).flatMap(([name, versions]) =>
  versions.map((version) => ({ source: `hashicorp/${name}`, version })),
);

/** Docker stays unbundled, as the real provider on which to test loading one's own schema. */
export const RELEASES: readonly PackId[] = [...BUNDLED, { source: "kreuzwerker/docker", version: "4.2.0" }];

/** `release("aws")` is the newest; `release("aws", "5")` and `release("aws", "5.100.0")` are the same. */
export function release(name: string, version?: string): PackId {
  const found = RELEASES.find(
    (provider) =>
      providerName(provider) === name &&
      (version === undefined || `${provider.version}.`.startsWith(`${version}.`)),
  );
  if (!found) throw new Error(`The toolchain has no release of ${name} ${version ?? ""}`.trim());
  return found;
}

/** A `terraform` block that pins the providers. */
export function requiredProviders(providers: readonly PackId[]): string {
  const entries = providers.map(
    (provider) =>
      `    ${providerName(provider)} = {\n      source  = "${provider.source}"\n      version = "${provider.version}"\n    }\n`,
  );
  return `terraform {\n  required_providers {\n${entries.join("")}  }\n}\n`;
}
