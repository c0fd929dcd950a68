import { isContainmentArgument, type ContainerType, canNest, containerOf } from "../../cloud/container-table";
import { cidrsOf } from "../../cloud/known-ranges";
import { fitsAmong, nextFreeRange } from "../../cloud/ranges";
import { finishWith, sequence } from "../../edit/operations/apply";
import { appendItem, setArgument } from "../../edit/operations/arguments";
import { whyLocked } from "../../edit/operations/rewrite";
import { type EditContext, type Operation, type Refusal, refuse } from "../../edit/operations/types";
import { allInstances, isRepeated, oneInstance } from "../../edit/suggest/reference-code";
import { isSettable } from "../../edit/suggest/slots";
import type { Path } from "../../hcl/ast";
import { literalValue } from "../../hcl/literal";
import { argumentName, attributeOf, pathText, valueAt } from "../../hcl/path";
import { type Code, expression, list, literal } from "../../hcl/print";
import { type Cidr, formatCidr } from "../../schema/ip";
import { instanceKeyIn, instanceKeysOf, keysReadBy } from "../../terraform/graph/instance-keys";
import type { Block, Reference } from "../../terraform/types";
import { layerOf } from "../blocks/layers";
import { type BoxArgument, boxArgumentOf, schemaFor } from "./box-argument";

/** What dropping a block would do. The same answer lights up the box and decides the drop. */
export interface DropResult {
  readonly kind: "accepted";
  readonly box: Block;
  /** The block refers to the box already, so there is nothing to write. */
  readonly isAlreadyIn: boolean;
  readonly operation: Operation;
}

/** A Google network has no range of its own, so its subnets take theirs from 10.0.0.0/8. */
const PRIVATE_RANGE: Cidr = { bits: 32, base: 10n << 24n, prefix: 8 };

/** The block's references that put it in a box of this kind. */
function referencesInto({ module }: EditContext, block: Block, container: ContainerType): Reference[] {
  return block.references.filter(
    ({ address, path }) =>
      containerOf(module.byAddress.get(address)) === container &&
      isContainmentArgument(container, argumentName(path)),
  );
}

/** With `many`, a list of every instance. */
function referenceTo(block: Block, box: Block, attribute: string, many = false): Code {
  if (many && isRepeated(box)) return expression(allInstances(box, attribute));
  const one = expression(oneInstance(block, box, attribute));
  return many ? list([one]) : one;
}

function refuseExpression(block: Block, path: Path): Refusal {
  return refuse(
    `${pathText(path)} of ${block.address} is an expression, so change it in the form or the code.`,
  );
}

function repetitionCode(block: Block): string {
  const value = (attributeOf(block.body, "count") ?? attributeOf(block.body, "for_each"))?.value;
  return value ? block.segment.text.slice(value.start, value.end) : "";
}

/** Whether the new box is sure to have each instance that a reference reads of the old one. */
function hasSameInstances(
  context: EditContext,
  block: Block,
  reference: Reference,
  box: Block,
  old: Block,
): boolean {
  if (!instanceKeyIn(reference) || repetitionCode(old) === repetitionCode(box)) return true;
  const needed = keysReadBy(context, block, reference) ?? instanceKeysOf(context, old);
  const available = new Set(instanceKeysOf(context, box));
  return needed !== undefined && needed.every((key) => available.has(key));
}

/** Keeps the attribute that was read, and an index such as `[count.index]` if the new box has that instance. */
function redirectReference(
  context: EditContext,
  block: Block,
  reference: Reference,
  box: Block,
): Operation | Refusal {
  const { path, whole, span, attribute = "id" } = reference;
  if (!whole) return refuseExpression(block, path);
  const old = context.module.byAddress.get(reference.address) ?? box;
  const rest = block.segment.text.slice(span.end, reference.expression.end);
  const alike = ["count", "for_each"].every(
    (name) => !attributeOf(old.body, name) === !attributeOf(box.body, name),
  );
  if (alike && hasSameInstances(context, block, reference, box, old))
    return setArgument(block.id, path, expression(box.address + rest));
  const many = reference.expression.kind === "splat";
  const notice =
    isRepeated(box) && !many
      ? `${pathText(path)} of ${block.address} is now ${oneInstance(block, box, attribute)}, as ${box.address} has other instances than ${old.address}.`
      : undefined;
  return sequence(
    "",
    setArgument(block.id, path, referenceTo(block, box, attribute, many)),
    finishWith({ notice }),
  );
}

function writeReference(
  block: Block,
  { path, attribute, list: isList }: BoxArgument,
  box: Block,
): Operation | Refusal {
  const value = valueAt(block.body, path);
  if (isList && value?.kind === "tuple")
    return appendItem(block.id, path, referenceTo(block, box, attribute));
  // A literal id is what a drop is meant to replace; an expression may be there for a reason.
  if (value && literalValue(value) === undefined) return refuseExpression(block, path);
  return setArgument(block.id, path, referenceTo(block, box, attribute, isList));
}

/** Sets arguments such as `location` from the box, unless they were given a value of their own. */
function sharedArguments(
  context: EditContext,
  block: Block,
  box: Block,
  container: ContainerType,
): Operation[] {
  const schema = schemaFor(context, block);
  return (container.shares ?? []).flatMap((name) => {
    const follows = block.references.some(
      ({ path, whole, address }) =>
        whole && pathText(path) === name && containerOf(context.module.byAddress.get(address)) === container,
    );
    const missing = isSettable(schema.attributes.get(name)) && !attributeOf(block.body, name);
    return follows || missing ? [setArgument(block.id, [name], referenceTo(block, box, name))] : [];
  });
}

/** The edits that make a block name one box, or `undefined` if it has no argument for that. */
function editsFor(
  context: EditContext,
  block: Block,
  box: Block,
  requiredOnly: boolean,
): (Operation | Refusal)[] | undefined {
  const container = containerOf(box);
  if (!container || !canNest(containerOf(block), container)) return undefined;
  const references = referencesInto(context, block, container);
  if (references.some(({ address }) => address === box.address)) return [];
  const named = new Set(references.map(({ address }) => address));
  const boxArgument = named.size === 1 ? undefined : boxArgumentOf(context, block, container);
  if (named.size > 1 && !boxArgument?.list)
    return [refuse(`${block.address} is in several boxes of this kind, so change that in its form.`)];
  if (named.size !== 1 && (!boxArgument || (requiredOnly && !boxArgument.required))) return undefined;
  const edits = boxArgument
    ? [writeReference(block, boxArgument, box)]
    : references.map((reference) => redirectReference(context, block, reference, box));
  return [...edits, ...sharedArguments(context, block, box, container)];
}

/** The ranges of the network's other subnets. */
function takenRanges(context: EditContext, subnet: Block, network: Block, container: ContainerType): Cidr[] {
  const isSibling = (block: Block): boolean =>
    block !== subnet &&
    containerOf(block) === containerOf(subnet) &&
    referencesInto(context, block, container).some(({ address }) => address === network.address);
  return context.module.blocks.filter(isSibling).flatMap((sibling) => cidrsOf(context, sibling));
}

/** Gives a subnet the next free range, unless it has one that fits or that is computed. */
function rangeEdits(context: EditContext, subnet: Block, network: Block): Operation[] {
  const [own, outer] = [containerOf(subnet), containerOf(network)];
  if (own?.level !== "subnet" || outer?.level !== "network" || !own.range) return [];
  const value = attributeOf(subnet.body, own.range.name)?.value;
  if (value && literalValue(value) === undefined) return [];
  const [old, taken] = [cidrsOf(context, subnet), takenRanges(context, subnet, network, outer)];
  const ranges = cidrsOf(context, network);
  // Several ranges can't be replaced by one.
  if (old.length > 1 || old.some((cidr) => fitsAmong(cidr, ranges, taken))) return [];
  const free = nextFreeRange(outer.range ? ranges : [PRIVATE_RANGE], taken);
  if (!free) return [];
  const notices = old.map(
    (cidr) => `${subnet.address} now has ${free}, as ${formatCidr(cidr)} doesn't fit in ${network.address}.`,
  );
  return [
    setArgument(subnet.id, [own.range.name], literal(own.range.list ? [free] : free)),
    finishWith({ notice: notices[0] }),
  ];
}

/**
 * Puts a block in the innermost of some nested boxes that it has an argument for, and makes what it
 * says of the outer ones agree. `boxes` go from the inside out. Without such a box it gives `undefined`.
 */
export function putInBox(
  context: EditContext,
  block: Block,
  boxes: readonly Block[],
): DropResult | Refusal | undefined {
  if (layerOf(block) !== "infrastructure") return undefined;
  for (const [index, box] of boxes.entries()) {
    const own = editsFor(context, block, box, false);
    if (!own) continue;
    const outer = boxes.slice(index + 1).flatMap((around) => editsFor(context, block, around, true) ?? []);
    const edits = [...own, ...outer, ...(own.length > 0 ? rangeEdits(context, block, box) : [])];
    const refusal =
      edits.length > 0 ? (whyLocked(block) ?? edits.find((edit) => typeof edit !== "function")) : undefined;
    const steps = edits.filter((edit) => typeof edit === "function");
    return (
      refusal ?? {
        kind: "accepted",
        box,
        isAlreadyIn: own.length === 0,
        operation: sequence(`Move ${block.address} into ${box.address}`, ...steps),
      }
    );
  }
  return undefined;
}
