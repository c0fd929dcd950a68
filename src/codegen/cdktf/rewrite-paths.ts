// Terraform runs a stack in `cdktf.out/stacks/<name>`, and the files that the module needs are copied
// there under their own paths, so that no value changes. Only what lies above the module has to move.
import { isWithin } from "../../hcl/ast";
import { applyEdits, type TextEdit } from "../../hcl/edit";
import { stringValue } from "../../hcl/literal";
import { parseBody } from "../../hcl/parse";
import { valueAt } from "../../hcl/path";
import type { Asset } from "../../io/assets";
import { locate } from "../../terraform/locate";
import { isLocalSource } from "../../terraform/module-calls";
import { joinPath, relativePath } from "../../terraform/paths";
import type { Block, Module, Project, SourceFile } from "../../terraform/types";
import { type Gap, gapAt } from "../problems";
import { fromHome } from "./backend";
import { isPlanned, type PathText, pathTexts } from "./path-uses";

/** Stands for `..` in the path of a copy. */
export const PARENT = "_parent";

export interface Origin {
  readonly project: Project;
  readonly dir: string;
  readonly assets: ReadonlyMap<string, Asset>;
  /** The way from the stack's folder to the module's. */
  readonly home: string;
}

export interface Respelled {
  readonly text: string;
  readonly gaps: readonly Gap[];
}

interface Edit extends TextEdit {
  readonly gap?: Gap | undefined;
}

export function fromModule({ dir }: Origin, path: string): string {
  return joinPath("", relativePath(dir, path));
}

/** Where the copy of a project's file or folder lies, from the stack's folder. */
export function placeOf(origin: Origin, path: string): string {
  return fromModule(origin, path).replace(/(?<=^|\/)\.\.(?=\/|$)/g, PARENT);
}

/** The new spelling of a path that counts from the folder `from`, if the old one wouldn't lead to `place`. */
function wayTo(origin: Origin, from: string, text: string, place: string): string | undefined {
  const start = placeOf(origin, from);
  if (joinPath(start, text) === place) return undefined;
  const way = relativePath(start, place).replace(/\/?$/, text.endsWith("/") || place === start ? "/" : "");
  return text.startsWith("/") ? `/${way.replace(/^\.\//, "")}` : way;
}

function wayToAsset(origin: Origin, from: string, text: string): string | undefined {
  const target = joinPath(from, text);
  const way = wayTo(origin, from, text, placeOf(origin, target));
  const isBelow = (asset: string): boolean => target === "" || `${asset}/`.startsWith(`${target}/`);
  return way !== undefined && [...origin.assets.keys()].some(isBelow) ? way : undefined;
}

function changedValue(before: string, after: string): string {
  return `The path ${before} leaves the module's folder and becomes ${after}, so a plan will show the new value.`;
}

/** Another module's local state stays where it is, so the way to it changes. */
export function readsLocalState({ type, body }: Block): boolean {
  return type === "terraform_remote_state" && stringValue(valueAt(body, ["backend"])) === "local";
}

function pathEdit(origin: Origin, module: Module, block: Block, path: PathText): Edit | undefined {
  const from = path.inModule ? module.dir : origin.dir;
  const edit = (text: string | undefined, gap?: Gap): Edit | undefined =>
    text === undefined ? undefined : { ...path, text, gap };
  if (block.kind === "module" && isWithin(path, valueAt(block.body, ["source"]))) {
    const place = placeOf(origin, joinPath(module.dir, path.text));
    return edit(isLocalSource(path.text) ? wayTo(origin, module.dir, path.text, place) : undefined);
  }
  if (readsLocalState(block) && isWithin(path, valueAt(block.body, ["config", "path"])))
    return edit(
      wayTo(origin, from, path.text, fromHome(origin.home, fromModule(origin, joinPath(from, path.text)))),
    );
  const way = wayToAsset(origin, from, path.text);
  const shows = way !== undefined && isPlanned(module, block, path);
  return edit(
    way,
    shows ? gapAt(origin.project, locate(module, block, path), changedValue(path.text, way)) : undefined,
  );
}

function withEdits(text: string, edits: readonly Edit[]): Respelled {
  return { text: applyEdits(text, edits), gaps: edits.flatMap((edit) => edit.gap ?? []) };
}

export function respellSource(origin: Origin, module: Module, { text, blocks }: SourceFile): Respelled {
  const edits: Edit[] = [];
  let passed = 0;
  for (const block of blocks.filter(({ damaged, kind }) => !damaged && kind !== "terraform")) {
    for (const path of pathTexts(block.body, block.segment.text)) {
      const { span } = locate(module, block, path);
      const written = block.segment.text.slice(path.start, path.end);
      // A JSON block is placed by its name. Its paths follow in order.
      const start = block.json ? findInJson(text, written, Math.max(passed, span.end)) : span.start;
      const edit = start === undefined ? undefined : pathEdit(origin, module, block, path);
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

export function respellVariables(origin: Origin, module: Module, file: string): Respelled {
  const text = origin.project.files.get(file) ?? "";
  const edits = parseBody(text).body.items.flatMap((item) => {
    const variable = item.kind === "attribute" ? module.byAddress.get(`var.${item.name}`) : undefined;
    return pathTexts({ ...item, items: [item] }, text).flatMap((path): Edit[] => {
      const way = wayToAsset(origin, origin.dir, path.text);
      if (way === undefined) return [];
      const shows = variable && isPlanned(module, variable, variable.syntax);
      return [
        {
          ...path,
          text: way,
          gap: shows ? gapAt(origin.project, { file, span: path }, changedValue(path.text, way)) : undefined,
        },
      ];
    });
  });
  return withEdits(text, edits);
}
