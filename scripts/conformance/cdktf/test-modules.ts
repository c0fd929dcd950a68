// The module folders to export, and what Terraform makes of each as HCL.
import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readAssets } from "../../../src/cli/folder/read-assets";
import { readProject } from "../../../src/cli/folder/read-project";
import { packsOnDisk } from "../../../src/cli/schemas";
import type { PackId } from "../../../src/schema/types";
import { fileKind, isSkippedFolder } from "../../../src/terraform/file-kinds";
import { callsIn, moduleTree } from "../../../src/terraform/module-tree";
import { openProject } from "../../../src/terraform/project";
import { chooseProvider } from "../../../src/terraform/providers/choice";
import { loadSchemas } from "../../../src/terraform/providers/lookup";
import { requirementsOf } from "../../../src/terraform/providers/requirements";
import type { Project } from "../../../src/terraform/types";
import { cached } from "../../toolchain/cache";
import { PROGRAMS } from "../../toolchain/releases";
import { digest } from "./tools";
import { mockedPlan, whyUnsafe } from "./mocks";
import { type TerraformRequest, type TerraformResult, runTerraform } from "./run-terraform";

export interface TestModule {
  /** The folder as the user named it. */
  readonly name: string;
  /** A copy, where Terraform may write. */
  readonly dir: string;
  readonly project: Project;
  readonly request: TerraformRequest;
  readonly hclResult: TerraformResult;
}

export async function moduleFolders(tree: string): Promise<string[]> {
  const entries = (await readdir(tree, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  const found = entries.some((entry) => !entry.isDirectory() && fileKind(entry.name) === "configuration")
    ? [tree]
    : [];
  for (const entry of entries)
    if (entry.isDirectory() && !isSkippedFolder(entry.name))
      found.push(...(await moduleFolders(join(tree, entry.name))));
  return found;
}

/** The folder that holds a module together with everything above it that it uses. */
function enclosingFolder(dir: string): string {
  const { root, files } = readProject(dir);
  const paths = [...files.keys(), ...readAssets(root, openProject(files)).keys()];
  return paths
    .map((path) => resolve(root, /^(?:\.\.\/)*/.exec(path)?.[0] ?? ""))
    .reduce((a, b) => (b.length < a.length ? b : a), root);
}

/**
 * Copies a tree into `work`, and gives the copy's path. Lock files stay behind, as their checksums are those of
 * other builds of the providers; so do tests, which might apply something.
 */
async function copyTree(tree: string, work: string): Promise<string> {
  const root = resolve(tree);
  const top = (await moduleFolders(root)).includes(root) ? enclosingFolder(root) : root;
  const wanted = (path: string): boolean =>
    !/^\.(git|terraform)|^node_modules$|\.(tftest|tfstate)/.test(basename(path));
  await cp(top, join(work, basename(top)), { recursive: true, verbatimSymlinks: true, filter: wanted });
  return join(work, relative(dirname(top), root));
}

/** The releases that a module needs, or why it can't be initialised offline. */
export async function providersOf(project: Project): Promise<PackId[] | string> {
  const modules = moduleTree(project, project.module(""));
  if (modules.some((module) => callsIn(module).some((call) => !project.called(call).found)))
    return "it calls a module that is not installed";
  const catalog = await packsOnDisk().catalog();
  const choices = modules.flatMap((module) =>
    [...requirementsOf(module).keys()]
      .filter((name) => name !== "terraform")
      .map((name) => chooseProvider(project, module, name, catalog)),
  );
  const missing = choices.find(({ fit }) => fit === "other" || fit === "borrowed");
  if (missing) return `it needs a release of ${missing.source} that is not bundled`;
  return [...new Map(choices.flatMap(({ pack }) => (pack ? [[pack.source, pack] as const] : []))).values()];
}

/** A result is cached for as long as the request and the `contents` that it depends on stay the same. */
export async function cachedResult(
  dir: string,
  request: TerraformRequest,
  contents: unknown,
): Promise<TerraformResult> {
  const key = digest([PROGRAMS.terraform.version, request, contents]);
  const file = await cached(join("cdktf", "verdicts", `${key}.json`), async (path) =>
    writeFile(path, JSON.stringify(await runTerraform(dir, request))),
  );
  return JSON.parse(await readFile(file, "utf8")) as TerraformResult;
}

export async function testModuleAt(dir: string, name: string): Promise<TestModule> {
  const { root, files } = readProject(dir);
  const project = openProject(files);
  const providers = await providersOf(project);
  if (typeof providers === "string") {
    const request = { providers: [], test: { reason: providers } };
    return { name, dir, project, request, hclResult: { reached: "nothing", reason: providers } };
  }
  const reason = whyUnsafe(project);
  const test =
    reason === undefined
      ? { text: mockedPlan(project, await loadSchemas(packsOnDisk(), project, "")) }
      : { reason };
  const assets = [...readAssets(root, project)].map(([path, { bytes }]) => [
    path,
    Buffer.from(bytes).toString("base64"),
  ]);
  const request = { providers, test };
  return {
    name,
    dir,
    project,
    request,
    hclResult: await cachedResult(dir, request, [basename(dir), [...files], assets]),
  };
}

/** Every module folder in some trees, each in a copy under `work`. */
export async function* testModulesUnder(trees: readonly string[], work: string): AsyncGenerator<TestModule> {
  for (const tree of trees) {
    const copy = await copyTree(tree, join(work, `hcl-${digest(basename(tree))}`));
    for (const dir of await moduleFolders(copy))
      yield await testModuleAt(dir, join(basename(tree), relative(copy, dir)));
  }
}
