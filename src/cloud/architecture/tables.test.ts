import { expect, test } from "vitest";
import { packs } from "../../../tests/support/editing";
import { hasArgument } from "../../../tests/support/schemas";
import { iconOf } from "../icon";
import { AWS } from "./aws/table";
import { AZURE } from "./azure/table";
import { GOOGLE } from "./google/table";
import { stepsOf } from "./model/paths";
import type { CloudTable } from "./model/table";

/** Each path and condition, with the type that it starts from. */
function pathsIn(table: CloudTable) {
  const from = (type: string, ...paths: unknown[]) =>
    paths
      .flat()
      .flatMap((path) =>
        typeof path === "string" && path !== "internet" ? [[type, path.split("=")[0]!] as const] : [],
      );
  return [
    ...Object.entries(table.services).flatMap(([type, each]) =>
      from(
        type,
        each.name,
        each.facts,
        Object.keys(each.flags ?? {}),
        each.definitions,
        each.subnets,
        each.networks,
        each.groups,
        each.identities,
        each.public,
        each.ports,
      ),
    ),
    ...Object.entries(table.owners).flatMap(([type, paths]) => from(type, paths)),
    ...Object.entries(table.paths).flatMap(([type, paths]) => from(type, Object.values(paths))),
    ...table.flows.flatMap((rule) => from(rule.on, rule.from, rule.to, rule.when, rule.port)),
    ...(table.grants ?? []).flatMap(({ on, bindings, principals, role, scope }) => {
      const paths = [principals, ...(typeof role === "string" ? [role] : role.permissions)];
      return from(on, bindings ? paths.map((path) => `${bindings}.${path}`) : paths, scope);
    }),
    ...from(table === GOOGLE ? "compute_subnetwork" : "subnet", table.subnet.network, table.subnet.zone),
  ];
}

test.each([
  ["aws", AWS, 30],
  ["google", GOOGLE, 15],
  ["azurerm", AZURE, 15],
] as const)(
  "every type and argument in the tables of %s is in a bundled schema",
  async (name, table, least) => {
    const { source, versions } = (await packs.catalog()).find((listing) => listing.name === name)!;
    const indexes = await Promise.all(versions.map((version) => packs.index({ source, version })));
    const types = indexes.flatMap((index) => [...index.types.resource]);
    const wrong = [
      ...[
        Object.keys(table.services),
        Object.entries(table.aliases).flat(),
        Object.values(table.families),
        table.groupings ?? [],
        table.minor ?? [],
        Object.keys(table.titles),
        Object.values(table.byName),
        table.flowEnds ?? [],
      ]
        .flat()
        .filter((type) => !types.includes(table.prefix + type)),
      ...[...Object.keys(table.families), ...table.shared].filter(
        (start) => !types.some((type) => `${type}_`.startsWith(`${table.prefix}${start}_`)),
      ),
      ...Object.keys(table.services)
        .filter((type) => iconOf("resource", table.prefix + type).startsWith("kind/"))
        .map((type) => `icon of ${type}`),
    ];
    for (const [start, path] of pathsIn(table)) {
      for (const [position, step] of stepsOf(path).entries()) {
        const type = table.prefix + (step.type ?? (position === 0 ? start : "?"));
        const kind = types.includes(type) ? "resource" : "data";
        const schemas = await Promise.all(
          indexes
            .filter((index) => index.types[kind].has(type))
            .map(({ pack }) => packs.type(pack, kind, type)),
        );
        if (!schemas.some(({ block }) => hasArgument(block, step.argument.split("."))))
          wrong.push(`${type} ${step.argument}`);
      }
    }
    expect(wrong).toEqual([]);
    expect(new Set(Object.values(table.services).map(({ title }) => title)).size).toBeGreaterThanOrEqual(
      least,
    );
  },
);
