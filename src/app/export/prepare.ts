// Loaded on the first export or preview, with the emitter.
import { type Exported, exportCdktf, exportRequests } from "../../codegen/cdktf/export";
import type { Framework } from "../../codegen/cdktf/targets";
import { errorsIn, invalidInputsIn, type ExportProblem } from "../../codegen/problems";
import { bundleRoot, hclBundle } from "../../codegen/hcl-bundle";
import { withheldFiles } from "../../codegen/withheld";
import { zipChunks } from "../../codegen/zip";
import { type Asset, assetPatterns, withoutPrivateKeys } from "../../io/assets";
import { baseName, joinPath } from "../../terraform/paths";
import { findLosses } from "../moves/losses";
import { currentDiagnostics } from "../problems/checking";
import { setSavedFiles } from "../state/documents";
import { ensureSchemas } from "../state/schemas";
import { rootDirOf, useStore } from "../state/store";
import { downloadBlob } from "../ui/download-blob";
import { loadAssets } from "../storage/session";
import { useStorage } from "../storage/state/status";
import type { Format, PendingExport } from "./pending";

function projectName(): string {
  return useStorage.getState().name || "project";
}

async function assetsOf(dir: string): Promise<Map<string, Asset>> {
  return withoutPrivateKeys(await loadAssets(dir), assetPatterns(useStore.getState().project, dir));
}

/** The open module as a TypeScript project. */
export async function exportModule(target: Framework): Promise<Exported> {
  const { project, module } = useStore.getState();
  const [assets] = await Promise.all([
    assetsOf(module.dir),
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

async function bundleProject(): Promise<Pick<Exported, "files" | "problems" | "warnings" | "withheld">> {
  const { document, project } = useStore.getState();
  const readers = project.dirs().filter((dir) => assetPatterns(project, dir).length > 0);
  const assets = new Map((await Promise.all(readers.map(assetsOf))).flatMap((found) => [...found]));
  const root = bundleRoot(document, assets, projectName());
  return {
    files: hclBundle(document, assets, projectName()),
    problems: [],
    warnings: [],
    withheld: withheldFiles(project, readers, assets, (path) => joinPath(root, path)),
  };
}

export async function prepareExport(format: Format): Promise<PendingExport> {
  const { document } = useStore.getState();
  const { files, problems, warnings, withheld } = await (format === "hcl"
    ? bundleProject()
    : exportModule(format));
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
    withheld,
    // The files can be exported without their schemas, and Problems says that those didn't load.
    losses: await findLosses({ since: state.savedFiles, isOpenRootOnly: format !== "hcl" }).catch(
      () => undefined,
    ),
    document,
    download: () => {
      downloadBlob(name, new Blob(zipChunks(files), { type: "application/zip" }));
      // A download is how a browser project reaches Terraform, so from now on a rename needs a `moved` block.
      if (!useStorage.getState().folder) setSavedFiles(document.files);
    },
  };
}
