import { follow, read, textAt } from "../../../cloud/architecture/model/paths";
import { endOf } from "../../../cloud/architecture/model/services";
import { inGroup } from "../../services/azure/network";
import { endpointTarget } from "../../services/azure/recipes";
import { CannotWrite } from "../../services/draft/draft";
import { placeWithin } from "../../services/draft/networks";
import { hcl, name, slug, variable } from "../../services/draft/snippets";
import { add, type Intent, type Pair, partsAt, requireSingle, usualPort } from "../model/intent";
import { GRANTS, SENDING, subnetList } from "./roles";
import {
  allowTraffic,
  APPS,
  closeBalancer,
  closeMachine,
  MACHINES,
  openBalancer,
  openMachine,
  sendFromBalancer,
  sendFromGateway,
  SINGLE_MACHINES,
} from "./traffic";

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
  requireOpen(pair);
}

function requireOpen({ draft, to }: Pair): void {
  if (textAt(to.item, "public_network_access_enabled") === "false")
    draft.note(
      `It reaches ${to.part.address} by its public address, which is off. Open that to the internet too.`,
    );
  else if (subnetList(draft, to))
    draft.note(`${to.part.address} refuses other networks, this one among them.`);
}

function sendFromFrontDoor(pair: Pair): void {
  const { draft, from, to } = pair;
  requireSingle(to, "A route's path leads to only one origin group.");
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
  for (const end of [from, to]) requireSingle(end, "An API's path leads to only one app.");
  placeWithin(draft, from.item);
  add(
    pair,
    hcl`
      resource "azurerm_api_management_api" "this" {
        name = "${slug}"
        ${from.part.gives("resource_group_name") ? `resource_group_name = ${from.part.get("resource_group_name")}` : inGroup}
        api_management_name = ${from.part.get("name")}
        display_name        = "${to.label}"
        revision            = "1"
        path                = "${draft.render(slug, to.label)}"
        protocols           = ["https"]
        service_url         = "https://\${${to.part.get("default_hostname")}}"
      }

      resource "azurerm_api_management_api_operation" "this" {
        for_each = toset(["GET", "POST", "PUT", "PATCH", "DELETE"])

        resource_group_name = azurerm_api_management_api.this.resource_group_name
        api_management_name = azurerm_api_management_api.this.api_management_name
        api_name            = azurerm_api_management_api.this.name
        operation_id        = lower(each.key)
        display_name        = each.key
        method              = each.key
        url_template        = "/*"
      }`,
  );
  requireOpen(pair);
}

const SUBRESOURCES: Readonly<Record<string, readonly [name: string, zone: string]>> = {
  storage_account: ["blob", "blob.core.windows.net"],
  key_vault: ["vault", "vaultcore.azure.net"],
  mssql_server: ["sqlServer", "database.windows.net"],
  cosmosdb_account: ["Sql", "documents.azure.com"],
  redis_cache: ["redisCache", "redis.cache.windows.net"],
  linux_web_app: ["sites", "azurewebsites.net"],
  linux_function_app: ["sites", "azurewebsites.net"],
};

const ENDPOINT_TARGET = "private_service_connection.private_connection_resource_id";

/** An endpoint leads to one resource, so only one that still asks for it can be connected. */
function sendFromEndpoint({ draft, from, to }: Pair): void {
  const asked =
    from.part.block?.references.filter(({ path }) => path[0] === "private_service_connection") ?? [];
  from.part.set(ENDPOINT_TARGET, to.part.get("id"));
  const [subresource, zone] = SUBRESOURCES[to.item.type] ?? [];
  from.part.set("private_service_connection.subresource_names", `["${subresource}"]`);
  // Most organizations keep these zones in one central place.
  if (!from.part.has("private_dns_zone_group"))
    draft.note(
      `Its name leads to the endpoint once that has a private_dns_zone_group for privatelink.${zone}.`,
    );
  for (const { address } of asked) if (address.startsWith("var.")) draft.removeIfUnused(address);
}

const BY_PUBLIC_ADDRESS = [
  "<api_management_api:service_url",
  "<cdn_frontdoor_origin:host_name",
  "<eventgrid_event_subscription:azure_function_endpoint",
];

function toggle(to: readonly string[], argument: string): Intent {
  return {
    action: "allow",
    from: "internet",
    to,
    write: ({ to: { part, item } }) => {
      if (item.type === "container_app" && !part.has("ingress"))
        throw new CannotWrite(`${part.address} takes no requests. Give it an ingress block first.`);
      part.set(argument, "true");
    },
    undo: ({ draft, to: { part, item } }) => {
      part.set(argument, "false");
      for (const { item: user } of follow(item, BY_PUBLIC_ADDRESS))
        draft.note(
          `${(endOf(user) ?? user).configAddress} reaches it by that address too, and no longer will.`,
        );
    },
  };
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
