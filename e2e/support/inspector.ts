import { expect, type Locator, type Page } from "@playwright/test";
import { openProject } from "./project";

/** The inspector as the page contract describes it. */
export class InspectorPage {
  readonly region: Locator;
  readonly filter: Locator;

  constructor(readonly page: Page) {
    this.region = page.getByRole("region", { name: "Inspector" });
    this.filter = this.region.getByRole("searchbox", { name: "Filter fields" });
  }

  field(path: string): Locator {
    return this.region.locator(`[data-path="${path}"]`);
  }

  /** The box that is named by the argument. In a list it adds an item, and in a map it takes a new key. */
  box(path: string): Locator {
    return this.field(path).getByLabel(path.split(".").at(-1)!, { exact: true });
  }

  problems(path: string): Locator {
    return this.field(path).locator("[data-problem]");
  }

  option(name: string): Locator {
    return this.region.getByRole("option", { name, exact: true });
  }

  async find(path: string): Promise<Locator> {
    await this.filter.fill(path.split(".").at(-1)!);
    return this.box(path);
  }

  /** Finds each field with the filter, and fills it. A list gets its items, and an object its entries. */
  async fill(values: Record<string, string | string[] | Record<string, string>>): Promise<void> {
    for (const [path, value] of Object.entries(values)) {
      const box = await this.find(path);
      if (typeof value === "string") await box.fill(value);
      else if (Array.isArray(value)) for (const item of value) await box.fill(item);
      else {
        for (const [key, text] of Object.entries(value)) {
          await box.fill(key);
          await this.page.keyboard.press("Tab");
          await this.page.keyboard.insertText(text);
        }
      }
    }
  }

  /** Adds a nested block, inside the block at `within` if that is given. */
  async add(type: string, within?: string): Promise<void> {
    await this.filter.fill(type);
    const scope = within ? this.region.locator(`[data-block="${within}"]`) : this.region;
    await scope.getByRole("button", { name: `Add ${type}`, exact: true }).click();
  }

  async choose(path: string, item: string): Promise<void> {
    await this.field(path).getByRole("button", { name: "Field menu" }).last().click();
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  async show(tab: "Selection" | "Inputs" | "Settings"): Promise<void> {
    await this.region.getByRole("tab", { name: tab }).click();
  }

  /** Selects a block with Find in project. */
  async open(address: string): Promise<void> {
    await this.region.getByRole("tab", { selected: true }).focus();
    await this.page.keyboard.press("Control+f");
    await this.page.getByRole("searchbox", { name: "Find in project" }).fill(address);
    await this.page.keyboard.press("Enter");
    await expect(this.region.getByLabel("Block name")).toHaveValue(address.split(".").at(-1)!);
  }
}

/** Opens a project of one file, with one of its blocks in the inspector. */
export async function inspect(page: Page, text: string, address: string): Promise<InspectorPage> {
  await openProject(page, { "main.tf": text });
  const inspector = new InspectorPage(page);
  await inspector.open(address);
  return inspector;
}
