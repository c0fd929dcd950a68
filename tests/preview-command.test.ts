import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { hcl } from "./support/editing";
import { temporaryFolder } from "./support/folder";
import { PROGRAM, startGroundplan } from "./support/groundplan";

const preview = (cwd: string, args: string[], env = {}) =>
  spawnSync(process.execPath, [PROGRAM, "preview", ...args], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, ...env },
  });

const PROJECT = {
  ".git/HEAD": "",
  "live/main.tf": hcl(`
    variable "zones" { type = set(string) }
    variable "size" { default = "t3.micro" }
    variable "password" {
      default   = "hunter2"
      sensitive = true
    }
    provider "aws" { region = "eu-west-1" }
    data "aws_ami" "a" {}
    data "aws_region" "a" {}
    module "net" {
      source = "../net"
      zones  = var.zones
    }
    module "remote" { source = "a/b/aws" }
    resource "aws_instance" "web" {
      ami           = data.aws_ami.a.id
      instance_type = var.size
      subnet_id     = module.net.subnets["b"]
      key_name      = null
      user_data     = "pass=\${var.password}"
      tags          = { Region = data.aws_region.a.region, Team = "web" }
    }`),
  "live/envs/prod.tfvars": `zones = ["a", "b"]\nsize = "m5.large"\n`,
  "live/data.tfmock.hcl": `mock_data "aws_ami" {\n  defaults = { id = "ami-1" }\n}\n`,
  "live/mac.tfvars": '# One line to Terraform\rzones = ["a"]\r',
  "net/main.tf": hcl(`
    variable "zones" {}
    resource "aws_subnet" "this" { for_each = var.zones }
    output "subnets" { value = { for zone, subnet in aws_subnet.this : zone => subnet.id } }`),
};

test("the JSON has the shape of a plan, with no sensitive or assumed value in after", () => {
  const dir = temporaryFolder(PROJECT, onTestFinished);
  const inputs = [
    "--var-file",
    "live/envs/prod.tfvars",
    "--var",
    "size=m5.xlarge",
    "--mock",
    "data.tfmock.hcl",
  ];
  const { status, stdout } = preview(dir, ["live", "--json", ...inputs], { TF_VAR_size: "ignored" });
  const { resource_changes, unexpanded } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(stdout).not.toContain("hunter2");
  expect(resource_changes[3]).toMatchObject({
    address: 'module.net.aws_subnet.this["b"]',
    module_address: "module.net",
    mode: "managed",
    type: "aws_subnet",
    name: "this",
    index: "b",
    region: "eu-west-1",
  });
  const { change, references } = resource_changes[4];
  expect(change.after).toEqual({ ami: "ami-1", instance_type: "m5.xlarge", tags: { Team: "web" } });
  expect(change.after_unknown).toMatchObject({ id: true, subnet_id: true, tags: { Region: true } });
  expect(change.after_sensitive).toMatchObject({ user_data: true });
  expect(change.after_assumed.tags.Region).toBe("eu-west-1");
  expect(references).toEqual([
    { path: "ami", to: "data.aws_ami.a" },
    { path: "subnet_id", to: 'module.net.aws_subnet.this["b"]' },
    { path: "tags.Region", to: "data.aws_region.a" },
  ]);
  expect(unexpanded).toEqual([
    { address: "module.remote", reason: expect.stringContaining("not installed") },
  ]);
});

test("the text is a tree by module, and says what is not counted", () => {
  const dir = join(temporaryFolder(PROJECT, onTestFinished), "live");
  expect(preview(dir, ["-var-file=envs/prod.tfvars"]).stdout.split("\n")).toEqual([
    "├─ module.net  (2 resources)",
    '│  └─ aws_subnet.this ×2  "a" and "b"',
    expect.stringMatching(/^├─ module.remote ×\? .*not installed/),
    "└─ aws_instance.web",
    "",
    "3 resources, with 1 module instance. It reads 2 data sources. Not counted: 1 block marked ×?.",
    "",
  ]);
  expect(preview(dir, []).stdout).toContain("aws_subnet.this ×?  Its for_each needs a value for var.zones.");
});

test.each([
  [["--var", "nothing=1"], 2, 'a value for "nothing", but the module declares no such variable'],
  [["--var", "size"], 2, "--var takes NAME=VALUE"],
  [["--var-file", "none.tfvars"], 2, "Can't read --var-file none.tfvars"],
  [["--mock", "main.tf"], 2, "main.tf:1: Invalid variable block"],
  [["--var", "zones=a"], 1, "The value of var.zones must be a constant in HCL"],
  [["--var-file", "mac.tfvars"], 0, "mac.tfvars"],
  [["--var", "zones=1"], 1, "The value of var.zones must be a set of strings, not a number."],
  [["--var-file", "../net/main.tf"], 1, "../net/main.tf:1: Unexpected block"],
])("%j names the cause", (args, status, message) => {
  const result = preview(join(temporaryFolder(PROJECT, onTestFinished), "live"), args);
  expect([result.status, result.stderr]).toEqual([status, expect.stringContaining(message)]);
});

test("file functions read the repository, but no state, no key and nothing outside it", () => {
  const paths = [
    "../notes.txt",
    "../../outside.txt",
    "link.txt",
    "terraform.tfstate",
    "deploy",
    "../.git/HEAD",
  ];
  const dir = temporaryFolder(
    {
      "outside.txt": "outside",
      "repo/.git/HEAD": "ref",
      "repo/notes.txt": "notes",
      "repo/live/link.txt": { link: "../../outside.txt" },
      "repo/live/terraform.tfstate": "{}",
      "repo/live/deploy": "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n",
      "repo/live/main.tf": `resource "terraform_data" "a" {\n  input = [for path in ${JSON.stringify(paths)} : file(path)]\n}\n`,
    },
    onTestFinished,
  );
  const [{ change }] = JSON.parse(preview(dir, ["repo/live", "--json"]).stdout).resource_changes;
  expect(change.after.input).toEqual(["notes", null, null, null, null, null]);
});

test("a folder named preview is still served", async () => {
  const dir = temporaryFolder({ "preview/main.tf": "" }, onTestFinished);
  const server = await startGroundplan(["preview", "--port", "0"], { cwd: dir });
  expect(server.printed).toContain(join(dir, "preview"));
  await server.stop();
});
