import { evaluate } from "../../terraform/eval/evaluate";
import { blocksOf } from "../../hcl/path";
import { assignedValues, automaticFilesOf } from "../../terraform/eval/variable-files";
import { assignedResult, conform, withVariables } from "../../terraform/eval/variables";
import { MODULE_META, RESERVED_INPUTS } from "../../terraform/language/meta-arguments";
import type { TypeConstraint } from "../../terraform/language/type-constraint";
import type { Variable } from "../../terraform/language/variables";
import { Mismatch } from "../../terraform/values/fault";
import { describeMismatch, locationOfPart } from "../body/value-findings";
import { type Finding, loadError, unlessOpenTofu } from "../diagnostics/finding";
import type { Query } from "../context/query-cache";
import type { BodyCheck } from "../context/block-context";
import { type ArgumentNode, argumentNamed, isTrue, placeOf } from "../context/decode";
import { failedValidations } from "../context/validations";
import { variableAt } from "../context/queries";

const messagesForDefault: Query<readonly string[]> = ({ project, module, called }, address) => {
  const block = module.byAddress.get(address);
  if (!block || called || blocksOf(block.body, "validation").length === 0) return [];
  const others = withVariables(module, assignedValues(project, automaticFilesOf(module)));
  return failedValidations(module, block, assignedResult(module, block, new Map()), others);
};

export const checkVariable: BodyCheck = (root, { block, query, dialect }) => {
  const variable = block.kind === "variable" ? query(variableAt, block.address) : undefined;
  if (!variable || (variable.block !== block && !block.override)) return [];
  const findings: Finding[] = [];
  const reserved = loadError(
    "block/invalid-name",
    "Invalid variable name",
    `"${block.name}" has a meaning of its own in a module block, so no variable can have that name.`,
    { span: root.header, path: [] },
  );
  if (RESERVED_INPUTS.has(block.name)) findings.push(reserved);
  else if (MODULE_META.attributes.has(block.name)) findings.push(...unlessOpenTofu(reserved, dialect));
  for (const flag of variable.constant ? root.arguments : []) {
    if ((flag.name !== "sensitive" && flag.name !== "ephemeral") || !isTrue(flag)) continue;
    const detail = `A variable with const = true can't also be ${flag.name}.`;
    findings.push(loadError("argument/conflicting", "Conflicting arguments", detail, placeOf(flag)));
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
