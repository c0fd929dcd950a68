import { providerName } from "../../schema/address";
import { type SchemaStore, storedType } from "../../schema/store";
import type { CtyType, TypeSchema } from "../../schema/types";
import { satisfies } from "../../schema/versions";
import { memoize } from "../../terraform/cache";
import { resultOf, UNKNOWN_RESULT } from "../../terraform/eval/evaluate";
import type { Result } from "../../terraform/eval/scope";
import { memberTypes } from "../../terraform/language/member-types";
import { allowsNewerRelease, type ProviderChoice } from "../../terraform/providers/choice";
import type { SchemaLookup } from "../../terraform/providers/lookup";
import { sameType, weightOf } from "../../terraform/values/cty";
import { unknown } from "../../terraform/values/value";
import { asWarning, type Finding } from "../diagnostics/finding";

/** A block's type in each version of its provider that may be the one in use. */
export interface TypeVersions {
  readonly provider: ProviderChoice;
  readonly chosen: TypeSchema;
  /** The other versions that the constraint allows. */
  readonly others: readonly TypeSchema[];
  /** One instance as `terraform validate` sees it: unknown, but of a known type. */
  readonly instance: Result;
}

/** The schema in use is of a version that Terraform might install for this configuration. */
export function hasMatchingSchema(provider: ProviderChoice): boolean {
  return provider.fit === "exact" || provider.fit === "allowed";
}

/** Past this, a member's type is not worth comparing between versions. */
const MAX_MEMBER_WEIGHT = 200;

/** Has every member that any version has, of any type where they disagree. */
function commonType(types: readonly TypeSchema[]): CtyType {
  const members = new Map<string, CtyType>();
  for (const [name, type] of types.flatMap(({ block }) => [...memberTypes(block)])) {
    const agreed = weightOf(type) <= MAX_MEMBER_WEIGHT && sameType(type, members.get(name) ?? type);
    members.set(name, agreed ? type : "dynamic");
  }
  return ["object", Object.fromEntries(members)];
}

const cache = memoize<ProviderChoice, WeakMap<TypeSchema, TypeVersions>>(() => new WeakMap());

/** The same provider and type give the same object, whatever else has arrived in the store. */
export function typeVersionsOf(lookup: SchemaLookup, schemas: SchemaStore): TypeVersions | undefined {
  if (lookup.status !== "ready") return undefined;
  const { provider, type: chosen } = lookup;
  const cached = cache(provider).get(chosen);
  if (cached) return cached;
  const others = provider.alternatives
    .flatMap((pack) => storedType(schemas, pack, chosen.kind, chosen.name) ?? [])
    .filter((type) => type !== chosen);
  const instance = hasMatchingSchema(provider)
    ? resultOf(unknown(commonType([chosen, ...others])))
    : UNKNOWN_RESULT;
  const versions = { provider, chosen, others, instance };
  cache(provider).set(chosen, versions);
  return versions;
}

export function packName(provider: ProviderChoice, version = provider.pack?.version): string {
  return `${providerName(provider.pack ?? provider)} ${version}`;
}

/** Why a finding from this provider's schema is only a warning. */
export function schemaMismatchNote(provider: ProviderChoice): string {
  if (provider.fit === "borrowed") {
    return `Checked against ${packName(provider)}, which is used in place of ${providerName(provider)}.`;
  }
  return `Checked against ${packName(provider)}, because Groundplan has no schema for version ${provider.locked ?? provider.constraint}.`;
}

export function whyPossible(provider: ProviderChoice, { pack }: TypeSchema): string {
  return satisfies(pack.version, provider.constraint)
    ? "which the configuration also allows"
    : "and the configuration allows versions in between";
}

/** Why a fault in one version is only a warning. */
export function otherVersionNote(
  provider: ProviderChoice,
  strict: TypeSchema,
  accepting: TypeSchema,
): string {
  const [used, other] = [strict, accepting].map(({ pack }) => packName(provider, pack.version));
  return `That is so in ${used}, but not in ${other}, ${whyPossible(provider, accepting)}.`;
}

/** A name that is in no bundled schema may have been added since. */
export function unlessNewerRelease(finding: Finding, provider: ProviderChoice): Finding {
  if (!finding.mayBeNew) return finding;
  if (!allowsNewerRelease(provider)) return { ...finding, mayBeNew: false };
  return asWarning(
    finding,
    `A release after ${packName(provider)} may have it: no lock file or constraint rules those out.`,
  );
}
