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

const docker = release("docker");

test("in an initialised folder a button gets the provider's schema, and nothing runs before it", async ({
  page,
  serve,
}) => {
  test.skip(toolsMissing([docker]));
  // The real Terraform, behind a script that leaves a mark.
  const script = `#!/bin/sh\ntouch "$0.ran"\nexec "${await programPath()}" "$@"\n`;
  const bin = temporaryFolder({ terraform: script }, (remove) => page.once("close", remove));
  chmodSync(join(bin, "terraform"), 0o755);
  const main = `${requiredProviders([docker])}\nresource "docker_volume" "data" {}\n`;
  const folder = await serve(
    { "main.tf": main },
    { ...process.env, ...OFFLINE_ENV, PATH: bin + delimiter + process.env.PATH },
  );
  await init(folder.dir, { providers: [docker] });
  await page.reload();

  await expect(button(page, "Get the schema")).toBeVisible();
  expect(existsSync(join(bin, "terraform.ran"))).toBe(false);
  await button(page, "Get the schema").click();
  await expect(page.getByText("Loaded the schema of kreuzwerker/docker")).toBeVisible();
  expect(existsSync(join(bin, "terraform.ran"))).toBe(true);
  await expect(button(page, "Get the schema")).toBeHidden();
  await addFromPalette(page, "docker_container");
  await expect(page.locator('[data-path="image"]')).toBeVisible();
});
