import type { TypeSchema } from "../../schema/types";
import { schemaAt } from "../language/nested";
import { asAdvice, type Finding } from "./finding";
import { distrustNote, isTrusted, lenientNote } from "./provided-type";
import type { Site } from "./site";

/** A version without any rule for a value may just not have been seen to state one. */
function hasRules(type: TypeSchema, { path }: Finding, { block }: Site): boolean {
  const found = schemaAt(type.block, block.body, path);
  return found?.kind === "value" && (found.argument.rules?.length ?? 0) > 0;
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
  const verdicts = others.map((type) => ({ type, faults: new Set(recheck(type).map(faultKey)) }));
  return findings.map((finding) => {
    const lenient = verdicts.find(
      ({ type, faults }) =>
        !faults.has(faultKey(finding)) && (finding.basis !== "rule" || hasRules(type, finding, site)),
    );
    if (!lenient || !depends(finding)) return finding;
    return asAdvice(finding, lenientNote(provider, chosen, lenient.type));
  });
}

/** Any fault at the same place counts: an argument that is wrong in one version may be unknown to another. */
function faultKey({ path, stage }: Finding): string {
  return stage === "advice" ? "" : path.join(".");
}
