import type { BlockReplacementRules, ReplacementCondition, TypeSchema } from "./types";

/** Whether a change to an argument replaces the resource. */
export type Forces = "yes" | "no" | "unknown";

type Path = readonly (string | number)[];

/** An argument's value as text, which is empty for none, `false`, 0 or no items. Undefined if it is not known. */
export type Setting = string | undefined;

function meets(condition: ReplacementCondition, before: Setting, after: Setting): boolean | undefined {
  if (condition === "was-set") return before === undefined ? undefined : before !== "";
  if (condition === "cleared" && (after || before === "")) return false;
  if (before === undefined || after === undefined) return undefined;
  if (condition === "cleared") return true;
  if (condition === "lowered")
    return before && after ? after.localeCompare(before, "en", { numeric: true }) < 0 : undefined;
  const [kind, source = ""] = condition.split("=");
  const [matched, matches] = [before, after].map((text) => new RegExp(source, "i").test(text));
  return matched !== matches && (kind === "crosses" || matched);
}

function rulesOf(type: TypeSchema, names: readonly string[]): BlockReplacementRules | undefined {
  const blocks = type.replacement?.blocks ?? {};
  const key = names.join(".");
  return Object.hasOwn(blocks, key) ? blocks[key] : undefined;
}

/**
 * The path leads to an argument or into its value: `["root_block_device", 0, "encrypted"]`, `["tags", "Name"]`.
 * For one that ends at a nested block, the answer is about adding or removing such a block. `settings` gives
 * the value before and after, and is called only if the answer depends on them.
 */
export function forcesReplacement(
  type: TypeSchema | undefined,
  path: Path,
  settings?: () => readonly [before: Setting, after: Setting],
): Forces {
  const names = path.filter((step) => typeof step === "string");
  let block = type?.block;
  for (let depth = 0; depth < names.length; depth++) {
    const name = names[depth] ?? "";
    const rules = type && rulesOf(type, names.slice(0, depth));
    if (rules?.all) return "yes";
    if (!rules || !block || !(block.attributes.has(name) || block.blocks.has(name))) return "unknown";
    block = (block.blocks.get(name) ?? block.attributes.get(name)?.nested)?.block;
    if (block && depth < names.length - 1) continue;
    if (rules.forces?.includes(name)) return "yes";
    if (!rules.unsure?.includes(name)) return "no";
    const condition = depth === names.length - 1 ? rules.when?.[name] : undefined;
    const isMet = condition && settings && meets(condition, ...settings());
    return isMet === undefined ? "unknown" : isMet ? "yes" : "no";
  }
  return "unknown";
}

/** What the provider gives an argument that is left out: `null` if nothing, and undefined if that is not known. */
export function defaultOf(
  type: TypeSchema | undefined,
  path: Path,
): string | number | boolean | null | undefined {
  const names = path.filter((step) => typeof step === "string");
  const name = names.pop() ?? "";
  const defaults = type && rulesOf(type, names)?.defaults;
  return defaults && (Object.hasOwn(defaults, name) ? defaults[name] : null);
}

/** Whether the provider fills in a nested block when there is none. Undefined if that is not known. */
export function isComputedBlock(type: TypeSchema | undefined, path: Path): boolean | undefined {
  const names = path.filter((step) => typeof step === "string");
  const name = names.pop() ?? "";
  return type && rulesOf(type, names)?.computed?.includes(name);
}

/**
 * Types made with the older provider SDK, which alone lets `id` be set, take an empty value for none, and keep
 * their computed attributes through an update.
 */
export function usesOlderSdk({ block }: Pick<TypeSchema, "block">): boolean {
  const id = block.attributes.get("id");
  return id?.optional === true && id.computed === true;
}
