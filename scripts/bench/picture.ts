import { withFiles } from "../toolchain/terraform";
import { rootOfCounts, rootOfModules } from "./preview-roots";
import { formatTime, medianTime, PROGRAM, type Time, timeProcess } from "./timing";

// The Architecture view as an SVG against `groundplan preview` of the same root, each as a whole process.
// Run `npm run build` first. More roots can be named on the command line.

const INSTANCES = 100;
const ROUNDS = 7;
const TARGET = 2;

/** Services that don't stack, each with flows to the next, so that there is much to lay out and to route. */
function rootOfServices(instances: number, stages = instances / 5): Map<string, string> {
  const stage = (n: number): string => `
resource "aws_sqs_queue" "s${n}" {}
resource "aws_iam_role" "s${n}" {
  assume_role_policy = "{}"
}
resource "aws_iam_role_policy" "s${n}" {
  role = aws_iam_role.s${n}.id
  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "sqs:SendMessage", Resource = aws_sqs_queue.s${n >> 1}.arn }] })
}
resource "aws_lambda_function" "s${n}" {
  function_name = "s${n}"
  role          = aws_iam_role.s${n}.arn
}
resource "aws_lambda_event_source_mapping" "s${n}" {
  event_source_arn = aws_sqs_queue.s${n}.arn
  function_name    = aws_lambda_function.s${n}.arn
}`;
  const buckets = `resource "aws_s3_bucket" "rest" {\n  count = ${instances - 5 * stages}\n}\n`;
  return new Map([["main.tf", [...Array.from({ length: stages }, (_, n) => stage(n)), buckets].join("\n")]]);
}

async function compare(name: string, dir: string): Promise<void> {
  const [preview, svg]: [Time[], Time[]] = [[], []];
  const run = (...args: string[]): Promise<Time> => timeProcess(dir, [process.execPath, PROGRAM, ...args]);
  for (let round = 0; round < ROUNDS; round++) {
    preview.push(await run("preview"));
    svg.push(await run("graph", "--view", "architecture", "--format", "svg"));
  }
  const [a, b] = [medianTime(preview), medianTime(svg)];
  console.log(`${name}, the median of ${ROUNDS} runs:
  preview: ${formatTime(a)}
  SVG: ${formatTime(b)}
  ratio: ${(b.clock / a.clock).toFixed(2)} (CPU ${(b.cpu / a.cpu).toFixed(2)}), target ${TARGET}`);
}

for (const [name, make] of Object.entries({
  modules: rootOfModules,
  counts: rootOfCounts,
  "40 services, which open collapsed": rootOfServices,
  "25 services, which all show": (instances: number) => rootOfServices(instances, 12),
}))
  await withFiles(make(INSTANCES), (dir) => compare(`${INSTANCES} instances in ${name}`, dir));
for (const dir of process.argv.slice(2)) await compare(dir, dir);
