import { memoize } from "../../terraform/cache";
import { UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import { resolverFor } from "../../terraform/eval/evaluator";
import type { Resolver } from "../../terraform/eval/scope";
import { acceptedValue, unsetResult, variableResult } from "../../terraform/eval/variables";
import { variableOf } from "../../terraform/language/variables";
import type { Block, Module } from "../../terraform/types";
import { Mismatch } from "../../terraform/values/fault";
import { asAdvice, type Finding, ONLY_AT_PLAN } from "../diagnostics/finding";
import type { BodyCheck, Site } from "../context/block-context";
import { argumentNamed, type BodyNode } from "../context/decode";
import { failedValidations } from "../context/validations";
import { describeMismatch, placeOfPart } from "./value-findings";

const variablesOf = memoize((module: Module) =>
  [...module.byAddress.values()].filter(({ kind, damaged }) => kind === "variable" && !damaged),
);

/** Another layer of an overridden call may set what this one leaves out. */
function isUndecided(name: string, { block, elsewhere }: Site): boolean {
  return block.override || elsewhere.has(name);
}

/** The values inside the called module, as far as this call decides them. */
function insideOf(call: BodyNode, child: Module, site: Site): Resolver {
  return resolverFor(child, (block) => {
    if (block.kind !== "variable") return UNKNOWN_RESULT;
    const variable = variableOf(child, block);
    const given = argumentNamed(call, block.name)?.result;
    if (!given && isUndecided(block.name, site)) return unsetResult(variable);
    const result = variableResult(variable, given?.value);
    return given?.sensitive ? { ...result, sensitive: true } : result;
  });
}

function checkInput(call: BodyNode, child: Module, declaration: Block, inside: Resolver): Finding[] {
  const { name, address } = declaration;
  const argument = argumentNamed(call, name);
  const value = argument && acceptedValue(variableOf(child, declaration), argument.result.value);
  if (argument && value instanceof Mismatch) {
    const detail = describeMismatch(name, value);
    return [
      {
        stage: "evaluate",
        summary: "Invalid value for input variable",
        detail,
        ...placeOfPart(argument, value.path),
      },
    ];
  }
  // `terraform validate` runs a variable's rules with all the other variables unknown.
  const alone = failedValidations(child, declaration, inside(address));
  const messages = alone.length > 0 ? alone : failedValidations(child, declaration, inside(address), inside);
  if (messages.length === 0) return [];
  const finding: Finding = {
    stage: "evaluate",
    summary: `Invalid value for variable "${name}"`,
    detail: [
      ...messages,
      ...(argument ? [] : [`Its default doesn't meet this, so "${name}" must be set.`]),
    ].join(" "),
    ...(argument ? placeOfPart(argument, []) : { span: call.header, path: [name] }),
  };
  return [alone.length > 0 ? finding : asAdvice(finding, ONLY_AT_PLAN)];
}

/** A module call's arguments, against the types and `validation` blocks of the module's variables. */
export const checkInputs: BodyCheck = (node, site) => {
  const { child } = site;
  if (!child || node.path.length > 0) return [];
  const inside = insideOf(node, child, site);
  return variablesOf(child)
    .filter(({ name }) => !node.schema.attributes.get(name)?.meta)
    .flatMap((declaration) => checkInput(node, child, declaration, inside));
};
