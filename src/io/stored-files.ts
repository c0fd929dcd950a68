/** A document as it is stored, on disk or in the browser: its files, with a `groundplan.json` for each layout. */

import { fileKind, LAYOUT_FILE } from "../terraform/file-kinds";
import { dirOf, joinPath } from "../terraform/paths";
import { type Document, EMPTY_LAYOUT, type Layout } from "./document";
import { isEmptyLayout, type LayoutProblem, parseLayout, printLayout } from "./layout-file";

export type Texts = ReadonlyMap<string, string>;

export function isLayoutPath(path: string): boolean {
  return fileKind(path) === "layout";
}

/** A layout file that can't be read costs what it holds, and no Terraform. */
export function layoutFrom(text: string | null | undefined): Layout {
  const layout = typeof text === "string" ? parseLayout(text) : EMPTY_LAYOUT;
  return typeof layout === "string" ? EMPTY_LAYOUT : layout;
}

/** The layout files that can't be read, which are replaced only when the user asks. */
export function layoutProblemsIn(stored: Texts): Map<string, LayoutProblem> {
  const problems = new Map<string, LayoutProblem>();
  for (const [path, text] of stored) {
    const layout = isLayoutPath(path) && parseLayout(text);
    if (typeof layout === "string") problems.set(path, layout);
  }
  return problems;
}

export function documentFrom(stored: Texts): Document {
  const files = new Map<string, string>();
  const layouts = new Map<string, Layout>();
  for (const [path, text] of stored) {
    if (isLayoutPath(path)) layouts.set(dirOf(path), layoutFrom(text));
    else files.set(path, text);
  }
  return { files, layouts };
}

/** What has to be written to make `stored` hold the document. `null` deletes a file. */
export function changesBetween(stored: Texts, document: Document): Map<string, string | null> {
  const changes = differences(stored, document.files);
  const dirs = new Set(document.layouts.keys());
  for (const path of [...changes.keys()].filter(isLayoutPath)) {
    changes.delete(path);
    dirs.add(dirOf(path));
  }
  for (const dir of dirs) {
    const path = joinPath(dir, LAYOUT_FILE);
    const layout = document.layouts.get(dir) ?? EMPTY_LAYOUT;
    const text = layoutText(layout, stored.get(path));
    if (text === undefined || text === stored.get(path)) continue;
    changes.set(path, isObsolete(stored.get(path), text) ? null : text);
  }
  return changes;
}

/** A file that was written only for pending moves, environments or views goes with the last of them, and leaves no trace in the diff. */
function isObsolete(stored: string | undefined, next: string): boolean {
  return (
    next === printLayout(EMPTY_LAYOUT) &&
    isEmptyLayout({
      ...layoutFrom(stored),
      pendingMoves: new Map(),
      environments: new Map(),
      views: new Map(),
    })
  );
}

/** The changes that turn one map into another. `null` deletes a key. */
export function differences<T>(
  from: ReadonlyMap<string, T>,
  to: ReadonlyMap<string, T>,
  isSame: (a: T, b: T) => boolean = Object.is,
): Map<string, T | null> {
  const changes = new Map<string, T | null>();
  for (const [path, value] of to) {
    const old = from.get(path);
    if (old === undefined || !isSame(old, value)) changes.set(path, value);
  }
  for (const path of from.keys()) if (!to.has(path)) changes.set(path, null);
  return changes;
}

const printed = new WeakMap<
  Layout,
  { readonly stored: string | undefined; readonly text: string | undefined }
>();

/** A quick way to know that two layouts print differently. */
function hasMoved(before: Layout, after: Layout): boolean {
  const differs = (a: number, b: number): boolean => Math.round(a) !== Math.round(b);
  for (const [key, { x, y }] of after.positions) {
    const old = before.positions.get(key);
    if (!old || differs(old.x, x) || differs(old.y, y)) return true;
  }
  return false;
}

/** The stored text itself for as long as it means the same, so that opening a project rewrites nothing. */
function layoutText(layout: Layout, stored: string | undefined): string | undefined {
  const known = printed.get(layout);
  if (known && (known.stored === stored || (stored !== undefined && known.text === stored)))
    return known.text;
  const old = layoutFrom(stored);
  const text = isEmptyLayout(layout) && isEmptyLayout(old) ? undefined : printLayout(layout, stored);
  const result =
    text === undefined || (!hasMoved(old, layout) && text === printLayout(old, stored)) ? stored : text;
  printed.set(layout, { stored, text: result });
  return result;
}
