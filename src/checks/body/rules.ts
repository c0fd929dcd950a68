import type { Path } from "../../hcl/ast";
import { literalValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { quote } from "../../hcl/print";
import { checkValue, type RuleFailure } from "../../schema/rules/check";
import { countDemandOf } from "../../schema/rules/describe";
import { partSchemaOf } from "../../terraform/language/nested";
import type { ArgumentSchema } from "../../terraform/language/types";
import { describePath, tryConvert } from "../../terraform/values/convert";
import { displayValue } from "../../terraform/values/display";
import { Mismatch } from "../../terraform/values/fault";
import { toDouble } from "../../terraform/values/float";
import { isMapping, isSequence, type Value } from "../../terraform/values/value";
import { asWarning, type Finding } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";
import { didYouMean, nearest } from "../diagnostics/spelling";
import type { ArgumentNode } from "../context/decode";
import { locationOfPart } from "./value-findings";

/** An argument's value, or the element or member of it that `inner` leads to. */
interface Part {
  readonly value: Value;
  readonly schema: ArgumentSchema;
  readonly inner: Path;
}

const SHOWN_LENGTH = 60;

export const INFERRED_RULE_NOTE =
  "This rule was inferred by testing the provider, which may accept this form too. Run terraform validate to be sure.";

function partsOf({ value, schema, inner }: Part): Part[] {
  const entries = isSequence(value) ? [...value.items.entries()] : isMapping(value) ? [...value.entries] : [];
  return entries.flatMap(([step, item]) => {
    const itemSchema = partSchemaOf(schema, step);
    return itemSchema ? [{ value: item, schema: itemSchema, inner: [...inner, step] }] : [];
  });
}

/** Applies the rules learned from the provider to each list, string and number in a value. */
export function checkRules(argument: ArgumentNode, part: Part): Finding[] {
  const { type, rules = [], nested, itemCount } = part.schema;
  if (rules.length === 0 && !nested && !itemCount) return [];
  if (typeof type !== "string") {
    return [
      ...checkItemCount(argument, part),
      ...partsOf(part).flatMap((each) => checkRules(argument, each)),
    ];
  }
  const value = tryConvert(part.value, type);
  if (value instanceof Mismatch || (value.kind !== "string" && value.kind !== "number")) return [];
  const failure = checkValue(rules, value.kind === "number" ? toDouble(value.value) : value.value);
  if (!failure) return [];
  const finding = findingFor(argument, { ...part, value }, failure);
  return [failure.certain ? finding : asWarning(finding, INFERRED_RULE_NOTE)];
}

function checkItemCount(argument: ArgumentNode, { value, schema, inner }: Part): Finding[] {
  if (!schema.itemCount) return [];
  // A set counts equal items once.
  const converted = tryConvert(value, schema.type);
  if (converted instanceof Mismatch || !isSequence(converted) || !converted.known) return [];
  const { min = 0, max = Infinity } = schema.itemCount;
  const { length } = converted.items;
  if (length >= min && length <= max) return [];
  const detail = `"${describePath(argument.name, inner)}" ${countDemandOf(schema.itemCount)}, and has ${length}.`;
  const summary = length < min ? "Not enough list items" : "Too many list items";
  return [
    {
      stage: "provider",
      code: "argument/item-count",
      summary,
      detail,
      basis: "schema",
      value,
      ...locationOfPart(argument, inner),
    },
  ];
}

function findingFor(argument: ArgumentNode, { value, schema, inner }: Part, failure: RuleFailure): Finding {
  const { attribute, name, result } = argument;
  const isSecret = schema.sensitive || result.sensitive;
  const isWritten =
    literalValue(valueAt({ ...attribute, items: [attribute] }, [name, ...inner])) !== undefined;
  const meant =
    value.kind === "string" && !isSecret
      ? nearest(value.value, failure.allowed?.map(String) ?? [])
      : undefined;
  const given = isSecret || isWritten ? "" : ` It is ${displayValue(value, SHOWN_LENGTH)}.`;
  const { span, path } = locationOfPart(argument, inner);
  const fixes: FixSpec[] =
    meant && isWritten ? [{ kind: "set", title: `Change to ${meant}`, path, source: quote(meant) }] : [];
  const detail = `"${describePath(name, inner)}" ${failure.message}.${given}${didYouMean(meant)}`;
  return {
    stage: "provider",
    code: "argument/invalid-value",
    summary: `Invalid value for ${name}`,
    detail,
    span,
    path,
    basis: "rule",
    value,
    fixes,
  };
}
