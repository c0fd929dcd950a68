import type { CtyType } from "../../schema/types";
import { memoize } from "../cache";
import { bodySchemaOf } from "../language/body-schema";
import { overlay } from "../language/build";
import type { BodySchema } from "../language/types";
import type { Context } from "../operations/types";
import { typeSchemaOf } from "../providers/lookup";
import type { Block, Module } from "../types";
import { observedSchema } from "./precedents";
import { typeWords, wordsOf } from "./words";

/** What scoring needs to know about something that may be referred to. It need not exist yet. */
export interface Referent {
  /** A resource type, or `""`. */
  readonly type: string;
  /** The words that say what it is: its type's, or else its name's. */
  readonly words: readonly string[];
  /** What can be read from it. A variable or local is read whole, as the attribute `""`. */
  readonly attributes: ReadonlyMap<string, { readonly type: CtyType; readonly computed?: boolean }>;
}

const WHOLE = new Map([["", { type: "dynamic" as const }]]);
/** Nearly every resource has these, so they stand in while a schema is missing. */
const USUAL = new Map(["id", "name", "arn"].map((name) => [name, { type: "string" as const }]));

const outputsOf = memoize(
  (module: Module) =>
    new Map(
      module.blocks.flatMap(({ kind, name }) =>
        kind === "output" ? [[name, { type: "dynamic" as const }] as const] : [],
      ),
    ),
);

export function typeReferent(type: string, attributes: Referent["attributes"] = USUAL): Referent {
  return { type, words: typeWords(type), attributes };
}

export function referentOf({ project, module, schemas }: Context, block: Block): Referent | undefined {
  switch (block.kind) {
    case "resource":
    case "data":
    case "ephemeral":
      return typeReferent(
        block.type,
        typeSchemaOf(project, module, block, schemas)?.block.attributes ?? new Map([...USUAL].slice(0, 1)),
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

/** Of a module that isn't at hand, only the outputs that are already read are known. */
function outputsInUse(module: Module, call: Block): Referent["attributes"] {
  const names = module.blocks.flatMap(({ references }) =>
    references.flatMap(({ address, attribute }) =>
      address === call.address && attribute ? [attribute] : [],
    ),
  );
  return new Map(names.map((name) => [name, { type: "dynamic" }]));
}

export function holderSchemaOf({ project, module, schemas }: Context, block: Block): BodySchema {
  const schema = bodySchemaOf(project, block, typeSchemaOf(project, module, block, schemas));
  return schema.open ? overlay(observedSchema(project, module, block), schema) : schema;
}
