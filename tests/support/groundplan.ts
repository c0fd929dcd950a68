import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const PROGRAM = fileURLToPath(new URL("../../bin/groundplan.js", import.meta.url));

export interface Serving {
  readonly url: string;
  readonly port: string;
  readonly printed: string;
  /** Sends the signal, and gives the exit status. */
  readonly stop: (signal?: NodeJS.Signals) => Promise<number | null>;
}

/** Starts the built program's server, and waits for its address. */
export function startGroundplan(
  args: string[],
  { program = PROGRAM, env = process.env, cwd = process.cwd() } = {},
): Promise<Serving> {
  const child = spawn(process.execPath, [program, "--no-open", ...args], { env, cwd });
  const exited = once(child, "exit");
  const stop = async (signal: NodeJS.Signals = "SIGINT") => {
    child.kill(signal);
    return (await exited)[0];
  };
  return new Promise((resolve, reject) => {
    let printed = "";
    child.stderr.on("data", (chunk) => (printed += chunk));
    child.stdout.on("data", (chunk) => {
      printed += chunk;
      const url = /(http:\S+)\n/.exec(printed)?.[1];
      if (url) resolve({ url, port: new URL(url).port, printed, stop });
    });
    child.on("close", () => reject(new Error(`groundplan ended before it printed an address:\n${printed}`)));
  });
}
