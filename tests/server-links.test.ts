import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readProject } from "../src/cli/folder/read-project";
import { serve } from "./support/server";

const call = (source: string) => `module "m" {\n  source = "${source}"\n}\n`;

test.each(["../../", "../..", "./../../", "..//../"])(
  "the module %s opens read-only without git",
  async (source) => {
    const server = await serve(
      { "repo/main.tf": "", "repo/examples/a/main.tf": call(source) },
      "repo/examples/a",
    );
    expect(await server.state()).toMatchObject({
      files: [
        ["main.tf", call(source)],
        ["../../main.tf", ""],
      ],
      unreadable: [],
      readOnlyDirs: ["../.."],
    });
  },
);

test("without git, links that leave the folder are read as the command line reads them, and never written", async () => {
  const server = await serve({
    "repo/main.tf": call("./away"),
    "repo/linked.tf": { link: "../shared/a.tf" },
    "repo/away": { link: "../module" },
    "shared/a.tf": "# a\n",
    "shared/unnamed.tf": "",
    "module/main.tf": "# m\n",
  });
  const state = await server.state();
  expect(new Map(state.files)).toEqual(readProject(server.path("repo")).files);
  expect(state).toMatchObject({ unreadable: [], readOnlyDirs: ["away"], readOnlyFiles: ["linked.tf"] });

  const { written } = await server.save(
    { path: "linked.tf", base: "# a\n", text: "" },
    { path: "away/main.tf", base: "# m\n", text: "" },
    { path: "away/new.tf", base: null, text: "" },
  );
  expect(written).toEqual([]);
  expect(readFileSync(server.path("shared/a.tf"), "utf8")).toBe("# a\n");
});

test("without git, a link still can't turn a key or state into a file that is served", async () => {
  const server = await serve({
    "repo/key.tf": { link: "../id_rsa" },
    "repo/state.tf": { link: "../terraform.tfstate" },
    id_rsa: "hunter2",
    "terraform.tfstate": "hunter2",
  });
  const { files, unreadable } = await server.state();
  expect(files).toEqual([]);
  expect(unreadable.map(({ path }) => path)).toEqual(["key.tf", "state.tf"]);
});
