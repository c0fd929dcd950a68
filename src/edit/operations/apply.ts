import type { Document } from "../../io/document";
import { openProject } from "../../terraform/project";
import type { EditContext, Operation, Outcome, Transaction } from "./types";

/** `dir` is the module that was open, whose layout the transaction may replace. */
export function applyTransaction(
  document: Document,
  dir: string,
  {
    files,
    layout,
    layoutDir = dir,
    otherLayouts,
  }: Pick<Transaction, "files" | "layout" | "layoutDir" | "otherLayouts">,
): Document {
  const layouts = otherLayouts?.size ? withChanges(document.layouts, otherLayouts) : document.layouts;
  return {
    files: files.size === 0 ? document.files : withChanges(document.files, files),
    layouts: layout ? new Map(layouts).set(layoutDir, layout) : layouts,
  };
}

export function withChanges<Value>(
  map: ReadonlyMap<string, Value>,
  changes: ReadonlyMap<string, Value | null>,
): Map<string, Value> {
  const changed = new Map(map);
  for (const [key, value] of changes) {
    if (value === null) changed.delete(key);
    else changed.set(key, value);
  }
  return changed;
}

/** The context that the next operation would see. */
export function after(context: EditContext, transaction: Transaction): EditContext {
  const document = applyTransaction(context.document, context.module.dir, transaction);
  const project = openProject(document.files, context.project);
  return { ...context, document, project, module: project.module(context.module.dir) };
}

export function transaction(
  label: string,
  parts: Partial<Omit<Transaction, "kind" | "label">> = {},
): Transaction {
  return { kind: "transaction", label, files: new Map(), ...parts };
}

/** A step of a sequence. `selected` holds the addresses that the steps before it selected, such as a new block's. */
export type ChainedOperation = (context: EditContext, selected: readonly string[]) => Outcome;

/** Several operations as one undoable step. If one is refused, all are. */
export function sequence(label: string, ...steps: readonly ChainedOperation[]): Operation {
  return (start) => {
    let context = start;
    let merged = transaction(label);
    for (const [index, step] of steps.entries()) {
      const outcome = step(context, merged.select ?? []);
      if (outcome.kind === "refusal") return outcome;
      merged = transaction(label, {
        files: new Map([...merged.files, ...outcome.files]),
        layout: outcome.layout ?? merged.layout,
        layoutDir: outcome.layout ? outcome.layoutDir : merged.layoutDir,
        otherLayouts: outcome.otherLayouts
          ? new Map([...(merged.otherLayouts ?? []), ...outcome.otherLayouts])
          : merged.otherLayouts,
        select: outcome.select ?? merged.select,
        notice: [merged.notice, outcome.notice].filter(Boolean).join(" ") || undefined,
      });
      if (index < steps.length - 1) context = after(context, outcome);
    }
    return merged;
  };
}

/** A step that changes no text, and says what to select or to tell the user. */
export function finishWith(
  parts: Pick<Transaction, "select" | "notice" | "layout" | "otherLayouts">,
): Operation {
  return () => transaction("", parts);
}
