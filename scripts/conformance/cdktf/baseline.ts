// Puts HashiCorp's converter through the same stages.
import { cp, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { packKey } from "../../../src/schema/store";
import type { PackId } from "../../../src/schema/types";
import { fileKind } from "../../../src/terraform/file-kinds";
import { callsIn } from "../../../src/terraform/module-tree";
import { providerSchemaFile } from "../../toolchain/terraform";
import { comparePlans, type ExportResult } from "./compare";
import { converterDir, runWorker } from "./tools";
import type { TestModule } from "./test-modules";
import { build } from "./typescript";

const TSCONFIG = { compilerOptions: { target: "ES2020", module: "node16", skipLibCheck: true } };

/** The arguments of the worker that converts a folder. */
export async function converterArguments(dir: string, providers: readonly PackId[]): Promise<string[]> {
  return [await converterDir(), dir, ...(await Promise.all(providers.map(providerSchemaFile)))];
}

async function convert({ dir, request: { providers } }: TestModule, out: string): Promise<void> {
  const args = await converterArguments(dir, providers);
  const program = await runWorker("convert", args).catch(
    (error: unknown) => `The converter failed. ${String(error)}`,
  );
  await mkdir(out);
  await writeFile(join(out, "main.ts"), program);
  await writeFile(join(out, "tsconfig.json"), JSON.stringify(TSCONFIG));
  await writeFile(join(out, "cdktf.json"), JSON.stringify({ terraformProviders: providers.map(packKey) }));
}

/** Evenly spaced folders without module calls, for which the converter would need more bindings. */
export function sampleOf(testModules: readonly TestModule[], size: number): TestModule[] {
  const eligible = testModules.filter(({ project }) => callsIn(project.module("")).length === 0);
  const step = Math.max(1, eligible.length / size);
  return eligible.filter((_, index) => Math.floor(index / step) !== Math.floor((index - 1) / step));
}

/** In the converter's favour, each folder's other files are put beside the stack, and only plans are compared. */
export async function* judgeConverter(
  sample: readonly TestModule[],
  work: string,
): AsyncGenerator<[TestModule, ExportResult]> {
  for (const [index, testModule] of sample.entries()) {
    const out = join(work, `hcl2cdk-${index}`);
    await convert(testModule, out);
    // One at a time, since a syntax error in any file keeps tsc from checking the types of all.
    const [built] = await build([out], "cdktf");
    if (!built) continue;
    if (built.failed)
      yield [testModule, { result: built.failed, reason: built.message.split("\n")[0] ?? "" }];
    else {
      await cp(testModule.dir, built.stackDir, {
        recursive: true,
        dereference: true,
        filter: (path) => fileKind(path) !== "configuration",
      });
      yield [testModule, await comparePlans(testModule, built.stackDir)];
    }
  }
}
