import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { InspectorPage } from "./support/inspector";
import { downloaded, dropFiles, node, openProject } from "./support/project";
import { test } from "./support/served";
import { button, expectStatus } from "./support/storage";
import { expect } from "./support/test";

const SECRET = "planted-5ecret-value";

const MAIN = `variable "queues" {
  default = 1
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

# Where the machines go.
resource "aws_subnet" "app" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}

resource "aws_s3_bucket" "logs" {
  bucket = "logs"
}

resource "aws_sqs_queue" "jobs" {
  count = var.queues
  name  = "jobs-\${count.index}"
}
`;

const WORKER = `resource "aws_lambda_function" "worker" {
  function_name = "worker"
  role          = "arn:aws:iam::123456789012:role/worker"
  package_type  = "Image"
  image_uri     = "worker"
}
`;
const TRIGGER = `resource "aws_lambda_event_source_mapping" "jobs" {
  event_source_arn = aws_sqs_queue.jobs[0].arn
  function_name    = aws_lambda_function.worker.arn
}
`;

const panelOf = (page: Page) => page.getByRole("region", { name: "Changes", exact: true });
const markOf = (page: Page, name: string | RegExp) =>
  page.getByRole("application").getByRole("img", { name });

async function compareWith(page: Page, option: string) {
  await page.getByRole("combobox", { name: "Compare with" }).click();
  await page.getByRole("option", { name: option }).click();
}

async function expectAccessible(page: Page, selector: string) {
  expect((await new AxeBuilder({ page }).include(selector).analyze()).violations).toEqual([]);
}

test("the code is compared with the saved files, a commit, a ref and an environment, in both views", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN, "worker.tf": WORKER, "prod.tfvars": "queues = 3\n" });
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: folder.dir,
    });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "First");
  git("tag", "v1");
  folder.write({ "worker.tf": WORKER + TRIGGER });
  git("commit", "-qam", "Second");
  folder.write({ "main.tf": MAIN.replace("10.0.0.0/16", "10.0.0.0/17") });
  await expect(node(page, "aws_vpc.main")).toContainText("10.0.0.0/17");

  const panel = panelOf(page);
  await button(page, "Changes").click();
  await expect(panel).toContainText("No changes. This is a forecast from the code.");
  await expect(panel).toContainText("doesn't see drift");
  await node(page, "aws_s3_bucket.logs").click();
  await page.keyboard.press("Delete");
  await expect(panel.getByRole("listitem")).toHaveText([
    /aws_s3_bucket.logs destroyed.*holds stored objects/,
  ]);
  await expect(markOf(page, "aws_s3_bucket.logs: destroyed")).toBeVisible();

  await compareWith(page, "The last commit");
  await expect(panel.getByRole("listitem").filter({ hasText: /^.{0,3}aws_vpc.main/ })).toContainText(
    /"10.0.0.0\/16" → "10.0.0.0\/17".*force.* replacement/,
  );
  await expect(markOf(page, /^aws_subnet.app: .*replaced/)).toBeVisible();
  await expectAccessible(page, '[aria-label="Code and problems"]');
  await panel.getByRole("checkbox", { name: "Changed only" }).click();
  await expect(node(page, "aws_sqs_queue.jobs")).toBeHidden();
  await expect(node(page, "aws_subnet.app")).toBeVisible();

  await compareWith(page, "A git ref");
  const ref = panel.getByRole("textbox", { name: "Git ref" });
  await ref.fill("no-such-ref");
  await ref.press("Enter");
  await expect(panel.getByRole("alert")).toContainText("no-such-ref");
  await ref.fill("v1");
  await ref.press("Enter");
  await expect(panel.getByRole("list", { name: "Flows" })).toContainText(/now sends events to .*worker/);
  await page.getByRole("tab", { name: "Architecture" }).click();
  await expect(node(page, "aws_s3_bucket.logs").getByRole("img", { name: /destroy/i })).toBeVisible();
  folder.write({ "worker.tf": `variable "later" {}\n${WORKER.replace('= "worker"', "= var.later")}` });
  await expect(
    node(page, "aws_lambda_function.worker").getByRole("img", { name: "May be replaced" }),
  ).toHaveCSS("border-top-style", "dotted");
  await expect(page.getByRole("application").getByText("May be replaced")).toBeAttached();
  folder.write({ "worker.tf": WORKER });

  await button(page, "Undo").click();
  await compareWith(page, "The environment prod");
  await expect(panel).toContainText("2 to destroy");
  await page.getByRole("combobox", { name: "Environment" }).click();
  await page.getByRole("option", { name: "prod" }).click();
  await expect(panel).toContainText(/2 to create.*if default had the inputs of prod/);
  folder.write({ "broken.tf": "output {}\n" });
  await expect(panel).toContainText("so Terraform would refuse to plan it");
  await expect(node(page, "aws_lambda_function.worker")).toBeHidden();
  await button(panel, "Stop comparing").click();
  await expect(node(page, "aws_lambda_function.worker")).toBeVisible();
});

/** All that the page keeps: its markup, its form fields and every store of the browser. */
function everythingKept(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const done = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const records: unknown[] = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name!));
      for (const store of database.objectStoreNames)
        records.push(await done(database.transaction(store).objectStore(store).getAll()));
      database.close();
    }
    const fields = [...document.querySelectorAll("input")].map(({ value }) => value);
    const kept = [
      records,
      fields,
      Object.entries(localStorage),
      Object.entries(sessionStorage),
      document.cookie,
      await caches.keys(),
    ];
    const readable = (_: string, value: unknown) =>
      value instanceof Uint8Array ? new TextDecoder().decode(value) : value;
    return document.documentElement.outerHTML + JSON.stringify(kept, readable);
  });
}

test("a plan and a state are shown from memory, and their secrets nowhere", async ({ page }) => {
  const database = 'resource "aws_db_instance" "main" {\n  instance_class = "db.t3.small"\n}\n';
  await openProject(page, {
    "main.tf": `${MAIN}\n${database}\noutput "password" {\n  value     = aws_db_instance.main.password\n  sensitive = true\n}\n`,
  });
  const panel = panelOf(page);
  const provider = "registry.terraform.io/hashicorp/aws";
  const change = (type: string, name: string, rest: object) => ({
    address: `${type}.${name}`,
    mode: "managed",
    type,
    name,
    provider_name: provider,
    change: rest,
  });
  const plan = {
    format_version: "1.2",
    terraform_version: "1.15.5",
    variables: { token: { value: SECRET } },
    resource_drift: [
      change("aws_vpc", "main", {
        actions: ["update"],
        before: { tags: {} },
        after: { tags: { by: "hand" } },
      }),
    ],
    resource_changes: [
      // Only the schema says that a password is sensitive, and only the plan says so of the tag.
      change("aws_db_instance", "main", {
        actions: ["update"],
        before: { password: SECRET, instance_class: "db.t3.micro", tags: { key: SECRET } },
        after: { password: `${SECRET}2`, instance_class: "db.t3.small", tags: { key: `${SECRET}2` } },
        before_sensitive: { tags: { key: true } },
        after_sensitive: { tags: { key: true } },
      }),
      change("aws_db_instance", "old", {
        actions: ["delete"],
        before: { password: SECRET, engine: "mysql" },
        after: null,
      }),
    ],
  };
  const expectNoSecret = async () => {
    const closed = panel.getByRole("button", { name: /^Show the arguments/ });
    while ((await closed.count()) > 0) await closed.first().click();
    await expect(panel).toContainText("(sensitive value)");
    await expectStatus(page, "Saved");
    const kept = await everythingKept(page);
    expect(kept).toContain("Where the machines go.");
    expect(kept).not.toContain(SECRET);
  };

  await dropFiles(page, { "plan.json": JSON.stringify(plan) });
  await expect(panel).toContainText("1 to destroy, 1 to update. These are the actions of a real plan.");
  await expect(panel.getByRole("list", { name: "Changed outside Terraform" })).toContainText("hand");
  await expect(panel.getByRole("list", { name: "Exposed by what changes" })).toContainText("unencrypted");
  await expect(markOf(page, "aws_db_instance.old: destroyed")).toBeVisible();
  await expectNoSecret();

  const resource = (type: string, name: string, attributes: object) => ({
    mode: "managed",
    type,
    name,
    provider: `provider["${provider}"]`,
    instances: [{ attributes }],
  });
  const resources = [
    resource("aws_vpc", "main", { id: "vpc-0abc", cidr_block: "10.0.0.0/16" }),
    resource("aws_db_instance", "main", { id: "db", instance_class: "db.t3.small", password: SECRET }),
    resource("aws_db_instance", "old", { id: "old", password: SECRET }),
  ];
  const state = {
    version: 4,
    terraform_version: "1.15.5",
    serial: 1,
    lineage: "a",
    outputs: { password: { value: SECRET, sensitive: true } },
    resources,
  };
  const picking = page.waitForEvent("filechooser");
  await button(panel, "Load a plan or a state").click();
  await (await picking).setFiles({
    name: "terraform.tfstate",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(state)),
  });
  await expect(panel.getByRole("list", { name: "Only in the state" })).toContainText("aws_db_instance.old");
  await panel
    .getByRole("list", { name: "Only in the code" })
    .getByRole("button", { name: /^aws_subnet.app/ })
    .click();
  const inspector = new InspectorPage(page);
  await expect(inspector.region).toContainText("vpc-0abc");
  await inspector.open("aws_db_instance.main");
  await expectNoSecret();

  await page.getByRole("tab", { name: "Architecture" }).click();
  await expect(
    page.getByRole("group", { name: "old", exact: true }).getByRole("img", { name: /destroy/i }),
  ).toBeVisible();
  const picture = page.waitForEvent("download");
  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: /SVG/ }).click();
  const svg = await readFile(await (await picture).path(), "utf8");
  expect(svg).toContain(">old<");
  expect(svg + (await everythingKept(page))).not.toContain(SECRET);

  await page.reload();
  await button(page, "Changes").click();
  await expect(panel).toContainText("No changes");
  expect(await everythingKept(page)).not.toContain("vpc-0abc");
});

test("Save and Export warn of data that would be destroyed, and offer the moved blocks", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  const inspector = new InspectorPage(page);
  await inspector.open("aws_subnet.app");
  await inspector.fill({ cidr_block: "10.0.2.0/24" });
  await page.keyboard.press("Control+s");
  await expect.poll(() => folder.read("main.tf")).toContain("10.0.2.0/24");

  await inspector.open("aws_sqs_queue.jobs");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("count into for_each");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "neither a number nor the length of a list",
  );
  await page.keyboard.press("Escape");

  await inspector.open("aws_s3_bucket.logs");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("make it repeat");
  await page.keyboard.press("Enter");
  const repeat = page.getByRole("dialog", { name: /repeat/ });
  await repeat.getByRole("combobox", { name: "Repeat with" }).click();
  await page.getByRole("option", { name: "for_each" }).click();
  await repeat.getByRole("checkbox", { name: "Write moved blocks" }).click();
  await expect(repeat.getByRole("region", { name: "Forecast" })).toContainText("1 to destroy, 1 to create");
  await button(repeat, "Apply").click();

  const atRisk = page.getByRole("alert").filter({ hasText: "Applying the saved files" });
  await expect(atRisk).toBeHidden();
  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: "Terraform (HCL)" }).click();
  const exporting = page.getByRole("dialog", { name: "Before you download" });
  await expect(exporting).toContainText("aws_s3_bucket.logs would be destroyed. It holds stored objects.");
  expect(Object.keys(await downloaded(page, () => button(exporting, "Download anyway").click()))).toContain(
    "main.tf",
  );

  const losses = page.getByRole("list", { name: "Data that would be destroyed" }).getByRole("listitem");
  await button(page, "1 changed file").click();
  await expect(losses).toHaveText([/aws_s3_bucket.logs would be destroyed/]);
  await button(page, "Save 1 file").click();
  await expect(atRisk).toContainText("would destroy aws_s3_bucket.logs, which holds stored objects.");
  await button(atRisk, "Review").click();
  const warning = page.getByRole("dialog", { name: "Before you apply" });
  await expect(losses).toHaveText([/aws_s3_bucket.logs would be destroyed/]);
  await expectAccessible(page, '[role="dialog"]');
  await button(warning, "Add a moved block").click();
  await expect(warning).toContainText("Nothing that holds data would be destroyed now.");
  await button(warning, "Close").click();
  await button(page, "Undo").click();
  await button(atRisk, "Add a moved block and save").click();
  await expect(atRisk).toBeHidden();
  expect(folder.read("moved.tf")).toContain('to   = aws_s3_bucket.logs["logs"]');

  // The edited root is not the one that is open at the save.
  folder.write({ "other/main.tf": 'resource "terraform_data" "a" {}\n' });
  await inspector.open("aws_sqs_queue.jobs");
  const mark = { name: "Forces replacement" };
  await inspector.find("delay_seconds");
  await expect(inspector.field("delay_seconds")).toBeVisible();
  await expect(inspector.field("delay_seconds").getByRole("img", mark)).toBeHidden();
  await inspector.fill({ name: '"tasks-${count.index}"' });
  await expect(inspector.field("name").getByRole("img", mark)).toBeVisible();
  await expect(inspector.field("name").getByText("forces replacement")).toBeVisible();
  await button(page, "Module: root").click();
  await page.getByRole("option", { name: /other/ }).click();
  await page.keyboard.press("Control+s");
  await expect(atRisk).toContainText("aws_sqs_queue.jobs[0] in the top folder, which holds messages.");
  folder.write({ "main.tf": folder.read("main.tf").replace("tasks-", "jobs-") });
  await expect(atRisk).toBeHidden();
});

test("a selection is extracted into a module, with its forecast first, as one step to undo", async ({
  page,
  serve,
}) => {
  const folder = await serve({ "main.tf": MAIN });
  await node(page, "aws_subnet.app").locator("header").first().click();
  await node(page, "aws_sqs_queue.jobs").click({ modifiers: ["Shift"] });
  await node(page, "aws_sqs_queue.jobs").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Refactor" }).click();
  await page.getByRole("menuitem", { name: "Extract a module" }).click();
  const dialog = page.getByRole("dialog", { name: "Extract a module" });
  const name = dialog.getByRole("textbox", { name: "Module name" });
  await name.fill("my app");
  await expect(dialog.getByRole("alert")).toContainText("A name starts with a letter");
  await expect(button(dialog, "Extract")).toBeDisabled();
  await name.fill("app");
  await expect(dialog.getByRole("region", { name: "Forecast" })).toContainText(
    "2 to move. Nothing is destroyed or changed.",
  );
  await expect(dialog.getByRole("region", { name: "modules/app/variables.tf" })).toContainText(
    'variable "vpc_id"',
  );
  await expectAccessible(page, '[role="dialog"]');
  await name.press("Enter");
  await expect(node(page, "module.app")).toBeVisible();

  await page.keyboard.press("Control+z");
  await expect(node(page, "aws_subnet.app")).toBeVisible();
  await expectStatus(page, "Saved");
  await page.keyboard.press("Control+Shift+z");
  await page.keyboard.press("Control+s");
  await expectStatus(page, "Saved");
  await expect
    .poll(() => folder.read("modules/app/main.tf"))
    .toContain('# Where the machines go.\nresource "aws_subnet" "app" {\n  vpc_id     = var.vpc_id');
  expect(folder.read("moved.tf")).toContain("to   = module.app.aws_sqs_queue.jobs");
  await expect(button(page, /pending move/)).toBeHidden();
  await expect(page.getByRole("dialog")).toBeHidden();
});
