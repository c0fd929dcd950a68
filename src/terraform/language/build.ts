import type { CtyType } from "../../schema/types";
import type { ArgumentSchema, BodySchema, ChildSchema } from "./types";

export function optional(
  type: CtyType,
  description: string,
  more: Partial<ArgumentSchema> = {},
): ArgumentSchema {
  return { type, optional: true, description, ...more };
}

export function required(
  type: CtyType,
  description: string,
  more: Partial<ArgumentSchema> = {},
): ArgumentSchema {
  return { type, required: true, description, ...more };
}

export function body(
  attributes: Readonly<Record<string, ArgumentSchema>>,
  blocks: Readonly<Record<string, ChildSchema>> = {},
  more: Pick<BodySchema, "open" | "description"> = {},
): BodySchema {
  return {
    attributes: new Map(Object.entries(attributes)),
    blocks: new Map(Object.entries(blocks)),
    ...more,
  };
}

export function single(block: BodySchema, more: Partial<ChildSchema> = {}): ChildSchema {
  return { nesting: "single", minItems: 0, maxItems: 1, block, meta: true, ...more };
}

export function repeated(block: BodySchema, more: Partial<ChildSchema> = {}): ChildSchema {
  return { nesting: "list", minItems: 0, maxItems: Infinity, block, meta: true, ...more };
}

/** Terraform takes its own arguments out first, so they win over a provider's of the same name. */
export function overlay(base: BodySchema, meta: BodySchema): BodySchema {
  return {
    ...base,
    attributes: new Map([...base.attributes, ...meta.attributes]),
    blocks: new Map([...base.blocks, ...meta.blocks]),
  };
}
