import { type Zippable, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { type InputEntry, importProject } from "./import-project";
import { zipEntries } from "./zip";

const MB = 2 ** 20;
const bytes = (text: string) => new TextEncoder().encode(text);
const withMode = (text: string, mode: number): Zippable[string] => [
  bytes(text),
  { os: 3, attrs: mode << 16 },
];
const zipOf = (paths: string[]) => zipSync(Object.fromEntries(paths.map((path) => [path, bytes("# a\n")])));
const open = async (zip: Uint8Array<ArrayBuffer>) =>
  importProject(await zipEntries("infra.zip", new Blob([zip])));

describe("a zip", () => {
  test("loses its top folder, and what tools and systems put in it", async () => {
    const project = await open(
      zipOf([
        "my infra/",
        "my infra/réseau.tf",
        "my infra/boot.sh",
        "my infra/.terraform.lock.hcl",
        "my infra/.terraform/modules/modules.json",
        "my infra/.terraform/modules/m/main.tf",
        "my infra/.terraform/modules/m/README.md",
        "my infra/.terraform/providers/x/main.tf",
        "my infra/terraform.tfstate",
        "my infra/.git/config",
        "__MACOSX/my infra/._réseau.tf",
        ".DS_Store",
      ]),
    );
    expect(project.name).toBe("my infra");
    expect([...project.texts.keys()]).toEqual([
      "réseau.tf",
      ".terraform.lock.hcl",
      ".terraform/modules/modules.json",
      ".terraform/modules/m/main.tf",
    ]);
    expect([...project.assets.keys()]).toEqual(["boot.sh"]);
  });

  test("may have Windows' backslashes, or start with ./", async () => {
    const { texts } = await open(zipOf(["./main.tf", "modules\\a\\main.tf"]));
    expect([...texts.keys()]).toEqual(["main.tf", "modules/a/main.tf"]);
  });

  test("has its links followed, within itself only, and its scripts stay executable", async () => {
    const link = (target: string) => withMode(target, 0o120777);
    const { texts, assets, unreadable } = await open(
      zipSync({
        "shared.tf": bytes("# shared\n"),
        "env/shared.tf": link("../shared.tf"),
        "env/out.tf": link("../../other.tf"),
        "env/loop.tf": link("loop.tf"),
        "run.sh": withMode("", 0o100755),
      }),
    );
    expect(texts.get("env/shared.tf")).toBe("# shared\n");
    expect(unreadable.map(({ path }) => path)).toEqual(["env/out.tf", "env/loop.tf"]);
    expect(assets.get("run.sh")?.executable).toBe(true);
  });

  test("opens although one file is UTF-16, whose bytes are kept", async () => {
    const wide = new Uint8Array(Buffer.from("\uFEFFlocals {}", "utf16le"));
    const project = await open(zipSync({ "a.tf": bytes(""), "b.tf": wide }));
    expect([...project.texts.keys()]).toEqual(["a.tf"]);
    expect(project.unreadable[0]?.reason).toMatch(/UTF-16/);
    expect(project.assets.get("b.tf")?.bytes).toEqual(wide);
  });

  test("opens although its layout has a merge conflict, and says so", async () => {
    const { unreadable } = await open(
      zipSync({ "a.tf": bytes(""), "groundplan.json": bytes("<<<<<<< HEAD") }),
    );
    expect(unreadable[0]?.reason).toMatch(/groundplan\.json has a merge conflict/);
  });

  test.each(["../main.tf", "a/../../main.tf", "/etc/main.tf", "..\\main.tf", "C:\\main.tf"])(
    "is refused for the entry %s",
    async (path) => {
      await expect(open(zipOf(["main.tf", path]))).rejects.toThrow(/climbs out/);
    },
  );

  test("is named as a plan when it is one", async () => {
    const plan = zipOf(["tfplan", "tfstate", "tfconfig/m-/main.tf", ".terraform.lock.hcl"]);
    await expect(open(plan)).rejects.toThrow(/Terraform plan/);
  });

  test("says so when it holds no Terraform, is cut short or has a changed byte", async () => {
    await expect(open(zipOf(["README.md"]))).rejects.toThrow(/no Terraform files/);
    await expect(open(zipOf(["main.tf"]).slice(0, 60))).rejects.toThrow(/infra\.zip is damaged/);
    const changed = zipSync({ "a.tf": bytes("# a\n") }, { level: 0 });
    changed[36] = 0x62;
    await expect(open(changed)).rejects.toThrow(/infra\.zip is damaged/);
  });

  test("is refused when an entry unpacks to more than it says", async () => {
    const zip = zipSync({ "main.tf": new Uint8Array(4 * MB) });
    const entry = Buffer.from(zip).indexOf("PK\x01\x02");
    new DataView(zip.buffer).setUint32(entry + 24, 8192, true);
    await expect(open(zip)).rejects.toThrow(/main\.tf is larger than its zip says/);
  });
});

describe("limits", () => {
  const entries = (count: number, size: number, read: InputEntry["read"], extension = "tf") =>
    Array.from({ length: count }, (_, index) => ({ path: `f${index}.${extension}`, size, read }));
  const never = () => Promise.reject(new Error("It was read before the refusal."));
  const empty = async () => new Uint8Array();

  test.each([
    [1, 10 * MB + 1, /f0\.tf is 10\.1 MB, and the limit for one file is 10 MB/],
    [101, MB, /larger than 100 MB/],
    [20_001, 1, /more than 20,000 files/],
  ])("%i files of %i bytes are refused unread", async (count, size, message) => {
    await expect(importProject(entries(count, size, never))).rejects.toThrow(message);
  });

  test.each([
    [10, 10 * MB],
    [20_000, 1],
  ])("%i files of %i bytes open", async (count, size) => {
    expect((await importProject(entries(count, size, empty))).texts.size).toBe(count);
  });

  test("a large file that is not Terraform is left out, and named", async () => {
    const { unreadable } = await importProject([
      ...entries(1, 0, empty),
      ...entries(1, 11 * MB, never, "png"),
    ]);
    expect(unreadable).toMatchObject([{ path: "f0.png", reason: expect.stringMatching(/left out/) }]);
  });
});
