/** Which of the three views the canvas shows, and what that view adds to the rest of the page. */
import { type ReactElement, useEffect } from "react";
import { create } from "zustand";
import type { Action } from "../actions/types";
import { readPreference, writePreference } from "../ui/preferences";
import { isBlank } from "./blank";
import { flushDrafts } from "./drafts";
import { useStore } from "./store";

export const VIEWS = [
  { value: "blocks", label: "Blocks" },
  { value: "architecture", label: "Architecture" },
  { value: "repository", label: "Repository" },
] as const;

export type ViewName = (typeof VIEWS)[number]["value"];

/** `name` is what the Export menu calls it. */
export type PictureAction = Action & { readonly name: string };

interface ViewState {
  readonly view: ViewName;
  /** The last view that was of one module. A module that is opened from the Repository view shows in it. */
  readonly moduleView: Exclude<ViewName, "repository">;
  /** The preference that holds the open project's view. */
  readonly preference: string | undefined;
  /** The actions of a view that loads lazily. They are there while it is shown. */
  readonly actions: readonly Action[];
  readonly pictureActions: readonly PictureAction[];
  /** What the view says about its selection. The inspector shows it above any form. */
  readonly details: ReactElement | undefined;
}

export const useView = create<ViewState>(() => ({
  view: "blocks",
  moduleView: "blocks",
  preference: undefined,
  actions: [],
  pictureActions: [],
  details: undefined,
}));

export function showView(view: ViewName): void {
  flushDrafts();
  const { preference, moduleView } = useView.getState();
  useView.setState({ view, moduleView: view === "repository" ? moduleView : view });
  if (preference !== undefined) writePreference(preference, view);
}

/** Goes to the view that was last used for a project, or else to Blocks. */
export function restoreView(projectId: string): void {
  const preference = `view:${projectId}`;
  const view = VIEWS.find(({ value }) => value === readPreference(preference))?.value ?? "blocks";
  useView.setState({ view, moduleView: view === "repository" ? "blocks" : view, preference });
}

/** An empty project has nothing to draw, so it needs only the Blocks view's drop target, whichever tab is chosen. */
export function drawnView(): ViewName {
  return isBlank(useStore.getState()) ? "blocks" : useView.getState().view;
}

export function useDrawnView(): ViewName {
  const view = useView((state) => state.view);
  return useStore(isBlank) ? "blocks" : view;
}

/** Offers a view's actions for as long as the calling component is mounted. Pass the same arrays each time. */
export function useViewActions(actions: readonly Action[], pictureActions: readonly PictureAction[]): void {
  useEffect(() => {
    useView.setState({ actions, pictureActions });
    return () => useView.setState({ actions: [], pictureActions: [] });
  }, [actions, pictureActions]);
}

/** Pass the same element each time, and let it read what it shows from a store. */
export function useInspectorDetails(details: ReactElement | undefined): void {
  useEffect(() => {
    useView.setState({ details });
    return () => useView.setState({ details: undefined });
  }, [details]);
}
