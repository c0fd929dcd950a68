// Each refactoring is judged by a real plan against the state that the configuration made before it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { type Program, release } from "../scripts/toolchain/releases";
import { init, run } from "../scripts/toolchain/terraform";
import type { EditContext } from "../src/edit/operations/types";
import { extractModule, moveIntoModule } from "../src/edit/refactor/move-down";
import { inlineModule } from "../src/edit/refactor/move-up";
import { importObject, stopManaging } from "../src/edit/refactor/state-blocks";
import { contextIn } from "../src/edit/refactor/steps";
import { perform, withSchemas } from "./support/editing";
import { temporaryFolder, writeTree } from "./support/folder";
import { REFACTOR_CASES } from "./support/refactor-cases";

const work = temporaryFolder({}, afterAll);
const providers = [release("random"), release("tls")];

async function succeed(dir: string, args: string[], program: Program) {
  const result = await run(dir, [args[0]!, "-no-color", ...args.slice(1)], { program });
  expect(result.stderr).toBe("");
  return result.stdout;
}

/** Applies a configuration, and gives a function that plans another one against its state. */
async function applied(name: string, before: EditContext, program: Program = "terraform") {
  const dir = join(work, name);
  writeTree(dir, Object.fromEntries(before.document.files));
  await init(dir, { providers, program });
  await succeed(dir, ["apply", "-auto-approve"], program);
  return async ({ document }: EditContext) => {
    for (const path of before.document.files.keys()) if (!document.files.has(path)) rmSync(join(dir, path));
    writeTree(dir, Object.fromEntries(document.files));
    await init(dir, { providers, program });
    await succeed(dir, ["plan", "-out=plan"], program);
    const { resource_changes, output_changes = {} } = JSON.parse(
      await succeed(dir, ["show", "-json", "plan"], program),
    );
    const changes = [
      ...resource_changes.map(({ address, change }) => [
        address,
        change.importing ? `import ${change.actions}` : `${change.actions}`,
      ]),
      ...Object.entries<{ actions: string[] }>(output_changes).map(([output, { actions }]) => [
        `output.${output}`,
        actions.join(),
      ]),
    ];
    return {
      changes: Object.fromEntries(changes.filter(([, action]) => action !== "no-op")),
      moved: resource_changes.flatMap(({ address, previous_address }) =>
        previous_address ? [address] : [],
      ) as string[],
    };
  };
}

async function expectOnlyMoves(program: Program) {
  const cases = Object.entries(REFACTOR_CASES);
  const calls = cases.map(
    ([name]) => `module "${name}" { source = "./${name}" }\noutput "${name}" { value = module.${name} }\n`,
  );
  const files = cases.flatMap(([name, each]) =>
    Object.entries(each.files).map(([path, text]) => [`${name}/${path}`, text]),
  );
  const before = await withSchemas({ "main.tf": calls.join(""), ...Object.fromEntries(files) });
  let context = before;
  for (const [name, { steps }] of cases) context = steps(name).reduce(perform, contextIn(context, name));
  const { changes, moved } = await (await applied(program, before, program))(context);
  expect(changes).toEqual({});
  const unmoved = cases
    .map(([name]) => name)
    .filter((name) => !moved.some((address) => address.startsWith(`module.${name}.`)));
  expect(unmoved).toEqual(["extract_and_inline", "local"]);
}

describe.skipIf(toolsMissing())("a real plan", () => {
  test(
    "has only moves after each refactoring, in a called module",
    () => expectOnlyMoves("terraform"),
    180_000,
  );

  test("of OpenTofu has too", { tags: "slow", timeout: 180_000 }, () => expectOnlyMoves("tofu"));

  test("of a root follows aliases, paths, imports and removed blocks", async () => {
    const before = await withSchemas({
      "main.tf": `provider "random" {}
provider "random" { alias = "other" }
variable "session" {
  default   = "s"
  ephemeral = true
}
resource "random_pet" "plain" { keepers = { path = "\${path.module}/a" } }
resource "random_pet" "aliased" {
  provider = random.other
  lifecycle {
    precondition {
      condition     = var.session != ""
      error_message = "None."
    }
  }
}
resource "random_pet" "later" { provider = random.other }
resource "random_pet" "kept" {}
resource "terraform_data" "waits" { depends_on = [random_pet.kept] }
module "old" {
  source    = "./old"
  providers = { random = random.other }
}
module "legacy" { source = "./legacy" }
module "wrapped" { source = "./legacy" }
module "middle" {
  source    = "./middle"
  providers = { random = random.other }
}
module "other" {
  source    = "./inner"
  providers = { random = random.other }
}
resource "random_pet" "default" {}
resource "tls_private_key" "key" { algorithm = "ED25519" }
data "tls_public_key" "key" { private_key_pem = tls_private_key.key.algorithm == "" ? "" : tls_private_key.key.private_key_pem }
output "pet" { value = random_pet.aliased.id }
`,
      "legacy/main.tf": `provider "tls" {\n  proxy { from_env = false }\n}\nresource "tls_private_key" "own" { algorithm = "ED25519" }\ndata "tls_public_key" "own" { private_key_pem = tls_private_key.own.private_key_pem }\n`,
      "middle/main.tf": 'module "deep" { source = "../old" }\n',
      "inner/main.tf": 'resource "random_pet" "inner" {}\n',
      "old/main.tf": `terraform {\n  required_providers {\n    random = { source = "hashicorp/random" }\n  }\n}\nresource "random_pet" "inner" { keepers = { path = "\${path.module}/b" } }\n`,
    });
    const plan = await applied("root", before);
    const withNew = await withSchemas({
      ...Object.fromEntries(before.document.files),
      "new.tf": 'resource "random_id" "found" { byte_length = 3 }\n',
    });
    const steps = [
      importObject({ root: "", to: "random_id.found", id: "AAAA" }),
      extractModule(["random_pet.plain", "random_id.found"], { name: "part" }),
      moveIntoModule(["random_pet.aliased"], "module.part"),
      extractModule(["random_pet.later"], { name: "second" }),
      inlineModule("module.old"),
      stopManaging(["random_pet.kept"]),
      inlineModule("module.legacy"),
      extractModule(["module.wrapped", "tls_private_key.key"], { name: "third" }),
      inlineModule("module.middle"),
      moveIntoModule(["random_pet.default"], "module.other"),
    ];
    const { changes, moved } = await plan(steps.reduce(perform, withNew));
    expect(changes).toEqual({ "module.part.random_id.found": "import no-op", "random_pet.kept": "forget" });
    expect(moved).toHaveLength(9);
  }, 60_000);
});
