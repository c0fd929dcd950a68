// What goes to the caller beside a module's blocks: variables, comments and earlier moves.
import { isWithin } from "../../hcl/ast";
import { leadingComments, trailingComments } from "../../hcl/comments";
import { insert, replace, type TextEdit } from "../../hcl/edit";
import { extentOf, insertItem, removeItem } from "../../hcl/edit-body";
import { attributeOf, blocksOf } from "../../hcl/path";
import { variableOf } from "../../terraform/language/variables";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import type { Operation } from "../operations/types";
import type { Link } from "./boundary";
import { appendStateBlocks } from "./moves";
import { carriedText, declarationEdits } from "./relocation";
import { commentsIn } from "./steps";
import { textOf } from "./syntax";

const readsOthers = (variable: Block): boolean =>
  variable.references.some(({ address }) => address !== variable.address);

/** Gives a variable its name in the caller, and the call's constant as its default. */
export function variableEdits({ call, child }: Link, block: Block, address: string): TextEdit[] {
  const { segment, syntax, body } = block;
  const given = attributeOf(call.body, block.name)?.value;
  const isDefault = !given || (given.kind === "null" && !variableOf(child.module, block).nullable);
  const fallback = attributeOf(body, "default");
  const validations = readsOthers(block)
    ? blocksOf(body, "validation").flatMap((each) => removeItem(segment, body, each))
    : block.references.map(({ span }) => replace(span, address));
  const edits = [...declarationEdits(block, address), ...validations];
  if (isDefault || syntax.kind !== "block") return edits;
  if (fallback) return [...edits, replace(fallback.value, textOf(call, given))];
  const source = { ...segment, style: { lineEnd: "\n", unit: "  " } as const };
  const after = body.items.findLast((item, index) =>
    body.items.slice(0, index + 1).every(({ kind }) => kind === "attribute"),
  );
  return [
    ...edits,
    ...insertItem(source, syntax, `default = ${textOf(call, given)}`, {
      after,
      gapBefore: false,
      gapAfter: true,
    }),
  ];
}

/** The comments above and in a call that `text` doesn't hold already, to head the blocks that take its place. */
export function commentsOf(call: Block, text: string): string {
  const extent = extentOf(call.segment, call.syntax) ?? call.syntax;
  const kept = new Set(commentsIn(`${text}\n`));
  return call.segment.comments
    .filter((comment) => isWithin(comment, extent))
    .map((comment) => textOf(call, comment))
    .flatMap((comment) => (kept.has(commentsIn(comment)[0] ?? "") ? [] : [`${comment}\n`]))
    .join("");
}

/** The comments after the last block of each file, which are often code that was put aside. */
export function closingComments({ child }: Link): string[] {
  return child.module.files.flatMap(({ syntax }) =>
    syntax.segments.flatMap(({ item, comments, text }) =>
      !item && comments.length > 0 ? [text.trim()] : [],
    ),
  );
}

/** The comments above and beside the argument that sets a variable. */
export function argumentComments({ call }: Link, variable: Block): [above: string, beside: string] {
  const argument = variable.kind === "variable" ? attributeOf(call.body, variable.name) : undefined;
  if (!argument) return ["", ""];
  return [
    leadingComments(call.segment, argument)
      .map((each) => `${textOf(call, each)}\n`)
      .join(""),
    trailingComments(call.segment.text, argument)
      .map((each) => ` ${textOf(call, each)}`)
      .join(""),
  ];
}

/** A local has no place for a `validation` or a `precondition`. `kept` has the variables that stay variables. */
export function conditionsNotice(
  { call, child }: Link,
  kept: ReadonlyMap<Block, unknown>,
): string | undefined {
  const checked = child.module.blocks.filter((block) => {
    if (block.kind === "output") return blocksOf(block.body, "precondition").length > 0;
    if (block.kind !== "variable" || blocksOf(block.body, "validation").length === 0) return false;
    return kept.has(block) ? readsOthers(block) : attributeOf(call.body, block.name) !== undefined;
  });
  return checked.length > 0
    ? `The conditions that ${listed(checked.map(({ address }) => address))} had to meet are not carried over.`
    : undefined;
}

/** The module's own `moved` and `removed` blocks still hold for a state that hasn't caught up with them. */
export function historySteps({ call, child }: Link, keys: readonly string[]): Operation[] {
  return (["moved", "removed"] as const).map((kind) => {
    const texts = (kind === "moved" ? keys : [""]).flatMap((key) =>
      child.module.blocks
        .filter((block) => block.kind === kind)
        .map((block) => {
          const edits = block.references.flatMap(({ role, span }) =>
            role === "address" ? [insert(span.start, `${call.address}${key}.`)] : [],
          );
          return carriedText(child.module, new Map([[block, edits]]), { all: true }).text;
        }),
    );
    return appendStateBlocks(kind, texts);
  });
}
