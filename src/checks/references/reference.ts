import type { Path } from "../../hcl/ast";
import { quote } from "../../hcl/print";
import { type BlockReference, blockReferenceOf, type Use } from "../../terraform/language/traversals";
import { CONTEXT_NAMES } from "../../terraform/references";
import { nearestAddress, mayHideDeclarations, referencedBlock, scopedDataInfo } from "../context/queries";
import { type Finding, loadError } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";
import type { BlockContext } from "../context/block-context";
import { didYouMean, spellingFix } from "../diagnostics/spelling";
import type { BodyNode } from "../context/decode";
import { checkContextName, checkDestroyTime } from "./context-names";
import { checkModuleReference } from "./module-reference";
import { checkResourceReference } from "./resource-reference";
import { scopedDataOf } from "../../terraform/language/scoped-data";

const NOUNS = new Map([
  ["var", "input variable"],
  ["local", "local value"],
  ["module", "module"],
  ["data", "data source"],
  ["ephemeral", "ephemeral resource"],
  ["action", "action"],
]);

export function checkReference(use: Use, path: Path, node: BodyNode, context: BlockContext): Finding[] {
  if (CONTEXT_NAMES.has(use.name)) return checkContextName(use, path, node, context);
  const reference = blockReferenceOf(use);
  if (!reference) return [incompleteReference(use, path)];
  const target = context.query(referencedBlock, reference.address);
  // A data source inside a `check` block is for that block alone.
  const scoped =
    scopedDataOf(context.block)?.address === reference.address &&
    context.query(scopedDataInfo, context.block.id);
  if (scoped) return checkResourceReference(reference, scoped, use, path);
  if (!target.kind) return undeclared(reference, path, context);
  if (use.name === "action") {
    const detail = "An action has no value. It can be named only in an action_trigger block.";
    return [loadError("reference/invalid", "Invalid reference", detail, { span: use.expression, path })];
  }
  if (target.damaged) return [];
  const misplaced = checkDestroyTime(use, path, node);
  if (misplaced.length > 0) return misplaced;
  if (target.kind === "module") return checkModuleReference(reference, target, use, path);
  const isResource = target.kind === "resource" || target.kind === "data" || target.kind === "ephemeral";
  return isResource ? checkResourceReference(reference, target, use, path) : [];
}

function incompleteReference({ name, steps, expression }: Use, path: Path): Finding {
  const base = {
    stage: "load",
    code: "reference/invalid",
    summary: "Invalid reference",
    span: expression,
    path,
  } as const;
  const noun = NOUNS.get(name);
  if (noun) {
    const form = name === "data" || name === "ephemeral" ? `${name}.type.name` : `${name}.name`;
    return {
      ...base,
      detail: `A reference to ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun} is written ${form}.`,
    };
  }
  const detail = `"${name}" alone refers to nothing. Text needs quotes, and a reference looks like var.${name}.`;
  return { ...base, detail, fixes: spellingFix(expression, steps.length === 0 ? quote(name) : undefined) };
}

export function undeclared({ address, span }: BlockReference, path: Path, context: BlockContext): Finding[] {
  if (scopedDataOf(context.block)?.address === address || context.query(mayHideDeclarations)) return [];
  const [prefix = "", name = ""] = address.split(".");
  const meant = context.query(nearestAddress, address);
  const declaration: FixSpec[] =
    prefix === "var" ? [{ kind: "declare-variable", title: `Declare ${address}`, name }] : [];
  return [
    {
      stage: "load",
      code: "reference/undeclared",
      summary: `Reference to undeclared ${NOUNS.get(prefix) ?? "resource"}`,
      detail: `${address} is not declared in this module.${didYouMean(meant)}`,
      span,
      path,
      fixes: [...spellingFix(span, meant), ...declaration],
    },
  ];
}
