import type { Path } from "../../hcl/ast";
import { type Literal, literalValue } from "../../hcl/literal";
import { pathText, valueAt } from "../../hcl/path";
import { expression, printBlock } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import type { Block } from "../types";
import { appendText, fileFor, freeName } from "./append";
import { finishWith, sequence } from "./apply";
import { setArgument } from "./arguments";
import { schemaAtPath } from "./nested-blocks";
import { findEditable } from "./rewrite";
import { type BlockTarget, type Context, type Operation, refuse } from "./types";

export interface ExtractOptions {
  readonly name?: string;
  /** The variable is marked sensitive and gets no default, so that the secret leaves the code. */
  readonly sensitive?: boolean;
}

/** Whether the value at a path is a literal in a place where Terraform allows a variable. */
export function canExtract(context: Context, block: Block, path: Path): boolean {
  if (
    block.kind === "terraform" ||
    block.kind === "variable" ||
    literalValue(valueAt(block.body, path)) === undefined
  )
    return false;
  const firstArgument = path.findIndex((_, index) => valueAt(block.body, path.slice(0, index + 1)));
  const schema = schemaAtPath(context, block, path.slice(0, firstArgument + 1));
  return schema?.kind !== "value" || schema.argument.syntax === undefined;
}

export function extractVariable(
  target: BlockTarget,
  path: Path,
  { name: wanted, sensitive }: ExtractOptions = {},
): Operation {
  return (context) => {
    const block = findEditable(context, target);
    if (block.kind === "refusal") return block;
    const value = valueAt(block.body, path);
    if (!value || !canExtract(context, block, path))
      return refuse(`${pathText(path)} is not a literal that a variable can replace.`);
    if (wanted !== undefined && !isIdentifier(wanted)) return refuse(`"${wanted}" is not a valid name.`);
    const name = freeName(context.module, "variable", "", wanted ?? nameFor(block, path));
    const type = typeOf(literalValue(value));
    const lines = [
      ...(type === "any" ? [] : [`type = ${type}`]),
      sensitive
        ? "sensitive = true"
        : `default = ${expression(block.segment.text.slice(value.start, value.end)).source}`,
    ];
    const notice = sensitive
      ? `The value is out of the code. Give it to Terraform as TF_VAR_${name}, or in a .tfvars file that git ignores.`
      : undefined;
    return sequence(
      `Extract var.${name}`,
      setArgument(block.id, path, expression(`var.${name}`)),
      appendText(fileFor(context, "variable"), printBlock("variable", [name], lines)),
      finishWith({ notice }),
    )(context);
  };
}

function nameFor(block: Block, path: Path): string {
  const argument = String(path.findLast((step) => typeof step === "string"))
    .toLowerCase()
    .replace(/[^a-z\d_]+/g, "_");
  if (argument === "value" && block.name !== "") return block.name;
  // These say too little alone, or are reserved in a module call.
  const needsOwner =
    /^(name|type|id|description|source|version|providers|count|for_each|lifecycle|depends_on|locals|[\d_].*|)$/.test(
      argument,
    );
  return needsOwner
    ? `${["", "main", "this"].includes(block.name) ? block.type.replace(/^[a-z]+_/, "") : block.name}_${argument}`
    : argument;
}

/** Mixed collections get no type, since a conversion could change their values. */
function typeOf(value: Literal | undefined): string {
  if (value === null || value === undefined) return "any";
  if (typeof value !== "object") return typeof value === "boolean" ? "bool" : typeof value;
  const [only = "any", ...others] = new Set([...value.values()].map(typeOf));
  return only === "any" || others.length > 0 ? "any" : `${value instanceof Map ? "map" : "list"}(${only})`;
}
