import type { ArgumentSchema } from "../../terraform/language/types";
import { tryConvert } from "../../terraform/values/convert";
import { Mismatch } from "../../terraform/values/fault";
import type { Finding, Remedy } from "../diagnostics/finding";
import type { BodyCheck, Site } from "../context/block-context";
import type { ArgumentNode, BodyNode } from "../context/decode";
import { checkRules } from "./rules";
import { describeMismatch, faultFindings, placeOfPart } from "./value-findings";

/** Values that can't be worked out, are of the wrong type, or break the provider's rules. */
export const checkValues: BodyCheck = (node, site) =>
  node.arguments.flatMap((argument) => {
    const { schema, result } = argument;
    // Backends and encryption have names and rules of their own.
    if (site.block.kind === "terraform" && node.path.length > 0) return [];
    if (result.fault) return faultFindings(argument);
    const isInput = site.block.kind === "module" && !schema?.meta;
    if (!schema || isInput || (schema.syntax && schema.syntax !== "constant")) return [];
    return checkArgument(argument, schema, node, site);
  });

function checkArgument(
  argument: ArgumentNode,
  schema: ArgumentSchema,
  node: BodyNode,
  site: Site,
): Finding[] {
  const { name, path, result } = argument;
  const provided = node.provided && !schema.meta;
  const converted = tryConvert(result.value, schema.type);
  if (converted instanceof Mismatch) {
    const detail = describeMismatch(name, converted);
    const place = placeOfPart(argument, converted.path);
    return [
      {
        stage: "evaluate",
        summary: "Incorrect attribute value type",
        detail,
        ...place,
        basis: provided ? "schema" : undefined,
      },
    ];
  }
  if (!provided) return [];
  const base = { span: argument.attribute.value, path, basis: "schema" } as const;
  if (result.value.kind === "null") {
    const detail = `The argument "${name}" is required, so it must not be null.`;
    return schema.required
      ? [{ ...base, stage: "provider", summary: "Missing required argument", detail }]
      : [];
  }
  // Inside a nested block, an unknown value passes until it turns out not to be null.
  if (isReadOnly(argument, schema, site) && (node.path.length === 0 || result.value.kind !== "unknown")) {
    const detail = `"${name}" is decided by the provider, and can't be set.`;
    const remedies: Remedy[] = [{ kind: "remove", title: `Remove ${name}`, path }];
    const stage = node.path.length === 0 ? "evaluate" : "provider";
    return [{ ...base, stage, summary: "Read-only attribute", detail, remedies }];
  }
  return checkRules(argument, { value: result.value, schema, inner: [] });
}

function isReadOnly(
  { path, result }: ArgumentNode,
  schema: ArgumentSchema,
  { block, versions }: Site,
): boolean {
  if (!schema.optional && !schema.required) return schema.computed === true;
  // The older plugin SDK lists a resource's `id` as optional, and then refuses it.
  const isOwnId = block.kind === "resource" && path.length === 1 && path[0] === "id";
  const isAdded = schema.computed === true && !schema.description && !versions?.chosen.checksPartialValues;
  return isOwnId && isAdded && result.value.kind === "string";
}
