// What the refactorings write and refuse. That a real plan then has only moves is tested in tests/refactor-on-state.test.ts.
import { describe, expect, test } from "vitest";
import {
  contextOf,
  expectEdit,
  expectRefusal,
  hcl,
  perform,
  withSchemas,
} from "../../../tests/support/editing";
import { inputsOf } from "../../../tests/support/preview";
import { layoutOf } from "../../io/document";
import { Preview } from "../../terraform/preview/preview";
import { referencedBy } from "../../terraform/preview/tracing";
import { countToForEach } from "./count-to-for-each";
import { extractLocal } from "./extract-local";
import { extractModule, moveIntoModule } from "./move-down";
import { inlineModule, moveOutOfModule } from "./move-up";
import { makeRepeat } from "./repeat";
import { importObject, stopManaging } from "./state-blocks";

const NETWORK = `
  provider "aws" {
    alias = "west"
  }

  locals {
    # For billing.
    tags = { team = "net" }
  }

  resource "aws_vpc" "main" {
    cidr_block = "10.0.0.0/16"
  }

  # One in each zone.
  resource "aws_subnet" "private" {
    count    = 2
    provider = aws.west

    vpc_id     = aws_vpc.main.id # never the default VPC
    cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
    tags       = local.tags
  }

  output "first" {
    value = aws_subnet.private[0].id
  }`;

describe("extracting a module", () => {
  test("writes typed variables, outputs, providers and moves", async () => {
    expectEdit(await withSchemas(NETWORK), extractModule(["aws_subnet.private"], { name: "subnets" }), {
      "main.tf": hcl(NETWORK)
        .replace(
          /# One in[^]*?\n}\n/,
          hcl(`
            module "subnets" {
              source = "./modules/subnets"
              providers = {
                aws.west = aws.west
              }

              tags           = local.tags
              vpc_cidr_block = aws_vpc.main.cidr_block
              vpc_id         = aws_vpc.main.id
            }`),
        )
        .replace("aws_subnet.private[0].id", "module.subnets.private_subnet_ids[0]"),
      "moved.tf": `
        moved {
          from = aws_subnet.private
          to   = module.subnets.aws_subnet.private
        }`,
      "modules/subnets/main.tf": `
        # One in each zone.
        resource "aws_subnet" "private" {
          count    = 2
          provider = aws.west

          vpc_id     = var.vpc_id # never the default VPC
          cidr_block = cidrsubnet(var.vpc_cidr_block, 8, count.index)
          tags       = var.tags
        }`,
      "modules/subnets/variables.tf": `
        variable "tags" {
          description = "The value of local.tags."
          type        = map(string)
        }

        variable "vpc_cidr_block" {
          description = "The cidr_block of aws_vpc.main."
          type        = string
        }

        variable "vpc_id" {
          description = "The id of aws_vpc.main."
          type        = string
        }`,
      "modules/subnets/outputs.tf": `
        output "private_subnet_ids" {
          description = "The id of each aws_subnet.private."
          value       = aws_subnet.private[*].id
        }`,
      "modules/subnets/versions.tf": `
        terraform {
          required_providers {
            aws = {
              source                = "hashicorp/aws"
              configuration_aliases = [aws.west]
            }
          }
        }`,
    });
  });

  test("keeps CRLF and a byte-order mark, and gives new files the same line ends", () => {
    const before = `\uFEFF${hcl(NETWORK).replaceAll("\n", "\r\n")}`;
    const { files } = perform(
      contextOf(before),
      extractModule(["aws_subnet.private", "local.tags"], { name: "a" }),
    ).document;
    expect(files.get("main.tf")).toMatch(/^\uFEFFprovider/);
    expect(files.get("modules/a/main.tf")).toContain("  # For billing.\r\n");
    for (const [path, text] of files) expect(text, path).not.toMatch(/(?<!\r)\n/);
  });

  test("and inlining it gives the same blocks back, with no file or move left over", async () => {
    const before = await withSchemas(NETWORK);
    const extracted = perform(before, extractModule(["aws_subnet.private"], { name: "subnets" }));
    const { document, module } = perform(extracted, inlineModule("module.subnets"));
    const [was, is] = [before.module, module].map((each) =>
      each.byAddress.get("aws_subnet.private")!.segment.text.trim(),
    );
    expect(is).toBe(was);
    expect([...document.files.keys()].filter((path) => path.startsWith("modules/"))).toEqual([]);
    expect(document.files.get("moved.tf")).toBe(
      "moved {\n  from = module.subnets.aws_subnet.private\n  to   = aws_subnet.private\n}\n",
    );
  });

  test("puts depends_on on the call only where everything inside waited already", () => {
    const text = 'resource "a_b" "x" {}\nresource "a_b" "y" { depends_on = [a_b.x] }\ndata "a_c" "z" {}\n';
    const filesAfter = (...targets: string[]) =>
      perform(contextOf(text), extractModule(targets, { name: "m" })).document.files;
    expect(filesAfter("a_b.y").get("main.tf")).toContain("depends_on = [a_b.x]");
    const files = filesAfter("a_b.y", "data.a_c.z");
    expect(files.get("main.tf")).not.toContain("depends_on");
    expect(files.get("modules/m/main.tf")).toContain("depends_on = [var.x_b]");
  });

  test("reads an output of a module that isn't installed by its name, even under try", () => {
    const text =
      'module "r" { source = "a/b/c" }\nlocals { d = 1 }\nresource "a_b" "y" {\n  u = try(module.r.url, "")\n  v = try(module.r.id, local.d)\n}\n';
    const { files } = perform(contextOf(text), extractModule(["a_b.y"], { name: "m" })).document;
    expect(files.get("main.tf")).toMatch(
      /r_id += try\(\[module.r.id\], \[\]\)\s+r_url = try\(module.r.url, ""\)/,
    );
    expect(files.get("modules/m/main.tf")).toContain("u = var.r_url\n  v = try(var.r_id[0], var.d)");
  });

  test("a value read from a block whose keys are unknown still names that one attribute", async () => {
    const before = await withSchemas(
      'variable "k" {}\nresource "aws_vpc" "a" { for_each = var.k }\noutput "o" { value = [aws_vpc.a["x"].id, [for vpc in aws_vpc.a : vpc.id]] }\n',
    );
    const { root } = new Preview(inputsOf(perform(before, extractModule(["aws_vpc.a"], { name: "m" }))));
    expect(referencedBy(root.valueOf("output.o").value).map(({ name }) => name)).toEqual([
      "module.m.aws_vpc.a[*].id",
    ]);
  });

  test("keeps a data source waiting for the resource whose name it looks up", () => {
    const text = 'resource "a_b" "x" { name = "n" }\ndata "a_b" "z" { name = a_b.x.name }\n';
    const filesAfter = (target: string) =>
      perform(contextOf(text), extractModule([target], { name: "m" })).document.files;
    expect(filesAfter("a_b.x").get("main.tf")).toContain("depends_on = [module.m.x_b_name]");
    expect(filesAfter("data.a_b.z").get("modules/m/main.tf")).toContain("depends_on = [var.x_b_name]");
  });

  test("takes the user's assumptions along", () => {
    const context = contextOf('data "a_b" "z" {}\n');
    const environments = new Map([
      ["dev", { variableFiles: [], assumptions: new Map([["data.a_b.z.id", '"1"']]) }],
    ]);
    const layouts = new Map([["", { ...layoutOf(context.document, ""), environments }]]);
    const { document } = perform(
      { ...context, document: { ...context.document, layouts } },
      extractModule(["data.a_b.z"], { name: "m" }),
    );
    expect([...layoutOf(document, "").environments!.get("dev")!.assumptions.keys()]).toEqual([
      "module.m.data.a_b.z.id",
    ]);
  });

  test("declares a secret as sensitive, unless validate would then reject an output that it passed", async () => {
    const outputsWith = async (flag: string) => {
      const text = `resource "random_password" "a" { length = 8 }\noutput "o" {\nvalue = random_password.a.result\n${flag}\n}\n`;
      const { document } = perform(
        await withSchemas(text),
        extractModule(["random_password.a"], { name: "m" }),
      );
      return document.files.get("modules/m/outputs.tf");
    };
    expect(await outputsWith("sensitive = true")).toContain("sensitive   = true");
    expect(await outputsWith("")).not.toContain("sensitive");
  });

  test("declares a local as sensitive only where it surely is", () => {
    const variablesWith = (code: string) => {
      const text = `variable "p" {\ntype = string\nsensitive = true\n}\nlocals { a = ${code} }\nresource "a_b" "y" { v = local.a }\n`;
      return perform(contextOf(text), extractModule(["a_b.y"], { name: "m" })).document.files.get(
        "modules/m/variables.tf",
      );
    };
    expect(variablesWith('"a:${var.p}"')).toContain("sensitive");
    expect(variablesWith('{ secret = var.p, name = "n" }.name')).not.toContain("sensitive");
  });

  test("takes along an import that a caller has for the block", () => {
    const context = contextOf(
      {
        "main.tf": 'module "a" { source = "./a" }\nimport {\n  to = module.a.a_b.x["k"]\n  id = "1"\n}\n',
        "a/main.tf": 'resource "a_b" "x" { for_each = toset(["k"]) }\n',
      },
      "a",
    );
    const { files } = perform(context, extractModule(["a_b.x"], { name: "m" })).document;
    expect(files.get("main.tf")).toContain('to = module.a.module.m.a_b.x["k"]');
  });

  const PAIR = 'resource "a_b" "x" {}\nresource "a_b" "y" {\n%\n}\n';
  test.each([
    [
      PAIR.replace("%", "lifecycle { replace_triggered_by = [a_b.x] }"),
      {},
      /replace_triggered_by.*Move both/,
    ],
    [PAIR.replace("%", "v = [for var in [1] : a_b.x.id]"), {}, /loop variable called var/],
    [PAIR.replace("%", "provider = a.many[each.key]"), {}, /instance of a provider configuration/],
    [`${PAIR.replace("%", "")}resource "a_b" "z" { v = \n`, {}, /syntax error/],
    [
      { "main.tf": PAIR.replace("%", ""), "override.tf": 'resource "a_b" "y" {}' },
      {},
      /override.tf overrides a_b.y/,
    ],
    [{ "main.tf": PAIR.replace("%", ""), "main.tofu": PAIR.replace("%", "") }, {}, /twin/],
    [{ "main.tf": PAIR.replace("%", ""), "Modules/M/x.tf": "" }, {}, /already holds/],
    [PAIR.replace("%", ""), { name: "1 a" }, /A name starts/],
    [PAIR.replace("%", ""), { folder: "../out" }, /inside the project/],
    [PAIR.replace("%", ""), { folder: "/etc/m" }, /inside the project/],
    [PAIR.replace("%", ""), { folder: "." }, /inside the project/],
  ])("is refused for %j with %j", (files, options, reason) => {
    expectRefusal(files, extractModule(["a_b.y"], { name: "m", ...options }), reason);
  });
});

describe("moving into and out of a module", () => {
  const files = (call = "", more = "") => ({
    "main.tf": `resource "a_b" "x" {}\n\nmodule "m" {\n  source = "./m"\n\n  x_id = a_b.x.id\n${call}}\n${more}`,
    "m/main.tf": 'variable "x_id" {}\n\nresource "a_b" "y" {\n  v = var.x_id\n}\n',
  });

  test("drops the variable that only carried the block, and brings it back", () => {
    const inside = perform(contextOf(files()), moveIntoModule(["a_b.x"], "module.m"));
    expect(inside.document.files.get("main.tf")).toBe('module "m" {\n  source = "./m"\n}\n');
    expect(inside.document.files.get("m/main.tf")).toContain(
      'resource "a_b" "y" {\n  v = a_b.x.id\n}\n\nresource "a_b" "x" {}\n',
    );
    const outside = perform({ ...inside, module: inside.project.module("m") }, moveOutOfModule(["a_b.x"]));
    expect(outside.document.files.get("main.tf")).toContain("x_b_id = a_b.x.id");
    expect(outside.document.files.get("moved.tf")).toBe(
      "moved {\n  from = module.m.a_b.x\n  to   = a_b.x\n}\n",
    );
  });

  test.each([
    [files("", 'module "n" { source = "./m" }\n'), /also called by module.n \(main.tf\)/],
    [files("  count = 2\n"), /has count/],
    [files("  depends_on = [a_b.x]\n"), /cycle/],
    [files("", 'output "all" { value = [module.m, a_b.x.id] }\n'), /reads module.m as a whole/],
    [{ "main.tf": 'resource "a_b" "x" {}\nmodule "m" { source = "a/b/c" }\n' }, /outside the project/],
  ])("is refused for %j", (project, reason) => {
    expectRefusal(project, moveIntoModule(["a_b.x"], "module.m"), reason);
  });

  test.each([
    ["true", "v = sensitive(a_b.y.id)"],
    ["false", "v = a_b.y.id"],
  ])("an output with sensitive = %s is read inside as it was outside", (flag, code) => {
    const context = contextOf({
      "main.tf": 'module "m" { source = "./m" }\nresource "a_b" "x" { v = module.m.o }\n',
      "m/main.tf": `resource "a_b" "y" {}\noutput "o" {\nvalue = a_b.y.id\nsensitive = ${flag}\n}\n`,
    });
    const { files } = perform(context, moveIntoModule(["a_b.x"], "module.m")).document;
    expect(files.get("m/main.tf")).toContain(code);
  });

  test("out of a shared module is refused, and inlining one keeps its files", () => {
    const shared = files("", 'module "n" { source = "./m" }\n');
    expectRefusal(contextOf(shared, "m"), moveOutOfModule(["a_b.y"]), /each would lose/);
    const after = perform(contextOf(shared), inlineModule("module.m")).document.files;
    expect(after.get("m/main.tf")).toBe(shared["m/main.tf"]);
    expect(after.get("main.tf")).toContain("v = a_b.x.id");
  });

  test("a module's own provider configuration comes out under an alias, and only with all of the module", () => {
    const project = { ...files(), "m/provider.tf": 'provider "a" { region = "x" }\n' };
    expect(perform(contextOf(project), inlineModule("module.m")).document.files.get("main.tf")).toContain(
      'provider "a" {\n  alias  = "m"\n  region = "x"\n}\n\nresource "a_b" "y" {\n  provider = a.m\n',
    );
    expectRefusal(contextOf(project, "m"), moveOutOfModule(["a_b.y"]), /its own provider configuration/);
    expectRefusal(project, makeRepeat("module.m", { argument: "count", code: "1" }), /configures a provider/);
  });

  test("a block keeps its provider configuration where the module means another by that name", () => {
    const project = {
      ...files("  providers = { a = a.west }\n"),
      "m/versions.tf": 'terraform {\n  required_providers {\n    a = "~> 1.0"\n  }\n}\n',
    };
    const after = perform(contextOf(project), moveIntoModule(["a_b.x"], "module.m")).document.files;
    expect(after.get("main.tf")).toContain("providers = { a = a.west, a.caller = a }");
    expect(after.get("m/main.tf")).toContain('resource "a_b" "x" {\n  provider = a.caller\n}');
    expect(after.get("m/versions.tf")).toMatch(/version += "~> 1.0"\s+configuration_aliases = \[a.caller\]/);
  });

  test("inlining hands the call's provider on to calls and checks that inherited it", () => {
    const project = {
      "main.tf": 'module "m" {\n  source    = "./m"\n  providers = { a = a.west, a.b = a.east }\n}\n',
      "m/main.tf": hcl(`
        module "plain" { source = "../n" }
        module "listed" {
          source    = "../n"
          providers = { a.c = a.b }
        }
        check "c" {
          data "a_d" "z" {}
        }`),
      "n/main.tf": 'resource "a_b" "y" {}\n',
    };
    const main = perform(contextOf(project), inlineModule("module.m")).document.files.get("main.tf");
    expect(main).toMatch(/module "plain" {[^}]*providers = {\s+a = a.west\s+}/);
    expect(main).toContain("providers = { a.c = a.east, a = a.west }");
    expect(main).toMatch(/data "a_d" "z" {\s+provider = a.west/);
  });

  test("inlining keeps the comment above the call when no local is left to carry it", () => {
    const project = { ...files(), "main.tf": files()["main.tf"].replace("module", "# The app.\nmodule") };
    expect(perform(contextOf(project), inlineModule("module.m")).document.files.get("main.tf")).toContain(
      "# The app.\n",
    );
  });

  test("inlining takes no name that a broken reference has, and keeps the comment of a move that it takes back", () => {
    const { files: after } = perform(
      contextOf({
        "main.tf":
          'module "m" { source = "./m" }\noutput "o" { value = a_b.y.id }\n# Since May.\nmoved {\n  from = a_b.z\n  to   = module.m.a_b.z\n}\n',
        "m/main.tf": 'resource "a_b" "y" {}\nresource "a_b" "z" {}\n',
      }),
      inlineModule("module.m"),
    ).document;
    expect(after.get("main.tf")).toContain('resource "a_b" "m_y"');
    expect(after.get("main.tf")).toContain("# Since May.\nmoved {\n  from = module.m.a_b.z");
  });

  test("inlining keeps comments and defaults, and says what goes", () => {
    const outcome = inlineModule("module.m")(
      contextOf({
        "main.tf": '# The app.\nmodule "m" {\n  source = "./m"\n  # size = 2\n}\n',
        "terraform.tfvars": "m_size = 9\n",
        "m/main.tf": 'resource "a_b" "y" {\n  v = var.size\n}\n\n# resource "a_b" "old" {}\n',
        "m/variables.tf":
          '# In GB.\nvariable "size" {\n  default = 1\n}\n\n# Unused.\nvariable "other" {\n  default = 1\n}\n',
      }),
    );
    expect(outcome).toMatchObject({ notice: "1 comment goes with the code that is removed." });
    expect(Object.fromEntries(outcome.kind === "refusal" ? [] : outcome.files)).toMatchObject({
      "main.tf":
        '# The app.\n# size = 2\nresource "a_b" "y" {\n  v = var.m_size_2\n}\n\n# resource "a_b" "old" {}\n',
      "variables.tf": '# In GB.\nvariable "m_size_2" {\n  default = 1\n}\n',
    });
  });

  test.each([
    ["examples/a", "../..", "main.tf"],
    ["", "../m", "../m/main.tf"],
  ])("inlining from %j keeps the files of %s, which others may call", (dir, source, path) => {
    const project = {
      [`${dir}/call.tf`.replace(/^\//, "")]: `module "m" { source = "${source}" }\n`,
      [path]: 'resource "a_b" "y" {}\n',
    };
    expect(perform(contextOf(project, dir), inlineModule("module.m")).document.files.get(path)).toBe(
      project[path],
    );
  });

  test("a repeated call hands its keys to imports, and is refused where they are unknown or taken", () => {
    const project = (repetition: string, inner = "") => ({
      "main.tf": `variable "n" {}\nmodule "m" {\n  source = "./m"\n  ${repetition}\n}\nimport {\n  to = module.m["k"].a_b.y\n  id = "1"\n}\n`,
      "m/main.tf": `resource "a_b" "y" {${inner}}\n`,
    });
    const inline = inlineModule("module.m");
    const { files: after } = perform(contextOf(project('for_each = toset(["k"])')), inline).document;
    expect(after.get("main.tf")).toContain('to = a_b.y["k"]');
    expect(after.get("moved.tf")).toContain('from = module.m["k"].a_b.y\n  to   = a_b.y["k"]');
    expectRefusal(project("for_each = var.n"), inline, /doesn't settle the keys.*needs a value for var.n/);
    expectRefusal(project("count = 2", " count = 2 "), inline, /can't have both/);
  });
});

describe("repetition", () => {
  test("a switch reads attributes with one(), and an import gets the key", () => {
    const text =
      'variable "on" {}\nresource "a_b" "x" {}\noutput "o" { value = a_b.x.id }\nimport {\nto = a_b.x\nid = "1"\n}\n';
    const main = perform(
      contextOf(text),
      makeRepeat("a_b.x", { argument: "count", code: "var.on ? 1 : 0" }),
    ).document.files.get("main.tf");
    expect(main).toContain("value = one(a_b.x[*].id)");
    expect(main).toContain("to = a_b.x[0]");
  });

  test.each([
    [{ argument: "for_each", code: 'toset(["a"])', key: "b" }, /has no key "b".*Its keys are "a"/],
    [{ argument: "for_each", code: '["a"]', key: "a" }, /must be a map/],
    [{ argument: "count", code: "length(a_b.y.v)" }, /cycle/],
    [{ argument: "count", code: "var.n" }, /var.n is not declared/],
    [{ argument: "count", code: " " }, /Type an expression/],
  ] as const)("%j is refused", (repeat, reason) => {
    expectRefusal(
      'resource "a_b" "x" {}\nresource "a_b" "y" { v = a_b.x.id }\n',
      makeRepeat("a_b.x", repeat),
      reason,
    );
  });

  test("a count of 0 says that the object would be destroyed", () => {
    const repeat = makeRepeat("a_b.x", { argument: "count", code: "var.on ? 1 : 0" });
    const withDefault = (on: boolean) =>
      repeat(contextOf(`variable "on" { default = ${on} }\nresource "a_b" "x" {}\n`));
    expect(withDefault(false)).toMatchObject({ notice: expect.stringContaining("would be destroyed") });
    expect(withDefault(true)).toMatchObject({ kind: "transaction", notice: undefined });
  });

  test.each([
    'provisioner "local-exec" {\nwhen = destroy\ncommand = "rm ${count.index}"\n}',
    'connection { host = "h${count.index}" }\nprovisioner "remote-exec" { when = destroy }',
  ])("for_each is refused where a destroy-time provisioner reads the index (%#)", (body) => {
    const text = `resource "a_b" "x" {\ncount = 1\n${body}\n}\n`;
    const operation = countToForEach("a_b.x", { keys: ["a"] });
    expectRefusal(text, operation, /runs on destruction/);
    expect(operation(contextOf(text.replace("destroy", "create"))).kind).toBe("transaction");
  });

  test("for_each keeps a condition that spans lines, and its comments", () => {
    const text =
      'variable "a" { default = true }\nresource "a_b" "x" {\n  count = (\n    var.a && # both\n    var.a\n  ) ? 1 : 0\n}\nresource "a_b" "y" {\n  count = (\n    var.a && # both\n    var.a ? 1 : 0\n  )\n}\n';
    for (const address of ["a_b.x", "a_b.y"]) {
      const { files } = perform(contextOf(text), countToForEach(address, { keys: ["a"] })).document;
      expect(files.get("main.tf")).toMatch(/for_each = \(\s*var.a && # both\n +var.a\s*\) \? toset/);
    }
  });

  const counted = (prod: string) => ({
    "main.tf":
      'variable "names" {}\nresource "a_b" "x" {\n  count = length(var.names)\n  v     = var.names[count.index]\n}\n',
    "dev.tfvars": 'names = ["a"]',
    "prod.tfvars": `names = ${prod}`,
  });
  const environments = [
    { name: "default", dir: "", isOptional: true },
    ...["dev", "prod"].map((name) => ({
      name,
      dir: "",
      variables: [{ kind: "file", path: `${name}.tfvars` } as const],
    })),
  ];

  test("for_each moves the instances of every environment", () => {
    const { files } = perform(
      contextOf(counted('["a", "b\\"$${"]')),
      countToForEach("a_b.x", { environments }),
    ).document;
    expect(files.get("main.tf")).toContain("for_each = toset(var.names)\n  v        = each.value");
    expect(files.get("moved.tf")).toContain('from = a_b.x[1]\n  to   = a_b.x["b\\"$${"]');
  });

  test.each([
    ['["b", "a"]', /dev has "a" at index 0. The environment prod has "b" there/],
    ['["a", "a"]', /"a" twice/],
    ["{ a = 1 }", /not a list/],
  ])("for_each is refused where prod has %s", (prod, reason) => {
    expectRefusal(counted(prod), countToForEach("a_b.x", { environments }), reason);
  });

  test("for_each is refused for keys that are unknown, assumed or sensitive", async () => {
    expectRefusal(counted("[]"), countToForEach("a_b.x"), /needs a value for var.names/);
    const withList = (list: string) =>
      `data "aws_availability_zones" "z" {}\nresource "a_b" "x" { count = length(${list}) }\n`;
    expectRefusal(
      await withSchemas(withList("data.aws_availability_zones.z.names")),
      countToForEach("a_b.x"),
      /assumed value/,
    );
    expectRefusal(withList('[sensitive("a")]'), countToForEach("a_b.x"), /sensitive/);
    const guarded =
      'variable "p" { sensitive = true }\nresource "a_b" "x" { count = var.p == null ? 1 : 0 }\n';
    expectRefusal(guarded, countToForEach("a_b.x", { keys: ["a"] }), /rests on a sensitive value/);
  });
});

test("an import goes to the root, once, with its ID as text", () => {
  const operation = importObject({ root: "", to: "module.m.a_b.x[0]", id: " a${b}\n" });
  const context = contextOf(
    { "main.tf": 'module "m" { source = "./m" }\n', "m/main.tf": 'resource "a_b" "x" { count = 1 }\n' },
    "m",
  );
  const imported = perform(context, operation);
  expect(imported.document.files.get("imports.tf")).toBe(
    'import {\n  to = module.m.a_b.x[0]\n  id = "a$${b}"\n}\n',
  );
  expectRefusal(imported, operation, /already imports/);
  expectRefusal(context, importObject({ root: "m", to: "a_b.x[0]", id: "1" }), /Only a root module/);
  for (const [to, reason] of [
    ["module.m.a_b.x", /has count/],
    ["module.m.a_b.other", /not declared in m/],
    ["module.m[0].a_b.x[0]", /takes no key/],
  ] as const)
    expectRefusal(context, importObject({ root: "", to, id: "1" }), reason);
});

test("a block that is still read can't be let go, and an old Terraform is pointed out", () => {
  const text =
    'terraform { required_version = "~> 1.5.0" }\nresource "a_b" "x" {}\nresource "a_b" "y" { v = a_b.x.id }\n';
  expectRefusal(text, stopManaging(["a_b.x"]), /still read by a_b.y/);
  expect(
    perform(contextOf('# Why.\nresource "a_b" "x" {}\n'), stopManaging(["a_b.x"])).document.files.get(
      "removed.tf",
    ),
  ).toMatch(/^# Why.\nremoved/);
  expect(stopManaging(["a_b.x", "a_b.y"])(contextOf(text))).toMatchObject({
    notice: expect.stringContaining("need Terraform 1.7"),
  });
});

test("a local replaces the same value elsewhere, but not one that reads an instance", () => {
  const text =
    'resource "a_b" "x" {\n  tags = { a = 1 }\n  name = "n${count.index}"\n}\n\nresource "a_b" "y" {\n  tags = { a = 1 }\n}\n';
  expectEdit(
    text,
    extractLocal("a_b.x", ["tags"], { name: "tags", everywhere: true }),
    `${text.replaceAll("{ a = 1 }", "local.tags")}\nlocals {\n  tags = { a = 1 }\n}\n`,
  );
  expectRefusal(text, extractLocal("a_b.x", ["name"], { name: "n" }), /reads count/);
  const check = 'check "c" {\n  data "a_b" "z" {}\n  assert { condition = data.a_b.z.ok }\n}\n';
  expectRefusal(
    check,
    extractLocal("check.c", ["assert", 0, "condition"], { name: "n" }),
    /only inside check.c/,
  );
});
