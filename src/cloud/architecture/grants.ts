/** Access that comes from giving a named role to a principal, as Google and Azure do. */
import { memoize } from "../../terraform/cache";
import { groupBy } from "./model/group-by";
import type { Item, Items } from "./model/items";
import { allOf, anyOf, CERTAIN, evidenceOf, follow, read, textAt, textOf } from "./model/paths";
import { portsOf } from "./model/ports";
import { actorsIn, endOf, type ItemFlow, publicAddressOf, roleOf } from "./model/services";
import type { CloudTable, GrantRule } from "./model/table";

export function grantedAccess(items: Items, table: CloudTable): ItemFlow[] {
  const own = items.all.filter(({ cloud, block }) => cloud === table && block.kind === "resource");
  const byRoles = groupBy(own, ({ service }) => service?.iam);
  const rules = groupBy(table.grants ?? [], ({ on }) => on);
  const actorsOf = actorsIn(items);
  const membersOf = memoize((group: Item) =>
    [...group.referrers.values()].flat().flatMap(({ from }) => (from.service ? [from] : [])),
  );

  const flowsOf = (grant: Item, rule: GrantRule): ItemFlow[] => {
    const texts = read(grant, typeof rule.role === "string" ? rule.role : rule.role.permissions).map(
      ({ value }) => textOf(value),
    );
    const name = texts.includes(undefined) ? undefined : texts.join(" ").toLowerCase();
    const level = table.roles?.find(([pattern]) => name && pattern.test(name))?.[1];
    const isGeneral = !!table.generalRoles?.test(name ?? "");
    const applies = (iam: string | undefined): boolean => iam !== undefined && !!name?.startsWith(iam);
    const ofRole = [...byRoles].filter(([iam]) => applies(iam));
    const scopes = follow(grant, rule.scope);
    const project = textAt(grant, table.account.argument);
    const inAccount = (): ItemFlow["to"][] =>
      isGeneral
        ? [{ accountOf: grant }]
        : ofRole.map(([, all]) =>
            project === undefined
              ? all
              : all.filter((each) => (textAt(each, table.account.argument) ?? project) === project),
          );
    const targets = (rule.scope ? scopes : [undefined]).flatMap((scope) => {
      const within = (): ItemFlow["to"][] => {
        if (!scope || scope.item.type === "subscription") return inAccount();
        if (roleOf(scope.item) === "grouping")
          return [membersOf(scope.item).filter(({ service }) => isGeneral || applies(service?.iam))];
        const end = endOf(scope.item);
        // A role of another service grants nothing here.
        const isForeign = end?.service?.iam && ofRole.length > 0 && !applies(end.service.iam);
        return end && !isForeign ? [[end]] : [];
      };
      return within().map((to) => ({ to, scope: scope ?? CERTAIN }));
    });
    const everyone = read(grant, rule.principals).filter(({ value }) =>
      /^all(Authenticated)?Users$/.test(textOf(value) ?? ""),
    );
    const principals = [
      ...everyone.map((reading) => ({ from: "internet" as const, evidence: allOf(reading) })),
      ...follow(grant, rule.principals)
        // Whoever runs Terraform, and the cloud's own agents, are no part of the system.
        .filter(({ item }) => item.cloud === table && !/client_config|^project$/.test(item.type))
        .flatMap((principal) =>
          actorsOf(principal.item).map((actors) => ({
            from: actors.items,
            evidence: allOf(principal, actors),
          })),
        ),
    ];
    return principals.flatMap(({ from, evidence }) =>
      targets.map(({ to, scope }): ItemFlow => {
        const { causes, uncertain } = allOf(evidenceOf(grant), evidence, scope);
        if (from !== "internet" || !name?.endsWith(".invoker") || "accountOf" in to)
          return { kind: "access", from, to, causes, uncertain: uncertain || !level, level };
        // That anyone may call it puts a service on the internet, unless its ingress setting says otherwise.
        const addresses = to.map(publicAddressOf);
        return {
          ...allOf({ causes, uncertain }, anyOf(addresses) ?? CERTAIN),
          kind: "traffic",
          from,
          to: to.filter((_, index) => addresses[index]),
          ports: portsOf("tcp", ["443"]),
        };
      }),
    );
  };
  return own.flatMap((grant) => (rules.get(grant.type) ?? []).flatMap((rule) => flowsOf(grant, rule)));
}
