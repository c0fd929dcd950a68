import type { Path } from "../../hcl/ast";
import type { TraversalStep } from "../../hcl/walk";
import type { TypeSchema } from "../../schema/types";
import { elementOf, memberOf } from "../../terraform/eval/access";
import { evaluate } from "../../terraform/eval/evaluate";
import { type BlockReference, isStatic, type Use } from "../../terraform/language/traversals";
import { attempt, Fault } from "../../terraform/values/fault";
import { typeOf, unknown, type Value } from "../../terraform/values/value";
import type { ReferencedBlock } from "../context/queries";
import { asWarning, type Finding, ONLY_AT_PLAN } from "../diagnostics/finding";
import {
  schemaMismatchNote,
  hasMatchingSchema,
  otherVersionNote,
  type TypeVersions,
  unlessNewerRelease,
} from "../context/type-versions";
import { memberTypes } from "../../terraform/language/member-types";
import { didYouMean, isNearMiss, nearest, spellingFix } from "../diagnostics/spelling";

export function checkResourceReference(
  reference: BlockReference,
  target: Pick<ReferencedBlock, "repetition" | "versions">,
  use: Use,
  path: Path,
): Finding[] {
  const [first, ...afterKey] = reference.rest;
  const keyFault = first && checkInstanceKey(reference, first, target, path);
  if (keyFault) return [keyFault];
  const keyed = first !== undefined && first.kind !== "member";
  // In `a.*.id[0]` the index comes after the splat, and picks from the list of ids.
  const perInstance = first?.kind === "splat" ? afterKey.filter((step) => step.end <= first.end) : afterKey;
  const finding =
    target.versions && checkAttribute(keyed ? perInstance : reference.rest, target.versions, path);
  if (!finding) return [];
  // Terraform reads the text only as far as its steps are literal; beyond that it needs a plan.
  if (!keyed || isStatic(first)) return [finding];
  return use.guarded ? [] : [asWarning(finding, ONLY_AT_PLAN)];
}

function checkInstanceKey(
  { address, span }: BlockReference,
  step: TraversalStep,
  { repetition }: Pick<ReferencedBlock, "repetition">,
  path: Path,
): Finding | undefined {
  const base = { stage: "load", span: { start: span.start, end: step.end }, path } as const;
  if (!repetition) {
    if (step.kind !== "index" || !isStatic(step)) return undefined;
    const detail = `${address} has neither "count" nor "for_each", so it takes no key.`;
    const fixes = [
      {
        kind: "replace",
        title: "Remove the key",
        span: { start: span.end, end: step.end },
        text: "",
      } as const,
    ];
    return {
      ...base,
      code: "reference/unexpected-key",
      summary: "Unexpected resource instance key",
      detail,
      fixes,
    };
  }
  if (step.kind !== "member") return undefined;
  const end = { start: span.end, end: span.end };
  const fixes = [
    { kind: "replace", title: "Take the first instance", span: end, text: "[0]" },
    { kind: "replace", title: "Take all the instances", span: end, text: "[*]" },
  ] as const;
  const example = `${address}[${repetition === "count" ? "0" : '"key"'}].${step.name}`;
  const detail = `${address} has "${repetition}", so a reference must pick an instance, as in ${example}.`;
  return {
    ...base,
    code: "reference/missing-key",
    summary: "Missing resource instance key",
    detail,
    fixes: repetition === "count" ? fixes : [],
  };
}

function checkAttribute(
  steps: readonly TraversalStep[],
  { provider, chosen, others }: TypeVersions,
  path: Path,
): Finding | undefined {
  const finding = faultIn(chosen, steps, path);
  if (!finding) return undefined;
  if (!hasMatchingSchema(provider)) return asWarning(finding, schemaMismatchNote(provider));
  const accepting = others.find((type) => !faultIn(type, steps, path));
  return accepting
    ? asWarning(finding, otherVersionNote(provider, chosen, accepting))
    : unlessNewerRelease(finding, provider);
}

function mayBeNewMember(of: Value, step: TraversalStep): boolean {
  const type = typeOf(of);
  if (step.kind !== "member" || typeof type === "string" || type[0] !== "object") return false;
  return !isNearMiss(step.name, nearest(step.name, Object.keys(type[1])));
}

function faultIn(
  type: TypeSchema,
  [first, ...rest]: readonly TraversalStep[],
  path: Path,
): Finding | undefined {
  if (first?.kind !== "member") return undefined;
  const members = memberTypes(type.block);
  const member = members.get(first.name);
  if (!member) {
    const span = { start: first.end - first.name.length, end: first.end };
    const meant = nearest(first.name, members.keys());
    const detail = `${type.name} has no attribute "${first.name}".${didYouMean(meant)}`;
    return {
      stage: "load",
      code: "expression/unsupported-attribute",
      summary: "Unsupported attribute",
      detail,
      span,
      path,
      fixes: spellingFix(span, meant),
      mayBeNew: !isNearMiss(first.name, meant),
    };
  }
  let value = unknown(member);
  for (const step of rest) {
    if (step.kind === "splat" || !isStatic(step)) break;
    const from = value;
    const next = attempt(() =>
      step.kind === "member" ? memberOf(from, step.name) : elementOf(from, evaluate(step.key).value),
    );
    if (next instanceof Fault)
      return {
        stage: "load",
        code: next.code,
        summary: next.summary,
        detail: next.detail,
        span: step,
        path,
        mayBeNew: mayBeNewMember(from, step),
      };
    value = next;
  }
  return undefined;
}
