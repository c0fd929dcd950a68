/** Ties a scanner's findings to the blocks that they are about. */
import type { Span } from "../../hcl/ast";
import { indexLines } from "../../hcl/lines";
import type { ScanFinding } from "../../io/sarif";
import { memoize, pushTo } from "../../terraform/cache";
import { blockAt, locate, sourceFileOf } from "../../terraform/locate";
import { baseName, dirOf, joinPath, relativePath } from "../../terraform/paths";
import type { Block, Project, SourceFile } from "../../terraform/types";

export interface PlacedFinding {
  readonly finding: ScanFinding;
  readonly file: string;
  /** Undefined for a finding about a whole file, or about lines that no block is on. */
  readonly block: Pick<Block, "id" | "address"> | undefined;
  /** The text of the block, or else the file, that it was about. Undefined if that is not the text that is here. */
  readonly scanned: string | undefined;
  /** Counts from the start of that text. */
  readonly span: Span;
  /** Its lines are exactly those of its block, or its first line. */
  readonly isExact: boolean;
}

const linesOf = memoize((file: SourceFile) => indexLines(file.text));
const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

function place(project: Project, finding: ScanFinding, file: string): PlacedFinding | undefined {
  if (!project.files.has(file)) return undefined;
  const module = project.module(dirOf(file));
  const source = sourceFileOf(module, file);
  if (!source) return undefined;
  const inFile = { finding, file, block: undefined, span: { start: 0, end: 0 }, isExact: false };
  if (!finding.region) return { ...inFile, scanned: source.text };
  const lines = linesOf(source);
  const { startLine = 1, endLine = startLine, startColumn = 1, endColumn = 1, snippet } = finding.region;
  const text = lines.lineText(startLine);
  const indent = text.length - text.trimStart().length;
  const start = lines.offsetAt({ line: startLine, column: Math.max(startColumn, indent + 1) });
  const block = source.blocks.some(({ json }) => json)
    ? source.blocks.findLast(({ json }) => lines.positionAt(json?.span.start ?? 0).line <= startLine)
    : blockAt(module, file, start);
  if (!block || startLine < 1) return { ...inFile, scanned: undefined };
  const whole = locate(module, block).span;
  const [first, last] = [whole.start, whole.end].map((offset) => lines.positionAt(offset).line);
  const quoted = source.text.slice(start, lines.offsetAt({ line: endLine, column: Infinity }));
  const isSame =
    !!block.json ||
    (endLine <= (last ?? 0) && (!snippet?.text || withoutSpace(snippet.text) === withoutSpace(quoted)));
  // Of a finding about many lines, the first is marked.
  const column = endLine === startLine && endColumn > startColumn ? endColumn : text.trimEnd().length + 1;
  const end = Math.max(start, Math.min(whole.end, lines.offsetAt({ line: startLine, column })));
  return {
    finding,
    file,
    block: { id: block.id, address: block.address },
    scanned: isSame ? source.text.slice(whole.start, whole.end) : undefined,
    span: block.json
      ? { start: 0, end: whole.end - whole.start }
      : { start: start - whole.start, end: end - whole.start },
    isExact: isSame && startLine === first && (endLine === last || endLine === first),
  };
}

/** The scanner's paths that start with the folder `from` are the project's below `to`. */
interface Base {
  readonly from: string;
  readonly to: string;
}

const MAX_LEVELS_UP = 8;

/** Checkov drops the `../` from the start of a path. It quotes the text, though, so the file can be found by that. */
function placeAbove(
  project: Project,
  finding: ScanFinding,
  dir: string,
  path: string,
): PlacedFinding | undefined {
  for (let levels = 1; levels <= MAX_LEVELS_UP && finding.region?.snippet; levels++) {
    const placed = place(project, finding, joinPath(dir, "../".repeat(levels) + path));
    if (placed?.scanned !== undefined) return placed;
  }
  return undefined;
}

function placeAll(project: Project, findings: readonly ScanFinding[], { from, to }: Base): PlacedFinding[] {
  return findings.flatMap((finding) => {
    const path = relativePath(from, joinPath("", finding.path ?? ""));
    return place(project, finding, joinPath(to, path)) ?? placeAbove(project, finding, to, path) ?? [];
  });
}

const MAX_PATHS = 200;
const MAX_BASES = 20;

/** The ways in which the scanner's paths could be the project's, those that explain the most paths first. */
function basesOf(project: Project, findings: readonly ScanFinding[]): Base[] {
  const byName = new Map<string, string[]>();
  for (const file of project.files.keys()) pushTo(byName, baseName(file), file);
  const votes = new Map<string, Base & { count: number }>();
  for (const path of [...new Set(findings.flatMap((each) => each.path ?? []))].slice(0, MAX_PATHS)) {
    for (const file of byName.get(baseName(path)) ?? []) {
      const [theirs, ours] = [joinPath("", path).split("/"), file.split("/")];
      while (ours.length > 0 && theirs.at(-1) === ours.at(-1))
        for (const parts of [theirs, ours]) parts.pop();
      const [from, to] = [theirs.join("/"), ours.join("/")];
      const key = JSON.stringify([from, to]);
      votes.set(key, { from, to, count: (votes.get(key)?.count ?? 0) + 1 });
    }
  }
  return [...votes.values()].sort((a, b) => b.count - a.count).slice(0, MAX_BASES);
}

export interface Whereabouts {
  /** The open root module's folder. */
  readonly dir: string;
  /** The scanner is known to have run there. */
  readonly ranThere?: boolean | undefined;
  /** The project's own path or name, which a scanner that ran further up has in its paths. */
  readonly projectPath?: string | undefined;
}

/**
 * SARIF's paths start wherever the scanner was run, and most folders have a `main.tf`. So each reading of the paths is
 * tried, and the one whose lines fit the blocks best is taken. Findings in other files are left out.
 */
export function placeFindings(
  project: Project,
  findings: readonly ScanFinding[],
  { dir, ranThere, projectPath = "" }: Whereabouts,
): PlacedFinding[] {
  const here = { from: "", to: dir };
  if (ranThere) return placeAll(project, findings, here);
  const own = joinPath("", projectPath.replaceAll("\\", "/"));
  const readings = [here, { from: "", to: "" }, ...basesOf(project, findings)].map((base, position) => {
    const placed = placeAll(project, findings, base);
    const { from, to } = base;
    const isNamed = from !== "" && to === "" && (`/${own}`.endsWith(`/${from}`) || from.endsWith(`/${own}`));
    const exact = placed.filter(({ isExact }) => isExact).length;
    const fitting = placed.filter(({ scanned }) => scanned !== undefined).length;
    return { placed, isPlain: position < 2, isNamed, exact, fitting };
  });
  const plausible = readings
    .filter(({ placed, isPlain, isNamed, exact }) => placed.length > 0 && (isPlain || isNamed || exact > 0))
    .sort((a, b) => b.fitting - a.fitting || Number(b.isPlain) - Number(a.isPlain) || b.exact - a.exact);
  const best =
    plausible.find(({ isPlain, fitting }) => isPlain && fitting === findings.length) ??
    plausible.find(({ isNamed }) => isNamed) ??
    plausible[0];
  if (best) return best.placed;
  // Findings only in modules above the project have none of its own path in theirs.
  const folders = own.split("/");
  for (let levels = 1; levels <= Math.min(folders.length, MAX_LEVELS_UP); levels++) {
    const placed = placeAll(project, findings, { from: folders.slice(-levels).join("/"), to: "" });
    if (placed.length > 0) return placed;
  }
  return [];
}
