import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILD_TOOLS, type Framework, TARGETS } from "../../../src/codegen/cdktf/targets";
import { providerName } from "../../../src/schema/address";
import type { PackId } from "../../../src/schema/types";
import { cached } from "../../toolchain/cache";
import { programPath } from "../../toolchain/install";
import { runProcess } from "../../toolchain/process";
import { OFFLINE_ENV, providerSchemaFile } from "../../toolchain/terraform";

/** The generators look for it as they load, though only other languages use it. */
const JSII = { "jsii-pacmak": "1.128.0" };

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

export function workerPath(name: string): string {
  return fileURLToPath(new URL(`workers/${name}.js`, import.meta.url));
}

/** The generators ask Terraform for its version as they load. */
export async function workerEnvironment(): Promise<NodeJS.ProcessEnv> {
  return { ...process.env, ...OFFLINE_ENV, TERRAFORM_BINARY_NAME: await programPath() };
}

/** Runs one of the plain JavaScript programs beside this file, and gives what it printed. */
export async function runWorker(name: string, args: readonly string[], input = ""): Promise<string> {
  const result = await runProcess(
    process.execPath,
    ["--max-old-space-size=6144", workerPath(name), ...args],
    { input, env: await workerEnvironment() },
  );
  if (result.status !== 0) throw new Error(`${name} failed:\n${result.stderr}`);
  return result.stdout;
}

function install(name: string, dependencies: Readonly<Record<string, string>>): Promise<string> {
  return cached(join("cdktf", `${name}-${digest(dependencies)}`), async (dir) => {
    console.error(`Installing ${Object.keys(dependencies).join(", ")} from npm`);
    await mkdir(dir);
    await writeFile(join(dir, "package.json"), JSON.stringify({ private: true, dependencies }));
    const flags = ["--no-audit", "--no-fund", "--ignore-scripts", "--prefix", dir];
    const result = await runProcess("npm", ["install", ...flags], { cwd: dir });
    if (result.status !== 0) throw new Error(`npm could not install ${name}:\n${result.stderr}`);
  });
}

/** A folder whose `node_modules` holds a target's library and generator, and the build tools. */
export function toolsDir(target: Framework): Promise<string> {
  const { version, constructs } = TARGETS[target];
  return install(target, {
    [target]: version,
    [`@${target}/provider-generator`]: version,
    constructs,
    ...JSII,
    ...BUILD_TOOLS,
  });
}

/** The same for HashiCorp's converter, the baseline. */
export function converterDir(): Promise<string> {
  const { version, constructs } = TARGETS.cdktf;
  return install("hcl2cdk", { "@cdktf/hcl2cdk": version, cdktf: version, constructs, ...JSII });
}

/** What `cdktf get` would put in `.gen/providers/<name>`, made by the real generator. */
export async function bindingsDir(target: Framework, provider: PackId): Promise<string> {
  const tools = await toolsDir(target);
  const name = providerName(provider);
  // Inside the tools' folder, so that the bindings find the same copy of the library as the program does.
  const dir = await cached(join("cdktf", basename(tools), `${name}-${provider.version}`), async (out) => {
    console.error(`Generating ${target} bindings for ${name} ${provider.version}`);
    await runWorker("generate", [tools, target, await providerSchemaFile(provider), provider.version, out]);
  });
  return join(dir, "providers", name);
}
