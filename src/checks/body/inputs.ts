import { memoize } from "../../terraform/cache";
import { UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import { resolverFor } from "../../terraform/eval/evaluator";
import type { Resolver } from "../../terraform/eval/scope";
import { acceptedValue, unsetResult, variableResult } from "../../terraform/eval/variables";
import { variableOf } from "../../terraform/language/variables";
import type { Block, Module } from "../../terraform/types";
import { Mismatch } from "../../terraform/values/fault";
import { asWarning, type Finding, ONLY_AT_PLAN } from "../diagnostics/finding";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { argumentNamed, type BodyNode } from "../context/decode";
import { failedValidations } from "../context/validations";
import { describeMismatch, locationOfPart } from "./value-findings";

const variablesOf = memoize((module: Module) =>
  [...module.byAddress.values()].filter(({ kind, damaged }) => kind === "variable" && !damaged),
);

/** An override of this call, or the call that it overrides, may set what this block leaves out. */
function maySetElsewhere(name: string, { block, setElsewhere }: BlockContext): boolean {
  return block.override || setElsewhere.has(name);
}

/** The values inside the called module, as far as this call decides them. */
function calledModuleResolver(call: BodyNode, calledModule: Module, context: BlockContext): Resolver {
  return resolverFor(calledModule, (block) => {
    if (block.kind !== "variable") return UNKNOWN_RESULT;
    const variable = variableOf(calledModule, block);
    const given = argumentNamed(call, block.name)?.result;
    if (!given && maySetElsewhere(block.name, context)) return unsetResult(variable);
    const result = variableResult(variable, given?.value);
    return given?.sensitive ? { ...result, sensitive: true } : result;
  });
}

function checkInput(call: BodyNode, calledModule: Module, declaration: Block, inside: Resolver): Finding[] {
  const { name, address } = declaration;
  const argument = argumentNamed(call, name);
  const value = argument && acceptedValue(variableOf(calledModule, declaration), argument.result.value);
  if (argument && value instanceof Mismatch) {
    const detail = describeMismatch(name, value);
    return [
      {
        stage: "evaluate",
        code: "variable/invalid-value",
        summary: "Invalid value for input variable",
        detail,
        ...locationOfPart(argument, value.path),
        value: argument.result.value,
      },
    ];
  }
  // `terraform validate` runs a variable's rules with all the other variables unknown.
  const alone = failedValidations(calledModule, declaration, inside(address));
  const messages =
    alone.length > 0 ? alone : failedValidations(calledModule, declaration, inside(address), inside);
  if (messages.length === 0) return [];
  const finding: Finding = {
    stage: "evaluate",
    code: "variable/failed-validation",
    summary: `Invalid value for variable "${name}"`,
    detail: [
      ...messages,
      ...(argument ? [] : [`Its default doesn't meet this, so "${name}" must be set.`]),
    ].join(" "),
    ...(argument ? locationOfPart(argument, []) : { span: call.header, path: [name] }),
    value: argument?.result.value,
  };
  return [alone.length > 0 ? finding : asWarning(finding, ONLY_AT_PLAN)];
}

/** A module call's arguments, against the types and `validation` blocks of the module's variables. */
export const checkInputs: BodyCheck = (node, context) => {
  const { calledModule } = context;
  if (!calledModule || node.path.length > 0) return [];
  const inside = calledModuleResolver(node, calledModule, context);
  return variablesOf(calledModule)
    .filter(({ name }) => !node.schema.attributes.get(name)?.meta)
    .flatMap((declaration) => checkInput(node, calledModule, declaration, inside));
};
