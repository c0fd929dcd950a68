import { appendText, fileFor, freeName } from "../../edit/operations/append";
import { finishWith, sequence } from "../../edit/operations/apply";
import { findBlock } from "../../edit/operations/rewrite";
import type { BlockTarget, Operation } from "../../edit/operations/types";
import { literalValue, stringValue } from "../../hcl/literal";
import { attributeOf, valueAt } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import type { Block, Module } from "../../terraform/types";
import { typeLabel } from "../../terraform/values/cty";
import type { Field } from "./types";

/** A computed attribute or a module's output. */
export interface ExportedAttribute {
  readonly name: string;
  readonly type?: string;
  readonly description: string | undefined;
  readonly sensitive: boolean;
}

export function exportedAttributeOf({ name, schema }: Field): ExportedAttribute {
  return {
    name,
    type: typeLabel(schema.type),
    description: schema.description,
    sensitive: !!schema.sensitive,
  };
}

export function outputsOf(module: Module): ExportedAttribute[] {
  return [...module.byAddress.values()]
    .filter((block) => block.kind === "output")
    .map(({ name, body }) => ({
      name,
      description: stringValue(valueAt(body, ["description"])),
      sensitive: literalValue(valueAt(body, ["sensitive"])) === true,
    }));
}

/** The expression that reads an attribute: of every instance, where the block is repeated. */
export function attributeExpression({ address, body }: Block, name: string): string {
  if (attributeOf(body, "for_each")) return `{ for key, item in ${address} : key => item.${name} }`;
  return attributeOf(body, "count") ? `${address}[*].${name}` : `${address}.${name}`;
}

export function addOutputFor(target: BlockTarget, { name, sensitive }: ExportedAttribute): Operation {
  return (context) => {
    const block = findBlock(context, target);
    if (block.kind === "refusal") return block;
    const output = freeName(context.module, "output", "", `${block.name}_${name}`);
    const file = fileFor(context, "output");
    const lines = [`value = ${attributeExpression(block, name)}`, ...(sensitive ? ["sensitive = true"] : [])];
    return sequence(
      `Add output.${output}`,
      appendText(file, printBlock("output", [output], lines)),
      finishWith({ notice: `Added output.${output} to ${file}.` }),
    )(context);
  };
}
