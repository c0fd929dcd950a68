// What Terraform accepts is never an error here. These turn a check's errors into warnings where
// `terraform validate` would not get as far as the fault, or another provider version may accept it.
import type { Path } from "../hcl/ast";
import { pathText } from "../hcl/path";
import type { TypeSchema } from "../schema/types";
import { schemaAt } from "../terraform/language/nested";
import { isKnown } from "../terraform/values/value";
import type { BlockContext } from "./context/block-context";
import { type BodyNode, isWhollyKnown } from "./context/decode";
import { isUsedProvider } from "./context/provider-configurations";
import {
  hasMatchingSchema,
  otherVersionNote,
  packName,
  schemaMismatchNote,
  unlessNewerRelease,
} from "./context/type-versions";
import { asWarning, type Finding, findingKey, ONLY_AT_PLAN } from "./diagnostics/finding";

/** The top-level arguments and block types that the provider won't look into, for an unknown inside them. */
function skippedByProvider(root: BodyNode, { versions }: BlockContext): ReadonlySet<unknown> {
  if (!versions || versions.chosen.checksPartialValues) return new Set();
  const args = root.arguments.filter(({ result }) => !isKnown(result.value));
  const children = root.children.filter((child) => !isWhollyKnown(child));
  return new Set([...args, ...children].map(({ name }) => name));
}

/** Why Terraform doesn't look at a provider's settings, if it doesn't. */
function reasonIgnored(root: BodyNode, { block, query }: BlockContext): string | undefined {
  if (block.kind !== "provider") return undefined;
  if (root.children.length === 0 && root.arguments.every(({ schema }) => schema?.meta)) return ONLY_AT_PLAN;
  return query(isUsedProvider, block.address)
    ? undefined
    : "Terraform reports this once something uses the provider.";
}

/** Turns a finding that `terraform validate` wouldn't get to into a warning. */
export function downgradeByStage(
  root: BodyNode,
  context: BlockContext,
): (finding: Finding, node: BodyNode) => Finding {
  let partlyUnknown: ReadonlySet<unknown> | undefined;
  return (finding, { lastStage, skipped }) => {
    const { stage, path } = finding;
    if (stage === "warning") return finding;
    const ignored = reasonIgnored(root, context);
    if (ignored !== undefined && !root.schema.attributes.get(String(path[0]))?.meta)
      return asWarning(finding, ignored);
    if (skipped !== undefined && (stage === "load" || lastStage === "load"))
      return asWarning(finding, skipped);
    if (stage === "load") return finding;
    if (lastStage === "decode" && stage !== "decode") return asWarning(finding, ONLY_AT_PLAN);
    partlyUnknown ??= skippedByProvider(root, context);
    return stage === "provider" && partlyUnknown.has(path[0]) ? asWarning(finding, ONLY_AT_PLAN) : finding;
  };
}

/** A version that has no rule for a value proves nothing: its rule may just not have been learned. */
function hasRules(type: TypeSchema, { path }: Finding, { block }: BlockContext): boolean {
  const found = schemaAt(type.block, block.body, path);
  return found?.kind === "value" && (found.argument.rules?.length ?? 0) > 0;
}

/** A warning from an inferred rule counts too, since it is no sign that the version accepts the value. */
function faultyPaths(findings: readonly Finding[]): ReadonlySet<string> {
  return new Set(
    findings
      .filter(({ stage, basis }) => stage !== "warning" || basis === "rule")
      .map(({ path }) => pathText(path)),
  );
}

/** Any fault at or around a place counts: what is wrong in one version may be unknown to another. */
function isAtFault(path: Path, faults: ReadonlySet<string>): boolean {
  return path.some((_, i) => faults.has(pathText(path.slice(0, i + 1))));
}

/**
 * What rests on the provider's schema is an error only if it is one in every version that may be in
 * use. `recheck` gives the findings under another version.
 */
export function downgradeByVersion(
  findings: Finding[],
  context: BlockContext,
  recheck: (type: TypeSchema) => Finding[],
): Finding[] {
  const depends = ({ basis, stage }: Finding): boolean => basis !== undefined && stage !== "warning";
  if (!context.versions || !findings.some(depends)) return findings;
  const { provider, chosen, others } = context.versions;
  if (!hasMatchingSchema(provider)) {
    return findings.map((finding) =>
      depends(finding) ? asWarning(finding, schemaMismatchNote(provider)) : finding,
    );
  }
  if (chosen.borrowedRules) {
    const { from, plainBlock } = chosen.borrowedRules;
    const sure = new Set(
      recheck({ ...chosen, block: plainBlock })
        .filter(depends)
        .map(findingKey),
    );
    const note = `This rule was learned from ${packName(provider, from.version)}, and version ${chosen.pack.version} may differ.`;
    return findings.map((finding) =>
      depends(finding) && !sure.has(findingKey(finding)) ? asWarning(finding, note) : finding,
    );
  }
  const results = others.map((type) => ({ type, faults: faultyPaths(recheck(type)) }));
  return findings.map((finding) => {
    const accepting = results.find(
      ({ type, faults }) =>
        !isAtFault(finding.path, faults) && (finding.basis !== "rule" || hasRules(type, finding, context)),
    );
    if (!depends(finding)) return finding;
    if (!accepting) return unlessNewerRelease(finding, provider);
    return asWarning(finding, otherVersionNote(provider, chosen, accepting.type));
  });
}
