/** What an arrow between two services can mean. Each cloud has a table of these. */
import type { Item } from "../../../cloud/architecture/model/items";
import { follow, read, textOf } from "../../../cloud/architecture/model/paths";
import { listeningPorts, networkOf } from "../../../cloud/architecture/model/services";
import type { Path } from "../../../cloud/architecture/model/table";
import { CannotWrite, type Draft } from "../../services/draft/draft";
import { placeWithin } from "../../services/draft/networks";
import { Part } from "../../services/draft/parts";
import { type Piece, textOfPiece } from "../../services/draft/snippets";

export const ACTIONS = ["allow", "send", "read", "write", "trigger"] as const;
export type Action = (typeof ACTIONS)[number];

/** One end of an arrow: the instances of a service that are drawn as one node. */
export interface End {
  readonly part: Part;
  /** The first of them. */
  readonly item: Item;
  /** The word for it in the names of new blocks. */
  readonly label: string;
}

export interface Opening {
  readonly draft: Draft;
  readonly to: End;
  readonly port: number;
  /** The name for blocks that only this flow needs: `web_reads_assets`. */
  readonly label: string;
}

export interface Pair extends Opening {
  readonly from: End;
}

interface Common {
  /** Types as the architecture's tables have them. */
  readonly to: readonly string[];
  /** The usual port, where the user may choose another. */
  readonly port?: (target: Item) => number;
}

interface ServiceIntent extends Common {
  readonly action: Action;
  readonly from: readonly string[];
  /** In place of "read" or "read and write". */
  readonly verb?: string;
  /** It writes, and may not read. */
  readonly onlyWrites?: boolean;
  /** A trigger that works through a role makes an access flow too: the sender's, or the receiver's. */
  readonly grants?: "forward" | "back";
  readonly applies?: (source: Item, target: Item) => boolean;
  readonly write: (pair: Pair) => void;
  /**
   * Takes back a setting that no rule or reference stands for, before the rest of the flow is deleted. It may give the
   * addresses of blocks that must stay as they are, since something else needs them.
   */
  readonly undo?: (pair: Pair) => readonly string[] | void;
}

interface InternetIntent extends Common {
  readonly action: "allow";
  readonly from: "internet";
  readonly write: (opening: Opening) => void;
  readonly undo?: (opening: Opening) => readonly string[] | void;
}

export type Intent = ServiceIntent | InternetIntent;

const GENERIC = /^(this|main|default|example|primary)$/;

/** `other` is the other end, from which it must differ. */
export function labelOf({ block, module, type }: Item, other?: Item): string {
  const ownName = block.name === other?.block.name ? undefined : block.name;
  const callName = module === other?.module ? undefined : module.call?.address.slice("module.".length);
  const telling = [ownName, callName].find((name) => name !== undefined && !GENERIC.test(name));
  const words = type.split("_");
  const sort = type === other?.type ? block.name : words.slice(words.length > 2 ? -1 : 0).join("_");
  return (telling ?? sort).replaceAll("-", "_");
}

const LINK_WORDS: Readonly<Record<Action, string>> = {
  allow: "to",
  send: "to",
  read: "reads",
  write: "writes",
  trigger: "triggers",
};

export function pairLabel(action: Action, from: Item | "internet", to: Item): string {
  const [source, target] = from === "internet" ? [from, labelOf(to)] : [labelOf(from, to), labelOf(to, from)];
  return `${source}_${LINK_WORDS[action]}_${target}`;
}

/** The port that a service is known to listen on, or else `fallback`. */
export function usualPort(fallback: number): (target: Item) => number {
  return (target) => listeningPorts(target)?.find(({ unknown }) => !unknown)?.from ?? fallback;
}

/** What a path leads to from a part, one part for each block. */
export function partsAt(draft: Draft, { items }: Part, paths: Path | readonly Path[] | undefined): Part[] {
  const found = items.flatMap((item) => follow(item, paths)).map(({ item }) => item);
  return [...new Set(found.map(({ configAddress }) => configAddress))].flatMap(
    (address) =>
      Part.of(
        draft,
        found.filter((item) => item.configAddress === address),
      ) ?? [],
  );
}

/** Whether another service than `end` has this group or identity. */
export function isShared(
  draft: Draft,
  part: Part,
  end: End,
  pathsOf: (item: Item) => readonly Path[] | undefined,
): boolean {
  return draft.site.items.all.some(
    (other) =>
      other.configAddress !== end.item.configAddress &&
      follow(other, pathsOf(other)).some(({ item }) => part.items.includes(item)),
  );
}

/**
 * Where a service names its groups or its account: of the paths that the architecture reads them by, the one that
 * is in use, or else the first whose block exists.
 */
export function slotOf(
  draft: Draft,
  { part, item }: End,
  paths: readonly Path[] = [],
): { holder: Part; argument: string } {
  const slots = paths.flatMap((path) => {
    const steps = path.split(" ");
    const [holder] = partsAt(draft, part, steps.slice(0, -1).join(" "));
    const argument = steps.at(-1)?.split(":").at(-1) ?? "";
    const isUsed = read(item, path).length > 0;
    const hasParent = argument.includes(".") && holder?.has(argument.split(".")[0] ?? "");
    return holder ? [{ holder, argument, rank: isUsed ? 0 : hasParent ? 1 : 2 }] : [];
  });
  const [best] = slots.sort((a, b) => a.rank - b.rank);
  if (!best) throw new CannotWrite(`The settings of ${part.address} are not defined in this project.`);
  return best;
}

/** Adds the blocks that only this flow needs, and returns their name. */
export function add({ draft, label }: Opening, blocks: Piece): string {
  return draft.add(label, (inner) => textOfPiece(inner, blocks));
}

/** The first number, counting from `first` in steps, that is not among the values at these paths. */
export function freeNumber(
  draft: Draft,
  holder: Part,
  paths: readonly Path[],
  first: number,
  step = 10,
): number {
  const taken = draft.once(
    `numbers ${holder.address} ${paths.join()}`,
    () =>
      new Set(holder.items.flatMap((item) => read(item, paths)).map(({ value }) => Number(textOf(value)))),
  );
  let number = first;
  while (taken.has(number)) number += step;
  taken.add(number);
  return number;
}

/** For what can't be written once for each instance. */
export function requireSingle({ part }: End, reason: string): void {
  if (!part.isSingle) throw new CannotWrite(`${reason} Connect one instance at a time.`);
}

/** What is added for the two goes into the network that they are in. */
export function requireSameNetwork({ draft, from, to }: Pair): void {
  const [a, b] = [networkOf(from.item), networkOf(to.item)];
  // A data source may look up the very network that a resource makes.
  if (a && b && a !== b && a.block.kind === "resource" && b.block.kind === "resource")
    throw new CannotWrite(
      `${from.part.address} is in ${a.address}, and ${to.part.address} in ${b.address}. Put them in one network first.`,
    );
  placeWithin(draft, b ? to.item : a && from.item);
}
