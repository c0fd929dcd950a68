/** Firewall rules, and the backends of load balancers. */
import type { Item } from "../../../cloud/architecture/model/items";
import { read, textAt, textOf, valuesIn } from "../../../cloud/architecture/model/paths";
import { networkOf, publicAddressOf } from "../../../cloud/architecture/model/services";
import { quote } from "../../../hcl/print";
import { regionOf } from "../../../terraform/preview/providers";
import { CannotWrite, type Draft, type Snippet } from "../../services/draft/draft";
import { partFor, placeWithin, subnetsIn } from "../../services/draft/networks";
import type { Part } from "../../services/draft/parts";
import { hcl, name, type Piece, slug, variable } from "../../services/draft/snippets";
import { network, proxySubnet, region as providerRegion, subnet } from "../../services/google/network";
import {
  add,
  type End,
  type Opening,
  type Pair,
  partsAt,
  requireSameNetwork,
  requireSingle,
  slotOf,
} from "../model/intent";
import { inProjectOf } from "./identities";
import { letBalancerIn } from "./ingress";

/** A network tag that only this service has. */
function tagOf(draft: Draft, end: End): string {
  const tagsOf = (item: End["item"]): string[] =>
    read(item, item.service?.groups).flatMap(({ value }) => textOf(value) ?? []);
  const others = new Set(
    draft.site.items.all.filter((item) => item.configAddress !== end.item.configAddress).flatMap(tagsOf),
  );
  const { holder, argument } = slotOf(draft, end, end.item.service?.groups);
  // A tag that is computed differs between environments, so only one that is written out will do.
  const isWritten = (tag: string): boolean =>
    !holder.isLocal || !!holder.code(argument)?.includes(quote(tag));
  const own = tagsOf(end.item).find(
    (tag) => !others.has(tag) && isWritten(tag) && end.part.items.every((item) => tagsOf(item).includes(tag)),
  );
  if (own) return quote(own);
  let tag = draft.render(slug, end.label);
  // A tag that a rule has would bring that rule with it.
  const inRules = draft.site
    .ofType("google_compute_firewall")
    .flatMap((rule) => read(rule, ["source_tags", "target_tags"]).map(({ value }) => textOf(value)));
  while (others.has(tag) || inRules.includes(tag)) tag += "-own";
  holder.append(argument, quote(tag));
  return quote(tag);
}

function networkOfEnd(draft: Draft, end: End): Piece {
  placeWithin(draft, networkOf(end.item));
  if (networkOf(end.item)) return network;
  const { holder, argument } = slotOf(draft, end, end.item.service?.networks);
  const code = holder.isLocal ? holder.code(argument) : undefined;
  return code ?? variable("network", "The name of the network that the machines are in.");
}

function firewall(opening: Opening, source: Piece): void {
  const { draft, to, port } = opening;
  const [inNetwork, target] = [networkOfEnd(draft, to), tagOf(draft, to)];
  // With a shared VPC, the rule belongs to the network's project and not to the machine's.
  const own = networkOf(to.item);
  add(
    opening,
    hcl`
      resource "google_compute_firewall" "this" {
        ${own && inProjectOf(partFor(draft, own))}
        name    = ${name}
        network = ${inNetwork}
        ${source}
        target_tags = [${target}]

        allow {
          protocol = "tcp"
          ports    = ["${port}"]
        }
      }`,
  );
}

export function allowTraffic(pair: Pair): void {
  requireSameNetwork(pair);
  firewall(pair, `source_tags = [${tagOf(pair.draft, pair.from)}]`);
}

const regionNameOf = ({ instance }: Item): string | undefined => textOf(instance && regionOf(instance));

/** Cloud Run joins only a subnet of its own region. */
function subnetNear({ draft, from, to }: Pair): Item | undefined {
  const [all, region] = [subnetsIn(draft, networkOf(to.item)), regionNameOf(from.item)];
  const near = all.find(
    (each) => !textAt(each, "purpose")?.includes("PROXY") && (regionNameOf(each) ?? region) === region,
  );
  if (!near && region && all.length > 0)
    throw new CannotWrite(`The network of ${to.part.address} has no subnet in ${region}. Add one first.`);
  return near;
}

/** A private database takes every connection from its network, so all that a client needs is to be in it. */
export function joinNetwork(pair: Pair): void {
  const { draft, from, to } = pair;
  const joins = from.item.type === "cloud_run_v2_service" && !from.part.has("template.vpc_access");
  if (joins) placeWithin(draft, subnetNear(pair));
  requireSameNetwork(pair);
  if (!networkOf(to.item))
    throw new CannotWrite(
      `${to.part.address} is in none of the project's networks. Give it a private address first.`,
    );
  if (!joins) return;
  from.part.nest(
    hcl`
      vpc_access {
        egress = "PRIVATE_RANGES_ONLY"

        network_interfaces {
          network    = ${network}
          subnetwork = ${subnet}
        }
      }`,
    "template",
  );
}

export function leaveNetwork({ from, to }: Pair): void {
  if (!networkOf(to.item) || networkOf(to.item) !== networkOf(from.item)) return;
  if (from.item.type === "cloud_run_v2_service") return from.part.removeFirst("template.vpc_access");
  throw new CannotWrite(
    `${to.part.address} takes connections from its whole network, so there is no rule to delete.`,
  );
}

/** An address that was reserved for it is more than this flow's. */
export function closeMachine({ draft, to }: Opening): void {
  if (
    to.part.isLocal &&
    to.part.has("network_interface.access_config") &&
    !to.part.has("network_interface.access_config.nat_ip")
  ) {
    to.part.removeFirst("network_interface.access_config");
    draft.note(`Without a public address, ${to.part.address} reaches the internet only through Cloud NAT.`);
  }
}

export function openMachine(opening: Opening): void {
  const { to } = opening;
  if (!publicAddressOf(to.item)) to.part.nest("access_config {}", "network_interface");
  firewall(opening, 'source_ranges = ["0.0.0.0/0"]');
}

/** The name that a group has for a port, which it is given if it has none. */
function namePort(group: Part, port: number): string {
  const named = group.items
    .flatMap((item) => read(item, "named_port"))
    .map(({ value }) => ["name", "port"].map((key) => textOf(valuesIn(value, key)[0])));
  const found = named.find(([, number]) => number === String(port))?.[0];
  const portName = found ?? (named.length === 0 ? "http" : `http-${port}`);
  if (!found) group.nest(`named_port {\nname = ${quote(portName)}\nport = ${port}\n}`);
  return portName;
}

/** The code of the group that a backend names, and of the port's name. */
function backendGroup(pair: Pair): { group: string; portName?: string } {
  const { draft, to, port } = pair;
  if (to.item.type === "compute_instance_group_manager")
    return { group: to.part.get("instance_group"), portName: namePort(to.part, port) };
  // A machine can be in only one group that is balanced.
  const [existing] = partsAt(draft, to.part, "<compute_instance_group:instances");
  if (existing) return { group: existing.get("id"), portName: namePort(existing, port) };
  if (to.item.type === "compute_instance") {
    if (new Set(to.part.items.map((item) => textAt(item, "zone"))).size > 1)
      throw new CannotWrite(
        "An instance group holds the machines of one zone only. Use a managed instance group for several.",
      );
    const label = add(
      pair,
      hcl`
        resource "google_compute_instance_group" "this" {
          name      = ${name}
          zone      = ${to.part.first("zone")}
          instances = ${to.part.all("self_link")}

          named_port {
            name = "http"
            port = ${port}
          }
        }`,
    );
    return { group: `google_compute_instance_group.${label}.id`, portName: "http" };
  }
  requireSingle(to, "An endpoint group leads to only one service.");
  letBalancerIn(pair);
  const label = add(
    pair,
    hcl`
      resource "google_compute_region_network_endpoint_group" "this" {
        name                  = ${name}
        region                = ${to.part.first("location")}
        network_endpoint_type = "SERVERLESS"

        cloud_run {
          service = ${to.part.first("name")}
        }
      }`,
  );
  return { group: `google_compute_region_network_endpoint_group.${label}.id` };
}

function routeByPath({ draft, to }: Pair, map: Part, service: string): void {
  const path = `/${draft.render(slug, to.label)}/*`;
  if (!map.has("path_matcher")) {
    map.nest('host_rule {\nhosts = ["*"]\npath_matcher = "paths"\n}');
    map.nest(
      `path_matcher {\nname = "paths"\ndefault_service = ${map.code("default_service") ?? service}\n}`,
    );
  }
  map.nest(`path_rule {\npaths = ["${path}"]\nservice = ${service}\n}`, "path_matcher");
  draft.note(`The balancer serves other requests already, so this gets those for ${path}.`);
}

export function sendToBackend(pair: Pair): void {
  const { draft, from, to, port } = pair;
  const [map] = partsAt(draft, from.part, "target url_map");
  if (!map)
    throw new CannotWrite(
      `${from.part.address} has no URL map. Only HTTP and HTTPS balancers can be connected.`,
    );
  const isRegional = map.block?.type.includes("_region_") === true;
  const [kind, region] = isRegional
    ? ["compute_region", hcl`region = ${(map.isLocal && map.code("region")) || providerRegion}`]
    : ["compute", undefined];
  const [standard] = partsAt(draft, map, "default_service");
  const isFirst =
    standard?.isLocal && standard.block?.type.endsWith("backend_service") && !standard.has("backend");
  if (isRegional) requireSameNetwork(pair);

  const { group, portName } = backendGroup(pair);
  const check =
    portName &&
    `[google_${kind}_health_check.${add(
      pair,
      hcl`
        resource "google_${kind}_health_check" "this" {
          name = ${name}
          ${region}

          tcp_health_check {
            port = ${port}
          }
        }`,
    )}.id]`;
  const backend: Snippet = hcl`
    backend {
      group = ${group}
      ${isRegional && portName && 'balancing_mode = "UTILIZATION"'}
      ${isRegional && "capacity_scaler = 1"}
    }`;
  if (isFirst) {
    if (check) standard.set("port_name", quote(portName));
    if (check) standard.set("health_checks", check);
    standard.nest(backend);
  } else {
    const label = add(
      pair,
      hcl`
        resource "google_${kind}_backend_service" "this" {
          name = ${name}
          ${region}
          load_balancing_scheme = ${from.part.code("load_balancing_scheme") ?? '"EXTERNAL"'}
          ${check && `port_name = ${quote(portName)}\nhealth_checks = ${check}`}

          ${backend}
        }`,
    );
    routeByPath(pair, map, `google_${kind}_backend_service.${label}.id`);
  }
  if (!portName) return;
  placeWithin(draft, networkOf(to.item));
  // Google's front ends and health checks come from these ranges, and a regional balancer's requests from its proxies.
  firewall(
    pair,
    hcl`source_ranges = ["130.211.0.0/22", "35.191.0.0/16"${isRegional && hcl`, ${proxySubnet}.ip_cidr_range`}]`,
  );
}

export function sendFromZone(pair: Pair): void {
  const { draft, from, to } = pair;
  add(
    pair,
    hcl`
      resource "google_dns_record_set" "this" {
        ${inProjectOf(from.part)}
        managed_zone = ${from.part.get("name")}
        name         = "${draft.render(slug, to.label)}.\${${from.part.get("dns_name")}}"
        type         = "A"
        ttl          = 300
        rrdatas      = [${partsAt(draft, to.part, "ip_address")[0]?.get("address") ?? to.part.get("ip_address")}]
      }`,
  );
}
