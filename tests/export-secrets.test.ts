import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { exportFolder } from "../src/cli/export";
import { isPrivateKey } from "../src/io/private-keys";
import { temporaryFolder, writeTree } from "./support/folder";

const work = temporaryFolder({}, afterAll);

const pair = generateKeyPairSync("ec", { namedCurve: "P-256" });
const KEY = String(pair.privateKey.export({ type: "pkcs8", format: "pem" }));
const PUBLIC = String(pair.publicKey.export({ type: "spki", format: "pem" }));
const base64 = (text: string) => Buffer.from(text).toString("base64");

async function exportTree(name: string, files: Record<string, string | { link: string }>) {
  writeTree(join(work, name), files);
  const [dir, out] = [join(work, name, "repo/app"), join(work, name, "out")];
  const result = await exportFolder({ dir, out, to: "cdktf", force: false, schemaFiles: [] });
  const copied = [...result.files.keys()].filter((path) => path.startsWith("files/")).sort();
  return { ...result, copied, warnings: result.warningLines.join("\n") };
}

const reading = (...paths: string[]) =>
  `locals {\n  a = [${paths.map((path) => `file("${path}")`).join(", ")}]\n}\n`;

test("what lies outside the repository stays behind, and is named", async () => {
  const { copied, warnings, problemLines } = await exportTree("outside", {
    "repo/.git/HEAD": "",
    "repo/app/main.tf": `${reading("../../home/.ssh/id_rsa", "../../home/notes.txt", "linked.txt", "../shared.txt")}
      output "all" { value = fileset("../../home/docs", "*") }`,
    "repo/app/linked.txt": { link: "../../home/notes.txt" },
    "repo/shared.txt": "shared",
    "home/.ssh/id_rsa": KEY,
    "home/notes.txt": "private",
    "home/docs/a.txt": "private",
  });
  expect(copied).toEqual(["files/_parent/shared.txt"]);
  expect(problemLines).toEqual([]);
  for (const path of ["../../home/.ssh/id_rsa", "../../home/notes.txt", "linked.txt", "../../home/docs"])
    expect(warnings).toContain(`Warning: ${path} was not copied, because it is outside the repository.`);
  expect(warnings).toContain("put it at files/_parent/_parent/home/.ssh/id_rsa");
});

test("without a repository, keys and hidden folders stay behind, and other files from above are named", async () => {
  const { copied, warnings } = await exportTree("plain", {
    "repo/app/main.tf": reading("../../home/.config/token", "../../home/deploy_key", "../shared.txt"),
    "repo/shared.txt": "shared",
    "home/.config/token": "private",
    "home/deploy_key": KEY,
  });
  expect(copied).toEqual(["files/_parent/shared.txt"]);
  expect(warnings).toMatch(/token was not copied.*deploy_key was not copied.*copied too: ..\/shared.txt/s);
});

test("keys in a folder that is packed whole stay behind, whatever they are called", async () => {
  const { copied, warnings } = await exportTree("whole", {
    "repo/app/main.tf": 'data "archive_file" "a" {\n  source_dir = path.module\n}\n',
    "repo/app/index.js": "",
    "repo/app/public.pem": PUBLIC,
    "repo/app/server.key": "binary",
    "repo/app/deploy_key": KEY,
    "repo/app/config/account.json": JSON.stringify({ type: "service_account", private_key: KEY }),
  });
  expect(copied).toEqual(["files/index.js", "files/public.pem"]);
  for (const path of ["server.key", "deploy_key", "config/account.json"])
    expect(warnings).toContain(
      `main.tf:1: Warning: ${path} was not copied, because it looks like a private key`,
    );
});

test("a key is told by its content, however it is stored", () => {
  const isKey = (text: string, encoding: BufferEncoding = "utf8") =>
    isPrivateKey("file", Buffer.from(text, encoding));
  const keys = [
    KEY.replaceAll("\n", "\r\n"),
    KEY.replaceAll("PRIVATE", "OPENSSH PRIVATE"),
    `${PUBLIC}${"# padding\n".repeat(5000)}${KEY}`,
    `key: |\n${KEY.replace(/^/gm, "    ")}`,
    JSON.stringify({ key: KEY }),
    ...["", "RSA ", "EC ", "OPENSSH "].map((kind) => base64(KEY.replaceAll("PRIVATE", `${kind}PRIVATE`))),
    base64(JSON.stringify({ type: "service_account", private_key: KEY }, undefined, 2)),
    JSON.stringify({ type: "authorized_user", refresh_token: "abc" }),
    `[default]\naws_secret_access_key = ${"a".repeat(40)}\n`,
  ];
  expect(keys.filter((text) => !isKey(text))).toEqual([]);
  expect(isKey(`\uFEFF${KEY}`, "utf16le")).toBe(true);
  const others = [
    PUBLIC,
    base64(PUBLIC),
    'grep -q "-----BEGIN PRIVATE KEY-----" "$1"',
    "-----BEGIN PRIVATE KEY-----\n${key}\n-----END PRIVATE KEY-----",
    JSON.stringify({ type: "service_account", private_key: "${key}" }),
    "aws_secret_access_key = $SECRET",
  ];
  expect(others.filter((text) => isKey(text))).toEqual([]);
});
