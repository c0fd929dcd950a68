import { expect, test } from "vitest";
import { perform, withSchemas } from "../../../tests/support/editing";
import { checkConfiguration } from "../../checks/check-configuration";
import { setText } from "../../edit/operations/files";
import { NO_SCHEMAS } from "../../schema/store";
import { CheckClient } from "./check-client";
import { Checker } from "./checker";
import type { CheckRequest } from "./protocol";

/** Both sides, with all that passes between them copied as it is between threads. */
function connect() {
  const checker = new Checker();
  const requests: CheckRequest[] = [];
  const client = new CheckClient(async (request) => {
    requests.push(request);
    return structuredClone(checker.check(structuredClone(request)));
  });
  const check = ({ project, module, schemas }, settings = {}) =>
    client.check({ checked: { project, root: module, schemas }, module, settings, opening: 1 });
  return { check, requests };
}

const plain = (diagnostics) => JSON.parse(JSON.stringify(diagnostics));
const codes = ({ all }) => all.map(({ code }) => code);

test("diagnostics come back as the page's own would be, with its block ids and fixes that work", async () => {
  let context = await withSchemas({
    "main.tf":
      'locals {\n  a = 1\n  b = uper("x")\n}\nmodule "m" { source = "./m" }\nresource "random_pet" "a" {\n  lenght = 2\n}\n',
    "more.tf.json": '\uFEFF{"locals":{"c":1,"d":"${var.no}"}}',
    "m/main.tf": 'resource "random_pet" "b" {\n  colour = 2\n}\n',
  });
  const { check } = connect();
  const first = await check(context);
  expect(first.byCall.get(context.module.byAddress.get("module.m")!.id)).toHaveLength(1);
  for (const title of ["Change to upper", "Change to length", "Remove the mark"]) {
    const { all } = await check(context);
    expect(plain(all)).toEqual(plain(checkConfiguration({ ...context, root: context.module }).diagnostics));
    const fix = all.flatMap(({ fixes = [] }) => fixes).find((each) => each.title === title);
    context = perform(context, fix!.operation);
  }
  expect((await check(context)).all.map(({ file }) => file)).toEqual(["more.tf.json", "m/main.tf"]);
});

test("only what changed is sent, and schemas that are taken away are gone", async () => {
  const text = 'resource "random_pet" "a" {\n  lenght = 2\n}\n';
  const context = await withSchemas({ "main.tf": text, "other.tf": "locals {}\n" });
  const { check, requests } = connect();
  await check(context);
  const edited = perform(context, setText("main.tf", text.replace("2", "23")));
  expect(codes(await check(edited))).toHaveLength(1);
  expect([...requests[1]!.edits]).toEqual([["main.tf", { start: 40, end: 40, text: "3" }]]);
  expect(requests[1]!.schemas).toBeUndefined();
  expect(codes(await check({ ...edited, schemas: NO_SCHEMAS }))).toEqual([]);
});

test("the environment and the files that functions read reach the checks", async () => {
  const context = await withSchemas({
    "main.tf":
      'variable "pointer" { default = "a" }\nresource "aws_vpc" "a" {\n  cidr_block = file(file(var.pointer))\n}\n',
    "prod.tfvars": 'pointer = "b"\n',
  });
  const filesOf = (texts) => {
    const contents = new Map(
      Object.entries<string>(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]),
    );
    return { root: undefined, read: (path) => contents.get(path), list: () => undefined };
  };
  const files = filesOf({ a: "good", b: "bad", good: "10.0.0.0/16", bad: "10.0.0.0/99" });
  const variables = [{ kind: "file", path: "prod.tfvars" }];
  const { check, requests } = connect();
  expect(codes(await check(context, { files }))).toEqual([]);
  expect(codes(await check(context, { files, variables }))).toHaveLength(1);
  const sent = requests.length;
  expect(codes(await check(context, { files, variables }))).toHaveLength(1);
  expect(requests).toHaveLength(sent + 1);
  expect(
    codes(await check(context, { files: filesOf({ b: "bad", bad: "10.1.0.0/16" }), variables })),
  ).toEqual([]);
});
