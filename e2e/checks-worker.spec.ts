import { node, openProject } from "./support/project";
import { expect, test } from "./support/test";

test("checks that fail or are behind never say No problems", async ({ page, context }) => {
  const problems = page.getByRole("button", { name: /^Problems:/ });
  const script = /checks\.worker/;
  await context.route(script, (route) => route.abort());
  await openProject(page, { "main.tf": 'resource "aws_vpc" "a" {\n  cidr_block = "10.0.0.0/16"\n}\n' });
  await expect(problems).toHaveAccessibleName("Problems: Not checked");
  await problems.click();
  await expect(page.getByText("The checks couldn't run. Their code didn't load.")).toBeVisible();

  await context.unroute(script);
  await page.getByRole("button", { name: "Check again" }).click();
  await expect(problems).toHaveAccessibleName("Problems: No problems");

  // The worker holds its replies back, as if the project were very large.
  const worker = page.workers().findLast((each) => script.test(each.url()))!;
  await worker.evaluate(`{
    const post = self.postMessage, held = [];
    self.postMessage = (reply) => held.push(reply);
    self.release = () => { self.postMessage = post; held.forEach((reply) => self.postMessage(reply)); };
  }`);
  await node(page, "aws_vpc.a").click();
  const range = page.locator('[data-path="cidr_block"]').getByLabel("cidr_block", { exact: true });
  await range.fill("10.1.0.0/16");
  await expect(problems).toHaveAccessibleName("Problems: Checking…");
  await range.fill("10.1.0.0/99");
  await worker.evaluate("self.release()");
  await expect(problems).toHaveAccessibleName("Problems: 1 error, 0 warnings");
});
