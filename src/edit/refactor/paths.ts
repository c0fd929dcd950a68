// Keeps `path.module` and local module sources pointing where they did when a block moves to another folder.
import type { Expression } from "../../hcl/ast";
import { insert, replace, type TextEdit } from "../../hcl/edit";
import { stringValue } from "../../hcl/literal";
import { attributeOf, blocksOf } from "../../hcl/path";
import { quote } from "../../hcl/print";
import { isLocalSource } from "../../terraform/module-calls";
import { callersOf } from "../../terraform/module-tree";
import { dirOf, joinPath, relativePath } from "../../terraform/paths";
import type { Block } from "../../terraform/types";
import type { EditContext } from "../operations/types";
import type { Boundary, Link } from "./boundary";
import { stop } from "./steps";
import { readsOf, surroundingsOf } from "./syntax";

const FILE_FUNCTION = /^(templatefile|fileset|fileexists|abspath|file(base64)?(md5|sha1|sha256|sha512)?)$/;

/** Whether the path only serves to find a file, so that any way of writing it gives the same value. */
function onlyFindsFile(block: Block, read: Expression): boolean {
  const [parent, grandparent] = surroundingsOf(block, read).ancestors;
  const [path, call] = parent?.kind === "template" ? [parent, grandparent] : [read, parent];
  return call?.kind === "call" && FILE_FUNCTION.test(call.name) && call.args[0] === path;
}

/** Puts text after the value, or with `instead` in its place, whether or not it stands in a string. */
function withText(block: Block, read: Expression, text: string, instead = false): TextEdit[] {
  const [parent] = surroundingsOf(block, read).ancestors;
  const part =
    parent?.kind === "template"
      ? parent.parts.find((each) => each.kind === "interpolation" && each.expression === read)
      : undefined;
  const escaped = quote(text).slice(1, -1);
  if (part && escaped === text && !block.segment.text.slice(part.start, part.end).includes("~"))
    return [instead ? replace(part, text) : insert(part.end, text)];
  return [replace(read, `"${instead ? "" : "${path.module}"}${escaped}"`)];
}

function wayFrom(dir: string, to: string): string {
  return relativePath(dir, to).replace(/^\.\/|\/$/g, "");
}

/** A module that nothing here calls may still be published. One with a provider, a backend or variable files is run by itself. */
function isRoot({ project, module }: EditContext): boolean {
  const hasSettings = module.blocks.some(
    ({ kind, body }) =>
      kind === "provider" ||
      (kind === "terraform" && ["backend", "cloud"].some((type) => blocksOf(body, type).length > 0)),
  );
  return (hasSettings || module.variableFiles.length > 0) && callersOf(project, module).length === 0;
}

function isInProvisioner({ body }: Block, read: Expression): boolean {
  return [...blocksOf(body, "provisioner"), ...blocksOf(body, "connection")].some(
    ({ start, end }) => start <= read.start && read.end <= end,
  );
}

export function pathEditsDown({ parent, child }: Link, boundary: Boundary, block: Block): TextEdit[] {
  const back = `/${wayFrom(child.module.dir, parent.module.dir)}`;
  return readsOf(block, "path.module").flatMap((read) => {
    // A provisioner's arguments are not in the state, and one that runs on destruction may read no variable.
    if (onlyFindsFile(block, read) || isInProvisioner(block, read)) return withText(block, read, back);
    if (isRoot(parent)) return [replace(read, "path.root")];
    const name = boundary.input({
      code: "path.module",
      name: "base_path",
      description: quote("The folder of the calling module."),
      type: "string",
      sensitive: false,
      ephemeral: false,
      edits: () => [],
    });
    return [replace(read, name)];
  });
}

export function pathEditsUp({ parent, child }: Link, block: Block): TextEdit[] {
  const way = wayFrom(parent.module.dir, child.module.dir);
  return readsOf(block, "path.module").flatMap((read) => {
    if (onlyFindsFile(block, read) || isInProvisioner(block, read)) return withText(block, read, `/${way}`);
    // In a root, path.module is ".", and "./a" is another value than the "a" that the called module had.
    const isBeside = way.startsWith("..");
    if (callersOf(parent.project, parent.module).length === 0)
      // A module that may be published must give the right path as a root and when it is called.
      return isBeside || isRoot(parent)
        ? withText(block, read, way, true)
        : [replace(read, `trimprefix("\${path.module}/${quote(way).slice(1)}, "./")`)];
    if (isBeside)
      stop(
        `${block.address} has path.module in a value, which can't be written the same from the other folder.`,
      );
    return withText(block, read, `/${way}`);
  });
}

export function sourceEdits(block: Block, toDir: string): TextEdit[] {
  if (block.kind !== "module") return [];
  const value = attributeOf(block.body, "source")?.value;
  const source = stringValue(value);
  if (!value || source === undefined) stop(`The source of ${block.address} is not plain text.`);
  if (!isLocalSource(source)) return [];
  const called = joinPath(dirOf(block.file), source.replaceAll("\\", "/"));
  if (called === toDir) stop(`${block.address} calls the module that it would move into.`);
  if (toDir.startsWith("../") && !called.startsWith(`${toDir}/`))
    stop(`The module lies outside the open folder, so the way from it to ${source} is not known.`);
  return [replace(value, quote(relativePath(toDir, called)))];
}
