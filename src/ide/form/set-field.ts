import { setArgument } from "../../edit/operations/arguments";
import { rename } from "../../edit/operations/rename";
import type { EditTarget, Operation } from "../../edit/operations/types";
import type { Code } from "../../hcl/print";
import type { Field } from "./types";

/** A provider's alias is its name, so changing it is a rename that its references follow. */
export function setField(target: EditTarget, { name, path, schema, value }: Field, code: Code): Operation {
  const isAlias = name === "alias" && schema.meta && value !== undefined;
  return isAlias && typeof target === "string" && code.text !== undefined
    ? rename(target, code.text)
    : setArgument(target, path, code);
}
