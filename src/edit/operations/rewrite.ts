import type { Segment, SyntaxFile } from "../../hcl/ast";
import { applyEdits, replace, type TextEdit } from "../../hcl/edit";
import type { Container, Source } from "../../hcl/edit-body";
import { format } from "../../hcl/format";
import { lineEndAt } from "../../hcl/lines";
import { parseBody, parseFile } from "../../hcl/parse";
import { indentUnitOf, type Style } from "../../hcl/style";
import { memoize, pushTo } from "../../terraform/cache";
import { offsetOf, sourceFileOf } from "../../terraform/locate";
import { isJsonFile } from "../../terraform/module-files";
import { dirOf, isFetched } from "../../terraform/paths";
import type { Block, Project } from "../../terraform/types";
import { transaction } from "./apply";
import {
  type BlockTarget,
  type EditContext,
  type EditTarget,
  type Operation,
  type Outcome,
  type Refusal,
  refuse,
} from "./types";

/** The text that an edit works on. `block` is absent for a `.tfvars` file. */
export interface Editable {
  readonly source: Source;
  readonly container: Container;
  readonly block: Block | undefined;
}

export const isSegmentFormatted = memoize((segment: Segment) => format(segment.text) === segment.text);

export function isFormatted(syntax: SyntaxFile): boolean {
  return syntax.segments.every(isSegmentFormatted);
}

/** A file with no line end or indentation of its own follows its neighbours. */
export function styleOf({ document, module }: EditContext, path: string): Style {
  const texts = [document.files.get(path) ?? "", ...module.files.slice(0, 3).map((file) => file.text)];
  const own = texts[0] ?? "";
  const lineEnd = lineEndAt(own, own.length) ?? texts.map((text) => lineEndAt(text, 0)).find(Boolean) ?? "\n";
  return { lineEnd, unit: indentUnitOf(own) ?? "  " };
}

export function findBlock({ module }: EditContext, target: BlockTarget): Block | Refusal {
  return (
    module.byId.get(target) ??
    module.byAddress.get(target) ??
    refuse(`${target.startsWith("#") ? "That block" : target} is not in this module.`)
  );
}

export const FETCHED = refuse("This module is a copy that terraform init fetched, so it is read-only.");

export function whyFileIsLocked(path: string): Refusal | undefined {
  if (isFetched(path)) return FETCHED;
  return isJsonFile(path) ? refuse(`${path} is JSON, which Groundplan shows but doesn't change.`) : undefined;
}

export function whyLocked(block: Block): Refusal | undefined {
  return (
    whyFileIsLocked(block.file) ??
    (block.damaged
      ? refuse(`${block.address} has a syntax error. Fix it in ${block.file} first.`)
      : undefined)
  );
}

export function findEditable(context: EditContext, target: BlockTarget): Block | Refusal {
  const block = findBlock(context, target);
  return block.kind === "refusal" ? block : (whyLocked(block) ?? block);
}

/** Edits the text of one block or `.tfvars` file. Spans are those of the `Editable`'s trees. */
export function rewrite(
  context: EditContext,
  target: EditTarget,
  label: string,
  edit: (editable: Editable) => readonly TextEdit[] | Refusal,
): Outcome {
  if (typeof target !== "string") {
    return "call" in target
      ? rewrite({ ...context, module: context.project.module(target.dir) }, target.call, label, edit)
      : rewriteVariableFile(context, target.variableFile, label, edit);
  }
  const block = findEditable(context, target);
  if (block.kind === "refusal") return block;
  const { segment, syntax, body } = block;
  const source = { text: segment.text, comments: segment.comments, style: styleOf(context, block.file) };
  const edits = edit({ source, container: syntax.kind === "block" ? syntax : { kind: "file", body }, block });
  return "kind" in edits ? edits : withChanged(context.project, [[block, edits]], label);
}

/** Edits of one block, whose spans count from its segment. */
export type Change = readonly [Block, readonly TextEdit[]];

/** Edits blocks of any modules at once. */
export function rewriteBlocks(changes: readonly Change[], label = ""): Operation {
  return ({ project }) => withChanged(project, changes, label);
}

function withChanged(project: Project, changes: readonly Change[], label: string): Outcome {
  // The entries of a `locals` block share a segment, so edits are gathered by its place.
  const bySegment = new Map<string, { block: Block; offset: number; edits: TextEdit[] }>();
  for (const [block, edits] of changes) {
    if (edits.length === 0) continue;
    const refusal = whyLocked(block);
    if (refusal) return refusal;
    const offset = offsetOf(project.module(dirOf(block.file)), block);
    const entry = bySegment.get(`${offset} ${block.file}`) ?? { block, offset, edits: [] };
    entry.edits.push(...edits);
    bySegment.set(`${offset} ${block.file}`, entry);
  }
  const byFile = new Map<string, TextEdit[]>();
  for (const { block, offset, edits } of bySegment.values()) {
    const file = sourceFileOf(project.module(dirOf(block.file)), block.file);
    const text = checked(
      applyEdits(block.segment.text, edits),
      () => file !== undefined && isFormatted(file.syntax),
    );
    if (typeof text !== "string") return text;
    if (text !== block.segment.text)
      pushTo(byFile, block.file, replace({ start: offset, end: offset + block.segment.text.length }, text));
  }
  return transaction(label, {
    files: new Map(
      [...byFile].map(([path, edits]) => [path, applyEdits(project.files.get(path) ?? "", edits)]),
    ),
  });
}

function rewriteVariableFile(
  context: EditContext,
  path: string,
  label: string,
  edit: (editable: Editable) => readonly TextEdit[] | Refusal,
): Outcome {
  const text = context.document.files.get(path) ?? "";
  const { body, comments, errors } = parseBody(text);
  const refusal =
    whyFileIsLocked(path) ??
    (errors.length > 0 ? refuse(`${path} has a syntax error. Fix that first.`) : undefined);
  const edits =
    refusal ??
    edit({
      source: { text, comments, style: styleOf(context, path) },
      container: { kind: "file", body },
      block: undefined,
    });
  const result = "kind" in edits ? edits : checked(applyEdits(text, edits), () => format(text) === text);
  return typeof result === "string"
    ? transaction(label, { files: new Map(result === text ? [] : [[path, result]]) })
    : result;
}

/** The last guard: no gesture leaves a syntax error. A formatted file stays formatted. */
function checked(text: string, wasFormatted: () => boolean): string | Refusal {
  const [error] = parseFile(text).errors;
  if (error) return refuse(`That would not be valid HCL here. ${error.detail}`);
  const formatted = format(text);
  return formatted === text || !wasFormatted() ? text : formatted;
}
