import { evaluate } from "../../terraform/eval/evaluate";
import { assumedResult, conform } from "../../terraform/eval/variables";
import { RESERVED_INPUTS } from "../../terraform/language/meta-arguments";
import type { TypeConstraint } from "../../terraform/language/type-constraint";
import { type Variable, variableOf } from "../../terraform/language/variables";
import { Mismatch } from "../../terraform/values/fault";
import { describeMismatch, locationOfPart } from "../body/value-findings";
import type { Finding } from "../diagnostics/finding";
import type { Query } from "../context/query-cache";
import type { BodyCheck } from "../context/block-context";
import { type ArgumentNode, argumentNamed } from "../context/decode";
import { failedValidations } from "../context/validations";

const variableAt: Query<Variable | undefined> = ({ module }, address) => {
  const block = module.byAddress.get(address);
  return block && variableOf(module, block);
};

const messagesForDefault: Query<readonly string[]> = ({ module, assumed, called }, address) => {
  const block = module.byAddress.get(address);
  return block && !called
    ? failedValidations(module, block, assumedResult(module, block, new Map()), assumed)
    : [];
};

export const checkVariable: BodyCheck = (root, { block, query }) => {
  const variable = block.kind === "variable" ? query(variableAt, block.address) : undefined;
  if (!variable || (variable.block !== block && !block.override)) return [];
  const findings: Finding[] = [];
  if (RESERVED_INPUTS.has(block.name)) {
    const detail = `"${block.name}" has a meaning of its own in a module block, so no variable can have that name.`;
    findings.push({
      stage: "load",
      code: "block/invalid-name",
      summary: "Invalid variable name",
      detail,
      span: root.header,
      path: [],
    });
  }
  if (argumentNamed(root, "type")) findings.push(...checkMemberDefaults(variable.constraint));
  const fallback = argumentNamed(root, "default");
  if (!fallback) return findings;
  const messages = query(messagesForDefault, block.address);
  const summary = `Invalid value for variable "${block.name}"`;
  if (messages.length > 0)
    findings.push({
      stage: "warning",
      code: "variable/failed-validation",
      summary,
      detail: messages.join(" "),
      ...locationOfPart(fallback, []),
    });
  return [...findings, ...checkDefault(fallback, variable)];
};

function checkDefault(argument: ArgumentNode, { constraint, nullable }: Variable): Finding[] {
  const { value } = argument.result;
  const result =
    value.kind === "null" && !nullable
      ? new Mismatch("must not be null, since nullable is false")
      : conform(value, constraint);
  if (!(result instanceof Mismatch)) return [];
  const detail = describeMismatch("default", result);
  return [
    {
      stage: "load",
      code: "variable/invalid-default",
      summary: "Invalid default value for variable",
      detail,
      ...locationOfPart(argument, result.path),
    },
  ];
}

function checkMemberDefaults({ element, items = [], members }: TypeConstraint): Finding[] {
  const own = [...(members ?? [])].flatMap(([name, { constraint, fallback }]): Finding[] => {
    const result = fallback && conform(evaluate(fallback).value, constraint);
    if (!fallback || !(result instanceof Mismatch)) return checkMemberDefaults(constraint);
    const detail = `The default of ${describeMismatch(name, result)}`;
    return [
      {
        stage: "load",
        code: "variable/invalid-default",
        summary: "Invalid default value for optional attribute",
        detail,
        span: fallback,
        path: ["type"],
      },
    ];
  });
  return [...own, ...[...items, ...(element ? [element] : [])].flatMap(checkMemberDefaults)];
}
