import { pushTo } from "../../../src/model/cache";
import type { TypeRules } from "../../../src/schema/pack/encode";
import type { RawType } from "../../../src/schema/raw";
import type { Relation } from "../../../src/schema/types";
import { configure } from "../probe/configuration";
import { type Member, type ProbedType, probedType, typeKey } from "../probe/members";
import type { Prober } from "../probe/prober";
import { Questioner } from "../probe/questions";
import { learnTies, type Tie } from "./relations";
import { type Lessons, learnValueRules } from "./value-rules";

function relationOf({ kind, members, holder }: Tie): Relation {
  const paths = members.map(({ path }) => (holder.path === "" ? path : path.slice(holder.path.length + 1)));
  const [member = "", ...others] = paths;
  return kind === "conflicts" || kind === "required-with"
    ? { kind, member, others }
    : { kind, members: paths };
}

/** The framework has no `min_items`, so a required block shows as a choice of one. */
function isSoleBlock({ kind, members: [member, ...others], holder }: Tie): boolean {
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
  const verdictOf = await prober.judgeAll(probes);
  const isFramework = (text: string): boolean =>
    text.startsWith("Missing Configuration for Required Attribute");
  return new Set(
    probes.filter((probe) => verdictOf(probe)?.some(([, text]) => isFramework(text))).map(({ type }) => type),
  );
}

/** All that probing finds out about these types of one provider version, by `typeKey`. */
export async function learnRules(
  prober: Prober,
  rawTypes: readonly RawType[],
  lessons: Lessons = new Map(),
): Promise<Map<string, TypeRules>> {
  // Every `provider` block starts the provider anew, so its settings are not probed.
  const types = rawTypes.filter(({ kind }) => kind !== "provider").map(probedType);
  prober.report("relations");
  const ties = await learnTies(prober, types);
  const framework = await frameworkTypes(prober, types);
  const relations = new Map<Member | undefined, Relation[]>();
  const required = new Set<Member | undefined>();
  for (const tie of ties) {
    if (framework.has(tie.holder.type) && isSoleBlock(tie)) required.add(tie.members[0]);
    else pushTo(relations, tie.holder, relationOf(tie));
  }
  prober.report("values");
  const members = types.flatMap((type) => [...type.members.values()]);
  const values = await learnValueRules(new Questioner(prober, ties), members, lessons);
  return new Map(
    types.map((type) => [
      typeKey(type),
      {
        checksPartialValues: framework.has(type),
        values: (path) => {
          const member = type.members.get(path);
          return member && values.get(member);
        },
        isRequired: (path) => required.has(type.members.get(path)),
        relations: (path) => relations.get(type.members.get(path)),
      },
    ]),
  );
}
