import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { checkModule } from "../../src/checks/check-module";
import { checkExposure } from "../../src/checks/exposure/check-exposure";
import { architectureOf } from "../../src/cloud/architecture/architecture";
import { packsOnDisk } from "../../src/cli/schemas";
import { graphOf } from "../../src/codegen/graph/graph";
import { previewJson } from "../../src/codegen/preview/json";
import { Preview } from "../../src/terraform/preview/preview";
import { openProject } from "../../src/terraform/project";
import { loadSchemas } from "../../src/terraform/providers/lookup";
import { contextFor } from "../sweep/corpus";
import { rootOfCounts, rootOfModules } from "./preview-roots";

// How the cost of checking or previewing a project grows when it is ten times the size. An argument picks shapes by name.
// Each size runs in a process of its own, so that one doesn't pay for the other's garbage.

const TARGET = 12;
const ROUNDS = 3;
const PACKS = packsOnDisk();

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

function application(index: number): string {
  const rule = `protocol = "tcp"\nfrom_port = 22\nto_port = 22\ncidr_blocks = ["0.0.0.0/0"]\nsecurity_groups = [aws_security_group.g${Math.max(0, index - 1)}.id]`;
  const statement = `{ Effect = "Allow", Action = "s3:GetObject", Resource = "\${aws_s3_bucket.b${index}.arn}/*" }`;
  return [
    `resource "aws_security_group" "g${index}" {\n${index > 0 ? `ingress {\n${rule}\n}` : ""}\n}`,
    `resource "aws_instance" "m${index}" {\nvpc_security_group_ids = [aws_security_group.g${index}.id]\n}`,
    `resource "aws_s3_bucket" "b${index}" {}`,
    `resource "aws_iam_role" "r${index}" {}`,
    `resource "aws_iam_role_policy" "p${index}" {\nrole = aws_iam_role.r${index}.id\npolicy = jsonencode({ Statement = [${statement}] })\n}`,
    `resource "aws_lambda_function" "f${index}" {\nrole = aws_iam_role.r${index}.arn\n}\n`,
  ].join("\n");
}

async function architecture(files: Files): Promise<unknown> {
  const project = openProject(new Map(files));
  const contents = new Preview({
    project,
    dir: "",
    schemas: await loadSchemas(PACKS, project, ""),
  }).contents();
  return [contents, architectureOf(contents), checkExposure(project, contents)];
}

type Files = [string, string][];

interface Shape {
  readonly size: number;
  readonly files: (count: number) => Files;
  readonly work: (files: Files) => Promise<unknown>;
}

const SHAPES = new Map<string, Shape>([
  [
    "many files",
    {
      size: 1900,
      work: check,
      files: (count) => range(count).map((index) => [`f${index}.tf`, subnet(index)]),
    },
  ],
  [
    "one large file",
    { size: 2000, work: check, files: (count) => [["main.tf", range(count).map(subnet).join("")]] },
  ],
  ["a chain of locals", { size: 5000, work: check, files: (count) => [["main.tf", chain(count)]] }],
  ["preview of module instances", { size: 4000, work: preview, files: (count) => [...rootOfModules(count)] }],
  ["preview of counted resources", { size: 4000, work: preview, files: (count) => [...rootOfCounts(count)] }],
  [
    "architecture of module instances",
    { size: 1000, work: architecture, files: (count) => [...rootOfModules(count)] },
  ],
  [
    "architecture of counted resources",
    { size: 1000, work: architecture, files: (count) => [...rootOfCounts(count)] },
  ],
  [
    "architecture of many blocks",
    {
      size: 200,
      work: architecture,
      files: (count) => [["main.tf", range(count).map(application).join("")]],
    },
  ],
]);

async function preview(files: Files): Promise<unknown> {
  const project = openProject(new Map(files));
  const schemas = await loadSchemas(PACKS, project, "");
  const kept = new Preview({ project, dir: "", schemas });
  const contents = kept.contents();
  const problems = contents.instances.flatMap((instance) =>
    instance.arguments.filter(({ problem }) => problem),
  );
  if (contents.unexpanded.length + problems.length > 0)
    throw new Error("The generated root is not fully previewed.");
  return [kept, JSON.stringify(previewJson(contents))];
}

async function check(files: Files): Promise<unknown> {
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
  const { files: make, work } = SHAPES.get(shape) ?? { files: () => [], work: check };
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
if (onlyShape && onlyCount) console.log(JSON.stringify(await measure(onlyShape, Number(onlyCount))));
else {
  for (const [shape, { size }] of SHAPES) {
    if (!shape.includes(onlyShape ?? "")) continue;
    const [small, large] = [cheapest(shape, size), cheapest(shape, 10 * size)];
    const [time, memory] = [large.milliseconds / small.milliseconds, large.bytes / small.bytes];
    const absolute = `${Math.round(large.milliseconds)} ms and ${Math.round(large.bytes / 2 ** 20)} MB at ${10 * size}`;
    console.log(
      `${shape}: time x${time.toFixed(1)}, memory x${memory.toFixed(1)} (target: at most x${TARGET}; ${absolute})`,
    );
    if (Math.max(time, memory) > TARGET) process.exitCode = 1;
  }
}
