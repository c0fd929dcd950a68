// Reading and rewriting `depends_on`.
import type { Expression } from "../../hcl/ast";
import { linesOf } from "../../hcl/comments";
import { replace, type TextEdit } from "../../hcl/edit";
import { removeItem } from "../../hcl/edit-body";
import { removeFrom } from "../../hcl/edit-collection";
import { indentAt, lineEndAt } from "../../hcl/lines";
import { resolvePath } from "../../hcl/path";
import { expression } from "../../hcl/print";
import { effectiveReferences } from "../../terraform/overrides";
import { configurationOf } from "../../terraform/providers/requirements";
import type { Block, Module, Reference } from "../../terraform/types";
import { sequence } from "../operations/apply";
import { appendItem } from "../operations/arguments";
import type { Operation } from "../operations/types";
import { isDependency, textOf } from "./syntax";

export function canWait({ kind }: Block): boolean {
  return kind === "resource" || kind === "data" || kind === "ephemeral" || kind === "module";
}

export function dependenciesIn(block: Block): Reference[] {
  return block.references.filter(isDependency);
}

export function listsDependency(block: Block, address: string): boolean {
  return dependenciesIn(block).some((each) => each.address === address);
}

/** Every block that these wait for, however indirectly. A module call counts as one block. */
export function upstreamOf(module: Module, blocks: Iterable<Block>): Set<Block> {
  const upstream = new Set<Block>();
  const pending = [...blocks];
  for (let block = pending.pop(); block; block = pending.pop()) {
    const read = effectiveReferences(module, block).flatMap(({ reference }) =>
      reference.role === "address" ? [] : [reference.address],
    );
    // A call may inherit any provider configuration.
    const providers =
      block.kind === "module"
        ? module.blocks.flatMap(({ kind, address, name }) =>
            kind === "provider" && name === "" ? [address] : [],
          )
        : [configurationOf(module, block) ?? ""];
    for (const address of [...read, ...providers]) {
      const next = module.byAddress.get(address);
      if (!next || upstream.has(next)) continue;
      upstream.add(next);
      pending.push(next);
    }
  }
  return upstream;
}

/** Whether a call waits for a block, so that the block may read single outputs of it, and never all of it. */
export function feedsCall(module: Module, block: Block, call: Block): boolean {
  return upstreamOf(module, [call]).has(block);
}

/** Puts any number of items in the place of each item of `depends_on` that `change` answers for. None is listed twice. */
export function dependencyEdits(
  block: Block,
  change: (reference: Reference) => readonly string[] | undefined,
): TextEdit[] {
  const lists = new Map<string, Map<Expression, readonly string[]>>();
  const paths = new Map<string, Reference["path"]>();
  for (const reference of dependenciesIn(block)) {
    const items = change(reference);
    if (!items) continue;
    const path = reference.path.slice(0, -1);
    const key = path.join(".");
    paths.set(key, path);
    lists.set(
      key,
      (lists.get(key) ?? new Map<Expression, readonly string[]>()).set(reference.expression, items),
    );
  }
  return [...lists].flatMap(([key, changed]) => listEdits(block, paths.get(key) ?? [], changed));
}

function listEdits(
  block: Block,
  path: Reference["path"],
  changed: ReadonlyMap<Expression, readonly string[]>,
): TextEdit[] {
  const { segment } = block;
  const place = resolvePath(block.body, path);
  if (place?.kind !== "attribute" || place.value.kind !== "tuple") return [];
  const list = place.value;
  const changeOf = (item: Expression): readonly string[] | undefined =>
    [...changed].find(([{ start }]) => item.start <= start && start < item.end)?.[1];
  const seen = new Set(list.items.flatMap((item) => (changeOf(item) ? [] : [textOf(block, item)])));
  const results = list.items.map((item) => ({
    item,
    texts: changeOf(item)?.filter((text) => !seen.has(text) && seen.add(text)),
  }));
  if (seen.size === 0) return removeItem(segment, place.parent, place.attribute);
  if (!list.items.every((item) => linesOf(segment, item)) && results.some(({ texts }) => texts?.length === 0))
    return [
      replace(list, `[${results.flatMap(({ item, texts }) => texts ?? [textOf(block, item)]).join(", ")}]`),
    ];
  return results.flatMap(({ item, texts }) => {
    if (!texts) return [];
    if (texts.length === 0) return removeFrom(segment, list, item);
    const gap = linesOf(segment, item)
      ? lineEndAt(segment.text, item.end) + indentAt(segment.text, item.start)
      : " ";
    return [replace(item, texts.join(`,${gap}`))];
  });
}

/** An item of `depends_on` for a block that has a new name. Any output or key that it names stays. */
export function renamedItem(holder: Block, reference: Reference, address: string): string[] {
  return [textOf(holder, reference.expression, [replace(reference.span, address)])];
}

export function addDependencies(address: string, items: readonly string[]): Operation {
  return (context) => {
    const block = context.module.byAddress.get(address);
    const present = block ? dependenciesIn(block).map((each) => textOf(block, each.expression)) : [];
    const missing = [...new Set(items)].filter((item) => !present.includes(item));
    return sequence(
      "",
      ...missing.map((item) => appendItem(address, ["depends_on"], expression(item))),
    )(context);
  };
}
