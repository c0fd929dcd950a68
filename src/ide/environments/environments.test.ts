import { expect, test } from "vitest";
import { contextOf, expectRefusal, perform } from "../../../tests/support/editing";
import { NO_HISTORY, record, undo } from "../../edit/history";
import { renameFile } from "../../edit/operations/files";
import { rename } from "../../edit/operations/rename";
import { finishWith } from "../../edit/operations/apply";
import { EMPTY_ARRANGEMENT } from "../../io/arrangement";
import { parseLayout } from "../../io/layout-file";
import { mergeLayouts } from "../../io/merge/merge-layout";
import { changesBetween, documentFrom, layoutFrom } from "../../io/stored-files";
import {
  deleteEnvironment,
  environmentsOf,
  newFileFor,
  problemsOf,
  saveEnvironment,
  storeAssumption,
} from "./environments";

const projectWith = (paths: string[], dir = "") =>
  contextOf(Object.fromEntries(paths.map((path) => [path, ""])), dir);

const offers = (paths: string[], root = "") =>
  environmentsOf(projectWith(paths), root)
    .slice(1)
    .map(({ name, variableFiles }) => `${name}: ${variableFiles.join(" ")}`);

const PROD = { name: "prod", previousName: undefined, variableFiles: ["p.tfvars"], assumptions: new Map() };

test.each([
  ["prod.tfvars", "prod"],
  ["terraform.prod.tfvars", "prod"],
  ["envs/staging.tfvars.json", "staging"],
  ["environments/prod/terraform.tfvars", "prod"],
  ["vars/prod/eu-west-1.tfvars", "prod/eu-west-1"],
  ["envs/default.tfvars", "envs/default.tfvars"],
])("%s is offered as %s", (file, name) => {
  expect(offers(["main.tf", file])).toEqual([`${name}: ${file}`]);
});

test("files that are no environment are not offered, and shared ones come first in each", () => {
  const others = ["terraform.tfvars", "a.auto.tfvars", "example.tfvars", "envs/prod.backend.tfvars"];
  const elsewhere = ["m/main.tf", "m/test.tfvars", "m/envs/qa.tfvars", "secrets.tfvars"];
  expect(offers(["main.tf", ...others, ...elsewhere, "envs/common.tfvars", "envs/prod.tfvars"])).toEqual([
    "prod: envs/common.tfvars envs/prod.tfvars",
  ]);
});

test("a folder with only variable files is no module, and serves the module above or beside it", () => {
  const paths = ["infra/main.tf", "envs/prod.tfvars"];
  expect(projectWith(paths).project.dirs()).toEqual(["infra"]);
  expect(offers(paths, "infra")).toEqual(["prod: ../envs/prod.tfvars"]);
  expect(newFileFor(projectWith(paths, "infra").module, "my qa")).toBe("envs/my-qa.tfvars");
});

test("an offer is stored when it is changed, and a rename doesn't bring it back", () => {
  const start = projectWith(["main.tf", "p.tfvars"]);
  expect(changesBetween(start.document.files, start.document).size).toBe(0);
  const renamed = perform(start, saveEnvironment("", { ...PROD, previousName: "p" }));
  expect(environmentsOf(renamed, "").map(({ name }) => name)).toEqual(["default", "prod"]);
  expectRefusal(renamed, saveEnvironment("", { ...PROD, name: "PROD" }), /already an environment named prod/);
  expectRefusal(renamed, saveEnvironment("", { ...PROD, name: "" }), /Type a name/);

  const stored = new Map([...changesBetween(start.document.files, renamed.document)] as [string, string][]);
  const deleted = perform(renamed, deleteEnvironment("", "prod"));
  expect(changesBetween(new Map([...start.document.files, ...stored]), deleted.document)).toEqual(
    new Map([["groundplan.json", null]]),
  );
});

test("a change from inside a called module goes to the root's layout, and is undone there", () => {
  const inside = projectWith(["main.tf", "m/main.tf"], "m");
  const { document } = perform(inside, storeAssumption("", environmentsOf(inside, "")[0]!, "var.n", "2"));
  expect([...document.layouts.keys()]).toEqual([""]);
  const timeline = record({ document: inside.document, history: NO_HISTORY }, document, {
    label: "",
    dir: "m",
  });
  expect(undo(timeline)!.document.layouts.size).toBe(0);
});

test("a file that is named and missing says so", () => {
  const context = perform(projectWith(["main.tf"]), saveEnvironment("", PROD));
  expect(problemsOf(context.project, "", environmentsOf(context, "")[1]!)).toEqual([
    "p.tfvars is missing, so prod is shown without its values.",
  ]);
});

test("environments that were changed here and on disk are both kept", () => {
  const layoutWith = (environments: object) => layoutFrom(JSON.stringify({ version: 1, environments }));
  const merged = mergeLayouts({
    base: layoutWith({ prod: {}, old: {} }),
    mine: layoutWith({ prod: { assumptions: { "var.a": "1" } }, old: {} }),
    theirs: layoutWith({ prod: { workspace: "w", assumptions: { "var.b": "2" } }, qa: {} }),
  });
  expect(merged.environments).toEqual(
    layoutWith({ prod: { workspace: "w", assumptions: { "var.a": "1", "var.b": "2" } }, qa: {} })
      .environments,
  );
});

const RELEASED = `{
  "version": 1,
  "nodes": {
    "aws_subnet.a": { "x": 24, "y": 56, "in": "aws_vpc.main", "pinned": true }
  },
  "collapsed": [
    "aws_vpc.main"
  ],
  "notes": [
    { "id": "n1", "x": 400, "y": 0, "text": "Agreed." }
  ]
}
`;

function opened(text: string) {
  const stored = new Map([
    ["main.tf", ""],
    ["groundplan.json", text],
  ]);
  return { stored, context: { ...contextOf(""), document: documentFrom(stored) } };
}

test("a version 1 groundplan.json opens whole, and an environment only adds a field to it", () => {
  const { stored, context } = opened(RELEASED);
  expect(changesBetween(stored, context.document).size).toBe(0);
  const change = { ...PROD, workspace: "live", assumptions: new Map([["var.zones", '["a"]']]) };
  const { document } = perform(context, saveEnvironment("", change));
  const text = changesBetween(stored, document).get("groundplan.json")!;
  expect(text.startsWith(RELEASED.slice(0, -3))).toBe(true);
  expect(JSON.parse(text).environments).toEqual({
    prod: { variableFiles: ["p.tfvars"], workspace: "live", assumptions: { "var.zones": '["a"]' } },
  });
  expect(parseLayout(text)).toEqual(document.layouts.get(""));
});

test("an entry that can't be read names its fault, costs nothing else, and is kept", () => {
  const environments = { bad: { variableFiles: "a.tfvars" }, prod: { owner: "ops" } };
  const { stored, context } = opened(JSON.stringify({ ...JSON.parse(RELEASED), environments }));
  const [, bad, prod] = environmentsOf(context, "");
  expect(context.document.layouts.get("")!.positions.size).toBe(1);
  expect(problemsOf(context.project, "", bad!)[0]).toMatch(/"variableFiles" must be a list of paths/);
  const { document } = perform(context, storeAssumption("", prod!, "var.n", "2"));
  expect(JSON.parse(changesBetween(stored, document).get("groundplan.json")!).environments).toEqual({
    ...environments,
    prod: { owner: "ops", assumptions: { "var.n": "2" } },
  });
});

test("assumptions and variable files follow a rename", () => {
  const files = {
    "live/main.tf":
      'variable "size" {}\nvariable "sizes" {}\ndata "a_b" "c" {}\nmodule "m" { source = "x/y/z" }\n',
    "live/p.tfvars": "",
    "envs/shared.tfvars": "size = 1\n",
  };
  const inputs = ["var.size", "var.sizes", "data.a_b.c.id", "module.m.url"];
  const prod = { ...PROD, assumptions: new Map(inputs.map((input) => [input, "1"])) };
  const start = perform(contextOf(files, "live"), saveEnvironment("live", prod));
  expect(rename("var.size", "shape")(start)).toMatchObject({
    notice: expect.stringContaining("envs/shared.tfvars still sets size"),
  });
  const renamed = [
    rename("var.size", "shape"),
    rename("data.a_b.c", "d"),
    rename("module.m", "n"),
    renameFile("live/p.tfvars", "live/envs/q.tfvars"),
  ].reduce(perform, start);
  const { variableFiles, assumptions } = renamed.document.layouts.get("live")!.environments!.get("prod")!;
  expect(variableFiles).toEqual(["envs/q.tfvars"]);
  expect([...assumptions.keys()].sort()).toEqual(["data.a_b.d.id", "module.n.url", "var.shape", "var.sizes"]);
});

test("a saved view follows its environment through a rename and a deletion", () => {
  const views = new Map([["Ops", { ...EMPTY_ARRANGEMENT, environment: "prod" }]]);
  const saved = perform(projectWith(["p.tfvars"]), saveEnvironment("", PROD));
  const start = perform(saved, finishWith({ layout: { ...saved.document.layouts.get("")!, views } }));
  const renamed = perform(start, saveEnvironment("", { ...PROD, name: "live", previousName: "prod" }));
  const names = [renamed, perform(renamed, deleteEnvironment("", "live"))].map(
    ({ document }) => document.layouts.get("")!.views!.get("Ops")!.environment,
  );
  expect(names).toEqual(["live", undefined]);
});
