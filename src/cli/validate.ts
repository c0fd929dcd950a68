import type { ExitStatus, ValidateOptions } from "./commands";

export async function runValidate(options: ValidateOptions): Promise<ExitStatus> {
  throw new Error(`validate is not written yet (${options.dir})`);
}
