import { attributeOf } from "../../hcl/path";
import type { CtyType } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import { overlay } from "../../terraform/language/build";
import { parseTypeConstraint } from "../../terraform/language/type-constraint";
import type { BodySchema } from "../../terraform/language/types";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block, Module } from "../../terraform/types";
import type { EditContext } from "../operations/types";
import { observedSchema } from "./existing-usage";
import { elementOf } from "./slots";
import { typeWords, wordsOf } from "./words";

/** What scoring needs to know about something that may be referred to. It need not exist yet. */
export interface TargetInfo {
  /** A resource type, or `""`. */
  readonly type: string;
  /** The words that say what it is: its type's, or else its name's. */
  readonly words: readonly string[];
  /** What can be read from it. A variable or local is read whole, as the attribute `""`. */
  readonly attributes: ReadonlyMap<string, { readonly type: CtyType; readonly computed?: boolean }>;
}

const WHOLE = new Map([["", { type: "dynamic" as const }]]);
/** All that can be assumed of a resource without a schema. */
const ONLY_AN_ID = new Map([["id", { type: "string" as const }]]);
/** What a type that isn't in the module yet is taken to have. */
const USUAL = new Map(["id", "name", "arn"].map((name) => [name, { type: "string" as const }]));

const outputsOf = memoize(
  (module: Module) =>
    new Map(
      module.blocks.flatMap(({ kind, name }) =>
        kind === "output" ? [[name, { type: "dynamic" as const }] as const] : [],
      ),
    ),
);

export function typeInfo(type: string, attributes: TargetInfo["attributes"] = USUAL): TargetInfo {
  return { type, words: typeWords(type), attributes };
}

export function targetInfoOf(
  { project, module, schemas }: EditContext,
  block: Block,
): TargetInfo | undefined {
  switch (block.kind) {
    case "resource":
    case "data":
    case "ephemeral":
      return typeInfo(
        block.type,
        typeSchemaOf(project, module, block, schemas)?.block.attributes ?? ONLY_AN_ID,
      );
    case "variable":
    case "local":
      return { type: "", words: wordsOf(block.name), attributes: WHOLE };
    case "module": {
      const called = project.called(block);
      return {
        type: "",
        words: wordsOf(block.name),
        attributes: called.found ? outputsOf(called.module) : outputsInUse(module, block),
      };
    }
    default:
      return undefined;
  }
}

/** Of a module that isn't installed, only the outputs that are already read are known. */
function outputsInUse(module: Module, call: Block): TargetInfo["attributes"] {
  const names = module.blocks.flatMap(({ references }) =>
    references.flatMap(({ address, attribute }) =>
      address === call.address && attribute ? [attribute] : [],
    ),
  );
  return new Map(names.map((name) => [name, { type: "dynamic" }]));
}

export function holderSchemaOf({ project, module, schemas }: EditContext, block: Block): BodySchema {
  const schema = bodySchemaOf(project, block, typeSchemaOf(project, module, block, schemas));
  return schema.open ? overlay(observedSchema(project, module, block), schema) : schema;
}

/** Whether what is read is a list by itself, so that it is a list argument's value and not an item of it. */
export function givesList(target: Block, info: TargetInfo, attribute: string): boolean {
  const declared = target.kind === "variable" ? attributeOf(target.body, "type")?.value : undefined;
  const type = declared
    ? parseTypeConstraint(declared).type
    : (info.attributes.get(attribute)?.type ?? "dynamic");
  if (type !== "dynamic") return elementOf(type) !== type;
  const written = attributeOf(target.body, target.kind === "local" ? "value" : "default")?.value;
  if (attribute === "" && (written?.kind === "tuple" || written?.kind === "template"))
    return written.kind === "tuple";
  return /[^sui]s$/.test(attribute || target.name);
}
