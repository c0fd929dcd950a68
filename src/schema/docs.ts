import { BUILT_IN_SOURCE, providerName } from "./address";
import type { SchemaKind, TypeSchema } from "./types";
import { isVersion } from "./versions";

const SECTIONS = { resource: "resources", data: "data-sources", ephemeral: "ephemeral-resources" } as const;

const BUILT_IN_PAGES: Partial<Record<SchemaKind, string>> = {
  resource: "https://developer.hashicorp.com/terraform/language/resources/terraform-data",
  data: "https://developer.hashicorp.com/terraform/language/state/remote-state-data",
};

/** Google documents a resource's three IAM types on one page, and its own settings in a guide. */
function pageOf(provider: string, kind: SchemaKind, name: string): string {
  const isGoogle = provider === "google" || provider === "google-beta";
  if (kind === "provider") return isGoogle ? "/guides/provider_reference" : "";
  const page = name.slice(name.indexOf("_") + 1) || name;
  const shared =
    isGoogle && kind === "resource" ? page.replace(/_iam_(?:binding|member|policy)$/, "_iam") : page;
  return `/${SECTIONS[kind]}/${encodeURIComponent(shared)}`;
}

/**
 * The page of a type in the Terraform Registry, at the version in use, and with `field` the place of
 * that argument or block on it. There is none for a provider from another registry.
 */
export function docsUrl(
  { pack, kind, name }: Pick<TypeSchema, "pack" | "kind" | "name">,
  field?: string,
): string | undefined {
  if (pack.source === BUILT_IN_SOURCE) return BUILT_IN_PAGES[kind];
  if (!/^[\w-]+\/[\w-]+$/.test(pack.source)) return undefined;
  const version = isVersion(pack.version) ? pack.version : "latest";
  const anchor = field === undefined ? "" : `#${encodeURIComponent(field)}-1`;
  const page = pageOf(providerName(pack), kind, name);
  return `https://registry.terraform.io/providers/${pack.source}/${version}/docs${page}${anchor}`;
}
