import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { documentOf } from "../io/document";
import { textAsset } from "./bundle";
import { hclBundle } from "./hcl-bundle";
import { zipChunks } from "./zip";

function zipped(files: Record<string, string>, assets: Record<string, string> = {}) {
  const bundle = hclBundle(
    documentOf(files),
    new Map(Object.entries(assets).map(([path, text]) => [path, textAsset(text)])),
    "my app",
  );
  return Object.entries(unzipSync(Buffer.concat(zipChunks(bundle)))).map(([path, bytes]) => [
    path,
    Buffer.from(bytes).toString(),
  ]);
}

test("holds each file byte for byte, and nothing that init fetched", () => {
  const text = "\uFEFF# café\r\nlocals {   }";
  expect(zipped({ "main.tf": text, ".terraform/modules/a/main.tf": "" }, { "boot.sh": "echo" })).toEqual([
    ["boot.sh", "echo"],
    ["main.tf", text],
  ]);
});

test("keeps the way to files above the project", () => {
  expect(zipped({ "main.tf": "", "../a/main.tf": "", "../../b/main.tf": "" }).map(([path]) => path)).toEqual([
    "_parent/my-app/main.tf",
    "_parent/a/main.tf",
    "b/main.tf",
  ]);
});
