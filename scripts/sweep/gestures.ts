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
import { dottedName, pathNameOf } from "../../src/hcl/path";
import { literal } from "../../src/hcl/print";
import { edgesOf } from "../../src/terraform/graph/edges";
import { layersOf } from "../../src/terraform/overrides";
import { joinPath } from "../../src/terraform/paths";
import type { Block } from "../../src/terraform/types";
import type { Random } from "./random";

/** A random edit, with the text that it may change. */
export interface Gesture {
  readonly operation: Operation;
  /** The blocks that it edits, each with the spans whose lines it may rewrite, and the span where it may insert lines. */
  readonly owns: readonly {
    readonly block: Block;
    readonly spans: readonly Span[];
    readonly insertInto?: Span;
  }[];
  /** It removes its own lines. */
  readonly removes?: boolean;
  /** It adds a block at the end of a file. */
  readonly appends?: boolean;
  readonly rename?: { readonly from: string; readonly to: string };
  /** Its own lines only change places, so every comment in them must still be somewhere. */
  readonly moves?: boolean;
}

/** Something inside a block that a path leads to. */
interface PathTarget {
  readonly block: Block;
  readonly path: Path;
  readonly span: Span;
  readonly value: Expression | undefined;
  readonly item: Item | undefined;
}

const TEXTS = ["plain", 'say "${hi}" %{x} \\ é', "two\n  lines\n", ""];

function targetsIn(block: Block, body: Body, parent: Path): PathTarget[] {
  const counts = new Map<string, number>();
  return body.items.flatMap((item) => {
    if (item.kind === "attribute")
      return targetsInValue({ block, path: [...parent, item.name], span: item, value: item.value, item });
    const name = pathNameOf(item);
    const path = [...parent, name, counts.get(name) ?? 0];
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return [
      { block, path, span: linesOf(block.segment, item) ?? item, value: undefined, item },
      ...targetsIn(block, item.body, path),
    ];
  });
}

function targetsInValue(target: PathTarget): PathTarget[] {
  const { block, path, value } = target;
  const inner = (step: string | number, span: Span, member: Expression): PathTarget[] => {
    const end = (commaAfter(block.segment.text, span) ?? span.end - 1) + 1;
    return targetsInValue({
      block,
      path: [...path, step],
      span: { start: span.start, end },
      value: member,
      item: undefined,
    });
  };
  if (value?.kind === "tuple")
    return [target, ...value.items.flatMap((member, index) => inner(index, member, member))];
  if (value?.kind !== "object") return [target];
  const keys = value.items.map((entry) => keyOf(entry) ?? dottedName(entry.key));
  return [
    target,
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
  readonly target: (fits: (target: PathTarget) => boolean) => PathTarget | undefined;
}

const at = (
  target: PathTarget | undefined,
  make: (target: PathTarget) => Operation,
  spans?: (target: PathTarget) => readonly Span[],
): Gesture | undefined =>
  target && {
    operation: make(target),
    owns: [{ block: target.block, spans: spans?.(target) ?? [target.span] }],
  };

const removingBlocks = (blocks: readonly Block[], operation: Operation): Gesture => ({
  operation,
  owns: blocks.map((block) => ({ block, spans: [wholeSpan(block)] })),
  removes: true,
});

const addingTo = (block: Block, item: Item, operation: Operation): Gesture => ({
  operation,
  owns: [{ block, spans: opening(block, item), insertInto: item }],
});

const also = (traits: Partial<Gesture>, gesture: Gesture | undefined): Gesture | undefined =>
  gesture && { ...gesture, ...traits };

/** Swapping items that all read the same would change nothing. */
function differ({ segment }: Block, spans: readonly Span[]): boolean {
  return new Set(spans.map(({ start, end }) => segment.text.slice(start, end))).size > 1;
}

/** The first two nested blocks of one type, if `target` is the second. */
function firstTwoBlocks(target: PathTarget): PathTarget[] {
  const { block, path, item } = target;
  if (item?.kind !== "block" || path.at(-1) !== 1) return [];
  const first = [...path.slice(0, -1), 0].join();
  return [...targetsIn(block, block.body, []).filter((other) => other.path.join() === first), target];
}

/** The last entry of a `locals` block takes the block along. */
function wholeSpan({ segment, syntax }: Block): Span {
  const item = segment.item?.kind === "block" && segment.item.body.items.length === 1 ? segment.item : syntax;
  return linesOf(segment, item) ?? item;
}

/** A collection's last line of members, which may gain a comma, or the whole of an empty one. */
function lastMember({ value, span }: PathTarget): Span[] {
  const last = value?.kind === "tuple" || value?.kind === "object" ? value.items.at(-1) : undefined;
  return [last ? { start: last.end - 1, end: last.end } : span];
}

const hasBody = ({ kind }: Block): boolean => kind === "resource" || kind === "data";
const length = (value: Expression | undefined): number => (value?.kind === "tuple" ? value.items.length : 0);

export const GESTURES: Readonly<Record<string, (picker: Picker) => Gesture | undefined>> = {
  "set a value": ({ target, random }) =>
    at(
      target(({ value }) => value !== undefined),
      ({ block, path, value }) =>
        setArgument(
          block.id,
          path,
          literal(random.pick(TEXTS.filter((text) => text !== literalValue(value))) ?? ""),
        ),
    ),
  "add an argument": ({ block, random }) => {
    const holder = block(hasBody);
    const path = [`a_rather_long_new_argument_${random.below(99)}`];
    return (
      holder &&
      addingTo(holder, holder.syntax, setArgument(holder.id, path, literal(random.pick(TEXTS) ?? "")))
    );
  },
  "add a nested argument": ({ target }) => {
    const { block, path = [], item } = target((each) => each.item?.kind === "block") ?? {};
    return (
      block &&
      item &&
      addingTo(block, item, setArgument(block.id, [...path, "added"], literal({ key: [1, 2] })))
    );
  },
  "remove a value or nested block": ({ target }) =>
    also(
      { removes: true },
      at(
        target(({ block, path }) => block.kind !== "local" || path.length > 1),
        ({ block, path }) => removeAt(block.id, path),
      ),
    ),
  "add a list item": ({ target }) =>
    at(
      target(({ value }) => value?.kind === "tuple"),
      ({ block, path }) => appendItem(block.id, path, literal("item")),
      lastMember,
    ),
  "add a map key": ({ target }) =>
    at(
      target(({ value }) => value?.kind === "object"),
      ({ block, path }) => setArgument(block.id, [...path, "new key"], literal(true)),
      lastMember,
    ),
  "rename a map key": ({ target }) =>
    at(
      target(({ item, path }) => !item && typeof path.at(-1) === "string"),
      ({ block, path }) => renameKey(block.id, path, "renamed_key"),
    ),
  "reorder a list": ({ target }) =>
    also(
      { moves: true },
      at(
        target(({ block, value }) => value?.kind === "tuple" && differ(block, value.items)),
        ({ block, path, value }) => moveItem(block.id, path, length(value) - 1, 0),
      ),
    ),
  "reorder nested blocks": ({ target }) =>
    also(
      { moves: true },
      at(
        target((each) =>
          differ(
            each.block,
            firstTwoBlocks(each).map(({ span }) => span),
          ),
        ),
        ({ block, path }) => moveItem(block.id, path.slice(0, -1), 1, 0),
        (second) => firstTwoBlocks(second).map(({ span }) => span),
      ),
    ),
  "add a nested block": ({ block }) => {
    const holder = block(hasBody);
    return holder && addingTo(holder, holder.syntax, addNestedBlock(holder.id, [], "added_block"));
  },
  "add a block": ({ random }) => ({
    operation: addBlock(
      random.below(2) ? { kind: "resource", type: "terraform_data" } : { kind: "variable" },
    ),
    owns: [],
    appends: true,
  }),
  "delete a block": ({ block, context }) => {
    const deleted = block();
    return deleted && removingBlocks(layersOf(context.module, deleted), deleteBlocks([deleted.id]));
  },
  "duplicate a block": ({ block }) => {
    const original = block(hasBody);
    return original && { operation: duplicate([original.id]), owns: [], appends: true };
  },
  "move a block": ({ block, context, random }) => {
    const moved = block(({ override }) => !override);
    const file = joinPath(context.module.dir, `moved_${random.below(3)}.tf`);
    return moved && { ...removingBlocks([moved], moveToFile([moved.id], file)), moves: true };
  },
  "rename a block": ({ block, random }) => {
    const named = block(canRename);
    const [to, moved] = [`renamed_${random.below(9999)}`, random.below(2) === 0];
    return (
      named && {
        operation: rename(named.id, to, { moved }),
        owns: [],
        rename: { from: named.name, to },
        appends: moved,
      }
    );
  },
  "extract a variable": ({ target, context }) =>
    also(
      { appends: true },
      at(
        target(
          ({ block, path, value }) => literalValue(value) !== undefined && canExtract(context, block, path),
        ),
        ({ block, path }) => extractVariable(block.id, path),
      ),
    ),
  connect: ({ block, context }) => {
    const [a, b] = [block(hasBody), block(hasBody)];
    const proposal = a && b && proposeReferences(context, a, b).find(({ mode }) => mode !== "replace");
    if (!proposal) return undefined;
    const { holder, path } = proposal;
    const around = targetsIn(holder, holder.body, []).filter((target) =>
      target.path.every((step, index) => step === path[index]),
    );
    const spans = around.flatMap((target) =>
      target.item?.kind === "block" ? opening(holder, target.item) : lastMember(target),
    );
    return {
      operation: connect(proposal),
      owns: [
        { block: holder, spans: [...opening(holder, holder.syntax), ...spans], insertInto: holder.syntax },
      ],
    };
  },
  disconnect: ({ context, random }) => {
    const edge = random.pick(edgesOf(context.module).filter(canDisconnect));
    if (!edge) return undefined;
    const { holder, reference } = edge;
    const emptied = ({ path, value }: PathTarget): boolean =>
      length(value) === 1 && path.join() === reference.path.slice(0, -1).join();
    const targets = targetsIn(holder, holder.body, []).filter(
      (target) => target.path.join() === reference.path.join() || emptied(target),
    );
    return {
      operation: disconnect(edge),
      owns: [{ block: holder, spans: targets.map((target) => target.span) }],
      removes: true,
    };
  },
};

export function pickerFor(context: EditContext, random: Random): Picker {
  const editable = context.module.blocks.filter((block) => !block.damaged && !block.json);
  return {
    context,
    random,
    block: (fits = () => true) => random.pick(editable.filter(fits)),
    target(fits) {
      const first = random.below(editable.length);
      for (const block of [...editable.slice(first), ...editable.slice(0, first)]) {
        const target = random.pick(targetsIn(block, block.body, []).filter(fits));
        if (target) return target;
      }
      return undefined;
    },
  };
}
