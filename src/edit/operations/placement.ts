import type { Body, Item } from "../../hcl/ast";
import type { InsertionPoint } from "../../hcl/edit-body";
import { blocksOf } from "../../hcl/path";

/** Terraform's style guide puts these first and those last, each apart from the other arguments. */
const LEADING = new Set(["count", "for_each", "provider"]);
const TRAILING = new Set(["lifecycle", "depends_on"]);

function nameOf(item: Item): string {
  return item.kind === "attribute" ? item.name : item.type;
}

export function placeArgument({ items }: Body, name: string, topLevel: boolean): InsertionPoint {
  if (topLevel && TRAILING.has(name)) return { after: items.at(-1), gapBefore: true, gapAfter: false };
  if (topLevel && LEADING.has(name)) {
    const head = items.findIndex(
      (item) => !LEADING.has(nameOf(item)) && nameOf(item) !== "source" && nameOf(item) !== "version",
    );
    return { after: head < 0 ? items.at(-1) : items[head - 1], gapBefore: false, gapAfter: true };
  }
  const end = items.findIndex((item) => item.kind === "block" || (topLevel && TRAILING.has(item.name)));
  const after = end < 0 ? items.at(-1) : items[end - 1];
  return { after, gapBefore: topLevel && after !== undefined && LEADING.has(nameOf(after)), gapAfter: true };
}

export function placeBlock(body: Body, type: string): InsertionPoint {
  const after =
    blocksOf(body, type).at(-1) ??
    body.items.findLast((item) => type === "lifecycle" || !TRAILING.has(nameOf(item)));
  return { after, gapBefore: true, gapAfter: true };
}
