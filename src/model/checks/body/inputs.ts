import { Mismatch } from "../../eval/fault";
import { acceptedValue } from "../../eval/variables";
import { variableOf } from "../../language/variables";
import type { Block, Module } from "../../types";
import type { Finding } from "../finding";
import type { BodyCheck } from "../site";
import { type ArgumentNode, argumentNamed, type BodyNode } from "../tree";
import { failedValidations } from "../validations";
import { describeMismatch, placeOfPart } from "./value-findings";

function checkGiven(argument: ArgumentNode, child: Module, declaration: Block): Finding[] {
  const { name, result } = argument;
  const value = acceptedValue(variableOf(child, declaration), result.value);
  if (value instanceof Mismatch) {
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
  const messages = failedValidations(child, declaration, { ...result, value });
  if (messages.length === 0) return [];
  return [
    {
      stage: "evaluate",
      summary: `Invalid value for variable "${name}"`,
      detail: messages.join(" "),
      ...placeOfPart(argument, []),
    },
  ];
}

function checkLeftOut(node: BodyNode, child: Module, declaration: Block): Finding[] {
  const value = acceptedValue(variableOf(child, declaration), undefined);
  const messages =
    value instanceof Mismatch
      ? []
      : failedValidations(child, declaration, { value, sensitive: false, cost: 0 });
  if (messages.length === 0) return [];
  const { name } = declaration;
  const detail = `${messages.join(" ")} Its default doesn't meet this, so "${name}" must be set.`;
  return [
    {
      stage: "evaluate",
      summary: `Invalid value for variable "${name}"`,
      detail,
      span: node.header,
      path: [name],
    },
  ];
}

/** A module call's arguments, against the types and `validation` blocks of the module's variables. */
export const checkInputs: BodyCheck = (node, { child, block, elsewhere }) => {
  if (!child || node.path.length > 0) return [];
  return [...child.byAddress.values()].flatMap((declaration) => {
    if (declaration.kind !== "variable" || declaration.damaged) return [];
    const argument = argumentNamed(node, declaration.name);
    if (argument) return argument.schema?.meta ? [] : checkGiven(argument, child, declaration);
    return block.override || elsewhere.has(declaration.name) ? [] : checkLeftOut(node, child, declaration);
  });
};
