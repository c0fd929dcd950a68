/** The blocks behind the architecture's nodes, boxes and flows, which name them only by address. */
import type { Architecture, ArchitectureNode, Box } from "../../cloud/architecture/model/types";
import { memoize, pushTo } from "../../terraform/cache";
import { configAddress, fullAddress } from "../../terraform/preview/addresses";
import type { Contents } from "../../terraform/preview/contents";
import type { Iteration, ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import type { Block } from "../../terraform/types";

export interface Model {
  readonly contents: Contents;
  readonly architecture: Architecture;
}

/** A block in one instance of its module. */
export interface Source {
  readonly module: ModuleInstance;
  readonly block: Block;
  /** Which of the block's instances is meant, if it is one. */
  readonly key?: Iteration["key"];
  readonly instance?: ResourceInstance | undefined;
}

export type Element = ArchitectureNode | Box;

/** With the keys of the calls that it is in, and none of its own. */
export function blockAddressOf({ module, block }: Source): string {
  return fullAddress(module, block.address);
}

/** The `module` block that a module instance comes from. */
export function callOf({ call }: ModuleInstance): Source | undefined {
  const [block] = call?.parent.layersAt(call.address) ?? [];
  return call && block && { module: call.parent, block, key: call.key };
}

/** The block of `module` that a source is, or is inside. Undefined if it is not below that module. */
export function sourceIn(module: ModuleInstance, source: Source | undefined): Source | undefined {
  return !source || source.module === module ? source : sourceIn(module, callOf(source.module));
}

/** By the address of each resource instance and each call. A call's address may lack its keys. */
export const sourcesOf = memoize(({ modules, instances, placeholders, unexpanded }: Contents) => {
  const sources = new Map<string, Source>();
  for (const module of modules) {
    const call = callOf(module);
    if (call) sources.set(module.address, call);
    for (const address of module.context.addressesIn(module.dir)) {
      const [block] = address.startsWith("module.") ? module.layersAt(address) : [];
      const names = [fullAddress(module, address), configAddress(module, address)];
      for (const name of names) if (block && !sources.has(name)) sources.set(name, { module, block });
    }
  }
  for (const { address, module, block } of unexpanded) sources.set(address, { module, block });
  for (const instance of [...instances, ...placeholders]) {
    const { address, module, block, key } = instance;
    sources.set(address, { module, block, key, instance });
  }
  return sources as ReadonlyMap<string, Source>;
});

export function sourcesAt({ contents }: Model, addresses: readonly string[]): Source[] {
  const sources = sourcesOf(contents);
  return addresses.flatMap((address) => sources.get(address) ?? []);
}

export const elementsById = memoize(
  ({ boxes, nodes }: Architecture): ReadonlyMap<string, Element> =>
    new Map([...boxes, ...nodes].map((element) => [element.id, element])),
);

/** The nodes and boxes that list a block, by its `blockAddressOf`. A call is listed by all that it builds. */
export const holdersOf = memoize((model: Model): ReadonlyMap<string, readonly Element[]> => {
  const holders = new Map<string, Element[]>();
  const add = (source: Source, element: Element): void => {
    const address = blockAddressOf(source);
    if (holders.get(address)?.at(-1) !== element) pushTo(holders, address, element);
  };
  for (const element of elementsById(model.architecture).values()) {
    for (const source of sourcesAt(model, element.parts)) add(source, element);
    for (const own of sourcesAt(model, element.instances))
      for (let source: Source | undefined = own; source; source = callOf(source.module)) add(source, element);
  }
  return holders;
});
