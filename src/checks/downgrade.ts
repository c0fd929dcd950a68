import type { Path } from "../hcl/ast";
import { pathText } from "../hcl/path";
import type { TypeSchema } from "../schema/types";
import { schemaAt } from "../terraform/language/nested";
import { asAdvice, type Finding } from "./diagnostics/finding";
import { distrustNote, isTrusted, lenientNote } from "./context/type-versions";
import type { Site } from "./context/block-context";

/** A version without any rule for a value may just not have been seen to state one. */
function hasRules(type: TypeSchema, { path }: Finding, { block }: Site): boolean {
  const found = schemaAt(type.block, block.body, path);
  return found?.kind === "value" && (found.argument.rules?.length ?? 0) > 0;
}

function faultyPaths(findings: readonly Finding[]): ReadonlySet<string> {
  return new Set(findings.filter(({ stage }) => stage !== "advice").map(({ path }) => pathText(path)));
}

/** Any fault at or around a place counts: what is wrong in one version may be unknown to another. */
function isAtFault(path: Path, faults: ReadonlySet<string>): boolean {
  return path.some((_, i) => faults.has(pathText(path.slice(0, i + 1))));
}

/**
 * What rests on the provider's schema is an error only if it is one in every version that may be in
 * use. `recheck` gives the findings under another version.
 */
export function softenByVersion(
  findings: Finding[],
  site: Site,
  recheck: (type: TypeSchema) => Finding[],
): Finding[] {
  const depends = ({ basis, stage }: Finding): boolean => basis !== undefined && stage !== "advice";
  if (!site.versions || !findings.some(depends)) return findings;
  const { provider, chosen, others } = site.versions;
  if (!isTrusted(provider)) {
    return findings.map((finding) =>
      depends(finding) ? asAdvice(finding, distrustNote(provider)) : finding,
    );
  }
  const verdicts = others.map((type) => ({ type, faults: faultyPaths(recheck(type)) }));
  return findings.map((finding) => {
    const lenient = verdicts.find(
      ({ type, faults }) =>
        !isAtFault(finding.path, faults) && (finding.basis !== "rule" || hasRules(type, finding, site)),
    );
    if (!lenient || !depends(finding)) return finding;
    return asAdvice(finding, lenientNote(provider, chosen, lenient.type));
  });
}
