import { test as base, expect } from "@playwright/test";
import { startStaticHost } from "./static-host";

export { expect };

interface Fixtures {
  /** What went wrong in any page. A test fails unless it is empty at the end, so take out what you expect. */
  faults: string[];
}

/** Playwright's `test`, with the built app at `page.goto("./")`. */
export const test = base.extend<Fixtures, { appUrl: string }>({
  appUrl: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const host = await startStaticHost("dist/app");
      await use(host.url);
      host.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ appUrl }, use) => use(appUrl),
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (event) => faults.push(`Page error: ${event.error().stack}`));
      context.on("console", (message) => {
        if (/Content.Security.Policy/i.test(message.text())) faults.push(`Blocked: ${message.text()}`);
      });
      context.on("request", (request) => {
        const url = new URL(request.url());
        if (!url.protocol.startsWith("http") || request.isNavigationRequest()) return;
        const own = context.pages().some((page) => page.url().startsWith(`${url.origin}/`));
        if (!own) faults.push(`Request to another origin: ${url.href}`);
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
