// Follows a rename into the module's test files, `*.tftest.hcl`.
import type { BlockSyntax, Body, Item } from "../../hcl/ast";
import { applyEdits, replace, type TextEdit } from "../../hcl/edit";
import { format } from "../../hcl/format";
import { stringValue } from "../../hcl/literal";
import { parseBody } from "../../hcl/parse";
import { blocksOf, dottedName, valueAt } from "../../hcl/path";
import { quote } from "../../hcl/print";
import { walkExpression } from "../../hcl/walk";
import { fileKind } from "../../terraform/file-kinds";
import { isJsonFile } from "../../terraform/module-files";
import { moduleTree } from "../../terraform/module-tree";
import { isFetched, joinPath } from "../../terraform/paths";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { transaction } from "./apply";
import { renameMention } from "./name-edits";
import { moduleDirOf } from "./rename-outside";
import type { EditContext, Operation } from "./types";

interface TestFile {
  readonly body: Body;
  /** The module in which `terraform test` is run. */
  readonly dir: string;
}

/** `block` is as it was before it got `name`. No view shows test files, so the notice names them. */
export function renameInTests(block: Block, name: string): Operation {
  return (context) => {
    const files = new Map<string, string>();
    const unsure: string[] = [];
    for (const [path, text] of context.project.files) {
      if (fileKind(path) !== "test" || isFetched(path) || !text.includes(block.name)) continue;
      const dir = moduleDirOf(context.project, path);
      if (dir === undefined || block.kind === "provider") continue;
      const { body, errors } = parseBody(text);
      const file = { body, dir };
      const isReadable = errors.length === 0 && !isJsonFile(path);
      const edits = isReadable ? editsIn(context, file, block, name) : undefined;
      if (edits && edits.length > 0) {
        const renamed = applyEdits(text, edits);
        files.set(path, format(text) === text ? format(renamed) : renamed);
      }
      if (edits ? isReadThroughCall(context, file, text, block) : isTested(context, file)) unsure.push(path);
    }
    const check = unsure.length > 0 && `Check ${listed(unsure)} for the old name, ${block.name}.`;
    const changed = files.size > 0 && `Also renamed in ${listed([...files.keys()])}.`;
    return transaction("", { files, notice: [changed, check].filter(Boolean).join(" ") || undefined });
  };
}

/** A run tests the file's module, unless it names another. */
function testedDir({ dir }: TestFile, run: BlockSyntax): string {
  const source = stringValue(valueAt(run.body, ["module", 0, "source"]));
  return source === undefined ? dir : joinPath(dir, source);
}

function testedDirs(file: TestFile): string[] {
  return [file.dir, ...blocksOf(file.body, "run").map((run) => testedDir(file, run))];
}

function isTested({ module }: EditContext, file: TestFile): boolean {
  return testedDirs(file).includes(module.dir);
}

/** A caller's test may assert on `module.a.output`, or override `module.a.aws_vpc.b`. */
function isReadThroughCall(
  { project, module }: EditContext,
  file: TestFile,
  text: string,
  block: Block,
): boolean {
  return (
    block.kind !== "variable" &&
    text.includes(block.kind === "output" ? block.name : `.${block.address}`) &&
    /\bmodule\./.test(text) &&
    testedDirs(file).some(
      (dir) => dir !== module.dir && moduleTree(project, project.module(dir)).includes(module),
    )
  );
}

/** Gives nothing where the name can't be changed safely. */
function editsIn(context: EditContext, file: TestFile, block: Block, name: string): TextEdit[] | undefined {
  const { project, module } = context;
  if (!isTested(context, file)) return [];
  const runs = blocksOf(file.body, "run");
  const ownRuns = runs.filter((run) => testedDir(file, run) === module.dir);
  const rename = (items: readonly Item[], address: string): TextEdit[] =>
    items.flatMap((item) => renameReferences(item, address, block.name, name));
  if (block.kind === "variable") {
    // The file's variables go to every module that it runs, and another may have one of the same name.
    const others = testedDirs(file).filter((dir) => dir !== module.dir);
    if (others.some((dir) => project.module(dir).byAddress.has(block.address))) return undefined;
    const bodies = [file.body, ...runs.map((run) => run.body)];
    return [
      ...rename(file.body.items, block.address),
      ...bodies.flatMap((body) => renameVariable(body, block.name, name)),
    ];
  }
  const shared =
    file.dir === module.dir ? file.body.items.filter((item) => !runs.some((run) => run === item)) : [];
  const results =
    block.kind === "output" ? ownRuns.map((run) => `run.${run.labels[0]?.value}.${block.name}`) : [];
  return [
    ...rename([...shared, ...ownRuns], block.address),
    ...[...new Set(results)].flatMap((address) => rename(file.body.items, address)),
  ];
}

function renameReferences(item: Item, address: string, from: string, to: string): TextEdit[] {
  if (item.kind === "block")
    return item.body.items.flatMap((inner) => renameReferences(inner, address, from, to));
  const edits: TextEdit[] = [];
  walkExpression(item.value, (expression, bound) => {
    if (dottedName(expression) === address && !bound.has(address.split(".")[0] ?? ""))
      edits.push(renameMention({ span: expression }, from, to));
  });
  return edits;
}

/** Renames a variable where a body sets or declares it. */
function renameVariable(body: Body, from: string, to: string): TextEdit[] {
  const assignments = blocksOf(body, "variables").flatMap((variables) => variables.body.items);
  const labels = blocksOf(body, "variable").flatMap((variable) => variable.labels);
  return [
    ...assignments.flatMap(({ start, ...item }) =>
      item.kind === "attribute" && item.name === from
        ? [replace({ start, end: start + from.length }, to)]
        : [],
    ),
    ...labels.filter(({ value }) => value === from).map((label) => replace(label, quote(to))),
  ];
}
