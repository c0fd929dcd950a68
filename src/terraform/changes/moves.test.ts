import { describe, expect, it } from "vitest";
import { forecast, outcomesOf } from "../../../tests/support/changes";
import { movedBlockText, preventingMoves } from "./preventing-moves";

const data = (name: string, body = "") => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const call = (name: string, body = "") => `module "${name}" {\nsource = "./m"\n${body}\n}\n`;
const moved = (from: string, to: string) => movedBlockText({ from, to });
const withModule = (main: string, inner = data("x")) => ({ "main.tf": main, "m/main.tf": inner });

describe("moves", () => {
  it.each([
    [
      "a rename destroys",
      data("a"),
      data("b"),
      { "terraform_data.a": "destroyed", "terraform_data.b": "created" },
    ],
    [
      "a chain keeps keys",
      data("a", "count = 1"),
      data("c", "count = 1") +
        moved("terraform_data.b", "terraform_data.c") +
        moved("terraform_data.a", "terraform_data.b"),
      { "terraform_data.c[0]": "moved from terraform_data.a[0]" },
    ],
    [
      "count is implied",
      data("a") + data("b", "count = 2"),
      data("a", "count = 1") + data("b"),
      {
        "terraform_data.a[0]": "moved from terraform_data.a",
        "terraform_data.b": "moved from terraform_data.b[0]",
        "terraform_data.b[1]": "destroyed",
      },
    ],
    [
      "for_each is not",
      data("a"),
      data("a", 'for_each = toset(["k"])'),
      { "terraform_data.a": "destroyed", 'terraform_data.a["k"]': "created" },
    ],
    [
      "a place that is taken stops a move",
      data("a") + data("b"),
      data("b") + moved("terraform_data.a", "terraform_data.b"),
      { "terraform_data.a": "destroyed" },
    ],
    [
      "a call and what is in it move together",
      withModule(call("m")),
      withModule(
        call("n", "count = 1") + moved("module.m", "module.n[0]"),
        data("y") + moved("terraform_data.x", "terraform_data.y"),
      ),
      { "module.n[0].terraform_data.y": "moved from module.m.terraform_data.x" },
    ],
    [
      "removed forgets, or destroys",
      withModule(call("m") + data("a")),
      "removed {\nfrom = module.m\nlifecycle { destroy = false }\n}\nremoved {\nfrom = terraform_data.a\nlifecycle { destroy = true }\n}\n",
      { "module.m.terraform_data.x": "no longer managed", "terraform_data.a": "destroyed" },
    ],
    [
      "removed without destroy = false destroys in Terraform",
      `${data("a")}module "far" { source = "a/b/c" }\n`,
      "removed { from = terraform_data.a }\nremoved { from = module.far }\n",
      { "terraform_data.a": "may be destroyed", "module.far": "may be destroyed" },
    ],
    [
      "an import creates nothing",
      "",
      `${data("a", "count = 2")}import {\nfor_each = ["x"]\nto = terraform_data.a[each.key]\nid = each.value\n}\n`,
      { "terraform_data.a[0]": "imported", "terraform_data.a[1]": "created" },
    ],
    [
      "what refers to something that moved stays",
      data("a") + data("user", 'input = upper("${terraform_data.a.id}-x")'),
      data("b") +
        data("user", 'input = upper("${terraform_data.b.id}-x")') +
        moved("terraform_data.a", "terraform_data.b"),
      { "terraform_data.b": "moved from terraform_data.a" },
    ],
  ])("%s", async (_, before, after, expected) => {
    expect(outcomesOf(await forecast(before, after))).toEqual(expected);
  });
});

describe("the moved blocks that would prevent a destruction", () => {
  it.each([
    [
      "a rename",
      data("a", "count = 2"),
      data("b", "count = 2"),
      [["", "terraform_data.a", "terraform_data.b"]],
    ],
    [
      "count to for_each, by value",
      data("a", 'count = 2\ninput = ["y", "x"][count.index]'),
      data("a", 'for_each = toset(["x", "y"])\ninput = each.key'),
      [
        ["", "terraform_data.a[0]", 'terraform_data.a["y"]'],
        ["", "terraform_data.a[1]", 'terraform_data.a["x"]'],
      ],
    ],
    [
      "count to for_each, by what each refers to",
      data("a", 'count = 2\ninput = ["y", "x"][count.index]') +
        data("b", "count = 2\ntriggers_replace = terraform_data.a[count.index].id"),
      data("a", 'for_each = toset(["x", "y"])\ninput = each.key') +
        data("b", "for_each = terraform_data.a\ntriggers_replace = each.value.id"),
      ["a", "b"].flatMap((name) => [
        ["", `terraform_data.${name}[0]`, `terraform_data.${name}["y"]`],
        ["", `terraform_data.${name}[1]`, `terraform_data.${name}["x"]`],
      ]),
    ],
    [
      "a renamed call",
      withModule(call("m"), data("x") + data("y")),
      withModule(call("n"), data("x") + data("y")),
      [["", "module.m", "module.n"]],
    ],
    [
      "a rename in a module",
      withModule(call("m", "count = 2")),
      withModule(call("m", "count = 2"), data("y")),
      [["m", "terraform_data.x", "terraform_data.y"]],
    ],
    [
      "a move into a module",
      data("x"),
      withModule(call("m")),
      [["", "terraform_data.x", "module.m.terraform_data.x"]],
    ],
    ["nothing for two unlike objects", data("a", 'input = "1"'), data("b", 'input = "2"'), []],
  ])("%s", async (_, before, after, expected) => {
    const moves = preventingMoves(await forecast(before, after));
    expect(moves.map(({ dir, from, to }) => [dir, from, to])).toEqual(expected);
  });
});
