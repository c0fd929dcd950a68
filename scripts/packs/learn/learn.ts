import type { TypeRules } from "../../../src/schema/pack/encode";
import type { RawType } from "../../../src/schema/raw";
import type { ItemCount, Relation, ValueRule } from "../../../src/schema/types";
import { pushTo } from "../../../src/terraform/cache";
import { configure } from "../probe/configuration";
import { type Member, type ProbedType, probedType, typeKey } from "../probe/members";
import type { Prober } from "../probe/prober";
import { ValueProber } from "../probe/value-prober";
import { learnItemCounts } from "./item-counts";
import { learnSettingRules } from "./provider-settings";
import { learnRelations, type MemberRelation } from "./relations";
import type { RepositoryValues } from "./repository-values";
import { type ReviewCache, reviewRules } from "./review";
import { type ValidatorCache, learnValueRules } from "./value-rules";

/** Results from a provider's newer versions, which save most of the probes for an older one. */
export interface ProviderCache {
  readonly validators: ValidatorCache;
  readonly review: ReviewCache;
  /** Types without relations. Providers add relations far more often than they drop them. */
  readonly withoutRelations: Set<string>;
}

export function newProviderCache(): ProviderCache {
  return {
    validators: new Map(),
    review: { commonValues: new Map(), rules: new Map() },
    withoutRelations: new Set(),
  };
}

function relationOf({ kind, members, holder }: MemberRelation): Relation {
  const paths = members.map(({ path }) => (holder.path === "" ? path : path.slice(holder.path.length + 1)));
  const [member = "", ...others] = paths;
  return kind === "conflicts" || kind === "required-with"
    ? { kind, member, others }
    : { kind, members: paths };
}

/** The framework has no `min_items`, so a required block shows as a choice of one. */
function isSoleBlock({ kind, members: [member, ...others], holder }: MemberRelation): boolean {
  return kind === "at-least-one" && others.length === 0 && member?.parent === holder && !member.attribute;
}

/**
 * Types made with the plugin framework, which validates known values beside unknown ones. Only it has
 * these words for a required argument that is null.
 */
async function frameworkTypes(prober: Prober, types: readonly ProbedType[]): Promise<Set<ProbedType>> {
  const probes = types.map((type) => {
    const required = [...type.members.values()].filter((member) => member.attribute && member.required);
    return configure(type, new Map(required.slice(0, 1).map((member) => [member, "null"])));
  });
  const errorsOf = await prober.validateCached(probes);
  const isFramework = (text: string): boolean =>
    text.startsWith("Missing Configuration for Required Attribute");
  return new Set(
    probes.filter((probe) => errorsOf(probe)?.some(([, text]) => isFramework(text))).map(({ type }) => type),
  );
}

/** All that probing finds out about these types of one provider version, by `typeKey`. */
export async function learnRules(
  prober: Prober,
  rawTypes: readonly RawType[],
  cache: ProviderCache = newProviderCache(),
  repositories?: RepositoryValues,
): Promise<Map<string, TypeRules>> {
  const types = rawTypes.filter(({ kind }) => kind !== "provider").map(probedType);
  prober.report("relations");
  const fresh = types.filter((type) => !cache.withoutRelations.has(typeKey(type)));
  const found = await learnRelations(prober, fresh);
  const related = new Set(found.map(({ holder }) => holder.type));
  for (const type of fresh) if (!related.has(type)) cache.withoutRelations.add(typeKey(type));
  const framework = await frameworkTypes(prober, types);
  const relations = new Map<Member | undefined, Relation[]>();
  const required = new Set<Member | undefined>();
  for (const relation of found) {
    if (framework.has(relation.holder.type) && isSoleBlock(relation)) required.add(relation.members[0]);
    else pushTo(relations, relation.holder, relationOf(relation));
  }
  prober.report("values");
  const members = types.flatMap((type) =>
    [...type.members.values()].filter(({ unlocated }) => !(unlocated && type.isHuge)),
  );
  const valueProber = new ValueProber(prober, found);
  const unreviewed = await learnValueRules(valueProber, members, cache.validators);
  const values: ReadonlyMap<Member | undefined, readonly ValueRule[]> = await reviewRules(
    valueProber,
    unreviewed,
    cache.review,
    repositories,
  );
  prober.report("item counts");
  const itemCounts: ReadonlyMap<Member | undefined, ItemCount> = await learnItemCounts(prober, members);
  const learned = new Map<string, TypeRules>(
    types.map((type) => [
      typeKey(type),
      {
        checksPartialValues: framework.has(type),
        values: (path) => values.get(type.members.get(path)),
        itemCount: (path) => itemCounts.get(type.members.get(path)),
        isRequired: (path) => required.has(type.members.get(path)),
        relations: (path) => relations.get(type.members.get(path)),
      },
    ]),
  );
  const [settings] = rawTypes.filter(({ kind }) => kind === "provider").map(probedType);
  if (settings && types[0])
    learned.set(typeKey(settings), await learnSettingRules(prober, settings, types[0]));
  return learned;
}
