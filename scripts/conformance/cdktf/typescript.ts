import { mkdir, readdir, readFile, symlink } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Framework } from "../../../src/codegen/cdktf/targets";
import type { PackId } from "../../../src/schema/types";
import { runProcess } from "../../toolchain/process";
import { release } from "../../toolchain/releases";
import { withFiles } from "../../toolchain/terraform";
import { bindingsDir, toolsDir, runWorker } from "./tools";

export type Build =
  | { readonly failed: "compile" | "synthesize"; readonly message: string }
  | { readonly failed: undefined; readonly stackDir: string };

/** The providers that an exported project asks `cdktf get` for. */
async function listedProviders(dir: string): Promise<PackId[]> {
  const config = JSON.parse(await readFile(join(dir, "cdktf.json"), "utf8")) as {
    terraformProviders: string[];
  };
  return config.terraformProviders.map((entry) => {
    const [source = "", version = ""] = entry.split("@");
    return release(basename(source), /^[\d.]+$/.test(version) ? version : undefined);
  });
}

/** Stands for `npm install` and `cdktf get`, with links into the cache. */
async function link(dir: string, target: Framework): Promise<void> {
  await symlink(join(await toolsDir(target), "node_modules"), join(dir, "node_modules"), "junction");
  await mkdir(join(dir, ".gen", "providers"), { recursive: true });
  for (const provider of await listedProviders(dir)) {
    const bindings = await bindingsDir(target, provider);
    await symlink(bindings, join(dir, ".gen", "providers", basename(bindings)), "junction");
  }
}

/** Each folder's complaints from one strict `tsc` run, under the settings that the export wrote. */
async function compile(dirs: readonly string[], tools: string): Promise<string[]> {
  const config = {
    extends: join(dirs[0] ?? "", "tsconfig.json"),
    compilerOptions: { strict: true, noEmit: true, typeRoots: [join(tools, "node_modules", "@types")] },
    files: dirs.map((dir) => join(dir, "main.ts")),
    include: [],
  };
  return withFiles({ "tsconfig.json": JSON.stringify(config) }, async (cwd) => {
    const tsc = join(tools, "node_modules", ".bin", "tsc");
    const result = await runProcess(tsc, ["--pretty", "false"], { cwd });
    const complaints = result.stdout.split(/\n(?! )/).filter((line) => line !== "");
    if (result.status !== 0 && complaints.length === 0) throw new Error(`tsc failed:\n${result.stderr}`);
    const owner = (complaint: string): string | undefined =>
      dirs.find((dir) => resolve(cwd, complaint.split(/\(\d+,\d+\)/)[0] ?? "").startsWith(join(dir, "/")));
    // A complaint about no folder in particular counts against all.
    return dirs.map((dir) => complaints.filter((complaint) => (owner(complaint) ?? dir) === dir).join("\n"));
  });
}

/** Compiles and synthesizes exported projects, which must be fresh folders given by absolute paths. */
export async function build(dirs: readonly string[], target: Framework): Promise<Build[]> {
  if (dirs.length === 0) return [];
  const tools = await toolsDir(target);
  for (const dir of dirs) await link(dir, target);
  const complaints = await compile(dirs, tools);
  const errors = JSON.parse(await runWorker("synthesize", [tools], JSON.stringify(dirs))) as (
    | string
    | null
  )[];
  return Promise.all(
    dirs.map(async (dir, index): Promise<Build> => {
      const [complaint, error] = [complaints[index], errors[index]];
      if (complaint) return { failed: "compile", message: complaint };
      if (error) return { failed: "synthesize", message: error };
      const stacks = join(dir, "cdktf.out", "stacks");
      const [stack = ""] = await readdir(stacks);
      return { failed: undefined, stackDir: join(stacks, stack) };
    }),
  );
}
