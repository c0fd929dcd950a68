import { unzipSync } from "fflate";
import type { Framework } from "../../../src/codegen/cdktf/targets";
import { type Files, init, unformattedFiles, validate, withFiles } from "../../toolchain/terraform";
import { build } from "./typescript";

/** The files of a zip, by path. */
export function unzip(zip: Uint8Array): Record<string, Uint8Array> {
  return unzipSync(zip, { filter: (entry) => !entry.name.endsWith("/") });
}

export async function validationErrors(dir: string): Promise<string[]> {
  const { diagnostics } = await validate(dir);
  return diagnostics
    .filter((diagnostic) => diagnostic.severity === "error")
    .map(({ summary, detail }) => `validate: ${summary}: ${detail}`);
}

/** The errors that real Terraform finds in an HCL export: `validate` and `fmt -check`. Empty when it passes. */
export function hclErrors(files: Files): Promise<string[]> {
  return withFiles(files, async (dir) => {
    await init(dir);
    const unformatted = (await unformattedFiles(dir)).map((file) => `fmt: ${file} would change`);
    return [...unformatted, ...(await validationErrors(dir))];
  });
}

/** The same for a TypeScript export: strict `tsc` against real bindings, synthesis, then `validate`. */
export function typeScriptErrors(files: Files, target: Framework = "cdktf"): Promise<string[]> {
  return withFiles(files, async (dir) => {
    const [built] = await build([dir], target);
    if (!built) throw new Error("The build gave no result.");
    if (built.failed) return [`${built.failed}: ${built.message}`];
    await init(built.stackDir);
    return validationErrors(built.stackDir);
  });
}
