// Terraform runs a stack in `cdktf.out/stacks/<name>`, and the files that the module needs are copied
// there under their own paths, so that no value changes. Only what lies above the module has to move.
import type { Span } from "../../hcl/ast";
import { parseBody } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { fileKind, isStatePath } from "../../model/input/file-kinds";
import { type Asset, pathMentions } from "../../model/input/mentions";
import { locate, offsetOf } from "../../model/locate";
import { isLocalSource, sourceOf } from "../../model/module-calls";
import { callsIn, moduleTree } from "../../model/module-tree";
import { baseName, dirOf, joinPath, relativePath } from "../../model/paths";
import type { Block, Module, Project } from "../../model/types";
import { fromHome } from "./backend";
import { type Gap, gapAt } from "../gaps";
import { isPlanned, type PathText, pathTexts, placeValues } from "./path-uses";

/** Stands for `..` in the path of a copy. */
const PARENT = "_parent";

export interface Origin {
  readonly project: Project;
  readonly dir: string;
  readonly assets: ReadonlyMap<string, Asset>;
  /** The way from the stack's folder to the module's. */
  readonly home: string;
  /** The stack's folder has the same name as the module's. */
  readonly sameName: boolean;
}

export interface Relocated {
  /** The configuration, lock and variable files, by their paths from the stack's folder. */
  readonly sources: ReadonlyMap<string, string>;
  readonly assets: ReadonlyMap<string, Asset>;
  readonly gaps: readonly Gap[];
}

interface Edit extends Span {
  readonly text: string;
}

function fromModule({ dir }: Origin, path: string): string {
  return joinPath("", relativePath(dir, path));
}

function placeOf(origin: Origin, path: string): string {
  return fromModule(origin, path).replace(/(?<=^|\/)\.\.(?=\/|$)/g, PARENT);
}

function namesAsset({ assets }: Origin, path: string): boolean {
  return assets.has(path) || [...assets.keys()].some((asset) => asset.startsWith(`${path}/`));
}

/** A path's new spelling, if the old one would no longer lead to the copy. */
function respell(origin: Origin, from: string, { text, after }: PathText): string | undefined {
  const target = joinPath(from, text);
  const isState = isStatePath(target);
  if (after === "nothing" && !isState && !(text.startsWith("../") && namesAsset(origin, target)))
    return undefined;
  const place = isState ? fromHome(origin.home, fromModule(origin, target)) : placeOf(origin, target);
  if (joinPath(placeOf(origin, from), text) === place) return undefined;
  const way = relativePath(placeOf(origin, from), place).replace(/\/?$/, text.endsWith("/") ? "/" : "");
  return text.startsWith("/") ? `/${way.replace(/^\.\//, "")}` : way;
}

/** A string such as `x.tfstate` is a path on this machine only where state is read from one. */
function readsLocalState({ type, body, segment }: Block): boolean {
  const backend = type === "terraform_remote_state" ? attributeOf(body, "backend")?.value : undefined;
  return backend !== undefined && segment.text.slice(backend.start, backend.end) === '"local"';
}

function blockEdits(origin: Origin, module: Module, block: Block, gaps: Gap[]): Edit[] {
  const source = block.kind === "module" ? attributeOf(block.body, "source")?.value : undefined;
  const report = (span: Span, message: string): number =>
    gaps.push(gapAt(origin.project, locate(module, block, span), message));
  return pathTexts(block.body, block.segment.text).flatMap((path) => {
    const isSource = source !== undefined && path.start === source.start + 1;
    const isState = isStatePath(path.text);
    if (isSource ? !isLocalSource(path.text) : isState && !readsLocalState(block)) return [];
    const from = isSource || path.after === "module" ? module.dir : origin.dir;
    const way = respell(origin, from, isSource ? { ...path, after: "module" } : path);
    const text = isSource && way === "." ? "./" : way;
    if (text === undefined) return [];
    if (!isSource && !isState && isPlanned(module, block, path))
      report(
        path,
        `The path ${path.text} leaves the module's folder and becomes ${text}, so a plan will show the new value.`,
      );
    const { span } = locate(module, block, path);
    if (!block.json)
      return [{ start: offsetOf(module, block) + path.start, end: offsetOf(module, block) + path.end, text }];
    // In a JSON file the path is the next one after the block's name that is spelled the same.
    const start = origin.project.files.get(block.file)?.indexOf(path.text, span.end) ?? -1;
    return start < 0 ? [] : [{ start, end: start + path.text.length, text }];
  });
}

function placeGaps(origin: Origin, module: Module, block: Block): Gap[] {
  const moved = placeOf(origin, module.dir) !== fromModule(origin, module.dir);
  return placeValues(block.body)
    .filter(({ name, baseName: last }) =>
      name === "path.module"
        ? moved && !last
        : !(last && (origin.sameName || (name === "abspath" && module.dir !== origin.dir))),
    )
    .filter((value) => isPlanned(module, block, value))
    .map((value) =>
      gapAt(
        origin.project,
        locate(module, block, value),
        `${value.name} gives another path in the stack's folder, so a plan will show the new value.`,
      ),
    );
}

function missingGaps(origin: Origin, modules: readonly Module[], carried: (path: string) => boolean): Gap[] {
  const { project, dir, assets } = origin;
  const calls = modules.flatMap((module) =>
    callsIn(module).flatMap((call) => {
      const called = project.called(call);
      const missing = !called.found && isLocalSource(sourceOf(project, call) ?? "");
      return missing
        ? [gapAt(origin.project, locate(module, call), `The module can't go along. ${called.reason}`)]
        : [];
    }),
  );
  const files = pathMentions(project, dir).flatMap(({ required, parts: [path = "", ...more], block }) => {
    if (!required || !block || more.length > 0 || carried(path)) return [];
    const module = project.module(dirOf(block.file));
    return [
      gapAt(
        origin.project,
        locate(module, block),
        `${block.address} reads ${path}, which can't go along: it is ${assets.has(path) ? "configuration" : "not at hand"}.`,
      ),
    ];
  });
  return [...calls, ...files];
}

function withEdits(text: string, edits: readonly Edit[]): string {
  const distinct = new Map(edits.map((edit) => [edit.start, edit]));
  return [...distinct.values()]
    .sort((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

function variableFile(origin: Origin, module: Module, path: string, gaps: Gap[]): string {
  const text = origin.project.files.get(path) ?? "";
  const edits = parseBody(text).body.items.flatMap((item) =>
    pathTexts({ ...item, items: [item] }, text).flatMap((found) => {
      const way = isStatePath(found.text) ? undefined : respell(origin, origin.dir, found);
      const variable = item.kind === "attribute" ? module.byAddress.get(`var.${item.name}`) : undefined;
      if (way !== undefined && variable && isPlanned(module, variable, variable.syntax))
        gaps.push(
          gapAt(
            origin.project,
            locate(module, variable),
            `Its value in ${path} leaves the module's folder and becomes ${way}, so a plan will show the new value.`,
          ),
        );
      return way === undefined ? [] : [{ ...found, text: way }];
    }),
  );
  return withEdits(text, edits);
}

export function relocate(origin: Origin): Relocated {
  const { project, dir } = origin;
  const root = project.module(dir);
  const modules = moduleTree(project, root).filter((module) => module === root || !module.readOnly);
  const gaps: Gap[] = [];
  const sources = new Map<string, string>();
  for (const module of modules) {
    for (const { path, text, blocks } of module.files) {
      const sound = blocks.filter((block) => !block.damaged && block.kind !== "terraform");
      sources.set(
        placeOf(origin, path),
        withEdits(
          text,
          sound.flatMap((block) => blockEdits(origin, module, block, gaps)),
        ),
      );
      gaps.push(...sound.flatMap((block) => placeGaps(origin, module, block)));
    }
  }
  for (const path of root.variableFiles) sources.set(baseName(path), variableFile(origin, root, path, gaps));
  for (const [path, text] of project.files)
    if (fileKind(path) === "lock" && dirOf(path) === dir) sources.set(baseName(path), text);

  // Terraform would load the module's own configuration a second time.
  const carried = new Map(
    [...origin.assets].filter(([path]) => dirOf(path) !== dir || fileKind(path) !== "configuration"),
  );
  gaps.push(...missingGaps(origin, modules, (path) => carried.has(path)));
  return {
    sources,
    assets: new Map([...carried].map(([path, asset]) => [placeOf(origin, path), asset])),
    gaps,
  };
}
