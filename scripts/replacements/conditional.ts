/** Adds what probing can't see to the rules that were learned. */
import { providerName } from "../../src/schema/address";
import type { ReplacementCondition, ReplacementRules, TypeSchema } from "../../src/schema/types";
import { release } from "../toolchain/releases";
import { KNOWN_RULES } from "./known-rules";
import { membersOf } from "./probes";
import { innerOf } from "./sample-values";

/** The provider sets these itself while they are unknown, so a probe never sees them change. */
function alwaysForcing({ pack, block }: TypeSchema): string[] {
  return pack.source === "hashicorp/aws" &&
    !/^[45]\./.test(pack.version) &&
    block.attributes.get("region")?.computed
    ? ["region"]
    : [];
}

export function hasPath({ block }: TypeSchema, path: string): boolean {
  const names = path.split(".");
  const name = names.pop() ?? "";
  const holder = names.reduce<typeof block | undefined>(
    (outer, each) => outer && innerOf(outer, each)?.block,
    block,
  );
  return !!holder && (holder.attributes.has(name) || holder.blocks.has(name));
}

export function withConditions(type: TypeSchema, rules: ReplacementRules): ReplacementRules {
  const blocks = { ...rules.blocks };
  const set = (path: string, list: "forces" | "unsure", condition?: ReplacementCondition): void => {
    const names = path.split(".");
    const name = names.pop() ?? "";
    const { forces = [], unsure = [], ...rest } = blocks[names.join(".")] ?? { all: true };
    if (rest.all) return;
    const lists = {
      forces: forces.filter((each) => each !== name),
      unsure: unsure.filter((each) => each !== name),
    };
    lists[list].push(name);
    blocks[names.join(".")] = {
      ...Object.fromEntries(Object.entries(lists).filter(([, each]) => each.length > 0)),
      ...rest,
      ...(condition && { when: { ...rest.when, [name]: condition } }),
    };
  };
  for (const name of alwaysForcing(type)) if (blocks[""]?.unsure?.includes(name)) set(name, "forces");
  for (const entry of KNOWN_RULES[type.name]?.split(/\s+/) ?? []) {
    const [path = "", condition] = entry.split(":");
    if (path === "*") {
      for (const name of membersOf({ names: [], block: type.block }))
        if (!blocks[""]?.forces?.includes(name)) set(name, "unsure");
    } else if (!hasPath(type, path)) continue;
    else if (condition === "always") set(path, "forces");
    // The conditions are those of the newest version. An older one may update less in place.
    else if (type.pack.version !== release(providerName(type.pack)).version) set(path, "unsure");
    else set(path, "unsure", condition as ReplacementCondition | undefined);
  }
  return { ...rules, blocks };
}
