/** Finds or makes the VPC, subnets and security group of a new service. */
import { routeToInternet } from "../../../cloud/architecture/aws/network";
import { PATHS } from "../../../cloud/architecture/aws/table";
import type { Item } from "../../../cloud/architecture/model/items";
import { follow, read, textAt } from "../../../cloud/architecture/model/paths";
import { networkOf } from "../../../cloud/architecture/model/services";
import { expression, list } from "../../../hcl/print";
import { formatCidr } from "../../../schema/ip";
import { argumentCode } from "../draft/conventions";
import type { Draft, Snippet } from "../draft/draft";
import {
  addNetwork,
  chosenNetwork,
  DEFAULT_RANGE,
  freeNetworkRange,
  freeRange,
  partFor,
  rangeOfItem,
  subnetsIn,
  within,
} from "../draft/networks";
import { Part } from "../draft/parts";
import { ending, hcl, made, name, namePrefix, type Piece, recipe } from "../draft/snippets";
import { type Zone, zonesFor } from "./zones";

type Tier = "public" | "private";

interface Vpc {
  readonly item?: Item;
  readonly id: string;
  /** Code for its range, if subnets can be added to it. */
  readonly range?: string;
  /** Lists of subnet ids that a module or the caller gives. */
  readonly lists?: Partial<Record<Tier, string>>;
}

export const VPC = recipe(
  "main",
  hcl`
    resource "aws_vpc" "this" {
      cidr_block           = "${(draft) => formatCidr(freeNetworkRange(draft, "aws_vpc"))}"
      enable_dns_hostnames = true

      tags = { Name = ${name} }
    }`,
);

/** A network that is not a resource here: the registry's VPC module, or the variables of a called module. */
function givenVpc({ context: { module } }: Draft): Vpc | undefined {
  const call = module.blocks.find((block) =>
    /^"(.*\/)?terraform-aws-modules\/vpc\/aws"$/.test(argumentCode(block, "source") ?? ""),
  );
  if (call && argumentCode(call, "private_subnets")) {
    const tiers = (["private", "public"] as const).filter((tier) => argumentCode(call, `${tier}_subnets`));
    const lists = Object.fromEntries(tiers.map((tier) => [tier, `${call.address}.${tier}_subnets`]));
    return { id: `${call.address}.vpc_id`, range: `${call.address}.vpc_cidr_block`, lists };
  }
  const first = (...names: string[]): string | undefined =>
    names.map((each) => `var.${each}`).find((address) => module.byAddress.has(address));
  const id = first("vpc_id");
  const lists = {
    private: first("private_subnet_ids", "private_subnets", "subnet_ids"),
    public: first("public_subnet_ids", "public_subnets"),
  };
  return id === undefined ? undefined : { id, lists };
}

export function vpcOf(draft: Draft): Vpc {
  return draft.once(vpcOf, (): Vpc => {
    const item = chosenNetwork(draft, "aws_vpc", "id");
    const part = item && partFor(draft, item);
    if (part)
      return {
        item,
        id: part.first("id"),
        range: part.gives("cidr_block") ? part.first("cidr_block") : undefined,
      };
    const given = givenVpc(draft);
    if (given) return given;
    const address = addNetwork(draft, "aws_vpc", VPC);
    return { id: `${address}.id`, range: `${address}.cidr_block` };
  });
}

export const vpcId: Snippet = (draft) => vpcOf(draft).id;

const vpcRange: Snippet = (draft) =>
  vpcOf(draft).range ??
  `${made("data.aws_vpc", "main", hcl`data "aws_vpc" "this" {\n id = ${vpcId}\n}`)(draft)}.cidr_block`;

const tierOf = (subnet: Item): Tier => {
  const route = routeToInternet(subnet);
  return (route?.uncertain ? /public/i.test(subnet.address) : route) ? "public" : "private";
};

const GATEWAYS = ["<internet_gateway:vpc_id", "<internet_gateway_attachment:vpc_id internet_gateway_id"];

const gateway: Snippet = (draft) => {
  const { item, id } = vpcOf(draft);
  const [existing] = item ? follow(item, GATEWAYS) : [];
  if (existing) return partFor(draft, existing.item).first("id");
  // A VPC takes only one, and one that was made elsewhere most likely has it.
  if (item ? item.block.kind === "data" : id.startsWith("var."))
    return `${made(
      "data.aws_internet_gateway",
      "main",
      hcl`
        data "aws_internet_gateway" "this" {
          filter {
            name   = "attachment.vpc-id"
            values = [${id}]
          }
        }`,
    )(draft)}.id`;
  return draft.render(
    hcl`${made(
      "aws_internet_gateway",
      "main",
      hcl`
        resource "aws_internet_gateway" "this" {
          vpc_id = ${vpcId}
        }`,
    )}.id`,
  );
};

const publicRouteTable = made(
  "aws_route_table",
  "public",
  hcl`
    resource "aws_route_table" "this" {
      vpc_id = ${vpcId}

      route {
        cidr_block = "0.0.0.0/0"
        gateway_id = ${gateway}
      }
    }`,
);

const routeTablesOf = (subnet: Item): Item[] =>
  follow(subnet, PATHS.subnet.routeTables).map(({ item }) => item);

/** A private subnet is routed as the others are, so that it has their NAT gateway and endpoints. */
function routeTableFor(draft: Draft, tier: Tier): Piece {
  if (tier === "public") return hcl`${publicRouteTable}.id`;
  return [...existingSubnets(draft, tier).values()]
    .flatMap(routeTablesOf)
    .map((table) => partFor(draft, table))
    .find((table) => table.gives("id"))
    ?.first("id");
}

function addSubnet(draft: Draft, tier: Tier, zone: Zone): string {
  const { item, lists } = vpcOf(draft);
  const { bits, index } = freeRange(draft, item, item || lists ? rangeOfItem(item) : DEFAULT_RANGE);
  const table = routeTableFor(draft, tier);
  return made(
    "aws_subnet",
    `${tier}_${zone.letter}`,
    hcl`
      resource "aws_subnet" "this" {
        vpc_id            = ${vpcId}
        cidr_block        = cidrsubnet(${vpcRange}, ${bits}, ${index})
        availability_zone = ${zone.name}

        tags = { Name = ${name} }
      }

      ${
        table &&
        hcl`
      resource "aws_route_table_association" "this" {
        subnet_id      = aws_subnet.this.id
        route_table_id = ${table}
      }`
      }`,
  )(draft);
}

/** One existing subnet of a tier for each zone. The one that was aimed at comes first. */
function existingSubnets(draft: Draft, tier: Tier): Map<string, Item> {
  const found = subnetsIn(draft, vpcOf(draft).item)
    .filter((subnet) => tierOf(subnet) === tier && partFor(draft, subnet).gives("id"))
    .sort((a, b) => Number(b === within(draft)) - Number(a === within(draft)));
  const byZone = new Map<string, Item>();
  for (const subnet of found) {
    // Subnets that name no zone may all land in the same one.
    const isZoned = ["availability_zone", "availability_zone_id"].some((key) =>
      subnet.values.entries.has(key),
    );
    const zone =
      textAt(subnet, "availability_zone") ?? (isZoned || subnet.block.kind === "data" ? subnet.address : "");
    if (!byZone.has(zone)) byZone.set(zone, subnet);
  }
  return byZone;
}

/** The ids of subnets in at least so many zones. */
function subnetIds(draft: Draft, tier: Tier, least: number): string[] {
  const existing = existingSubnets(draft, tier);
  if (least > 1) existing.delete("");
  const ids = [...existing.values()].map((subnet) => partFor(draft, subnet).first("id"));
  const free = zonesFor(draft, subnetsIn(draft, vpcOf(draft).item)).filter(
    ({ letter }) => ![...existing.keys()].some((zone) => zone.endsWith(letter)),
  );
  for (const zone of free.slice(0, Math.max(0, least - ids.length)))
    ids.push(`${draft.once(`subnet ${tier} ${zone.letter}`, () => addSubnet(draft, tier, zone))}.id`);
  return ids;
}

/** A list of subnets in two zones or more. */
export function subnets(tier: Tier = "private"): Snippet {
  return (draft) => {
    const given = vpcOf(draft).lists?.[tier];
    if (given) return given;
    const [first, ...rest] = existingSubnets(draft, tier).values();
    const isWholeBlock =
      first?.module === draft.site.open &&
      first.instance?.key !== undefined &&
      rest.every(({ block }) => block === first.block) &&
      first.module.instancesOf(first.block.address).length === rest.length + 1;
    // The list then grows with the block.
    if (first && ((isWholeBlock && rest.length > 0) || first.placeholder))
      return `${argumentCode(first.block, "count") ? first.block.address : `values(${first.block.address})`}[*].id`;
    return list(subnetIds(draft, tier, 2).map(expression)).source;
  };
}

/** The id of one subnet: the one that the service was dropped on, if `tier` isn't given. */
export function subnet(tier?: Tier): Snippet {
  return (draft) => {
    const aimed = within(draft);
    const given = vpcOf(draft).lists?.[tier ?? "private"];
    if (!tier && aimed?.block.type === "aws_subnet") return partFor(draft, aimed).first("id");
    return given ? `${given}[0]` : (subnetIds(draft, tier ?? "private", 1)[0] ?? "");
  };
}

export function hasNatGateway(draft: Draft): boolean {
  return subnetsIn(draft, vpcOf(draft).item).some((each) => each.referrers.has("nat_gateway"));
}

export const securityGroup = hcl`
  resource "aws_security_group" "this" {
    name_prefix = ${namePrefix}
    description = "Traffic of this"
    vpc_id      = ${vpcId}
  }`;

/** To anywhere, or only to the addresses of a VPC endpoint's service. */
export function outboundHttps(group: Piece, prefixList?: Piece): Snippet {
  return hcl`
    resource "aws_vpc_security_group_egress_rule" "this${ending(prefixList ? "s3" : "https")}" {
      security_group_id = ${group}
      description       = "${prefixList ? "To S3, through the VPC endpoint" : "HTTPS through the NAT gateway"}"
      ${prefixList ? hcl`prefix_list_id = ${prefixList}` : 'cidr_ipv4 = "0.0.0.0/0"'}
      ip_protocol       = "tcp"
      from_port         = 443
      to_port           = 443
    }`;
}

/** For a service that runs the user's code. It may call out where the network was given a way to. */
export const clientSecurityGroup: Snippet = (draft) => {
  const { item } = vpcOf(draft);
  const endpoint = (item ? follow(item, "<vpc_endpoint:vpc_id") : [])
    .map((each) => partFor(draft, each.item))
    .find(
      (part) => part.isLocal && part.has("route_table_ids") && part.code("service_name")?.endsWith('.s3"'),
    );
  const group = hcl`aws_security_group.this.id`;
  return hcl`
    ${securityGroup}

    ${hasNatGateway(draft) ? outboundHttps(group) : endpoint && outboundHttps(group, endpoint.first("prefix_list_id"))}`(
    draft,
  );
};

/** The groups of the network's machines and functions that let nothing out to any range. */
export function closedClientGroups(draft: Draft): Part[] {
  const { item: network } = vpcOf(draft);
  const letsOut = (group: Item): boolean =>
    group.block.kind === "data" ||
    read(group, ["egress.cidr_blocks", "<vpc_security_group_egress_rule:security_group_id cidr_ipv4"])
      .length > 0 ||
    follow(group, "<security_group_rule:security_group_id").some(
      ({ item }) => textAt(item, "type") === "egress",
    );
  const groups = draft.site.items.all
    .filter((item) => network && item.service?.client && networkOf(item) === network)
    .map((client) => follow(client, client.service?.groups).map(({ item }) => item))
    .flatMap((own) =>
      own.some(letsOut) ? [] : own.filter(({ values }) => !values.entries.has("egress")).slice(0, 1),
    );
  return [...new Set(groups.map(({ block }) => block))]
    .flatMap(
      (block) =>
        Part.of(
          draft,
          groups.filter((group) => group.block === block),
        ) ?? [],
    )
    .filter(({ isLocal }) => isLocal);
}

/** The route tables of the private subnets. Those that have none get one. */
export function privateRouteTables(draft: Draft): Part[] {
  const { item } = vpcOf(draft);
  const existing = subnetsIn(draft, item).filter((each) => tierOf(each) === "private");
  const bare =
    existing.length > 0
      ? existing
          .filter((each) => routeTablesOf(each).length === 0)
          .map((each) => partFor(draft, each).first("id"))
      : subnetIds(draft, "private", 2);
  const tables = [...new Set(existing.flatMap(routeTablesOf))].map((table) => partFor(draft, table));
  if (bare.length === 0) return tables;
  const table = made(
    "aws_route_table",
    "private",
    hcl`
      resource "aws_route_table" "this" {
        vpc_id = ${vpcId}
      }`,
  )(draft);
  for (const id of bare)
    draft.add(
      /^aws_subnet\.([\w-]+)\.id$/.exec(id)?.[1] ?? "private",
      hcl`
        resource "aws_route_table_association" "this" {
          subnet_id      = ${id}
          route_table_id = ${table}.id
        }`,
    );
  return [...tables, Part.added(draft, table)];
}
