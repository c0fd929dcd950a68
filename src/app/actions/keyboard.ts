import { CODE_SHORTCUTS } from "./code-shortcuts";
import { matchesKeys } from "../ui/keys";
import type { Action } from "./types";

const TYPING = 'input:not([type="checkbox"], [type="file"]), textarea, [contenteditable], .monaco-editor';
const OVERLAY = '[role="dialog"], [role="alertdialog"], [role="menu"]';

function inScope(action: Action, target: Element): boolean {
  const isTypingOrInOverlay = target.closest(`${TYPING}, ${OVERLAY}`) !== null;
  switch (action.scope ?? "page") {
    case "everywhere":
      return true;
    case "page":
      return !isTypingOrInOverlay;
    case "canvas":
      return (
        !isTypingOrInOverlay &&
        (target === document.body || target.closest('[data-key-scope="canvas"]') !== null)
      );
    case "native":
      return false;
  }
}

/** A box whose text is no part of the project keeps the browser's own undo. A note limits undo to itself. */
function hasOwnUndo(target: Element): boolean {
  const isQuery = target instanceof HTMLInputElement && target.type === "search" && target.value !== "";
  return isQuery || target.closest(`${OVERLAY}, .find-widget, .rename-box, [data-own-undo]`) !== null;
}

function isHandledByTarget(event: KeyboardEvent, target: Element): boolean {
  if (/^[yz]$/i.test(event.key)) return hasOwnUndo(target);
  return (
    target.closest(".monaco-editor") !== null && CODE_SHORTCUTS.some(({ keys }) => matchesKeys(event, keys))
  );
}

function handle(event: KeyboardEvent, actions: readonly Action[], isCapturing: boolean): void {
  const { target } = event;
  if (event.defaultPrevented || event.isComposing || !(target instanceof Element)) return;
  if (isHandledByTarget(event, target)) return;
  const bound = actions.filter(
    (action) =>
      (action.scope === "everywhere") === isCapturing &&
      action.keys?.some((keys) => matchesKeys(event, keys)) &&
      inScope(action, target),
  );
  const action = bound.find((candidate) => candidate.enabled?.() !== false);
  // With nothing to undo or save, the key still must not reach the editor's own undo or the browser's Save.
  if (!action && !(isCapturing && bound.length > 0)) return;
  event.preventDefault();
  event.stopPropagation();
  action?.run();
}

/** Keys that work everywhere are taken before any control sees them; the others, only if no control took them. */
export function listenForKeys(actions: () => readonly Action[]): void {
  window.addEventListener("keydown", (event) => handle(event, actions(), true), { capture: true });
  window.addEventListener("keydown", (event) => handle(event, actions(), false));
}
