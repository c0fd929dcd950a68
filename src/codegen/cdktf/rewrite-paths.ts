// Terraform runs a stack in `cdktf.out/stacks/<name>`, and the files that the module needs are copied
// there under their own paths, so that no value changes. Only what lies above the module has to move.
import { isWithin } from "../../hcl/ast";
import { applyEdits, insert, replace, type TextEdit } from "../../hcl/edit";
import { stringValue } from "../../hcl/literal";
import { parseBody } from "../../hcl/parse";
import { valueAt } from "../../hcl/path";
import { quote } from "../../hcl/print";
import type { Asset } from "../../io/assets";
import { computedSource } from "../../io/computed-sources";
import { locate } from "../../terraform/locate";
import { isLocalSource } from "../../terraform/module-calls";
import { joinPath, relativePath } from "../../terraform/paths";
import type { Block, Module, Project, SourceFile } from "../../terraform/types";
import { type ExportProblem, problemAt } from "../problems";
import { resolveFrom } from "./backend";
import { isPlanned, type PathText, pathTexts } from "./path-uses";

/** Stands for `..` in the path of a copy. */
export const PARENT = "_parent";

/** The module that is exported, and the files that it reads. */
export interface ExportSource {
  readonly project: Project;
  readonly dir: string;
  readonly assets: ReadonlyMap<string, Asset>;
  /** The path of the module's own folder, from the stack's. */
  readonly moduleDir: string;
}

export interface RewrittenFile {
  readonly text: string;
  readonly problems: readonly ExportProblem[];
}

interface Edit extends TextEdit {
  readonly problem?: ExportProblem | undefined;
}

/** A project's path, relative to the exported module. */
export function fromModule({ dir }: Pick<ExportSource, "dir">, path: string): string {
  return joinPath("", relativePath(dir, path));
}

/** Where the copy of a project's file or folder lies, from the stack's folder. */
export function exportedPath(source: Pick<ExportSource, "dir">, path: string): string {
  return fromModule(source, path).replace(/(?<=^|\/)\.\.(?=\/|$)/g, PARENT);
}

/** The new text of a path that is relative to the folder `from`, if the old one wouldn't lead to `place`. */
function rewrittenPath(source: ExportSource, from: string, text: string, place: string): string | undefined {
  const start = exportedPath(source, from);
  if (joinPath(start, text) === place) return undefined;
  const newPath = relativePath(start, place).replace(
    /\/?$/,
    text.endsWith("/") || place === start ? "/" : "",
  );
  return text.startsWith("/") ? `/${newPath.replace(/^\.\//, "")}` : newPath;
}

function rewrittenAssetPath(source: ExportSource, from: string, text: string): string | undefined {
  const target = joinPath(from, text);
  const newPath = rewrittenPath(source, from, text, exportedPath(source, target));
  const isBelow = (asset: string): boolean => target === "" || `${asset}/`.startsWith(`${target}/`);
  return newPath !== undefined && [...source.assets.keys()].some(isBelow) ? newPath : undefined;
}

function changedValue(before: string, after: string): string {
  return `The path ${before} leaves the module's folder and becomes ${after}, so a plan will show the new value.`;
}

/** Another module's local state stays where it is, so the path to it changes. */
export function readsLocalState({ type, body }: Block): boolean {
  return type === "terraform_remote_state" && stringValue(valueAt(body, ["backend"])) === "local";
}

function pathEdit(source: ExportSource, module: Module, block: Block, path: PathText): Edit | undefined {
  const from = path.inModule ? module.dir : source.dir;
  const edit = (text: string | undefined, problem?: ExportProblem): Edit | undefined =>
    text === undefined ? undefined : { ...path, text, problem };
  if (block.kind === "module" && isWithin(path, valueAt(block.body, ["source"]))) {
    const place = exportedPath(source, joinPath(module.dir, path.text));
    return edit(isLocalSource(path.text) ? rewrittenPath(source, module.dir, path.text, place) : undefined);
  }
  if (readsLocalState(block) && isWithin(path, valueAt(block.body, ["config", "path"])))
    return edit(
      rewrittenPath(
        source,
        from,
        path.text,
        resolveFrom(source.moduleDir, fromModule(source, joinPath(from, path.text))),
      ),
    );
  const newPath = rewrittenAssetPath(source, from, path.text);
  const shows = newPath !== undefined && isPlanned(module, block, path);
  return edit(
    newPath,
    shows
      ? problemAt(source.project, locate(module, block, path), changedValue(path.text, newPath))
      : undefined,
  );
}

/** A computed source that leads above the module, and doesn't start with that part, becomes the copy's path. */
function computedSourceEdit(source: ExportSource, module: Module, block: Block): Edit | undefined {
  const value = block.kind === "module" ? valueAt(block.body, ["source"]) : undefined;
  const computed = value && computedSource(source.project, block);
  if (!value || computed === undefined || !isLocalSource(computed)) return undefined;
  const text = rewrittenPath(
    source,
    module.dir,
    computed,
    exportedPath(source, joinPath(module.dir, computed)),
  );
  const parents = /^(?:\.\.?\/)+/.exec(computed)?.[0] ?? "";
  if (text === undefined || block.segment.text.startsWith(`"${parents}`, value.start)) return undefined;
  const location = locate(module, block, value);
  const message = `The source of ${block.address} is computed and leaves the module's folder. Change it to ${text}.`;
  // A JSON block's expressions have no place in its file, so there the user is asked to do it.
  return block.json
    ? { ...insert(location.span.start, ""), problem: problemAt(source.project, location, message) }
    : replace(location.span, quote(text));
}

function withEdits(text: string, edits: readonly Edit[]): RewrittenFile {
  return { text: applyEdits(text, edits), problems: edits.flatMap((edit) => edit.problem ?? []) };
}

export function rewriteSourcePaths(
  source: ExportSource,
  module: Module,
  { text, blocks }: SourceFile,
): RewrittenFile {
  const edits: Edit[] = [];
  let passed = 0;
  for (const block of blocks.filter(({ damaged, kind }) => !damaged && kind !== "terraform")) {
    const fixedSource = computedSourceEdit(source, module, block);
    if (fixedSource) edits.push(fixedSource);
    for (const path of pathTexts(block.body, block.segment.text)) {
      if (fixedSource && isWithin(path, valueAt(block.body, ["source"]))) continue;
      const { span } = locate(module, block, path);
      const written = block.segment.text.slice(path.start, path.end);
      // A JSON block is placed by its name. Its paths follow in order.
      const start = block.json ? findInJson(text, written, Math.max(passed, span.end)) : span.start;
      const edit = start === undefined ? undefined : pathEdit(source, module, block, path);
      if (start === undefined || !edit) continue;
      passed = start + written.length;
      edits.push({ ...edit, start, end: passed });
    }
  }
  return withEdits(text, edits);
}

/** Where a path is next written, and is not merely part of a longer one. */
function findInJson(text: string, path: string, from: number): number | undefined {
  for (let at = text.indexOf(path, from); at >= 0; at = text.indexOf(path, at + 1)) {
    const goesOn = !path.endsWith("/") && /[\w./-]/.test(text.charAt(at + path.length));
    if (/["}]/.test(text.charAt(at - 1)) && !goesOn) return at;
  }
  return undefined;
}

export function rewriteVariablePaths(source: ExportSource, module: Module, file: string): RewrittenFile {
  const text = source.project.files.get(file) ?? "";
  const edits = parseBody(text).body.items.flatMap((item) => {
    const variable = item.kind === "attribute" ? module.byAddress.get(`var.${item.name}`) : undefined;
    return pathTexts({ ...item, items: [item] }, text).flatMap((path): Edit[] => {
      const newPath = rewrittenAssetPath(source, source.dir, path.text);
      if (newPath === undefined) return [];
      const shows = variable && isPlanned(module, variable, variable.syntax);
      return [
        {
          ...path,
          text: newPath,
          problem: shows
            ? problemAt(source.project, { file, span: path }, changedValue(path.text, newPath))
            : undefined,
        },
      ];
    });
  });
  return withEdits(text, edits);
}
