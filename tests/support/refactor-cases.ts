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

const INNER = { "inner/main.tf": CALLED["inner/main.tf"] };

/** Inputs of every kind of type, given as literals and as values that only a plan knows. */
const TYPED = {
  "main.tf": `
variable "loose" { default = [1, 2] }
variable "account" {
  type    = object({ email = string, scopes = list(string), extra = number })
  default = { email = "a", scopes = ["z", "b"], extra = 1 }
}
variable "nobody" {
  type    = object({ email = string, scopes = list(string) })
  default = null
}
locals { rules = [for port in [80, 443] : merge({ port = port }, port == 80 ? { note = "plain" } : {})] }
resource "random_pet" "a" {}
module "app" {
  source  = "./app"
  ports   = var.loose
  account = var.account
  nobody  = var.nobody
  rules   = local.rules
  mixed   = [random_pet.a.id, 1]
  partial = { name = random_pet.a.id, groups = [] }
  none    = null
  empty   = []
  # size  = 3
  numbers = { a = random_pet.a.length }
  secret  = <<-EOT
    \${random_pet.a.id}
  EOT
}
resource "terraform_data" "reader" { input = [module.app.late, module.app.checked] }
`,
  "app/main.tf": `
variable "ports" { type = list(string) }
variable "account" { type = object({ email = string, scopes = set(string) }) }
variable "nobody" { type = object({ email = string, scopes = set(string) }) }
variable "rules" { type = list(object({ port = string, note = optional(string), hosts = optional(list(string), ["h"]) })) }
variable "mixed" { type = list(any) }
variable "partial" { type = object({ name = string, groups = list(string), size = optional(number), tags = optional(map(string)) }) }
variable "none" { type = list(string) }
variable "empty" { type = set(number) }
variable "numbers" { type = map(string) }
variable "secret" { sensitive = true }
variable "length" {
  type    = number
  default = null
  validation {
    condition     = var.length != 1
    error_message = "Too short."
  }
}
resource "terraform_data" "all" {
  input = [var.ports, var.account, var.nobody == null, var.rules, var.mixed[1], var.partial, var.none, var.empty, var.length]
}
resource "terraform_data" "more" { input = [lookup(var.numbers, "b", 5), keys(var.numbers), var.secret] }
# Validation would reject a length that it saw to be null.
resource "random_string" "off" {
  count  = var.length == null ? 0 : 1
  length = var.length
}
output "late" {
  value      = "ready"
  depends_on = [terraform_data.all]
}
output "checked" {
  value = terraform_data.more.id
  precondition {
    condition     = var.ports != null
    error_message = "None."
  }
}
`,
};

const REPEATED = {
  "main.tf": `
variable "on" { default = true }
variable "off" { default = null }
locals { teams = { red = { size = 2 }, blue = { size = "3" } } }
module "on" {
  source = "./many"
  count  = var.on ? 1 : 0
  names  = ["a", "b\${count.index}"]
}
module "off" {
  source = "./many"
  count  = var.off == null ? 0 : 1
  names  = [var.off.name]
}
module "keyed" {
  source   = "./one"
  for_each = local.teams
  name     = each.key
  size     = each.value.size
  label    = "team-\${each.key}"
}
module "counted" {
  source = "./one"
  count  = length(local.teams)
  name   = keys(local.teams)[count.index]
  size   = count.index + 1
  label  = var.on
}
resource "terraform_data" "reader" {
  input = [
    module.on[0].ids, module.on[*].ids, try(module.off[0].ids, "none"), module.off[*].ids, length(module.off),
    module.keyed["red"].id, module.keyed.blue.id, [for each in module.keyed : each.id], module.counted[1].id, module.counted.*.id,
  ]
  depends_on = [module.on[0], module.keyed]
}
`,
  "many/main.tf": `
variable "names" { type = list(string) }
locals { first = upper(var.names[0]) }
resource "terraform_data" "single" { input = local.first }
resource "terraform_data" "counted" {
  count = length(var.names)
  input = [var.names[count.index], terraform_data.single.id]
}
resource "terraform_data" "keyed" {
  for_each = toset(var.names)
  input    = each.key
}
resource "terraform_data" "mapped" {
  for_each = { a = local.first, b = [1] }
  input    = each.value
}
resource "terraform_data" "chained" {
  for_each = terraform_data.keyed
  input    = each.value.id
}
output "ids" { value = terraform_data.counted[*].id }
`,
  "one/main.tf": `
variable "name" {}
variable "size" { type = number }
variable "label" { type = string }
locals {
  kind = "pet"
  text = <<-EOT
    \${local.kind} \${var.name} \${random_pet.this.id} \${var.label}
  EOT
}
resource "random_pet" "this" {
  length = var.size
  prefix = var.name
}
resource "terraform_data" "user" {
  input = [local.text, [for index in [1] : var.label], module.inner.id]
  lifecycle { replace_triggered_by = [random_pet.this.id] }
  depends_on = [random_pet.this]
}
module "inner" {
  source = "../inner"
  value  = random_pet.this.id
}
moved {
  from = random_pet.old
  to   = random_pet.this
}
output "id" { value = terraform_data.user.id }
`,
  ...INNER,
};

/** Two counted calls that feed each other, an output that isn't there, and splats that go on past an attribute. */
const TANGLED = {
  "main.tf": `
module "a" {
  source = "./pair"
  count  = 1
  value  = local.back
}
module "b" {
  source = "./pair"
  count  = 1
  value  = module.a[0].own
}
module "c" {
  source = "./pair"
  value  = terraform_data.between.id
}
locals {
  back  = module.b[0].echo
  sizes = { a = 1 }
}
resource "terraform_data" "between" { input = module.c.own }
resource "terraform_data" "lists" {
  count = 2
  input = { names = ["n\${count.index}"] }
}
resource "terraform_data" "reader" {
  input = [
    try(module.c.absent, "none"), try(module.c.absent, local.back), can(module.a[*].absent), try(module.b[0].own, null),
    terraform_data.lists[*].input.names[0], terraform_data.lists.*.input.names, lookup(local.sizes, "b", "none"),
    [for each in module.a : try(each.absent, "none")],
    { for index, list in terraform_data.lists : index => [list.input.names, [for list in [{ input = 1 }] : list.input]] },
  ]
}
check "own" {
  assert {
    condition     = terraform_data.reader.id != ""
    error_message = "None."
  }
}
`,
  "pair/main.tf": `
variable "value" {}
resource "terraform_data" "own" {}
resource "terraform_data" "echo" { input = var.value }
output "own" { value = terraform_data.own.id }
output "echo" { value = terraform_data.echo.id }
`,
};

const HISTORY = {
  "main.tf": `
resource "terraform_data" "a" {}
resource "terraform_data" "b" { count = 1 }
resource "terraform_data" "left" { input = module.app.id }
module "app" {
  source = "./app"
  value  = "\${terraform_data.a.id}!"
}
moved {
  from = terraform_data.oldest
  to   = terraform_data.a
}
moved {
  from = terraform_data.b
  to   = terraform_data.b[0]
}
moved {
  from = terraform_data.stays
  to   = terraform_data.left
}
moved {
  from = module.first
  to   = module.app
}
`,
  "app/main.tf": `
variable "value" {}
resource "terraform_data" "stays" { input = var.value }
moved {
  from = terraform_data.a
  to   = terraform_data.stays
}
output "id" { value = terraform_data.stays.id }
`,
};

const caseOf = (files: Record<string, string>, ...steps: Operation[]): RefactorCase => ({
  files,
  steps: () => steps,
});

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
  inline_typed: caseOf(TYPED, inlineModule("module.app")),
  move_out_typed: {
    files: TYPED,
    steps: (dir) => [outOf(`${dir}/app`, "terraform_data.all", "random_string.off")],
  },
  inline_repeated: caseOf(
    REPEATED,
    ...["on", "off", "keyed", "counted"].map((name) => inlineModule(`module.${name}`)),
  ),
  extract_between_calls: caseOf(
    TANGLED,
    extractModule(["module.b", "terraform_data.reader"], { name: "part" }),
  ),
  switch_between_calls: caseOf(TANGLED, makeRepeat("module.c", { argument: "count", code: "true ? 1 : 0" })),
  inline_between_calls: caseOf(TANGLED, inlineModule("module.a"), inlineModule("module.c")),
  history_there_and_back: caseOf(
    HISTORY,
    extractModule(["terraform_data.a", "terraform_data.b"], { name: "part" }),
    inlineModule("module.part"),
    inlineModule("module.app"),
  ),
  history_move_in: caseOf(HISTORY, moveIntoModule(["terraform_data.a", "terraform_data.left"], "module.app")),
  history_repeat: caseOf(
    HISTORY,
    makeRepeat("module.app", { argument: "count", code: "1" }),
    extractModule(["module.app"], { name: "outer" }),
  ),
  local: web(extractLocal("terraform_data.config", ["input"], { name: "input" })),
};
