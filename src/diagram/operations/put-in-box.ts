import { isContainmentArgument, type ContainerType, canNest, containerOf } from "../../cloud/container-table";
import { networkOf, rangesOf } from "../../cloud/networks";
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
import { instanceKeyIn } from "../../terraform/graph/instance-keys";
import { contentsOf } from "../../terraform/preview/contents";
import { iterationsOf } from "../../terraform/preview/expansion";
import { evaluateIn, samplesOf, valuesAt } from "../../terraform/preview/read";
import { referencedBy } from "../../terraform/preview/tracing";
import type { ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import type { Block, Reference } from "../../terraform/types";
import { plainText } from "../blocks/card-values";
import { layerOf } from "../blocks/layers";
import { type BoxArgument, boxArgumentOf, schemaFor } from "./box-argument";

/** A block of the open module, or one instance of a network or a subnet, as inside a call, with its node's id and key. */
export interface Box extends Block {
  readonly inCall?: {
    readonly instance: ResourceInstance;
    /** The address of the open module's call. */
    readonly call: string;
    readonly outputFor: (attribute: string) => string | undefined;
  };
}

interface DropContext extends EditContext {
  readonly instance: ModuleInstance;
}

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

function isCall(address: string): boolean {
  return address.startsWith("module.");
}

/** The addresses of the boxes that a reference names. Through a call, or to compare with one instance, those are instances. */
function namedBy({ instance }: DropContext, block: Block, reference: Reference, box: Box): string[] {
  const { address, path } = reference;
  if (!isCall(address) && !box.inCall) return [address];
  const read = valuesAt(instance, block.address, path).flatMap(referencedBy);
  // An item of a set has no path in the argument's value.
  const origins = read.length > 0 ? read : referencedBy(evaluateIn(instance, reference.expression));
  return origins.length > 0 ? origins.map((origin) => origin.address) : [address];
}

function cidrsOf({ instance }: DropContext, box: Box): Cidr[] {
  const instances = box.inCall ? [box.inCall.instance] : samplesOf(instance, box.address);
  return [...new Map(instances.flatMap(rangesOf).map(({ cidr }) => [formatCidr(cidr), cidr])).values()];
}

/** The block's references that put it in a box of this kind. */
function referencesInto({ module }: EditContext, block: Block, container: ContainerType): Reference[] {
  return block.references.filter(
    ({ address, path }) =>
      (containerOf(module.byAddress.get(address)) === container || isCall(address)) &&
      isContainmentArgument(container, argumentName(path)),
  );
}

/** Sets or adds a reference to a box. With `many`, it is a list of every instance. */
function writeBox(
  write: (code: Code) => Operation,
  block: Block,
  box: Box,
  attribute: string,
  many = false,
): Operation | Refusal {
  const { inCall } = box;
  if (many && !inCall && isRepeated(box)) return write(expression(allInstances(box, attribute)));
  const one = inCall ? inCall.outputFor(attribute) : oneInstance(block, box, attribute);
  if (one === undefined)
    return refuse(
      `No output of ${inCall?.call} gives the ${attribute} of ${box.address}, so ${block.address} can't refer to it.`,
    );
  return write(many ? list([expression(one)]) : expression(one));
}

function setting(block: Block, path: Path): (code: Code) => Operation {
  return (code) => setArgument(block.id, path, code);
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

function instanceKeysOf({ instance }: DropContext, { address }: Block): (string | undefined)[] {
  return iterationsOf(instance.expansionOf(address)).map(({ key }) => key?.toString());
}

/** Whether the new box is sure to have each instance that a reference reads of the old one. */
function hasSameInstances(
  context: DropContext,
  block: Block,
  reference: Reference,
  box: Block,
  old: Block,
): boolean {
  const key = instanceKeyIn(reference);
  if (!key || repetitionCode(old) === repetitionCode(box)) return true;
  const iterations = iterationsOf(context.instance.expansionOf(block.address));
  const read = iterations.map((iteration) => plainText(evaluateIn(context.instance, key, iteration)));
  const needed = read.length === 0 || read.includes(undefined) ? instanceKeysOf(context, old) : read;
  const available = new Set(instanceKeysOf(context, box));
  return needed.every((each) => each !== undefined && available.has(each));
}

/** From or to a box inside a call, no part of the old reference can be kept. */
function replaceReference(
  context: DropContext,
  block: Block,
  reference: Reference,
  box: Box,
  container: ContainerType,
): Operation | Refusal {
  const { path, whole, expression: old } = reference;
  const isList = typeof path.at(-1) === "string" && boxArgumentOf(context, block, container)?.list === true;
  // One box must not silently take the place of several.
  const isSpread = isList || /\b(count|each)\./.test(block.segment.text.slice(old.start, old.end));
  if (!whole || isSpread) return refuseExpression(block, path);
  return writeBox(setting(block, path), block, box, container.through[argumentName(path)] ?? "id");
}

/** Keeps the attribute that was read, and an index such as `[count.index]` if the new box has that instance. */
function redirectReference(
  context: DropContext,
  block: Block,
  reference: Reference,
  box: Box,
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
  const write = (code: Code): Operation =>
    sequence("", setArgument(block.id, path, code), finishWith({ notice }));
  return writeBox(write, block, box, attribute, many);
}

function writeReference(
  block: Block,
  { path, attribute, list: isList }: BoxArgument,
  box: Box,
): Operation | Refusal {
  const value = valueAt(block.body, path);
  if (isList && value?.kind === "tuple")
    return writeBox((code) => appendItem(block.id, path, code), block, box, attribute);
  // A literal id is what a drop is meant to replace; an expression may be there for a reason.
  if (value && literalValue(value) === undefined) return refuseExpression(block, path);
  return writeBox(setting(block, path), block, box, attribute, isList);
}

/** Sets arguments such as `location` from the box, unless they were given a value of their own. */
function sharedArguments(
  context: DropContext,
  block: Block,
  box: Box,
  container: ContainerType,
): Operation[] {
  const schema = schemaFor(context, block);
  return (container.shares ?? []).flatMap((name) => {
    const follows = block.references.some(
      ({ path, whole, address }) =>
        whole && pathText(path) === name && containerOf(context.module.byAddress.get(address)) === container,
    );
    const missing = isSettable(schema.attributes.get(name)) && !attributeOf(block.body, name);
    const edit = follows || missing ? writeBox(setting(block, [name]), block, box, name) : undefined;
    return typeof edit === "function" ? [edit] : [];
  });
}

/** The edits that make a block name one box, or `undefined` if it has no argument for that. */
function editsFor(
  context: DropContext,
  block: Block,
  box: Box,
  requiredOnly: boolean,
): (Operation | Refusal)[] | undefined {
  const container = containerOf(box);
  if (!container || !canNest(containerOf(block), container)) return undefined;
  const references = referencesInto(context, block, container);
  const named = new Set(references.flatMap((reference) => namedBy(context, block, reference, box)));
  if (named.has(box.inCall?.instance.address ?? box.address)) return [];
  const boxArgument = named.size === 1 ? undefined : boxArgumentOf(context, block, container);
  if (named.size > 1 && !boxArgument?.list)
    return [refuse(`${block.address} is in several boxes of this kind, so change that in its form.`)];
  if (named.size !== 1 && (!boxArgument || (requiredOnly && !boxArgument.required))) return undefined;
  const edits = boxArgument
    ? [writeReference(block, boxArgument, box)]
    : references.map((reference) =>
        box.inCall || isCall(reference.address)
          ? replaceReference(context, block, reference, box, container)
          : redirectReference(context, block, reference, box),
      );
  // What a call doesn't give of an outer box is left for the user to fill in.
  if (requiredOnly && box.inCall && edits.some((edit) => typeof edit !== "function")) return undefined;
  return [...edits, ...sharedArguments(context, block, box, container)];
}

/** The ranges of the network's other subnets. */
function takenRanges(context: DropContext, subnet: Block, network: Box, container: ContainerType): Cidr[] {
  const inner = network.inCall?.instance;
  const isSibling = (block: Block): boolean =>
    block !== subnet &&
    containerOf(block) === containerOf(subnet) &&
    referencesInto(context, block, container).some((reference) =>
      namedBy(context, block, reference, network).includes(inner?.address ?? network.address),
    );
  const inCall = (inner ? contentsOf(inner.module).instances : []).filter(
    (each) => containerOf(each.block) === containerOf(subnet) && networkOf(each)?.address === inner?.address,
  );
  return [
    ...context.module.blocks.filter(isSibling).flatMap((sibling) => cidrsOf(context, sibling)),
    ...inCall.flatMap(rangesOf).map(({ cidr }) => cidr),
  ];
}

/** Gives a subnet the next free range, unless it has one that fits or that is computed. */
function rangeEdits(context: DropContext, subnet: Block, network: Box): Operation[] {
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
  context: DropContext,
  block: Block,
  boxes: readonly Box[],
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
