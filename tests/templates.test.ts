import { describe, expect, test } from "vitest";
import { readTemplates } from "../scripts/templates/files";
import { toolsMissing } from "../scripts/toolchain/install";
import { unformattedFiles, validateFiles } from "../scripts/toolchain/terraform";
import { TEMPLATES } from "../src/app/templates/catalog";
import { checkModule } from "../src/checks/check-module";
import { withSchemas } from "./support/editing";

const templates = [...readTemplates()];

test("the gallery lists every folder", () => {
  expect(new Set(TEMPLATES.map(({ id }) => id))).toEqual(new Set(templates.map(([id]) => id)));
});

test.each(templates)("%s opens without a problem", async (_, files) => {
  expect(checkModule(await withSchemas(Object.fromEntries(files)))).toEqual([]);
});

/** Starting the providers is most of the cost, so one root calls every template. */
function allUnderOneRoot() {
  const files = templates.flatMap(([id, own]) =>
    [...own].map(([name, text]) => [`${id}/${name}`, text] as const),
  );
  const calls = templates.map(([id, own]) => {
    const inputs = [...own.get("variables.tf")!.matchAll(/variable "(\w+)" \{(?:(?!default|\n\})[^])*\n\}/g)];
    return `module "${id}" {\nsource = "./${id}"\n${inputs.map(([, name]) => `${name} = var.unknown\n`).join("")}}\n`;
  });
  return new Map([...files, ["main.tf", `variable "unknown" {}\n${calls.join("")}`]]);
}

describe.skipIf(toolsMissing())("real tools", () => {
  test("leave the templates as they are formatted", async () => {
    expect(await unformattedFiles("templates")).toEqual([]);
  });

  test.each(["terraform", "tofu"] as const)("%s validate accepts them without a warning", async (program) => {
    expect((await validateFiles(allUnderOneRoot(), { program })).diagnostics).toEqual([]);
  });
});
