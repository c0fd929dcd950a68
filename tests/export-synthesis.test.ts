// What a mocked plan can't show, read from the synthesized JSON.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { validationErrors } from "../scripts/conformance/cdktf/download";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { init, providerSchemaFile, run } from "../scripts/toolchain/terraform";
import { SIGNATURES } from "../src/codegen/cdktf/functions";
import type { Shape } from "../src/codegen/cdktf/shapes";
import { synthesized } from "./support/export";
import { temporaryFolder } from "./support/folder";

const backend = (block: string) => `terraform {\n${block}\n}\n`;

const sample = ({ kind }: Shape) =>
  kind === "number" ? "1" : kind === "list" ? '["a", var.x]' : '"a-${var.x}"';

const CALLS = [...SIGNATURES].map(([name, { parameters, rest }]) => ({
  name,
  call: `${name}(${[...parameters, ...(rest ? [rest, rest] : [])].map(sample).join(", ")})`,
}));

const MODULES = {
  none: 'output "a" { value = 1 }',
  local: backend('backend "local" {\npath = "state/app.tfstate"\n}'),
  s3: backend(
    'backend "s3" {\nbucket = "b"\nkey = "$${k}"\nuse_lockfile = true\nassume_role = { role_arn = "r", tags = { CamelKey = "v" } }\n}',
  ),
  partial: backend('backend "s3" {}'),
  gcs: backend('backend "gcs" {\nbucket = "b"\nprefix = "p"\n}'),
  azurerm: backend(
    'backend "azurerm" {\nstorage_account_name = "a"\ncontainer_name = "c"\nkey = "k"\nuse_azuread_auth = true\n}',
  ),
  remote: backend('backend "remote" {\norganization = "o"\nworkspaces { prefix = "p-" }\n}'),
  cloud: backend('cloud {\norganization = "o"\nworkspaces { tags = ["a"] }\n}'),
  encryption: `
    variable "passphrase" { default = "correct-horse-battery-staple" }
    terraform {
      encryption {
        key_provider "pbkdf2" "a" { passphrase = var.passphrase }
        method "aes_gcm" "a" { keys = key_provider.pbkdf2.a }
        state { method = method.aes_gcm.a }
      }
    }`,
  versions: `
    terraform {
      required_version = ">= 1.5"
      required_providers {
        random = "~> 3.1"
        tls    = { source = "hashicorp/tls" }
      }
    }
    terraform {
      required_version = "< 2.0"
    }
    resource "random_pet" "a" {}
    resource "tls_private_key" "a" { algorithm = "RSA" }
    resource "null_resource" "a" {}`,
  provider: `
    terraform {
      required_providers {
        google = { source = "hashicorp/google", version = "6.36.0" }
      }
    }
    variable "labels" {}
    provider "google" {
      project        = "p"
      default_labels = { "cost-Center" = "42" }
      batching { enable_batching = true }
    }
    provider "google" {
      alias          = "other"
      default_labels = var.labels
    }`,
  unknown: `
    terraform {
      required_providers {
        github = { source = "integrations/github", version = "~> 6.0" }
      }
    }
    provider "github" { owner = "a" }
    provider "github" { alias = "b" }
    resource "github_repository" "a" {
      provider = github.b
      name     = data.github_user.me.login
      pages {
        source { branch = "main" }
      }
    }
    data "github_user" "me" { username = "" }`,
  docker: `
    terraform {
      required_providers {
        docker = { source = "kreuzwerker/docker" }
      }
    }
    resource "docker_image" "web" { name = "nginx" }
    resource "docker_container" "web" {
      name  = "web"
      image = docker_image.web.image_id
      ports { internal = 80 }
    }`,
  state: `
    data "terraform_remote_state" "network" {
      backend = "local"
      config  = { path = "../network/terraform.tfstate" }
    }`,
  ephemeral: `
    variable "secret" { ephemeral = true }
    ephemeral "random_password" "a" { length = 8 }
    check "a" {
      data "local_file" "scoped" {
        filename   = "a"
        depends_on = [random_pet.a]
      }
      assert {
        condition     = data.local_file.scoped.content != ""
        error_message = "Empty."
      }
    }
    resource "random_pet" "a" {}`,
  wrong: `
    resource "tls_self_signed_cert" "a" {
      bogus                 = 1
      id                    = "read only"
      validity_period_hours = "many"
      dns_names             = { not = "a list" }
      testModule {}
      testModule { common_name = [random_pet.missing.id] }
    }
    resource "tls_no_such_type" "a" { a = tls_self_signed_cert.a.no_such_attribute }
    locals {
      a = local.b
      b = local.a
    }
    output "empty" {}
    module "empty" {}`,
  kept: 'variable "odd" { default = { __proto__ = 1 } }\noutput "a" { value = var.odd }',
  functions: `variable "x" {}\nlocals {\n${CALLS.map(({ name, call }) => `${name} = ${call}\n`).join("")}}\n`,
};

describe.skipIf(toolsMissing())("a synthesized stack", () => {
  const work = temporaryFolder({}, afterAll);
  let results: Awaited<ReturnType<typeof synthesized>>;
  beforeAll(async () => {
    results = await synthesized(work, MODULES, [await providerSchemaFile(release("docker"))]);
  });

  test.each([
    ["none", "terraform.tfstate"],
    ["local", "state/app.tfstate"],
  ])("finds the state where it was, with backend %s", (name, path) => {
    const { stack, stackDir, dir } = results[name]!;
    const { local } = stack.terraform.backend;
    expect(resolve(stackDir, local.path)).toBe(join(dir, path));
    expect(resolve(stackDir, local.workspace_dir)).toBe(join(dir, "terraform.tfstate.d"));
  });

  test("finds another module's local state where it was", () => {
    const { stack, stackDir, dir } = results.state!;
    const { path } = stack.data.terraform_remote_state.network.config;
    expect(resolve(stackDir, path)).toBe(join(dir, "../network/terraform.tfstate"));
  });

  test.each([
    [
      "s3",
      {
        s3: {
          bucket: "b",
          key: "${k}",
          use_lockfile: true,
          assume_role: { role_arn: "r", tags: { CamelKey: "v" } },
        },
      },
    ],
    ["partial", { s3: {} }],
    ["gcs", { gcs: { bucket: "b", prefix: "p" } }],
    [
      "azurerm",
      { azurerm: { storage_account_name: "a", container_name: "c", key: "k", use_azuread_auth: true } },
    ],
    ["remote", { remote: { organization: "o", workspaces: [{ prefix: "p-" }] } }],
  ])("has the same backend: %s", (name, expected) => {
    expect(results[name]!.stack.terraform).toEqual({ backend: expected });
  });

  test("has a cloud block and no backend", () => {
    expect(results.cloud!.stack.terraform).toEqual({
      cloud: { organization: "o", workspaces: [{ tags: ["a"] }] },
    });
  });

  test("has state encryption that OpenTofu accepts", async () => {
    const { stderr, status } = await run(results.encryption!.stackDir, ["init", "-no-color"], {
      program: "tofu",
    });
    expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  });

  test("has the project's own version constraints, and no others", () => {
    const { required_version, required_providers } = results.versions!.stack.terraform;
    expect(required_version).toBe(">= 1.5, < 2.0");
    expect(required_providers).toEqual({
      random: { source: expect.stringMatching(/hashicorp\/random$/), version: "~> 3.1" },
      tls: { source: "hashicorp/tls" },
      null: { source: "hashicorp/null" },
    });
  });

  test("keeps the keys of maps in a provider's settings", () => {
    expect(results.provider!.stack.provider.google).toEqual([
      { project: "p", default_labels: { "cost-Center": "42" }, batching: [{ enable_batching: true }] },
      { alias: "other", default_labels: "${var.labels}" },
    ]);
  });

  test("has the blocks of a provider without a schema", () => {
    const { stack, problemLines } = results.unknown!;
    expect(problemLines).toEqual([]);
    expect(stack.provider).toEqual({ github: [{ owner: "a" }, { alias: "b" }] });
    expect(stack.resource.github_repository.a).toMatchObject({
      provider: "github.b",
      name: "${data.github_user.me.login}",
      pages: [{ source: [{ branch: "main" }] }],
    });
  });

  test("has typed constructs for a provider that the user loaded", () => {
    expect(results.docker!.program).toContain("image: webImage.imageId,");
  });

  test.each(["docker", "ephemeral", "kept"])("passes validate: %s", async (name) => {
    await init(results[name]!.stackDir);
    expect(await validationErrors(results[name]!.stackDir)).toEqual([]);
  });

  test("holds a configuration's mistakes, for Terraform to find", () => {
    const { stack, problemLines } = results.wrong!;
    expect(problemLines.length).toBeGreaterThan(5);
    expect(stack.resource.tls_self_signed_cert.a).toMatchObject({
      bogus: 1,
      validity_period_hours: "many",
    });
    expect(stack.resource.tls_self_signed_cert.a).not.toHaveProperty("allowed_uses");
    expect(stack.resource.tls_self_signed_cert.a).not.toHaveProperty("private_key_pem");
  });

  test("has beside it, as HCL, a block that the library can't write", () => {
    const { stackDir, problemLines } = results.kept!;
    expect(problemLines).toEqual([expect.stringMatching(/^main\.tf:1: This block stays HCL/)]);
    expect(readFileSync(join(stackDir, "kept.tf"), "utf8")).toContain("__proto__ = 1");
  });

  test("calls each function that goes through Fn as the HCL did", () => {
    const { stack, program } = results.functions!;
    expect(program.match(/\bFn\./g)).toHaveLength(CALLS.length);
    expect(stack.locals).toEqual(Object.fromEntries(CALLS.map(({ name, call }) => [name, `\${${call}}`])));
  });
});
