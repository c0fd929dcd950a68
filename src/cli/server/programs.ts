/** Runs the user's own programs, without a shell. */
import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";

const MAX_OUTPUT = 20_000;
/** How long the program has to stop by itself, once it is cancelled. */
const STOP_MS = 3000;
const IS_WINDOWS = process.platform === "win32";

interface RunOptions {
  readonly folder: string;
  readonly signal: AbortSignal;
  /** Each line of its standard output. */
  readonly onLine: (line: string) => void;
}

interface Ending {
  readonly status: number | null;
  /** What to show if it failed. */
  readonly output: string;
}

export function runProgram(
  path: string,
  args: readonly string[],
  { folder, signal, onLine }: RunOptions,
): Promise<Ending> {
  const child = spawn(path, args, {
    cwd: folder,
    // Nobody would see a prompt for a password, and Terraform and Checkov would ask for a newer version of themselves.
    env: {
      ...process.env,
      CHECKPOINT_DISABLE: "1",
      CKV_SKIP_PACKAGE_UPDATE_CHECK: "true",
      TF_INPUT: "0",
      GIT_TERMINAL_PROMPT: "0",
    },
    stdio: ["ignore", "pipe", "pipe"],
    // In a group of its own, it can be stopped together with the git that it starts.
    detached: !IS_WINDOWS,
  });
  let [printed, errors] = ["", ""];
  createInterface(child.stdout).on("line", (line) => {
    printed = `${printed}${line}\n`.slice(-MAX_OUTPUT);
    onLine(line);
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
  return new Promise<Ending>((resolve) => {
    child.on("error", (error) => resolve({ status: null, output: error.message }));
    child.on("close", (status, endedBy) => {
      const output = errors.trim() || printed.trim() || `It ended with ${endedBy ?? `status ${status}`}.`;
      resolve({ status, output });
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
