import { stringValue } from "../hcl/literal";
import { parseFile } from "../hcl/parse";
import { attributeOf } from "../hcl/path";
import { translateJson } from "../terraform/json-syntax";
import { isLocalSource } from "../terraform/module-calls";
import { isJsonFile } from "../terraform/module-files";
import { readManifest } from "../terraform/module-manifest";
import { joinPath } from "../terraform/paths";

/** The `./` and `../` sources of a file's module calls. */
export function localModuleSources(path: string, text: string): string[] {
  // Most files have none, and needn't be parsed twice to find that out.
  if (!text.includes("module") || !/"\.\.?[/\\]/.test(text)) return [];
  const hcl = isJsonFile(path)
    ? translateJson(text)
        .blocks.map((block) => block.hcl)
        .join("")
    : text;
  return parseFile(hcl).segments.flatMap(({ item }) => {
    const isCall = item?.kind === "block" && item.type === "module";
    const source = isCall ? stringValue(attributeOf(item.body, "source")?.value) : undefined;
    return source !== undefined && isLocalSource(source) ? [source] : [];
  });
}

/** The folders of the modules that `terraform init` fetched, relative to the module that was initialised. */
export function fetchedModuleDirs(manifest: string): string[] {
  return readManifest(manifest)
    .Modules.flatMap(({ Dir }) => (typeof Dir === "string" ? joinPath("", Dir.replaceAll("\\", "/")) : []))
    .filter((dir) => /^(\.\.\/)*\.terraform\/modules\//.test(dir));
}
