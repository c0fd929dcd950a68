/** Finds or makes the project's settings, network and subnets for a new service. */
import type { Item } from "../../../cloud/architecture/model/items";
import { follow, read, textAt } from "../../../cloud/architecture/model/paths";
import { formatCidr } from "../../../schema/ip";
import { argumentCode } from "../draft/conventions";
import type { Draft, Snippet } from "../draft/draft";
import {
  addNetwork,
  chosenNetwork,
  DEFAULT_RANGE,
  freeRange,
  partFor,
  subnetsIn,
  within,
} from "../draft/networks";
import {
  hcl,
  inString,
  made,
  name,
  nameWith,
  providerSetting,
  recipe,
  textOfPiece,
  variable,
} from "../draft/snippets";

export const projectVariable = variable("project_id", "The id of the Google Cloud project to build in.");
export const regionVariable = variable("region", "The Google Cloud region to build in.", {
  default: '"us-central1"',
});

export const project: Snippet = (draft) =>
  draft.conventions.project ?? providerSetting("project", projectVariable)(draft);
export const region = providerSetting("region", regionVariable);

export const NETWORK = recipe(
  "main",
  hcl`
    resource "google_compute_network" "this" {
      name                    = ${name}
      auto_create_subnetworks = false
    }`,
);

function networkItem(draft: Draft): Item | undefined {
  return draft.once(networkItem, () => chosenNetwork(draft, "google_compute_network", "id"));
}

export const network: Snippet = (draft) =>
  draft.once(network, () => {
    const item = networkItem(draft);
    return item
      ? partFor(draft, item).first("id")
      : `${addNetwork(draft, "google_compute_network", NETWORK)}.id`;
  });

const range: Snippet = (draft) =>
  `"${formatCidr(freeRange(draft, networkItem(draft), DEFAULT_RANGE).cidr ?? DEFAULT_RANGE)}"`;

const isForProxies = (subnet: Item): boolean => /PROXY|LOAD_BALANCER/.test(textAt(subnet, "purpose") ?? "");

function subnetItem(draft: Draft): Item | undefined {
  const usable = subnetsIn(draft, networkItem(draft)).filter(
    (each) => !isForProxies(each) && partFor(draft, each).gives("id"),
  );
  return usable.find((each) => each === within(draft)) ?? usable[0];
}

/** What is in a subnet must be in its region. */
export const subnetRegion: Snippet = (draft) => {
  const item = subnetItem(draft);
  if (!item || read(item, "region").length === 0) return region(draft);
  const code = item.module === draft.site.open ? argumentCode(item.block, "region") : undefined;
  if (code && !/\b(each|count)\./.test(code)) return code;
  const part = partFor(draft, item);
  return part.gives("region") ? part.first("region") : region(draft);
};

/** Every region has a zone b, and not every one has a zone a. */
export const zone: Snippet = (draft) => {
  const own = hcl`"${inString(subnetRegion)}-b"`;
  return textOfPiece(draft, subnetRegion(draft) === region(draft) ? providerSetting("zone", own) : own);
};

export const subnet: Snippet = (draft) =>
  draft.once(subnet, () => {
    const item = subnetItem(draft);
    if (item) return partFor(draft, item).first("id");
    return `${made(
      "google_compute_subnetwork",
      "private",
      hcl`
        resource "google_compute_subnetwork" "this" {
          name                     = ${name}
          network                  = ${network}
          region                   = ${region}
          ip_cidr_range            = ${range}
          private_ip_google_access = true
        }`,
    )(draft)}.id`;
  });

/** The address of the subnet that regional load balancers take their proxies' addresses from. */
export const proxySubnet: Snippet = (draft) =>
  draft.once(proxySubnet, () => {
    const item = subnetsIn(draft, networkItem(draft)).find(
      (each) => isForProxies(each) && each.module === draft.site.open,
    );
    return (
      item?.block.address ??
      made(
        "google_compute_subnetwork",
        "proxies",
        hcl`
          resource "google_compute_subnetwork" "this" {
            name          = ${name}
            network       = ${network}
            region        = ${subnetRegion}
            ip_cidr_range = ${range}
            purpose       = "REGIONAL_MANAGED_PROXY"
            role          = "ACTIVE"
          }`,
      )(draft)
    );
  });

/** What a private database must wait for: the peering with Google's own network. A network can have only one. */
export const privateServices: Snippet = (draft) => {
  const item = networkItem(draft);
  const [existing] = item ? follow(item, "<service_networking_connection:network") : [];
  if (existing)
    return existing.item.module === draft.site.open ? `depends_on = [${existing.item.block.address}]` : "";
  return draft.render(
    hcl`depends_on = [${made(
      "google_service_networking_connection",
      "services",
      hcl`
        resource "google_compute_global_address" "this" {
          name          = ${name}
          network       = ${network}
          purpose       = "VPC_PEERING"
          address_type  = "INTERNAL"
          prefix_length = 20
        }

        resource "google_service_networking_connection" "this" {
          network                 = ${network}
          service                 = "servicenetworking.googleapis.com"
          reserved_peering_ranges = [google_compute_global_address.this.name]
        }`,
    )}]`,
  );
};

/** An account's id has 6 to 30 characters. */
export const account = hcl`
  resource "google_service_account" "this" {
    account_id   = ${nameWith("-sa", 30)}
    display_name = "Runs this"
  }`;
