/** Finds the files that a configuration may read, so that an export can include them. */
import type { Node } from "jsonc-parser";
import type { Body, Expression, ExpressionOf } from "../hcl/ast";
import { stringValue } from "../hcl/literal";
import { parseBody } from "../hcl/parse";
import { traversalOf, unwrap, walkExpression } from "../hcl/walk";
import { fileKind, isSkippedFolder, isStatePath } from "../terraform/file-kinds";
import { isJsonFile } from "../terraform/module-files";
import { moduleTree } from "../terraform/module-tree";
import { dirOf, joinPath } from "../terraform/paths";
import { readJson } from "../terraform/read-json";
import type { Block, Project } from "../terraform/types";
import { withComputedSources } from "./computed-sources";
import { hasKeyName, isPrivateKey, mayBePrivateKey } from "./private-keys";

/** A file that is copied into an export. */
export interface Asset {
  readonly bytes: Uint8Array;
  readonly executable: boolean;
  /** Why it must stay behind. It then has no bytes, and the export names it in a warning. */
  readonly withheld?: "private-key" | "outside-repository" | undefined;
}

/** A path that the configuration names, and which files it stands for. */
export interface AssetPattern {
  /** A path in the project, split where a part of it is unknown. One part is an exact path. */
  readonly parts: readonly string[];
  /** A file function reads it, so Terraform fails if it is missing. */
  readonly required: boolean;
  /**
   * What counts of the files that lie below it: none, all, all that are directly in it, or all but hidden files
   * and the folders that tools fill.
   */
  readonly below: "nothing" | "all" | "children" | "visible";
  /** Absent for a value in a `.tfvars` file. */
  readonly block: Block | undefined;
}

/** A file function reads the path; it may be a file; it may be a folder too; or `fileset` lists one folder by it. */
type PathUse = "read" | "file" | "folder" | "listing";

// Markers in a path under construction. No file's name can hold them.
const UNKNOWN = "\0";
const IN_MODULE = "\u0001";
const IN_ROOT = "\u0002";

const FILE_FUNCTION = /^(core::)?(templatefile|file(base64)?(md5|sha1|sha256|sha512)?)$/;
/** These look at a path's name, and never at what it holds. */
const NAME_FUNCTIONS = new Set(["basename", "split", "regex", "regexall", "length", "md5"]);
const WILDCARD = /\*\*\/|[*?]|\{[^}]*\}|\[[^\]]*\]/g;
/** A path that starts in a folder and ends in an extension, whatever lies between. */
const PATH_PATTERN = /^[\w.-]+\/[^\s:]*\.\w+$/;
const FOLDER_ARGUMENT = /(^|_)(source|dir|directory|folder|path|context|chart)s?$/;

/** What the module in `dir`, and the modules that it calls, may read. */
export function assetPatterns(project: Project, dir: string): AssetPattern[] {
  const modules = moduleTree(withComputedSources(project), project.module(dir)).filter(
    (module) => !module.readOnly,
  );
  const finder = new PatternFinder(dir, new Set(modules.map((module) => module.dir)));
  for (const block of modules.flatMap((module) => module.blocks)) {
    if (block.kind !== "terraform") finder.searchBody(block.body, block);
  }
  for (const path of project.module(dir).variableFiles) {
    const text = project.files.get(path) ?? "";
    if (isJsonFile(path)) finder.searchJson(readJson(text).root, "");
    else finder.searchBody(parseBody(text).body, undefined);
  }
  return finder.patterns;
}

export function withheldAsset(withheld: Asset["withheld"]): Asset {
  return { bytes: new Uint8Array(), executable: false, withheld };
}

/** Withholds the private keys. A file that is only swept up with a module's whole folder gets no benefit of the doubt. */
export function withoutPrivateKeys(
  assets: ReadonlyMap<string, Asset>,
  patterns: readonly AssetPattern[],
): Map<string, Asset> {
  const isSweptUp = (path: string): boolean =>
    patterns.every((pattern) => pattern.below === "visible" || !matchesPattern(pattern, path));
  const isKey = (path: string, { bytes, withheld }: Asset): boolean =>
    !withheld && (isPrivateKey(path, bytes) || (mayBePrivateKey(path, bytes) && isSweptUp(path)));
  return new Map(
    [...assets].map(([path, asset]) => [path, isKey(path, asset) ? withheldAsset("private-key") : asset]),
  );
}

/** The folder, or the one file, outside which nothing matches. */
export function searchRootOf({ parts }: Pick<AssetPattern, "parts">): string {
  const [start = ""] = parts;
  return parts.length === 1 ? start : dirOf(start);
}

/** Whether a search for a pattern's files should look at a name that it finds below its root. */
export function mayHoldAssets(pattern: AssetPattern, name: string): boolean {
  if (pattern.below === "all") return name !== ".git" && name !== ".terraform";
  if (pattern.below === "children") return name.endsWith(pattern.parts.at(-1) ?? "");
  return pattern.below === "visible" && !isSkippedFolder(name);
}

export function matchesPattern(pattern: AssetPattern, path: string): boolean {
  if (isStatePath(path) || /(^|\/)\.(git|terraform)(\/|$)/.test(path)) return false;
  const root = searchRootOf(pattern);
  if (path === root) return pattern.required || !fileKind(path) || fileKind(path) === "variables";
  if (!(root === "" || path.startsWith(`${root}/`))) return false;
  if (fileKind(path) && !asksForSources(pattern)) return false;
  const steps = path.slice(root === "" ? 0 : root.length + 1).split("/");
  if (pattern.below === "children" && steps.length > 1) return false;
  return steps.every((name) => name !== ".." && mayHoldAssets(pattern, name)) && fits(pattern.parts, path);
}

/** Terraform's own files are no part of a folder that is merely named, but a listing shows them. */
function asksForSources({ parts, below }: AssetPattern): boolean {
  return below === "children" || (parts.length > 1 && fileKind(`a${parts.at(-1)}`) !== undefined);
}

function fits(parts: readonly string[], path: string): boolean {
  let at = 0;
  for (const [index, part] of parts.entries()) {
    const found = path.indexOf(part, at);
    if (found < 0 || (index === 0 && found > 0)) return false;
    at = found + part.length;
  }
  // The pattern may have named a folder, and then goes on to anything below it.
  const last = parts.at(-1) ?? "";
  return last === "" || path.endsWith(last) || path.includes(`${last}/`);
}

class PatternFinder {
  readonly patterns: AssetPattern[] = [];
  readonly #root: string;
  readonly #moduleDirs: ReadonlySet<string>;

  constructor(root: string, moduleDirs: ReadonlySet<string>) {
    this.#root = root;
    this.#moduleDirs = moduleDirs;
  }

  searchBody(body: Body, block: Block | undefined): void {
    for (const item of body.items) {
      if (item.kind === "block") this.searchBody(item.body, block);
      else if (mayNameInput(block, item.name)) {
        const isNamedByBlock = block?.kind === "variable" || block?.kind === "local";
        this.#search(item.value, block, FOLDER_ARGUMENT.test(isNamedByBlock ? block.name : item.name));
        if (item.name === "command")
          for (const word of filesInCommand(item.value)) this.#add(word, block, "file");
      }
    }
  }

  /** `name` is the key that the node stands under. */
  searchJson(node: Node | undefined, name: string): void {
    const [key, value] = node?.children ?? [];
    if (node?.type === "string") this.#addText(String(node.value), undefined, FOLDER_ARGUMENT.test(name));
    else if (node?.type === "property") this.searchJson(value, String(key?.value));
    else for (const child of node?.children ?? []) this.searchJson(child, name);
  }

  #search(value: Expression, block: Block | undefined, mayBeFolder: boolean): void {
    // What has gone into a longer path is no path of its own.
    const used = new Set<Expression>();
    walkExpression(value, (expression) => {
      if (used.has(expression)) return;
      if (expression.kind === "call") this.#searchCall(expression, block, used);
      const text = stringValue(expression);
      if (text !== undefined) return this.#addText(text, block, mayBeFolder);
      const pathText = pathTextOf(expression, used);
      const paths = PATH_PATTERN.test(pathText) ? [pathText] : anchoredPaths(pathText);
      for (const path of paths) this.#add(path, block, "folder");
    });
  }

  #searchCall({ name, args }: ExpressionOf<"call">, block: Block | undefined, used: Set<Expression>): void {
    const [first, second] = args;
    if (!first) return;
    if (NAME_FUNCTIONS.has(name)) pathTextOf(first, used);
    if (FILE_FUNCTION.test(name)) this.#add(pathTextOf(first, used), block, "read");
    if (name !== "fileset" || !second) return;
    const [folder, glob] = [pathTextOf(first, used), pathTextOf(second, used)];
    const isFlat = !(folder + glob).includes(UNKNOWN) && !/\*\*|[*?}\]].*\/|\{[^}]*\//.test(glob);
    this.#add(`${folder}/${glob.replace(WILDCARD, UNKNOWN)}`, block, isFlat ? "listing" : "folder");
  }

  #addText(text: string, block: Block | undefined, mayBeFolder: boolean): void {
    if (/^[^\s/~][^\n:*]{0,250}$/.test(text) && (mayBeFolder || /\.\w+$|^\.\.?\/\w/.test(text)))
      this.#add(text, block, mayBeFolder || /^\.\.?\//.test(text) ? "folder" : "file");
  }

  #add(pathText: string, block: Block | undefined, use: PathUse): void {
    const isAnchored = pathText.startsWith(IN_MODULE) || pathText.startsWith(IN_ROOT);
    if (!isAnchored && /^([/~]|\w:|[\0/]*$)/.test(pathText)) return;
    // Terraform runs in the root module, so that is where a bare relative path starts, even in a called module.
    const from = pathText.startsWith(IN_MODULE) && block ? dirOf(block.file) : this.#root;
    const path = joinPath(from, `./${pathText.slice(isAnchored ? 1 : 0).replaceAll("\\", "/")}`);
    const parts = path.split(UNKNOWN);
    this.patterns.push({ parts, required: use === "read", block, below: this.#below(parts, use) });
  }

  #below(parts: readonly string[], use: PathUse): AssetPattern["below"] {
    if (parts.length === 1 && use !== "folder") return "nothing";
    const root = searchRootOf({ parts });
    const isBroad = this.#moduleDirs.has(root) || root.endsWith("..");
    // In a module's own folder, hidden files are included only if their ending is asked for.
    if (use === "listing" && (!isBroad || parts.at(-1) !== "")) return "children";
    return isBroad ? "visible" : "all";
  }
}

/** The words of a shell command that look like files. A key there is mostly one that the command writes. */
function filesInCommand(command: Expression): string[] {
  const words = pathTextOf(command, new Set()).split(/[\s"';|&()<>=@]+/);
  return words.filter((word) => /^[\w.][\w./-]*\.\w+$|^\.\/[\w./-]+$/.test(word) && !hasKeyName(word));
}

/** What Terraform writes is no input, and is often a generated key. */
function mayNameInput(block: Block | undefined, argument: string): boolean {
  if (argument === "description" || argument === "output_path") return false;
  if (block?.kind === "module") return argument !== "source";
  return !(argument === "filename" && block?.kind === "resource" && block.type.startsWith("local_"));
}

/** The paths from `path.module` or `path.root` in a string, which may be a whole shell command. */
function anchoredPaths(pathText: string): string[] {
  const starts = pathText.split(new RegExp(`(?=[${IN_MODULE}${IN_ROOT}])`));
  return starts
    .filter((text) => text.startsWith(IN_MODULE) || text.startsWith(IN_ROOT))
    .flatMap((text) => [...new Set([text.split(/[\s"';|&)]/)[0] ?? "", text.split("\n")[0] ?? ""])]);
}

/** The text that an expression gives, with markers for what isn't known. Records the pieces that it took. */
function pathTextOf(expression: Expression, used: Set<Expression>): string {
  const inner = unwrap(expression);
  if (inner.kind === "template") {
    used.add(expression).add(inner);
    const pieces = inner.parts.map((part) => {
      if (part.kind === "text") return part.value;
      return part.kind === "interpolation" ? pathTextOf(part.expression, used) : UNKNOWN;
    });
    return pieces.join("");
  }
  if (inner.kind === "call") return pathTextOfCall(inner, used);
  if (inner.kind !== "member") return UNKNOWN;
  const { root } = traversalOf(inner);
  if (root.kind !== "variable" || root.name !== "path") return UNKNOWN;
  used.add(expression).add(inner);
  return inner.name === "module" ? IN_MODULE : IN_ROOT;
}

function pathTextOfCall(call: ExpressionOf<"call">, used: Set<Expression>): string {
  const [first, ...rest] = call.args;
  const [list] = rest;
  if (!first) return UNKNOWN;
  if (call.name === "abspath" || call.name === "pathexpand") return pathTextOf(first, used.add(call));
  if (call.name === "format") {
    return pathTextOf(first, used.add(call)).replace(/%[^a-zA-Z%]*[a-zA-Z]/g, () => {
      const argument = rest.shift();
      return argument ? pathTextOf(argument, used) : UNKNOWN;
    });
  }
  if (call.name !== "join" || list?.kind !== "tuple") return UNKNOWN;
  used.add(call);
  return list.items.map((item) => pathTextOf(item, used)).join(pathTextOf(first, used));
}
