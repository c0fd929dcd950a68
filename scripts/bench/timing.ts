import { fileURLToPath } from "node:url";
import { runProcess } from "../toolchain/process";
import { OFFLINE_ENV } from "../toolchain/terraform";

export const PROGRAM = fileURLToPath(new URL("../../bin/groundplan.js", import.meta.url));

/** In milliseconds. CPU time holds up on a machine that is busy with other work; clock time doesn't. */
export interface Time {
  readonly clock: number;
  readonly cpu: number;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function medianTime(times: readonly Time[]): Time {
  return { clock: median(times.map(({ clock }) => clock)), cpu: median(times.map(({ cpu }) => cpu)) };
}

/** The shell's `times` counts a program's children too, such as a provider. */
export async function timeProcess(dir: string, command: readonly string[]): Promise<Time> {
  const start = performance.now();
  const { status, stdout, stderr } = await runProcess("bash", ["-c", '"$@" && times', "bash", ...command], {
    cwd: dir,
    env: { ...process.env, ...OFFLINE_ENV },
  });
  const clock = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout}${stderr}`);
  const parts = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return {
    clock,
    cpu: parts.reduce(
      (sum, [, minutes, seconds]) => sum + (Number(minutes) * 60 + Number(seconds)) * 1000,
      0,
    ),
  };
}

export function timeCall(action: () => unknown): Time {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  action();
  const { user, system } = process.cpuUsage(usage);
  return { clock: performance.now() - start, cpu: (user + system) / 1000 };
}

export const formatTime = ({ clock, cpu }: Time): string =>
  `${clock.toFixed(1)} ms (CPU ${cpu.toFixed(1)} ms)`;
