import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

const MARKUP = '"><script>&;\u0001';
const FILES = {
  "main.tf": `variable "name" { default = "dev-jobs" }
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
resource "aws_sqs_queue" "jobs" { name = var.name }
resource "aws_sqs_queue" "hidden" { name = "out-of-sight" }
resource "aws_lambda_function" "worker" { function_name = ${JSON.stringify(MARKUP)} }
resource "aws_lambda_event_source_mapping" "jobs" {
  event_source_arn = aws_sqs_queue.jobs.arn
  function_name    = aws_lambda_function.worker.arn
}
resource "aws_db_instance" "main" {
  identifier     = var.secret
  instance_class = "db.\${var.secret}"
  password       = "hunter2"
}
`,
  "prod.tfvars": 'name = "prod-jobs"\n',
  "envs/test.tfvars": 'name = "test-jobs"\n',
  "groundplan.json": JSON.stringify({
    version: 1,
    environments: { live: { variableFiles: ["prod.tfvars"] } },
    views: {
      default: {
        title: `Title ${MARKUP}`,
        environment: "live",
        hidden: ["aws_sqs_queue.hidden"],
        groups: { "group-1": { name: MARKUP, members: ["aws_sqs_queue.jobs"] } },
        notes: [{ id: "note-1", x: 0, y: 400, text: MARKUP }],
      },
      plain: {},
    },
  }),
};
const dir = temporaryFolder(FILES, afterAll);
const graph = (...args: string[]) =>
  spawnSync(process.execPath, [PROGRAM, "graph", ...args], { encoding: "utf8" });
const architecture = (...args: string[]) => graph(dir, "--view", "architecture", ...args);

test.each(["svg", "drawio", "mermaid"])(
  "%s has the saved arrangement and environment, no secret, and no markup of the user's",
  (format) => {
    const { stdout, stderr, status } = architecture("--format", format);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/^(?=[^]*Title)(?=[^]*prod-jobs)/);
    expect(stdout).not.toMatch(/hunter2|out-of-sight|<script/);
    expect(stdout).not.toContain("\u0001");
  },
);

test("in the draw.io file, boxes hold their nodes and connectors are attached", () => {
  const cells = [...architecture("--format", "drawio").stdout.matchAll(/<mxCell ([^>]*)>/g)].map(
    ([, attributes]) =>
      Object.fromEntries(
        [...attributes!.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value]),
      ),
  );
  const cellOf = (id: string) => cells.find((cell) => cell.id === id);
  const [connector, ...others] = cells.filter(({ source }) => source);
  expect(others).toEqual([]);
  // draw.io reads a label as HTML after reading the file as XML, so text is escaped twice.
  expect(cellOf(connector.target).value).toContain("&#38;#60;script");
  expect(cells.filter(({ value }) => value?.includes("&#60;script"))).toEqual([]);
  expect(cellOf(connector.source).value).toContain("prod-jobs");
  expect(cellOf(connector.target).value).toContain("Lambda function");
  expect(cellOf(cellOf(connector.source).parent)).toMatchObject({
    style: expect.stringContaining("container=1"),
    parent: connector.parent,
  });
});

test("the view, the environment and the inputs can be chosen, and the JSON is the whole view", () => {
  const queues = (...args: string[]) =>
    architecture("--format", "mermaid", ...args)
      .stdout.match(/\w+-jobs|out-of-sight/g)
      ?.sort();
  expect(queues("--saved-view", "plain")).toEqual(["dev-jobs", "out-of-sight"]);
  expect(queues("--environment", "test")).toEqual(["test-jobs"]);
  expect(queues("--var", "name=my-jobs")).toEqual(["my-jobs"]);
  expect(architecture().stdout).toMatch(/^(?=[^]*out-of-sight)(?=[^]*prod-jobs)/);
  expect(architecture("--saved-view", "x")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has "default", "plain"'),
  });
  expect(architecture("--environment", "x")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"default", "live", "test"'),
  });
});

test("a PNG needs no browser, takes its format from --out, and is the same each time", () => {
  const [first, second] = ["a.png", "b.png"].map((name) => {
    expect(architecture("--theme", "dark", "--out", join(dir, name)).status).toBe(0);
    return readFileSync(join(dir, name));
  });
  expect(first!.subarray(1, 4).toString()).toBe("PNG");
  expect(first!.equals(second!)).toBe(true);
});

test("the Blocks view is drawn too, and a damaged groundplan.json costs only the arrangement", () => {
  const damaged = temporaryFolder(FILES, onTestFinished);
  writeFileSync(join(damaged, "groundplan.json"), "<<<<<<< ours\n");
  for (const format of ["svg", "drawio"]) {
    const { stdout, stderr, status } = graph(damaged, "--view", "blocks", "--format", format);
    expect([status, stderr]).toEqual([0, expect.stringContaining("has a merge conflict")]);
    expect(stdout).toContain("aws_lambda_event_source_mapping");
    expect(stdout).not.toMatch(/hunter2|<script/);
  }
});
