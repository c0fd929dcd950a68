/** The source of `terraform_data` and `terraform_remote_state`. */
export const BUILT_IN_SOURCE = "terraform.io/builtin/terraform";

/** `aws` for `hashicorp/aws`. */
export function providerName({ source }: { readonly source: string }): string {
  return source.slice(source.lastIndexOf("/") + 1);
}

/** A source address as packs name it: in lower case, and without the host of a public registry. */
export function shortSource(address: string): string {
  return address.toLowerCase().replace(/^registry\.(?:terraform\.io|opentofu\.org)\//, "");
}
