import { join } from "node:path";
import { openProject } from "../../src/terraform/project";
import { mockedPlan } from "../conformance/preview/plan";
import { providersFor } from "../conformance/preview/providers";
import { runProcess } from "../toolchain/process";
import { run, withFiles } from "../toolchain/terraform";
import { rootOfModules } from "./preview-roots";
import { median, PROGRAM } from "./timing";

// `groundplan preview --json` against Terraform's mocked plan of the same root, each as a whole process,
// by the clock. Terraform is spared `init`. Run `npm run build` first.

const INSTANCES = 100;
const ROUNDS = 5;
const TARGET = 10;

async function timed(countInstances: () => Promise<number | undefined>): Promise<number> {
  const start = performance.now();
  const count = await countInstances();
  if (count !== INSTANCES) throw new Error(`There were ${count} instances, not ${INSTANCES}.`);
  return performance.now() - start;
}

const files = rootOfModules(INSTANCES).set("inputs.tfvars", "");
const project = openProject(files);
const providers = await providersFor(project);
if (typeof providers === "string") throw new Error(providers);

await withFiles(files, async (dir) => {
  await run(dir, ["get"]);
  const mocks = { defaults: new Map(), overrides: [] };
  const request = {
    dir,
    root: project.module(""),
    providers,
    variableFile: join(dir, "inputs.tfvars"),
    mocks,
  };
  const plan = async (): Promise<number | undefined> => {
    const planned = await mockedPlan(request);
    if (typeof planned === "string") throw new Error(planned);
    return planned.runs[0]?.length;
  };
  const preview = async (): Promise<number> => {
    const { stdout } = await runProcess(process.execPath, [PROGRAM, "preview", dir, "--json"]);
    return (JSON.parse(stdout) as { resource_changes: unknown[] }).resource_changes.length;
  };
  const [theirs, ours]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await timed(plan));
    ours.push(await timed(preview));
  }
  console.log(`A root with ${INSTANCES} instances, the median of ${ROUNDS} runs:
  groundplan preview: ${median(ours).toFixed(0)} ms
  terraform test, with a mocked provider: ${median(theirs).toFixed(0)} ms
  ratio: ${(median(theirs) / median(ours)).toFixed(1)}, target ${TARGET}`);
});
