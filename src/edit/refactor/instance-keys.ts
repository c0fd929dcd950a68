// Finds the key that each counted instance will have, which must be the same wherever the module is used.
import type { Expression } from "../../hcl/ast";
import { quote } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { evaluateIn } from "../../terraform/preview/read";
import type { Block } from "../../terraform/types";
import { deepMarks, hasSensitive, withMarks } from "../../terraform/values/marks";
import { isKnown, isMapping, type Value } from "../../terraform/values/value";
import { listed } from "../../terraform/wording";
import { describeSetting, type Setting } from "./environments";
import { stop } from "./steps";
import { textOf } from "./syntax";

export interface Keys {
  readonly byIndex: readonly string[];
  /** The attribute that names each item, in a list of objects. */
  readonly attribute?: string | undefined;
  /** The items are wholly known, and none is sensitive. */
  readonly arePlain?: boolean;
}

interface Sample {
  readonly setting: Setting;
  readonly items: readonly Value[];
}

function samplesOf(settings: readonly Setting[], block: Block, list: Expression): Sample[] {
  const code = textOf(block, list);
  const samples = settings.flatMap((setting): Sample[] => {
    const expansion = setting.instance.expansionOf(block.address);
    if (expansion.kind === "count" && expansion.length === 0 && !expansion.marks?.assumed.length)
      return [{ setting, items: [] }];
    const value = evaluateIn(setting.instance, list);
    if (value.kind === "list" || value.kind === "tuple")
      return [{ setting, items: value.items.map((item) => withMarks(item, value.marks)) }];
    if (value.kind !== "unknown") stop(`${code} is not a list, so its items have no positions.`);
    const missing = deepMarks(value)?.missing ?? [];
    if (setting.environment.isOptional && missing.some(({ kind }) => kind === "variable")) return [];
    const needs =
      missing.length > 0 ? ` It needs a value for ${listed(missing.map(({ name }) => name))}.` : "";
    return stop(`${describeSetting(setting)} doesn't settle ${code}, so the keys are not known.${needs}`);
  });
  return samples.length > 0
    ? samples
    : stop(`No environment gives ${code} a value, so the keys are not known.`);
}

/** The keys of one sample, or why these can't be keys. */
function keysIn({ setting, items }: Sample, attribute: string | undefined): string[] | string {
  const keys: string[] = [];
  const seen = new Set<string>();
  for (const item of items) {
    const member = attribute !== undefined && isMapping(item) ? item.entries.get(attribute) : undefined;
    const value = member ? withMarks(member, item.marks) : item;
    if (hasSensitive(value)) return "The list is sensitive, and keys show in every plan.";
    if (value.kind === "unknown")
      return "The list's items are known only after apply, and keys must be known before.";
    if (value.kind !== "string")
      return "The list's items are not strings, and have no text attribute that tells them apart.";
    const [assumed] = value.marks?.assumed ?? [];
    if (assumed)
      return `The keys rest on an assumed value of ${assumed.name}, and a wrong key would destroy an object.`;
    if (seen.has(value.value))
      return `${describeSetting(setting)} has ${quote(value.value)} twice, and keys must differ.`;
    seen.add(value.value);
    keys.push(value.value);
  }
  return keys;
}

/** One list of keys that every sample starts alike with, or why there is none. */
function commonKeys(samples: readonly Sample[], attribute: string | undefined): string[] | string {
  let longest: { readonly keys: string[]; readonly setting: Setting } | undefined;
  for (const sample of samples) {
    const keys = keysIn(sample, attribute);
    if (typeof keys === "string") return keys;
    const known = longest?.keys ?? [];
    const index = keys.findIndex((key, at) => at < known.length && known[at] !== key);
    if (longest && index >= 0)
      return `${describeSetting(longest.setting)} has ${quote(known[index] ?? "")} at index ${index}. ${describeSetting(sample.setting)} has ${quote(keys[index] ?? "")} there, and one moved block must serve both.`;
    if (keys.length >= known.length) longest = { keys, setting: sample.setting };
  }
  return longest?.keys ?? [];
}

const LIKELY_NAMES = ["name", "key", "id"];

export function keysOfList(settings: readonly Setting[], block: Block, list: Expression): Keys {
  const samples = samplesOf(settings, block, list);
  const items = samples.flatMap((sample) => sample.items);
  const [first] = items;
  if (!first)
    stop(`${textOf(block, list)} is empty in every environment, so nothing shows what its keys are.`);
  const names = isMapping(first)
    ? [...first.entries].flatMap(([name, { kind }]) =>
        kind === "string" && isIdentifier(name) ? [name] : [],
      )
    : [];
  const candidates = [...new Set([...LIKELY_NAMES.filter((name) => names.includes(name)), ...names])];
  const results = (candidates.length > 0 ? candidates : [undefined]).map((attribute) => ({
    attribute,
    keys: commonKeys(samples, attribute),
  }));
  const arePlain = items.every((item) => isKnown(item) && !hasSensitive(item));
  for (const { attribute, keys } of results)
    if (typeof keys !== "string") return { byIndex: keys, attribute, arePlain };
  return stop(String(results[0]?.keys));
}
