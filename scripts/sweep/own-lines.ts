// Checks that an edit changed something, and nothing but the lines that it is allowed to change.
import type { Span } from "../../src/hcl/ast";

/** What an edit may do to one file. Spans count from the start of the file before the edit. */
export interface AllowedChanges {
  /** The lines that these touch may be rewritten or removed. */
  readonly rewrite?: readonly Span[];
  /** The rewritten lines are being removed, and may take along a blank line that would be left doubled or dangling. */
  readonly removes?: boolean | undefined;
  /** New lines may be inserted between the first and last line of these. */
  readonly insertInto?: readonly Span[];
  /** New lines may follow the last. */
  readonly append?: boolean | undefined;
  /** Lines within these may be realigned, as `terraform fmt` would. */
  readonly realign?: readonly Span[];
  /** One name may replace another on any line. */
  readonly rename?: { readonly from: string; readonly to: string } | undefined;
}

interface Line extends Span {
  readonly text: string;
}

/** Lines that must follow each other unchanged, with nothing between them. */
type Run = Line[];

const BOM = "\uFEFF";

function linesOf(text: string): Line[] {
  const start = text.startsWith(BOM) ? 1 : 0;
  return [...text.slice(start).matchAll(/[^\n]*\n|[^\n]+/g)].map(({ 0: line, index }) => ({
    text: line,
    start: start + index,
    end: start + index + line.length,
  }));
}

function touches(spans: readonly Span[] = [], { start, end }: Span): boolean {
  return spans.some((span) => span.start < end && span.end > start);
}

function isBlank(line: Line | undefined): boolean {
  return line === undefined || line.text.trim() === "";
}

/** The blank lines that removing the `own` lines would leave doubled, or next to a bracket or an end of the file. */
function leftoverBlanks(lines: readonly Line[], own: ReadonlySet<Line>): Line[] {
  return lines.flatMap((line, first) => {
    const above = lines[first - 1];
    if (!own.has(line) || (above && own.has(above))) return [];
    const below = lines.slice(first).find((other) => !own.has(other));
    if (below && isBlank(below)) return isBlank(above) || /\{\s*$/.test(above?.text ?? "") ? [below] : [];
    return above && isBlank(above) && (!below || /^\s*\}/.test(below.text)) ? [above] : [];
  });
}

/** Splits a file at each place where any text may stand. The first and last runs may be empty. */
function unchangedRuns(before: string, allowed: AllowedChanges): Run[] {
  const lines = linesOf(before);
  const own = new Set(lines.filter((line) => touches(allowed.rewrite, line)));
  if (allowed.removes) for (const blank of leftoverBlanks(lines, own)) own.add(blank);
  const runs: Run[] = [[]];
  for (const line of lines) {
    if (!own.has(line)) runs.at(-1)?.push(line);
    const takesInsertion = allowed.insertInto?.some(({ start, end }) => start < line.end && line.end < end);
    if (own.has(line) || takesInsertion) runs.push([]);
  }
  return allowed.append ? [...runs, []] : runs;
}

function isSameLine(old: Line, now: Line | undefined, { realign, rename }: AllowedChanges): boolean {
  if (!now) return false;
  const normalize = (text: string): string => {
    const named = rename ? text.replaceAll(rename.to, rename.from) : text;
    const spaced = touches(realign, old) ? named.replace(/(?<=\S) +/g, " ") : named;
    // A last line without a line end gains one when something is added after it.
    return old.text.endsWith("\n") ? spaced : spaced.trimEnd();
  };
  return old.text === now.text || normalize(old.text) === normalize(now.text);
}

/** Describes the first thing that is wrong with an edit of one file, if anything is. */
function unexpectedChange(before: string, after: string, allowed: AllowedChanges): string | undefined {
  if (before.startsWith(BOM) !== after.startsWith(BOM)) return "the byte-order mark changed";
  const lines = linesOf(after);
  const runs = unchangedRuns(before, allowed);
  const mismatchIn = (run: Run, at: number): number =>
    run.findIndex((line, index) => !isSameLine(line, lines[at + index], allowed));
  let next = 0;
  for (const [index, run] of runs.entries()) {
    // The first run must start the file and the last must end it. Any other is taken where it first fits.
    const earliest =
      index > 0 && index === runs.length - 1 ? Math.max(next, lines.length - run.length) : next;
    const latest = index === 0 ? 0 : lines.length - run.length;
    let at = earliest;
    while (at < latest && mismatchIn(run, at) >= 0) at++;
    const changed = run[mismatchIn(run, at)];
    if (changed)
      return `the text changed at or after ${JSON.stringify((index === 0 ? changed : run[0])?.text)}`;
    next = at + run.length;
  }
  const added = runs.length === 1 ? lines[next] : undefined;
  return added && `${JSON.stringify(added.text)} was added at the end`;
}

/** The same for all the files of an edit, where `null` deletes a file. An edit that changes nothing is wrong too. */
export function wrongEdit(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string | null>,
  allowedIn: (path: string) => AllowedChanges,
): string | undefined {
  if ([...after].every(([path, text]) => text === before.get(path))) return "nothing changed";
  for (const [path, text] of after) {
    const problem =
      text === null ? "it was deleted" : unexpectedChange(before.get(path) ?? "", text, allowedIn(path));
    if (problem !== undefined) return `${path}: ${problem}`;
  }
  return undefined;
}
