import { DATA_SOURCES } from "../../src/cloud/data-sources";
import type { EditContext } from "../../src/edit/operations/types";
import { Preview } from "../../src/terraform/preview/preview";
import type { PreviewInputs } from "../../src/terraform/preview/types";
import { withSchemas } from "./editing";

export function inputsOf(
  { project, module, schemas }: EditContext,
  more: Partial<PreviewInputs> = {},
): PreviewInputs {
  return { project, dir: module.dir, schemas, dataSources: DATA_SOURCES, ...more };
}

export async function previewOf(files: string | Record<string, string>, more: Partial<PreviewInputs> = {}) {
  return new Preview(inputsOf(await withSchemas(files, more.dir), more));
}

/** Files other than Terraform's, from memory. */
export function filesInMemory(texts: Record<string, string>, root?: string): PreviewInputs["files"] {
  const bytes = new Map(Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]));
  return {
    root,
    read: (path) => bytes.get(path) ?? "missing",
    list: (dir, depth) =>
      [...bytes.keys()]
        .flatMap((path) =>
          dir === "" ? [path] : path.startsWith(`${dir}/`) ? [path.slice(dir.length + 1)] : [],
        )
        .filter((path) => path.split("/").length <= depth),
  };
}
