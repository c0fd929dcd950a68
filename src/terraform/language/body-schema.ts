import type { TypeSchema } from "../../schema/types";
import { memoize } from "../cache";
import type { Block, Project } from "../types";
import { overlay } from "./build";
import {
  CHECK_BODY,
  IMPORT_BODY,
  LOCAL_BODY,
  MOVED_BODY,
  OUTPUT_BODY,
  REMOVED_BODY,
  TERRAFORM_BODY,
  VARIABLE_BODY,
} from "./fixed-bodies";
import { MODULE_META, PROVIDER_META, READ_META, RESOURCE_META } from "./meta-arguments";
import { type BodySchema, OPEN_BODY } from "./types";
import { inputsSchemaOf } from "./variables";

/**
 * What a block may hold. `type` is the provider's schema for it, if there is one; without one
 * the body is open, and lists the meta-arguments alone. The same inputs give the same object.
 */
export function bodySchemaOf(project: Project, block: Block, type: TypeSchema | undefined): BodySchema {
  switch (block.kind) {
    case "resource":
    case "data":
    case "ephemeral":
    case "provider":
      return providedBodySchema(block.kind, type);
    case "module": {
      const called = project.called(block);
      return withMeta(called.found ? inputsSchemaOf(called.module) : OPEN_BODY, MODULE_META);
    }
    default:
      return FIXED_BODIES[block.kind];
  }
}

/** The body of a block whose schema is a provider's. */
export function providedBodySchema(kind: TypeSchema["kind"], type: TypeSchema | undefined): BodySchema {
  const meta = kind === "resource" ? RESOURCE_META : kind === "provider" ? PROVIDER_META : READ_META;
  return withMeta(type?.block ?? OPEN_BODY, meta);
}

const FIXED_BODIES = {
  variable: VARIABLE_BODY,
  local: LOCAL_BODY,
  output: OUTPUT_BODY,
  terraform: TERRAFORM_BODY,
  moved: MOVED_BODY,
  import: IMPORT_BODY,
  removed: REMOVED_BODY,
  check: CHECK_BODY,
  unknown: OPEN_BODY,
};

const overlays = memoize((meta: BodySchema) => memoize((base: BodySchema) => overlay(base, meta)));

function withMeta(base: BodySchema, meta: BodySchema): BodySchema {
  return overlays(meta)(base);
}
