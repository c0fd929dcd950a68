import { expect, test } from "vitest";
import { storedFiles } from "./stored-files";

const asset = { bytes: Uint8Array.of(1), executable: false };
const files = storedFiles(
  new Map(["site/a.html", "site/css/b.css", "id_rsa"].map((path) => [path, asset])),
  () => ["site/main.tf", "net/main.tf"],
);

test("what was not opened with the project is unknown, and never missing or empty", () => {
  expect(["site/a.html", "site/none.html", "id_rsa"].map((path) => files.read(path))).toEqual([
    asset.bytes,
    undefined,
    undefined,
  ]);
  expect(files.list("site", 1)).toEqual(["a.html", "main.tf"]);
  expect(files.list("site", Infinity)).toEqual(["a.html", "css/b.css", "main.tf"]);
  expect(files.list("net", 1)).toBeUndefined();
});
