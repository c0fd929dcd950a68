/** Chooses the availability zones of new subnets. */
import type { Item } from "../../../cloud/architecture/model/items";
import { textAt } from "../../../cloud/architecture/model/paths";
import { stringValue } from "../../../hcl/literal";
import { attributeOf } from "../../../hcl/path";
import { configurationNamed, providerArgument } from "../../../terraform/preview/providers";
import { hasAssumed } from "../../../terraform/values/marks";
import { argumentCode } from "../draft/conventions";
import type { Draft, Snippet } from "../draft/draft";
import { partFor } from "../draft/networks";
import { current, hcl, inString, providerSetting, since } from "../draft/snippets";

export const region = providerSetting("region", hcl`${current("aws_region")}.${since(6, "region", "name")}`);

export interface Zone {
  readonly letter: string;
  /** The code of its name. */
  readonly name: Snippet;
}

/** The regions in which an account may have no zone b. Each account has only two of us-west-1's three. */
const LETTERS: Readonly<Record<string, string>> = { "ap-northeast-1": "acd", "us-west-1": "acb" };
const USUAL_LETTERS = "abc";

function regionName(draft: Draft): string | undefined {
  const { providerBlock, provider, site, context } = draft;
  const configuration = providerBlock?.address.replace(/^provider\./, "") ?? provider;
  const value = providerArgument(configurationNamed(site.open, configuration), "region");
  if (value) return value.kind === "string" && !hasAssumed(value) ? value.value : undefined;
  // The preview doesn't have a provider block that this draft added.
  const variable = context.module.byAddress.get(argumentCode(providerBlock, "region") ?? "");
  return variable && stringValue(attributeOf(variable.body, "default")?.value);
}

/** In order of preference: the zones that the network's subnets are in, and then the region's others. */
export function zonesFor(draft: Draft, subnets: readonly Item[]): Zone[] {
  const named = (letter: string): Snippet => hcl`"${inString(region)}${letter}"`;
  const zones = new Map<string, Snippet>();
  for (const subnet of subnets) {
    const letter = /\d([a-z])$/.exec(textAt(subnet, "availability_zone") ?? "")?.[1];
    const value = subnet.values.entries.get("availability_zone");
    const part = partFor(draft, subnet);
    if (!letter || !value || zones.has(letter)) continue;
    // The letter of a zone that is looked up is only a stand-in.
    if (!hasAssumed(value)) zones.set(letter, named(letter));
    else if (part.gives("availability_zone")) zones.set(letter, () => part.first("availability_zone"));
  }
  const name = regionName(draft);
  for (const letter of LETTERS[name ?? ""] ?? USUAL_LETTERS) {
    if (zones.has(letter)) continue;
    zones.set(letter, (inner) => {
      if (name === "us-west-1")
        inner.note("An account has only two of the zones of us-west-1, so check those of the new subnets.");
      else if (!name && letter !== "a")
        inner.note(`The region isn't known, so check that it has a zone ${letter} for the new subnet.`);
      return named(letter)(inner);
    });
  }
  return [...zones].map(([letter, code]) => ({ letter, name: code }));
}
