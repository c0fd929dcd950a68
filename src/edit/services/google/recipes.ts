import {
  bareName,
  type CloudRecipes,
  hcl,
  inString,
  name,
  nameWithin,
  type Recipe,
  recipe,
  snakeName,
  variable,
} from "../draft/snippets";
import { COMPUTE } from "./compute";
import {
  NETWORK,
  network,
  privateServices,
  project,
  projectVariable,
  proxySubnet,
  region,
  regionVariable,
  subnet,
  subnetRegion,
} from "./network";
import { SPECIALISED } from "./specialised";

const topic = hcl`
  resource "google_pubsub_topic" "this" {
    name = ${name}
  }`;

const STORAGE: Record<string, Recipe> = {
  google_sql_database_instance: recipe(
    "database",
    hcl`
      resource "google_sql_database_instance" "this" {
        name                = ${name}
        region              = ${subnetRegion}
        database_version    = "POSTGRES_17"
        deletion_protection = true

        settings {
          edition = "ENTERPRISE"
          tier    = "db-f1-micro"

          ip_configuration {
            ipv4_enabled    = false
            private_network = ${network}
            ssl_mode        = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
          }

          backup_configuration {
            enabled = true
          }

          database_flags {
            name  = "cloudsql.iam_authentication"
            value = "on"
          }
        }

        ${privateServices}
      }`,
    "It takes connections through a Cloud SQL connector, or with a client certificate.",
  ),

  google_redis_instance: recipe(
    "cache",
    hcl`
      resource "google_redis_instance" "this" {
        name                    = ${nameWithin(40)}
        region                  = ${subnetRegion}
        tier                    = "BASIC"
        memory_size_gb          = 1
        authorized_network      = ${network}
        auth_enabled            = true
      }`,
  ),

  google_spanner_instance: recipe(
    "spanner",
    hcl`
      resource "google_spanner_instance" "this" {
        name             = ${name}
        display_name     = ${nameWithin(30)}
        config           = "regional-${inString(region)}"
        processing_units = 100
      }

      resource "google_spanner_database" "this" {
        instance = google_spanner_instance.this.name
        name     = "app"
      }`,
  ),

  google_firestore_database: recipe(
    "documents",
    hcl`
      resource "google_firestore_database" "this" {
        name                    = ${name}
        location_id             = ${region}
        type                    = "FIRESTORE_NATIVE"
        delete_protection_state = "DELETE_PROTECTION_ENABLED"
      }`,
  ),

  // The names of buckets are unique in the whole cloud, as a project's id is.
  google_storage_bucket: recipe(
    "assets",
    hcl`
      resource "google_storage_bucket" "this" {
        name                        = "${(draft) => (bareName(draft).includes(project(draft)) ? "" : `${inString(project)(draft)}-`)}${bareName}"
        location                    = ${region}
        uniform_bucket_level_access = true
        public_access_prevention    = "enforced"
      }`,
  ),

  google_bigquery_dataset: recipe(
    "analytics",
    hcl`
      resource "google_bigquery_dataset" "this" {
        dataset_id = ${snakeName}
        location   = ${region}
      }`,
  ),

  google_secret_manager_secret: recipe(
    "secret",
    hcl`
      resource "google_secret_manager_secret" "this" {
        secret_id = ${name}

        replication {
          auto {}
        }
      }`,
    "Set its value outside Terraform, so that it stays out of the state.",
  ),

  google_artifact_registry_repository: recipe(
    "images",
    hcl`
      resource "google_artifact_registry_repository" "this" {
        repository_id = ${name}
        location      = ${region}
        format        = "DOCKER"
      }`,
  ),
};

const EVENTS: Record<string, Recipe> = {
  google_pubsub_topic: recipe("events", topic),

  google_cloud_scheduler_job: recipe(
    "daily",
    hcl`
      ${topic}

      resource "google_cloud_scheduler_job" "this" {
        name     = ${name}
        region   = ${region}
        schedule = "0 6 * * *"

        pubsub_target {
          topic_name = google_pubsub_topic.this.id
          data       = base64encode("{}")
        }
      }`,
    "A job needs a target, so it came with a topic. Connect that to what should run.",
  ),
};

const EDGE: Record<string, Recipe> = {
  google_compute_network: NETWORK,

  google_compute_global_forwarding_rule: recipe(
    "front",
    hcl`
      resource "google_compute_backend_service" "this" {
        name                  = ${name}
        load_balancing_scheme = "EXTERNAL_MANAGED"
      }

      resource "google_compute_url_map" "this" {
        name            = ${name}
        default_service = google_compute_backend_service.this.id
      }

      resource "google_compute_managed_ssl_certificate" "this" {
        name = ${name}

        managed {
          domains = [${variable("this_domain", "The domain name that points at the load balancer, for its certificate.")}]
        }
      }

      resource "google_compute_target_https_proxy" "this" {
        name             = ${name}
        url_map          = google_compute_url_map.this.id
        ssl_certificates = [google_compute_managed_ssl_certificate.this.id]
      }

      resource "google_compute_global_address" "this" {
        name = ${name}
      }

      resource "google_compute_global_forwarding_rule" "this" {
        name                  = ${name}
        load_balancing_scheme = "EXTERNAL_MANAGED"
        ip_address            = google_compute_global_address.this.id
        port_range            = "443"
        target                = google_compute_target_https_proxy.this.id
      }`,
  ),

  google_compute_forwarding_rule: recipe(
    "balancer",
    hcl`
      resource "google_compute_region_backend_service" "this" {
        name                  = ${name}
        region                = ${subnetRegion}
        load_balancing_scheme = "INTERNAL_MANAGED"
        protocol              = "HTTP"
      }

      resource "google_compute_region_url_map" "this" {
        name            = ${name}
        region          = ${subnetRegion}
        default_service = google_compute_region_backend_service.this.id
      }

      resource "google_compute_region_target_http_proxy" "this" {
        name    = ${name}
        region  = ${subnetRegion}
        url_map = google_compute_region_url_map.this.id
      }

      resource "google_compute_forwarding_rule" "this" {
        name                  = ${name}
        region                = ${subnetRegion}
        load_balancing_scheme = "INTERNAL_MANAGED"
        network               = ${network}
        subnetwork            = ${subnet}
        port_range            = "80"
        target                = google_compute_region_target_http_proxy.this.id

        depends_on = [${proxySubnet}]
      }`,
  ),

  google_compute_router_nat: recipe(
    "nat",
    hcl`
      resource "google_compute_router" "this" {
        name    = ${name}
        network = ${network}
        region  = ${subnetRegion}
      }

      resource "google_compute_router_nat" "this" {
        name                               = ${name}
        router                             = google_compute_router.this.name
        region                             = google_compute_router.this.region
        nat_ip_allocate_option             = "AUTO_ONLY"
        source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
      }`,
  ),

  google_dns_managed_zone: recipe(
    "dns",
    hcl`
      resource "google_dns_managed_zone" "this" {
        name     = ${name}
        dns_name = "${inString(variable("this_domain", "The zone's domain, such as example.com."))}."

        dnssec_config {
          state = "on"
        }
      }`,
  ),
};

export const GOOGLE_RECIPES: CloudRecipes = {
  provider: { project: projectVariable, region: regionVariable },
  services: { ...COMPUTE, ...STORAGE, ...EVENTS, ...EDGE, ...SPECIALISED },
};
