import { isWithin, type Segment, type Span } from "../../hcl/ast";
import { linesOf } from "../../hcl/comments";
import { applyEdits } from "../../hcl/edit";
import { extentOf, removeLines } from "../../hcl/edit-body";
import { isUnder, mapViewIds } from "../../io/arrangement";
import { layoutOf, outerAddress } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import { edgesTo } from "../../terraform/graph/edges";
import { locate, offsetOf } from "../../terraform/locate";
import { layersOf } from "../../terraform/overrides";
import type { Block, Module } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { finishWith, sequence, transaction } from "./apply";
import { findEditable, rewriteBlocks, whyLocked } from "./rewrite";
import type { BlockTarget, EditContext, Operation, Refusal } from "./types";

export function findAllEditable(context: EditContext, targets: readonly BlockTarget[]): Block[] | Refusal {
  const blocks = new Set<Block>();
  for (const target of targets) {
    const block = findEditable(context, target);
    if (block.kind === "refusal") return block;
    blocks.add(block);
  }
  return context.module.blocks.filter((block) => blocks.has(block));
}

export function describeBlocks(blocks: readonly Block[]): string {
  return blocks.length === 1 && blocks[0] ? blocks[0].address : `${blocks.length} blocks`;
}

/** Deletes blocks and their overrides. References to them stay, and the notice says where. */
export function deleteBlocks(targets: readonly BlockTarget[]): Operation {
  return (context) => {
    const { module, document } = context;
    const chosen = findAllEditable(context, targets);
    if ("kind" in chosen) return chosen;
    const deleted = new Set(chosen.flatMap((block) => layersOf(module, block)));
    const old = layoutOf(document, module.dir);
    const gone = new Set(
      chosen.filter((block) => module.byAddress.get(block.address) === block).map((block) => block.address),
    );
    const stays = (key: string): boolean => !gone.has(outerAddress(key));
    const positions = new Map([...old.positions].filter(([key]) => stays(key)));
    const expanded = new Set([...(old.expanded ?? [])].filter(stays));
    const collapsed = new Set([...old.collapsed].filter(stays));
    const pendingMoves = new Map([...(old.pendingMoves ?? [])].filter(([, address]) => !gone.has(address)));
    const inViews = mapViewIds(old, (id) =>
      [...gone].some((address) => isUnder(id, address)) ? undefined : id,
    );
    const isChanged =
      inViews !== old ||
      positions.size < old.positions.size ||
      expanded.size < (old.expanded?.size ?? 0) ||
      collapsed.size < old.collapsed.size ||
      pendingMoves.size < (old.pendingMoves?.size ?? 0);
    const layout = isChanged
      ? {
          ...inViews,
          positions,
          collapsed,
          ...(old.expanded && { expanded }),
          ...(old.pendingMoves && { pendingMoves }),
        }
      : undefined;
    return sequence(
      `Delete ${describeBlocks(chosen)}`,
      cutOut([...deleted]),
      finishWith({ select: [], layout, notice: danglingNotice(module, gone, deleted) }),
    )(context);
  };
}

/**
 * `whole` has one block for each top-level item that goes, and `entries` the locals that go from each `locals` block
 * that stays. Such a block goes with its last entry, unless it holds comments that belong to no entry.
 */
export function splitByExtent(
  module: Module,
  blocks: readonly Block[],
): { whole: Block[]; entries: Block[][] } {
  const groups = new Map<string, Block[]>();
  for (const block of blocks) pushTo(groups, `${offsetOf(module, block)} ${block.file}`, block);
  const [whole, entries]: [Block[], Block[][]] = [[], []];
  for (const group of groups.values()) {
    const [first] = group;
    if (first && fillsSegment(first.segment, group)) whole.push(first);
    else entries.push(group);
  }
  return { whole, entries };
}

function fillsSegment(segment: Segment, group: readonly Block[]): boolean {
  const { item, comments } = segment;
  if (item?.kind !== "block" || item === group[0]?.syntax) return true;
  if (group.length < item.body.items.length) return false;
  const own = group.map(({ syntax }) => linesOf(segment, syntax) ?? item);
  return comments.every((comment) => !isWithin(comment, item) || own.some((span) => isWithin(comment, span)));
}

/** Takes the blocks' text out of their files. */
export function cutOut(blocks: readonly Block[]): Operation {
  return (context) => {
    const chosen = new Set(blocks.map((block) => block.id));
    const { whole, entries } = splitByExtent(
      context.module,
      context.module.blocks.filter(({ id }) => chosen.has(id)),
    );
    return (
      blocks.map(whyLocked).find(Boolean) ?? sequence("", removeEntries(entries), removeItems(whole))(context)
    );
  };
}

function removeEntries(entries: readonly (readonly Block[])[]): Operation {
  const changes = entries.flatMap((group) => {
    const [first] = group;
    const spans = group.map(({ segment, syntax }) => extentOf(segment, syntax) ?? syntax);
    return first ? [[first, removeLines(first.segment.text, spans)] as const] : [];
  });
  return rewriteBlocks(changes);
}

/** Removes the top-level item that holds each block. */
function removeItems(blocks: readonly Block[]): Operation {
  return ({ module, document }) => {
    const spans = new Map<string, Span[]>();
    for (const block of blocks) {
      const item = block.segment.item ?? block.syntax;
      pushTo(spans, block.file, locate(module, block, extentOf(block.segment, item) ?? item).span);
    }
    const files = [...spans].map(([path, deleted]) => {
      const text = document.files.get(path) ?? "";
      return [path, applyEdits(text, removeLines(text, deleted))] as const;
    });
    return transaction("", { files: new Map(files) });
  };
}

function danglingNotice(
  module: Module,
  gone: ReadonlySet<string>,
  deleted: ReadonlySet<Block>,
): string | undefined {
  const sentences = [...gone].flatMap((address) => {
    const users = new Set(
      edgesTo(module, address).flatMap(({ from, reference }) =>
        deleted.has(from) || reference.role === "address" ? [] : [from.address],
      ),
    );
    return users.size === 0 ? [] : [`${address} is still referred to by ${listed([...users])}.`];
  });
  const more = sentences.length > 4 ? [`So are ${sentences.length - 3} more.`] : [];
  return [...(more.length > 0 ? sentences.slice(0, 3) : sentences), ...more].join(" ") || undefined;
}
