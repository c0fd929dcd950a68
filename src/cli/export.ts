import type { ExitStatus, ExportOptions } from "./commands";

export async function runExport(options: ExportOptions): Promise<ExitStatus> {
  throw new Error(`export is not written yet (${options.dir})`);
}
