/** What the preview adds to a module's own blocks: which have no instance, and what is in the expanded calls. */
import { containerOf } from "../../cloud/container-table";
import { memoize } from "../../terraform/cache";
import { keyText } from "../../terraform/preview/addresses";
import { sameItems } from "../../terraform/preview/equality";
import { iterationsOf, sizeOfExpansion } from "../../terraform/preview/expansion";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Block, BlockId } from "../../terraform/types";
import { isAuxiliary } from "./auxiliary";
import { summaryRowsOf } from "./call-summary";
import { resolvedLinks } from "./links";
import { type OriginLinks, originLinksOf } from "./origin-links";
import { mayRepeat, type Structure } from "./structure";
import type { NodeId } from "./types";

/** A block, or one instance of a block, of the open module or of a module in an expanded call. */
export interface Member {
  readonly id: NodeId;
  /** Its address from the open module. */
  readonly key: string;
  readonly block: Block;
  readonly module: ModuleInstance;
  /** Set if it stands for one instance of a repeated block. */
  readonly position: number | undefined;
  /** The box of the call that it is in. Undefined for a block of the open module. */
  readonly call: NodeId | undefined;
  readonly absent: boolean;
  /** Set for a call whose module is installed. */
  readonly summaryRows: number | undefined;
  readonly expanded: boolean;
  readonly links: OriginLinks | undefined;
}

export interface Members {
  readonly list: readonly Member[];
  /** How many blocks inside expanded calls have no instance. */
  readonly absentInside: number;
}

export interface MemberOptions {
  /** The keys of the calls to expand. */
  readonly expanded: ReadonlySet<string>;
  /** List blocks that have no instance too. */
  readonly withAbsent: boolean;
}

/** A network or a subnet with more instances than this is one box. Of a call, the first so many are drawn. */
export const MAX_BOXES_OF_A_BLOCK = 12;
/** Once this many blocks are drawn from inside calls, further calls stay closed. */
export const MAX_MEMBERS = 2000;

/** What a node inside a call counts its id and key from. */
interface Prefix {
  readonly id: string;
  readonly key: string;
}

function extended(prefix: Prefix, text: string): Prefix {
  return { id: prefix.id + encodeURIComponent(text), key: prefix.key + text };
}

/** The id of a node inside a call starts with the call's, so that it lasts through a rename. */
export function isInnerId(id: NodeId): boolean {
  return id.startsWith("in:");
}

/** The address within its own module of the card with an id. */
export function innerAddressOf(id: NodeId): string {
  return decodeURIComponent(id.split(".").slice(-2).join("."));
}

/** Data sources are left out: a call's box shows what the module builds. */
export function builtBlocksOf(module: ModuleInstance): Block[] {
  return module.context
    .addressesIn(module.dir)
    .flatMap((address) => (address.startsWith("data.") ? [] : module.layersAt(address).slice(0, 1)));
}

/** About how many cards and boxes a module instance draws. */
export function nodeCountOf(module: ModuleInstance): number {
  return builtBlocksOf(module).reduce((sum, block) => {
    const size = isAuxiliary(block) ? 0 : sizeOfExpansion(module.expansionOf(block.address));
    return sum + (containerOf(block) && size <= MAX_BOXES_OF_A_BLOCK ? size : Math.min(size, 1));
  }, 0);
}

class MemberList {
  readonly list: Member[] = [];
  absentInside = 0;
  #inside = 0;

  constructor(private readonly options: MemberOptions) {}

  /** `inside` is what the blocks in it count from, if it is a call. */
  add(module: ModuleInstance, block: Block, node: Prefix, call: NodeId | undefined, inside = node): void {
    const { address } = block;
    const absent = sizeOfExpansion(module.expansionOf(address)) === 0;
    if (absent && call !== undefined) this.absentInside++;
    if (absent && call !== undefined && !this.options.withAbsent) return;
    const summaryRows = block.kind === "module" ? summaryRowsOf(module, address) : undefined;
    const expanded =
      summaryRows !== undefined &&
      !absent &&
      this.options.expanded.has(node.key) &&
      this.#inside < MAX_MEMBERS;
    const links = call === undefined ? undefined : originLinksOf(module, address);
    const member = {
      ...node,
      block,
      module,
      position: undefined,
      call,
      absent,
      summaryRows,
      expanded,
      links,
    };
    const boxes = call !== undefined && containerOf(block) ? module.instancesOf(address) : [];
    if (boxes.length === 0 || boxes.length > MAX_BOXES_OF_A_BLOCK) this.#push(member);
    else {
      for (const [position, { key }] of boxes.entries()) {
        const own = key === undefined ? {} : { ...extended(node, keyText({ key })), position };
        this.#push({ ...member, ...own });
      }
    }
    if (expanded) this.#addInstances(member, inside);
  }

  #push(member: Member): void {
    this.list.push(member);
    if (member.call !== undefined) this.#inside++;
  }

  #addInstances(call: Member, inside: Prefix): void {
    const iterations = iterationsOf(call.module.expansionOf(call.block.address));
    for (const [position, iteration] of iterations.slice(0, MAX_BOXES_OF_A_BLOCK).entries()) {
      const module = call.module.moduleAt(call.block.address, iteration);
      if (!module) continue;
      const prefix = extended(inside, keyText({ key: iteration.key }));
      const hasBox = iterations.length > 1;
      if (hasBox) {
        const plain = { summaryRows: undefined, expanded: false, links: undefined };
        this.#push({ ...call, ...prefix, ...plain, position, call: call.id });
      }
      for (const block of builtBlocksOf(module))
        this.add(module, block, extended(prefix, `.${block.address}`), hasBox ? prefix.id : call.id);
    }
  }
}

/** The only blocks of the open module that the preview is asked about, unless a call is expanded. */
const callsAndRepeatedOf = memoize(({ module }: Structure) =>
  [...module.byAddress.values()].filter(
    (block) => block.kind === "module" || mayRepeat(block) || module.overrides.has(block.address),
  ),
);

const readersOf = memoize(({ module, dependencies }: Structure) =>
  [...dependencies].flatMap(([id, own]) => {
    const block = module.byId.get(id);
    const calls = resolvedLinks(own)
      .map(({ target }) => target)
      .filter((target) => module.byId.get(target)?.kind === "module");
    return block && calls.length > 0 ? [{ block, calls }] : [];
  }),
);

/** `structure` must come from syntax alone. */
export function membersOf(structure: Structure, instance: ModuleInstance, options: MemberOptions): Members {
  const members = new MemberList(options);
  for (const block of callsAndRepeatedOf(structure)) {
    const { id, address: key } = block;
    members.add(instance, block, { id, key }, undefined, { id: `in:${id}`, key });
  }
  const expanded = new Set<BlockId>(members.list.flatMap(({ id, expanded: open }) => (open ? [id] : [])));
  const byId = new Map(members.list.map((member) => [member.id, member]));
  for (const { block, calls } of expanded.size > 0 ? readersOf(structure) : []) {
    if (!calls.some((id) => expanded.has(id))) continue;
    const { id, address: key } = block;
    const plain = {
      position: undefined,
      call: undefined,
      absent: false,
      summaryRows: undefined,
      expanded: false,
    };
    const member = byId.get(id) ?? { id, key, block, module: instance, ...plain };
    byId.set(id, { ...member, links: originLinksOf(instance, key) });
  }
  return { list: [...byId.values()], absentInside: members.absentInside };
}

export function sameMembers(a: Members, b: Members): boolean {
  const same = (first: Member, second: Member): boolean =>
    sameItems(Object.values(first), Object.values(second));
  return a.absentInside === b.absentInside && sameItems(a.list, b.list, same);
}
