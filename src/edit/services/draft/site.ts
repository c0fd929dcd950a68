/** The open module as the preview and the architecture have it. */
import { architectureOf } from "../../../cloud/architecture/architecture";
import { itemsIn } from "../../../cloud/architecture/clouds";
import type { Item, Items } from "../../../cloud/architecture/model/items";
import type { Architecture } from "../../../cloud/architecture/model/types";
import { isFetched } from "../../../terraform/paths";
import { rootOf } from "../../../terraform/preview/addresses";
import { type Contents, contentsOf } from "../../../terraform/preview/contents";
import { Preview } from "../../../terraform/preview/preview";
import type { ModuleInstance } from "../../../terraform/preview/types";
import type { EditContext } from "../../operations/types";

export class Site {
  readonly items: Items;
  private readonly contents: Contents;
  private readonly byAddress: ReadonlyMap<string, Item>;
  /** Kept between trials, so that each works out only what it changed. */
  private trial: Preview | undefined;

  constructor(readonly open: ModuleInstance) {
    this.contents = contentsOf(rootOf(open));
    this.items = itemsIn(this.contents);
    this.byAddress = new Map(this.items.all.map((item) => [item.address, item]));
  }

  get architecture(): Architecture {
    return architectureOf(this.contents);
  }

  /** What the architecture would be after an edit. */
  architectureAfter({ project, schemas }: EditContext): Architecture {
    const inputs = { ...this.open.context.inputs, project, schemas };
    this.trial ??= new Preview(inputs);
    this.trial.update(inputs);
    return architectureOf(this.trial.contents());
  }

  /** The innermost called module that holds all of these items, if its files are the user's own. */
  around(items: readonly Item[]): Site | undefined {
    for (let module = items[0]?.module; module && module !== this.open; module = module.call?.parent) {
      const inner = new Site(module);
      if (!isFetched(module.dir) && items.every((item) => inner.contains(item))) return inner;
    }
    return undefined;
  }

  itemsAt(addresses: readonly string[]): Item[] {
    return addresses.flatMap((address) => this.byAddress.get(address) ?? []);
  }

  /** Whether an item is in the open module or in one that it calls. */
  contains({ module }: Item): boolean {
    return this.open.address === "" || `${module.address}.`.startsWith(`${this.open.address}.`);
  }

  /** The items of a type that the open module contains, its own first. */
  ofType(type: string): Item[] {
    return this.items.all
      .filter((item) => item.block.type === type && this.contains(item))
      .sort((a, b) => Number(b.module === this.open) - Number(a.module === this.open));
  }
}
