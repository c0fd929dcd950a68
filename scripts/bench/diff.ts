// `groundplan diff` against `groundplan preview` of the same root, each as a whole process, and a large plan
// under a limit on the heap. Run `npm run build` first.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runProcess } from "../toolchain/process";
import { withFiles } from "../toolchain/terraform";
import { rootOfModules } from "./preview-roots";
import { formatTime, medianTime, PROGRAM, type Time, timeProcess } from "./timing";

const SIZES = [100, 2000];
const ROUNDS = 7;
const TARGET = 2.5;
const PLANNED_RESOURCES = 10_000;
const HEAP_MB = 1024;

async function commit(dir: string): Promise<void> {
  const identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"];
  for (const args of [["init"], ["add", "--all"], [...identity, "commit", "--message", "Before"]])
    await runProcess("git", args, { cwd: dir });
}

for (const size of SIZES) {
  const files = rootOfModules(size);
  await withFiles(files, async (dir) => {
    await commit(dir);
    // Another range for each network replaces nearly everything, which is the most work that a diff can have.
    for (const [path, text] of files) await writeFile(join(dir, path), text.replaceAll('"10.', '"11.'));
    for (const format of ["text", "json"]) {
      const [previews, diffs]: [Time[], Time[]] = [[], []];
      const command = (...args: string[]): string[] => [
        process.execPath,
        PROGRAM,
        ...args,
        ...(format === "json" ? ["--json"] : []),
      ];
      for (let round = 0; round < ROUNDS; round++) {
        previews.push(await timeProcess(dir, command("preview")));
        diffs.push(await timeProcess(dir, command("diff", "--against", "HEAD")));
      }
      const [preview, diff] = [medianTime(previews), medianTime(diffs)];
      console.log(
        `${size} instances, ${format}: preview ${formatTime(preview)}, diff ${formatTime(diff)}, ratio of CPU ${(diff.cpu / preview.cpu).toFixed(2)}, target ${TARGET}`,
      );
    }
    const { stdout } = await runProcess(process.execPath, [PROGRAM, "diff", "--against", "HEAD"], {
      cwd: dir,
    });
    console.log(`  ${stdout.trimEnd().split("\n").at(-2)}`);
  });
}

/** Each resource has 60 attributes, and stands in the plan four times, as in a real one. All are replaced. */
function largePlan(): string {
  const valuesOf = (i: number, side: string): object => ({
    ...Object.fromEntries(
      Array.from({ length: 57 }, (_, n) => [`attribute_${n}`, `value-${n}-of-instance-${i}`]),
    ),
    ami: `ami-${side}`,
    password: `secret-${side}-${i}`,
    tags: { Name: `web-${i}`, Team: "platform" },
  });
  const identities = Array.from({ length: PLANNED_RESOURCES }, (_, index) => ({
    address: `aws_instance.web[${index}]`,
    mode: "managed",
    type: "aws_instance",
    name: "web",
    index,
  }));
  const moduleOf = (side: string): object => ({
    root_module: { resources: identities.map((each) => ({ ...each, values: valuesOf(each.index, side) })) },
  });
  const changes = identities.map((each) => ({
    ...each,
    change: {
      actions: ["delete", "create"],
      before: valuesOf(each.index, "old"),
      after: valuesOf(each.index, "new"),
      after_unknown: { id: true },
      after_sensitive: { password: true },
      replace_paths: [["ami"]],
    },
  }));
  return JSON.stringify({
    format_version: "1.2",
    planned_values: moduleOf("new"),
    resource_changes: changes,
    prior_state: { values: moduleOf("old") },
  });
}

const plan = largePlan();
await withFiles({ "plan.json": plan }, async (dir) => {
  for (const format of ["markdown", "json"]) {
    const time = await timeProcess(dir, [
      process.execPath,
      `--max-old-space-size=${HEAP_MB}`,
      PROGRAM,
      "diff",
      "--plan",
      "plan.json",
      "--format",
      format,
      "--out",
      "report",
    ]);
    console.log(
      `A plan of ${PLANNED_RESOURCES} resources (${Math.round(plan.length / 2 ** 20)} MB) as ${format}, within a heap of ${HEAP_MB} MB: ${formatTime(time)}`,
    );
  }
});
