// Writes `moved` blocks, and makes the `import` and `removed` blocks that name an object follow it.
import type { Span } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { removeItem } from "../../hcl/edit-body";
import { stringValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import { traversalOf } from "../../hcl/walk";
import { isUnder, renameInViews } from "../../io/arrangement";
import { isConstraint, satisfies } from "../../schema/versions";
import { memoize } from "../../terraform/cache";
import { callersOf } from "../../terraform/module-tree";
import { dirOf, joinPath } from "../../terraform/paths";
import type { Block, Module, Project, Reference } from "../../terraform/types";
import { counted } from "../../terraform/wording";
import { appendText, fileFor } from "../operations/append";
import { finishWith, sequence, transaction } from "../operations/apply";
import { renameInAssumptions } from "../operations/rename-in-environments";
import { type Change, rewriteBlocks } from "../operations/rewrite";
import type { EditContext, Operation } from "../operations/types";
import { inModule, refactoring, removeBlocks, stop } from "./steps";
import { argumentText, commentsAbove, textOf } from "./syntax";

export interface Move {
  readonly from: string;
  readonly to: string;
}

/** The first Terraform 1.x that has each block. */
const FIRST_MINOR = { moved: 1, import: 5, removed: 7 } as const;

/** Says so if `required_version` allows no Terraform that knows a kind of block. */
function versionNotice({ blocks, dialect }: Module, kind: keyof typeof FIRST_MINOR): string | undefined {
  const first = FIRST_MINOR[kind];
  const constraint = blocks
    .map((block) =>
      block.kind === "terraform"
        ? stringValue(attributeOf(block.body, "required_version")?.value)
        : undefined,
    )
    .find((text) => text !== undefined && isConstraint(text));
  if (constraint === undefined || dialect === "opentofu") return undefined;
  const named = constraint.match(/\d+\.\d+(\.\d+)?/g) ?? [];
  const candidates = [
    ...named,
    ...named.map((version) => version.replace(/^(\d+\.\d+).*/, "$1.99")),
    "1.99.0",
  ];
  return candidates.some((version) => satisfies(version, `${constraint}, >= 1.${first}.0`))
    ? undefined
    : `${kind} blocks need Terraform 1.${first}, which required_version doesn't allow.`;
}

/** Adds `moved`, `import` or `removed` blocks to the file that has most of their kind, or to a new one. */
export function appendStateBlocks(kind: keyof typeof FIRST_MINOR, texts: readonly string[]): Operation {
  return (context) => {
    if (texts.length === 0) return sequence("")(context);
    const { module } = context;
    const present = module.blocks.findLast((block) => block.kind === kind && !block.json && !block.override);
    const usual = joinPath(module.dir, `${kind === "import" ? "imports" : kind}.tf`);
    const isTaken = [...context.document.files.keys()].some(
      (path) => path !== usual && path.toLowerCase() === usual.toLowerCase(),
    );
    const file = present?.file ?? (isTaken ? fileFor(context, kind) : usual);
    return sequence(
      "",
      appendText(file, texts.join("\n\n")),
      finishWith({ notice: versionNotice(module, kind) }),
    )(context);
  };
}

const endOf = (block: Block, end: "from" | "to"): string =>
  argumentText(block, end)?.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1") ?? "";

interface History {
  /** The move that this one takes back. */
  readonly undone?: Block | undefined;
  /** The move that led to the address before that. */
  readonly arrival?: Block | undefined;
  /** A block that says that the address is, or was, another object's. */
  readonly obstacle?: Block | undefined;
}

const earlierMoves = memoize(({ blocks }: Module) =>
  blocks.flatMap((block) =>
    block.kind === "moved" || block.kind === "removed"
      ? [{ block, from: endOf(block, "from"), to: endOf(block, "to") }]
      : [],
  ),
);

/** What a module's `moved` and `removed` blocks say of a move's destination. */
export function historyOf(module: Module, { from, to }: Move): History {
  const earlier = earlierMoves(module);
  // A move between the keys of a block doesn't leave it.
  const leaving = earlier.filter(
    (move) =>
      (isUnder(move.from, to) && !isUnder(move.to, to) && move.block.kind === "moved") ||
      (move.from === to && move.block.kind === "removed"),
  );
  const arrival = earlier.find((move) => move.to === to && move.from !== from)?.block;
  const chain = new Set(leaving.filter((move) => move.from === to));
  for (const move of chain) for (const next of earlier) if (next.from === move.to) chain.add(next);
  const [undone] = [...chain].some((move) => move.to === from) ? chain : [];
  const obstacle = leaving.find((move) => move !== undone)?.block ?? (undone ? undefined : arrival);
  return { undone: undone?.block, arrival, obstacle };
}

/**
 * Records moves in the open module. Terraform allows no cycle and no two moves to one address, so a move that takes an
 * earlier one back replaces it, and what led to the address before now leads to where that one went.
 */
export function recordMoves(moves: readonly Move[]): Operation {
  return (context) => {
    const histories = moves.map((move) => {
      const history = historyOf(context.module, move);
      const { obstacle } = history;
      if (obstacle)
        stop(
          `A ${obstacle.kind} block in ${obstacle.file} says that ${move.to} was another object's address.`,
        );
      return history;
    });
    const redirected = histories.flatMap(({ undone, arrival }): Change[] => {
      const end = arrival && attributeOf(arrival.body, "to")?.value;
      return undone && end ? [[arrival, [replace(end, endOf(undone, "to"))]]] : [];
    });
    const texts = moves.map(({ from, to }, index) => {
      const undone = histories[index]?.undone;
      return (
        (undone ? commentsAbove(undone) : "") + printBlock("moved", [], [`from = ${from}`, `to = ${to}`])
      );
    });
    return sequence(
      "",
      rewriteBlocks(redirected),
      appendStateBlocks("moved", texts),
      removeBlocks(histories.flatMap(({ undone }) => undone?.id ?? [])),
    )(context);
  };
}

/** Records moves, each in the module that its addresses count from. */
export function addMoves(moves: readonly (Move & { readonly dir: string })[]): Operation {
  const dirs = [...new Set(moves.map(({ dir }) => dir))];
  const record = refactoring(() => ({
    label: `Record ${counted(moves.length, "move")}`,
    steps: dirs.map((dir) => inModule(dir, recordMoves(moves.filter((move) => move.dir === dir)))),
  }));
  // Pending moves are tracked as after any edit, which ends those that are recorded now.
  return (context) => {
    const outcome = record(context);
    return outcome.kind === "refusal" ? outcome : { ...outcome, recordsMoves: false };
  };
}

/** A place where an `import` or `removed` block names a block of some module. */
export interface Naming {
  readonly holder: Block;
  readonly reference: Reference;
  /** The address as it is written, after any calls that lead to the module. */
  readonly span: Span;
}

const filesWithNamings = memoize(({ files }: Project) =>
  [...files].filter(([, text]) => /\b(import|removed)\s*\{/.test(text)),
);

/** The `import` and `removed` blocks, in a module and above it, that name an address or something inside it. */
export function namingsOf(project: Project, module: Module, address: string): Naming[] {
  const own = address.split(".");
  // Finding the callers parses every folder, which a search of the text mostly spares.
  const mayBeAbove = filesWithNamings(project).some(
    ([path, text]) => dirOf(path) !== module.dir && text.includes(`.${own.at(-1)}`),
  );
  const search = (at: Module, names: readonly string[], below: readonly Module[]): Naming[] => [
    ...at.blocks.flatMap((holder) =>
      holder.kind === "import" || holder.kind === "removed" ? namingsIn(holder, names, own.length) : [],
    ),
    ...(mayBeAbove && !below.includes(at) ? callersOf(project, at) : []).flatMap((call) =>
      search(project.module(dirOf(call.file)), ["module", call.name, ...names], [...below, at]),
    ),
  ];
  return search(module, own, []);
}

function namingsIn(holder: Block, names: readonly string[], ownLength: number): Naming[] {
  return holder.references.flatMap((reference) => {
    const { root, steps } = traversalOf(reference.expression);
    if (reference.role !== "address" || root.kind !== "variable") return [];
    const written = [root, ...steps.filter((step) => step.kind === "member")];
    const [first, last] = [written[names.length - ownLength], written[names.length - 1]];
    if (!first || !last || names.some((name, index) => written[index]?.name !== name)) return [];
    return [{ holder, reference, span: { start: first.end - first.name.length, end: last.end } }];
  });
}

/** A block's new address. With `takesKey`, the key of the call that held it becomes its own. */
export interface Rename extends Move {
  readonly takesKey?: boolean;
}

/** Terraform applies moves first, so these blocks must name an object by its new address. So must the user's assumptions. */
export function followRenames(renames: readonly Rename[]): Operation {
  return (context: EditContext) => {
    const { project, module, document } = context;
    const changes = renames.flatMap(({ from, to, takesKey }) =>
      namingsOf(project, module, from).map(({ holder, reference, span }): Change => {
        const key = traversalOf(reference.expression).steps.find(
          (step) => step.kind === "index" && span.start < step.end && step.end < span.end,
        );
        const keyText = takesKey && key?.kind === "index" ? `[${textOf(holder, key.key)}]` : "";
        return [
          holder,
          [replace(span, to + keyText), ...(to.startsWith("module.") ? withoutProvider(holder) : [])],
        ];
      }),
    );
    const stored = document.layouts.get(module.dir);
    const layout =
      stored?.environments &&
      renames.reduce((each, { from, to }) => renameInAssumptions(each, from, to), stored);
    return sequence("", rewriteBlocks(changes), finishWith({ layout }))(context);
  };
}

/** Keeps the places that the user gave the objects in the Architecture view. */
export function followInViews(moves: readonly Move[]): Operation {
  return ({ document, module }) => {
    const layout = document.layouts.get(module.dir);
    return transaction(
      "",
      layout?.views && {
        layout: moves.reduce((each, { from, to }) => renameInViews(each, from, to), layout),
      },
    );
  };
}

/** An import into a module takes its provider from the resource. */
function withoutProvider({ kind, segment, body }: Block): TextEdit[] {
  const provider = kind === "import" ? attributeOf(body, "provider") : undefined;
  return provider ? removeItem(segment, body, provider) : [];
}
