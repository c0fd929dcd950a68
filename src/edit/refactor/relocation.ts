// What moving blocks into a module and moving them out of one have in common.
import type { Span } from "../../hcl/ast";
import { leadingComments, trailingComments } from "../../hcl/comments";
import { replace, type TextEdit } from "../../hcl/edit";
import { extentOf } from "../../hcl/edit-body";
import { format } from "../../hcl/format";
import { lineStart } from "../../hcl/lines";
import { printBlock } from "../../hcl/print";
import { layoutOf } from "../../io/document";
import { addressOf } from "../../terraform/declarations";
import { fileKind } from "../../terraform/file-kinds";
import { isLocalSource, sourceOf } from "../../terraform/module-calls";
import { callersOf } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import type { Block, BlockKind, Module, Reference } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { appendText, checkDeclaring, fileFor } from "../operations/append";
import { findAllEditable, splitByExtent } from "../operations/delete-blocks";
import { renameDeclaration } from "../operations/name-edits";
import { moduleDirOf } from "../operations/rename-outside";
import { type Change, findEditable, isSegmentFormatted } from "../operations/rewrite";
import type { BlockTarget, EditContext, Operation } from "../operations/types";
import type { Link } from "./boundary";
import type { Use } from "./parts";
import { repetitionOf } from "./static-types";
import { accepted, contextIn, stop } from "./steps";
import { textOf } from "./syntax";

const MOVABLE = new Set<BlockKind>(["resource", "data", "ephemeral", "module", "local"]);

export function canRelocate({ kind }: Block): boolean {
  return MOVABLE.has(kind);
}

/** A refactoring must see every reference, and every text that Terraform or OpenTofu would read. */
export function requireReadable({ module, document }: EditContext): void {
  const broken = module.files.find(({ syntax }) => syntax.errors.length > 0);
  if (broken) stop(`${broken.path} has a syntax error. Fix that first.`);
  const hidden = module.files
    .map(({ path }) => path.replace(/\.tofu(\.json)?$/, ".tf$1"))
    .find((path) => document.files.has(path) && !module.files.some((file) => file.path === path));
  if (hidden) stop(`Terraform reads ${hidden} where OpenTofu reads its .tofu twin. Change the two by hand.`);
}

/** Stops at a block whose text, or whose address in the state, is not all that there is to it. */
export function requirePlain({ module, document }: EditContext, block: Block): void {
  const override = module.overrides.get(block.address)?.[0];
  if (override || block.override)
    stop(`${(override ?? block).file} overrides ${block.address}. Merge the two first.`);
  if (module.blocks.some((other) => other !== block && other.address === block.address))
    stop(`${block.address} is declared twice.`);
  const renamed = [...(layoutOf(document, module.dir).pendingMoves ?? [])].find(
    ([, to]) => to === block.address,
  );
  if (renamed) stop(`${block.address} was renamed from ${renamed[0]}. Answer that pending move first.`);
}

/** The blocks of a selection that can move. Variables, outputs and settings belong to their module, and stay. */
export function movableIn(context: EditContext, targets: readonly BlockTarget[]): Block[] {
  const blocks = accepted(findAllEditable(context, targets)).filter(canRelocate);
  if (blocks.length === 0) stop("Select a resource, a data source, a module call or a local.");
  requireReadable(context);
  for (const block of blocks) requirePlain(context, block);
  return blocks;
}

/** A call to a module in the project. Unless `mayRepeat`, it must be made once. */
export function linkOf(parent: EditContext, target: BlockTarget, { mayRepeat = false } = {}): Link {
  const call = accepted(findEditable(parent, target));
  if (call.kind !== "module") stop(`${call.address} is not a module call.`);
  const called = parent.project.called(call);
  if (!isLocalSource(sourceOf(parent.project, call) ?? ""))
    stop(`${call.address} comes from outside the project, so its code is not yours to change.`);
  if (!called.found) stop(called.reason);
  if (called.module === parent.module) stop(`${call.address} calls its own module.`);
  const repetition = repetitionOf(parent.module, call);
  if (repetition && !mayRepeat)
    stop(`${call.address} has ${repetition}, so it is not one module but any number of them.`);
  const child = contextIn(parent, called.module.dir);
  requirePlain(parent, call);
  requireReadable(parent);
  requireReadable(child);
  return { parent, call, child };
}

function otherCallers({ parent, call, child }: Link): Block[] {
  return callersOf(parent.project, child.module).filter((other) => other.id !== call.id);
}

export function describeCall({ address, file }: Block): string {
  return `${address} (${file})`;
}

export function requireUnshared(link: Link): void {
  const others = otherCallers(link);
  if (others.length > 0)
    stop(`The module is also called by ${listed(others.map(describeCall))}, which would change too.`);
}

/** The calls that the project doesn't hold can't be counted. */
export function outsideNotice({ child }: Link): string | undefined {
  return isOutside(child.module)
    ? `${child.module.dir} lies outside the open folder, so other calls to it can't be seen. They would change too.`
    : undefined;
}

export function isOutside({ dir }: Module): boolean {
  return /^\.\.(\/|$)/.test(dir);
}

/**
 * Each block's address in the module that it goes to. A name that is taken there, by a block or by an earlier move that
 * `hasHistory` knows of, gets a prefix or a number.
 */
export function addressesIn(
  module: Module,
  blocks: readonly Block[],
  hasHistory: (block: Block, address: string) => boolean,
  prefix = "",
): Map<Block, string> {
  // A reference to a block that is missing must not come to mean one of these.
  const mentioned = new Set(
    module.blocks.flatMap(({ references }) =>
      references.flatMap(({ role, address }) => (role === "value" ? [address] : [])),
    ),
  );
  const isUsed = (block: Block, address: string): boolean =>
    module.byAddress.has(address) ||
    mentioned.has(address) ||
    checkDeclaring(module, address) !== undefined ||
    hasHistory(block, address);
  const taken = new Set(blocks.map(({ address }) => address));
  return new Map(
    blocks.map((block) => {
      let { address } = block;
      for (
        let number = prefix === "" ? 2 : 1;
        isUsed(block, address) || (address !== block.address && taken.has(address));
        number++
      )
        address = addressOf(
          block.kind,
          block.type,
          `${prefix}${block.name}${number > 1 ? `_${number}` : ""}`,
        );
      taken.add(address);
      return [block, address];
    }),
  );
}

export function declarationEdits(block: Block, address: string): TextEdit[] {
  return address === block.address
    ? []
    : renameDeclaration(block, address.slice(address.lastIndexOf(".") + 1));
}

/** The references of a block that read another block of its module. */
export function usesIn(context: EditContext, holder: Block, addresses: ReadonlyMap<Block, string>): Use[] {
  return holder.references.flatMap((reference) => resolveUse(context, holder, reference, addresses) ?? []);
}

export function resolveUse(
  context: EditContext,
  holder: Block,
  reference: Reference,
  addresses: ReadonlyMap<Block, string>,
): Use | undefined {
  const target = reference.role === "value" ? context.module.byAddress.get(reference.address) : undefined;
  return target && { context, holder, reference, target, address: addresses.get(target) ?? target.address };
}

export interface CarriedText {
  readonly text: string;
  /** Takes the comments above moved locals out of the `locals` blocks that stay. */
  readonly leftovers: readonly Change[];
}

/** The blocks' text with its comments. With `all`, also comments that stand apart, since the files may go. */
export function carriedText(
  module: Module,
  edits: ReadonlyMap<Block, readonly TextEdit[]>,
  { all = false } = {},
): CarriedText {
  const blocks = [...edits.keys()];
  const { whole, entries } = splitByExtent(module, blocks);
  const texts = whole.map((block) => {
    const { segment } = block;
    const item = segment.item ?? block.syntax;
    const start = all ? 0 : (extentOf(segment, item) ?? item).start;
    const own = blocks.flatMap((each) =>
      each.segment === segment && each.file === block.file ? (edits.get(each) ?? []) : [],
    );
    const text = textOf(block, { start, end: endWithComments(block, item) }, own).trimStart();
    return isSegmentFormatted(segment) ? format(text) : text;
  });
  const starts = entries
    .flat()
    .map((block) => [block, leadingComments(block.segment, block.syntax)[0] ?? block.syntax] as const);
  const locals = starts.map(([block, { start }]) =>
    textOf(block, { start, end: endWithComments(block, block.syntax) }, edits.get(block)),
  );
  const leftovers = starts.map(([block, { start }]): Change => {
    const { text } = block.segment;
    const comments = { start: lineStart(text, start), end: lineStart(text, block.syntax.start) };
    return [block, comments.start < comments.end ? [replace(comments, "")] : []];
  });
  return { text: [...(locals.length > 0 ? [printLocals(locals)] : []), ...texts].join("\n\n"), leftovers };
}

export function printLocals(entries: readonly string[]): string {
  return format(printBlock("locals", [], entries));
}

function endWithComments({ segment }: Block, item: Span): number {
  return (trailingComments(segment.text, item).at(-1) ?? item).end;
}

export function appendBlocks(text: string, file?: string): Operation {
  return (context) => appendText(file ?? fileFor(context, "resource"), text, { asIs: true })(context);
}

/** No refactoring changes test files, so those that may need it are named. */
export function testsNotice({ project, module }: EditContext, blocks: readonly Block[]): string | undefined {
  const files = [...project.files].flatMap(([path, text]) =>
    fileKind(path) === "test" &&
    blocks.some(({ address }) => text.includes(address)) &&
    (dirOf(path) === module.dir || moduleDirOf(project, path) === module.dir)
      ? [path]
      : [],
  );
  return files.length > 0 ? `Check ${listed(files)} for the old addresses.` : undefined;
}
