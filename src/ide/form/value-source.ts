/** Where an evaluated value came from, in words and as a place to go to. */
import type { Path } from "../../hcl/ast";
import { pathText } from "../../hcl/path";
import { rootOf, stepsTo } from "../../terraform/preview/addresses";
import { instanceAt } from "../../terraform/preview/read";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block, Project } from "../../terraform/types";
import type { AddressStep, Value } from "../../terraform/values/value";
import { pathFromRoot } from "../environments/environments";

export type ValueSource = { readonly label: string; readonly path: Path } & (
  | { readonly kind: "variable-file"; readonly file: string }
  /** `calls` lead from the root to the block's module, and `key` picks one of its instances. */
  | {
      readonly kind: "block";
      readonly calls: readonly AddressStep[];
      readonly block: Block;
      readonly key?: AddressStep["key"];
    }
);

/** A source names only a folder. Its instance is taken to be the nearest: above `from`, or else below one of those. */
function nearestInstance(
  from: ModuleInstance,
  dir: string,
  preferred: readonly string[],
): ModuleInstance | undefined {
  const queue = [from];
  for (let { call } = from; call; call = call.parent.call) queue.push(call.parent);
  const seen = new Set(queue.map((module) => module.dir));
  for (const module of queue) {
    if (module.dir === dir) return module;
    const calls = [...(module === from ? preferred : []), ...module.context.addressesIn(module.dir)];
    for (const address of calls.filter((each) => each.startsWith("module."))) {
      const [child] = module.modulesOf(address);
      if (!child || seen.has(child.dir)) continue;
      seen.add(child.dir);
      queue.push(child);
    }
  }
  return undefined;
}

function labelOf({ kind, address }: Block, path: Path): string {
  if (kind === "variable") return `the default of ${address}`;
  return kind === "local" || kind === "output" ? address : `${address}.${pathText(path)}`;
}

/** Undefined where the value is made in `reader` itself, the block whose field shows it. */
export function sourceOf(
  project: Project,
  module: ModuleInstance,
  value: Value,
  reader?: Block,
): ValueSource | undefined {
  const { source } = value;
  if (source?.kind === "variable-file")
    return { ...source, label: pathFromRoot(rootOf(module).dir, source.file) };
  if (source?.kind === "attribute") {
    const found = instanceAt(module, source.origin);
    if (!found) return undefined;
    const { address, block, key } = found;
    return { kind: "block", label: address, path: [], calls: stepsTo(found.module), block, key };
  }
  const block = source && project.module(source.dir).byId.get(source.blockId);
  if (!source || !block || (block.id === reader?.id && source.path[0] !== "for_each")) return undefined;
  const origin = value.marks?.origins.find(({ steps }) => steps.at(-1)?.address === block.address);
  const instance = origin && instanceAt(module, origin);
  const holder =
    instance?.module.dir === source.dir
      ? instance.module
      : nearestInstance(module, source.dir, reader?.references.map(({ address }) => address) ?? []);
  if (!holder) return undefined;
  const label = labelOf(block, source.path);
  return { kind: "block", label, path: source.path, calls: stepsTo(holder), block, key: instance?.key };
}
