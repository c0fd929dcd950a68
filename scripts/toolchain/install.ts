import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { providerName } from "../../src/schema/address";
import { packKey } from "../../src/schema/store";
import type { PackId } from "../../src/schema/types";
import { CACHE_DIR, cached } from "./cache";
import { findOnPath, runProcess } from "./process";
import { PROGRAMS, type Program, RELEASES } from "./releases";

const PLATFORM = `${process.platform === "win32" ? "windows" : process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
/** The host parts of provider addresses, as Terraform and OpenTofu complete them. */
const ADDRESS_HOSTS = ["registry.terraform.io", "registry.opentofu.org"] as const;

function environmentName(name: string, version: string): string {
  return join("conda", `${name}-${version}`);
}

function installPackage(name: string, version: string): Promise<string> {
  return cached(environmentName(name, version), async (prefix) => {
    const micromamba = findOnPath("micromamba");
    if (!micromamba) throw new Error(`${name} ${version} is not installed, and micromamba is not on PATH.`);
    console.error(`Installing ${name} ${version} from conda-forge into ${CACHE_DIR}`);
    // These are single Go programs; a provider's only dependency is a second copy of Terraform.
    const flags = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"];
    const result = await runProcess(micromamba, [
      "create",
      ...flags,
      "--prefix",
      prefix,
      `${name}=${version}`,
    ]);
    if (result.status !== 0)
      throw new Error(`micromamba could not install ${name} ${version}:\n${result.stdout}${result.stderr}`);
  });
}

function findProgram(program: Program): string | undefined {
  const { package: name, version } = PROGRAMS[program];
  const installed = join(CACHE_DIR, environmentName(name, version), "bin", program);
  if (existsSync(installed)) return installed;
  const onPath = findOnPath(program);
  // Another version is used only when the right one can't be installed.
  if (!onPath || !findOnPath("micromamba")) return onPath;
  const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
  return spawnSync(onPath, ["version"], { env }).stdout?.includes(` v${version}\n`) ? onPath : undefined;
}

/** The path of Terraform or OpenTofu, installed first if need be. */
export async function programPath(program: Program = "terraform"): Promise<string> {
  const { package: name, version } = PROGRAMS[program];
  return findProgram(program) ?? join(await installPackage(name, version), "bin", program);
}

function findProvider(provider: PackId): string | undefined {
  const name = providerName(provider);
  const roots = [
    join(CACHE_DIR, environmentName(`terraform-provider-${name}`, provider.version), "plugins"),
    process.env.TF_PLUGIN_CACHE_DIR,
    process.env.CONDA_PREFIX && join(process.env.CONDA_PREFIX, "plugins"),
    join(homedir(), ".terraform.d", "plugins"),
    join(homedir(), ".terraform.d", "plugin-cache"),
  ];
  // conda-forge files every provider under hashicorp, whoever publishes it.
  const sources = [provider.source, `hashicorp/${name}`];
  return roots
    .flatMap((root) => (root ? sources.map((source) => join(root, ADDRESS_HOSTS[0], source)) : []))
    .map((dir) => join(dir, provider.version, PLATFORM))
    .find((dir) => existsSync(dir));
}

/** The folder that holds a provider's program, installed first if need be. */
export async function providerDir(provider: PackId): Promise<string> {
  if (!findProvider(provider))
    await installPackage(`terraform-provider-${providerName(provider)}`, provider.version);
  const dir = findProvider(provider);
  if (!dir) throw new Error(`The package of ${packKey(provider)} holds no program for ${PLATFORM}.`);
  return dir;
}

/**
 * A folder for `-plugin-dir` or a `filesystem_mirror`, for either program. It holds exactly these
 * providers, so that the version chosen never depends on what else was installed.
 */
export async function pluginMirror(providers: readonly PackId[] = RELEASES): Promise<string> {
  const targets = new Map<PackId, string>();
  for (const provider of providers) targets.set(provider, await providerDir(provider));
  const key = createHash("sha256")
    .update([...targets.values()].sort().join("\n"))
    .digest("hex");
  return cached(join("mirrors", key.slice(0, 16)), async (mirror) => {
    await mkdir(mirror);
    for (const [provider, target] of targets) {
      for (const host of ADDRESS_HOSTS) {
        // Terraform follows a link only at the last level.
        const dir = join(mirror, host, provider.source, provider.version);
        await mkdir(dir, { recursive: true });
        await symlink(target, join(dir, PLATFORM), "dir");
      }
    }
  });
}

/**
 * For `describe.skipIf(…)` and Playwright's `test.skip(…)`: true, with a loud message, when the real
 * tools are neither here nor installable. Under `CI=true` it throws instead.
 */
export function toolsMissing(
  providers: readonly PackId[] = RELEASES,
  program: Program = "terraform",
): boolean {
  if (findOnPath("micromamba")) return false;
  const missing = providers.filter((provider) => !findProvider(provider)).map(packKey);
  if (!findProgram(program)) missing.unshift(program);
  if (missing.length === 0) return false;
  const reason = `These tests need ${missing.join(", ")}. Put micromamba on PATH and they install it themselves.`;
  if (process.env.CI === "true") throw new Error(`Tests may not be skipped in CI. ${reason}`);
  const rule = "!".repeat(80);
  process.stderr.write(`\n${rule}\nTESTS SKIPPED. ${reason}\n${rule}\n\n`);
  return true;
}

/** The path of another single program from conda-forge, installed first if need be. */
export async function packageProgram(name: string, version: string): Promise<string> {
  return join(await installPackage(name, version), "bin", name);
}
