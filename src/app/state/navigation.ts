import type { Path, Span } from "../../hcl/ast";
import { blockAt, locatePath } from "../../terraform/locate";
import type { BlockTarget } from "../../edit/operations/types";
import { variableFilesOf } from "../../terraform/module-files";
import { callChains } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import type { Block } from "../../terraform/types";
import { flushDrafts } from "./drafts";
import { notify } from "../ui/notices";
import { type Crumb, type Reveal, rootDirOf, type State, useStore } from "./store";

function find(target: BlockTarget): Block | undefined {
  const { module } = useStore.getState();
  return module.byId.get(target) ?? module.byAddress.get(target);
}

/** Selects blocks by id or address. */
export function select(targets: readonly BlockTarget[]): void {
  const { selection } = useStore.getState();
  const ids = [...new Set(targets.flatMap((target) => find(target)?.id ?? []))];
  if (ids.length !== selection.length || ids.some((id, index) => id !== selection[index]))
    useStore.setState({ selection: ids });
}

type Manner = Pick<Reveal, "origin" | "focus">;

export type RevealRequest = Manner &
  (
    | { readonly blockId: BlockTarget; readonly path?: Path | undefined; readonly file?: undefined }
    /** A `Diagnostic` is one of these. */
    | {
        readonly file: string;
        readonly span: Span;
        readonly blockId?: string | undefined;
        readonly path?: Path | undefined;
      }
  );

/** A folder with only variable files is no module: those are shown in the module that they are for. */
function moduleDirFor(file: string): string {
  const state = useStore.getState();
  const { project, module } = state;
  if (project.module(dirOf(file)).files.length > 0) return dirOf(file);
  const dirs = [rootDirOf(state), module.dir, ...project.dirs()];
  return dirs.find((dir) => variableFilesOf(project.module(dir)).includes(file)) ?? dirOf(file);
}

/** Selects a block, or the one at a place in a file, and asks every view to show it. */
export function reveal(request: RevealRequest): void {
  const dir = request.file === undefined ? undefined : moduleDirFor(request.file);
  if (dir !== undefined && dir !== useStore.getState().module.dir)
    openModule(dir, trailTo(useStore.getState(), dir));
  const { module } = useStore.getState();
  const named = request.blockId === undefined ? undefined : find(request.blockId);
  const { path, origin, focus } = request;
  const place = request.file === undefined ? named && locatePath(module, named, path ?? []) : request;
  if (!place) return;
  const block = named ?? blockAt(module, place.file, place.span.start);
  if (block) select([block.id]);
  useStore.setState({
    revealed: { blockId: block?.id, path, file: place.file, span: place.span, origin, focus },
  });
}

/** Opens a module folder. `trail` is the chain of calls that led there, for the breadcrumbs. */
export function openModule(dir: string, trail: readonly Crumb[] = []): void {
  flushDrafts();
  useStore.setState(({ project }) => ({
    module: project.module(dir),
    trail,
    selection: [],
    revealed: undefined,
    targetFile: undefined,
  }));
}

/** The calls that lead to a module from the root, if there are any. */
export function trailTo(state: State, dir: string): Crumb[] {
  const chain = callChains(state.project, state.project.module(rootDirOf(state))).get(
    state.project.module(dir),
  );
  return chain?.map(({ file, address }) => ({ dir: dirOf(file), call: address })) ?? [];
}

/** Goes inside a module call, or says why that can't be done. */
export function enterModule(target: BlockTarget, key?: Crumb["key"]): void {
  const call = find(target);
  if (call?.kind !== "module") return;
  const { project, module, trail } = useStore.getState();
  const called = project.called(call);
  if (called.found) openModule(called.module.dir, [...trail, { dir: module.dir, call: call.address, key }]);
  else notify(`${call.address} can't be opened. ${called.reason}`, { tone: "warning" });
}

/** Goes back up to a breadcrumb, by default the last, and selects the call that was followed there. */
export function leaveModule(depth = useStore.getState().trail.length - 1): void {
  const { trail } = useStore.getState();
  const crumb = trail[depth];
  if (!crumb) return;
  openModule(crumb.dir, trail.slice(0, depth));
  select([crumb.call]);
}

export function setTargetFile(targetFile: string | undefined): void {
  useStore.setState({ targetFile });
}
