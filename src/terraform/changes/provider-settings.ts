/** Settings of a provider configuration that change every resource which uses it. */
import { attributeOf, blocksOf } from "../../hcl/path";
import { packKey } from "../../schema/store";
import { memoize } from "../cache";
import { configurationNamed, providerArgument, providerNamedBy, providersOfCall } from "../preview/providers";
import type { ModuleInstance, ProviderConfiguration, ResourceInstance } from "../preview/types";
import type { Block } from "../types";
import { NULL, type Value } from "../values/value";
import { argumentChange } from "./arguments";
import { compareValues, type Verdict } from "./compare-values";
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

type Settings = ReadonlyMap<string, Value | undefined>;

const NO_SETTINGS: Settings = new Map();

function settingsIn(provider: ProviderConfiguration | undefined): Settings {
  if (!provider?.block) return NO_SETTINGS;
  return provider.module.cached(provider.block.address, "settings", {
    compute: () => new Map([...PLACES, ...LABELS.keys()].map((name) => [name, settingOf(provider, name)])),
    inCycle: NO_SETTINGS,
  });
}

const settingsOf = memoize((module: ModuleInstance) => {
  const known = new Map<Block | string, Settings>();
  return (block: Block): Settings => {
    const own = known.get(block);
    if (own) return own;
    const name = providerNamedBy(module, block);
    const settings = known.get(name) ?? settingsIn(configurationNamed(module, name));
    known.set(name, settings).set(block, settings);
    return settings;
  };
});

function appliesTo({ schema, values }: ResourceInstance, name: string): boolean {
  if (!schema) return true;
  if (LABELS.has(name)) return schema.block.attributes.has(LABELS.get(name) ?? "");
  if ((values.entries.get(name) ?? NULL).kind !== "null") return false;
  // Before version 6 of the AWS provider, no resource has a `region` of its own.
  const isAlwaysPlaced =
    name === "subscription_id" || (name === "region" && /^hashicorp\/aws@[0-5]\./.test(packKey(schema.pack)));
  return isAlwaysPlaced || schema.block.attributes.has(name);
}

function differences(
  old: Settings,
  now: Settings,
): { name: string; a?: Value | undefined; b?: Value | undefined; verdict: Verdict }[] {
  if (old.size === 0 && now.size === 0) return [];
  return [...PLACES, ...LABELS.keys()].flatMap((name) => {
    const [a, b] = [old.get(name), now.get(name)];
    const verdict = a || b ? compareValues(a ?? NULL, b ?? NULL) : "same";
    return verdict === "same" ? [] : { name, a, b, verdict };
  });
}

export function compareProviderSettings(before: ResourceInstance, after: ResourceInstance): ArgumentChange[] {
  const [old, now] = [settingsOf(before.module)(before.block), settingsOf(after.module)(after.block)];
  return differences(old, now).flatMap(({ name, a, b, verdict }) => {
    if (!appliesTo(after, name)) return [];
    const outcome = LABELS.has(name)
      ? ({ forces: "no", uncertain: verdict === "maybe" || !after.schema } as const)
      : ({ forces: "unknown", uncertain: verdict === "maybe" || !a || !b } as const);
    return argumentChange(["provider", name], a, b, outcome);
  });
}

type Call = Pick<ResourceInstance, "module" | "block">;

/** For a call whose module is not installed, and which may use any provider that it is passed or inherits. */
export function compareProvidersOfCalls(before: Call, after: Call): ArgumentChange[] {
  const [old, now] = [before, after].map(({ module, block }) => providersOfCall(module, block));
  return [...(now ?? [])].flatMap(([provider, configuration]) =>
    old?.has(provider)
      ? differences(settingsIn(old.get(provider)), settingsIn(configuration)).map(({ name, a, b }) =>
          argumentChange(["provider", name], a, b, {
            forces: LABELS.has(name) ? "no" : "unknown",
            uncertain: true,
          }),
        )
      : [],
  );
}
