import {
  hcl,
  name,
  nameWithin,
  namePrefix,
  type Recipe,
  recipe,
  service,
  slug,
  variable,
} from "../draft/snippets";
import { account, network, project, region, subnet, subnetRegion, zone } from "./network";

const machine = hcl`
  network_interface {
    subnetwork = ${subnet}
  }

  service_account {
    email  = google_service_account.this.email
    scopes = ["cloud-platform"]
  }

  shielded_instance_config {
    enable_secure_boot          = true
    enable_vtpm                 = true
    enable_integrity_monitoring = true
  }

  metadata = {
    enable-oslogin         = "TRUE"
    block-project-ssh-keys = "TRUE"
  }`;

const template = hcl`
  ${account}

  resource "google_compute_instance_template" "this" {
    name_prefix  = ${namePrefix}
    machine_type = "e2-small"
    region       = ${subnetRegion}
    tags         = ["${slug}"]

    disk {
      source_image = "debian-cloud/debian-12"
    }

    ${machine}

    lifecycle {
      create_before_destroy = true
    }
  }`;

const image = variable("this_image", "The container image to run, with its tag.");
const sourceBucket = variable("source_bucket", "The bucket that holds the functions' code.");
const sourceArchive = variable(
  "this_archive",
  "The name of the zip file, in the source bucket, with the function's code.",
);

const CLOUD_RUN = recipe(
  "app",
  hcl`
    ${account}

    resource "google_cloud_run_v2_service" "this" {
      name     = ${nameWithin(49)}
      location = ${region}
      ingress  = "INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER"

      template {
        service_account = google_service_account.this.email

        scaling {
          max_instance_count = 4
        }

        containers {
          image = ${image}
        }
      }
    }`,
);

const triggered = service("google_cloud_run_v2_service", CLOUD_RUN);

export const COMPUTE: Record<string, Recipe> = {
  google_compute_instance: recipe(
    "server",
    hcl`
      ${account}

      resource "google_compute_instance" "this" {
        name         = ${name}
        machine_type = "e2-small"
        zone         = ${zone}
        tags         = ["${slug}"]

        boot_disk {
          initialize_params {
            image = "debian-cloud/debian-12"
          }
        }

        ${machine}
      }`,
  ),

  google_compute_instance_from_template: recipe(
    "worker",
    hcl`
      ${template}

      resource "google_compute_instance_from_template" "this" {
        name                     = ${name}
        zone                     = ${zone}
        source_instance_template = google_compute_instance_template.this.self_link_unique
      }`,
  ),

  google_compute_region_instance_group_manager: recipe(
    "web",
    hcl`
      ${template}

      resource "google_compute_region_instance_group_manager" "this" {
        name               = ${name}
        base_instance_name = ${name}
        region             = ${subnetRegion}
        target_size        = 2

        version {
          instance_template = google_compute_instance_template.this.id
        }

        named_port {
          name = "http"
          port = 8080
        }
      }`,
  ),

  google_container_cluster: recipe(
    "kubernetes",
    hcl`
      ${account}

      resource "google_project_iam_member" "this" {
        project = ${project}
        role    = "roles/container.defaultNodeServiceAccount"
        member  = google_service_account.this.member
      }

      resource "google_container_cluster" "this" {
        name             = ${nameWithin(40)}
        location         = ${subnetRegion}
        network          = ${network}
        subnetwork       = ${subnet}
        enable_autopilot = true

        cluster_autoscaling {
          auto_provisioning_defaults {
            service_account = google_service_account.this.email
          }
        }

        private_cluster_config {
          enable_private_nodes    = true
          enable_private_endpoint = true
        }

        master_authorized_networks_config {
          cidr_blocks {
            cidr_block   = "10.0.0.0/8"
            display_name = "Private addresses"
          }
        }

        ip_allocation_policy {}
      }`,
  ),

  google_cloud_run_v2_service: CLOUD_RUN,

  google_cloud_run_service: recipe(
    "service",
    hcl`
      ${account}

      resource "google_cloud_run_service" "this" {
        name     = ${nameWithin(49)}
        location = ${region}

        template {
          spec {
            service_account_name = google_service_account.this.email

            containers {
              image = ${image}
            }
          }
        }
      }`,
  ),

  google_cloud_run_v2_job: recipe(
    "job",
    hcl`
      ${account}

      resource "google_cloud_run_v2_job" "this" {
        name     = ${name}
        location = ${region}

        template {
          template {
            service_account = google_service_account.this.email

            containers {
              image = ${image}
            }
          }
        }
      }`,
  ),

  google_cloudfunctions2_function: recipe(
    "function",
    hcl`
      ${account}

      resource "google_cloudfunctions2_function" "this" {
        name     = ${name}
        location = ${region}

        build_config {
          runtime     = "nodejs22"
          entry_point = "handler"

          source {
            storage_source {
              bucket = ${sourceBucket}
              object = ${sourceArchive}
            }
          }
        }

        service_config {
          service_account_email = google_service_account.this.email
          available_memory      = "256M"
          max_instance_count    = 4
          ingress_settings      = "ALLOW_INTERNAL_AND_GCLB"
        }
      }`,
  ),

  google_cloudfunctions_function: recipe(
    "handler",
    hcl`
      ${account}

      resource "google_cloudfunctions_function" "this" {
        name                  = ${name}
        region                = ${region}
        runtime               = "nodejs22"
        entry_point           = "handler"
        source_archive_bucket = ${sourceBucket}
        source_archive_object = ${sourceArchive}
        service_account_email = google_service_account.this.email
        trigger_http          = true
        ingress_settings      = "ALLOW_INTERNAL_AND_GCLB"
      }`,
  ),

  google_workflows_workflow: recipe(
    "workflow",
    hcl`
      ${account}

      resource "google_workflows_workflow" "this" {
        name            = ${name}
        region          = ${region}
        service_account = google_service_account.this.id

        source_contents = yamlencode({
          main = {
            steps = [{ finish = { return = "Done" } }]
          }
        })
      }`,
  ),

  google_eventarc_trigger: recipe(
    "trigger",
    hcl`
      ${account}

      resource "google_cloud_run_v2_service_iam_member" "this" {
        name     = ${triggered}.name
        location = ${triggered}.location
        role     = "roles/run.invoker"
        member   = google_service_account.this.member
      }

      resource "google_eventarc_trigger" "this" {
        name            = ${name}
        location        = ${triggered}.location
        service_account = google_service_account.this.email

        matching_criteria {
          attribute = "type"
          value     = "google.cloud.pubsub.topic.v1.messagePublished"
        }

        destination {
          cloud_run_service {
            service = ${triggered}.name
            region  = ${triggered}.location
          }
        }
      }`,
  ),
};
