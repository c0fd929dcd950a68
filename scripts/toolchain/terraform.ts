import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packKey } from "../../src/schema/store";
import type { PackId } from "../../src/schema/types";
import { satisfies } from "../../src/schema/versions";
import { cached } from "./cache";
import { pluginMirror, programPath, providerDir } from "./install";
import { type RunResult, runProcess } from "./process";
import { type Program, RELEASES, requiredProviders } from "./releases";

export interface RunOptions {
  readonly program?: Program;
  /** Standard input, as for `console`. */
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

export interface InitOptions extends RunOptions {
  /** By default: for each provider that the configuration needs, the newest release that it allows. */
  readonly providers?: readonly PackId[];
}

interface Position {
  readonly line: number;
  readonly column: number;
  readonly byte: number;
}

export interface TerraformDiagnostic {
  readonly severity: "error" | "warning";
  readonly summary: string;
  readonly detail: string;
  readonly address?: string;
  readonly range?: { readonly filename: string; readonly start: Position; readonly end: Position };
}

export interface Validation {
  readonly valid: boolean;
  readonly error_count: number;
  readonly warning_count: number;
  readonly diagnostics: readonly TerraformDiagnostic[];
  /** Holds the stack trace if a provider crashed. */
  readonly stderr: string;
}

export type Files = ReadonlyMap<string, string | Uint8Array> | Readonly<Record<string, string | Uint8Array>>;

/** Keeps Terraform and the providers off the network, and apart from the user's own settings. */
export const OFFLINE_ENV = {
  CHECKPOINT_DISABLE: "1",
  AWS_EC2_METADATA_DISABLED: "true",
  TF_CLI_CONFIG_FILE: devNull,
  TF_PLUGIN_CACHE_DIR: "",
  TF_IN_AUTOMATION: "1",
  TF_INPUT: "0",
} as const;

/** Runs Terraform in a folder, and resolves whatever the exit status is. */
export async function run(
  dir: string,
  args: readonly string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const env = { ...process.env, ...OFFLINE_ENV, ...options.env };
  return runProcess(await programPath(options.program), args, { cwd: dir, env, input: options.input });
}

/** The releases that answer the "Finding …" lines of an `init` that found no providers. */
function wantedReleases(output: string): PackId[] {
  const requests = output.matchAll(
    /Finding (?:latest version of )?([\w/-]+)(?: versions matching "(.*)")?|Reusing previous version of ([\w/-]+)/g,
  );
  return [...requests].flatMap(([, source, constraint = "", locked]) =>
    locked
      ? RELEASES.filter((provider) => provider.source === locked)
      : (RELEASES.find((provider) => provider.source === source && satisfies(provider.version, constraint)) ??
        []),
  );
}

/** `init` without a backend, from local providers only. Rejects with Terraform's message. */
export async function init(dir: string, options: InitOptions = {}): Promise<void> {
  const attempt = async (providers: readonly PackId[]): Promise<RunResult> =>
    run(
      dir,
      ["init", "-backend=false", "-no-color", `-plugin-dir=${await pluginMirror(providers)}`],
      options,
    );
  let result = await attempt(options.providers ?? []);
  if (result.status !== 0 && !options.providers) result = await attempt(wantedReleases(result.stdout));
  if (result.status !== 0) throw new Error(`init failed in ${dir}:\n${result.stderr}`);
}

/** `validate -json` in a folder that is initialised. */
export async function validate(dir: string, options: RunOptions = {}): Promise<Validation> {
  const result = await run(dir, ["validate", "-json"], options);
  if (!result.stdout.startsWith("{")) throw new Error(`validate failed in ${dir}:\n${result.stderr}`);
  return { ...(JSON.parse(result.stdout) as Omit<Validation, "stderr">), stderr: result.stderr };
}

/** CLI settings that name each provider's folder, which spares hashing programs of up to 900 MB on every call. */
export async function overrideSettings(providers: readonly PackId[]): Promise<string> {
  const overrides: string[] = [];
  for (const pack of providers)
    overrides.push(`"${pack.source}" = ${JSON.stringify(await providerDir(pack))}\n`);
  return `provider_installation {\ndev_overrides {\n${overrides.join("")}}\n}\n`;
}

/** `validate` without `init`. */
export async function validateWith(
  dir: string,
  providers: readonly PackId[],
  env: RunOptions["env"] = {},
): Promise<Validation> {
  const settings = join(dir, "overrides.tfrc");
  await writeFile(settings, await overrideSettings(providers));
  return validate(dir, { env: { ...env, TF_CLI_CONFIG_FILE: settings } });
}

/** The files under a folder that `fmt` would change. Rejects on a syntax error. */
export async function unformattedFiles(dir: string, options: RunOptions = {}): Promise<string[]> {
  const result = await run(dir, ["fmt", "-check", "-recursive", "-no-color"], options);
  if (result.stderr.trim() !== "") throw new Error(`fmt failed in ${dir}:\n${result.stderr}`);
  return result.stdout.split("\n").filter((line) => line !== "");
}

/** Writes the files into a temporary folder, which lasts as long as `action` does. */
export async function withFiles<Result>(
  files: Files,
  action: (dir: string) => Promise<Result>,
): Promise<Result> {
  const dir = await mkdtemp(join(tmpdir(), "groundplan-"));
  try {
    const entries: Iterable<[string, string | Uint8Array]> =
      files instanceof Map ? files : Object.entries(files);
    for (const [path, content] of entries) {
      await mkdir(dirname(join(dir, path)), { recursive: true });
      await writeFile(join(dir, path), content);
    }
    return await action(dir);
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

export function validateFiles(files: Files, options: InitOptions = {}): Promise<Validation> {
  return withFiles(files, async (dir) => {
    await init(dir, options);
    return validate(dir, options);
  });
}

/** The path of a cached file with the output of `terraform providers schema -json` for one provider. */
export function providerSchemaFile(provider: PackId): Promise<string> {
  return cached(join("schemas", `${packKey(provider).replace("/", "-")}.json`), (path) =>
    withFiles({ "main.tf": requiredProviders([provider]) }, async (dir) => {
      await init(dir, { providers: [provider] });
      const result = await run(dir, ["providers", "schema", "-json"]);
      if (result.status !== 0) throw new Error(`No schema for ${packKey(provider)}:\n${result.stderr}`);
      await writeFile(path, result.stdout);
    }),
  );
}
