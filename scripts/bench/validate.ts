import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { checkModule } from "../../src/checks/check-module";
import { openProject } from "../../src/terraform/project";
import { contextFor } from "../sweep/corpus";
import { programPath } from "../toolchain/install";
import { runProcess } from "../toolchain/process";
import { release, requiredProviders } from "../toolchain/releases";
import { init, OFFLINE_ENV, withFiles } from "../toolchain/terraform";

// Groundplan against Terraform on the same AWS configuration, side by side. Run `npm run build` first.

const PROGRAM = fileURLToPath(new URL("../../bin/groundplan.js", import.meta.url));
const STACK = readFileSync(new URL("validate-stack.tf.txt", import.meta.url), "utf8");
const RESOURCES_PER_STACK = STACK.match(/^resource /gm)?.length ?? 1;
const ROUNDS = 7;
const EDITS = 41;
const TARGET = 15;

/** In milliseconds. CPU time holds up on a machine that is busy with other work; clock time doesn't. */
interface Time {
  readonly clock: number;
  readonly cpu: number;
}

function configuration(resources: number): Map<string, string> {
  const stacks = Array.from({ length: resources / RESOURCES_PER_STACK }, (_, i): [string, string] => [
    `stack${i}.tf`,
    STACK.replaceAll("STACK", `s${i}`).replaceAll("NUMBER", String(i)),
  ]);
  return new Map([["versions.tf", requiredProviders([release("aws")])], ...stacks]);
}

function median(times: readonly Time[]): Time {
  const middle = (key: keyof Time): number =>
    times.map((time) => time[key]).sort((a, b) => a - b)[times.length >> 1] ?? 0;
  return { clock: middle("clock"), cpu: middle("cpu") };
}

/** The shell's `times` counts a program's children too, such as a provider. */
async function timeProcess(dir: string, command: readonly string[]): Promise<Time> {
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

function timeCall(action: () => unknown): Time {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  action();
  const { user, system } = process.cpuUsage(usage);
  return { clock: performance.now() - start, cpu: (user + system) / 1000 };
}

/** From the changed text to the new diagnostics. Every other edit makes an error, and the next fixes it. */
async function timeRecheck(resources: number): Promise<Time> {
  const files = configuration(resources);
  let project = openProject(files);
  const { schemas } = await contextFor({ project, module: project.module("") });
  checkModule({ project, module: project.module(""), schemas });
  const edit = (round: number): Time => {
    const text =
      files
        .get("stack3.tf")
        ?.replace("volume_size = 20", `volume_size = ${round % 2 ? round + 30 : '"big"'}`) ?? "";
    return timeCall(() => {
      project = openProject(new Map(files).set("stack3.tf", text), project);
      const { length } = checkModule({ project, module: project.module(""), schemas });
      if (length !== 1 - (round % 2)) throw new Error(`Edit ${round} gave ${length} diagnostics.`);
    });
  };
  return median(Array.from({ length: EDITS }, (_, round) => edit(round)));
}

const format = ({ clock, cpu }: Time): string => `${clock.toFixed(1)} ms (CPU ${cpu.toFixed(1)} ms)`;

const terraform = await programPath();
const rounds = await withFiles(configuration(200), async (dir) => {
  await init(dir);
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push({
      theirs: await timeProcess(dir, [terraform, "validate"]),
      ours: await timeProcess(dir, [process.execPath, PROGRAM, "validate"]),
    });
  }
  return times;
});
const ours = median(rounds.map((round) => round.ours));
const theirs = median(rounds.map((round) => round.theirs));
const ratio = (key: keyof Time): string => (theirs[key] / ours[key]).toFixed(1);

console.log(`A full check of 200 resources, each as a whole process:
  groundplan validate: ${format(ours)}
  terraform validate: ${format(theirs)}
  ratio: ${ratio("clock")} (CPU ${ratio("cpu")}), target ${TARGET}`);

// These are different jobs, so the ratio is one of waiting times, and says nothing about either program's speed.
const recheck = await timeRecheck(200);
console.log(`An incremental recheck after one edit, in a running process:
  200 resources: ${format(recheck)}
  2,000 resources: ${format(await timeRecheck(2000))}
  running terraform validate from scratch instead is ${(theirs.clock / recheck.clock).toFixed(0)} times the wait at 200`);
