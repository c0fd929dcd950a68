/** Joins the blocks inside expanded calls to a module's structure, and leads references across the borders. */
import { containerOf } from "../../cloud/container-table";
import { pathStartsWith } from "../../hcl/path";
import { pushTo } from "../../terraform/cache";
import { keyText, stepsTo } from "../../terraform/preview/addresses";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block } from "../../terraform/types";
import type { Origin } from "../../terraform/values/value";
import { ownersOf } from "./auxiliary";
import { ancestryIds, parentsOf } from "./containment";
import { type Dependency, resolvedLinks } from "./links";
import type { Member, Members } from "./members";
import type { Structure } from "./structure";
import type { BlockIndex, InnerBlock, Link, NodeId } from "./types";

type Dependencies = ReadonlyMap<NodeId, Dependency[]>;
/** The call's box that each inner block is in. */
type Callers = ReadonlyMap<NodeId, NodeId>;

/** The innermost node that stands for an origin, if that is in or below the open module. */
function nodeFinder(instance: ModuleInstance, blocks: BlockIndex): (origin: Origin) => NodeId | undefined {
  const byKey = new Map(blocks.blocks.toReversed().map(({ address, id }) => [address, id]));
  const outer = stepsTo(instance);
  return ({ steps }) => {
    if (
      outer.some(({ address, key }, index) => steps[index]?.address !== address || steps[index].key !== key)
    )
      return undefined;
    let [prefix, found]: [string, NodeId | undefined] = ["", undefined];
    for (const step of steps.slice(outer.length)) {
      const one = prefix + step.address + keyText(step);
      found = byKey.get(one) ?? byKey.get(prefix + step.address) ?? found;
      prefix = `${one}.`;
    }
    return found;
  };
}

function linksOf(
  { id, links = [], position }: Member,
  nodeOf: (origin: Origin) => NodeId | undefined,
): Link[] {
  const unique = new Map<string, Link>();
  for (const { path, origin } of position === undefined ? links.flat() : (links[position] ?? [])) {
    const target = nodeOf(origin);
    if (target !== undefined && target !== id)
      unique.set(`${target} ${path.join()}`, { holder: id, target, path, throughLocal: false });
  }
  return [...unique.values()];
}

/** Replaces a block's references to expanded calls with links to what they reach inside. */
function acrossBorders(
  written: readonly Dependency[],
  reached: readonly Link[],
  callers: Callers,
): Dependency[] {
  const inside = new Map<NodeId | undefined, Link[]>();
  for (const link of reached)
    if (callers.has(link.target)) pushTo(inside, ancestryIds(callers, link.target).at(-1), link);
  const replaced = (link: Link): Link[] => {
    const all = inside.get(link.target) ?? [];
    const own = all.filter(({ path }) => pathStartsWith(path, link.path) || pathStartsWith(link.path, path));
    // What `for_each` reads arrives in the other arguments.
    const links = link.path[0] === "for_each" ? all : own;
    const isShared = links !== own || new Set(links.map(({ target }) => target)).size > 1;
    const { throughLocal } = link;
    return links.length > 0
      ? links.map((each) => ({ ...each, throughLocal, written: link, isShared }))
      : [link];
  };
  return written.flatMap(({ link, indirect }) =>
    replaced(link).map((each) => ({ link: each, indirect: indirect.flatMap(replaced) })),
  );
}

/** An expanded call keeps only the links that nothing inside it draws. */
function withoutRepeats(dependencies: Dependencies, callers: Callers): Dependencies {
  const reached = new Map<NodeId, Set<NodeId>>();
  for (const [id, caller] of callers) {
    const targets = resolvedLinks(dependencies.get(id)).flatMap(({ target }) => ancestryIds(callers, target));
    for (const call of ancestryIds(callers, caller)) {
      const all = reached.get(call) ?? new Set();
      for (const target of targets) all.add(target);
      reached.set(call, all);
    }
  }
  const drawn = new Map(dependencies);
  for (const [call, targets] of reached) {
    const isNew = ({ target }: Link): boolean => !targets.has(target);
    const kept = (dependencies.get(call) ?? []).filter(({ link }) => isNew(link));
    drawn.set(
      call,
      kept.map(({ link, indirect }) => ({ link, indirect: indirect.filter(isNew) })),
    );
  }
  return drawn;
}

/** A block that serves several subnets is a part of none of them, so those links choose no owner. */
function withoutSpread(dependencies: Dependencies, inner: Structure["inner"]): Dependencies {
  const isToInstance = ({ link }: Dependency): boolean => inner.get(link.target)?.position !== undefined;
  return new Map(
    [...inner.keys()].map((id) => {
      const own = dependencies.get(id) ?? [];
      const instances = new Set(own.filter(isToInstance).map(({ link }) => link.target));
      return [id, instances.size > 1 ? own.filter((each) => !isToInstance(each)) : own];
    }),
  );
}

/** A block never leaves the box of its call, and no box goes into one that it holds. */
function parentsWithin(wanted: ReadonlyMap<NodeId, NodeId>, callers: Callers): Map<NodeId, NodeId> {
  const parents = new Map(callers);
  for (const [id, first] of wanted) {
    const call = callers.get(id);
    const box = ancestryIds(wanted, first).find(
      (each) =>
        (call === undefined || ancestryIds(callers, each).includes(call)) &&
        !ancestryIds(parents, each).includes(id),
    );
    if (box !== undefined) parents.set(id, box);
  }
  return parents;
}

function withInnerBlocks(
  base: Structure,
  instance: ModuleInstance,
  list: readonly Member[],
): Partial<Structure> {
  const inner = new Map<NodeId, InnerBlock>();
  const added: Block[] = [];
  for (const { id, key, block, module, position, call } of list) {
    if (call === undefined) continue;
    inner.set(id, { module, address: block.address, position, call });
    added.push({ ...block, id, address: key, override: false });
  }
  if (added.length === 0) return {};
  const all = [...base.module.blocks, ...added];
  const blocks = { blocks: all, byId: new Map(all.map((block) => [block.id, block])) };
  const callers = new Map([...inner].map(([id, { call }]) => [id, call]));
  const nodeOf = nodeFinder(instance, blocks);
  // A lookup of zones or images reaches much of a module, so its one edge stays on the call.
  const isWorthDrawing = ({ target, path }: Link): boolean => {
    const block = blocks.byId.get(target);
    return path[0] !== "tags" && (block?.kind !== "data" || containerOf(block) !== undefined);
  };
  const dependencies = new Map(base.dependencies);
  for (const member of list.filter(({ links }) => links)) {
    const links = linksOf(member, nodeOf);
    dependencies.set(
      member.id,
      member.call === undefined
        ? acrossBorders(dependencies.get(member.id) ?? [], links, callers)
        : links.filter(isWorthDrawing).map((link) => ({ link, indirect: [] })),
    );
  }
  const innerOwners = [
    ...ownersOf({ blocks: added, byId: blocks.byId }, withoutSpread(dependencies, inner)),
  ].filter(([id, owner]) => callers.has(id) && callers.get(id) === callers.get(owner));
  return {
    blocks,
    inner,
    drawn: withoutRepeats(dependencies, callers),
    parents: parentsWithin(parentsOf(blocks, dependencies), callers),
    owners: new Map([...base.owners, ...innerOwners]),
  };
}

export function expandedStructure(base: Structure, instance: ModuleInstance, members: Members): Structure {
  const { list, absentInside } = members;
  const absent = list.filter((member) => member.absent && member.call === undefined);
  return {
    ...base,
    instance,
    absent: new Set(absent.map(({ id }) => id)),
    absentInside,
    calls: new Map(
      list.flatMap(({ id, summaryRows, expanded }) =>
        summaryRows === undefined ? [] : [[id, { summaryRows, expanded }] as const],
      ),
    ),
    ...withInnerBlocks(base, instance, list),
  };
}
