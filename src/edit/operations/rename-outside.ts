// Follows a rename to where the name stands outside the module's own configuration.
import { replace } from "../../hcl/edit";
import { parseBody } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { traversalOf } from "../../hcl/walk";
import { fileKind } from "../../terraform/file-kinds";
import { isJsonFile } from "../../terraform/module-files";
import { callersOf } from "../../terraform/module-tree";
import { layersOf } from "../../terraform/overrides";
import { dirOf, isFetched } from "../../terraform/paths";
import type { Block, Module, Project, Reference } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { finishWith, sequence } from "./apply";
import { renameKey } from "./arguments";
import { renameMention } from "./name-edits";
import { type Change, rewriteBlocks } from "./rewrite";
import type { EditContext, Operation } from "./types";

/** `block` is as it was before it got `name`. */
export function renameOutside(block: Block, name: string): Operation {
  return (context) => sequence("", ...stepsFor(context, block, name))(context);
}

function stepsFor(context: EditContext, block: Block, name: string): Operation[] {
  const { project, module } = context;
  switch (block.kind) {
    case "variable":
      return [
        rewriteBlocks(inArguments(context, block.name, name)),
        ...inVariableFiles(context, block.name, name),
      ];
    case "output":
      return [
        rewriteBlocks(inReaders(context, block.name, name)),
        finishWith({ notice: wholeModuleNotice(context, block.name) }),
      ];
    case "resource":
    case "module":
      return mayBeImported(context, block)
        ? [rewriteBlocks(inImports(project, module, block.address.split("."), name))]
        : [];
    default:
      return [];
  }
}

function inArguments({ project, module }: EditContext, from: string, to: string): Change[] {
  return callersOf(project, module)
    .flatMap((call) => layersOf(project.module(dirOf(call.file)), call))
    .flatMap((layer): Change[] => {
      const start = attributeOf(layer.body, from)?.start;
      return start === undefined ? [] : [[layer, [replace({ start, end: start + from.length }, to)]]];
    });
}

/** Each place where a caller reads the module, with the block that holds it. */
function callerReferences({ project, module }: EditContext): { reader: Block; reference: Reference }[] {
  return callersOf(project, module).flatMap((call) =>
    project
      .module(dirOf(call.file))
      .blocks.flatMap((reader) =>
        reader.references
          .filter(
            ({ address, role, path }) =>
              address === call.address && role === "value" && path[0] !== "depends_on",
          )
          .map((reference) => ({ reader, reference })),
      ),
  );
}

function inReaders(context: EditContext, from: string, to: string): Change[] {
  return callerReferences(context).flatMap(({ reader, reference }): Change[] => {
    const [, output] = memberSteps(reference);
    return output?.name === from ? [[reader, [renameMention({ span: output }, from, to)]]] : [];
  });
}

/** In `[for m in module.a : m.url]` no syntax says that `url` is the module's output. */
function wholeModuleNotice(context: EditContext, name: string): string | undefined {
  const readers = callerReferences(context)
    .filter(({ reference }) => reference.attribute === undefined)
    .map(({ reader }) => `${reader.address} (${reader.file})`);
  if (readers.length === 0) return undefined;
  return `The module is read as a whole in ${listed([...new Set(readers)])}. Check there for the old name, ${name}.`;
}

function memberSteps({ expression }: Reference): { name: string; start: number; end: number }[] {
  return traversalOf(expression).steps.filter((step) => step.kind === "member");
}

/** Finding a module's callers parses every folder, which a search of the text mostly spares. */
function mayBeImported({ project, module }: EditContext, { name }: Block): boolean {
  return [...project.files].some(
    ([path, text]) => dirOf(path) !== module.dir && text.includes("import") && text.includes(`.${name}`),
  );
}

/** An `import` block stands in the root module, and may name a block any number of calls down. */
function inImports(
  project: Project,
  module: Module,
  names: readonly string[],
  to: string,
  below: readonly Module[] = [],
): Change[] {
  if (below.includes(module)) return [];
  return callersOf(project, module).flatMap((call) => {
    const caller = project.module(dirOf(call.file));
    const addressNames = [call.name, ...names];
    const changes = caller.blocks.flatMap((holder) =>
      holder.kind === "import" ? inImport(holder, addressNames, to) : [],
    );
    return [...changes, ...inImports(project, caller, ["module", ...addressNames], to, [...below, module])];
  });
}

/** `addressNames` holds the names that follow `module.` in the address. The last of them changes. */
function inImport(holder: Block, addressNames: readonly string[], to: string): Change[] {
  return holder.references.flatMap((reference): Change[] => {
    const steps =
      reference.role === "address" && reference.address.startsWith("module.") ? memberSteps(reference) : [];
    const last = steps[addressNames.length - 1];
    const matches = last && addressNames.every((name, index) => steps[index]?.name === name);
    return matches ? [[holder, [renameMention({ span: last }, last.name, to)]]] : [];
  });
}

/** The module's own variable files, and those such as `envs/prod.tfvars`, in folders below it that are no modules. */
function variableFilesFor({ project, module }: EditContext): string[] {
  const modules = new Set(project.dirs());
  const ownerOf = (dir: string): string | undefined => {
    if (modules.has(dir)) return dir;
    return dir === "" || dir.endsWith("..") ? undefined : ownerOf(dirOf(dir));
  };
  return [...project.files.keys()].filter(
    (path) => fileKind(path) === "variables" && !isFetched(path) && ownerOf(dirOf(path)) === module.dir,
  );
}

function inVariableFiles(context: EditContext, from: string, to: string): Operation[] {
  return variableFilesFor(context).flatMap((path) => {
    const text = context.document.files.get(path) ?? "";
    if (isJsonFile(path))
      return text.includes(`"${from}"`)
        ? [finishWith({ notice: `${path} is JSON, so it still uses the name ${from}.` })]
        : [];
    const { body, errors } = parseBody(text);
    // With a syntax error the edit is refused, which is better than leaving the old name behind.
    const maySet = errors.length > 0 ? text.includes(from) : attributeOf(body, from) !== undefined;
    return maySet ? [renameKey({ variableFile: path }, [from], to)] : [];
  });
}
