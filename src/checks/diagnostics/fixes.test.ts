import { expect, test } from "vitest";
import { perform, withSchemas } from "../../../tests/support/editing";
import { setText } from "../../edit/operations/files";
import { checkModule } from "../check-module";

const resource = (type: string, body: string) => `resource "${type}" "a" {\n${body}\n}\n`;
const PET = 'resource "random_pet" "b" {}\n';

test.each([
  ["Change to length", resource("random_pet", "lenght = 2 # two"), "length = 2 # two"],
  ["Remove colour", resource("random_pet", "colour = 2"), /\{\s*\}/],
  ["Write it as an argument", resource("random_pet", "keepers {\na = 1\n}"), "keepers = {"],
  ["Write it as a block", resource("aws_vpc_endpoint", 'vpc_id = "a"\ntimeouts = {\n}'), "timeouts {"],
  ['Change to "random_pet"', resource("random_pets", ""), '"random_pet" "a"'],
  ['Change to "web"', resource("random_pet", "prefix = web"), 'prefix = "web"'],
  ["Change to upper", resource("random_pet", 'prefix = uper("a")'), 'upper("a")'],
  ["Change to id", PET + resource("random_pet", "prefix = random_pet.b.ids"), "random_pet.b.id\n"],
  ["Remove the key", PET + resource("random_pet", "prefix = random_pet.b[0].id"), "random_pet.b.id"],
  [
    "Depend on random_pet.b",
    PET + resource("random_pet", "depends_on = [random_pet.b.id]"),
    "[random_pet.b]",
  ],
  ["Declare var.team", resource("random_pet", "prefix = var.team"), 'variable "team"'],
  ["Wrap it in toset(…)", resource("random_pet", 'for_each = ["a"]'), 'toset(["a"])'],
  ["Add metadata", resource("kubernetes_namespace_v1", ""), "metadata {"],
  ["Change to list(string)", 'variable "a" { type = "list" }', "type = list(string)"],
  ["Mark it as sensitive", 'output "a" { value = sensitive(1) }', /sensitive += true/],
  [
    "Extract to a sensitive variable",
    resource("tls_cert_request", 'private_key_pem = "key"'),
    /sensitive += true/,
  ],
])("%s", async (title, before, after) => {
  const context = await withSchemas(before);
  const fix = checkModule(context)
    .flatMap(({ fixes = [] }) => fixes)
    .find((each) => each.title === title);
  const fixed = perform(context, fix!.operation);
  expect([...fixed.document.files.values()].join("")).toMatch(after);
  expect(checkModule(await withSchemas(Object.fromEntries(fixed.document.files)))).toEqual([]);
});

test("a fix for text that has changed since is refused", async () => {
  const context = await withSchemas(resource("random_pet", "lenght = 2"));
  const [fix] = checkModule(context)[0]!.fixes!;
  const edited = perform(context, setText("main.tf", resource("random_pet", 'prefix = "a"\nlenght = 2')));
  expect(fix!.operation(edited).kind).toBe("refusal");
});
