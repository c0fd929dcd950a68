import {
  admits,
  type ContainerType,
  canNest,
  containerOf,
  FOLLOWED_ARGUMENTS,
  LEVELS,
} from "../../cloud/container-table";
import type { Path } from "../../hcl/ast";
import { argumentName, attributeOf } from "../../hcl/path";
import type { Block, BlockId, Module } from "../../terraform/types";
import { layerOf } from "./layers";
import { type Dependency, resolvedLinks } from "./links";
import type { Link } from "./types";

type Parents = ReadonlyMap<BlockId, BlockId>;

/** From the box itself outwards. */
export function lineOf(parents: Parents, id: BlockId | undefined): BlockId[] {
  const line: BlockId[] = [];
  for (let at = id; at !== undefined; at = parents.get(at)) line.push(at);
  return line;
}

/** The innermost box that is, or holds, every one of the boxes that a block names. */
function commonBox(module: Module, parents: Parents, boxes: readonly BlockId[]): BlockId | undefined {
  const lines = [...new Set(boxes)].map((box) => lineOf(parents, box));
  const outer = new Set(lines.flatMap((line) => line.slice(1)));
  const innermost = lines.filter(([box]) => box !== undefined && !outer.has(box));
  const common = innermost[0]?.find((box) => innermost.every((line) => line.includes(box)));
  // A machine may use a subnet of another resource group; it still belongs to its own.
  return common ?? boxes.find((box) => containerOf(module.byId.get(box))?.level === "group");
}

/** With `for_each = aws_subnet.a`, the argument that names the subnet reads `each.value`. */
function entersThrough(block: Block, path: Path, container: ContainerType): boolean {
  if (path[0] !== "for_each") return admits(container, argumentName(path));
  return Object.keys(container.through).some((name) => {
    const value = attributeOf(block.body, name)?.value;
    return value !== undefined && block.segment.text.startsWith("each.value", value.start);
  });
}

function namedBoxes(module: Module, block: Block, links: readonly Link[]): BlockId[] {
  return links.flatMap(({ target, path }) => {
    const container = containerOf(module.byId.get(target));
    const inside =
      container && entersThrough(block, path, container) && canNest(containerOf(block), container);
    return inside ? [target] : [];
  });
}

/** The blocks whose box a block shares: those that it names through certain arguments, or is a part of by its type. */
function followedBy(module: Module, block: Block, links: readonly Link[]): BlockId[] {
  return links.flatMap(({ target, path }) => {
    const argument = argumentName(path);
    const isPart = argument !== "depends_on" && block.type.startsWith(`${module.byId.get(target)?.type}_`);
    return isPart || FOLLOWED_ARGUMENTS.has(argument) ? [target] : [];
  });
}

/** The box that each block is in. */
export function parentsOf(module: Module, dependencies: ReadonlyMap<BlockId, Dependency[]>): Parents {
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
  // The followers go twice more, since an extension follows a machine that follows its interface.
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
