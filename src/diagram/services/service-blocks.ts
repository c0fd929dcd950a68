/** Deleting and duplicating nodes and boxes of the architecture, with the parts that nothing else needs. */
import { deleteLinks, withoutLink } from "../../edit/intents/delete-links";
import { after, finishWith, sequence } from "../../edit/operations/apply";
import { duplicate } from "../../edit/operations/clipboard";
import { deleteBlocks, describeBlocks } from "../../edit/operations/delete-blocks";
import { whyLocked } from "../../edit/operations/rewrite";
import { type Operation, type Refusal, refuse } from "../../edit/operations/types";
import { Site } from "../../edit/services/draft/site";
import { edgesTo } from "../../terraform/graph/edges";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block, Module, Reference } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";
import {
  blockAddressOf,
  type Element,
  holdersOf,
  type Model,
  type Source,
  sourceIn,
  sourcesAt,
} from "./sources";

const MAX_NAMED = 8;

function isUse({ role, path }: Reference): boolean {
  return role === "value" && path[0] !== "depends_on";
}

/** A listener is attached to its balancer: one of its own arguments is that, and it can't exist without it. */
function isAttachment(reference: Reference): boolean {
  return isUse(reference) && reference.whole && reference.path.length === 1;
}

/** Whether a reference can go with the block that it names, so that it is no reason to keep that. */
type IsLink = (holder: Block, reference: Reference) => boolean;

/**
 * Of some parts, those that are attached to one of `blocks`, or that only those use. A role that another
 * service uses stays, and so do its policies.
 */
function ownParts(
  module: Module,
  blocks: readonly Block[],
  parts: ReadonlySet<Block>,
  isLink?: IsLink,
): Block[] {
  const own = new Set(blocks);
  const withAttached = (start: Block): Set<Block> => {
    const all = new Set([start]);
    for (const { address } of all)
      for (const { from, reference } of edgesTo(module, address))
        if (parts.has(from) && isAttachment(reference)) all.add(from);
    return all;
  };
  const isUnused = (group: ReadonlySet<Block>): boolean =>
    [...group].every(({ address }) =>
      edgesTo(module, address).every(
        ({ from, holder, reference }) =>
          own.has(from) || group.has(from) || reference.role === "address" || isLink?.(holder, reference),
      ),
    );
  for (const block of blocks) for (const attached of withAttached(block)) own.add(attached);
  for (let before = 0; before < own.size; ) {
    before = own.size;
    for (const { address } of [...own].flatMap(({ references }) => references.filter(isUse))) {
      const part = module.byAddress.get(address);
      const group = part && parts.has(part) && !own.has(part) ? withAttached(part) : undefined;
      if (group && isUnused(group)) for (const member of group) own.add(member);
    }
  }
  return [...own].slice(blocks.length);
}

export interface ServiceBlocks {
  readonly kind: "blocks";
  readonly main: readonly Block[];
  /** The parts that nothing else needs. */
  readonly parts: readonly Block[];
  /** The addresses of the other parts. */
  readonly shared: readonly string[];
  /** The other nodes that the same blocks build. */
  readonly siblings: readonly Element[];
}

/** The blocks that make some nodes or boxes. `open` is the instance of `module`, which is being edited. */
export function blocksOfServices(
  module: Module,
  model: Model,
  open: ModuleInstance,
  elements: readonly Element[],
  isLink?: IsLink,
): ServiceBlocks | Refusal {
  const holders = holdersOf(model);
  const othersOf = (source: Source): Element[] =>
    (holders.get(blockAddressOf(source)) ?? []).filter((holder) => !elements.includes(holder));
  const [main, siblings] = [new Set<Block>(), new Set<Element>()];
  for (const source of sourcesAt(
    model,
    elements.flatMap(({ instances }) => instances),
  )) {
    const own = sourceIn(open, source);
    const block = own && module.byAddress.get(own.block.address);
    if (!own || !block) return refuse(`${blockAddressOf(source)} is not in the open module.`);
    if (main.has(block)) continue;
    const others = othersOf(own);
    if (own !== source && others.length > 0) {
      const names = listed([...new Set(others.map(({ name }) => name))]);
      return refuse(
        `${source.block.address} is in ${block.address}, which also builds ${names}. Change that call's inputs, or edit it in its module.`,
      );
    }
    main.add(block);
    for (const other of others) siblings.add(other);
  }
  if (main.size === 0) return refuse(`No block stands for ${listed(elements.map(({ name }) => name))}.`);

  const folded = sourcesAt(
    model,
    [...elements, ...siblings].flatMap(({ parts }) => parts),
  ).filter((part) => part.module === open);
  const candidates = folded.flatMap((part) => {
    const block = module.byAddress.get(part.block.address);
    return block && !whyLocked(block) && othersOf(part).every((other) => siblings.has(other)) ? [block] : [];
  });
  const parts = ownParts(module, [...main], new Set(candidates), isLink);
  const shared = new Set(folded.map(({ block }) => block.address));
  for (const { address } of parts) shared.delete(address);
  return { kind: "blocks", main: [...main], parts, shared: [...shared], siblings: [...siblings] };
}

function idsOf({ main, parts }: ServiceBlocks): string[] {
  return [...main, ...parts].map(({ id }) => id);
}

function namesOf(blocks: readonly Block[]): string {
  return listed(
    blocks.map(({ address }) => address),
    MAX_NAMED,
  );
}

/** "Deleted a, with 2 parts: b and c." The parts are out of sight, so each gesture on them says so. */
export function describeServices(verb: string, { main, parts }: ServiceBlocks): string {
  return `${verb} ${namesOf(main)}${parts.length > 0 ? `, with ${counted(parts.length, "part")}: ${namesOf(parts)}` : ""}.`;
}

/** The blocks of a module that are other nodes or boxes than these. */
function otherServices(model: Model, open: ModuleInstance, elements: readonly Element[]): Set<string> {
  const addressesOf = (some: readonly Element[]): string[] =>
    sourcesAt(
      model,
      some.flatMap(({ instances }) => instances),
    ).flatMap((source) => sourceIn(open, source)?.block.address ?? []);
  const all = new Set(addressesOf([...model.architecture.nodes, ...model.architecture.boxes]));
  for (const address of addressesOf(elements)) all.delete(address);
  return all;
}

/** What taking out the links did to the blocks that weren't to be deleted anyway. */
function describeLinks(before: Module, now: Module, gone: ReadonlySet<string>): string[] {
  const others = before.blocks.filter(({ address }) => !gone.has(address) && before.byAddress.has(address));
  const textOf = (block: Block | undefined): string | undefined => block?.segment.text.trim();
  const deleted = others.filter(({ address }) => !now.byAddress.has(address));
  const changed = others.filter(
    ({ address }) =>
      now.byAddress.has(address) &&
      textOf(now.byAddress.get(address)) !== textOf(before.byAddress.get(address)),
  );
  return [
    ...(deleted.length > 0 ? [`Its connections went too: ${namesOf(deleted)}.`] : []),
    ...(changed.length > 0 ? [`Took it out of ${namesOf(changed)}.`] : []),
  ];
}

export function deleteServices(model: Model, open: ModuleInstance, elements: readonly Element[]): Operation {
  return (context) => {
    // What names a network or a subnet is in it, and not just connected to it.
    const hasLinks = elements.every((element) => "subnets" in element);
    const services = otherServices(model, open, elements);
    const isLink: IsLink = (holder, reference) =>
      hasLinks && withoutLink(context, holder, reference, services) !== undefined;
    const blocks = blocksOfServices(context.module, model, open, elements, isLink);
    if (blocks.kind === "refusal") return blocks;
    const { main, parts, shared, siblings } = blocks;
    const gone = new Set([...main, ...parts].map(({ address }) => address));
    const unlinked = deleteLinks(new Site(open), hasLinks ? gone : new Set(), services)(context);
    if (unlinked.kind === "refusal") return unlinked;
    const { module } = after(context, unlinked);
    const kept = shared.filter((address) => module.byAddress.has(address));
    const sentences = [
      describeServices("Deleted", blocks),
      siblings.length > 0 && `The same code also built ${listed(siblings.map(({ name }) => name))}.`,
      ...describeLinks(context.module, module, gone),
      kept.length > 0 && `Kept ${listed(kept)}, which other blocks may need.`,
    ];
    const notice = sentences.filter(Boolean).join(" ");
    return sequence(
      `Delete ${describeBlocks(main)}`,
      finishWith({ notice }),
      () => unlinked,
      deleteBlocks([...gone].filter((address) => module.byAddress.has(address))),
    )(context);
  };
}

export function duplicateServices(
  model: Model,
  open: ModuleInstance,
  elements: readonly Element[],
): Operation {
  return (context) => {
    const blocks = blocksOfServices(context.module, model, open, elements);
    if (blocks.kind === "refusal") return blocks;
    const copied = duplicate(idsOf(blocks))(context);
    if (copied.kind === "refusal") return copied;
    // The copies come in the order of the originals.
    const originals = context.module.blocks.filter(
      (block) => blocks.main.includes(block) || blocks.parts.includes(block),
    );
    const select = copied.select?.filter((_, index) =>
      blocks.main.some((block) => block === originals[index]),
    );
    return {
      ...copied,
      select,
      notice: blocks.parts.length > 0 ? describeServices("Duplicated", blocks) : undefined,
    };
  };
}
