// What Terraform accepts and Google then rejects, or doesn't carry out.
import { expect, test } from "vitest";
import {
  blocksOf,
  connect,
  designOf,
  edited,
  flowsOf,
  offerCautions,
} from "../../../../tests/support/designs";

const project = (more = "") =>
  `
  resource "google_compute_instance" "a_machine_whose_name_says_what_it_is_for" {
    network_interface {
      network = "default"
    }
  }
  resource "google_storage_bucket" "a" {
    location = "EU"
  }
  resource "google_storage_bucket" "b" {}
  resource "google_pubsub_topic" "news" {}
  resource "google_pubsub_topic" "other" {
    project = "elsewhere"
  }
  resource "google_service_account" "app" {}
  resource "google_cloud_run_v2_service" "app" {
    template {
      service_account = google_service_account.app.email
    }
  }
  ${more}`.trimEnd();
const MACHINE = "google_compute_instance.a_machine_whose_name_says_what_it_is_for";
const APP = "google_cloud_run_v2_service.app";

test("a machine may be stopped to get its account, whose id fits", async () => {
  const connected = await connect(await designOf(project()), MACHINE, "google_storage_bucket.a");
  expect(blocksOf(connected, MACHINE)[0]).toContain("allow_stopping_for_update = true");
  expect(/account_id += "(.*)"/.exec(connected.files["main.tf"]!)![1]!.length).toBeLessThanOrEqual(30);
});

test("scopes that would void a role are named", async () => {
  const design = await designOf(
    project().replace(
      "network_interface",
      'service_account {\n scopes = ["logging-write"]\n}\nnetwork_interface',
    ),
  );
  expect(offerCautions(design, MACHINE, "google_storage_bucket.a")).toContain("cloud-platform");
});

test("a role is given in the project of its resource", async () => {
  const connected = await connect(
    await designOf(project('resource "google_pubsub_topic" "third" {}')),
    APP,
    "google_pubsub_topic.other",
  );
  expect(blocksOf(connected, "google_pubsub_topic_iam_member")[0]).toContain(
    "project = google_pubsub_topic.other.project",
  );
});

test("a binding or a policy, which would remove a separate member, takes it in", async () => {
  const design = await designOf(
    project(`resource "google_storage_bucket_iam_binding" "a" {
    bucket  = google_storage_bucket.a.name
    role    = "roles/storage.objectViewer"
    members = ["group:team@example.com"]
  }
  data "google_iam_policy" "b" {
    binding {
      role    = "roles/storage.admin"
      members = ["group:team@example.com"]
    }
  }
  resource "google_storage_bucket_iam_policy" "b" {
    bucket      = google_storage_bucket.b.name
    policy_data = data.google_iam_policy.b.policy_data
  }`),
  );
  for (const bucket of ["google_storage_bucket.a", "google_storage_bucket.b"]) {
    const connected = await connect(design, APP, bucket);
    expect(connected.files["main.tf"]).not.toContain("iam_member");
    expect(flowsOf(connected)).toEqual([`access:${APP}->${bucket} read`]);
    expect((await connected.deleteFlow(`access:${APP}->${bucket}`)).files).toEqual(design.files);
  }
});

test.each([
  ["google_storage_bucket.a", "google_storage_bucket.b", "google_pubsub_topic.news", 1],
  // Each subscription signs with an account of its own.
  ["google_pubsub_topic.news", "google_pubsub_topic.other", APP, 2],
])(
  "%s and %s trigger %s with %i members, which go with the last that needs them",
  async (first, second, to, count) => {
    const before = await designOf(project());
    const both = await connect(await connect(before, first, to, /^Trigger/), second, to, /^Trigger/);
    const one = await both.deleteFlow(`event:${first}->${to}`);
    expect([both, one].map(({ files }) => files["main.tf"]!.match(/iam_member" /g)?.length)).toEqual([
      count,
      1,
    ]);
    expect((await one.deleteFlow(`event:${second}->${to}`)).files["main.tf"]).toBe(before.files["main.tf"]);
  },
);

test("a trigger is where its bucket is", async () => {
  const design = await designOf(project(), "google_cloudfunctions2_function");
  const connected = await connect(design, "google_storage_bucket.a", design.added, /^Trigger/);
  expect(blocksOf(connected, design.added)[0]).toContain(
    "trigger_region = lower(google_storage_bucket.a.location)",
  );
});

test("closing a service to the internet leaves its balancer the way in", async () => {
  const balancer = "google_compute_global_forwarding_rule.front";
  const before = await designOf("", "google_cloud_run_v2_service", "google_compute_global_forwarding_rule");
  const behind = await connect(before, balancer, APP);
  const open = await connect(behind, "internet", APP);
  expect(open.files["main.tf"]!.match(/allUsers/g)).toHaveLength(1);
  expect((await open.deleteFlow(`traffic:internet->${APP}`)).files).toEqual(behind.files);
  expect((await behind.deleteFlow(`traffic:${balancer}->${APP}`)).files).toEqual(before.files);
  const internal = await edited(before, "INTERNAL_LOAD_BALANCER", "INTERNAL_ONLY");
  expect((await connect(internal, balancer, APP)).files["main.tf"]).toContain("INTERNAL_LOAD_BALANCER");
});

test("a machine is in one instance group, however many balancers it has", async () => {
  const id = "google_compute_global_forwarding_rule";
  const design = await designOf("", "google_compute_instance", id, id);
  const first = await connect(design, `${id}.front`, "google_compute_instance.server");
  const both = await connect(first, `${id}.front_2`, "google_compute_instance.server");
  expect(blocksOf(both, "google_compute_instance_group")).toHaveLength(1);
  expect(flowsOf(await both.deleteFlow(`traffic:${id}.front->google_compute_instance.server`))).toContain(
    `traffic:${id}.front_2->google_compute_instance.server 8080`,
  );
});

test("a service joins a subnet of its own region", async () => {
  const design = await edited(
    await designOf("", "google_compute_instance", "google_redis_instance", "google_cloud_run_v2_service"),
    /location = var\.region/,
    'location = "europe-west1"',
  );
  await expect(connect(design, APP, "google_redis_instance.cache")).rejects.toThrow(
    "no subnet in europe-west1",
  );
});

test("a new tag is none that a firewall rule has", async () => {
  const design = await designOf(`
    resource "google_compute_firewall" "ssh" {
      network       = "default"
      source_ranges = ["0.0.0.0/0"]
      target_tags   = ["web"]
      allow {
        protocol = "tcp"
        ports    = ["22"]
      }
    }
    resource "google_compute_instance" "web" {
      network_interface {
        network = "default"
      }
    }`);
  const connected = await connect(design, "internet", "google_compute_instance.web");
  expect(blocksOf(connected, "google_compute_instance.web")[0]).toContain('tags = ["web-own"]');
});

test("a topic that pushes to a service doesn't get that service's roles", async () => {
  const reading = await connect(await designOf(project()), APP, "google_storage_bucket.a", /read a$/);
  const pushing = await connect(reading, "google_pubsub_topic.news", APP, /^Trigger/);
  expect(flowsOf(pushing).filter((flow) => flow.includes("google_storage_bucket.a"))).toEqual(
    flowsOf(reading),
  );
  expect((await pushing.deleteFlow(`event:google_pubsub_topic.news->${APP}`)).files).toEqual(reading.files);
});
