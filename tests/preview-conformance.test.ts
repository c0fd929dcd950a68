import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { judge } from "../scripts/conformance/preview/compare";
import { isSubject, prepare } from "../scripts/conformance/preview/subjects";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { withFiles } from "../scripts/toolchain/terraform";

const GOOGLE = {
  "root/main.tf": `
    variable "project_id" { type = string }
    variable "tier" {
      type = string
      validation {
        condition     = contains(["staging", "production"], var.tier)
        error_message = "Unknown tier."
      }
    }
    data "google_compute_zones" "available" {}

    module "network" {
      source   = "example/network/google"
      version  = "~> 2.1"
      for_each = { front = "10.1.0.0/16", back = "10.2.0.0/16" }
      name     = "\${var.tier}-\${each.key}"
      range    = each.value
      groups   = { web = { size = 2, private = false }, jobs = {} }
    }

    resource "google_compute_instance" "web" {
      count        = length(data.google_compute_zones.available.names)
      project      = var.project_id
      name         = format("web-%02d", count.index)
      zone         = data.google_compute_zones.available.names[count.index]
      machine_type = try({ production = "n2-standard-4" }[var.tier], "e2-small")
      tags         = ["web", var.tier, "web"]
      labels       = merge({ tier = var.tier }, { position = count.index })
      metadata_startup_script = templatefile("\${path.module}/scripts/start.sh.tftpl", {
        ranges = module.network["back"].ranges
      })
      boot_disk {
        initialize_params { image = "debian-12" }
      }
      network_interface { subnetwork = element(module.network["front"].subnets, count.index) }
    }`,
  "root/scripts/start.sh.tftpl": "#!/bin/sh\n%{ for range in ranges ~}\nallow ${range}\n%{ endfor ~}\n",
  "terraform-google-network/main.tf": `
    variable "name" {}
    variable "range" {}
    variable "groups" {
      type = map(object({ size = optional(number, 1), private = optional(bool, true) }))
    }
    locals {
      subnets = flatten([
        for name, group in var.groups : [for i in range(group.size) : merge(group, { key = "\${name}-\${i}" })]
      ])
    }
    resource "google_compute_network" "this" { name = var.name }
    resource "google_compute_subnetwork" "this" {
      for_each                 = { for i, subnet in local.subnets : subnet.key => merge(subnet, { number = i }) }
      name                     = "\${google_compute_network.this.name}-\${each.key}"
      network                  = google_compute_network.this.id
      ip_cidr_range            = cidrsubnet(var.range, 8, each.value.number)
      private_ip_google_access = each.value.private
    }
    output "subnets" { value = values(google_compute_subnetwork.this)[*].id }
    output "ranges" { value = [for subnet in google_compute_subnetwork.this : subnet.ip_cidr_range] }`,
};

const AZURE = {
  "root/main.tf": `
    variable "location" {}
    variable "admin_password" { sensitive = true }
    data "azurerm_resource_group" "network" { name = "network" }
    data "azurerm_resource_group" "storage" { name = "storage" }

    resource "azurerm_network_security_group" "web" {
      name                = "web"
      location            = var.location
      resource_group_name = data.azurerm_resource_group.network.name
      tags                = data.azurerm_resource_group.network.tags
      dynamic "security_rule" {
        for_each = [443, 80]
        content {
          name                   = "port-\${security_rule.value}"
          priority               = 100 + security_rule.key
          direction              = "Inbound"
          access                 = "Allow"
          protocol               = "Tcp"
          destination_port_range = security_rule.value
        }
      }
    }

    resource "azurerm_mssql_server" "main" {
      name                         = "main"
      version                      = "12.0"
      location                     = var.location
      resource_group_name          = data.azurerm_resource_group.storage.name
      tags                         = data.azurerm_resource_group.storage.tags
      administrator_login          = "operator"
      administrator_login_password = var.admin_password
    }`,
};

// Only Linux can take the network away from Terraform.
describe.skipIf(process.platform !== "linux" || toolsMissing([release("google"), release("azurerm")]))(
  "the preview and Terraform's mocked plan",
  () => {
    it.each([
      {
        name: "repeated modules, optional attributes and a template",
        files: GOOGLE,
        instances: 11,
        values: 50,
      },
      { name: "dynamic blocks, overridden data and a secret", files: AZURE, instances: 2, values: 24 },
    ])("agree on $name", ({ files, instances, values }) =>
      withFiles(files, async (dir) => {
        const root = { name: "root", dir: join(dir, "root") };
        const subject = await prepare(root, { checkouts: [dir], cacheDir: join(dir, "cache") });
        if (!isSubject(subject)) throw new Error(subject.reason);
        const { findings, ...addresses } = await judge(subject);
        expect(addresses).toEqual({ matched: instances, missing: [], extra: [] });
        expect(findings.filter(({ verdict }) => verdict !== "same" && verdict !== "sensitive")).toEqual([]);
        expect(findings.filter(({ verdict }) => verdict === "same")).toHaveLength(values);
      }),
    );
  },
);
