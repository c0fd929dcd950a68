// Times `groundplan export` against HashiCorp's converter, each as a whole process. Run `npm run build` first.
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { readProject } from "../../src/cli/folder/read-project";
import { openProject } from "../../src/terraform/project";
import { converterArguments } from "../conformance/cdktf/baseline";
import { workerEnvironment, workerPath } from "../conformance/cdktf/tools";
import { providersOf } from "../conformance/cdktf/test-modules";
import { withFiles } from "../toolchain/terraform";
import { median } from "./timing";

const ROUNDS = 3;
const TARGET = 10;
const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const SAMPLES = ["ec2-instance", "gce-instance", "nested-dynamic", "nested-template"].map((name) =>
  fromRoot(`tests/fixtures/projects/${name}`),
);

const env = await workerEnvironment();

/** The CPU seconds of one Node.js process, which other work on the machine hardly changes. */
function cpuSeconds(args: readonly string[]): number {
  const result = spawnSync(
    "bash",
    ["-c", 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null', "-", process.execPath, ...args],
    { encoding: "utf8", env },
  );
  if (result.status !== 0) throw new Error(`${args.join(" ")} failed:\n${result.stderr}`);
  const [user = "", system = ""] = result.stderr.trim().split(/\s+/).slice(-2);
  return Number(user) + Number(system);
}

async function compareOn(dir: string, out: string): Promise<number> {
  const providers = await providersOf(openProject(readProject(dir).files));
  if (typeof providers === "string") throw new Error(`${dir} can't be measured: ${providers}.`);
  const ours = [fromRoot("bin/groundplan.js"), "export", dir, "--to", "cdktf", "--out", out, "--force"];
  const theirs = [workerPath("convert"), ...(await converterArguments(dir, providers))];
  const rounds = Array.from({ length: ROUNDS }, () => [cpuSeconds(ours), cpuSeconds(theirs)] as const);
  const [own, other] = [
    median(rounds.map(([seconds]) => seconds)),
    median(rounds.map(([, seconds]) => seconds)),
  ];
  console.log(
    `${basename(dir).padEnd(32)} export ${own.toFixed(2)} s, hcl2cdk ${other.toFixed(2)} s: ${(other / own).toFixed(1)} times as fast`,
  );
  return other / own;
}

const ratios: number[] = [];
for (const dir of process.argv.length > 2 ? process.argv.slice(2) : SAMPLES)
  ratios.push(await withFiles({}, (out) => compareOn(dir, out)));
process.exitCode = Math.min(...ratios) >= TARGET ? 0 : 1;
