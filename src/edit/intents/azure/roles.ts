/** Gives a service an identity, and an identity a role on one resource and a way into it. */
import { read, textAt, textOf } from "../../../cloud/architecture/model/paths";
import { subnetsOf } from "../../../cloud/architecture/model/services";
import { identity } from "../../services/azure/network";
import { CannotWrite, type Draft } from "../../services/draft/draft";
import { partFor, placeWithin } from "../../services/draft/networks";
import type { Part } from "../../services/draft/parts";
import { hcl, made } from "../../services/draft/snippets";
import { cut } from "../model/cuts";
import { add, type End, type Intent, type Pair, partsAt } from "../model/intent";
import { APPS, joinSubnet, MACHINES, planWithoutNetwork } from "./traffic";

/** The code of the id that roles are assigned to. */
function principalOf(draft: Draft, { part, item, label }: End): string {
  if (item.type === "user_assigned_identity") return part.get("principal_id");
  // A cluster's own identity manages Azure. It is its nodes that pull images and read data.
  if (item.type === "kubernetes_cluster" && part.has("service_principal"))
    throw new CannotWrite(
      `${part.address} signs in as a service principal. Give it a managed identity first.`,
    );
  if (item.type === "kubernetes_cluster") return part.get("kubelet_identity[0].object_id");
  const [own] = partsAt(draft, part, item.service?.identities);
  if (own) return own.get("principal_id");
  if (textAt(item, "identity.type")?.includes("SystemAssigned")) return part.get("identity[0].principal_id");
  if (read(item, "identity").length > 0)
    throw new CannotWrite(`The identity of ${part.address} is not defined in this project.`);
  placeWithin(draft, item);
  const address = made("azurerm_user_assigned_identity", label, identity)(draft);
  if (part.isLocal) part.nest(`identity {\ntype = "UserAssigned"\nidentity_ids = [${address}.id]\n}`);
  else part.append("identity.identity_ids", `${address}.id`);
  if (APPS.includes(item.type) || item.type === "container_app")
    draft.note(
      `Its code signs in with the client_id of ${address}, which Azure's libraries read from AZURE_CLIENT_ID.`,
    );
  return `${address}.principal_id`;
}

/** Receiving and sending are separate roles, so both are given to read and write. */
const ROLES: Readonly<
  Record<string, { read?: readonly string[]; write?: readonly string[]; verb?: string }>
> = {
  storage_account: { read: ["Storage Blob Data Reader"], write: ["Storage Blob Data Contributor"] },
  key_vault: { read: ["Key Vault Secrets User"], write: ["Key Vault Secrets Officer"] },
  container_registry: { read: ["AcrPull"], write: ["AcrPush"] },
  servicebus_namespace: {
    read: ["Azure Service Bus Data Receiver"],
    write: ["Azure Service Bus Data Receiver", "Azure Service Bus Data Sender"],
  },
  eventhub_namespace: {
    read: ["Azure Event Hubs Data Receiver"],
    write: ["Azure Event Hubs Data Receiver", "Azure Event Hubs Data Sender"],
  },
  log_analytics_workspace: { read: ["Log Analytics Reader"] },
  eventgrid_topic: { verb: "publish to", write: ["EventGrid Data Sender"] },
};

/** Where an account or a vault that refuses other networks lists the subnets that it lets in. */
export function subnetList(
  draft: Draft,
  { part, item }: End,
): { holder: Part; argument: string } | undefined {
  const [separate] = partsAt(draft, part, "<storage_account_network_rules:storage_account_id");
  const prefix = separate ? "" : item.type === "key_vault" ? "network_acls." : "network_rules.";
  return textAt(separate?.items[0] ?? item, `${prefix}default_action`) === "Deny"
    ? { holder: separate ?? part, argument: `${prefix}virtual_network_subnet_ids` }
    : undefined;
}

function letSubnetIn({ draft, from, to }: Pair): void {
  if (textAt(to.item, "public_network_access_enabled") === "false")
    return draft.note(
      `${to.part.address} has no public address, so it is reached only through a private endpoint.`,
    );
  const { holder, argument = "" } = subnetList(draft, to) ?? {};
  if (!holder) return;
  const own = [...new Set(from.part.items.flatMap(subnetsOf).map(({ item }) => item))];
  const mayJoin =
    APPS.includes(from.item.type) &&
    from.part.isLocal &&
    holder.isLocal &&
    !from.part.has("virtual_network_subnet_id") &&
    !planWithoutNetwork(from);
  const subnets = mayJoin ? [joinSubnet(draft, from)] : own.map((item) => partFor(draft, item));
  const service = to.item.type === "key_vault" ? "Microsoft.KeyVault" : "Microsoft.Storage";
  const isOurs = (part: Part): boolean => part.isLocal && part.block?.kind === "resource";
  if (subnets.length === 0 || ![holder, ...subnets].every(isOurs))
    return draft.note(
      `${to.part.address} refuses other networks, so ${from.part.address} also needs a subnet that it lets in.`,
    );
  for (const subnet of subnets) {
    const endpoints = subnet.items.flatMap((item) => read(item, "service_endpoints"));
    if (!endpoints.some(({ value }) => textOf(value)?.startsWith(service)))
      subnet.append("service_endpoints", `"${service}"`);
    holder.append(argument, subnet.first("id"));
  }
}

/** The subnet stays while another service in it has a flow to the same place. */
function shutSubnetOut({ draft, from, to }: Pair): void {
  const [subnet] = subnetsOf(from.item);
  const { nodes, flows } = draft.site.architecture;
  const idsOf = (end: End): string[] =>
    nodes.filter(({ instances }) => instances.includes(end.item.address)).map(({ id }) => id);
  const neighbours = nodes.filter(
    ({ id, subnets }) => subnet && subnets.includes(subnet.item.address) && !idsOf(from).includes(id),
  );
  const isNeeded = flows.some(
    (flow) => idsOf(to).includes(flow.to) && neighbours.some(({ id }) => id === flow.from),
  );
  const { holder, argument = "" } = subnetList(draft, to) ?? {};
  if (!holder?.isLocal || isNeeded || from.item.links.some((link) => link.to === to.item)) return;
  for (const { item } of from.part.items.flatMap(subnetsOf)) {
    const { block } = holder;
    const listed = block?.references.find(
      ({ span, path }) =>
        path.includes("virtual_network_subnet_ids") &&
        item.module === draft.site.open &&
        block.segment.text.startsWith(partFor(draft, item).first("id"), span.start),
    );
    if (!block || !listed) continue;
    // The rules themselves stay, since without them every network would get in.
    if (/^\[[^,]*,?\s*\]$/.test(holder.code(argument) ?? "")) holder.set(argument, "[]");
    else draft.context = cut(draft.context, block, listed.span) ?? draft.context;
  }
}

/** A vault takes one policy for each principal. */
function grantByPolicy(pair: Pair, principal: string, permissions: readonly string[]): void {
  const { draft, to } = pair;
  if (to.part.has("access_policy"))
    throw new CannotWrite(
      `${to.part.address} lists its access policies itself. Add one there, or turn on its role-based access.`,
    );
  const existing = partsAt(draft, to.part, "<key_vault_access_policy:key_vault_id").find(
    (each) => each.isLocal && each.code("object_id") === principal,
  );
  if (existing) for (const permission of permissions) existing.append("secret_permissions", permission);
  else
    add(
      pair,
      hcl`
        resource "azurerm_key_vault_access_policy" "this" {
          key_vault_id       = ${to.part.get("id")}
          tenant_id          = ${to.part.get("tenant_id")}
          object_id          = ${principal}
          secret_permissions = [${permissions.join(", ")}]
        }`,
    );
}

function grant(roles: readonly string[]): (pair: Pair) => void {
  return (pair) => {
    const { draft, from, to } = pair;
    const principal = principalOf(draft, from);
    const usesRoles = ["rbac_authorization_enabled", "enable_rbac_authorization"].some(
      (each) => textAt(to.item, each) === "true",
    );
    if (to.item.type === "key_vault" && !usesRoles)
      grantByPolicy(pair, principal, [
        '"Get"',
        '"List"',
        ...(roles === ROLES.key_vault?.read ? [] : ['"Set"']),
      ]);
    else {
      // Azure refuses a role that the principal has on that scope already.
      const held = partsAt(draft, to.part, "<role_assignment:scope").filter(
        (each) => each.code("principal_id") === principal,
      );
      for (const role of roles.filter(
        (each) => !held.some((other) => other.code("role_definition_name") === `"${each}"`),
      ))
        add(
          pair,
          hcl`
            resource "azurerm_role_assignment" "this" {
              scope                = ${to.part.get("id")}
              role_definition_name = "${role}"
              principal_id         = ${principal}
            }`,
        );
    }
    letSubnetIn(pair);
  };
}

const ACTORS = [
  ...MACHINES,
  ...APPS,
  "container_app",
  "container_group",
  "kubernetes_cluster",
  "api_management",
  "user_assigned_identity",
];

/** Most who write to these have no business taking from them. */
export const SENDING = ["servicebus_namespace", "eventhub_namespace"].map(
  (type): Intent => ({
    action: "write",
    from: ACTORS,
    to: [type],
    verb: "send to",
    onlyWrites: true,
    write: grant(ROLES[type]?.write?.slice(1) ?? []),
  }),
);

export const GRANTS = Object.entries(ROLES).flatMap(([type, roles]) =>
  (["read", "write"] as const).flatMap((level): Intent[] =>
    roles[level]
      ? [
          {
            action: level,
            from: ACTORS,
            to: [type],
            verb: roles.verb,
            write: grant(roles[level]),
            undo: shutSubnetOut,
          },
        ]
      : [],
  ),
);
