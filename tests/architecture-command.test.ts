import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

const graph = (...args: string[]) =>
  spawnSync(process.execPath, [PROGRAM, "graph", ...args], { encoding: "utf8" });
const VIEW = ["--view", "architecture"];

test("the JSON has the shape of the contract, and follows the inputs", () => {
  const { stdout, status } = graph("templates/aws-machine", ...VIEW, "--var", "admin_cidr=203.0.113.7/32");
  const { nodes, edges } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(nodes.at(-1)).toMatchObject({
    id: "aws_instance.server",
    label: "server",
    parent: "aws_subnet.public",
    addresses: [
      "aws_instance.server",
      "aws_key_pair.admin",
      "aws_security_group.server",
      "data.aws_ami.linux",
    ],
  });
  expect(edges).toMatchObject([
    {
      from: "internet",
      to: "aws_instance.server",
      kind: "traffic",
      label: "22 from listed addresses",
      uncertain: false,
    },
  ]);
});

test("names stay text in Mermaid and DOT, and --out takes the place of standard output", () => {
  const dir = temporaryFolder(
    { "main.tf": 'resource "aws_sqs_queue" "a" {\n  name = "\\"]<b>\\\\N"\n}\n' },
    onTestFinished,
  );
  const out = join(dir, "picture.mmd");
  expect(graph(dir, ...VIEW, "--format", "mermaid", "--out", out)).toMatchObject({ status: 0, stdout: "" });
  expect(readFileSync(out, "utf8")).toBe(
    'flowchart LR\n  subgraph n0["AWS account"]\n    n1["#34;#93;#60;b#62;#92;N<br>SQS queue"]\n  end\n',
  );
  expect(graph(dir, ...VIEW, "--format", "dot").stdout).toContain('n1 [label = "\\"]<b>\\\\N\\nSQS queue"];');
});

test("a wrong view, or a file that can't or mustn't be written, is refused", () => {
  const dir = temporaryFolder({ "main.tf": "# mine\n" }, onTestFinished);
  for (const [args, message] of [
    [["--view", "plan"], /--view must be one of blocks, architecture.*, not "plan"/],
    [["--out", join(dir, "main.tf")], /is the name of a file that Terraform/],
    [["--out", join(dir, "missing", "graph.json")], /Can't write --out/],
  ] as const)
    expect(graph(dir, ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readFileSync(join(dir, "main.tf"), "utf8")).toBe("# mine\n");
});
