import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { build } from "../../scripts/conformance/cdktf/typescript";
import { exportFolder } from "../../src/cli/export";
import { textAsset } from "../../src/codegen/bundle";
import { exportCdktf, exportRequests } from "../../src/codegen/cdktf/export";
import type { Framework } from "../../src/codegen/cdktf/targets";
import { NO_SCHEMAS } from "../../src/schema/store";
import { loadUntilDone } from "../../src/terraform/providers/lookup";
import { contextOf, hcl, packs } from "./editing";
import { writeTree } from "./folder";

interface Options {
  readonly dir?: string;
  readonly target?: Framework;
  readonly assets?: Record<string, string>;
}

/** Exports in memory, as the app does. */
export async function exported(
  files: string | Record<string, string>,
  { dir = "", target = "cdktf", assets = {} }: Options = {},
) {
  const { project, module } = contextOf(files, dir);
  const schemas = await loadUntilDone(packs, NO_SCHEMAS, (known) =>
    exportRequests({ project, module, schemas: known }),
  );
  const carried = new Map(Object.entries(assets).map(([path, text]) => [path, textAsset(text)]));
  return exportCdktf({ project, dir, target, schemas, name: "sample", assets: carried });
}

/** Exports each `main.tf` to `work/<name>/out`, compiles and synthesizes them together, and reads each stack. */
export async function synthesized(work: string, modules: Record<string, string>, schemaFiles: string[] = []) {
  const exports = [];
  for (const [name, text] of Object.entries(modules)) {
    const [dir, out] = [join(work, name, "module"), join(work, name, "out")];
    writeTree(dir, { "main.tf": hcl(text) });
    exports.push({
      name,
      dir,
      out,
      ...(await exportFolder({ dir, out, to: "cdktf", force: false, schemaFiles })),
    });
  }
  const builds = await build(
    exports.map(({ out }) => out),
    "cdktf",
  );
  return Object.fromEntries(
    exports.map((each, index) => {
      const built = builds[index]!;
      expect(built, each.name).not.toHaveProperty("message");
      const stackDir = built.failed ? "" : built.stackDir;
      return [
        each.name,
        { ...each, stackDir, stack: JSON.parse(readFileSync(join(stackDir, "cdk.tf.json"), "utf8")) },
      ];
    }),
  );
}
