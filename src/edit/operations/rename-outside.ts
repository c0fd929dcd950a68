// Follows a rename to where the name stands outside the module's own configuration.
import type { Expression } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { stringValue } from "../../hcl/literal";
import { parseBody } from "../../hcl/parse";
import { attributeOf, blocksOf } from "../../hcl/path";
import { quote } from "../../hcl/print";
import { type TraversalStep, traversalOf } from "../../hcl/walk";
import { layoutOf } from "../../io/document";
import { variableFileOf } from "../../terraform/eval/variable-files";
import { fileKind } from "../../terraform/file-kinds";
import { isJsonFile } from "../../terraform/module-files";
import { callersOf } from "../../terraform/module-tree";
import { effectiveAttribute, layersOf } from "../../terraform/overrides";
import { dirOf, isFetched } from "../../terraform/paths";
import type { Block, Module, Project, Reference } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { finishWith, sequence } from "./apply";
import { renameKey } from "./arguments";
import { follows, renameMention, type StateMove } from "./name-edits";
import { pathsOf } from "./rename-in-environments";
import { type Change, rewriteBlocks } from "./rewrite";
import type { EditContext, Operation } from "./types";

/** `block` is as it was before it got `name`. */
export function renameOutside(block: Block, name: string, move: StateMove): Operation {
  return (context) => sequence("", ...stepsFor(context, block, name, move))(context);
}

function stepsFor(context: EditContext, block: Block, name: string, move: StateMove): Operation[] {
  const { project, module } = context;
  switch (block.kind) {
    case "variable":
      return [
        rewriteBlocks(inArguments(context, block.name, name)),
        ...inVariableFiles(context, block.name, name),
      ];
    case "output":
      return inOutputReaders(context, block.name, name);
    case "resource":
    case "module":
      return mayBeAddressedByCaller(context, block)
        ? [rewriteBlocks(inCallerAddresses(project, module, block.address.split("."), { name, move }))]
        : [];
    default:
      return [];
  }
}

function inArguments({ project, module }: EditContext, from: string, to: string): Change[] {
  return callersOf(project, module)
    .flatMap((call) => layersOf(project.module(dirOf(call.file)), call))
    .map((layer): Change => {
      // An input may also stand in the escaping block, `_ { … }`.
      const bodies = [layer.body, ...blocksOf(layer.body, "_").map(({ body }) => body)];
      const starts = bodies.flatMap((body) => attributeOf(body, from)?.start ?? []);
      return [layer, starts.map((start) => replace({ start, end: start + from.length }, to))];
    });
}

/** A place where a caller reads the module. */
interface OutputRead {
  readonly reader: Block;
  readonly reference: Reference;
  /** The step that picks the output, unless the module is read as a whole. */
  readonly step: TraversalStep | undefined;
}

/** With `count` or `for_each` the first step picks an instance, even where it is written `.key`. */
function outputStep(expression: Expression, isRepeated: boolean): TraversalStep | undefined {
  const [, first, second] = traversalOf(expression).steps;
  const isPosition = first?.kind === "splat" || (first?.kind === "index" && first.key.kind === "number");
  return isRepeated || isPosition ? second : first;
}

function outputName(step: TraversalStep | undefined): string | undefined {
  if (step?.kind === "member") return step.name;
  return step?.kind === "index" ? stringValue(step.key) : undefined;
}

function outputReads({ project, module }: EditContext): OutputRead[] {
  return callersOf(project, module).flatMap((call) => {
    const caller = project.module(dirOf(call.file));
    const isRepeated = ["count", "for_each"].some((name) => effectiveAttribute(caller, call, name));
    return caller.blocks.flatMap((reader) =>
      reader.references
        .filter(({ address, role }) => address === call.address && role === "value")
        .map((reference) => ({ reader, reference, step: outputStep(reference.expression, isRepeated) })),
    );
  });
}

function inOutputReaders(context: EditContext, from: string, to: string): Operation[] {
  const reads = outputReads(context);
  const edit = (step: TraversalStep): TextEdit =>
    step.kind === "index" ? replace(step.key, quote(to)) : renameMention({ span: step }, from, to);
  const changes = reads.flatMap(({ reader, step }): Change[] =>
    step && outputName(step) === from ? [[reader, [edit(step)]]] : [],
  );
  // In `[for m in module.a : m.url]` no syntax says that `url` is the module's output.
  const unsure = reads
    .filter(({ step, reference }) => outputName(step) === undefined && reference.path[0] !== "depends_on")
    .map(({ reader }) => `${reader.address} (${reader.file})`);
  const remote = remoteStateReaders(context, from);
  const notices = [
    unsure.length > 0 &&
      `The module is read as a whole in ${listed([...new Set(unsure)])}. Check there for the old name, ${from}.`,
    remote.length > 0 &&
      `A remote state's output ${from} is read in ${listed(remote)}. If that is this one, change it there too.`,
  ];
  return [rewriteBlocks(changes), finishWith({ notice: notices.filter(Boolean).join(" ") || undefined })];
}

/** Nothing says whose state a `terraform_remote_state` reads, so these files are only named. */
function remoteStateReaders({ project, module }: EditContext, name: string): string[] {
  const reads = new RegExp(String.raw`terraform_remote_state\.\S+\.outputs\.${name}(?![\w-])`);
  return [...project.files].flatMap(([path, text]) =>
    dirOf(path) !== module.dir && !isFetched(path) && reads.test(text) ? [path] : [],
  );
}

/** Finding a module's callers parses every folder, which a search of the text mostly spares. */
function mayBeAddressedByCaller({ project, module }: EditContext, { name }: Block): boolean {
  return [...project.files].some(
    ([path, text]) =>
      dirOf(path) !== module.dir && text.includes(`.${name}`) && /import|moved|removed/.test(text),
  );
}

interface NewName {
  readonly name: string;
  readonly move: StateMove;
}

/** A caller's `import`, `moved` and `removed` blocks may name a block any number of calls down. */
function inCallerAddresses(
  project: Project,
  module: Module,
  names: readonly string[],
  to: NewName,
  below: readonly Module[] = [],
): Change[] {
  if (below.includes(module)) return [];
  return callersOf(project, module).flatMap((call) => {
    const caller = project.module(dirOf(call.file));
    const fromCaller = [call.name, ...names];
    return [
      ...caller.blocks.flatMap((holder) => inAddresses(holder, fromCaller, to)),
      ...inCallerAddresses(project, caller, ["module", ...fromCaller], to, [...below, module]),
    ];
  });
}

/** `names` are those that follow `module.` in the address. The last of them changes. */
function inAddresses(holder: Block, names: readonly string[], to: NewName): Change[] {
  return holder.references.flatMap((reference): Change[] => {
    if (reference.role !== "address" || !reference.address.startsWith("module.")) return [];
    const steps = traversalOf(reference.expression).steps.filter((step) => step.kind === "member");
    const last = steps[names.length - 1];
    const matches = last && names.every((name, index) => steps[index]?.name === name);
    return matches && follows(holder, reference, to.move)
      ? [[holder, [renameMention({ span: last }, last.name, to.name)]]]
      : [];
  });
}

/** The nearest module at or above a file's folder. */
export function moduleDirOf(project: Project, path: string): string | undefined {
  const modules = project.dirs();
  let dir = dirOf(path);
  while (!modules.includes(dir) && dir !== "" && !dir.endsWith("..")) dir = dirOf(dir);
  return modules.includes(dir) ? dir : undefined;
}

/** The module's own variable files, and those such as `envs/prod.tfvars`, in folders below it that are no modules. */
function variableFilesFor({ project, module }: EditContext): string[] {
  return [...project.files.keys()].filter(
    (path) => fileKind(path) === "variables" && !isFetched(path) && moduleDirOf(project, path) === module.dir,
  );
}

/** Files further away that its environments read, such as `../envs/prod.tfvars`. Other modules may read them too. */
function distantVariableFiles(context: EditContext): string[] {
  const { document, project, module } = context;
  const stored = [...(layoutOf(document, module.dir).environments?.values() ?? [])];
  const own = variableFilesFor(context);
  return [
    ...new Set([...module.nearbyVariableFiles, ...stored.flatMap((each) => pathsOf(module.dir, each))]),
  ].filter(
    (path) =>
      project.files.has(path) && fileKind(path) === "variables" && !isFetched(path) && !own.includes(path),
  );
}

function inVariableFiles(context: EditContext, from: string, to: string): Operation[] {
  const distant = distantVariableFiles(context).filter((path) =>
    variableFileOf(context.project, path).assignments.some(({ name }) => name === from),
  );
  // Whether a module that isn't in the project reads such a file can't be told, so the file is left to the user.
  const notice = `${listed(distant)} still ${distant.length > 1 ? "set" : "sets"} ${from}, since other modules may read it. Set ${to} there too.`;
  return [...inOwnVariableFiles(context, from, to), ...(distant.length > 0 ? [finishWith({ notice })] : [])];
}

function inOwnVariableFiles(context: EditContext, from: string, to: string): Operation[] {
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
