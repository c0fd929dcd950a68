/** Access that comes from giving a named role to a principal, as Google and Azure do. */
import { memoize } from "../../terraform/cache";
import type { Value } from "../../terraform/values/value";
import { groupBy } from "./model/group-by";
import type { Item, Items } from "./model/items";
import {
  allOf,
  anyOf,
  CERTAIN,
  type Evidence,
  evidenceOf,
  follow,
  type Reached,
  read,
  type Reading,
  textAt,
  textOf,
  valuesIn,
} from "./model/paths";
import { portsOf } from "./model/ports";
import { actorsIn, endOf, type ItemFlow, publicAddressOf, roleOf } from "./model/services";
import type { CloudTable, GrantRule } from "./model/table";

/** One role, and those who are given it. */
export interface Binding {
  readonly roles: readonly Reading[];
  readonly members: readonly Reading[];
  readonly principals: readonly Reached[];
}

export function bindingsOf(items: Items, grant: Item, rule: GrantRule): Binding[] {
  const rolePaths = typeof rule.role === "string" ? [rule.role] : rule.role.permissions;
  if (rule.bindings === undefined) {
    const principals = follow(grant, rule.principals);
    return [{ roles: read(grant, rolePaths), members: read(grant, rule.principals), principals }];
  }
  return read(grant, rule.bindings).map((binding) => {
    const at = (path: string): Reading[] =>
      valuesIn(binding.value, path).map((value) => ({ ...binding, value }));
    const members = at(rule.principals);
    const principals = members.flatMap((member) =>
      items.namedBy(member.value).map((item) => ({ ...member, item })),
    );
    return { roles: rolePaths.flatMap(at), members, principals };
  });
}

export function isEveryone({ value }: Reading): boolean {
  return /^all(Authenticated)?Users$/.test(textOf(value) ?? "");
}

/** Google's default account is named after the project's number, which is seldom known. */
function isDefaultAccount(value: Value, items: Items): boolean {
  const end = value.kind === "unknown" ? value.pieces?.at(-1) : textOf(value);
  return (
    (typeof end === "string" && end.endsWith("-compute@developer.gserviceaccount.com")) ||
    items.namedBy(value).some(({ type }) => type === "compute_default_service_account")
  );
}

function isWorkloadIdentity({ value }: Reading): boolean {
  const pieces = (value.kind === "unknown" && value.pieces) || [textOf(value)];
  return pieces.some((piece) => typeof piece === "string" && piece.includes(".svc.id.goog"));
}

const NO_ACTOR = /client_config|^project$|project_service_(account|identity)|default_service_account/;

export function grantedAccess(items: Items, table: CloudTable): ItemFlow[] {
  const own = items.all.filter(({ cloud, block }) => cloud === table && block.kind === "resource");
  const byRoles = groupBy(own, ({ service }) => service?.iam);
  const rules = groupBy(table.grants ?? [], ({ on }) => on);
  const actorsOf = actorsIn(items);
  const membersOf = memoize((group: Item) =>
    [...group.referrers.values()].flat().flatMap(({ from }) => (from.service ? [from] : [])),
  );
  const clusters = own.filter(({ type }) => type === "container_cluster");
  const withDefaultAccount = own.filter((item) => {
    const accounts = read(item, item.service?.identities);
    return accounts.length === 0
      ? item.service?.defaultIdentity
      : accounts.some(({ value }) => isDefaultAccount(value, items));
  });

  const sendersOf = ({ members, principals }: Binding): { from: ItemFlow["from"]; evidence: Evidence }[] => [
    ...members.filter(isEveryone).map((reading) => ({ from: "internet" as const, evidence: allOf(reading) })),
    ...members
      .filter(({ value }) => isDefaultAccount(value, items))
      .map(({ causes }) => ({ from: withDefaultAccount, evidence: { causes, uncertain: false } })),
    // A Kubernetes account's name doesn't say which cluster of the project it is in.
    ...members
      .filter(isWorkloadIdentity)
      .map(({ causes }) => ({ from: clusters, evidence: { causes, uncertain: clusters.length > 1 } })),
    ...principals
      // Whoever runs Terraform, and the cloud's own agents, are no part of the system.
      .filter(({ item }) => item.cloud === table && !NO_ACTOR.test(item.type))
      .flatMap((principal) =>
        actorsOf(principal.item).map((actors) => ({
          from: actors.items,
          evidence: allOf(principal, actors),
        })),
      ),
  ];

  const flowsOf = (grant: Item, rule: GrantRule, binding: Binding): ItemFlow[] => {
    const texts = binding.roles.map(({ value }) => textOf(value));
    const name = texts.includes(undefined) ? undefined : texts.join(" ").toLowerCase();
    const level = table.roles?.find(([pattern]) => name && pattern.test(name))?.[1];
    const isGeneral = !!table.generalRoles?.test(name ?? "");
    const applies = (iam: string | undefined): boolean =>
      !!iam?.split("|").some((start) => name?.startsWith(start));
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
    const targets = (rule.scope !== undefined ? scopes : [undefined]).flatMap((scope) => {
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
    return sendersOf(binding).flatMap(({ from, evidence }) =>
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
  return own.flatMap((grant) =>
    (rules.get(grant.type) ?? []).flatMap((rule) =>
      bindingsOf(items, grant, rule).flatMap((binding) => flowsOf(grant, rule, binding)),
    ),
  );
}
