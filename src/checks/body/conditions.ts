import { blockReferenceOf, usesIn } from "../../terraform/language/traversals";
import type { BodyCheck } from "../context/block-context";
import { argumentNamed } from "../context/decode";

const CONDITION_BLOCKS = ["validation", "precondition", "postcondition", "assert"];

/** A condition that reads nothing checks nothing, and Terraform refuses it. */
export const checkConditions: BodyCheck = (node, { block }) => {
  const type = node.within.at(-1) ?? "";
  const isOwn = !node.provided && !node.schema.open && CONDITION_BLOCKS.includes(type);
  const condition = isOwn ? argumentNamed(node, "condition") : undefined;
  if (!condition) return [];
  const { free } = usesIn(condition.attribute.value, node.names);
  const ofVariable = block.kind === "variable";
  if (ofVariable ? free.some((use) => blockReferenceOf(use)?.address === block.address) : free.length > 0)
    return [];
  const detail = `The condition must refer to ${ofVariable ? block.address : "something else in the configuration"}.`;
  return [
    {
      stage: "load",
      code: "condition/invalid",
      summary: `Invalid ${type} condition`,
      detail,
      span: condition.attribute.value,
      path: condition.path,
    },
  ];
};
