import { type ChildProcess, spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "../../io/input-error";
import { type GetEvent, PROGRAMS, type Program } from "../../io/module-protocol";
import { HttpError } from "./guards";

const MAX_OUTPUT = 20_000;
/** How long the program has to stop by itself, once it is cancelled. */
const STOP_MS = 3000;
const IS_WINDOWS = process.platform === "win32";

/** A relative entry of PATH is skipped: it would run a file of the served folder. */
function pathOf(program: Program): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, IS_WINDOWS ? `${program}.exe` : program)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function installedPrograms(): Program[] {
  return PROGRAMS.filter(pathOf);
}

interface Run {
  readonly signal: AbortSignal;
  readonly ended: Promise<unknown>;
}

/** Runs `terraform get` or `tofu get`, one at a time, since two could write to one data directory. */
export class ModuleInstaller {
  #current: Run | undefined;

  async run(
    folder: string,
    name: string,
    signal: AbortSignal,
    report: (event: GetEvent) => void,
  ): Promise<void> {
    const program = PROGRAMS.find((known) => known === name);
    if (!program) throw new HttpError(400, "The program must be terraform or tofu.");
    const path = pathOf(program);
    if (!path) throw new InputError(`${program} is not on the PATH that groundplan was started with.`);
    while (this.#current?.signal.aborted) await this.#current.ended;
    if (this.#current) throw new HttpError(409, "Modules are already being installed, from another tab.");
    if (signal.aborted) return;
    const ended = runGet(path, folder, signal, report).finally(() => (this.#current = undefined));
    this.#current = { signal, ended };
    report(await ended);
  }
}

function runGet(
  path: string,
  folder: string,
  signal: AbortSignal,
  report: (event: GetEvent) => void,
): Promise<GetEvent> {
  const child = spawn(path, ["get", "-no-color"], {
    cwd: folder,
    // Nobody would see a prompt for a password, and Terraform would ask HashiCorp for a newer version of itself.
    env: { ...process.env, CHECKPOINT_DISABLE: "1", TF_INPUT: "0", GIT_TERMINAL_PROMPT: "0" },
    stdio: ["ignore", "pipe", "pipe"],
    // In a group of its own, it can be stopped together with the git that it starts.
    detached: !IS_WINDOWS,
  });
  let [printed, errors] = ["", ""];
  createInterface(child.stdout).on("line", (line) => {
    printed = `${printed}${line}\n`.slice(-MAX_OUTPUT);
    if (line.trim() !== "") report({ kind: "progress", line: line.trim() });
  });
  child.stderr
    .setEncoding("utf8")
    .on("data", (text: string) => (errors = (errors + text).slice(-MAX_OUTPUT)));
  let timer: NodeJS.Timeout | undefined;
  const cancel = (): void => {
    stop(child, "SIGTERM");
    timer = setTimeout(() => stop(child, "SIGKILL"), STOP_MS);
  };
  signal.addEventListener("abort", cancel);
  return new Promise<GetEvent>((resolve) => {
    child.on("error", (error) => resolve({ kind: "failed", output: error.message }));
    child.on("close", (status, endedBy) => {
      const output = errors.trim() || printed.trim() || `It ended with ${endedBy ?? `status ${status}`}.`;
      resolve(status === 0 ? { kind: "done" } : { kind: "failed", output });
    });
  }).finally(() => {
    signal.removeEventListener("abort", cancel);
    clearTimeout(timer);
  });
}

function stop(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (IS_WINDOWS || child.pid === undefined) child.kill(signal);
    else process.kill(-child.pid, signal);
  } catch {
    // It has just ended by itself.
  }
}
