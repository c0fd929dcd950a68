import { chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { programPath, toolsMissing } from "../scripts/toolchain/install";
import { release, requiredProviders } from "../scripts/toolchain/releases";
import { init, OFFLINE_ENV } from "../scripts/toolchain/terraform";
import { temporaryFolder } from "../tests/support/folder";
import { addFromPalette } from "./support/project";
import { test } from "./support/served";
import { button } from "./support/storage";
import { expect } from "./support/test";

const providers = [release("docker"), { source: "hashicorp/tls", version: "4.2.0" }];

test("in an initialised folder a button gets the provider's schema, and nothing runs before it", async ({
  page,
  serve,
}) => {
  test.skip(toolsMissing(providers));
  // The real Terraform, behind a script that leaves a mark.
  const script = `#!/bin/sh\ntouch "$0.ran"\nexec "${await programPath()}" "$@"\n`;
  const bin = temporaryFolder({ terraform: script }, (remove) => page.once("close", remove));
  chmodSync(join(bin, "terraform"), 0o755);
  const main = `${requiredProviders(providers)}\nresource "docker_volume" "data" {}\nresource "tls_private_ke" "a" {}\n`;
  const folder = await serve(
    { "main.tf": main },
    { ...process.env, ...OFFLINE_ENV, PATH: bin + delimiter + process.env.PATH },
  );
  await init(folder.dir, { providers });
  await page.reload();

  await expect(button(page, "Get the schema")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Problems: 0 errors, 1 warning/ })).toBeVisible();
  expect(existsSync(join(bin, "terraform.ran"))).toBe(false);
  await button(page, "Get the schema").click();
  await expect(
    page.getByText("Loaded the schema of hashicorp/tls 4.2.0 and kreuzwerker/docker"),
  ).toBeVisible();
  await expect(page.getByRole("button", { name: /^Problems: 1 error, 0 warnings/ })).toBeVisible();
  expect(existsSync(join(bin, "terraform.ran"))).toBe(true);
  await expect(button(page, "Get the schema")).toBeHidden();
  await addFromPalette(page, "docker_container");
  await expect(page.locator('[data-path="image"]')).toBeVisible();
});
