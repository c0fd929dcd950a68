import { keyOf } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { quote } from "../../hcl/print";
import type { Block } from "../../terraform/types";

function repetitionOf(block: Block, name: "count" | "for_each"): string | undefined {
  const value =
    block.kind === "variable" || block.kind === "local" ? undefined : attributeOf(block.body, name)?.value;
  return value && block.segment.text.slice(value.start, value.end);
}

export function isRepeated(block: Block): boolean {
  return (repetitionOf(block, "count") ?? repetitionOf(block, "for_each")) !== undefined;
}

/** Reads an attribute of one instance: the holder's own twin where both repeat alike, or else the first. */
export function oneInstance(holder: Block, target: Block, attribute: string): string {
  const { address } = target;
  const member = attribute === "" ? "" : `.${attribute}`;
  const [count, forEach] = [repetitionOf(target, "count"), repetitionOf(target, "for_each")];
  if (count !== undefined)
    return `${address}[${count === repetitionOf(holder, "count") ? "count.index" : 0}]${member}`;
  if (forEach === undefined) return address + member;
  if ([forEach, address].includes(repetitionOf(holder, "for_each") ?? ""))
    return `${address}[each.key]${member}`;
  const collection = attributeOf(target.body, "for_each")?.value;
  const key = collection?.kind === "object" && collection.items[0] ? keyOf(collection.items[0]) : undefined;
  return key === undefined ? `values(${address})[0]${member}` : `${address}[${quote(key)}]${member}`;
}

/** Reads an attribute of every instance of a repeated block, as a list. */
export function allInstances(target: Block, attribute: string): string {
  const list = repetitionOf(target, "count") === undefined ? `values(${target.address})` : target.address;
  return `${list}[*].${attribute}`;
}
