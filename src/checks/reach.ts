import { isKnown } from "../terraform/values/value";
import { asAdvice, type Finding, ONLY_AT_PLAN } from "./diagnostics/finding";
import { isUsedProvider } from "./context/provider-configurations";
import type { Site } from "./context/block-context";
import { type BodyNode, isWhollyKnown } from "./context/decode";

/** The top-level arguments and block types that the provider won't look into, for an unknown inside them. */
function skippedByProvider(root: BodyNode, { versions }: Site): ReadonlySet<unknown> {
  if (!versions || versions.chosen.checksPartialValues) return new Set();
  const args = root.arguments.filter(({ result }) => !isKnown(result.value));
  const children = root.children.filter((child) => !isWhollyKnown(child));
  return new Set([...args, ...children].map(({ name }) => name));
}

/** Why Terraform doesn't look at a provider's settings, if it doesn't. */
function reasonIgnored(root: BodyNode, { block, ask }: Site): string | undefined {
  if (block.kind !== "provider") return undefined;
  if (root.children.length === 0 && root.arguments.every(({ schema }) => schema?.meta)) return ONLY_AT_PLAN;
  return ask(isUsedProvider, block.address)
    ? undefined
    : "Terraform reports this once something uses the provider.";
}

/** Turns a finding that `terraform validate` wouldn't get to into advice. */
export function judgeOf(root: BodyNode, site: Site): (finding: Finding, node: BodyNode) => Finding {
  let skipped: ReadonlySet<unknown> | undefined;
  return (finding, { reach }) => {
    const { stage, path } = finding;
    if (stage === "advice") return finding;
    const ignored = reasonIgnored(root, site);
    if (ignored !== undefined && !root.schema.attributes.get(String(path[0]))?.meta)
      return asAdvice(finding, ignored);
    if (stage === "load") return finding;
    if (reach === "load")
      return asAdvice(finding, "Terraform reports this once the dynamic block generates something.");
    if (reach === "decode" && stage !== "decode") return asAdvice(finding, ONLY_AT_PLAN);
    skipped ??= skippedByProvider(root, site);
    return stage === "provider" && skipped.has(path[0]) ? asAdvice(finding, ONLY_AT_PLAN) : finding;
  };
}
