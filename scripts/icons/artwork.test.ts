import { expect, test } from "vitest";
import { iconOf } from "../../src/cloud/icon";
import { drawIcons } from "./artwork";

const icons = await drawIcons();

test("every icon is an SVG that scales", () => {
  for (const [name, svg] of icons) expect(svg, name).toMatch(/^<svg[^>]* viewBox=/);
});

test.each([
  ["resource", "aws_s3_bucket", "aws/simple-storage-service"],
  ["resource", "aws_route53_zone", "aws/route-53"],
  ["resource", "aws_route_table", "aws/virtual-private-cloud"],
  ["data", "google_compute_subnetwork", "gcp/virtual-private-cloud"],
  ["resource", "google_compute_instance", "gcp/compute-engine"],
  ["resource", "azurerm_linux_virtual_machine_scale_set", "azure/vm-scale-sets"],
  ["resource", "pagerduty_service", "kind/resource"],
  ["resource", "_", "kind/resource"],
  ["variable", "variable", "kind/variable"],
] as const)("%s %s has the icon %s", (kind, type, icon) => {
  expect(iconOf(kind, type)).toBe(icon);
  expect(icons.has(icon)).toBe(true);
});
