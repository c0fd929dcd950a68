import { appendToFile, insertItem } from "../../hcl/edit-body";
import { parseFile } from "../../hcl/parse";
import { blocksOf } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import { fitItem, withLineEnds } from "../../hcl/style";
import { addressOf } from "../../terraform/declarations";
import { isJsonFile, isOverrideFile } from "../../terraform/module-files";
import { blocksLeaving } from "../../terraform/moves";
import { baseName, joinPath } from "../../terraform/paths";
import type { Block, BlockKind, Module } from "../../terraform/types";
import { transaction } from "./apply";
import { rewrite, styleOf, whyFileIsLocked } from "./rewrite";
import { type EditContext, type Operation, refuse } from "./types";

/** The usual file names for each kind. The first is created if `create` is set and no file holds that kind yet. */
const USUAL_FILES = new Map<BlockKind, { names: readonly string[]; create: boolean }>([
  ["variable", { names: ["variables"], create: true }],
  ["output", { names: ["outputs"], create: true }],
  ["terraform", { names: ["providers", "versions", "terraform", "provider"], create: true }],
  ["provider", { names: ["providers", "provider", "versions"], create: true }],
  ["local", { names: ["locals"], create: false }],
  ["data", { names: ["data"], create: false }],
  ["moved", { names: ["moved"], create: false }],
]);

/** Where a new block goes: to the file that the user chose, or else among its kind. */
export function fileFor({ module, targetFile }: EditContext, kind: BlockKind): string {
  const open = module.files.filter(({ path }) => !isJsonFile(path) && !isOverrideFile(path));
  const isSetting = kind === "terraform" || kind === "provider";
  const chosen = isSetting ? undefined : open.find(({ path }) => path === targetFile);
  if (chosen) return chosen.path;
  // On macOS and Windows a new `main.tf` would be the `Main.tf` that is there.
  const named = (name: string): string | undefined =>
    open.find(
      ({ path }) =>
        baseName(path)
          .replace(/\.\w+$/, "")
          .toLowerCase() === name,
    )?.path;
  const fileWithMost = (wanted: BlockKind): string | undefined =>
    open
      .map(({ path, blocks }) => ({ path, count: blocks.filter((block) => block.kind === wanted).length }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count)[0]?.path;
  const usual = USUAL_FILES.get(kind);
  const amongKind = usual && (usual.names.map(named).find(Boolean) ?? fileWithMost(kind));
  const found =
    amongKind ?? (isSetting ? (fileWithMost("terraform") ?? fileWithMost("provider")) : undefined);
  if (found !== undefined) return found;
  if (usual?.create) return joinPath(module.dir, `${usual.names[0]}.tf`);
  return (
    named("main") ?? fileWithMost("resource") ?? fileWithMost("module") ?? joinPath(module.dir, "main.tf")
  );
}

/** Adds text at the end of a file, which is created if need be. With `asIs`, only its line ends are adapted. */
export function appendText(path: string, hcl: string, { asIs = false } = {}): Operation {
  return (context) => {
    const refusal = whyFileIsLocked(path);
    if (refusal) return refusal;
    const before = context.document.files.get(path) ?? "";
    const style = styleOf(context, path);
    const text = appendToFile(
      before,
      asIs ? withLineEnds(hcl, style.lineEnd) : fitItem(hcl, "", style),
      style,
    );
    const last = parseFile(
      text,
      context.module.files.find((file) => file.path === path)?.syntax,
    ).segments.findLast((segment) => segment.item ?? segment.error);
    if (last?.error)
      return refuse(`${path} has a syntax error that would swallow the new block. Fix that first.`);
    return transaction("Add", { files: new Map([[path, text]]) });
  };
}

/** Adds `name = value` to the last `locals` block of a file, or in a new one. */
export function appendLocal(path: string, entry: string): Operation {
  return (context) => {
    const last = context.module.blocks.findLast(
      (block) => block.kind === "local" && block.file === path && !block.damaged,
    );
    const locals = last?.segment.item;
    if (!last || locals?.kind !== "block")
      return appendText(path, printBlock("locals", [], [entry]))(context);
    return rewrite(context, last.id, "Add", ({ source }) =>
      insertItem(source, locals, entry, {
        after: locals.body.items.at(-1),
        gapBefore: false,
        gapAfter: false,
      }),
    );
  };
}

/** The `check` block that has a data source of this address. Its name is taken in the whole module. */
export function checkDeclaring(module: Module, address: string): Block | undefined {
  if (!address.startsWith("data.")) return undefined;
  return module.blocks.find(
    ({ kind, body }) =>
      kind === "check" &&
      blocksOf(body, "data").some(
        ({ labels }) => ["data", ...labels.map(({ value }) => value)].join(".") === address,
      ),
  );
}

/** `wanted`, or the first of `wanted_2`, `wanted_3`… whose address is free. */
export function freeName(
  module: Module,
  kind: BlockKind,
  type: string,
  wanted: string,
  taken?: ReadonlySet<string>,
): string {
  const isFree = (name: string): boolean => {
    const address = addressOf(kind, type, name);
    return (
      !module.byAddress.has(address) &&
      !taken?.has(address) &&
      blocksLeaving(module, address).length === 0 &&
      !checkDeclaring(module, address)
    );
  };
  if (isFree(wanted)) return wanted;
  const stem = wanted.replace(/_\d+$/, "");
  for (let number = 2; ; number++) if (isFree(`${stem}_${number}`)) return `${stem}_${number}`;
}
