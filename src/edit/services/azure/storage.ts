import type { Snippet } from "../draft/draft";
import {
  bareName,
  current,
  hcl,
  name,
  type Piece,
  type Recipe,
  recipe,
  since,
  variable,
} from "../draft/snippets";
import {
  groupLocation,
  groupOnSubnet,
  inGroup,
  network,
  ownSubnet,
  placed,
  securityGroup,
  shortUniqueName,
  uniqueName,
} from "./network";

export function storageAccount(allowedSubnet?: Piece): Snippet {
  return hcl`
    resource "azurerm_storage_account" "this" {
      name = ${shortUniqueName}
      ${placed}
      account_tier                    = "Standard"
      account_replication_type        = "LRS"
      min_tls_version                 = "TLS1_2"
      allow_nested_items_to_be_public = false

      network_rules {
        default_action = "Deny"
        bypass         = ["AzureServices"]
        ${allowedSubnet && hcl`virtual_network_subnet_ids = [${allowedSubnet}]`}
      }
    }`;
}

const password = variable("this_password", "Password of the database's administrator.", { sensitive: true });
const client = current("azurerm_client_config");

/** A flexible server in a network has a subnet and a DNS zone of its own. */
function privateServer(engine: string, service: string): Snippet {
  return hcl`
    ${ownSubnet({ delegate: `Microsoft.DBfor${service}/flexibleServers` })}

    ${securityGroup}

    ${groupOnSubnet(hcl`azurerm_subnet.this.id`)}

    resource "azurerm_private_dns_zone" "this" {
      name = "${bareName}.${engine}.database.azure.com"
      ${inGroup}
    }

    resource "azurerm_private_dns_zone_virtual_network_link" "this" {
      name = ${name}
      ${inGroup}
      private_dns_zone_name = azurerm_private_dns_zone.this.name
      virtual_network_id    = ${(draft) => network(draft).first("id")}
    }`;
}

export const LOGS = recipe(
  "logs",
  hcl`
    resource "azurerm_log_analytics_workspace" "this" {
      name = ${name}
      ${placed}
      retention_in_days = 30
    }`,
);

const NEEDS_ENDPOINT = "It has no public address. Add a private endpoint to reach it from a network.";

export const STORAGE: Record<string, Recipe> = {
  azurerm_storage_account: recipe("assets", storageAccount()),

  azurerm_postgresql_flexible_server: recipe(
    "database",
    hcl`
      ${privateServer("postgres", "PostgreSQL")}

      resource "azurerm_postgresql_flexible_server" "this" {
        name = ${uniqueName}
        ${placed}
        version                       = "${since(4, "16", "14")}"
        sku_name                      = "B_Standard_B1ms"
        storage_mb                    = 32768
        zone                          = "1"
        delegated_subnet_id           = azurerm_subnet.this.id
        private_dns_zone_id           = azurerm_private_dns_zone.this.id
        ${since(4, "public_network_access_enabled = false")}
        administrator_login           = "app"
        administrator_password        = ${password}

        depends_on = [azurerm_private_dns_zone_virtual_network_link.this]
      }`,
  ),

  azurerm_mysql_flexible_server: recipe(
    "mysql",
    hcl`
      ${privateServer("mysql", "MySQL")}

      resource "azurerm_mysql_flexible_server" "this" {
        name = ${uniqueName}
        ${placed}
        version                = "8.0.21"
        sku_name               = "B_Standard_B1ms"
        zone                   = "1"
        delegated_subnet_id    = azurerm_subnet.this.id
        private_dns_zone_id    = azurerm_private_dns_zone.this.id
        administrator_login    = "app"
        administrator_password = ${password}

        depends_on = [azurerm_private_dns_zone_virtual_network_link.this]
      }`,
  ),

  azurerm_mssql_server: recipe(
    "sql",
    hcl`
      resource "azurerm_mssql_server" "this" {
        name = ${uniqueName}
        ${placed}
        version                       = "12.0"
        minimum_tls_version           = "1.2"
        public_network_access_enabled = false

        azuread_administrator {
          login_username              = "terraform"
          object_id                   = ${client}.object_id
          azuread_authentication_only = true
        }
      }

      resource "azurerm_mssql_database" "this" {
        name      = "app"
        server_id = azurerm_mssql_server.this.id
        sku_name  = "Basic"
      }`,
    NEEDS_ENDPOINT,
  ),

  azurerm_cosmosdb_account: recipe(
    "documents",
    hcl`
      resource "azurerm_cosmosdb_account" "this" {
        name = ${uniqueName}
        ${placed}
        offer_type                    = "Standard"
        kind                          = "GlobalDocumentDB"
        public_network_access_enabled = false

        capabilities {
          name = "EnableServerless"
        }

        consistency_policy {
          consistency_level = "Session"
        }

        geo_location {
          location          = ${groupLocation}
          failover_priority = 0
        }
      }`,
    NEEDS_ENDPOINT,
  ),

  azurerm_redis_cache: recipe(
    "cache",
    hcl`
      resource "azurerm_redis_cache" "this" {
        name = ${uniqueName}
        ${placed}
        sku_name                      = "Basic"
        family                        = "C"
        capacity                      = 0
        minimum_tls_version           = "1.2"
        public_network_access_enabled = false
      }`,
    NEEDS_ENDPOINT,
  ),

  azurerm_key_vault: recipe(
    "secrets",
    hcl`
      resource "azurerm_key_vault" "this" {
        name = ${shortUniqueName}
        ${placed}
        tenant_id                  = ${client}.tenant_id
        sku_name                   = "standard"
        ${since(4, "rbac_authorization_enabled", "enable_rbac_authorization")} = true
        purge_protection_enabled   = true
        soft_delete_retention_days = 7

        network_acls {
          default_action = "Deny"
          bypass         = "AzureServices"
        }
      }`,
  ),

  azurerm_container_registry: recipe(
    "images",
    hcl`
      resource "azurerm_container_registry" "this" {
        name = ${shortUniqueName}
        ${placed}
        sku           = "Basic"
        admin_enabled = false
      }`,
  ),

  azurerm_log_analytics_workspace: LOGS,

  azurerm_servicebus_namespace: recipe(
    "jobs",
    hcl`
      resource "azurerm_servicebus_namespace" "this" {
        name = ${uniqueName}
        ${placed}
        sku                 = "Standard"
        minimum_tls_version = "1.2"
      }

      resource "azurerm_servicebus_queue" "this" {
        name         = "this"
        namespace_id = azurerm_servicebus_namespace.this.id
      }`,
  ),

  azurerm_eventhub_namespace: recipe(
    "stream",
    hcl`
      resource "azurerm_eventhub_namespace" "this" {
        name = ${uniqueName}
        ${placed}
        sku                 = "Standard"
        minimum_tls_version = "1.2"
      }

      resource "azurerm_eventhub" "this" {
        name = "this"
        ${since(4, hcl`namespace_id = azurerm_eventhub_namespace.this.id`, hcl`namespace_name = azurerm_eventhub_namespace.this.name\n${inGroup}`)}
        partition_count   = 2
        message_retention = 1
      }`,
  ),

  azurerm_eventgrid_topic: recipe(
    "events",
    hcl`
      resource "azurerm_eventgrid_topic" "this" {
        name = ${uniqueName}
        ${placed}
        local_auth_enabled = false
      }`,
  ),
};
