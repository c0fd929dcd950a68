// Loaded on the first export or preview, with the emitter.
import type { Bundle } from "../../codegen/bundle";
import { type Exported, exportCdktf } from "../../codegen/cdktf/export";
import type { Target } from "../../codegen/cdktf/targets";
import { hclBundle } from "../../codegen/hcl-bundle";
import { zipChunks } from "../../codegen/zip";
import { indexLines, type LineIndex } from "../../hcl/lines";
import { pathMentions } from "../../model/input/mentions";
import { baseName } from "../../model/paths";
import { exportRequests } from "../../codegen/cdktf/bindings";
import { currentDiagnostics } from "../state/checking";
import { ensureSchemas } from "../state/schemas";
import { useStore } from "../state/store";
import { downloadBlob } from "../storage/download-blob";
import { loadAssets } from "../storage/session";
import { useStorage } from "../storage/status";
import type { Finding, Format, PendingExport } from "./pending";

function projectName(): string {
  return useStorage.getState().name || "project";
}

/** The open module as a TypeScript project. */
export async function exportModule(target: Target): Promise<Exported> {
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
  const readers = project.dirs().filter((dir) => pathMentions(project, dir).length > 0);
  const assets = await Promise.all(readers.map((dir) => loadAssets(dir)));
  return hclBundle(document, new Map(assets.flatMap((found) => [...found])), projectName());
}

function lineIndexOf(file: string): LineIndex {
  return indexLines(useStore.getState().document.files.get(file) ?? "");
}

async function currentErrors(): Promise<Finding[]> {
  const errors = (await currentDiagnostics()).filter(({ severity }) => severity === "error");
  const lines = new Map(
    [...new Set(errors.map(({ file }) => file))].map((file) => [file, lineIndexOf(file)]),
  );
  return errors.map(({ file, span, summary, detail }) => ({
    file,
    span,
    line: lines.get(file)?.positionAt(span.start).line ?? 1,
    message: `${summary}. ${detail}`,
  }));
}

export async function prepareExport(format: Format): Promise<PendingExport> {
  const { files, gaps } =
    format === "hcl" ? { files: await bundleProject(), gaps: [] } : await exportModule(format);
  const unreadable = useStorage
    .getState()
    .unreadable.map(({ path, reason }) => ({ file: path, line: 1, message: reason }));
  const name = `${projectName().replace(/[^\p{L}\p{N}._-]+/gu, "-")}${format === "hcl" ? "" : `-${format}`}.zip`;
  return {
    format,
    errors: await currentErrors(),
    gaps: [...unreadable, ...gaps].map((gap) => {
      const start = lineIndexOf(gap.file).offsetAt({ line: gap.line, column: 1 });
      return { ...gap, span: { start, end: start } };
    }),
    download: () => downloadBlob(name, new Blob(zipChunks(files), { type: "application/zip" })),
  };
}
