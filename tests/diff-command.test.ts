import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { hcl } from "./support/editing";
import { type Tree, temporaryFolder, writeTree } from "./support/folder";
import { commitAll, git } from "./support/git";
import { PROGRAM, startGroundplan } from "./support/groundplan";

const groundplan = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [PROGRAM, ...args], { cwd, encoding: "utf8" });

const SECRET = "planted-Secret-7731";

const live = ({ source = "10.0.0.0/8", encrypted = true, queue = "jobs", password = SECRET }) =>
  hcl(`
    variable "cidr" {}
    provider "aws" { region = "eu-west-1" }
    module "net" {
      source = "../net"
      cidr   = var.cidr
    }
    resource "aws_security_group" "db" {
      ingress {
        protocol    = "tcp"
        from_port   = 5432
        to_port     = 5432
        cidr_blocks = ["${source}"]
      }
    }
    resource "aws_db_instance" "main" {
      identifier             = "orders"
      engine                 = "postgres"
      instance_class         = "db.t4g.micro"
      password               = "${password}"
      publicly_accessible    = true
      storage_encrypted      = ${encrypted}
      vpc_security_group_ids = [aws_security_group.db.id]
    }
    resource "aws_sqs_queue" "${queue}" { name = "jobs" }
    resource "terraform_data" "boot" { triggers_replace = file("boot.sh") }`);

const NET = hcl(`
  variable "cidr" {}
  resource "aws_vpc" "this" { cidr_block = var.cidr }
  resource "aws_subnet" "a" {
    vpc_id     = aws_vpc.this.id
    cidr_block = "10.0.1.0/24"
  }`);

function repository(tree: Tree) {
  const dir = temporaryFolder(tree, onTestFinished);
  commitAll(dir);
  return dir;
}

function editedRepository() {
  const dir = repository({
    "live/main.tf": live({}),
    "live/boot.sh": "one",
    "envs/prod.tfvars": 'cidr = "10.0.0.0/16"\n',
    "net/main.tf": NET,
  });
  writeTree(dir, {
    "live/main.tf": live({ source: "0.0.0.0/0", encrypted: false, queue: "work", password: `${SECRET}-2` }),
    "live/boot.sh": "two",
    "envs/prod.tfvars": 'cidr = "10.0.0.0/17"\n',
  });
  return dir;
}

const AGAINST = ["diff", "live", "--against", "HEAD", "--var-file", "envs/prod.tfvars"];

describe("diff --against", () => {
  test("follows modules, variable files and other files, in every format, and shows no secret", () => {
    const dir = editedRepository();
    const status = git(dir, "status", "--porcelain");
    const [json, text, markdown, svg] = ["json", "text", "markdown", "svg"].map((format) => {
      const result = groundplan(dir, ...AGAINST, "--format", format);
      expect([result.status, result.stderr]).toEqual([0, ""]);
      expect(result.stdout).not.toContain(SECRET);
      return result.stdout;
    });
    const changes = JSON.parse(json).resource_changes;
    expect(
      Object.fromEntries(
        changes.map(({ address, change }) => [address, [change.actions.join(), change.replace_paths]]),
      ),
    ).toEqual({
      "aws_db_instance.main": ["delete,create", [["storage_encrypted"]]],
      "aws_security_group.db": ["update", undefined],
      "aws_sqs_queue.jobs": ["delete", undefined],
      "aws_sqs_queue.work": ["create", undefined],
      "terraform_data.boot": ["delete,create", [["triggers_replace"]]],
      "module.net.aws_subnet.a": ["delete,create", [["vpc_id"]]],
      "module.net.aws_vpc.this": ["delete,create", [["cidr_block"]]],
    });
    expect(text).toContain("storage_encrypted: true -> false  # forces replacement");
    expect(text).toContain("password: (sensitive value) -> (sensitive value)");
    expect(text).toMatch(/from = aws_sqs_queue.jobs\n +to {3}= aws_sqs_queue.work/);
    expect(markdown).toMatch(/The internet (now reaches|may now reach) the RDS database "orders"/);
    expect(markdown.match(/^#+ .*/gm)?.slice(0, 3)).toEqual([
      "### Groundplan: 1 to destroy, 4 to replace, 1 to update, 1 to create",
      "#### Destroyed or replaced",
      "#### Newly exposed",
    ]);
    expect(markdown).toContain("It holds a database.");
    expect(svg).toMatch(/^<svg[^]*Forecast: 1 to destroy/);
    expect(svg).not.toContain("May ");
    expect(git(dir, "status", "--porcelain")).toBe(status);
  });

  test("draws a change that only may happen dotted, and says so in the legend", () => {
    const queue = (name: string) => `variable "name" {}\nresource "aws_sqs_queue" "a" { name = ${name} }\n`;
    const dir = repository({ "main.tf": queue('"jobs"') });
    writeTree(dir, { "main.tf": queue("var.name") });
    const { stdout } = groundplan(dir, "diff", "--against", "HEAD", "--format", "svg");
    expect(stdout.match(/stroke-dasharray="2 2"\/>\s*<text[^>]*>-\/\+ \?</g)).toHaveLength(2);
    expect(stdout).toContain(">May be replaced<");
    expect(stdout).not.toContain(">Replace<");
  });

  test("a deleted folder destroys, a new variable file is named, and --out spares the plan", () => {
    const dir = repository({
      "envs/old/main.tf": 'terraform {\n  backend "local" {}\n}\nresource "terraform_data" "a" {}\n',
      "live/main.tf": 'variable "a" {}\n',
    });
    rmSync(join(dir, "envs"), { recursive: true });
    writeTree(dir, { "live/new.tfvars": "a = 1\n", "live/plan.json": '{"resource_changes":[]}' });
    const diff = (...args: string[]) => groundplan(dir, "diff", ...args);
    const deleted = diff("envs/old", "--against", "HEAD", "--fail-on", "destroy");
    expect(deleted.status).toBe(1);
    expect(deleted.stdout).toContain("terraform_data.a  (destroyed)");
    expect(deleted.stdout).not.toContain("backend");
    expect(diff("envs/typo", "--against", "HEAD").stderr).toContain("envs/typo: it does not exist");
    expect(diff("live", "--against", "HEAD", "--var-file", "new.tfvars").stdout).toContain(
      "new.tfvars can't be read from HEAD",
    );
    expect(diff("live", "--plan", "plan.json", "--out", "live/plan.json").stderr).toContain(
      "would overwrite",
    );
  });

  test("line ends that git converts, an ignored variable file and an installed module are no change", () => {
    const main =
      'variable "a" {}\nmodule "m" { source = "a/b/c" }\nresource "terraform_data" "a" {\n  input = <<-E\n    ${var.a}\n  E\n}\n';
    const dir = repository({
      ".gitattributes": "*.tf text eol=crlf\n",
      ".gitignore": ".terraform\nterraform.tfvars\n",
      "main.tf": main.replaceAll("\n", "\r\n"),
      "terraform.tfvars": 'a = "x"\n',
      ".terraform/modules/modules.json":
        '{"Modules":[{"Key":"m","Source":"a/b/c","Version":"1.0.0","Dir":".terraform/modules/m"}]}',
      ".terraform/modules/m/main.tf": 'resource "terraform_data" "inner" {}\n',
    });
    writeTree(dir, { "main.tf": `# A comment\n${main}`.replaceAll("\n", "\r\n") });
    const { stdout, status } = groundplan(dir, "diff", "--against", "main", "--json", "--fail-on", "destroy");
    expect(
      JSON.parse(stdout).resource_changes.map(({ address, change }) => `${address} ${change.actions}`),
    ).toEqual(["terraform_data.a no-op", "module.m.terraform_data.inner no-op"]);
    expect(status).toBe(0);
  });
});

test("the selected workspace, autocrlf=input and a submodule that is not here, with --out -", () => {
  const code = (name: string) =>
    `module "lib" { source = "./lib" }\nresource "terraform_data" "a" {\n  triggers_replace = <<EOT\n${name}\nEOT\n}\n`;
  const dir = repository({ "main.tf": code("prod") });
  git(dir, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
  git(dir, "commit", "--message", "Add a submodule");
  git(dir, "config", "core.autocrlf", "input");
  writeTree(dir, {
    "main.tf": code("${terraform.workspace}").replaceAll("\n", "\r\n"),
    ".terraform/environment": "prod",
  });
  const { stdout } = groundplan(dir, "diff", "--against", "HEAD", "--out", "-");
  expect(stdout).toMatch(/The submodule lib is not checked out.*\n\nNo changes/);
});

test("diff refuses a wrong call or input with status 2, and names the cause", () => {
  const dir = repository({
    "main.tf": "",
    tfplan: `PK\x03\x04${"\0".repeat(22)}\x06\0\0\0tfplan`,
    "state.json": '{"format_version":"1.0"}',
    "large.json": "",
  });
  truncateSync(join(dir, "large.json"), 301 * 1024 * 1024);
  const refusals: [string[], RegExp][] = [
    [[], /exactly one of/],
    [["--against=--help"], /no branch, tag or commit "--help"/],
    [["--plan", "tfplan"], /terraform show -json tfplan > plan.json/],
    [["--plan", "state.json"], /is a state, not a plan. Pass it with --state/],
    [["--state", "large.json"], /limit for a plan or a state is 300 MB/],
  ];
  for (const [args, message] of refusals)
    expect(groundplan(dir, "diff", ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
});

test("with only the server's options, diff still serves a folder of that name", async () => {
  const server = await startGroundplan(["diff", "--port", "0"], {
    cwd: temporaryFolder({ "diff/main.tf": "" }, onTestFinished),
  });
  await server.stop();
  expect(server.printed).toContain("diff");
});

test("validate checks a whole tree once, in the formats of a code host", () => {
  const dir = repository({
    "infra/a/main.tf": 'module "m" { source = "../m" }\n',
    "infra/b/main.tf": 'module "m" { source = "../m" }\n',
    "infra/m/main, 1.tf": 'output "a" {\n  value = var.nope\n}\n',
  });
  const sarif = groundplan(dir, "validate", "infra", "--recursive", "--format", "sarif");
  expect(sarif.status).toBe(1);
  expect(JSON.parse(sarif.stdout).runs[0].results).toMatchObject([
    {
      level: "error",
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: "infra/m/main%2C%201.tf" },
            region: { startLine: 2, startColumn: 11 },
          },
        },
      ],
    },
  ]);
  expect(groundplan(dir, "validate", "infra/a", "--format", "github").stdout).toMatch(
    /^::error file=infra\/m\/main%2C 1.tf,line=2,endLine=2,col=11,endColumn=19,title=.*::.*nope/,
  );
});

describe("the manual's recipes", () => {
  const blocks = [...readFileSync("docs/changes.md", "utf8").matchAll(/```yaml\n([^]*?)```/g)].map(
    ([, text]) => parse(text),
  );

  /** Runs a command as the job or the hook would, with the program on `PATH`. */
  function shell(dir: string, command: string, env = {}) {
    const bin = temporaryFolder(
      {
        groundplan: `#!/bin/sh\nexec "${process.execPath}" "${PROGRAM}" "$@"\n`,
        npx: '#!/bin/sh\nexec "$@"\n',
      },
      onTestFinished,
    );
    for (const name of ["groundplan", "npx"]) chmodSync(join(bin, name), 0o755);
    return spawnSync("bash", ["-e", "-c", command], {
      cwd: dir,
      encoding: "utf8",
      env: { ...process.env, ...env, PATH: bin + delimiter + process.env.PATH },
    });
  }

  test("the GitHub Actions job annotates, writes its summary and fails on a destruction", () => {
    const dir = repository({ "infra/main.tf": 'resource "terraform_data" "a" {}\n' });
    git(dir, "update-ref", "refs/remotes/origin/main", "HEAD");
    writeTree(dir, { "infra/main.tf": 'resource "terraform_data" "b" {}\n' });
    commitAll(dir);
    const env = { GITHUB_BASE_REF: "main", GITHUB_STEP_SUMMARY: join(dir, "summary.md") };
    const steps = blocks
      .find((block) => block.jobs)
      .jobs.groundplan.steps.filter(({ run }) => run?.includes("groundplan "));
    expect(steps.map(({ run }) => shell(dir, run, env).status)).toEqual([0, 1]);
    expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toContain("- `terraform_data.a`: **destroyed**");
  });

  test("the pre-commit hook passes clean code, and stops a warning", () => {
    const [{ entry }] = blocks.find((block) => block.repos).repos[0].hooks;
    const dir = repository({ "infra/main.tf": 'resource "terraform_data" "a" {}\n' });
    expect(shell(dir, entry).status).toBe(0);
    writeTree(dir, { "infra/terraform.tfvars": "undeclared = 1\n" });
    expect(shell(dir, entry)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("0 errors and 1 warning"),
    });
  });
});

test("a plan that ended with an error is never a success", () => {
  const plan = { format_version: "1.2", planned_values: {}, resource_changes: [], errored: true };
  const dir = temporaryFolder({ "plan.json": JSON.stringify(plan) }, onTestFinished);
  const { status, stdout } = groundplan(dir, "diff", "--plan", "plan.json");
  expect(status).toBe(1);
  expect(stdout).toContain("Planning failed, in plan.json.");
});
