import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { hintsFor } from "./hints";
import { subjectOf } from "./subjects";

function hintsAt(type, path, text = "") {
  const subject = subjectOf({ type }, path);
  return subject ? hintsFor(subject, contextOf(text).module) : [];
}

test.each([
  ["aws_instance", ["instance_type"], "t3.micro", "2 vCPU · 1 GiB"],
  ["aws_eks_node_group", ["instance_types", 0], "m5.2xlarge", "8 vCPU · 32 GiB"],
  ["aws", ["region"], "eu-west-1", "Ireland"],
  ["aws_subnet", ["availability_zone"], "ca-central-1d", "Montreal"],
  ["google_compute_instance", ["machine_type"], "n1-highcpu-8", "8 vCPU · 7.2 GiB"],
  ["google-beta", ["zone"], "us-central1-f", "Iowa"],
  [
    "google_compute_instance",
    ["boot_disk", 0, "initialize_params", 0, "image"],
    "debian-cloud/debian-12",
    "Debian 12",
  ],
  ["azurerm_linux_virtual_machine", ["size"], "Standard_D4s_v5", "4 vCPU · 16 GiB"],
  ["azurerm_resource_group", ["location"], "westeurope", "West Europe"],
  ["azurerm_linux_virtual_machine", ["source_image_reference", 0, "sku"], "22_04-lts-gen2", "Ubuntu 22.04"],
])("%s offers for %j the value %s", (type, path, value, detail) => {
  const hints = hintsAt(type, path);
  expect(hints).toContainEqual({ value, detail });
  expect(new Set(hints.map((hint) => hint.value)).size).toBe(hints.length);
});

test("the zones of the provider's region come first", () => {
  const [first] = hintsAt("aws_subnet", ["availability_zone"], 'provider "aws" {\n  region = "eu-west-2"\n}');
  expect(first.value).toBe("eu-west-2a");
});

test.each([
  ["aws_sagemaker_notebook_instance", ["instance_type"]],
  ["google_compute_disk", ["size"]],
  ["google_cloud_run_v2_service", ["template", 0, "containers", 0, "image"]],
  ["incus_instance", ["image"]],
])("%s offers nothing for %j", (type, path) => {
  expect(subjectOf({ type }, path)).toBeUndefined();
});
