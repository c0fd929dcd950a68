import { hclErrors, typeScriptErrors } from "../scripts/conformance/cdktf/download";
import { toolsMissing } from "../scripts/toolchain/install";
import { headerOf } from "./support/canvas";
import { InspectorPage } from "./support/inspector";
import { addFromPalette, download, node } from "./support/project";
import { browserStore, expectStatus } from "./support/storage";
import { expect, test } from "./support/test";

test.skip(toolsMissing(), "Terraform is not installed.");
// The first run on a machine generates the providers' bindings.
test.setTimeout(900_000);

/** Starts an empty project on one version of a provider. */
async function start(page, name, constraint) {
  await page.goto("./");
  const inspector = new InspectorPage(page);
  await inspector.show("Settings");
  await inspector.region.getByLabel("Add a provider").click();
  await inspector.option(`hashicorp/${name}`).click();
  await inspector.box(`required_providers.0.${name}.version`).fill(constraint);
  return inspector;
}

async function add(inspector, type, values = {}) {
  await addFromPalette(inspector.page, type);
  await expect(inspector.region.getByRole("link", { name: type, exact: true })).toBeVisible();
  await inspector.fill(values);
}

/** Drags an edge between two cards. Where the app asks which argument is meant, it takes the first that fits. */
async function connect(page, from, to, argument = /./) {
  await page.getByRole("button", { name: /^(Zoom to fit|Fit)/ }).click();
  const written = async () => {
    const text = JSON.stringify(await browserStore(page));
    return text.split(new RegExp(`(?:${from}|${to})\\.main\\.`)).length;
  };
  await expectStatus(page, "Saved");
  const before = await written();
  await node(page, `${from}.main`).hover({ position: { x: 20, y: 10 } });
  await node(page, `${from}.main`).locator(".react-flow__handle.source").hover();
  await page.mouse.down();
  // Nearer the card's top, the pointer may be where the canvas scrolls after it.
  const { x, y } = await headerOf(page, `${to}.main`);
  await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
  const chooser = page.getByRole("dialog", { name: "Choose the reference" });
  await expect.poll(async () => (await chooser.isVisible()) || (await written()) > before).toBe(true);
  if (await chooser.isVisible()) await chooser.getByRole("option", { name: argument }).first().click();
}

async function expectValidExports(page, patterns) {
  const hcl = await download(page, "Terraform (HCL)");
  const typeScript = await download(page, "CDKTF (TypeScript)");
  for (const pattern of patterns) expect(Object.values(hcl).join("\n")).toMatch(pattern);
  expect(await hclErrors(hcl)).toEqual([]);
  expect(await typeScriptErrors(typeScript)).toEqual([]);
}

test("a Google instance with its network, subnetwork and disk", async ({ page }) => {
  const inspector = await start(page, "google", "6.36.0");
  await add(inspector, "google_compute_network", { name: "net", auto_create_subnetworks: "false" });
  await add(inspector, "google_compute_subnetwork", { name: "sub", ip_cidr_range: "10.0.1.0/24" });
  await add(inspector, "google_compute_disk", { name: "data", size: "50" });
  await add(inspector, "google_compute_instance", {
    name: "web",
    machine_type: "e2-medium",
    "boot_disk.0.initialize_params.0.image": "debian-cloud/debian-12",
    "boot_disk.0.initialize_params.0.source_image_encryption_key.0.kms_key_self_link":
      "projects/p/locations/global/keyRings/r/cryptoKeys/k",
    "scheduling.0.automatic_restart": "true",
    "service_account.0.scopes": ["cloud-platform"],
    "shielded_instance_config.0.enable_secure_boot": "true",
    labels: { team: "web", stage: "test" },
    tags: ["http", "ssh"],
  });
  await inspector.add("access_config", "network_interface.0");
  await inspector.add("network_interface");
  await connect(page, "google_compute_instance", "google_compute_network");
  await connect(page, "google_compute_subnetwork", "google_compute_network");
  await connect(page, "google_compute_instance", "google_compute_subnetwork", /network_interface\.1/);
  await connect(page, "google_compute_disk", "google_compute_instance", /attached_disk/);
  await expectValidExports(page, [
    /network_interface \{[^]*access_config \{\}[^]*network_interface \{/,
    /subnetwork += google_compute_subnetwork\.main\./,
    /network_interface \{\s+network += google_compute_network\.main\./,
    /attached_disk \{\s+source = google_compute_disk\.main\./,
    /tags += \["http", "ssh"\]/,
  ]);
});

test("an AWS instance with disks, a subnet and a security group", { tag: "@slow" }, async ({ page }) => {
  const inspector = await start(page, "aws", "~> 6.0");
  await add(inspector, "aws_vpc", { cidr_block: "10.0.0.0/16" });
  await add(inspector, "aws_subnet", { cidr_block: "10.0.1.0/24" });
  await add(inspector, "aws_security_group", { name: "web" });
  for (const [index, port] of ["80", "443"].entries()) {
    await inspector.add("ingress");
    await inspector.fill({
      [`ingress.${index}.from_port`]: port,
      [`ingress.${index}.to_port`]: port,
      [`ingress.${index}.protocol`]: "tcp",
      [`ingress.${index}.cidr_blocks`]: ["10.0.0.0/8"],
    });
  }
  await add(inspector, "aws_instance", {
    ami: "ami-0123456789abcdef0",
    instance_type: "t3.micro",
    "root_block_device.0.volume_size": "20",
    "ebs_block_device.0.device_name": "/dev/sdb",
    "ebs_block_device.0.volume_type": "gp3",
  });
  await inspector.add("ebs_block_device");
  await inspector.fill({
    "ebs_block_device.1.device_name": "/dev/sdc",
    "ebs_block_device.1.volume_size": "100",
  });
  await connect(page, "aws_instance", "aws_security_group");
  await connect(page, "aws_instance", "aws_subnet");
  await connect(page, "aws_security_group", "aws_vpc");
  await connect(page, "aws_subnet", "aws_vpc");
  await expectValidExports(page, [
    /subnet_id += aws_subnet\.main\.id/,
    /vpc_security_group_ids += \[aws_security_group\.main\.id\]/,
    /ingress \{[^]*= 80[^]*ingress \{[^]*= 443/,
    /ebs_block_device \{[^]*ebs_block_device \{/,
  ]);
});

test("an OpsWorks instance on aws 5, with its stack and layer", { tag: "@slow" }, async ({ page }) => {
  const inspector = await start(page, "aws", "5.100.0");
  await add(inspector, "aws_opsworks_stack", {
    name: "shop",
    region: "eu-west-1",
    service_role_arn: "arn:aws:iam::123456789012:role/opsworks",
    default_instance_profile_arn: "arn:aws:iam::123456789012:instance-profile/opsworks",
  });
  await add(inspector, "aws_opsworks_custom_layer", { name: "Web", short_name: "web" });
  await add(inspector, "aws_opsworks_instance", {
    instance_type: "t3.micro",
    "ebs_block_device.0.device_name": "/dev/sdb",
    "ephemeral_block_device.0.device_name": "/dev/sdc",
    "ephemeral_block_device.0.virtual_name": "ephemeral0",
    "root_block_device.0.volume_size": "20",
  });
  await connect(page, "aws_opsworks_custom_layer", "aws_opsworks_stack");
  await connect(page, "aws_opsworks_instance", "aws_opsworks_stack");
  await connect(page, "aws_opsworks_instance", "aws_opsworks_custom_layer");
  await expectValidExports(page, [
    /"aws_opsworks_instance" "main" \{[^]*stack_id += aws_opsworks_stack\.main\.id/,
    /layer_ids += \[aws_opsworks_custom_layer\.main\.id\]/,
  ]);
});
