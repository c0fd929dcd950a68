import type { Span } from "../../hcl/ast";
import { applyEdits } from "../../hcl/edit";
import { extentOf, removeLines } from "../../hcl/edit-body";
import { pushTo } from "../cache";
import { layoutOf } from "../document";
import { edgesTo } from "../edges";
import { offsetOf } from "../locate";
import { layersOf } from "../overrides";
import type { Block, Module } from "../types";
import { listed } from "../wording";
import { finishWith, sequence, transaction } from "./apply";
import { findEditable, rewriteBlocks, whyLocked } from "./rewrite";
import type { BlockTarget, Context, Operation, Refusal } from "./types";

export function findAllEditable(context: Context, targets: readonly BlockTarget[]): Block[] | Refusal {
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
    const doomed = new Set(chosen.flatMap((block) => layersOf(module, block)));
    const old = layoutOf(document, module.dir);
    const gone = new Set(
      chosen.filter((block) => module.byAddress.get(block.address) === block).map((block) => block.address),
    );
    const positions = new Map([...old.positions].filter(([address]) => !gone.has(address)));
    const collapsed = new Set([...old.collapsed].filter((address) => !gone.has(address)));
    const layout =
      positions.size < old.positions.size || collapsed.size < old.collapsed.size
        ? { ...old, positions, collapsed }
        : undefined;
    return sequence(
      `Delete ${describeBlocks(chosen)}`,
      cutOut([...doomed]),
      finishWith({ select: [], layout, notice: danglingNotice(module, gone, doomed) }),
    )(context);
  };
}

/** Takes the blocks' text out of their files. */
export function cutOut(blocks: readonly Block[]): Operation {
  const doomed = new Set(blocks.map((block) => block.syntax));
  // A `locals` block goes with its last entry.
  const takesSegment = ({ segment: { item }, syntax }: Block): boolean =>
    item === syntax || (item?.kind === "block" && item.body.items.every((entry) => doomed.has(entry)));
  const whole = new Set(blocks.filter(takesSegment).map((block) => block.id));
  const entries = new Map<Block["segment"], Block[]>();
  for (const block of blocks) if (!whole.has(block.id)) pushTo(entries, block.segment, block);

  const removeEntries: Operation = (context) =>
    blocks.map(whyLocked).find(Boolean) ??
    rewriteBlocks(
      context,
      "",
      [...entries].flatMap(([segment, group]) =>
        group.slice(0, 1).map(
          (block) =>
            [
              block,
              removeLines(
                segment.text,
                group.map(({ syntax }) => extentOf(segment, syntax) ?? syntax),
              ),
            ] as const,
        ),
      ),
    );
  const removeSegments: Operation = ({ module }) => {
    const files = new Map<string, string>();
    for (const file of module.files) {
      const spans = new Map<number, Span>();
      for (const block of file.blocks.filter(({ id }) => whole.has(id))) {
        const { segment } = block;
        const offset = offsetOf(module, block);
        const { start, end } =
          extentOf(segment, segment.item ?? block.syntax) ?? segment.item ?? block.syntax;
        spans.set(offset, { start: offset + start, end: offset + end });
      }
      if (spans.size > 0)
        files.set(file.path, applyEdits(file.text, removeLines(file.text, [...spans.values()])));
    }
    return transaction("", { files });
  };
  return sequence("", removeEntries, removeSegments);
}

function danglingNotice(
  module: Module,
  gone: ReadonlySet<string>,
  doomed: ReadonlySet<Block>,
): string | undefined {
  const sentences = [...gone].flatMap((address) => {
    const users = new Set(
      edgesTo(module, address).flatMap(({ from, reference }) =>
        doomed.has(from) || reference.role === "address" ? [] : [from.address],
      ),
    );
    return users.size === 0 ? [] : [`${address} is still referred to by ${listed([...users])}.`];
  });
  const more = sentences.length > 4 ? [`So are ${sentences.length - 3} more.`] : [];
  return [...(more.length > 0 ? sentences.slice(0, 3) : sentences), ...more].join(" ") || undefined;
}
