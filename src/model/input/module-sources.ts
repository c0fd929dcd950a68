import { stringValue } from "../../hcl/literal";
import { parseFile } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { installedModules, isLocalSource } from "../module-calls";
import { MODULE_MANIFEST } from "./file-kinds";
import { type Fields, isFields } from "./versioned";

/** The `./` and `../` sources of a file's module calls. */
export function localModuleSources(path: string, text: string): string[] {
  // Most files have none, and needn't be parsed twice to find that out.
  if (!text.includes("module") || !/"\.\.?[/\\]/.test(text)) return [];
  const sources = path.endsWith(".json") ? jsonSources(text) : nativeSources(text);
  return sources.filter((source): source is string => typeof source === "string" && isLocalSource(source));
}

function nativeSources(text: string): unknown[] {
  return parseFile(text).segments.map(({ item }) => {
    const isCall = item?.kind === "block" && item.type === "module";
    return isCall ? stringValue(attributeOf(item.body, "source")?.value) : undefined;
  });
}

function jsonSources(text: string): unknown[] {
  // At each level, JSON syntax allows an object or a list of objects.
  const objects = (values: unknown[]): Fields[] => values.flat().filter(isFields);
  try {
    const groups = objects([JSON.parse(text.replace(/^\uFEFF/, ""))]).map((file) => file.module);
    return objects(objects(groups).flatMap(Object.values)).map((call) => call.source);
  } catch {
    return [];
  }
}

/** The folders of the modules that `terraform init` fetched, relative to the module that was initialised. */
export function fetchedModuleDirs(manifest: string): string[] {
  const installed = installedModules(new Map([[MODULE_MANIFEST, manifest]]));
  return installed.map(({ dir }) => dir).filter((dir) => dir.startsWith(".terraform/modules/"));
}
