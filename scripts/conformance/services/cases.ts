// Every service and every supported pair, from the tables that the page uses.
import { AWS } from "../../../src/cloud/architecture/aws/table";
import { AZURE } from "../../../src/cloud/architecture/azure/table";
import { GOOGLE } from "../../../src/cloud/architecture/google/table";
import type { Intent } from "../../../src/edit/intents/model/intent";
import { INTENTS, type Offer } from "../../../src/edit/intents/offers";
import { RECIPES } from "../../../src/edit/services/add-service";
import type { Design } from "./designer";

export const CLOUDS = ["aws", "google", "azurerm"] as const;
export type CloudName = (typeof CLOUDS)[number];

export function servicesOf(cloud: CloudName): string[] {
  return Object.keys(RECIPES.get(cloud)?.services ?? {});
}

/** As the architecture's tables have it. */
function tableTypeOf(id: string): string {
  const [, cloud, type = ""] = /^([a-z]+)_(\w+)/.exec(id) ?? [];
  return [AWS, GOOGLE, AZURE].find(({ prefix }) => prefix === `${cloud}_`)?.aliases[type] ?? type;
}

export interface PairCase {
  readonly intent: Intent;
  /** The ids of recipes. */
  readonly from: string;
  readonly to: string;
}

export function pairsOf(cloud: CloudName): PairCase[] {
  const idsOf = (types: readonly string[]): string[] =>
    servicesOf(cloud).filter((id) => types.includes(tableTypeOf(id)));
  return (INTENTS.get(cloud) ?? []).flatMap((intent) =>
    (intent.from === "internet" ? [intent.from] : idsOf(intent.from)).flatMap((from) =>
      idsOf(intent.to).map((to) => ({ intent, from, to })),
    ),
  );
}

export const nameOfPair = ({ intent, from, to }: PairCase): string =>
  `${from} ${("verb" in intent && intent.verb) || intent.action} ${to}`;

/** Undefined if the intent isn't for these two as they are set up. */
export function offerFor(design: Design, intent: Intent, from: string, to: string): Offer | undefined {
  return design.offers(from, to).find((offer) => offer.intent === intent && offer.to[0].configAddress === to);
}

/** Networks as people write them, with names and tags that new blocks should follow. */
export const NETWORKS: Readonly<Record<CloudName, string>> = {
  aws: `variable "project" {
  type    = string
  default = "shop"
}

locals {
  tags = { Project = var.project }
}

resource "aws_vpc" "this" {
  cidr_block = "172.16.0.0/16"

  tags = merge(local.tags, { Name = "\${var.project}-vpc" })
}

resource "aws_subnet" "private" {
  for_each = { a = 0, b = 1 }

  vpc_id            = aws_vpc.this.id
  cidr_block        = cidrsubnet(aws_vpc.this.cidr_block, 8, each.value)
  availability_zone = "eu-west-1\${each.key}"

  tags = merge(local.tags, { Name = "\${var.project}-private-\${each.key}" })
}

provider "aws" {
  region = "eu-west-1"
}
`,
  google: `variable "env" {
  type    = string
  default = "prod"
}

resource "google_compute_network" "vpc" {
  project                 = "shop-123"
  name                    = "\${var.env}-vpc"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "apps" {
  project       = "shop-123"
  name          = "\${var.env}-apps"
  region        = "europe-west1"
  network       = google_compute_network.vpc.id
  ip_cidr_range = "10.0.0.0/20"
}

provider "google" {
  region = "europe-west1"
}
`,
  azurerm: `variable "tags" {
  type    = map(string)
  default = { team = "shop" }
}

resource "azurerm_resource_group" "rg" {
  name     = "shop-rg"
  location = "westeurope"
  tags     = var.tags
}

resource "azurerm_virtual_network" "vnet" {
  name                = "shop-vnet"
  resource_group_name = azurerm_resource_group.rg.name
  location            = azurerm_resource_group.rg.location
  address_space       = ["10.8.0.0/16"]
  tags                = var.tags
}

resource "azurerm_subnet" "apps" {
  name                 = "shop-apps"
  resource_group_name  = azurerm_resource_group.rg.name
  virtual_network_name = azurerm_virtual_network.vnet.name
  address_prefixes     = ["10.8.0.0/24"]
}

provider "azurerm" {
  features {}
}
`,
};
