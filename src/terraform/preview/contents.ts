/** Lists all that a module instance builds, through every call. */
import type { Block } from "../types";
import type { Input, Marks } from "../values/value";
import { fullAddress } from "./addresses";
import { MAX_INSTANCES, sizeOfExpansion, TOO_MANY } from "./expansion";
import type { ModuleInstance, ResourceInstance } from "./types";

/** A block whose instances can't be listed. */
export interface Unexpanded {
  /** With the keys of the module instances that it is in, and none of its own. */
  readonly address: string;
  readonly module: ModuleInstance;
  readonly block: Block;
  readonly cause: "unknown" | "invalid" | "not-installed" | "limit";
  readonly reason: string;
  /** The inputs that would settle it. */
  readonly missing: readonly Input[];
}

export interface Contents {
  /** The instance itself comes first, and each before those that it calls. Placeholders are among them. */
  readonly modules: readonly ModuleInstance[];
  /** The instances of resources and data sources that will exist. */
  readonly instances: readonly ResourceInstance[];
  /** One for each block with an unknown expansion, and all that are in a placeholder of a module. */
  readonly placeholders: readonly ResourceInstance[];
  /** Those inside a placeholder of a module are left out, since that one is listed. */
  readonly unexpanded: readonly Unexpanded[];
}

const NOTHING: Contents = { modules: [], instances: [], placeholders: [], unexpanded: [] };

export function contentsOf(top: ModuleInstance): Contents {
  return top.cached("", "contents", { compute: () => listContents([top]), inCycle: NOTHING });
}

/** What all the instances of one `module` block build. */
export function contentsOfCall(parent: ModuleInstance, address: string): Contents {
  return parent.cached(address, "contents", {
    compute: () => listContents(parent.modulesOf(address)),
    inCycle: NOTHING,
  });
}

function listContents(tops: readonly ModuleInstance[]): Contents {
  const modules: ModuleInstance[] = [];
  const instances: ResourceInstance[] = [];
  const placeholders: ResourceInstance[] = [];
  const unexpanded: Unexpanded[] = [];
  const room = { resources: MAX_INSTANCES, modules: MAX_INSTANCES };

  const visitBlock = (module: ModuleInstance, block: Block): void => {
    const { address } = block;
    const expansion = module.expansionOf(address);
    const report = (cause: Unexpanded["cause"], reason: string, marks?: Marks): void => {
      const missing = marks?.missing ?? [];
      if (!module.placeholder)
        unexpanded.push({ address: fullAddress(module, address), module, block, cause, reason, missing });
    };
    const size = sizeOfExpansion(expansion);
    if (size === 0) return;
    const kind = block.kind === "module" ? "modules" : "resources";
    if (size > room[kind]) return report("limit", TOO_MANY);
    room[kind] -= size;
    const callee = block.kind === "module" ? module.context.calleeOf(module.dir, address) : undefined;
    if (callee && "reason" in callee) return report("not-installed", callee.reason);
    if (expansion.kind === "unknown") {
      const cause = expansion.invalid ? "invalid" : expansion.reason === TOO_MANY ? "limit" : "unknown";
      report(cause, expansion.reason, expansion.marks);
    }
    if (callee) {
      const children = module.modulesOf(address);
      if (children.length === 0) report("invalid", "The module calls itself.");
      for (const child of children) {
        // Past the limit, the instances that are left would each report every one of their blocks.
        if (room.resources > 0 && room.modules > 0 && unexpanded.length < MAX_INSTANCES) visit(child);
        else return report("limit", TOO_MANY);
      }
    } else {
      for (const instance of module.instancesOf(address))
        (instance.placeholder || module.placeholder ? placeholders : instances).push(instance);
    }
  };
  const visit = (module: ModuleInstance): void => {
    modules.push(module);
    for (const address of module.context.addressesIn(module.dir)) {
      const [block] = module.layersAt(address);
      if (block) visitBlock(module, block);
    }
  };
  tops.forEach(visit);
  return { modules, instances, placeholders, unexpanded };
}

/** The assumptions on which it rests that an instance exists at all, or has its key. */
export function assumedForExistence({ module, block }: Pick<ResourceInstance, "module" | "block">): Input[] {
  const assumed = [...(module.expansionOf(block.address).marks?.assumed ?? [])];
  for (let { call } = module; call; call = call.parent.call)
    assumed.push(...(call.parent.expansionOf(call.address).marks?.assumed ?? []));
  return assumed;
}
