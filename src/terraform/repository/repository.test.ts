import { describe, expect, test } from "vitest";
import { openProject } from "../project";
import { foldersToCheck, reachOf, repositoryOf } from "./repository";

const open = (files: Record<string, string>) => repositoryOf(openProject(new Map(Object.entries(files))));
const edges = (files: Record<string, string>) =>
  open(files).dependencies.map(({ from, to, workspaces, uncertain }) =>
    [from, uncertain ? "~>" : "->", to, ...workspaces].join(" "),
  );

const call = (source: string, rest = "") => `module "m" {\n source = "${source}"\n ${rest}\n}\n`;
const backend = (type: string, settings: string) =>
  `terraform {\n backend "${type}" {\n ${settings.replaceAll(", ", "\n")}\n }\n}\n`;
const read = (type: string, config: string, rest = "") =>
  `data "terraform_remote_state" "s" {\n backend = "${type}"\n config = { ${config} }\n ${rest}\n}\n`;

describe("a state is matched by its backend", () => {
  const S3 = 'bucket = "b", key = "net.tfstate"';
  const AZURE = 'storage_account_name = "a", container_name = "c", key = "net"';
  test.each([
    ["s3", S3, S3, "", "app -> net"],
    ["s3", S3, S3, 'workspace = "prod"', "app -> net prod"],
    ["s3", S3, 'bucket = "b", key = "env:/prod/net.tfstate"', "", "app -> net prod"],
    [
      "s3",
      `${S3}, workspace_key_prefix = "ws"`,
      'bucket = "b", key = "ws/prod/net.tfstate"',
      "",
      "app -> net prod",
    ],
    [
      "s3",
      `${S3}, workspace_key_prefix = "ws"`,
      S3,
      'workspace = "prod"',
      "app -> state:s3:b/env:/prod/net.tfstate",
    ],
    ["s3", S3, 'bucket = "b", key = "env:/a/b/net.tfstate"', "", "app -> state:s3:b/env:/a/b/net.tfstate"],
    ["s3", S3, 'bucket = "other", key = "net.tfstate"', "", "app -> state:s3:other/net.tfstate"],
    ["s3", 'key = "net.tfstate"', S3, "", "app ~> net"],
    ["s3", S3, 'bucket = var.unset, key = "net.tfstate"', "", "app ~> net"],
    ["s3", S3, S3, "workspace = terraform.workspace", "app ~> net"],
    ["s3", S3, S3, "count = 0", undefined],
    ["s3", "", S3, "", "app -> state:s3:b/net.tfstate"],
    ["gcs", 'bucket = "b", prefix = "net/"', 'bucket = "b", prefix = "net"', "", "app -> net"],
    [
      "gcs",
      'bucket = "b", prefix = "net"',
      'bucket = "b", prefix = "net/a"',
      "",
      "app -> state:gcs:b/net/a/default.tfstate",
    ],
    ["azurerm", AZURE, AZURE, 'workspace = "prod"', "app -> net prod"],
    ["consul", 'path = "net"', 'path = "net"', "", "app -> net"],
    ["local", "", 'path = "../net/terraform.tfstate"', "", "app -> net"],
    ["local", 'path = "../states/net"', 'path = "${path.module}/../states/net"', "", "app -> net"],
    ["local", "", 'path = "../net/terraform.tfstate.d/prod/terraform.tfstate"', "", "app -> net prod"],
    [
      "http",
      'address = "https://h/net"',
      'address = "https://user:secret@h/other?token=secret"',
      "",
      "app -> state:http:h/other",
    ],
  ])("%s { %s } read as { %s } %s", (type, written, config, rest, edge) => {
    const files = {
      "net/main.tf": backend(type, written),
      "app/main.tf": `variable "unset" {}\n${read(type, config, rest)}`,
    };
    expect(edges(files)).toEqual(edge ? [edge] : []);
  });

  test("a cloud block is the remote backend, and an override's backend wins", () => {
    expect(
      edges({
        "net/a_override.tf":
          'terraform {\n cloud {\n organization = "o"\n workspaces { name = "net" }\n }\n}\n',
        "net/main.tf": backend("s3", S3),
        "app/main.tf": read("remote", 'organization = "o", workspaces = { name = "net" }'),
      }),
    ).toEqual(["app -> net"]);
  });

  test("settings come through modules, for_each and variable files", () => {
    expect(
      edges({
        "a/main.tf": backend("s3", 'bucket = "b", key = "a"'),
        "b/main.tf": backend("s3", 'bucket = "b", key = "b"'),
        "app/main.tf": `variable "keys" {}\n${call("../modules/read", "for_each = toset(var.keys)\nkey = each.key")}`,
        "app/terraform.tfvars": 'keys = ["a", "b"]',
        "modules/read/main.tf": `variable "key" {}\n${read("s3", 'bucket = "b", key = var.key')}`,
      }),
    ).toEqual(["app -> modules/read", "app -> a", "app -> b"]);
  });

  test("nothing is guessed from a key that several roots have, or from an unknown or sensitive one", () => {
    const repository = open({
      "a/main.tf": backend("s3", 'key = "terraform.tfstate"'),
      "b/main.tf": backend("s3", 'key = "terraform.tfstate"'),
      "shared/main.tf": read("s3", 'bucket = "b", key = "terraform.tfstate"'),
      "secret/main.tf": read("s3", 'bucket = "b", key = sensitive("hunter2")'),
    });
    expect(repository.dependencies.map(({ to }) => to)).toEqual(["state:s3:b/terraform.tfstate"]);
    expect(repository.nodes.find(({ id }) => id === "secret")).toMatchObject({
      unknownReads: [{ address: "data.terraform_remote_state.s" }],
    });
  });
});

test("roots are told from modules, and a change reaches callers at any depth and then readers", () => {
  const repository = open({
    "live/net/main.tf": call("../../modules/vpc"),
    "live/app/main.tf": read("local", 'path = "../net/terraform.tfstate"'),
    "live/web/main.tf": read("local", 'path = "../app/terraform.tfstate"'),
    "live/other/main.tf": "",
    "modules/vpc/main.tf": call("../subnet"),
    "modules/vpc/examples/simple/main.tf": call("../.."),
    "modules/subnet/main.tf": call("../vpc"),
    "modules/unused/main.tf": "",
  });
  const modules = repository.nodes.filter(({ kind }) => kind === "module").map(({ id }) => id);
  expect(modules).toEqual(["modules/subnet", "modules/unused", "modules/vpc"]);
  expect(reachOf(repository, "modules/subnet")).toMatchObject({
    roots: ["live/net", "modules/vpc/examples/simple"],
    readers: ["live/app", "live/web"],
  });
  expect(foldersToCheck(repository)).toHaveLength(6);
});

test("the versions of a remote module are one node, whose name holds no credentials", () => {
  const { nodes } = open({
    "a/main.tf": call("git::https://user:hunter2@github.com/org/net.git//vpc?ref=v1&sshkey=hunter2"),
    "b/main.tf": call("github.com/org/net//vpc?ref=v2"),
    "c/main.tf": call("git@github.com:org/net.git//vpc?ref=v2"),
  });
  expect(nodes.slice(3)).toEqual([
    {
      id: "module:github.com/org/net//vpc",
      kind: "remote-module",
      source: "github.com/org/net//vpc",
      versions: ["v1", "v2"],
    },
  ]);
});
