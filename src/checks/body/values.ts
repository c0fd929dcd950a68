import type { ArgumentSchema } from "../../terraform/language/types";
import { tryConvert } from "../../terraform/values/convert";
import { Mismatch } from "../../terraform/values/fault";
import type { Finding } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";
import type { BodyCheck, BlockContext } from "../context/block-context";
import type { ArgumentNode, BodyNode } from "../context/decode";
import { checkRules } from "./rules";
import { describeMismatch, faultFindings, locationOfPart } from "./value-findings";

/** Values that can't be worked out, are of the wrong type, or break the provider's rules. */
export const checkValues: BodyCheck = (node, context) =>
  node.arguments.flatMap((argument) => {
    const { schema, result } = argument;
    // Backends and encryption have names and rules of their own.
    if (context.block.kind === "terraform" && node.path.length > 0) return [];
    if (result.fault) return faultFindings(argument);
    const isInput = context.block.kind === "module" && !schema?.meta;
    if (!schema || isInput || (schema.syntax && schema.syntax !== "constant")) return [];
    return checkArgument(argument, schema, node, context);
  });

function checkArgument(
  argument: ArgumentNode,
  schema: ArgumentSchema,
  node: BodyNode,
  context: BlockContext,
): Finding[] {
  const { name, path, result } = argument;
  const provided = node.provided && !schema.meta;
  const converted = tryConvert(result.value, schema.type);
  if (converted instanceof Mismatch) {
    const detail = describeMismatch(name, converted);
    const place = locationOfPart(argument, converted.path);
    return [
      {
        stage: "evaluate",
        code: "argument/wrong-type",
        summary: "Incorrect attribute value type",
        detail,
        ...place,
        value: result.value,
        basis: provided ? "schema" : undefined,
      },
    ];
  }
  if (!provided) return [];
  const base = { span: argument.attribute.value, path, basis: "schema" } as const;
  if (result.value.kind === "null") {
    const detail = `The argument "${name}" is required, so it must not be null.`;
    return schema.required
      ? [
          {
            ...base,
            stage: "provider",
            code: "argument/missing",
            summary: "Missing required argument",
            detail,
          },
        ]
      : [];
  }
  // Inside a nested block, an unknown value passes until it turns out not to be null.
  if (isReadOnly(argument, schema, context) && (node.path.length === 0 || result.value.kind !== "unknown")) {
    const detail = `"${name}" is decided by the provider, and can't be set.`;
    const fixes: FixSpec[] = [{ kind: "remove", title: `Remove ${name}`, path }];
    const stage = node.path.length === 0 ? "evaluate" : "provider";
    return [{ ...base, stage, code: "argument/read-only", summary: "Read-only attribute", detail, fixes }];
  }
  return checkRules(argument, { value: result.value, schema, inner: [] });
}

function isReadOnly(
  { path, result }: ArgumentNode,
  schema: ArgumentSchema,
  { block, versions }: BlockContext,
): boolean {
  if (!schema.optional && !schema.required) return schema.computed === true;
  // The older plugin SDK lists a resource's `id` as optional, and then refuses it.
  const isOwnId = block.kind === "resource" && path.length === 1 && path[0] === "id";
  const isAdded = schema.computed === true && !schema.description && !versions?.chosen.checksPartialValues;
  return isOwnId && isAdded && result.value.kind === "string";
}
