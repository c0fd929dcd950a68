/** The refactorings that can be asked for. Their code and their dialog load when one is. */
import {
  Boxes,
  Download,
  FolderInput,
  FolderOutput,
  KeySquare,
  type LucideIcon,
  PackagePlus,
  Repeat,
  Tag,
  Ungroup,
  Unlink,
} from "lucide-react";
import { create } from "zustand";
import type { Path } from "../../hcl/ast";
import { attributeOf } from "../../hcl/path";
import type { Block, BlockId, BlockKind } from "../../terraform/types";
import { menuItem } from "../actions/menu-item";
import type { Action } from "../actions/types";
import type { MenuEntry } from "../ui/Menu";
import { currentScene } from "./canvas-store";
import { flushDrafts } from "./drafts";
import { isReadOnly, selectedBlocks, useStore } from "./store";

export type RefactoringKind =
  | "extract-module"
  | "move-in"
  | "move-out"
  | "inline"
  | "repeat"
  | "for-each"
  | "import"
  | "remove"
  | "extract-local";

export interface RefactoringRequest {
  readonly kind: RefactoringKind;
  readonly blocks: readonly BlockId[];
  /** Blocks that are drawn as parts of those, and may go with them. */
  readonly parts?: readonly BlockId[];
  /** The argument, for a local. */
  readonly path?: Path | undefined;
}

export const useRefactoring = create<{ readonly request: RefactoringRequest | undefined }>(() => ({
  request: undefined,
}));

export function askToRefactor(request: RefactoringRequest | undefined): void {
  flushDrafts();
  useRefactoring.setState({ request });
}

type Applies = (blocks: readonly Block[]) => boolean;

const some =
  (...kinds: BlockKind[]): Applies =>
  (blocks) =>
    blocks.some(({ kind }) => kinds.includes(kind));
const one =
  (...kinds: BlockKind[]): Applies =>
  (blocks) =>
    blocks.length === 1 && some(...kinds)(blocks);
const has = (blocks: readonly Block[], name: string): boolean =>
  blocks.some(({ body }) => attributeOf(body, name));
const movable = some("resource", "data", "ephemeral", "module", "local");
const repeatable = one("resource", "data", "ephemeral", "module");

function hasOtherCall(blocks: readonly Block[]): boolean {
  return useStore
    .getState()
    .module.blocks.some((block) => block.kind === "module" && !blocks.includes(block));
}

const REFACTORINGS: readonly (readonly [RefactoringKind, title: string, LucideIcon, Applies])[] = [
  ["extract-module", "Extract a module", PackagePlus, movable],
  ["move-in", "Move into a module", FolderInput, (blocks) => movable(blocks) && hasOtherCall(blocks)],
  [
    "move-out",
    "Move out of this module",
    FolderOutput,
    (blocks) => movable(blocks) && useStore.getState().trail.length > 0,
  ],
  ["inline", "Inline the module", Ungroup, one("module")],
  [
    "repeat",
    "Make it repeat",
    Repeat,
    (blocks) => repeatable(blocks) && !has(blocks, "count") && !has(blocks, "for_each"),
  ],
  ["for-each", "Turn count into for_each", KeySquare, (blocks) => repeatable(blocks) && has(blocks, "count")],
  [
    "extract-local",
    "Extract a local",
    Tag,
    one("resource", "data", "ephemeral", "module", "output", "provider"),
  ],
  ["import", "Import an existing object", Download, one("resource")],
  ["remove", "Stop managing", Unlink, some("resource", "module")],
];

/** Blocks of the open module, and the parts that are drawn inside them, such as a security group's rules. */
export interface Chosen {
  readonly main: readonly Block[];
  readonly parts: readonly Block[];
}

function selection(): Chosen {
  const { module, selection: ids } = useStore.getState();
  const nodes = currentScene()?.diagram.nodes;
  const hidden = ids.flatMap((id) => nodes?.get(id)?.hidden ?? []);
  return { main: selectedBlocks(), parts: hidden.flatMap((id) => module.byId.get(id) ?? []) };
}

function actionsFor(chosen: () => Chosen): Action[] {
  return REFACTORINGS.map(([kind, title, icon, applies]) => ({
    id: `refactor.${kind}`,
    title,
    group: "Refactor",
    icon,
    enabled: () => !isReadOnly(useStore.getState()) && applies(chosen().main),
    run: () => {
      const { main, parts } = chosen();
      askToRefactor({ kind, blocks: main.map(({ id }) => id), parts: parts.map(({ id }) => id) });
    },
  }));
}

export const refactorActions: readonly Action[] = actionsFor(selection);

/** Those that apply to some blocks, by default the selected ones. */
export function refactorItems(chosen = selection()): MenuEntry[] {
  return actionsFor(() => chosen)
    .filter(({ enabled }) => enabled?.())
    .map(menuItem);
}

/** The same as a submenu, if there are any. */
export function refactorEntries(chosen?: Chosen): MenuEntry[] {
  const entries = refactorItems(chosen);
  return entries.length > 0 ? [{ label: "Refactor", icon: Boxes, entries }] : [];
}
