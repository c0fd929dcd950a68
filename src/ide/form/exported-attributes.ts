import { DATA_SOURCES } from "../../cloud/data-sources";
import { appendText, fileFor, freeName } from "../../edit/operations/append";
import { finishWith, sequence } from "../../edit/operations/apply";
import { findBlock } from "../../edit/operations/rewrite";
import { type BlockTarget, type Operation, type EditContext, refuse } from "../../edit/operations/types";
import { literalValue, stringValue } from "../../hcl/literal";
import { attributeOf, valueAt } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import type { Block, Module } from "../../terraform/types";
import { typeLabel } from "../../terraform/values/cty";
import type { Field } from "./types";
import type { ArgumentSchema } from "../../terraform/language/types";
import { callersOf } from "../../terraform/module-tree";
import { PLACEHOLDER } from "../../terraform/preview/addresses";
import { Preview } from "../../terraform/preview/preview";
import { samplesOf } from "../../terraform/preview/read";
import { hasSensitive } from "../../terraform/values/marks";
import { NULL } from "../../terraform/values/value";

/** A computed attribute or a module's output. */
export interface ExportedAttribute {
  readonly name: string;
  readonly type?: string;
  readonly description: string | undefined;
  /** It is sensitive, or holds something that is. */
  readonly sensitive: boolean;
  /** Terraform keeps it out of the state: an ephemeral output, or a write-only attribute. */
  readonly ephemeral?: boolean | undefined;
}

function holdsSensitive({ sensitive, nested }: ArgumentSchema): boolean {
  return sensitive === true || [...(nested?.block.attributes.values() ?? [])].some(holdsSensitive);
}

function isSet({ body }: Block, flag: string): boolean {
  return literalValue(valueAt(body, [flag])) === true;
}

export function exportedAttributeOf({ name, schema }: Field): ExportedAttribute {
  return {
    name,
    type: typeLabel(schema.type),
    description: schema.description,
    sensitive: holdsSensitive(schema),
    ephemeral: schema.writeOnly,
  };
}

export function outputsOf(module: Module): ExportedAttribute[] {
  return [...module.byAddress.values()]
    .filter((block) => block.kind === "output")
    .map((output) => ({
      name: output.name,
      description: stringValue(valueAt(output.body, ["description"])),
      sensitive: isSet(output, "sensitive"),
      ephemeral: isSet(output, "ephemeral"),
    }));
}

/**
 * Whether an attribute is made from a sensitive value. A called module's output need not say so
 * itself, but the root's output that reads it must.
 */
function readsSensitive({ project, module, schemas }: EditContext, block: Block, attribute: string): boolean {
  const { root } = new Preview({ project, schemas, dir: module.dir, dataSources: DATA_SOURCES });
  if (block.kind !== "module") {
    // The sample stands in where there is no instance with the default inputs, as there may be with others.
    return samplesOf(root, block.address).some(({ values }) =>
      hasSensitive(values.entries.get(attribute) ?? NULL),
    );
  }
  const instances = root.modulesOf(block.address);
  return (instances.length > 0 ? instances : [root.moduleAt(block.address, PLACEHOLDER)]).some(
    (instance) => instance && hasSensitive(instance.valueOf(`output.${attribute}`).value),
  );
}

/** The expression that reads an attribute: of every instance, where the block is repeated. */
export function attributeExpression({ address, body }: Block, name: string): string {
  if (attributeOf(body, "for_each")) return `{ for key, item in ${address} : key => item.${name} }`;
  return attributeOf(body, "count") ? `${address}[*].${name}` : `${address}.${name}`;
}

export function addOutputFor(target: BlockTarget, attribute: ExportedAttribute): Operation {
  const { name } = attribute;
  return (context) => {
    const block = findBlock(context, target);
    if (block.kind === "refusal") return block;
    const { project, module } = context;
    const ephemeral = block.kind === "ephemeral" || attribute.ephemeral === true;
    if (ephemeral && callersOf(project, module).length === 0) {
      return refuse(
        `${block.address}.${name} is ephemeral, and Terraform allows no ephemeral value in a root module's output.`,
      );
    }
    const sensitive = attribute.sensitive || (!ephemeral && readsSensitive(context, block, name));
    const output = freeName(module, "output", "", `${block.name}_${name}`);
    const file = fileFor(context, "output");
    const lines = [
      `value = ${attributeExpression(block, name)}`,
      ...(sensitive ? ["sensitive = true"] : []),
      ...(ephemeral ? ["ephemeral = true"] : []),
    ];
    return sequence(
      `Add output.${output}`,
      appendText(file, printBlock("output", [output], lines)),
      finishWith({ notice: `Added output.${output} to ${file}.` }),
    )(context);
  };
}
