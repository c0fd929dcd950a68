import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { checkModule } from "../../src/checks/check-module";
import { graphOf } from "../../src/codegen/graph/graph";
import { openProject } from "../../src/terraform/project";
import { contextFor } from "../sweep/corpus";

// How the cost of reading, checking and graphing a project grows when it is ten times the size.
// Each size runs in a process of its own, so that one doesn't pay for the other's garbage.

const TARGET = 12;
const ROUNDS = 3;

interface Cost {
  readonly milliseconds: number;
  readonly bytes: number;
}

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

function subnet(index: number): string {
  const network = `resource "aws_vpc" "n${index}" {\n  cidr_block = "10.0.0.0/16"\n}\n`;
  return `${network}\nresource "aws_subnet" "s${index}" {\n  vpc_id     = aws_vpc.n${index}.id\n  cidr_block = "10.0.1.0/24"\n  tags       = { Name = "subnet ${index}" }\n}\n\n`;
}

function chain(count: number): string {
  const links = range(count).map((index) => `  l${index} = local.l${index + 1} + 1\n`);
  return `output "end" {\n  value = local.l0\n}\n\nlocals {\n${links.join("")}  l${count} = 0\n}\n`;
}

const SHAPES = new Map<string, { size: number; files: (count: number) => [string, string][] }>([
  [
    "many files",
    { size: 1900, files: (count) => range(count).map((index) => [`f${index}.tf`, subnet(index)]) },
  ],
  ["one large file", { size: 2000, files: (count) => [["main.tf", range(count).map(subnet).join("")]] }],
  ["a chain of locals", { size: 5000, files: (count) => [["main.tf", chain(count)]] }],
]);

async function work(files: [string, string][]): Promise<unknown> {
  const project = openProject(new Map(files));
  const context = await contextFor({ project, module: project.module("") });
  const diagnostics = checkModule(context);
  if (diagnostics.length > 0)
    throw new Error(`The generated project is not valid: ${diagnostics[0]?.detail}`);
  return [context, graphOf(context.module)];
}

/** Holds the result while the heap is measured. */
const kept: unknown[] = [];

async function heapInUse(): Promise<number> {
  // Code that is still being optimised in the background holds on to the objects that it has seen.
  for (let round = 0; round < 3; round++) {
    await sleep(200);
    globalThis.gc?.();
  }
  return process.memoryUsage().heapUsed;
}

async function measure(shape: string, count: number): Promise<Cost> {
  const make = SHAPES.get(shape)?.files ?? (() => []);
  // Loading the schemas and compiling the code would flatter the ratio, so they are done first.
  for (const warmUp of [500, 500]) await work(make(warmUp));
  const files = make(count);
  const heap = await heapInUse();
  const start = process.cpuUsage();
  kept.push(await work(files));
  const { user, system } = process.cpuUsage(start);
  return { milliseconds: (user + system) / 1000, bytes: (await heapInUse()) - heap };
}

function cheapest(shape: string, count: number): Cost {
  const command = [...process.execArgv, "--expose-gc", fileURLToPath(import.meta.url), shape, String(count)];
  const costs = range(ROUNDS).map(
    () => JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })) as Cost,
  );
  return {
    milliseconds: Math.min(...costs.map((cost) => cost.milliseconds)),
    bytes: Math.min(...costs.map((cost) => cost.bytes)),
  };
}

const [onlyShape, onlyCount] = process.argv.slice(2);
if (onlyShape) console.log(JSON.stringify(await measure(onlyShape, Number(onlyCount))));
else {
  for (const [shape, { size }] of SHAPES) {
    const [small, large] = [cheapest(shape, size), cheapest(shape, 10 * size)];
    const [time, memory] = [large.milliseconds / small.milliseconds, large.bytes / small.bytes];
    const absolute = `${Math.round(large.milliseconds)} ms and ${Math.round(large.bytes / 2 ** 20)} MB at ${10 * size}`;
    console.log(
      `${shape}: time x${time.toFixed(1)}, memory x${memory.toFixed(1)} (target: at most x${TARGET}; ${absolute})`,
    );
    if (Math.max(time, memory) > TARGET) process.exitCode = 1;
  }
}
