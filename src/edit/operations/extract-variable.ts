import type { Expression, Path } from "../../hcl/ast";
import type { LineEnd } from "../../hcl/lines";
import { type Literal, literalValue } from "../../hcl/literal";
import { blocksOf, pathText, valueAt } from "../../hcl/path";
import { expression, literal, printBlock } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { RESERVED_INPUTS } from "../../terraform/language/meta-arguments";
import { keywordOf } from "../../terraform/language/traversals";
import type { Block } from "../../terraform/types";
import { appendText, fileFor, freeName } from "./append";
import { finishWith, sequence } from "./apply";
import { setArgument } from "./arguments";
import { schemaAtPath } from "./nested-blocks";
import { findEditable, styleOf } from "./rewrite";
import { type BlockTarget, type EditContext, type Operation, refuse } from "./types";

/** Whether the value at a path is a literal in a place where Terraform allows a variable. */
export function canExtract(context: EditContext, block: Block, path: Path): boolean {
  return literalValue(valueAt(block.body, path)) !== undefined && allowsReferences(context, block, path);
}

export function allowsReferences(context: EditContext, block: Block, path: Path): boolean {
  if (block.kind === "terraform" || block.kind === "variable" || runsOnDestroy(block, path)) return false;
  const firstArgument = path.findIndex((_, index) => valueAt(block.body, path.slice(0, index + 1)));
  const schema = schemaAtPath(context, block, path.slice(0, firstArgument + 1));
  return schema?.kind !== "value" || schema.argument.syntax === undefined;
}

/** A provisioner that runs on destruction may read only its own resource, and so may its connection. */
export function runsOnDestroy({ body }: Block, [type, position]: Path): boolean {
  return blocksOf(body, "provisioner").some((provisioner, index) => {
    const when = valueAt(provisioner.body, ["when"]);
    const applies = type === "connection" || (type === "provisioner" && position === index);
    return applies && keywordOf(when) === "destroy";
  });
}

/** With `sensitive` the variable gets no default, so that the secret leaves the code. */
export function extractVariable(target: BlockTarget, path: Path, { sensitive = false } = {}): Operation {
  return (context) => {
    const block = findEditable(context, target);
    if (block.kind === "refusal") return block;
    const value = valueAt(block.body, path);
    if (!value || !canExtract(context, block, path))
      return refuse(`${pathText(path)} is not a literal that a variable can replace.`);
    const name = freeName(context.module, "variable", "", nameFor(block, path));
    const file = fileFor(context, "variable");
    const type = typeOf(literalValue(value));
    const lines = [
      ...(type === "any" ? [] : [`type = ${type}`]),
      sensitive ? "sensitive = true" : `default = ${sourceFor(styleOf(context, file).lineEnd, block, value)}`,
    ];
    const notice = sensitive
      ? `The value is out of the code. Give it to Terraform as TF_VAR_${name}, or in a .tfvars file that git ignores.`
      : undefined;
    return sequence(
      `Extract var.${name}`,
      setArgument(block.id, path, expression(`var.${name}`)),
      appendText(file, printBlock("variable", [name], lines)),
      finishWith({ notice }),
    )(context);
  };
}

/** A literal as it is written, unless other line ends would change the value of a heredoc in it. */
function sourceFor(lineEnd: LineEnd, { segment }: Block, value: Expression): string {
  const source = segment.text.slice(value.start, value.end);
  const changes = source.includes("<<") && source.replace(/\r?\n/g, lineEnd) !== source;
  return (changes ? literal(literalValue(value) ?? null) : expression(source)).source;
}

function nameFor(block: Block, path: Path): string {
  const argument = String(path.findLast((step) => typeof step === "string"))
    .toLowerCase()
    .replace(/[^a-z\d_]+/g, "_");
  const isOwnValue = argument === "value" && isIdentifier(block.name) && !RESERVED_INPUTS.has(block.name);
  if (isOwnValue) return block.name;
  const saysLittle = /^(name|type|id|description|value|[\d_].*|)$/.test(argument);
  if (!saysLittle && !RESERVED_INPUTS.has(argument)) return argument;
  const hasOwnName = isIdentifier(block.name) && block.name !== "main" && block.name !== "this";
  return `${hasOwnName ? block.name : block.type.replace(/^[a-z]+_(?=[a-z])/, "")}_${argument}`;
}

/** Mixed collections get no type, since a conversion could change their values. */
function typeOf(value: Literal | undefined): string {
  if (value === null || value === undefined) return "any";
  if (typeof value !== "object") return typeof value === "boolean" ? "bool" : typeof value;
  const [only = "any", ...others] = new Set([...value.values()].map(typeOf));
  return only === "any" || others.length > 0 ? "any" : `${value instanceof Map ? "map" : "list"}(${only})`;
}
