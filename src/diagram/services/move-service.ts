/** Putting a service of the architecture in a subnet or a network. */
import { containerOf, isContainmentArgument } from "../../cloud/container-table";
import type { ArchitectureNode, Box } from "../../cloud/architecture/model/types";
import { after, finishWith, sequence } from "../../edit/operations/apply";
import { findBlock } from "../../edit/operations/rewrite";
import { type EditContext, type Operation, type Refusal, refuse } from "../../edit/operations/types";
import { argumentName } from "../../hcl/path";
import { keyText } from "../../terraform/preview/addresses";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { outputFor } from "../../edit/suggest/call-outputs";
import { instanceIn } from "../operations/box-change";
import { conflictNotice } from "../operations/conflict-notice";
import { type Box as Target, type DropResult, putInBox } from "../operations/put-in-box";
import {
  blockAddressOf,
  elementsById,
  holdersOf,
  type Model,
  type Source,
  sourceIn,
  sourcesAt,
} from "./sources";

/** The subnet or network, and then the network around it. */
export function placesAround({ architecture }: Model, id: string | undefined): Box[] {
  const boxes = elementsById(architecture);
  const box = boxes.get(id ?? "");
  if (box?.kind !== "subnet" && box?.kind !== "network") return [];
  const around = boxes.get(box.parent ?? "");
  return around?.kind === "network" ? [box, around] : [box];
}

/** A box is one instance, so the reference names that one: by its key, or through a call's output. */
function targetOf(model: Model, open: ModuleInstance, box: Box): Target[] {
  const [source] = sourcesAt(model, box.instances);
  const own = sourceIn(open, source);
  const instance = source?.instance;
  if (!source || !own || !instance) return [];
  const { block } = source;
  if (own === source && instance.key === undefined) return [block];
  const codeFor = (attribute: string): string | undefined =>
    own === source
      ? `${block.address}${keyText(instance)}.${attribute}`
      : outputFor(open, instance, attribute);
  return [
    {
      ...block,
      id: box.id,
      address: box.id,
      inCall: { instance, call: own.block.address, outputFor: codeFor },
    },
  ];
}

function namesBoxOfKind(block: Block, target: Target | undefined): boolean {
  const container = containerOf(target);
  return (
    !!container && block.references.some(({ path }) => isContainmentArgument(container, argumentName(path)))
  );
}

/** The block that says where a service is: its own, its call, or a part such as an interface or a subnet group. */
function holderOf(
  model: Model,
  open: ModuleInstance,
  node: ArchitectureNode,
  target: Target | undefined,
): Source | undefined {
  const main = sourceIn(open, sourcesAt(model, node.instances)[0]);
  const parts = sourcesAt(model, node.parts).filter(
    ({ module, block }) => module === open && block.kind === "resource",
  );
  const isNamedByMain = ({ block }: Source): boolean =>
    main?.block.references.some(({ address }) => address === block.address) === true;
  return (
    [...(main ? [main] : []), ...parts.filter(isNamedByMain)].find(({ block }) =>
      namesBoxOfKind(block, target),
    ) ?? main
  );
}

export function isIn(node: ArchitectureNode, [box]: readonly Box[], model: Model): boolean {
  if (!box) return true;
  const own = [node.parent, ...node.subnets].flatMap((id) => placesAround(model, id));
  return own.includes(box);
}

/** What letting a node go over some places would do. The same answer lights up the box and decides the drop. */
export function planServiceMove(
  context: EditContext,
  model: Model,
  open: ModuleInstance,
  node: ArchitectureNode,
  places: readonly Box[],
): { readonly kind: "move"; readonly box: Box; readonly operation: Operation } | Refusal {
  const targets = places.flatMap((box) => targetOf(model, open, box));
  const holder = holderOf(model, open, node, targets[0]);
  const block = holder && context.module.byAddress.get(holder.block.address);
  const result = block && putInBox({ ...context, instance: open }, block, targets);
  if (result?.kind === "refusal") return result;
  const box = result && boxOf(places, targets, result);
  if (!block || !result || !box || result.isAlreadyIn || isIn(node, [box], model))
    return refuse(`${block?.address ?? node.name} has no argument that puts it in ${places[0]?.name}.`);
  const others = (holder ? (holdersOf(model).get(blockAddressOf(holder)) ?? []) : []).flatMap((other) =>
    other === node ? [] : [other.name],
  );
  const sentences = [
    `${block.address} now refers to ${box.id}.`,
    others.length > 0 && `It also builds ${listed(others)}.`,
  ];
  const operation: Operation = (before) => {
    const outcome = result.operation(before);
    if (outcome.kind === "refusal") return outcome;
    const notice = [...sentences, conflictNotice(before, after(before, outcome), [block.address])]
      .filter(Boolean)
      .join(" ");
    return sequence(outcome.label, () => outcome, finishWith({ notice }))(before);
  };
  return { kind: "move", box, operation };
}

function boxOf(places: readonly Box[], targets: readonly Target[], { box }: DropResult): Box | undefined {
  return places.length === targets.length ? places[targets.indexOf(box)] : undefined;
}

/** What dropping a block that was just added to the root does. The same answer lights up the box and decides the drop. */
export function planDrop(
  context: EditContext,
  model: Model,
  root: ModuleInstance,
  address: string,
  places: readonly Box[],
): { readonly box?: Box | undefined; readonly operation: Operation } {
  const block = findBlock(context, address);
  if (block.kind === "refusal") return { operation: () => block };
  const targets = places.flatMap((box) => targetOf(model, root, box));
  const result = putInBox({ ...context, instance: instanceIn(context, { instance: root }) }, block, targets);
  if (result?.kind === "refusal") return { operation: () => result };
  if (result) return { box: boxOf(places, targets, result), operation: result.operation };
  return {
    operation: finishWith({
      notice: places[0] && `${address} has no argument that puts it in ${places[0].name}.`,
    }),
  };
}
