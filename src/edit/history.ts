import { difference, sliceOf } from "../hcl/edit";
import { detached } from "../hcl/parse";
import type { Document, Layout } from "../io/document";
import { withChanges } from "./operations/apply";

/** A file's change, which can be applied either way. `null` stands for no file at all. */
interface Patch {
  readonly start: number;
  readonly before: string | null;
  readonly after: string | null;
}

export interface UndoStep {
  readonly label: string;
  /** The module that was open. */
  readonly dir: string;
  readonly patches: ReadonlyMap<string, Patch>;
  readonly layouts: readonly {
    readonly dir: string;
    readonly before: Layout | null;
    readonly after: Layout | null;
  }[];
}

/** A list that shares its tail, so that a long history costs nothing to extend. */
interface Stack {
  readonly step: UndoStep;
  readonly below: Stack | undefined;
}

export interface History {
  readonly past: Stack | undefined;
  readonly future: Stack | undefined;
}

export interface Timeline {
  readonly document: Document;
  readonly history: History;
}

export const NO_HISTORY: History = { past: undefined, future: undefined };

/** Records the change to `next`. With `merge` it joins the last step, as keystrokes do. */
export function record(
  timeline: Timeline,
  next: Document,
  about: Pick<UndoStep, "label" | "dir">,
  merge = false,
): Timeline {
  const { past } = timeline.history;
  const joined = merge && past?.step.dir === about.dir ? past : undefined;
  const { files } = timeline.document;
  const layouts = layoutsAt(timeline.document, joined?.step.layouts ?? [], "before");
  const below = joined ? joined.below : past;
  const step: UndoStep = {
    ...about,
    patches: joinPatches(joined?.step.patches, patchesBetween(files, next.files), files),
    layouts: [...new Set([about.dir, ...next.layouts.keys()])]
      .filter((dir) => layouts.get(dir) !== next.layouts.get(dir))
      .map((dir) => ({ dir, before: layouts.get(dir) ?? null, after: next.layouts.get(dir) ?? null })),
  };
  if (step.patches.size > 0 || step.layouts.length > 0)
    return { document: next, history: { past: { step, below }, future: undefined } };
  return joined ? { document: next, history: { past: below, future: undefined } } : timeline;
}

export function undo({ document, history: { past, future } }: Timeline): Timeline | undefined {
  return (
    past && {
      document: applyStep(document, past.step, "before"),
      history: { past: past.below, future: { step: past.step, below: future } },
    }
  );
}

export function redo({ document, history: { past, future } }: Timeline): Timeline | undefined {
  return (
    future && {
      document: applyStep(document, future.step, "after"),
      history: { past: { step: future.step, below: past }, future: future.below },
    }
  );
}

/**
 * Drops the steps that would revert an outside change: the nearest step that touched one of these
 * files, and all beyond it. If only its layout was changed outside, a step loses just its layout part.
 */
export function forget(
  { past, future }: History,
  files: ReadonlySet<string>,
  layoutDirs: ReadonlySet<string>,
): History {
  const cut = (stack: Stack | undefined): Stack | undefined => {
    const kept: UndoStep[] = [];
    for (let at = stack; at && ![...at.step.patches.keys()].some((path) => files.has(path)); at = at.below) {
      const layouts = at.step.layouts.filter(({ dir }) => !layoutDirs.has(dir));
      const step = layouts.length < at.step.layouts.length ? { ...at.step, layouts } : at.step;
      if (step.patches.size > 0 || layouts.length > 0) kept.push(step);
    }
    return kept.reduceRight<Stack | undefined>((below, step) => ({ step, below }), undefined);
  };
  return { past: cut(past), future: cut(future) };
}

function patchesBetween(before: Document["files"], after: Document["files"]): Map<string, Patch> {
  const patches = new Map<string, Patch>();
  if (before === after) return patches;
  for (const [path, text] of before)
    if (!after.has(path)) patches.set(path, { start: 0, before: text, after: null });
  for (const [path, text] of after) {
    const old = before.get(path);
    if (old === undefined) patches.set(path, { start: 0, before: null, after: text });
    else if (old !== text) patches.set(path, patchOf(old, text));
  }
  return patches;
}

/** The effect of both sets of patches. `between` has the texts after the first, of which only the patched part is read. */
function joinPatches(
  earlier: UndoStep["patches"] | undefined,
  later: UndoStep["patches"],
  between: Document["files"],
): Map<string, Patch> {
  const patches = new Map(earlier);
  for (const [path, second] of later) {
    const first = patches.get(path);
    const patch = first ? joinPatch(first, second, between.get(path) ?? "") : second;
    if (patch) patches.set(path, patch);
    else patches.delete(path);
  }
  return patches;
}

function joinPatch(first: Patch, second: Patch, between: string): Patch | undefined {
  const firstEnd = first.start + (first.after?.length ?? 0);
  const secondEnd = second.start + (second.before?.length ?? 0);
  const [start, end] = [Math.min(first.start, second.start), Math.max(firstEnd, secondEnd)];
  const spliced = (from: number, to: number, text: string | null): string | null =>
    text === null ? null : sliceOf(between, start, from) + text + sliceOf(between, to, end);
  const before = spliced(first.start, firstEnd, first.before);
  const after = spliced(second.start, secondEnd, second.after);
  if (before === after) return undefined;
  return before === null || after === null ? { start, before, after } : patchOf(before, after, start);
}

function patchOf(before: string, after: string, offset = 0): Patch {
  const { start, end, text } = difference(before, after);
  return { start: offset + start, before: detached(sliceOf(before, start, end)), after: detached(text) };
}

function layoutsAt(
  { layouts }: Document,
  changes: UndoStep["layouts"],
  side: "before" | "after",
): Document["layouts"] {
  return changes.length > 0
    ? withChanges(layouts, new Map(changes.map((each) => [each.dir, each[side]])))
    : layouts;
}

function applyStep(document: Document, { patches, layouts }: UndoStep, side: "before" | "after"): Document {
  const texts = new Map<string, string | null>();
  for (const [path, patch] of patches) {
    const [wanted, present] = side === "before" ? [patch.before, patch.after] : [patch.after, patch.before];
    const text = document.files.get(path) ?? "";
    texts.set(
      path,
      wanted === null
        ? null
        : text.slice(0, patch.start) + wanted + text.slice(patch.start + (present?.length ?? 0)),
    );
  }
  return {
    files: texts.size === 0 ? document.files : withChanges(document.files, texts),
    layouts: layoutsAt(document, layouts, side),
  };
}
