import { fileKind } from "../../terraform/file-kinds";
import { baseName, dirOf, isFetched, joinPath } from "../../terraform/paths";
import { transaction } from "./apply";
import { renameInVariableFileLists } from "./rename-in-environments";
import { FETCHED } from "./rewrite";
import { type EditContext, type Operation, type Refusal, refuse } from "./types";

/** Why a path can't be a new file's, if it can't. `renaming` is the file that would give its place up. */
export function whyNotNewFile(
  { document }: Pick<EditContext, "document">,
  path: string,
  renaming?: string,
): Refusal | undefined {
  const kind = fileKind(path);
  if (isFetched(path)) return FETCHED;
  if (joinPath("", path) !== path || /[\\:*?"<>|\p{Cc}]/u.test(path))
    return refuse("A file name can't hold \\ : * ? \" < > | or an empty part.");
  if (kind !== "configuration" && kind !== "variables")
    return refuse(
      `Terraform would not read ${baseName(path)}. End the name in .tf, .tofu or .tfvars, and don't start it with a dot.`,
    );
  // macOS and Windows take two names that differ only in case for one file.
  const clash = [...document.files.keys()].find(
    (other) => other !== renaming && other.toLowerCase() === path.toLowerCase(),
  );
  return clash === undefined ? undefined : refuse(`There is already a file ${clash}.`);
}

/** Adds whole files, such as a template's. */
export function createFiles(
  files: ReadonlyMap<string, string>,
  label = `Add ${[...files.keys()].join(", ")}`,
): Operation {
  return (context) => {
    // An empty file, as a new project has, holds nothing to lose.
    const replaceable = (path: string): string | undefined =>
      context.document.files.get(path)?.trim() === "" && files.get(path) !== "" ? path : undefined;
    return (
      [...files.keys()].map((path) => whyNotNewFile(context, path, replaceable(path))).find(Boolean) ??
      transaction(label, { files })
    );
  };
}

export function createFile(path: string, text = path.endsWith(".json") ? "{}\n" : ""): Operation {
  return createFiles(new Map([[path, text]]));
}

export function renameFile(from: string, to: string): Operation {
  return (context) => {
    const text = context.document.files.get(from);
    const label = `Rename ${from}`;
    if (text === undefined) return refuse(`There is no file ${from}.`);
    if (from === to) return transaction(label);
    if (isFetched(from)) return FETCHED;
    if (from.endsWith(".json") !== to.endsWith(".json"))
      return refuse("A new name can't turn JSON into HCL, or HCL into JSON.");
    const inEnvironments = renameInVariableFileLists(context, from, to);
    const leavesModule = dirOf(from) !== dirOf(to) && !inEnvironments.layout;
    const notice = leavesModule ? `${baseName(to)} now belongs to another module.` : inEnvironments.notice;
    return (
      whyNotNewFile(context, to, from) ??
      transaction(label, {
        ...inEnvironments,
        files: new Map([
          [from, null],
          [to, text],
        ]),
        notice,
      })
    );
  };
}

export function deleteFile(path: string): Operation {
  return ({ document }) => {
    if (!document.files.has(path)) return refuse(`There is no file ${path}.`);
    return isFetched(path) ? FETCHED : transaction(`Delete ${path}`, { files: new Map([[path, null]]) });
  };
}

/** What typing in the code pane does. Unlike a gesture, it may leave a syntax error. */
export function setText(path: string, text: string): Operation {
  return () =>
    isFetched(path) ? FETCHED : transaction(`Edit ${baseName(path)}`, { files: new Map([[path, text]]) });
}
