import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkModule } from "../../src/checks/check-module";
import { diagramOf } from "../../src/diagram/blocks/diagram";
import { defaultView } from "../../src/diagram/blocks/layers";
import { structureOf } from "../../src/diagram/blocks/structure";
import { after } from "../../src/edit/operations/apply";
import { isFormatted } from "../../src/edit/operations/rewrite";
import type { EditContext } from "../../src/edit/operations/types";
import { parseFile } from "../../src/hcl/parse";
import { encodeSource } from "../../src/io/encoding";
import { isMergedOverride } from "../../src/terraform/graph/edges";
import { unformattedFiles, withFiles } from "../toolchain/terraform";
import { type CorpusModule, contextFor } from "./corpus";
import { GESTURES, pickerFor } from "./gestures";
import { strayChange } from "./own-lines";
import type { Random } from "./random";

/** A file before and after an edit, for `terraform fmt` to judge. */
interface Rewrite {
  readonly about: string;
  readonly before: string;
  readonly after: string;
}

export interface Tally {
  folders: number;
  blocks: number;
  edits: number;
  readonly refusals: string[];
  readonly failures: string[];
  readonly rewrites: Rewrite[];
}

export function newTally(): Tally {
  return { folders: 0, blocks: 0, edits: 0, refusals: [], failures: [], rewrites: [] };
}

/** Opens a module folder, and tries one edit of each kind on it. Nothing is written to the folder. */
export async function tryFolder(entry: CorpusModule, random: Random, tally: Tally): Promise<void> {
  const attempt = (step: string, action: () => string | undefined): void => {
    try {
      const failure = action();
      if (failure !== undefined) tally.failures.push(`${entry.label}: ${step}: ${failure}`);
    } catch (error) {
      tally.failures.push(
        `${entry.label}: ${step} threw ${error instanceof Error ? error.stack : String(error)}`,
      );
    }
  };
  const context = await contextFor(entry);
  tally.folders++;
  tally.blocks += entry.module.blocks.length;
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
    attempt(kind, () => tryGesture(context, kind, random, `${entry.label}: ${kind}`, tally));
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

function tryGesture(
  context: EditContext,
  kind: string,
  random: Random,
  about: string,
  tally: Tally,
): string | undefined {
  const gesture = GESTURES[kind]?.(pickerFor(context, random));
  const outcome = gesture?.operation(context);
  if (!gesture || !outcome) return undefined;
  if (outcome.kind === "refusal") return void tally.refusals.push(`${about}: ${outcome.reason}`);
  tally.edits++;
  const next = after(context, outcome);
  if (gesture.moves && commentsIn(next) !== commentsIn(context)) return "a comment was lost";
  for (const [path, text] of outcome.files) {
    const before = context.document.files.get(path);
    const syntax = parseFile(before ?? "");
    if (text === null || parseFile(text, syntax).errors.length > syntax.errors.length)
      return `${path} was damaged`;
    const stray = strayChange(context, gesture, path, text, isFormatted(syntax));
    if (stray !== undefined) return `${path} changed outside the edit: ${stray}`;
    if (before !== undefined && syntax.errors.length === 0)
      tally.rewrites.push({ about: `${about}: ${path}`, before, after: text });
  }
  return undefined;
}

/** Asks the real `terraform fmt -check` whether each formatted file still is. Returns how many there were. */
export async function judgeFormatting({ rewrites, failures }: Tally): Promise<number> {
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
