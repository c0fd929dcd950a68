import { join } from "node:path";
import { zipSync } from "fflate";
import { temporaryFolder } from "../tests/support/folder";
import { addFromPalette, dropFiles, dropPaths, node, openProject, projectFiles } from "./support/project";
import { button, expectStatus, network, projectMenu } from "./support/storage";
import { expect, test } from "./support/test";

const MAIN = network("10.0.0.0/16");
const zipOf = (files: Record<string, string | Uint8Array>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));

const cleanups: (() => void)[] = [];
test.afterAll(() => cleanups.forEach((remove) => remove()));

test("on a static host under a sub-path, the app asks for nothing outside that path", async ({
  page,
  baseURL,
}) => {
  const strays: string[] = [];
  page.on("response", (response) => {
    const url = response.url();
    if (url.startsWith("http") && (!url.startsWith(baseURL!) || response.status() >= 400)) strays.push(url);
  });
  await openProject(page, { "main.tf": MAIN });
  await node(page, "aws_vpc.main").getByText("main", { exact: true }).click();
  await expect(page.getByRole("searchbox", { name: "Filter fields" })).toBeVisible();
  expect(await projectFiles(page)).toEqual({ "main.tf": MAIN });
  expect(strays).toEqual([]);
  expect(new URL(page.url()).pathname).not.toBe("/");
});

test("a zip as people make it opens byte for byte, and one broken file doesn't stop the others", async ({
  page,
}) => {
  const kept = { "réseau main.tf": `\uFEFF${MAIN.replaceAll("\n", "\r\n")}`, "typo.tf": 'variable "a" {\n' };
  const zip = zipOf({
    ...Object.fromEntries(Object.entries(kept).map(([path, text]) => [`my infra/${path}`, text])),
    "my infra/wide.tf": Buffer.from("\uFEFFlocals {}\n", "utf16le"),
    "my infra/.terraform/providers/x/main.tf": network("10.9.0.0/16", "stray"),
    "__MACOSX/my infra/._réseau main.tf": "\0\x05",
  });
  await page.goto("./");
  await dropFiles(page, { "download.zip": zip });
  await expect(node(page, "aws_vpc.main")).toBeVisible();
  await expect(button(page, "Project: my infra")).toBeVisible();
  await expect(page.getByText("wide.tf is saved as UTF-16")).toBeVisible();
  expect(await projectFiles(page)).toEqual(kept);
});

test("a picked or dropped tree of modules gets a chooser, and a .tofu folder says so", async ({ page }) => {
  const tree = {
    "estate/dev/main.tf": network("10.0.0.0/16", "dev"),
    "estate/prod/main.tf": network("10.1.0.0/16", "ignored"),
    "estate/prod/main.tofu": network("10.1.0.0/16", "prod"),
  };
  const folder = join(
    temporaryFolder(tree, (remove) => cleanups.push(remove)),
    "estate",
  );
  await page.goto("./");
  await button(page, "Open a project").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose a folder").click(),
  ]);
  await chooser.setFiles(folder);
  await page.getByRole("searchbox", { name: "Search modules" }).fill("prod");
  await page.keyboard.press("Enter");
  await expect(node(page, "aws_vpc.prod")).toBeVisible();
  await expect(page.getByText(/read as OpenTofu reads it\. It ignores main\.tf/)).toBeVisible();
  await expectStatus(page, "Saved");
  await page.reload();
  await expect(button(page, "Module: prod")).toBeVisible();

  await dropPaths(page, [folder]);
  await page.getByRole("option", { name: "dev", exact: true }).click();
  await expect(node(page, "aws_vpc.dev")).toBeVisible();
});

test("a mistake, or input past a limit, is named and leaves the open project unharmed", async ({ page }) => {
  await openProject(page, { "main.tf": MAIN });
  const megabytes = (count: number) => Buffer.alloc(count * 2 ** 20, "#");
  const many = (count: number, content: string | Uint8Array) =>
    zipOf(Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.tf`, content])));
  const refusals: [string, string | Uint8Array, string][] = [
    ["backup.json", '{"version": 3, "serial": 1, "lineage": "a"}', "is a state of version 3"],
    ["out", zipOf({ tfplan: "", "tfconfig/m-/main.tf": MAIN }), "terraform show -json out"],
    ["README.md", "# Network", "is a README"],
    ["wide.tf", Buffer.from("\uFEFFlocals {}", "utf16le"), "is saved as UTF-16"],
    ["climbs.zip", zipOf({ "../main.tf": MAIN }), "climbs out"],
    ["large.zip", zipOf({ "main.tf": megabytes(11) }), "the limit for one file is 10 MB"],
    ["bomb.zip", many(11, megabytes(10)), "larger than 100 MB"],
    ["many.zip", many(20_001, ""), "more than 20,000 files"],
  ];
  for (const [name, content, message] of refusals) {
    await dropFiles(page, { [name]: content });
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
  }
  expect(await projectFiles(page)).toEqual({ "main.tf": MAIN });
});

test("pasted HCL opens as it is, and files are added, filled, renamed and deleted", async ({ page }) => {
  await page.goto("./");
  await projectMenu(page, "Paste HCL");
  await page.getByLabel("HCL", { exact: true }).fill(MAIN);
  await button(page, "Open as a new project").click();
  const fileMenu = async (file: string, item: string) => {
    await page.getByRole("tab", { name: file }).click();
    await button(page, "File menu").click();
    await page.getByRole("menu").getByText(item).click();
  };
  const name = async (text: string) => {
    await page.getByLabel("File name").fill(text);
    await page.keyboard.press("Enter");
  };

  await fileMenu("main.tf", "Add a file");
  await name("MAIN.tf");
  await expect(page.getByRole("dialog")).toContainText("There is already a file main.tf");
  await name("network");
  await node(page, "aws_vpc.main").getByText("main", { exact: true }).click();
  await fileMenu("network.tf", "Move the selected block here");
  await fileMenu("network.tf", "Rename file");
  await name("vpc.tf");
  await fileMenu("main.tf", "Delete file");
  expect(await projectFiles(page)).toEqual({ "vpc.tf": MAIN });

  await fileMenu("vpc.tf", "Put new blocks here");
  await addFromPalette(page, "variable");
  expect(await projectFiles(page)).toMatchObject({ "vpc.tf": expect.stringContaining('variable "') });
});

test("a script or a zip that the configuration reads can be dropped later, and goes into the export", async ({
  page,
}) => {
  await openProject(page, {
    "main.tf": `${MAIN}locals {\n  boot = file("\${path.module}/scripts/boot.sh")\n  code = "lambda.zip"\n}\n`,
  });
  await dropFiles(page, { "boot.sh": "echo\n" });
  await expect(page.getByText("Added scripts/boot.sh")).toBeVisible();
  await dropFiles(page, { "lambda.zip": zipOf({ "index.js": "" }) });
  await expect(page.getByText("Added lambda.zip")).toBeVisible();
  expect(await projectFiles(page)).toMatchObject({
    "scripts/boot.sh": "echo\n",
    "lambda.zip": expect.stringMatching(/^PK/),
  });
});

test("the drop cover goes once a drag is over, even if no element said that it left", async ({ page }) => {
  await page.goto("./");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([], "main.tf"));
    return transfer;
  });
  await page.getByRole("main").dispatchEvent("dragenter", { dataTransfer });
  const cover = page.getByText("Drop a folder, Terraform files, a zip");
  await expect(cover).toBeVisible();
  await page.mouse.move(10, 10);
  await expect(cover).toBeHidden();
});

test("a drop arrives although what lies under the pointer is replaced during the drag", async ({ page }) => {
  const folder = temporaryFolder({ "main.tf": MAIN }, (remove) => cleanups.push(remove));
  await page.goto("./");
  await expect(button(page, "Open a project")).toBeVisible();
  // Stands in for a canvas that is drawn again at the worst moment.
  await page.evaluate(() => {
    const card = () => Object.assign(document.createElement("div"), { style: "position: fixed; inset: 0" });
    let shown = document.body.appendChild(card());
    const redraw = () => shown.replaceWith((shown = card()));
    for (const type of ["dragenter", "dragover"]) window.addEventListener(type, redraw, true);
  });
  await dropPaths(page, [folder]);
  await expect(node(page, "aws_vpc.main")).toBeAttached();
});
