/** Services that fewer designs have. Most need only a name and a few settings. */
import { hcl, name, type Piece, type Recipe, recipe, variable } from "../draft/snippets";
import { inGroup, namedSubnet, placed, publicAddress, shortUniqueName, uniqueName } from "./network";

function simple(type: string, label: string, ownName: Piece, settings?: Piece): Record<string, Recipe> {
  return {
    [type]: recipe(
      label,
      hcl`
        resource "${type}" "this" {
          name = ${ownName}
          ${placed}
          ${settings}
        }`,
    ),
  };
}

export const SPECIALISED: Record<string, Recipe> = {
  ...simple("azurerm_static_web_app", "pages", name),
  ...simple("azurerm_logic_app_workflow", "workflow", name),
  ...simple("azurerm_app_configuration", "settings", uniqueName, 'sku = "free"'),
  ...simple("azurerm_automation_account", "automation", name, 'sku_name = "Basic"'),
  ...simple("azurerm_batch_account", "batch", shortUniqueName),
  ...simple(
    "azurerm_cognitive_account",
    "ai",
    name,
    hcl`kind = "OpenAI"\nsku_name = "S0"\ncustom_subdomain_name = ${uniqueName}\nlocal_auth_enabled = false`,
  ),
  ...simple(
    "azurerm_search_service",
    "search",
    uniqueName,
    'sku = "basic"\npublic_network_access_enabled = false',
  ),
  ...simple("azurerm_data_factory", "pipelines", uniqueName, "public_network_enabled = false"),
  ...simple("azurerm_databricks_workspace", "databricks", name, 'sku = "premium"'),
  ...simple("azurerm_iothub", "devices", uniqueName, '\nsku {\nname = "B1"\ncapacity = 1\n}'),
  ...simple("azurerm_recovery_services_vault", "backups", name, 'sku = "Standard"'),

  azurerm_dns_zone: recipe(
    "dns",
    hcl`
      resource "azurerm_dns_zone" "this" {
        name = ${variable("this_domain", "The zone's domain, such as example.com.")}
        ${inGroup}
      }`,
  ),

  azurerm_traffic_manager_profile: recipe(
    "traffic",
    hcl`
      resource "azurerm_traffic_manager_profile" "this" {
        name = ${name}
        ${inGroup}
        traffic_routing_method = "Performance"

        dns_config {
          relative_name = ${uniqueName}
          ttl           = 60
        }

        monitor_config {
          protocol = "HTTPS"
          port     = 443
          path     = "/"
        }
      }`,
  ),

  azurerm_virtual_network_gateway: recipe(
    "vpn",
    hcl`
      ${publicAddress('zones = ["1", "2", "3"]')}

      resource "azurerm_virtual_network_gateway" "this" {
        name = ${name}
        ${placed}
        type = "Vpn"
        sku  = "VpnGw1AZ"

        ip_configuration {
          subnet_id            = ${namedSubnet("GatewaySubnet", "virtual_network_gateway")}
          public_ip_address_id = azurerm_public_ip.this.id
        }
      }`,
  ),
};
