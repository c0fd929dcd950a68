import { readFileSync } from "node:fs";
import { checkModule } from "../../src/checks/check-module";
import { openProject } from "../../src/terraform/project";
import { contextFor } from "../sweep/corpus";
import { programPath } from "../toolchain/install";
import { release, requiredProviders } from "../toolchain/releases";
import { init, withFiles } from "../toolchain/terraform";
import { formatTime, medianTime, PROGRAM, type Time, timeCall, timeProcess } from "./timing";

// Groundplan against Terraform on the same AWS configuration, side by side. Run `npm run build` first.

const STACK = readFileSync(new URL("validate-stack.tf.txt", import.meta.url), "utf8");
const RESOURCES_PER_STACK = STACK.match(/^resource /gm)?.length ?? 1;
const ROUNDS = 7;
const EDITS = 41;
const TARGET = 15;

function configuration(resources: number): Map<string, string> {
  const stacks = Array.from({ length: resources / RESOURCES_PER_STACK }, (_, i): [string, string] => [
    `stack${i}.tf`,
    STACK.replaceAll("STACK", `s${i}`).replaceAll("NUMBER", String(i)),
  ]);
  return new Map([["versions.tf", requiredProviders([release("aws")])], ...stacks]);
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
  return medianTime(Array.from({ length: EDITS }, (_, round) => edit(round)));
}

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
const ours = medianTime(rounds.map((round) => round.ours));
const theirs = medianTime(rounds.map((round) => round.theirs));
const ratio = (key: keyof Time): string => (theirs[key] / ours[key]).toFixed(1);

console.log(`A full check of 200 resources, each as a whole process:
  groundplan validate: ${formatTime(ours)}
  terraform validate: ${formatTime(theirs)}
  ratio: ${ratio("clock")} (CPU ${ratio("cpu")}), target ${TARGET}`);

// These are different jobs, so the ratio is one of waiting times, and says nothing about either program's speed.
const recheck = await timeRecheck(200);
console.log(`An incremental recheck after one edit, in a running process:
  200 resources: ${formatTime(recheck)}
  2,000 resources: ${formatTime(await timeRecheck(2000))}
  running terraform validate from scratch instead is ${(theirs.clock / recheck.clock).toFixed(0)} times the wait at 200`);
