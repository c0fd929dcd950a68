import type { Block } from "../types";
import { body, single } from "./build";
import { COUNT, FOR_EACH, PROVIDER } from "./meta-arguments";
import { OPEN_BODY } from "./types";

/** Actions have no form or schema, so their blocks are of the kind `unknown`. */
export function isAction({ kind, type, syntax }: Block): boolean {
  return kind === "unknown" && type === "action" && syntax.kind === "block" && syntax.labels.length === 2;
}

export const ACTION_BODY = body(
  { count: COUNT, for_each: FOR_EACH, provider: PROVIDER },
  { config: single({ ...OPEN_BODY, description: "The settings of the provider's action." }) },
);

export const ACTION_EVENTS = ["before_create", "after_create", "before_update", "after_update"];
