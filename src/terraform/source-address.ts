/** What a module call's `source` names, however it is spelled. */
import { joinPath } from "./paths";

export interface SourceAddress {
  readonly kind: "registry" | "url";
  /** What is downloaded, in one spelling for all that Terraform takes to be the same. Only for comparing. */
  readonly package: string;
  /** The module's folder in the package: what follows `//`. */
  readonly subdir: string;
}

const REGISTRY =
  /^(?!github\.com\/|bitbucket\.org\/)(?:([^/@:]+\.[^/@:]+(?::\d+)?)\/)?([\w-]+\/[\w-]+\/[a-z\d]+)$/i;
/** An address without a host means the first to Terraform, and the second to OpenTofu. */
const PUBLIC_REGISTRIES = ["registry.terraform.io", "registry.opentofu.org"];

/** For a source that is not local. */
export function parseSource(source: string): SourceAddress {
  const [, forced, location = "", query] = /^(?:([a-z\d]+)::)?([^?]*)(?:\?(.*))?$/is.exec(source) ?? [];
  const [base, subdir] = splitSubdir(location);
  const registry = forced === undefined && query === undefined ? REGISTRY.exec(base.toLowerCase()) : null;
  if (registry) {
    const [, written = "", name] = registry;
    const host = written.replace(/:443$/, "");
    const prefix = host === "" || PUBLIC_REGISTRIES.includes(host) ? "" : `${host}/`;
    return { kind: "registry", package: prefix + name, subdir: joinPath("", subdir) };
  }
  const { getter, url, folder = "" } = expandShorthand(base);
  const parameters = new URLSearchParams(query);
  parameters.sort();
  return {
    kind: "url",
    package: `${forced ?? getter}::${withoutEscapes(url)}?${parameters}`,
    subdir: joinPath(withoutEscapes(folder), withoutEscapes(subdir)),
  };
}

function splitSubdir(location: string): [base: string, subdir: string] {
  const scheme = location.indexOf("://");
  const at = location.indexOf("//", scheme < 0 ? 0 : scheme + 3);
  return at < 0 ? [location, ""] : [location.slice(0, at), location.slice(at + 2)];
}

/** `modules.json` holds the URL that a shorthand stands for. */
function expandShorthand(base: string): { getter: string; url: string; folder?: string } {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(base)) return { getter: "", url: base };
  const [host = "", ...steps] = base.split("/");
  const repository = (path: string): string => `https://${host}/${path.replace(/\.git$/, "")}.git`;
  if (host === "github.com")
    return { getter: "git", url: repository(steps.slice(0, 2).join("/")), folder: steps.slice(2).join("/") };
  if (host === "bitbucket.org") return { getter: "git", url: repository(steps.join("/")) };
  if (/^git@[^:]+:/.test(base)) return { getter: "git", url: `ssh://${base.replace(/:\/?/, "/")}` };
  if (host.endsWith("googleapis.com"))
    return { getter: "gcs", url: `https://www.googleapis.com/${steps.join("/")}` };
  if (host.endsWith(".amazonaws.com")) {
    const [first, ...labels] = host.split(".");
    const start = labels.length > 2 ? `${labels.join(".")}/${first}` : host;
    return { getter: "s3", url: `https://${start}/${steps.join("/")}` };
  }
  if (base.startsWith("/") || /^[a-z]:[/\\]/i.test(base))
    return { getter: "", url: `file://${base.replaceAll("\\", "/")}` };
  return { getter: "", url: base };
}

function withoutEscapes(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
