// Configurations that need no cloud, each with a refactoring that must leave a real plan with nothing to change.
import { countToForEach } from "../../src/edit/refactor/count-to-for-each";
import { extractLocal } from "../../src/edit/refactor/extract-local";
import { extractModule, moveIntoModule } from "../../src/edit/refactor/move-down";
import { inlineModule, moveOutOfModule } from "../../src/edit/refactor/move-up";
import { makeRepeat } from "../../src/edit/refactor/repeat";
import { inModule } from "../../src/edit/refactor/steps";
import type { Operation } from "../../src/edit/operations/types";

export interface RefactorCase {
  readonly files: Record<string, string>;
  /** `dir` is the folder that the files are put in. */
  readonly steps: (dir: string) => Operation[];
}

const WEB = `
variable "names" {
  description = "Who gets a machine."
  type        = list(string)
  default     = ["web", "api", "db"]
}
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
variable "extra" { default = 0 }
locals {
  # Agreed with finance.
  tags  = { team = "a", cost = "b" }
  mixed = [1, "a", { b = true }]
}
resource "random_pet" "base" { keepers = local.tags }
resource "random_password" "admin" { length = 8 }
resource "random_id" "none" {
  count       = var.extra
  byte_length = 2
}
resource "random_id" "zone" {
  for_each    = toset(["a", "b"])
  byte_length = 2
}
# One for each name.
resource "random_pet" "machine" {
  count  = length(var.names)
  prefix = "\${var.names[count.index]}-\${random_pet.base.id}" # the host name
  keepers = merge(local.tags, { position = count.index })
}
resource "terraform_data" "config" {
  input = {
    mixed    = local.mixed
    tags     = local.tags
    all      = random_pet.machine[*].id
    legacy   = random_pet.machine.*.id[1]
    first    = random_pet.machine.0.id
    nested   = random_pet.machine[*].keepers.team
    lengths  = [for pet in random_pet.machine : pet.length]
    zone     = random_id.zone["a"].hex
    maybe    = var.extra > 0 ? random_id.none[0].hex : "none"
    password = random_password.admin.result
    secret   = var.secret
    here     = "\${path.module}/out"
    text     = file("\${path.module}/note.txt")
    script   = <<-EOT
      echo \${random_pet.base.id}
    EOT
  }
  depends_on = [random_pet.base, random_id.zone]
}
resource "terraform_data" "user" {
  count      = length(random_pet.machine)
  input      = [random_pet.machine[count.index].id, terraform_data.config.id]
  depends_on = [
    terraform_data.config,
    random_password.admin,
  ]
}
output "ids" { value = random_pet.machine[*].id }
`;

const web = (...steps: Operation[]): RefactorCase => ({
  files: { "main.tf": WEB, "note.txt": "hello" },
  steps: () => steps,
});

const CALLED = {
  "main.tf": `
variable "size" { default = "3" }
resource "random_pet" "this" {}
resource "terraform_data" "first" {}
# The application.
module "app" {
  source = "./app"

  prefix = random_pet.this.id
  # As text, on purpose.
  size     = var.size
  zones    = ["b", "a", "b"]
  settings = { name = "x", dropped = 1 }
  token    = "plain"
  label    = null

  depends_on = [terraform_data.first]
}
resource "terraform_data" "reader" {
  input      = [module.app.pet, module.app.zones, module.app.inner]
  depends_on = [module.app]
}
`,
  "app/main.tf": `
variable "prefix" { type = string }
variable "size" { type = number }
variable "zones" { type = set(string) }
variable "settings" { type = object({ name = string, port = optional(number, 80) }) }
variable "ports" {
  type    = list(string)
  default = [1, 2]
}
variable "token" { sensitive = true }
variable "label" {
  nullable = false
  default  = "unnamed"
}
locals { name = "\${var.prefix}-app" }
resource "random_pet" "this" {
  prefix = local.name
  length = var.size
}
resource "terraform_data" "zone" {
  for_each = var.zones
  input    = [random_pet.this.id, var.size, var.settings, var.ports, var.token, var.label]
}
resource "terraform_data" "path" { input = ["\${path.module}/x", file("\${path.module}/note.txt")] }
module "inner" {
  source = "../inner"
  value  = random_pet.this.id
}
moved {
  from = terraform_data.older
  to   = terraform_data.path
}
output "pet" { value = random_pet.this.id }
output "zones" { value = keys(terraform_data.zone) }
output "inner" { value = module.inner.id }
`,
  "app/note.txt": "hello",
  "inner/main.tf": `variable "value" {}\nresource "terraform_data" "a" { input = var.value }\noutput "id" { value = terraform_data.a.id }\n`,
};

const called = (steps: RefactorCase["steps"]): RefactorCase => ({ files: CALLED, steps });
const outOf = (dir: string, ...targets: string[]): Operation =>
  inModule(dir.replace(/^\//, ""), moveOutOfModule(targets));

const ALL =
  "local.tags local.mixed random_pet.base random_password.admin random_id.none random_id.zone random_pet.machine terraform_data.config terraform_data.user".split(
    " ",
  );

export const REFACTOR_CASES: Record<string, RefactorCase> = {
  extract_reader: web(extractModule(["terraform_data.config"], { name: "part" })),
  extract_sources: web(extractModule(ALL.slice(0, 7), { name: "part" })),
  extract_both_ends: web(
    extractModule(["random_pet.base", "terraform_data.user", "local.tags"], { name: "part" }),
  ),
  extract_all: web(extractModule(ALL, { name: "part" })),
  extract_twice: web(
    extractModule(["random_pet.machine"], { name: "part" }),
    extractModule(["module.part", "random_pet.base"], { name: "outer" }),
  ),
  extract_and_inline: web(extractModule(ALL.slice(2, 8), { name: "part" }), inlineModule("module.part")),
  extract_and_move_in: web(
    extractModule(["random_pet.machine"], { name: "part" }),
    moveIntoModule(["random_pet.base", "terraform_data.config"], "module.part"),
  ),
  extract_call: called(() => [extractModule(["module.app"], { name: "outer" })]),
  move_in_with_a_taken_name: called(() => [moveIntoModule(["random_pet.this"], "module.app")]),
  move_out: called((dir) => [outOf(`${dir}/app`, "random_pet.this", "terraform_data.path")]),
  move_out_readers: called((dir) => [outOf(`${dir}/app`, "terraform_data.zone", "module.inner")]),
  move_in_and_out: {
    files: { "main.tf": WEB, "note.txt": "hello" },
    steps: (dir) => [
      extractModule(["random_pet.machine", "random_pet.base"], { name: "part" }),
      outOf(`${dir}/modules/part`, "random_pet.base"),
    ],
  },
  inline: called(() => [inlineModule("module.app")]),
  inline_twice: called(() => [inlineModule("module.app"), inlineModule("module.inner")]),
  repeat_count: web(makeRepeat("random_pet.base", { argument: "count", code: "1" })),
  repeat_switch: web(
    makeRepeat("terraform_data.config", { argument: "count", code: "var.extra == 0 ? 1 : 0" }),
  ),
  repeat_for_each: web(
    makeRepeat("random_password.admin", { argument: "for_each", code: 'toset(["a"])', key: "a" }),
  ),
  repeat_call: called(() => [
    makeRepeat("module.app", { argument: "for_each", code: "{ blue = 1 }", key: "blue" }),
  ]),
  repeat_and_extract: web(
    makeRepeat("random_pet.base", { argument: "count", code: "1" }),
    extractModule(["random_pet.base"], { name: "part" }),
  ),
  repeat_and_key: web(
    makeRepeat("random_pet.base", { argument: "count", code: "1" }),
    countToForEach("random_pet.base", { keys: ["main"] }),
  ),
  for_each_with_index: web(countToForEach("random_pet.machine")),
  for_each_and_extract: web(
    countToForEach("random_pet.machine"),
    extractModule(["random_pet.machine"], { name: "part" }),
  ),
  for_each_shapes: {
    files: {
      "main.tf": `
variable "on" { default = true }
locals {
  names = ["z", "a"]
  users = [{ role = "x", name = "bo" }, { role = "x", name = "al" }]
}
resource "terraform_data" "names" {
  count = var.on ? length(local.names) : 0
  input = element(local.names, count.index)
}
resource "terraform_data" "users" {
  count = length(local.users)
  input = local.users[count.index].role
}
resource "terraform_data" "guarded" {
  count = !var.on ? 0 : length(local.users)
  input = [local.users[count.index], terraform_data.users[count.index].id]
}
resource "terraform_data" "fixed" {
  count = 2
  input = "n\${count.index}"
}
module "counted" {
  source = "./inner"
  count  = length(local.names)
  value  = local.names[count.index]
}
resource "terraform_data" "reader" {
  input = [
    terraform_data.names[*].id, terraform_data.users.*.id, terraform_data.guarded[1].id, module.counted[*].id,
    [for each in terraform_data.fixed : each.id], terraform_data.fixed[var.on ? 1 : 0].id,
  ]
  lifecycle { replace_triggered_by = [terraform_data.fixed[0]] }
}
`,
      "inner/main.tf": CALLED["inner/main.tf"],
    },
    steps: () => [
      ...["terraform_data.names", "terraform_data.users", "terraform_data.guarded", "module.counted"].map(
        (each) => countToForEach(each),
      ),
      countToForEach("terraform_data.fixed", { keys: ["second", "first"] }),
    ],
  },
  local: web(extractLocal("terraform_data.config", ["input"], { name: "input" })),
};
