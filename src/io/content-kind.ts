import { fileKind, isStatePath } from "../terraform/file-kinds";
import { decodeText } from "./encoding";

/** Things that people drop on a Terraform tool and that are not configuration. */
export type ContentKind = "zip" | "schema" | "state" | "plan" | "readme" | "archive";

/** How much of a file `contentKind` needs. */
export const HEAD_BYTES = 8192;

const DESCRIPTIONS: Record<Exclude<ContentKind, "zip" | "schema">, string> = {
  state: "is a Terraform state file: it records what was deployed, and may hold secrets, so it was not read",
  plan: "is a Terraform plan: it lists changes to be made, and is not configuration",
  readme: "is a README or other documentation, not Terraform configuration",
  archive: "is an archive of a kind that Groundplan can't unpack (it reads zips)",
};

/** Goes by content where it can, since these files are saved under all kinds of names. */
export function contentKind(name: string, bytes: Uint8Array): ContentKind | undefined {
  const text = decodeText(bytes.subarray(0, HEAD_BYTES)).trimStart();
  if (text.startsWith("PK\u0003\u0004") || text.startsWith("PK\u0005\u0006")) return "zip";
  // Configuration may have any keys further in, but never starts as Terraform's own output does.
  if (fileKind(name)) return /^\{\s*"(format_)?version"/.test(text) ? jsonKind(text) : undefined;
  const json = text.startsWith("{") ? jsonKind(text) : undefined;
  if (json) return json;
  if (/^(Terraform|OpenTofu) (will perform the following|used the selected providers)/m.test(text))
    return "plan";
  if (isStatePath(name)) return /tfplan/i.test(name) ? "plan" : "state";
  if (/(^|\/)readme(\.|$)|\.(md|markdown|rst|adoc)$/i.test(name)) return "readme";
  return /\.(tar|tgz|gz|bz2|xz|7z|rar)$/i.test(name) ? "archive" : undefined;
}

/** State and plans hold secrets, so they are neither taken in nor served. */
export function secretKind(name: string, bytes: Uint8Array): "state" | "plan" | undefined {
  const kind = isSavedPlan(bytes) ? "plan" : contentKind(name, bytes);
  return kind === "state" || kind === "plan" ? kind : undefined;
}

/** What `terraform plan -out` writes: a zip, state included, whose first entry is named `tfplan`. */
function isSavedPlan(bytes: Uint8Array): boolean {
  const textAt = (start: number, end: number): string => String.fromCharCode(...bytes.subarray(start, end));
  return textAt(0, 4) === "PK\u0003\u0004" && textAt(26, 28) === "\u0006\0" && textAt(30, 36) === "tfplan";
}

/** Looks at the keys, since the head of a large file is not valid JSON. */
function jsonKind(head: string): ContentKind | undefined {
  const has = (key: string): boolean => head.includes(`"${key}"`);
  if (/"serial"\s*:\s*\d/.test(head) && has("lineage") && has("version")) return "state";
  if (!has("format_version")) return undefined;
  if (has("provider_schemas")) return "schema";
  // `terraform show -json` prints a plan's variables first, and they can fill the head.
  if (has("planned_values") || has("resource_changes") || has("variables")) return "plan";
  return has("terraform_version") ? "state" : undefined;
}

/** Says what a file is that can't be opened as a project. */
export function notConfigurationMessage(name: string, kind: keyof typeof DESCRIPTIONS | undefined): string {
  const what = kind ? DESCRIPTIONS[kind] : "is not a Terraform file";
  return `${name} ${what}. Open the .tf files, their folder or a zip of it.`;
}
