/** Runs Terraform and its providers with no network and no credentials, so that nothing can reach a cloud. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type RunResult, runProcess } from "./process";
import { OFFLINE_ENV } from "./terraform";

export interface IsolationOptions {
  readonly cwd: string;
  /** A folder with no credentials in it. Terraform's own settings are its file `rc`. */
  readonly home?: string;
  readonly env?: Readonly<Record<string, string>>;
}

let isAvailable: boolean | undefined;

/** It takes Linux, with user namespaces allowed. */
export function canIsolate(): boolean {
  return (isAvailable ??= spawnSync("unshare", ["-rn", "true"]).status === 0);
}

/** With an empty home and environment, and with whatever network there is. */
export function runWithoutCredentials(
  [program = "", ...args]: readonly string[],
  { cwd, home = cwd, env }: IsolationOptions,
): Promise<RunResult> {
  const own = { PATH: process.env.PATH, HOME: home, TF_CLI_CONFIG_FILE: join(home, "rc"), GOGC: "400" };
  return runProcess(program, args, { cwd, env: { ...OFFLINE_ENV, ...own, ...env } });
}

/** It fails where the network can't be taken away. */
export function runIsolated(command: readonly string[], options: IsolationOptions): Promise<RunResult> {
  return runWithoutCredentials(["unshare", "-rn", ...command], options);
}
