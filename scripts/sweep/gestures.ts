import { addBlock } from "../../src/edit/operations/add-block";
import { appendItem, moveItem, removeAt, renameKey, setArgument } from "../../src/edit/operations/arguments";
import { duplicate } from "../../src/edit/operations/clipboard";
import { deleteBlocks } from "../../src/edit/operations/delete-blocks";
import { canExtract, extractVariable } from "../../src/edit/operations/extract-variable";
import { moveToFile } from "../../src/edit/operations/move-to-file";
import { addNestedBlock } from "../../src/edit/operations/nested-blocks";
import { canRename, rename } from "../../src/edit/operations/rename";
import type { EditContext, Operation } from "../../src/edit/operations/types";
import { canDisconnect, connect, disconnect } from "../../src/edit/suggest/connect";
import { proposeReferences } from "../../src/edit/suggest/proposals";
import type { Body, Expression, Item, Path, Span } from "../../src/hcl/ast";
import { linesOf } from "../../src/hcl/comments";
import { commaAfter } from "../../src/hcl/edit-collection";
import { keyOf, literalValue } from "../../src/hcl/literal";
import { pathNameOf } from "../../src/hcl/path";
import { literal } from "../../src/hcl/print";
import { edgesOf } from "../../src/terraform/graph/edges";
import { joinPath } from "../../src/terraform/paths";
import type { Block } from "../../src/terraform/types";
import type { Random } from "./random";

/** A random edit, with the text that it has a right to change. */
export interface Gesture {
  readonly operation: Operation;
  /** Spans within blocks. An empty list of spans gives the right to add to the block, and no more. */
  readonly owns: readonly { readonly block: Block; readonly spans: readonly Span[] }[];
  /** For a rename: lines anywhere that hold this word may change. */
  readonly word?: string;
  /** Its own lines only change places, so every comment in them must still be somewhere. */
  readonly moves?: boolean;
}

/** Something inside a block that a path leads to. */
interface Spot {
  readonly block: Block;
  readonly path: Path;
  readonly span: Span;
  readonly value: Expression | undefined;
  readonly item: Item | undefined;
}

const TEXTS = ["plain", 'say "${hi}" %{x} \\ é', "two\n  lines\n", ""];

function spotsIn(block: Block, body: Body, parent: Path): Spot[] {
  const counts = new Map<string, number>();
  return body.items.flatMap((item) => {
    if (item.kind === "attribute")
      return spotsInValue({ block, path: [...parent, item.name], span: item, value: item.value, item });
    const name = pathNameOf(item);
    const path = [...parent, name, counts.get(name) ?? 0];
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return [
      { block, path, span: linesOf(block.segment, item) ?? item, value: undefined, item },
      ...spotsIn(block, item.body, path),
    ];
  });
}

function spotsInValue(spot: Spot): Spot[] {
  const { block, path, value } = spot;
  const inner = (step: string | number, span: Span, member: Expression): Spot[] => {
    const end = (commaAfter(block.segment.text, span) ?? span.end - 1) + 1;
    return spotsInValue({
      block,
      path: [...path, step],
      span: { start: span.start, end },
      value: member,
      item: undefined,
    });
  };
  if (value?.kind === "tuple")
    return [spot, ...value.items.flatMap((member, index) => inner(index, member, member))];
  if (value?.kind !== "object") return [spot];
  const keys = value.items.map(keyOf);
  return [
    spot,
    ...value.items.flatMap((entry, index) =>
      keys[index] === undefined || keys.lastIndexOf(keys[index]) !== index
        ? []
        : inner(keys[index], entry, entry.value),
    ),
  ];
}

/** The line of a block's header, which may have to be opened up, if the block is on one line. */
function opening(block: Block, item: Item): Span[] {
  return block.segment.text.slice(item.start, item.end).includes("\n") ? [] : [item];
}

interface Picker {
  readonly context: EditContext;
  readonly random: Random;
  readonly block: (fits?: (block: Block) => boolean) => Block | undefined;
  readonly spot: (fits: (spot: Spot) => boolean) => Spot | undefined;
}

const at = (
  spot: Spot | undefined,
  make: (spot: Spot) => Operation,
  spans?: (spot: Spot) => readonly Span[],
): Gesture | undefined =>
  spot && { operation: make(spot), owns: [{ block: spot.block, spans: spans?.(spot) ?? [spot.span] }] };

const whole = (block: Block | undefined, make: (block: Block) => Operation): Gesture | undefined =>
  block && { operation: make(block), owns: [{ block, spans: [wholeSpan(block)] }] };

const moving = (gesture: Gesture | undefined): Gesture | undefined => gesture && { ...gesture, moves: true };

/** The last entry of a `locals` block takes the block along. */
function wholeSpan({ segment, syntax }: Block): Span {
  const item = segment.item?.kind === "block" && segment.item.body.items.length === 1 ? segment.item : syntax;
  return linesOf(segment, item) ?? item;
}

/** A collection's last line of members, which may gain a comma, or the whole of an empty one. */
function lastMember({ value, span }: Spot): Span[] {
  const last = value?.kind === "tuple" || value?.kind === "object" ? value.items.at(-1) : undefined;
  return [last ? { start: last.end - 1, end: last.end } : span];
}

const hasBody = ({ kind }: Block): boolean => kind === "resource" || kind === "data";
const length = (value: Expression | undefined): number => (value?.kind === "tuple" ? value.items.length : 0);

export const GESTURES: Readonly<Record<string, (picker: Picker) => Gesture | undefined>> = {
  "set a value": ({ spot, random }) =>
    at(
      spot(({ value }) => value !== undefined),
      ({ block, path }) => setArgument(block.id, path, literal(random.pick(TEXTS) ?? "")),
    ),
  "add an argument": ({ block, random }) => {
    const holder = block(hasBody);
    return (
      holder && {
        operation: setArgument(
          holder.id,
          [`a_rather_long_new_argument_${random.below(99)}`],
          literal(random.pick(TEXTS) ?? ""),
        ),
        owns: [{ block: holder, spans: opening(holder, holder.syntax) }],
      }
    );
  },
  "add a nested argument": ({ spot }) =>
    at(
      spot(({ item }) => item?.kind === "block"),
      ({ block, path }) => setArgument(block.id, [...path, "added"], literal({ key: [1, 2] })),
      ({ block, item }) => (item ? opening(block, item) : []),
    ),
  "remove a value or nested block": ({ spot }) =>
    at(
      spot(({ block, path }) => block.kind !== "local" || path.length > 1),
      ({ block, path }) => removeAt(block.id, path),
    ),
  "add a list item": ({ spot }) =>
    at(
      spot(({ value }) => value?.kind === "tuple"),
      ({ block, path }) => appendItem(block.id, path, literal("item")),
      lastMember,
    ),
  "add a map key": ({ spot }) =>
    at(
      spot(({ value }) => value?.kind === "object"),
      ({ block, path }) => setArgument(block.id, [...path, "new key"], literal(true)),
      lastMember,
    ),
  "rename a map key": ({ spot }) =>
    at(
      spot(({ item, path }) => !item && typeof path.at(-1) === "string"),
      ({ block, path }) => renameKey(block.id, path, "renamed_key"),
    ),
  "reorder a list": ({ spot }) =>
    moving(
      at(
        spot(({ value }) => length(value) > 1),
        ({ block, path, value }) => moveItem(block.id, path, length(value) - 1, 0),
      ),
    ),
  "reorder nested blocks": ({ spot }) =>
    moving(
      at(
        spot(({ item, path }) => item?.kind === "block" && path.at(-1) === 1),
        ({ block, path }) => moveItem(block.id, path.slice(0, -1), 1, 0),
        ({ block, path, span }) => [
          span,
          ...spotsIn(block, block.body, [])
            .filter((other) => other.path.join() === [...path.slice(0, -1), 0].join())
            .map((other) => other.span),
        ],
      ),
    ),
  "add a nested block": ({ block }) => {
    const holder = block(hasBody);
    return (
      holder && {
        operation: addNestedBlock(holder.id, [], "added_block"),
        owns: [{ block: holder, spans: opening(holder, holder.syntax) }],
      }
    );
  },
  "add a block": ({ random }) => ({
    operation: addBlock(
      random.below(2) ? { kind: "resource", type: "terraform_data" } : { kind: "variable" },
    ),
    owns: [],
  }),
  "delete a block": ({ block }) => whole(block(), ({ id }) => deleteBlocks([id])),
  "duplicate a block": ({ block }) => {
    const original = block(hasBody);
    return original && { operation: duplicate([original.id]), owns: [] };
  },
  "move a block": ({ block, context, random }) =>
    moving(
      whole(
        block(({ override }) => !override),
        ({ id }) => moveToFile([id], joinPath(context.module.dir, `moved_${random.below(3)}.tf`)),
      ),
    ),
  "rename a block": ({ block, random }) => {
    const named = block(canRename);
    return (
      named && {
        operation: rename(named.id, `renamed_${random.below(9999)}`, { moved: random.below(2) === 0 }),
        owns: [],
        word: named.name,
      }
    );
  },
  "extract a variable": ({ spot, context }) =>
    at(
      spot(({ block, path, value }) => literalValue(value) !== undefined && canExtract(context, block, path)),
      ({ block, path }) => extractVariable(block.id, path),
    ),
  connect: ({ block, context }) => {
    const [a, b] = [block(hasBody), block(hasBody)];
    const proposal = a && b && proposeReferences(context, a, b).find(({ mode }) => mode !== "replace");
    if (!proposal) return undefined;
    const { holder, path } = proposal;
    const around = spotsIn(holder, holder.body, []).filter((spot) =>
      spot.path.every((step, index) => step === path[index]),
    );
    const spans = around.flatMap((spot) =>
      spot.item?.kind === "block" ? opening(holder, spot.item) : lastMember(spot),
    );
    return {
      operation: connect(proposal),
      owns: [{ block: holder, spans: [...opening(holder, holder.syntax), ...spans] }],
    };
  },
  disconnect: ({ context, random }) => {
    const edge = random.pick(edgesOf(context.module).filter(canDisconnect));
    if (!edge) return undefined;
    const { holder, reference } = edge;
    const emptied = ({ path, value }: Spot): boolean =>
      length(value) === 1 && path.join() === reference.path.slice(0, -1).join();
    const spots = spotsIn(holder, holder.body, []).filter(
      (spot) => spot.path.join() === reference.path.join() || emptied(spot),
    );
    return { operation: disconnect(edge), owns: [{ block: holder, spans: spots.map((spot) => spot.span) }] };
  },
};

export function pickerFor(context: EditContext, random: Random): Picker {
  const editable = context.module.blocks.filter((block) => !block.damaged && !block.json);
  return {
    context,
    random,
    block: (fits = () => true) => random.pick(editable.filter(fits)),
    spot(fits) {
      const first = random.below(editable.length);
      for (const block of [...editable.slice(first), ...editable.slice(0, first)]) {
        const spot = random.pick(spotsIn(block, block.body, []).filter(fits));
        if (spot) return spot;
      }
      return undefined;
    },
  };
}
