import type { Span } from "../../hcl/ast";
import type { CtyType } from "../../schema/types";
import { describePath, tryConvert } from "./convert";
import { Fault, type FaultCode, Mismatch } from "./fault";
import type { Value } from "./value";

/** What a value is used as, for the message if it won't do. */
export interface Role {
  readonly code: FaultCode;
  readonly subject: string;
}

/** Converts a value that must not be null, or throws a `Fault`. */
export function operand(value: Value, type: CtyType, role: Role, span?: Span): Value {
  if (value.kind === "null") throw new Fault(role.code, `${role.subject} must not be null.`, span);
  return nullableOperand(value, type, role, span);
}

export function nullableOperand(value: Value, type: CtyType, role: Role, span?: Span): Value {
  const result = tryConvert(value, type);
  if (!(result instanceof Mismatch)) return result;
  const part = result.path.length > 0 ? `, at ${describePath("", result.path)},` : "";
  throw new Fault(role.code, `${role.subject}${part} ${result.reason}.`, span);
}
