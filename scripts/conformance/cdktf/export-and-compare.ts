import { cp } from "node:fs/promises";
import { join } from "node:path";
import { exportFolder, type FolderExport } from "../../../src/cli/export";
import type { Framework } from "../../../src/codegen/cdktf/targets";
import { compare, type ExportResult } from "./compare";
import { digest } from "./tools";
import type { TestModule } from "./test-modules";
import { build } from "./typescript";

export interface ComparedExport {
  readonly testModule: TestModule;
  readonly exported: FolderExport;
  readonly outcome: ExportResult;
}

/** Exports each module to a folder under `work`, builds them all at once, and compares each with its HCL. */
export async function* exportAndCompare(
  testModules: readonly TestModule[],
  target: Framework,
  work: string,
): AsyncGenerator<ComparedExport> {
  const exports = [];
  for (const testModule of testModules) {
    const out = join(work, `${target}-${digest(testModule.name)}`);
    exports.push({
      testModule,
      out,
      exported: await exportFolder({ dir: testModule.dir, to: target, out, force: false, schemaFiles: [] }),
    });
  }
  // As the warnings tell a user to.
  for (const { testModule, out, exported } of exports)
    for (const { path, destination } of exported.withheld)
      await cp(join(testModule.dir, path), join(out, destination), { recursive: true });
  const builds = await build(
    exports.map(({ out }) => out),
    target,
  );
  for (const [index, { testModule, exported }] of exports.entries()) {
    const built = builds[index] ?? { failed: "compile", message: "It was not built." };
    if (built.failed)
      yield { testModule, exported, outcome: { result: built.failed, reason: built.message } };
    else if (exported.problemLines.length > 0)
      yield {
        testModule,
        exported,
        outcome: { result: "refused", reason: exported.problemLines.join("\n") },
      };
    else yield { testModule, exported, outcome: await compare(testModule, built.stackDir) };
  }
}
