/** Turns `--var-file`, `--var`, `--mock` and Terraform's environment variables into a preview's inputs. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { DATA_SOURCES } from "../../cloud/data-sources";
import { indexLines } from "../../hcl/lines";
import { encodingWarning } from "../../io/encoding";
import { InputError } from "../../io/input-error";
import { oversizeReason } from "../../io/limits";
import { readText } from "../../io/read-text";
import { dirOf } from "../../terraform/paths";
import { parseMocks } from "../../terraform/preview/mocks";
import type { Mocks, PreviewInputs, VariableArgument } from "../../terraform/preview/types";
import { openProject } from "../../terraform/project";
import { selectedWorkspace } from "./data-dir";
import { filesOnDisk } from "./project-files";
import type { FolderContents } from "./read-project";
import { causeOf } from "./system-error";

/** What a root module is given, besides its own files. */
export interface InputOptions {
  /** `--var-file` and `--var`, in the order given, since the last one wins. */
  readonly variables: readonly { readonly option: "var" | "var-file"; readonly value: string }[];
  readonly mockFiles: readonly string[];
  /** These two come from an environment in `groundplan.json`. */
  readonly workspace?: string | undefined;
  readonly assumptions?: ReadonlyMap<string, string> | undefined;
}

/** A relative path starts in the current folder or, as with `terraform -chdir`, in the module's. */
function readNamedFile(option: string, given: string, root: string): { location: string; text: string } {
  const location = [resolve(given), resolve(root, given)].find((path) => existsSync(path)) ?? resolve(given);
  let bytes: Uint8Array;
  try {
    const oversize = oversizeReason(given, statSync(location).size);
    if (oversize) throw new InputError(oversize);
    bytes = readFileSync(location);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`Can't read --${option} ${given}: ${causeOf(error)}.`);
  }
  const content = readText(given, bytes);
  if (!content.readable) throw new InputError(content.reason);
  return { location, text: content.text };
}

function readMocks(paths: readonly string[], root: string): Mocks {
  const all = paths.map((path) => {
    const { text } = readNamedFile("mock", path, root);
    const misread = encodingWarning(path, text);
    if (misread) console.error(misread);
    const mocks = parseMocks(text);
    const [error] = mocks.errors;
    if (!error) return mocks;
    throw new InputError(
      `${path}:${indexLines(text).positionAt(error.start).line}: ${error.summary}. ${error.detail}`,
    );
  });
  return {
    defaults: new Map(all.flatMap(({ defaults }) => [...defaults])),
    overrides: new Map(all.flatMap(({ overrides }) => [...overrides])),
  };
}

/** The project has the variable files among its own, wherever they lie. */
export function previewInputs(
  { root, files, wholeTree }: FolderContents,
  { variables: given = [], mockFiles = [], workspace, assumptions }: Partial<InputOptions>,
): Omit<PreviewInputs, "schemas"> {
  const texts = new Map(files);
  const variables = given.map(({ option, value }): VariableArgument => {
    if (option === "var-file") {
      const { location, text } = readNamedFile(option, value, root);
      const path = relative(root, location).replaceAll(sep, "/");
      texts.set(path, text);
      return { kind: "file", path };
    }
    const equals = value.indexOf("=");
    if (equals < 1)
      throw new InputError(`--var takes NAME=VALUE, and "${value}" has no name and equals sign.`);
    return { kind: "text", name: value.slice(0, equals), text: value.slice(equals + 1) };
  });
  const project = openProject(texts);
  const declares = (dir: string, name: string): boolean => project.module(dir).byAddress.has(`var.${name}`);
  for (const variable of variables) {
    if (
      variable.kind === "text" &&
      !(wholeTree ? project.dirs() : [""]).some((dir) => declares(dir, variable.name))
    )
      throw new InputError(
        `--var gives a value for "${variable.name}", but the module declares no such variable.`,
      );
  }
  const environmentVariables = new Map(
    Object.entries(process.env).flatMap(([name, text = ""]) =>
      name.startsWith("TF_VAR_") ? [[name.slice("TF_VAR_".length), text] as const] : [],
    ),
  );
  return {
    project,
    dir: "",
    variables,
    environmentVariables,
    workspace: workspace ?? (process.env.TF_WORKSPACE || (wholeTree ? undefined : selectedWorkspace(root))),
    assumptions,
    mocks: readMocks(mockFiles, root),
    files: filesOnDisk(root, [...new Set([...files.keys()].map(dirOf))]),
    dataSources: DATA_SOURCES,
  };
}
