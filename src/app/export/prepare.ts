// Loaded on the first export or preview, with the emitter.
import type { Bundle } from "../../codegen/bundle";
import { type Exported, exportCdktf, exportRequests } from "../../codegen/cdktf/export";
import type { Framework } from "../../codegen/cdktf/targets";
import { errorsIn, invalidInputsIn, type ExportProblem } from "../../codegen/problems";
import { hclBundle } from "../../codegen/hcl-bundle";
import { zipChunks } from "../../codegen/zip";
import { assetPatterns } from "../../io/assets";
import { baseName } from "../../terraform/paths";
import { currentDiagnostics } from "../problems/checking";
import { ensureSchemas } from "../state/schemas";
import { rootDirOf, useStore } from "../state/store";
import { downloadBlob } from "../ui/download-blob";
import { loadAssets } from "../storage/session";
import { useStorage } from "../storage/state/status";
import type { Format, PendingExport } from "./pending";

function projectName(): string {
  return useStorage.getState().name || "project";
}

/** The open module as a TypeScript project. */
export async function exportModule(target: Framework): Promise<Exported> {
  const { project, module } = useStore.getState();
  const [assets] = await Promise.all([
    loadAssets(module.dir),
    ensureSchemas((schemas) => exportRequests({ project, module, schemas })),
  ]);
  const { schemas } = useStore.getState();
  return exportCdktf({
    project,
    dir: module.dir,
    target,
    schemas,
    assets,
    name: baseName(module.dir) || projectName(),
  });
}

async function bundleProject(): Promise<Bundle> {
  const { document, project } = useStore.getState();
  const readers = project.dirs().filter((dir) => assetPatterns(project, dir).length > 0);
  const assets = await Promise.all(readers.map((dir) => loadAssets(dir)));
  return hclBundle(document, new Map(assets.flatMap((found) => [...found])), projectName());
}

export async function prepareExport(format: Format): Promise<PendingExport> {
  const { files, problems, warnings } =
    format === "hcl"
      ? { files: await bundleProject(), problems: [], warnings: [] }
      : await exportModule(format);
  const unreadable = useStorage.getState().unreadable.map(
    ({ path, reason }): ExportProblem => ({
      file: path,
      line: 1,
      span: { start: 0, end: 0 },
      message: reason,
    }),
  );
  const state = useStore.getState();
  const diagnostics = await currentDiagnostics(format === "hcl" ? rootDirOf(state) : state.module.dir);
  const name = `${projectName().replace(/[^\p{L}\p{N}._-]+/gu, "-")}${format === "hcl" ? "" : `-${format}`}.zip`;
  return {
    format,
    errors: errorsIn(state.project, diagnostics),
    invalidInputs: invalidInputsIn(state.project, diagnostics),
    problems: [...unreadable, ...problems],
    warnings,
    download: () => downloadBlob(name, new Blob(zipChunks(files), { type: "application/zip" })),
  };
}
