import type { Snippet } from "../draft/draft";
import {
  hcl,
  name,
  nameWithin,
  nameWith,
  type Recipe,
  recipe,
  service,
  shared,
  since,
  slug,
  variable,
} from "../draft/snippets";
import { identity, inGroup, ownSubnet, placed, securityGroup, subnet, uniqueName } from "./network";
import { LOGS, storageAccount } from "./storage";

const sshKey = variable("admin_ssh_public_key", "The public SSH key of the machines' administrator.");

const ubuntu = (type: string): Snippet => hcl`
  ${type} {
    publisher = "Canonical"
    offer     = "ubuntu-24_04-lts"
    sku       = "server"
    version   = "latest"
  }`;

const linux = hcl`
  admin_ssh_key {
    username   = "azureuser"
    public_key = ${sshKey}
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "StandardSSD_LRS"
  }

  ${ubuntu("source_image_reference")}`;

const networkInterface = hcl`
  ${securityGroup}

  resource "azurerm_network_interface" "this" {
    name = ${name}
    ${placed}

    ip_configuration {
      name                          = "primary"
      subnet_id                     = ${subnet}
      private_ip_address_allocation = "Dynamic"
    }
  }

  resource "azurerm_network_interface_security_group_association" "this" {
    network_interface_id      = azurerm_network_interface.this.id
    network_security_group_id = azurerm_network_security_group.this.id
  }`;

const plan = hcl`
  resource "azurerm_service_plan" "this" {
    name = ${name}
    ${placed}
    os_type  = "Linux"
    sku_name = "B1"
  }`;

const image = variable("this_image", "The container image to run, with its tag.");

const containerEnvironment = shared(
  "azurerm_container_app_environment",
  "containers",
  hcl`
    resource "azurerm_container_app_environment" "this" {
      name = ${name}
      ${placed}
      log_analytics_workspace_id = ${service("azurerm_log_analytics_workspace", LOGS)}.id
    }`,
);

export const COMPUTE: Record<string, Recipe> = {
  azurerm_linux_virtual_machine: recipe(
    "server",
    hcl`
      ${networkInterface}

      resource "azurerm_linux_virtual_machine" "this" {
        name = ${name}
        ${placed}
        size                  = "Standard_B2s"
        admin_username        = "azureuser"
        network_interface_ids = [azurerm_network_interface.this.id]

        ${linux}
      }`,
  ),

  azurerm_virtual_machine: recipe(
    "machine",
    hcl`
      ${networkInterface}

      resource "azurerm_virtual_machine" "this" {
        name = ${name}
        ${placed}
        vm_size               = "Standard_B2s"
        network_interface_ids = [azurerm_network_interface.this.id]

        ${ubuntu("storage_image_reference")}

        storage_os_disk {
          name              = ${name}
          create_option     = "FromImage"
          managed_disk_type = "StandardSSD_LRS"
        }

        os_profile {
          computer_name  = "${slug}"
          admin_username = "azureuser"
        }

        os_profile_linux_config {
          disable_password_authentication = true

          ssh_keys {
            path     = "/home/azureuser/.ssh/authorized_keys"
            key_data = ${sshKey}
          }
        }
      }`,
  ),

  azurerm_linux_virtual_machine_scale_set: recipe(
    "web",
    hcl`
      ${securityGroup}

      resource "azurerm_linux_virtual_machine_scale_set" "this" {
        name = ${name}
        ${placed}
        sku            = "Standard_B2s"
        instances      = 2
        admin_username = "azureuser"

        ${linux}

        network_interface {
          name                      = "primary"
          primary                   = true
          network_security_group_id = azurerm_network_security_group.this.id

          ip_configuration {
            name      = "primary"
            primary   = true
            subnet_id = ${subnet}
          }
        }
      }`,
  ),

  azurerm_kubernetes_cluster: recipe(
    "kubernetes",
    hcl`
      ${ownSubnet()}

      ${identity}

      resource "azurerm_role_assignment" "this" {
        scope                = azurerm_subnet.this.id
        role_definition_name = "Network Contributor"
        principal_id         = azurerm_user_assigned_identity.this.principal_id
      }

      resource "azurerm_user_assigned_identity" "this_nodes" {
        name = ${nameWith("-nodes")}
        ${placed}
      }

      resource "azurerm_role_assignment" "this_nodes" {
        scope                = azurerm_user_assigned_identity.this_nodes.id
        role_definition_name = "Managed Identity Operator"
        principal_id         = azurerm_user_assigned_identity.this.principal_id
      }

      resource "azurerm_kubernetes_cluster" "this" {
        name = ${name}
        ${placed}
        dns_prefix                        = "${slug}"
        private_cluster_enabled           = true
        role_based_access_control_enabled = true

        default_node_pool {
          name           = "system"
          vm_size        = "Standard_D2s_v5"
          node_count     = 2
          vnet_subnet_id = azurerm_subnet.this.id
        }

        identity {
          type         = "UserAssigned"
          identity_ids = [azurerm_user_assigned_identity.this.id]
        }

        kubelet_identity {
          client_id                 = azurerm_user_assigned_identity.this_nodes.client_id
          object_id                 = azurerm_user_assigned_identity.this_nodes.principal_id
          user_assigned_identity_id = azurerm_user_assigned_identity.this_nodes.id
        }

        network_profile {
          network_plugin = "azure"
          network_policy = "azure"
          service_cidr   = "172.20.0.0/16"
          dns_service_ip = "172.20.0.10"
        }

        depends_on = [azurerm_role_assignment.this, azurerm_role_assignment.this_nodes]
      }`,
  ),

  azurerm_linux_web_app: recipe(
    "site",
    hcl`
      ${plan}

      resource "azurerm_linux_web_app" "this" {
        name = ${uniqueName}
        ${placed}
        service_plan_id               = azurerm_service_plan.this.id
        https_only                    = true
        ${since(4, "public_network_access_enabled = false")}

        site_config {
          minimum_tls_version = "1.2"

          application_stack {
            node_version = "${since(4, "22-lts", "18-lts")}"
          }
        }
      }`,
  ),

  azurerm_linux_function_app: recipe(
    "function",
    hcl`
      ${plan}

      ${ownSubnet({ delegate: "Microsoft.Web/serverFarms" })}

      ${storageAccount(hcl`azurerm_subnet.this.id`)}

      resource "azurerm_linux_function_app" "this" {
        name = ${uniqueName}
        ${placed}
        service_plan_id               = azurerm_service_plan.this.id
        storage_account_name          = azurerm_storage_account.this.name
        storage_account_access_key    = azurerm_storage_account.this.primary_access_key
        virtual_network_subnet_id     = azurerm_subnet.this.id
        https_only                    = true
        ${since(4, "public_network_access_enabled = false")}

        site_config {
          always_on           = true
          minimum_tls_version = "1.2"

          application_stack {
            node_version = "${since(4, "22", "18")}"
          }
        }
      }`,
  ),

  azurerm_container_app: recipe(
    "app",
    hcl`
      resource "azurerm_container_app" "this" {
        name = ${nameWithin(32)}
        ${inGroup}
        container_app_environment_id = ${containerEnvironment}.id
        revision_mode                = "Single"

        template {
          max_replicas = 4

          container {
            name   = "app"
            image  = ${image}
            cpu    = 0.25
            memory = "0.5Gi"
          }
        }

        ingress {
          external_enabled = false
          target_port      = 8080

          traffic_weight {
            latest_revision = true
            percentage      = 100
          }
        }
      }`,
  ),

  azurerm_container_group: recipe(
    "task",
    hcl`
      ${ownSubnet({ delegate: "Microsoft.ContainerInstance/containerGroups" })}

      resource "azurerm_container_group" "this" {
        name = ${name}
        ${placed}
        os_type         = "Linux"
        ip_address_type = "Private"
        subnet_ids      = [azurerm_subnet.this.id]

        container {
          name   = "app"
          image  = ${image}
          cpu    = 0.5
          memory = 1

          ports {
            port = 8080
          }
        }
      }`,
  ),
};
