import { InputError } from "../../io/input-error";
import { type GetEvent, PROGRAMS, type Program } from "../../io/module-protocol";
import { pathOf } from "../folder/program-path";
import { HttpError } from "./guards";
import { runProgram } from "./programs";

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

async function runGet(
  path: string,
  folder: string,
  signal: AbortSignal,
  report: (event: GetEvent) => void,
): Promise<GetEvent> {
  const onLine = (line: string): void => {
    if (line.trim() !== "") report({ kind: "progress", line: line.trim() });
  };
  const { status, output } = await runProgram(path, ["get", "-no-color"], { folder, signal, onLine });
  return status === 0 ? { kind: "done" } : { kind: "failed", output };
}
