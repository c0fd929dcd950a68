import { FileJson, GitCommitHorizontal, GitCompareArrows, X } from "lucide-react";
import type { Action } from "../actions/types";
import { isBlank } from "../state/blank";
import { compareWith, stopComparing, useChanges } from "../state/changes";
import { setPaneOpen, usePanes } from "../state/panes";
import { useStore } from "../state/store";
import { folderSession } from "../storage/session";

export function pickPlanOrState(): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener(
    "change",
    () => input.files?.[0] && compareWith({ kind: "file", file: input.files[0] }),
  );
  input.click();
}

export const showChangesAction = {
  id: "changes.show",
  title: "Show what would change",
  group: "View",
  icon: GitCompareArrows,
  enabled: () => !isBlank(useStore.getState()),
  run: () => compareWith(useChanges.getState().source ?? { kind: "saved" }),
} satisfies Action;

export const stopComparingAction = {
  id: "changes.stop",
  title: "Stop comparing",
  group: "View",
  icon: X,
  enabled: () => useChanges.getState().source !== undefined,
  run: () => {
    stopComparing();
    if (usePanes.getState().dockView !== "changes") return;
    setPaneOpen("dock", false);
    usePanes.setState({ dockView: "code" });
  },
} satisfies Action;

export const changesActions: readonly Action[] = [
  showChangesAction,
  {
    id: "changes.commit",
    title: "Compare with the last commit",
    group: "View",
    icon: GitCommitHorizontal,
    enabled: () => folderSession() !== undefined,
    run: () => compareWith({ kind: "git", ref: "HEAD" }),
  },
  {
    id: "changes.file",
    title: "Load a plan or a state",
    group: "View",
    icon: FileJson,
    run: pickPlanOrState,
  },
  stopComparingAction,
];
