/** Services that fewer designs have. */
import { hcl, name, nameWithin, type Recipe, recipe, variable } from "../draft/snippets";
import { network, privateServices, region, subnet, subnetRegion, zone } from "./network";

export const SPECIALISED: Record<string, Recipe> = {
  google_alloydb_cluster: recipe(
    "alloydb",
    hcl`
      resource "google_alloydb_cluster" "this" {
        cluster_id = ${name}
        location   = ${subnetRegion}

        network_config {
          network = ${network}
        }

        initial_user {
          password = ${variable("this_password", "Password of the database's administrator.", { sensitive: true })}
        }

        ${privateServices}
      }

      resource "google_alloydb_instance" "this" {
        cluster       = google_alloydb_cluster.this.name
        instance_id   = ${name}
        instance_type = "PRIMARY"

        machine_config {
          cpu_count = 2
        }
      }`,
  ),

  google_bigtable_instance: recipe(
    "bigtable",
    hcl`
      resource "google_bigtable_instance" "this" {
        name = ${nameWithin(33)}

        cluster {
          cluster_id = ${nameWithin(30)}
          zone       = ${zone}
          num_nodes  = 1
        }
      }`,
  ),

  google_filestore_instance: recipe(
    "files",
    hcl`
      resource "google_filestore_instance" "this" {
        name     = ${name}
        location = ${zone}
        tier     = "BASIC_HDD"

        file_shares {
          name        = "share"
          capacity_gb = 1024
        }

        networks {
          network = basename(${network})
          modes   = ["MODE_IPV4"]
        }
      }`,
  ),

  google_cloud_tasks_queue: recipe(
    "tasks",
    hcl`
      resource "google_cloud_tasks_queue" "this" {
        name     = ${name}
        location = ${region}
      }`,
  ),

  google_managed_kafka_cluster: recipe(
    "kafka",
    hcl`
      resource "google_managed_kafka_cluster" "this" {
        cluster_id = ${name}
        location   = ${subnetRegion}

        capacity_config {
          vcpu_count   = 3
          memory_bytes = 3221225472
        }

        gcp_config {
          access_config {
            network_configs {
              subnet = ${subnet}
            }
          }
        }
      }`,
  ),

  google_compute_ha_vpn_gateway: recipe(
    "vpn",
    hcl`
      resource "google_compute_ha_vpn_gateway" "this" {
        name    = ${name}
        region  = ${subnetRegion}
        network = ${network}
      }`,
  ),
};
