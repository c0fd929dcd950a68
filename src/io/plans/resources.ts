/** What plans and states share: addresses in pieces, and the schemas of their resources. */
import { packKey } from "../../schema/store";
import type { PackIndex, SchemaSource, TypeSchema } from "../../schema/types";
import { parseSteps } from "../../terraform/changes/addresses";
import type { Step } from "../../terraform/changes/types";

export interface Listed {
  readonly mode: string;
  readonly type: string;
  readonly name: string;
  /** In any of the ways in which a provider's address is written. */
  readonly provider: string | null | undefined;
}

export function stepsReader(): (
  module: string | null | undefined,
  resource: Omit<Listed, "provider">,
  key: Step["key"] | null,
) => Step[] {
  const modules = new Map<string, Step[]>();
  return (module, { mode, type, name }, key) => {
    const calls = !module
      ? []
      : (modules.get(module) ?? parseSteps(module) ?? [{ address: module, key: undefined }]);
    if (module) modules.set(module, calls);
    return [...calls, { address: `${mode === "data" ? "data." : ""}${type}.${name}`, key: key ?? undefined }];
  };
}

/** Neither file says which version of a provider made it, so each type is taken from the newest one that has it. */
export async function schemasOf(
  resources: readonly Listed[],
  source: SchemaSource,
): Promise<(resource: Pick<Listed, "mode" | "type">) => TypeSchema | undefined> {
  const catalog = await source.catalog();
  const keyOf = ({ mode, type }: Pick<Listed, "mode" | "type">): string => `${mode} ${type}`;
  const indexes = new Map<string, Promise<PackIndex>>();
  const load = async ({ mode, type, provider }: Listed): Promise<TypeSchema | undefined> => {
    const kind = mode === "data" ? "data" : "resource";
    const address = provider?.replace(/"\].*/, "") ?? "";
    const listing =
      catalog.find((each) => address.endsWith(each.source)) ??
      catalog.find(({ name }) => type.startsWith(`${name}_`));
    for (const version of listing?.versions ?? []) {
      const pack = { source: listing?.source ?? "", version };
      const index = indexes.get(packKey(pack)) ?? source.index(pack);
      indexes.set(packKey(pack), index);
      if ((await index).types[kind].has(type)) return source.type(pack, kind, type);
    }
    return undefined;
  };
  const distinct = [...new Map(resources.map((resource) => [keyOf(resource), resource]))];
  const schemas = new Map(
    await Promise.all(distinct.map(async ([key, resource]) => [key, await load(resource)] as const)),
  );
  return (resource) => schemas.get(keyOf(resource));
}
