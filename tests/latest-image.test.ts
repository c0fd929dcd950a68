import { expect, test } from "vitest";
import { toolsMissing } from "../scripts/toolchain/install";
import { validateFiles } from "../scripts/toolchain/terraform";
import { imageLookUps } from "../src/ide/hints/latest-image";
import { perform, withSchemas } from "./support/editing";

const MACHINES = `
  resource "aws_launch_template" "a" {}

  resource "google_compute_disk" "a" {
    name = "a"
  }

  resource "azurerm_linux_virtual_machine" "a" {
    name                  = "a"
    location              = "westeurope"
    resource_group_name   = "a"
    size                  = "Standard_B1s"
    admin_username        = "ops"
    network_interface_ids = var.interfaces

    os_disk {
      caching              = "None"
      storage_account_type = "Standard_LRS"
    }
  }

  resource "azurerm_windows_virtual_machine" "a" {
    name                  = "a"
    location              = "westeurope"
    resource_group_name   = "a"
    size                  = "Standard_B1s"
    admin_username        = "ops"
    admin_password        = var.password
    network_interface_ids = var.interfaces

    os_disk {
      caching              = "None"
      storage_account_type = "Standard_LRS"
    }
  }

  variable "password" {}
  variable "interfaces" {}`;

test.skipIf(toolsMissing())(
  "the providers accept every look-up of the latest image",
  { tags: "slow" },
  async () => {
    const lookUps = [
      { type: "aws_launch_template", path: ["image_id"] },
      { type: "google_compute_disk", path: ["image"] },
      { type: "azurerm_linux_virtual_machine", path: ["source_image_id"] },
      { type: "azurerm_linux_virtual_machine", path: ["source_image_reference", 0, "offer"] },
      { type: "azurerm_windows_virtual_machine", path: ["source_image_id"] },
    ].flatMap(({ type, path }) => imageLookUps({ id: `${type}.a`, type }, path));
    const { document, module } = lookUps
      .map(({ operation }) => operation)
      .reduce(perform, await withSchemas(MACHINES));
    expect(module.blocks.filter((block) => block.kind === "data")).toHaveLength(25);
    expect((await validateFiles(document.files)).diagnostics).toEqual([]);
  },
);
