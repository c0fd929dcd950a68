// Writes `moved` blocks, and makes the `import` and `removed` blocks that name an object follow it.
import type { Span } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { removeItem } from "../../hcl/edit-body";
import { stringValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import { traversalOf } from "../../hcl/walk";
import { renameInViews } from "../../io/arrangement";
import { isConstraint, satisfies } from "../../schema/versions";
import { memoize } from "../../terraform/cache";
import { callersOf } from "../../terraform/module-tree";
import { dirOf, joinPath } from "../../terraform/paths";
import type { Block, Module, Project, Reference } from "../../terraform/types";
import { counted } from "../../terraform/wording";
import { appendText, fileFor } from "../operations/append";
import { finishWith, sequence, transaction } from "../operations/apply";
import { type Change, rewriteBlocks } from "../operations/rewrite";
import type { EditContext, Operation } from "../operations/types";
import { inModule, refactoring, removeBlocks, stop } from "./steps";
import { argumentText } from "./syntax";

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

const endOf = (block: Block, end: "from" | "to"): string | undefined =>
  argumentText(block, end)?.replace(/\s+/g, "");

/** Records moves in the open module. One that takes an earlier move back replaces it, as Terraform allows no cycle. */
export function recordMoves(moves: readonly Move[]): Operation {
  return (context) => {
    const earlier = context.module.blocks.filter(({ kind }) => kind === "moved" || kind === "removed");
    const undone = moves.flatMap(({ from, to }) => {
      const leaving = earlier.find((block) => endOf(block, "from") === to);
      if (!leaving) return [];
      const chain = new Set([leaving]);
      for (const block of chain)
        for (const next of earlier) if (endOf(next, "from") === endOf(block, "to")) chain.add(next);
      if (![...chain].some((block) => endOf(block, "to") === from))
        stop(`A ${leaving.kind} block in ${leaving.file} says that ${to} was another object's address.`);
      return [leaving.id];
    });
    const texts = moves.map(({ from, to }) => printBlock("moved", [], [`from = ${from}`, `to = ${to}`]));
    return sequence("", appendStateBlocks("moved", texts), removeBlocks(undone))(context);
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

/** Terraform applies moves first, so these blocks must name an object by its new address. */
export function followMoves(moves: readonly Move[]): Operation {
  return (context: EditContext) => {
    const changes = moves.flatMap(({ from, to }) =>
      namingsOf(context.project, context.module, from).map(
        ({ holder, span }): Change => [
          holder,
          [replace(span, to), ...(to.startsWith("module.") ? withoutProvider(holder) : [])],
        ],
      ),
    );
    return sequence("", rewriteBlocks(changes), followInViews(moves))(context);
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
