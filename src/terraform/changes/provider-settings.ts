/** Settings of a provider configuration that change every resource which uses it. */
import { attributeOf, blocksOf } from "../../hcl/path";
import { packKey } from "../../schema/store";
import { memoize } from "../cache";
import { providerArgument, providerOf } from "../preview/providers";
import type { ModuleInstance, ProviderConfiguration, ResourceInstance } from "../preview/types";
import type { Block } from "../types";
import { NULL, type Value } from "../values/value";
import { argumentChange } from "./arguments";
import { compareValues } from "./compare-values";
import type { ArgumentChange } from "./types";

/** They say where an object is, so with another value Terraform no longer finds it. */
const PLACES = ["region", "zone", "project", "subscription_id"];

/** With the attribute that each is merged into. */
const LABELS = new Map([
  ["default_tags", "tags_all"],
  ["default_labels", "terraform_labels"],
]);

function settingOf(provider: ProviderConfiguration, name: string): Value | undefined {
  const [nested] = provider.block ? blocksOf(provider.block.body, name) : [];
  const tags = nested && attributeOf(nested.body, "tags")?.value;
  return tags ? provider.module.evaluator().evaluate(tags).value : providerArgument(provider, name);
}

const settingsOf = memoize((module: ModuleInstance) =>
  memoize((block: Block) => {
    const provider = providerOf(module, block);
    if (!provider.block) return new Map<string, Value | undefined>();
    return provider.module.cached(provider.block.address, "settings", {
      compute: () => new Map([...PLACES, ...LABELS.keys()].map((name) => [name, settingOf(provider, name)])),
      inCycle: new Map<string, Value | undefined>(),
    });
  }),
);

function appliesTo({ schema, values }: ResourceInstance, name: string): boolean {
  if (!schema) return true;
  if (LABELS.has(name)) return schema.block.attributes.has(LABELS.get(name) ?? "");
  if ((values.entries.get(name) ?? NULL).kind !== "null") return false;
  // Before version 6 of the AWS provider, no resource has a `region` of its own.
  const isAlwaysPlaced =
    name === "subscription_id" || (name === "region" && /^hashicorp\/aws@[0-5]\./.test(packKey(schema.pack)));
  return isAlwaysPlaced || schema.block.attributes.has(name);
}

export function compareProviderSettings(before: ResourceInstance, after: ResourceInstance): ArgumentChange[] {
  const [old, now] = [settingsOf(before.module)(before.block), settingsOf(after.module)(after.block)];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((name) => {
    const [a, b] = [old.get(name), now.get(name)];
    const verdict = a || b ? compareValues(a ?? NULL, b ?? NULL) : "same";
    if (verdict === "same" || !appliesTo(after, name)) return [];
    const outcome = LABELS.has(name)
      ? ({ forces: "no", uncertain: verdict === "maybe" || !after.schema } as const)
      : ({ forces: "unknown", uncertain: verdict === "maybe" || !a || !b } as const);
    return argumentChange(["provider", name], a, b, outcome);
  });
}
