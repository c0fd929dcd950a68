import { expression } from "../../hcl/print";
import type { PackId } from "../../schema/types";
import { fullAddress } from "../../terraform/preview/addresses";
import type { ModuleInstance } from "../../terraform/preview/types";
import { setArgument } from "../operations/arguments";
import { ensureProvider } from "../operations/providers";
import { type Operation, refuse } from "../operations/types";
import { AWS_RECIPES } from "./aws/recipes";
import { AZURE_RECIPES } from "./azure/recipes";
import { Draft } from "./draft/draft";
import { placeWithin } from "./draft/networks";
import { Site } from "./draft/site";
import { addRecipe, type CloudRecipes } from "./draft/snippets";
import { GOOGLE_RECIPES } from "./google/recipes";

export const RECIPES: ReadonlyMap<string, CloudRecipes> = new Map([
  ["aws", AWS_RECIPES],
  ["google", GOOGLE_RECIPES],
  ["azurerm", AZURE_RECIPES],
]);

function configureProvider(draft: Draft, pack: PackId, { provider }: CloudRecipes): void {
  const before = draft.providerBlock;
  draft.apply(ensureProvider(pack));
  const block = draft.providerBlock;
  if (before || !block) return;
  for (const [argument, value] of Object.entries(provider)) {
    const code = expression(value(draft));
    draft.apply(setArgument(block.address, [argument], code));
  }
}

/**
 * Adds a service with all that it needs, and selects its main block. `id` is that block's type, with the name of a
 * variant after a slash. `within` is the address of the network, subnet or resource group that it was dropped on.
 */
export function addService(id: string, open: ModuleInstance, within?: string): Operation {
  const [type = ""] = id.split("/");
  const [cloud = ""] = type.split("_");
  return (context) => {
    const recipes = RECIPES.get(cloud);
    const recipe = recipes && Object.hasOwn(recipes.services, id) ? recipes.services[id] : undefined;
    if (!recipes || !recipe) return refuse(`${id} can only be added as a bare resource.`);
    const site = new Site(open);
    const draft = new Draft(context, site, cloud);
    const addresses = within === undefined ? [] : [fullAddress(open, within), within];
    placeWithin(
      draft,
      site.itemsAt(addresses)[0] ?? site.items.all.find((item) => addresses.includes(item.configAddress)),
    );
    return draft.finish(`Add ${type}`, () => {
      if (draft.pack) configureProvider(draft, draft.pack, recipes);
      const address = addRecipe(draft, type, recipe);
      draft.introduce(address);
      return [address];
    });
  };
}
