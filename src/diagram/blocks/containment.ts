import {
  isContainmentArgument,
  type ContainerType,
  canNest,
  containerOf,
  FOLLOWED_ARGUMENTS,
  LEVELS,
} from "../../cloud/container-table";
import type { Path } from "../../hcl/ast";
import { argumentName, attributeOf } from "../../hcl/path";
import type { Block, BlockId } from "../../terraform/types";
import { layerOf } from "./layers";
import { type Dependency, resolvedLinks } from "./links";
import type { BlockIndex, Link } from "./types";

type Parents = ReadonlyMap<BlockId, BlockId>;

/** The box itself, then the boxes around it from the inside out. */
export function ancestryIds(parents: Parents, id: BlockId | undefined): BlockId[] {
  const ancestry: BlockId[] = [];
  for (let at = id; at !== undefined; at = parents.get(at)) ancestry.push(at);
  return ancestry;
}

/** The innermost box that is, or holds, every one of the boxes that a block names. */
function commonBox(module: BlockIndex, parents: Parents, boxes: readonly BlockId[]): BlockId | undefined {
  const ancestries = [...new Set(boxes)].map((box) => ancestryIds(parents, box));
  const outer = new Set(ancestries.flatMap((ancestry) => ancestry.slice(1)));
  const innermost = ancestries.filter(([box]) => box !== undefined && !outer.has(box));
  const common = innermost[0]?.find((box) => innermost.every((ancestry) => ancestry.includes(box)));
  // A machine may use a subnet of another resource group; it still belongs to its own.
  return common ?? boxes.find((box) => containerOf(module.byId.get(box))?.level === "group");
}

/** With `for_each = aws_subnet.a`, the argument that names the subnet reads `each.value`. */
function putsInside(block: Block, path: Path, container: ContainerType): boolean {
  if (path[0] !== "for_each") return isContainmentArgument(container, argumentName(path));
  return Object.keys(container.through).some((name) => {
    const value = attributeOf(block.body, name)?.value;
    return value !== undefined && block.segment.text.startsWith("each.value", value.start);
  });
}

function namedBoxes(module: BlockIndex, block: Block, links: readonly Link[]): BlockId[] {
  return links.flatMap(({ target, path }) => {
    const container = containerOf(module.byId.get(target));
    const inside = container && putsInside(block, path, container) && canNest(containerOf(block), container);
    return inside ? [target] : [];
  });
}

/** The blocks whose box a block shares: those that it names through certain arguments, or is a part of by its type. */
function followedBy(module: BlockIndex, block: Block, links: readonly Link[]): BlockId[] {
  return links.flatMap(({ target, path }) => {
    const argument = argumentName(path);
    const isPart = argument !== "depends_on" && block.type.startsWith(`${module.byId.get(target)?.type}_`);
    return isPart || FOLLOWED_ARGUMENTS.has(argument) ? [target] : [];
  });
}

/** The box that each block is in. */
export function parentsOf(module: BlockIndex, dependencies: ReadonlyMap<BlockId, Dependency[]>): Parents {
  const members = module.blocks
    .filter((block) => layerOf(block) === "infrastructure")
    .map((block) => {
      const links = resolvedLinks(dependencies.get(block.id));
      const level = containerOf(block)?.level;
      return {
        id: block.id,
        level,
        named: namedBoxes(module, block, links),
        followed: level ? [] : followedBy(module, block, links),
      };
    });
  const boxes = LEVELS.flatMap((level) => members.filter((member) => member.level === level));
  const followers = members.filter(({ followed }) => followed.length > 0);
  const parents = new Map<BlockId, BlockId>();
  // Two more passes settle chains: an extension is drawn where its machine is, which is where its interface is.
  for (const { id, named, followed } of [
    ...boxes,
    ...members.filter(({ level }) => !level),
    ...followers,
    ...followers,
  ]) {
    const parent = commonBox(module, parents, [
      ...named,
      ...followed.flatMap((other) => parents.get(other) ?? []),
    ]);
    if (parent) parents.set(id, parent);
  }
  return parents;
}
