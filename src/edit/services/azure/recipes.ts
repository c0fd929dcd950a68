import type { Snippet } from "../draft/draft";
import { type CloudRecipes, hcl, name, type Piece, type Recipe, recipe, variable } from "../draft/snippets";
import { COMPUTE } from "./compute";
import {
  commonSubnet,
  inGroup,
  namedSubnet,
  NETWORK,
  ownSubnet,
  placed,
  publicAddress,
  subnet,
  uniqueName,
} from "./network";
import { STORAGE } from "./storage";
import { SPECIALISED } from "./specialised";

/** A pool of a load balancer, with the rule that sends it one port. */
export function pool(balancer: Piece, frontend: Piece, frontPort: number, backPort: number): Snippet {
  return hcl`
    resource "azurerm_lb_backend_address_pool" "this" {
      name            = "this"
      loadbalancer_id = ${balancer}
    }

    resource "azurerm_lb_probe" "this" {
      name            = "this"
      loadbalancer_id = ${balancer}
      protocol        = "Tcp"
      port            = ${backPort}
    }

    resource "azurerm_lb_rule" "this" {
      name                           = "this"
      loadbalancer_id                = ${balancer}
      frontend_ip_configuration_name = ${frontend}
      protocol                       = "Tcp"
      frontend_port                  = ${frontPort}
      backend_port                   = ${backPort}
      backend_address_pool_ids       = [azurerm_lb_backend_address_pool.this.id]
      probe_id                       = azurerm_lb_probe.this.id
    }`;
}

function balancer(isPublic: boolean): Snippet {
  return hcl`
    ${isPublic && publicAddress()}

    resource "azurerm_lb" "this" {
      name = ${name}
      ${placed}
      sku = "Standard"

      frontend_ip_configuration {
        name = "primary"
        ${isPublic ? hcl`public_ip_address_id = azurerm_public_ip.this.id` : hcl`subnet_id = ${subnet}`}
      }
    }

    ${pool(hcl`azurerm_lb.this.id`, '"primary"', 443, 443)}`;
}

const ownAddress = (subnetId: Snippet): Snippet => hcl`
  ip_configuration {
    name                 = "primary"
    subnet_id            = ${subnetId}
    public_ip_address_id = azurerm_public_ip.this.id
  }`;

const natAssociation: Snippet = (draft) => {
  const existing = commonSubnet(draft);
  if (existing?.referrers.has("subnet_nat_gateway_association")) {
    draft.note(`${existing.address} has a NAT gateway already, so this one serves no subnet yet.`);
    return "";
  }
  return hcl`
    resource "azurerm_subnet_nat_gateway_association" "this" {
      nat_gateway_id = azurerm_nat_gateway.this.id
      subnet_id      = ${subnet}
    }`(draft);
};

export const endpointTarget = variable(
  "this_resource_id",
  "The id of the resource that the endpoint leads to.",
);

const EDGE: Record<string, Recipe> = {
  azurerm_virtual_network: NETWORK,
  "azurerm_lb/public": recipe("front", balancer(true)),
  azurerm_lb: recipe("balancer", balancer(false)),

  azurerm_application_gateway: recipe(
    "gateway",
    hcl`
      ${ownSubnet()}

      ${publicAddress()}

      resource "azurerm_application_gateway" "this" {
        name = ${name}
        ${placed}

        sku {
          name     = "Standard_v2"
          tier     = "Standard_v2"
          capacity = 1
        }

        gateway_ip_configuration {
          name      = "primary"
          subnet_id = azurerm_subnet.this.id
        }

        frontend_ip_configuration {
          name                 = "public"
          public_ip_address_id = azurerm_public_ip.this.id
        }

        frontend_port {
          name = "https"
          port = 443
        }

        ssl_certificate {
          name     = "primary"
          data     = ${variable("this_certificate", "The gateway's certificate: a PFX file, in base64.", { sensitive: true })}
          password = ${variable("this_certificate_password", "Password of the PFX file.", { sensitive: true })}
        }

        http_listener {
          name                           = "https"
          frontend_ip_configuration_name = "public"
          frontend_port_name             = "https"
          protocol                       = "Https"
          ssl_certificate_name           = "primary"
        }

        backend_address_pool {
          name = "default"
        }

        backend_http_settings {
          name                  = "default"
          protocol              = "Http"
          port                  = 8080
          cookie_based_affinity = "Disabled"
          request_timeout       = 30
        }

        request_routing_rule {
          name                       = "default"
          rule_type                  = "Basic"
          priority                   = 100
          http_listener_name         = "https"
          backend_address_pool_name  = "default"
          backend_http_settings_name = "default"
        }
      }`,
  ),

  azurerm_cdn_frontdoor_profile: recipe(
    "cdn",
    hcl`
      resource "azurerm_cdn_frontdoor_profile" "this" {
        name = ${name}
        ${inGroup}
        sku_name = "Standard_AzureFrontDoor"
      }

      resource "azurerm_cdn_frontdoor_endpoint" "this" {
        name                     = ${uniqueName}
        cdn_frontdoor_profile_id = azurerm_cdn_frontdoor_profile.this.id
      }`,
  ),

  azurerm_api_management: recipe(
    "api",
    hcl`
      resource "azurerm_api_management" "this" {
        name = ${uniqueName}
        ${placed}
        sku_name        = "Consumption_0"
        publisher_name  = ${variable("publisher_name", "The organization that publishes the APIs.")}
        publisher_email = ${variable("publisher_email", "Where API Management sends its notifications.")}
      }`,
  ),

  azurerm_firewall: recipe(
    "firewall",
    hcl`
      ${publicAddress()}

      resource "azurerm_firewall" "this" {
        name = ${name}
        ${placed}
        sku_name = "AZFW_VNet"
        sku_tier = "Standard"

        ${ownAddress(namedSubnet("AzureFirewallSubnet", "firewall"))}
      }`,
  ),

  azurerm_bastion_host: recipe(
    "bastion",
    hcl`
      ${publicAddress()}

      resource "azurerm_bastion_host" "this" {
        name = ${name}
        ${placed}

        ${ownAddress(namedSubnet("AzureBastionSubnet", "bastion_host"))}
      }`,
  ),

  azurerm_nat_gateway: recipe(
    "nat",
    hcl`
      ${publicAddress()}

      resource "azurerm_nat_gateway" "this" {
        name = ${name}
        ${placed}
      }

      resource "azurerm_nat_gateway_public_ip_association" "this" {
        nat_gateway_id       = azurerm_nat_gateway.this.id
        public_ip_address_id = azurerm_public_ip.this.id
      }

      ${natAssociation}`,
  ),

  azurerm_private_endpoint: recipe(
    "endpoint",
    hcl`
      resource "azurerm_private_endpoint" "this" {
        name = ${name}
        ${placed}
        subnet_id = ${subnet}

        private_service_connection {
          name                           = "primary"
          is_manual_connection           = false
          private_connection_resource_id = ${endpointTarget}
          subresource_names              = [${variable("this_subresource", "Which part of it, such as blob, vault or sqlServer.")}]
        }
      }`,
  ),
};

export const AZURE_RECIPES: CloudRecipes = {
  provider: { subscription_id: variable("subscription_id", "The id of the Azure subscription to build in.") },
  services: { ...COMPUTE, ...STORAGE, ...EDGE, ...SPECIALISED },
};
