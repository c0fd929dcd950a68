import { expect, type Locator, type Page } from "@playwright/test";
import { node } from "./project";

export function network(cidr: string, name = "main"): string {
  return `# Agreed with networking\nresource "aws_vpc" "${name}" {\n  cidr_block = "${cidr}" # keep\n}\n`;
}

/** Selects a network, and gives its range's input. */
export async function rangeOf(page: Page, name = "main"): Promise<Locator> {
  await node(page, `aws_vpc.${name}`).getByText(name, { exact: true }).click();
  return page.locator('[data-path="cidr_block"]').getByLabel("cidr_block", { exact: true });
}

export async function setRange(page: Page, cidr: string, name = "main"): Promise<void> {
  const input = await rangeOf(page, name);
  await input.fill(cidr);
  await input.blur();
}

export async function expectRange(page: Page, cidr: string, name = "main"): Promise<void> {
  await expect(await rangeOf(page, name)).toHaveValue(cidr);
}

export async function expectStatus(page: Page, status: "Saved" | "Not saved"): Promise<void> {
  await expect(page.getByRole("status", { name: "Storage" })).toHaveText(status);
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function projectMenu(page: Page, item: string): Promise<void> {
  await button(page, /^Project: /).click();
  await page.getByRole("menuitem", { name: item }).click();
}

export interface Stored {
  header: unknown;
  entries: Record<string, unknown>;
}

/** Reads the browser store as docs/formats-and-limits.md describes it, after putting these records in. */
export function browserStore(page: Page, put: Record<string, Stored> = {}): Promise<Record<string, Stored>> {
  return page.evaluate(async (records) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("groundplan"));
    const transaction = database.transaction(["headers", "entries"], "readwrite");
    const done = new Promise((resolve) => (transaction.oncomplete = resolve));
    const [headers, entries] = [transaction.objectStore("headers"), transaction.objectStore("entries")];
    for (const [id, record] of Object.entries(records)) {
      headers.put(record.header, id);
      for (const [path, entry] of Object.entries(record.entries)) entries.put(entry, [id, path]);
    }
    const all: Record<string, Stored> = {};
    for (const id of await result(headers.getAllKeys())) {
      all[id as string] = { header: await result(headers.get(id)), entries: {} };
    }
    for (const key of await result(entries.getAllKeys())) {
      const [id, path] = key as [string, string];
      all[id]!.entries[path] = await result(entries.get(key));
    }
    await done;
    database.close();
    return all;
  }, put);
}

/** Ends the page's process, so that none of its handlers runs. */
export async function kill(page: Page): Promise<void> {
  const crashed = page.waitForEvent("crash");
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => "a killed page doesn't answer");
  await crashed;
}
