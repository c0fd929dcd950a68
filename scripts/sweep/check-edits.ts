import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkModule } from "../../src/checks/check-module";
import { diagramOf } from "../../src/diagram/blocks/diagram";
import { defaultView } from "../../src/diagram/blocks/layers";
import { structureOf } from "../../src/diagram/blocks/structure";
import { after } from "../../src/edit/operations/apply";
import { isFormatted } from "../../src/edit/operations/rewrite";
import type { EditContext } from "../../src/edit/operations/types";
import type { Span } from "../../src/hcl/ast";
import { parseFile } from "../../src/hcl/parse";
import { encodeSource } from "../../src/io/encoding";
import { isMergedOverride } from "../../src/terraform/graph/edges";
import { locate } from "../../src/terraform/locate";
import { unformattedFiles, withFiles } from "../toolchain/terraform";
import { type CorpusModule, contextFor } from "./corpus";
import { GESTURES, type Gesture, pickerFor } from "./gestures";
import { type AllowedChanges, wrongEdit } from "./own-lines";
import type { Random } from "./random";

/** A file before and after an edit, for `terraform fmt` to check. */
interface Rewrite {
  readonly about: string;
  readonly before: string;
  readonly after: string;
}

export interface SweepResults {
  folders: number;
  blocks: number;
  edits: number;
  readonly refusals: string[];
  readonly failures: string[];
  readonly rewrites: Rewrite[];
}

export function emptyResults(): SweepResults {
  return { folders: 0, blocks: 0, edits: 0, refusals: [], failures: [], rewrites: [] };
}

/** Opens a module folder, and tries one edit of each kind on it. Nothing is written to the folder. */
export async function checkFolder(entry: CorpusModule, random: Random, results: SweepResults): Promise<void> {
  const attempt = (step: string, action: () => string | undefined): void => {
    try {
      const failure = action();
      if (failure !== undefined) results.failures.push(`${entry.label}: ${step}: ${failure}`);
    } catch (error) {
      results.failures.push(
        `${entry.label}: ${step} threw ${error instanceof Error ? error.stack : String(error)}`,
      );
    }
  };
  const context = await contextFor(entry);
  results.folders++;
  results.blocks += entry.module.blocks.length;
  attempt("checking", () => void checkModule(context));
  attempt("showing", () => hiddenBlock(context));
  attempt(
    "saving",
    () =>
      entry.module.files.find(
        ({ path, text }) => !readFileSync(join(entry.root, path)).equals(encodeSource(text)),
      )?.path,
  );
  for (const kind of Object.keys(GESTURES))
    attempt(kind, () => checkGesture(context, kind, random, `${entry.label}: ${kind}`, results));
}

/** A block that has no node, and is folded into none, with every layer on. */
function hiddenBlock(context: EditContext): string | undefined {
  const { module } = context;
  const { shownAs } = diagramOf(
    structureOf(context),
    { ...defaultView(module), values: true, settings: true },
    new Set(),
  );
  return module.blocks.find((block) => !shownAs.has(block.id) && !isMergedOverride(module, block))?.address;
}

function commentsIn({ module }: EditContext): string {
  return module.files
    .flatMap((file) => file.syntax.segments)
    .flatMap(({ text, comments }) =>
      comments.map(({ start, end }) => text.slice(start, end).replace(/\s+/g, " ")),
    )
    .sort()
    .join("\n");
}

function allowedChanges({ module, document }: EditContext, gesture: Gesture, path: string): AllowedChanges {
  const { owns, removes, appends, rename } = gesture;
  const text = document.files.get(path);
  const inFile = (spansOf: (owned: Gesture["owns"][number]) => readonly (Span | undefined)[]): Span[] =>
    owns
      .filter(({ block }) => block.file === path)
      .flatMap((owned) =>
        spansOf(owned).flatMap((span) => (span ? locate(module, owned.block, span).span : [])),
      );
  const edited = rename ? [{ start: 0, end: Infinity }] : inFile(({ block }) => [block.segment.item]);
  return {
    rewrite: inFile(({ spans }) => spans),
    insertInto: inFile(({ insertInto }) => [insertInto]),
    realign: isFormatted(parseFile(text ?? "")) ? edited : [],
    append: appends === true || (text === undefined && gesture.moves),
    removes,
    rename,
  };
}

function checkGesture(
  context: EditContext,
  kind: string,
  random: Random,
  about: string,
  results: SweepResults,
): string | undefined {
  const gesture = GESTURES[kind]?.(pickerFor(context, random));
  const outcome = gesture?.operation(context);
  if (!gesture || !outcome) return undefined;
  if (outcome.kind === "refusal") return void results.refusals.push(`${about}: ${outcome.reason}`);
  results.edits++;
  const next = after(context, outcome);
  if (gesture.moves && commentsIn(next) !== commentsIn(context)) return "a comment was lost";
  const wrong = wrongEdit(context.document.files, outcome.files, (path) =>
    allowedChanges(context, gesture, path),
  );
  if (wrong !== undefined) return wrong;
  for (const [path, text] of outcome.files) {
    const before = context.document.files.get(path);
    const syntax = parseFile(before ?? "");
    if (text === null || parseFile(text, syntax).errors.length > syntax.errors.length)
      return `${path} was damaged`;
    if (before !== undefined && syntax.errors.length === 0)
      results.rewrites.push({ about: `${about}: ${path}`, before, after: text });
  }
  return undefined;
}

/** Asks the real `terraform fmt -check` whether each formatted file still is. Returns how many there were. */
export async function checkFormatting({ rewrites, failures }: SweepResults): Promise<number> {
  const names = new Map<string, string>();
  for (const text of rewrites.flatMap((rewrite) => [rewrite.before, rewrite.after]))
    if (!names.has(text)) names.set(text, `${names.size}.tf`);
  const files = new Map([...names].map(([text, name]) => [name, encodeSource(text)]));
  const unformatted = new Set(await withFiles(files, (dir) => unformattedFiles(dir)));
  const formatted = rewrites.filter(({ before }) => !unformatted.has(names.get(before) ?? ""));
  for (const rewrite of formatted)
    if (unformatted.has(names.get(rewrite.after) ?? ""))
      failures.push(`${rewrite.about} no longer passes terraform fmt -check`);
  return formatted.length;
}
