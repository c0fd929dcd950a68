import { identifiersOf } from "./identifiers";
import { commentLines } from "./escape";
import { pascalCase } from "./names";
import { printImport, printStatements } from "./print";
import type { Translation } from "./sections";
import { instantiate, library, record, type Statement, string, type TsNode } from "./syntax";
import type { Framework } from "./targets";

/** The folder of an export that holds local modules, variable files and whatever else the configuration reads. */
export const FILES_DIR = "files";

const CLASS_NAME_LIMIT = 40;

const WORKING_FILES = `/** Copies a folder to where Terraform runs, so that relative paths resolve. */
class WorkingFiles extends TerraformAsset {
  public override get path(): string {
    return ".";
  }
}`;

const LOGICAL_IDS = `  /** Names each block by the end of its id, so that addresses match the state. */
  protected override allocateLogicalId(element: TerraformElement | Node) {
    const { id } = "node" in element ? element.node : element;
    return id.slice(id.lastIndexOf(".") + 1);
  }`;

interface Program {
  readonly target: Framework;
  readonly stackName: string;
  readonly hasFiles: boolean;
}

function classNameOf(stackName: string): string {
  const name = pascalCase(stackName.replace(/[^A-Za-z\d]+/g, "_")).replace(/^\d+|Stack$/g, "");
  const usable = /^[A-Z]/.test(name) && name !== "Terraform" && name.length <= CLASS_NAME_LIMIT;
  return `${usable ? name : "Main"}Stack`;
}

/** The text of `main.ts`. */
export function printProgram(
  { sections, closingComments }: Translation,
  { target, stackName, hasFiles }: Program,
): string {
  const className = classNameOf(stackName);
  const copy = {
    value: instantiate(library("WorkingFiles"), string(FILES_DIR), record({ path: string(FILES_DIR) })),
  };
  const body: (readonly Statement[])[] = hasFiles ? [[copy], ...sections] : [...sections];
  const fixed = ["App", "TerraformElement", "TerraformStack", ...(hasFiles ? ["TerraformAsset"] : [])];
  const names = identifiersOf(body.flat(), [className, "WorkingFiles", ...fixed]);
  const bindings = [...names.imports.keys()].filter((binding) => binding !== undefined).sort();
  const imports = [
    printImport([...fixed, ...(names.imports.get(undefined) ?? [])].sort(), target),
    printImport(["Construct", "Node"], "constructs"),
    ...bindings.map((binding) =>
      printImport(names.imports.get(binding) ?? [], `./.gen/providers/${binding}`),
    ),
  ];
  const closing = closingComments
    .flatMap(commentLines)
    .map((line) => `    ${line}`)
    .join("\n");
  const statements = [
    "    super(scope, id);",
    ...body.map((section) => printStatements(section, names, 2)),
    closing,
  ];
  const stack: TsNode = {
    kind: "new",
    callee: library(className),
    args: [{ kind: "word", text: "app" }, string(stackName)],
  };
  const parts = [
    imports.join("\n"),
    hasFiles ? WORKING_FILES : "",
    `class ${className} extends TerraformStack {\n  constructor(scope: Construct, id: string) {\n${paragraphs(statements)}\n  }`,
    `${LOGICAL_IDS}\n}`,
    `const app = new App();\n${printStatements([{ value: stack }], names, 0)}\napp.synth();\n`,
  ];
  return paragraphs(parts);
}

function paragraphs(texts: readonly string[]): string {
  return texts.filter((text) => text !== "").join("\n\n");
}
