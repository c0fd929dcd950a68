import { read, textAt } from "../../../cloud/architecture/model/paths";
import { subnetsOf } from "../../../cloud/architecture/model/services";
import { identity, inGroup } from "../../services/azure/network";
import { endpointTarget } from "../../services/azure/recipes";
import { CannotWrite, type Draft } from "../../services/draft/draft";
import { partFor, placeWithin } from "../../services/draft/networks";
import { hcl, made, name, slug, variable } from "../../services/draft/snippets";
import { cut } from "../model/cuts";
import { add, type End, type Intent, type Opening, type Pair, partsAt, usualPort } from "../model/intent";
import {
  allowTraffic,
  closeBalancer,
  closeMachine,
  joinSubnet,
  openBalancer,
  openMachine,
  sendFromBalancer,
  sendFromGateway,
} from "./traffic";

const SINGLE_MACHINES = ["linux_virtual_machine", "virtual_machine"];
const MACHINES = [...SINGLE_MACHINES, "linux_virtual_machine_scale_set"];
const APPS = ["linux_web_app", "linux_function_app"];

/** The code of the id that roles are assigned to. */
function principalOf(draft: Draft, { part, item, label }: End): string {
  if (item.type === "user_assigned_identity") return part.get("principal_id");
  // A cluster's own identity manages Azure. It is its nodes that pull images and read data.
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

/** An account or a vault that refuses other networks has to let the reader's subnet in as well. */
function letSubnetIn({ draft, from, to }: Pair): void {
  const rules = ["network_rules", "network_acls"].find(
    (each) => textAt(to.item, `${each}.default_action`) === "Deny",
  );
  if (!rules) return;
  const [first] = subnetsOf(from.item);
  const mayJoin =
    APPS.includes(from.item.type) &&
    from.part.isLocal &&
    to.part.isLocal &&
    !from.part.has("virtual_network_subnet_id");
  const subnet = first ? partFor(draft, first.item) : mayJoin ? joinSubnet(draft, from) : undefined;
  const endpoint = to.item.type === "key_vault" ? '"Microsoft.KeyVault"' : '"Microsoft.Storage"';
  if (!subnet?.isLocal || subnet.block?.kind !== "resource" || !to.part.isLocal)
    return draft.note(
      `${to.part.address} refuses other networks, so ${from.part.address} also needs a subnet that its ${rules} list.`,
    );
  subnet.append("service_endpoints", endpoint);
  to.part.append(`${rules}.virtual_network_subnet_ids`, subnet.first("id"));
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
  const block = to.part.isLocal ? to.part.block : undefined;
  const listed = block?.references.find(
    ({ address, path }) =>
      address === subnet?.item.block.address && path.includes("virtual_network_subnet_ids"),
  );
  if (block && listed && !isNeeded && !from.item.links.some((link) => link.to === to.item))
    draft.context = cut(draft.context, block, listed.span) ?? draft.context;
}

function grant(roles: readonly string[]): (pair: Pair) => void {
  return (pair) => {
    const { draft, from, to } = pair;
    const principal = principalOf(draft, from);
    const usesRoles = ["rbac_authorization_enabled", "enable_rbac_authorization"].some(
      (each) => textAt(to.item, each) === "true",
    );
    if (to.item.type === "key_vault" && !usesRoles) {
      if (to.part.has("access_policy"))
        throw new CannotWrite(
          `${to.part.address} lists its access policies itself. Add one there, or turn on its role-based access.`,
        );
      add(
        pair,
        hcl`
          resource "azurerm_key_vault_access_policy" "this" {
            key_vault_id       = ${to.part.get("id")}
            tenant_id          = ${to.part.get("tenant_id")}
            object_id          = ${principal}
            secret_permissions = ${roles === ROLES.key_vault?.read ? '["Get", "List"]' : '["Get", "List", "Set"]'}
          }`,
      );
    } else {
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
const SENDING = ["servicebus_namespace", "eventhub_namespace"].map(
  (type): Intent => ({
    action: "write",
    from: ACTORS,
    to: [type],
    verb: "send to",
    onlyWrites: true,
    write: grant(ROLES[type]?.write?.slice(1) ?? []),
  }),
);

const GRANTS = Object.entries(ROLES).flatMap(([type, roles]) =>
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

function subscribe(pair: Pair): void {
  const { draft, from, to } = pair;
  const inside = (path: string, what: string): string => {
    const [found] = partsAt(draft, to.part, path);
    if (!found) throw new CannotWrite(`${to.part.address} has no ${what} to deliver to. Add one first.`);
    return found.first("id");
  };
  const endpoint =
    to.item.type === "servicebus_namespace"
      ? `service_bus_queue_endpoint_id = ${inside("<servicebus_queue:namespace_id", "queue")}`
      : to.item.type === "eventhub_namespace"
        ? `eventhub_endpoint_id = ${inside(to.item.referrers.get("eventhub")?.map(({ argument }) => `<eventhub:${argument}`)[0] ?? "name", "event hub")}`
        : hcl`

          azure_function_endpoint {
            function_id = "\${${to.part.get("id")}}/functions/\${${variable(`${to.label}_handler`, "The name of the function, in its app, that takes the events.")}}"
          }`;
  add(
    pair,
    hcl`
      resource "azurerm_eventgrid_event_subscription" "this" {
        name  = ${name}
        scope = ${from.part.get("id")}
        ${from.item.type === "storage_account" && 'included_event_types = ["Microsoft.Storage.BlobCreated"]'}
        ${typeof endpoint === "string" && endpoint}

        ${typeof endpoint !== "string" && endpoint}
      }`,
  );
}

function requireOpen({ draft, to }: Pair): void {
  if (textAt(to.item, "public_network_access_enabled") === "false")
    draft.note(
      `It reaches ${to.part.address} by its public address, which is off. Open that to the internet too.`,
    );
}

function sendFromFrontDoor(pair: Pair): void {
  const { draft, from, to } = pair;
  const [endpoint] = partsAt(draft, from.part, "<cdn_frontdoor_endpoint:cdn_frontdoor_profile_id");
  if (!endpoint) throw new CannotWrite(`${from.part.address} has no endpoint. Add one first.`);
  const host = to.part.get(to.item.type === "storage_account" ? "primary_blob_host" : "default_hostname");
  const isFirst = endpoint.items.every(({ referrers }) => !referrers.has("cdn_frontdoor_route"));
  add(
    pair,
    hcl`
      resource "azurerm_cdn_frontdoor_origin_group" "this" {
        name                     = "${slug}"
        cdn_frontdoor_profile_id = ${from.part.get("id")}

        load_balancing {}
      }

      resource "azurerm_cdn_frontdoor_origin" "this" {
        name                           = "${slug}"
        cdn_frontdoor_origin_group_id  = azurerm_cdn_frontdoor_origin_group.this.id
        host_name                      = ${host}
        origin_host_header             = ${host}
        enabled                        = true
        certificate_name_check_enabled = true
      }

      resource "azurerm_cdn_frontdoor_route" "this" {
        name                          = "${slug}"
        cdn_frontdoor_endpoint_id     = ${endpoint.first("id")}
        cdn_frontdoor_origin_group_id = azurerm_cdn_frontdoor_origin_group.this.id
        cdn_frontdoor_origin_ids      = [azurerm_cdn_frontdoor_origin.this.id]
        patterns_to_match             = ["${isFirst ? "/*" : `/${draft.render(slug, to.label)}/*`}"]
        supported_protocols           = ["Http", "Https"]
        forwarding_protocol           = "HttpsOnly"
      }`,
  );
  requireOpen(pair);
}

function sendFromApi(pair: Pair): void {
  const { draft, from, to } = pair;
  placeWithin(draft, from.item);
  add(
    pair,
    hcl`
      resource "azurerm_api_management_api" "this" {
        name = "${slug}"
        ${inGroup}
        api_management_name = ${from.part.get("name")}
        display_name        = "${to.label}"
        revision            = "1"
        path                = "${draft.render(slug, to.label)}"
        protocols           = ["https"]
        service_url         = "https://\${${to.part.get("default_hostname")}}"
      }`,
  );
  requireOpen(pair);
}

const SUBRESOURCES: Readonly<Record<string, string>> = {
  storage_account: "blob",
  key_vault: "vault",
  mssql_server: "sqlServer",
  cosmosdb_account: "Sql",
  redis_cache: "redisCache",
  linux_web_app: "sites",
  linux_function_app: "sites",
};

const ENDPOINT_TARGET = "private_service_connection.private_connection_resource_id";

/** An endpoint leads to one resource, so only one that still asks for it can be connected. */
function sendFromEndpoint({ draft, from, to }: Pair): void {
  const asked =
    from.part.block?.references.filter(({ path }) => path[0] === "private_service_connection") ?? [];
  from.part.set(ENDPOINT_TARGET, to.part.get("id"));
  from.part.set("private_service_connection.subresource_names", `["${SUBRESOURCES[to.item.type]}"]`);
  for (const { address } of asked) if (address.startsWith("var.")) draft.removeIfUnused(address);
}

function toggle(to: readonly string[], argument: string): Intent {
  const set = (value: boolean) => (opening: Opening) => opening.to.part.set(argument, String(value));
  return { action: "allow", from: "internet", to, write: set(true), undo: set(false) };
}

export const AZURE_INTENTS: readonly Intent[] = [
  { action: "send", from: ["lb"], to: MACHINES, port: usualPort(443), write: sendFromBalancer },
  { action: "send", from: ["application_gateway"], to: MACHINES, write: sendFromGateway },
  {
    action: "send",
    from: ["cdn_frontdoor_profile"],
    to: [...APPS, "storage_account"],
    write: sendFromFrontDoor,
  },
  { action: "send", from: ["api_management"], to: APPS, write: sendFromApi },
  {
    action: "send",
    from: ["private_endpoint"],
    to: Object.keys(SUBRESOURCES),
    applies: ({ links }, target) =>
      links.every(({ argument, to }) => argument !== ENDPOINT_TARGET || to === target),
    write: sendFromEndpoint,
    undo: ({ draft, from }) => from.part.set(ENDPOINT_TARGET, () => draft.render(endpointTarget, from.label)),
  },
  {
    action: "allow",
    from: [...MACHINES, ...APPS, "container_group", "kubernetes_cluster"],
    to: [
      ...MACHINES,
      "postgresql_flexible_server",
      "mysql_flexible_server",
      "redis_cache",
      "container_group",
    ],
    port: usualPort(8080),
    applies: (_, target) => read(target, target.service?.subnets).length > 0,
    write: allowTraffic,
  },
  { action: "allow", from: "internet", to: ["lb"], write: openBalancer, undo: closeBalancer },
  {
    action: "allow",
    from: "internet",
    to: SINGLE_MACHINES,
    port: usualPort(443),
    write: openMachine,
    undo: closeMachine,
  },
  toggle(APPS, "public_network_access_enabled"),
  toggle(["container_app"], "ingress.external_enabled"),
  {
    action: "trigger",
    from: ["storage_account", "eventgrid_topic", "key_vault", "container_registry"],
    to: ["linux_function_app", "servicebus_namespace", "eventhub_namespace"],
    write: subscribe,
  },
  ...SENDING,
  ...GRANTS,
];
