// Copies a root with the modules that it calls, laid out as `terraform get` would leave them.
import { cpSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { satisfies } from "../../../src/schema/versions";
import { MODULE_MANIFEST } from "../../../src/terraform/file-kinds";
import { isLocalSource } from "../../../src/terraform/module-calls";
import { type Call, hasConfiguration } from "./roots";

const MAX_FILE_BYTES = 1_000_000;
/** Lock files hold the checksums of other builds of the providers, and a test might apply something. */
const LEFT_BEHIND = /^\.(git|terraform)|^node_modules$|\.(tftest|tfstate)|\.(png|gif|jpe?g)$/;
/** A path that leaves the module's folder, as in `"${path.module}/../../templates/x.tpl"`. */
const OUTWARD_PATH = /(?:\$\{path\.(?:module|root)\}\/|")((?:\.\.\/)+\w[\w.-]*)/g;

/** Copies a file, or a folder without the other modules that lie in it. */
function copy(from: string, to: string): void {
  const wanted = (path: string): boolean => {
    if (LEFT_BEHIND.test(basename(path)) || !existsSync(path)) return false;
    const stats = statSync(path);
    return stats.isDirectory() ? path === from || !hasConfiguration(path) : stats.size <= MAX_FILE_BYTES;
  };
  cpSync(from, to, { recursive: true, dereference: true, filter: wanted });
}

function copyModule({ module, dir }: Call, to: string): void {
  copy(join(dir, "."), to);
  const outward = module.files.flatMap(({ text }) =>
    [...text.matchAll(OUTWARD_PATH)].map(([, path = ""]) => path),
  );
  for (const path of new Set(outward)) {
    const from = join(dir, path);
    if (
      existsSync(from) &&
      !existsSync(join(to, path)) &&
      (statSync(from).isFile() || !hasConfiguration(from))
    )
      copy(from, join(to, path));
  }
}

/** The checkout stands in for whichever release the call asks for. */
function versionFor(constraint: string): string {
  const named = [...constraint.matchAll(/\d+(\.\d+)*/g)].map(([text]) =>
    `${text}.0.0`.split(".", 3).join("."),
  );
  return [...named, "999.0.0"].find((version) => satisfies(version, constraint)) ?? "0.0.1";
}

function manifestEntry({ key, source, constraint, installedDir }: Call): Record<string, string> {
  if (key !== "" && !isLocalSource(source))
    return {
      Key: key,
      Source: `registry.terraform.io/${source}`,
      Version: versionFor(constraint),
      Dir: installedDir,
    };
  return { Key: key, Source: source, Dir: installedDir };
}

/** Copies a root to `to`, which must lie deep enough in a folder of ours for the root's `../` paths. */
export function makeWorkingCopy(calls: readonly Call[], to: string): void {
  for (const [installedDir, call] of new Map(calls.map((each) => [each.installedDir, each])))
    copyModule(call, join(to, installedDir));
  const manifest = join(to, MODULE_MANIFEST);
  mkdirSync(dirname(manifest), { recursive: true });
  writeFileSync(manifest, JSON.stringify({ Modules: calls.map(manifestEntry) }));
}
