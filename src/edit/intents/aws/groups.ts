/** Lets traffic through security groups, in the way that each group already states its rules. */
import { awsHosts, isInDefaultVpc } from "../../../cloud/architecture/aws/network";
import { type Host, pass, type Peer } from "../../../cloud/architecture/model/firewall";
import { read, textAt } from "../../../cloud/architecture/model/paths";
import { intersect, portsOf } from "../../../cloud/architecture/model/ports";
import { networkOf } from "../../../cloud/architecture/model/services";
import { attributeOf } from "../../../hcl/path";
import { subnets, vpcId } from "../../services/aws/network";
import { CannotWrite, type Draft } from "../../services/draft/draft";
import { placeWithin } from "../../services/draft/networks";
import { Part } from "../../services/draft/parts";
import { ending, hcl, made, namePrefix, type Piece, variable } from "../../services/draft/snippets";
import { dependentsOf } from "../../suggest/dependents";
import {
  type End,
  isShared,
  type Opening,
  type Pair,
  partsAt,
  requireSameNetwork,
  slotOf,
} from "../model/intent";
import { roleOf } from "./roles";

type Direction = "ingress" | "egress";

/** The VPC that a service is in. Undefined for the default one. */
export function vpcOfEnd(draft: Draft, { part, item }: End): Piece {
  placeWithin(draft, networkOf(item) && item);
  if (networkOf(item) || (item.type === "lambda_function" && !part.has("vpc_config"))) return vpcId;
  const named = partsAt(draft, part, item.service?.groups)
    .flatMap((group) => (group.isLocal && group.code("vpc_id")) || [])
    .find((code) => !/\b(each|count)\./.test(code));
  const hasSubnets = read(item, item.service?.subnets).length > 0;
  return (
    named ?? (hasSubnets ? variable("vpc_id", "The id of the VPC that the services are in.") : undefined)
  );
}

/** A function is outside any network until it needs something in one. */
function joinNetwork(draft: Draft, end: End, group: string): void {
  end.part.nest(hcl`
    vpc_config {
      subnet_ids         = ${subnets()}
      security_group_ids = [${group}.id]
    }`);
  draft.add(
    `${end.label}_network`,
    hcl`
      resource "aws_iam_role_policy_attachment" "this" {
        role       = ${roleOf(draft, end).get("name")}
        policy_arn = "arn:aws:iam::aws:policy/service-role/AWSLambdaVPCAccessExecutionRole"
      }`,
  );
  draft.note(
    `${end.part.address} is now in the VPC, where it reaches only what its security group lets out.`,
  );
}

export function requireOwnAddress({ item, part }: End): void {
  if (item.type === "ecs_service" && !part.has("network_configuration"))
    throw new CannotWrite(
      `${part.address} uses the network of its hosts. Give it the awsvpc mode and a network_configuration first.`,
    );
}

/** A rule can't name a group of another VPC, and a function can't join one whose subnets aren't in the project. */
function requireSameVpc(pair: Pair): void {
  requireSameNetwork(pair);
  const { from, to } = pair;
  const isOutside = ({ item }: End): boolean => isInDefaultVpc(item) && !networkOf(item);
  const [outside, other] = isOutside(to) ? [to, from] : [from, to];
  if (!isOutside(outside)) return;
  const joins = other.item.type === "lambda_function" && !other.part.has("vpc_config");
  if (joins || networkOf(other.item)?.block.address.startsWith("aws_vpc."))
    throw new CannotWrite(
      `${outside.part.address} names no subnet, so it is in the default VPC, and ${other.part.address} is not. Put them in one network first.`,
    );
}

function newGroup(draft: Draft, end: End): Part {
  return draft.once(`group ${end.item.address}`, () => {
    requireOwnAddress(end);
    const vpc = vpcOfEnd(draft, end);
    const label = draft.context.module.byAddress.has(`aws_security_group.${end.label}`)
      ? `${end.label}_links`
      : end.label;
    const group = made(
      "aws_security_group",
      label,
      hcl`
        resource "aws_security_group" "this" {
          name_prefix = ${namePrefix}
          description = "Traffic of ${end.label}"
          ${vpc && hcl`vpc_id = ${vpc}`}
        }`,
    )(draft);
    const paths = end.item.service?.groups;
    if (end.item.type === "lambda_function" && !end.part.has("vpc_config")) joinNetwork(draft, end, group);
    else {
      const { holder, argument } = slotOf(draft, end, paths);
      // In the default VPC, this argument of a machine takes names.
      const byName =
        holder.block?.type === "aws_instance" && argument === "security_groups" && !holder.has("subnet_id");
      holder.append(argument, `${group}.${byName ? "name" : "id"}`);
      const { address } = end.part;
      const isFirst = read(end.item, paths).length === 0;
      if (isFirst && textAt(end.item, "load_balancer_type") === "network")
        draft.note(
          `If ${address} exists already, Terraform replaces it, and its DNS name changes. AWS gives a network load balancer its first security group only when it is created.`,
        );
      else if (holder.block?.type === "aws_instance" && argument === "security_groups")
        draft.note(`If ${address} exists already, Terraform replaces it to change its security_groups.`);
      else if (isFirst)
        draft.note(`${address} now has a security group of its own, in place of the VPC's default one.`);
    }
    return Part.added(draft, group);
  });
}

/** The groups that only this service has. A rule for any other would let more through than was asked. */
function ownGroups(draft: Draft, end: End): Part[] {
  const all = partsAt(draft, end.part, end.item.service?.groups).filter(
    (group) =>
      group.items[0]?.type === "security_group" &&
      group.block?.kind === "resource" &&
      !isShared(draft, group, end, ({ service }) => service?.groups),
  );
  const readable = all.filter((group) => group.gives("id"));
  if (readable.length === 0 && all[0]) {
    // Without an output, an input for more groups will do. If there is neither, the output is what to ask for.
    try {
      return [newGroup(draft, end)];
    } catch (error) {
      if (error instanceof CannotWrite) all[0].first("id");
      throw error;
    }
  }
  return readable;
}

function groupOf(draft: Draft, end: End): Part {
  return ownGroups(draft, end)[0] ?? newGroup(draft, end);
}

function separateRule(
  draft: Draft,
  direction: Direction,
  group: Part,
  peer: Part | undefined,
  port: number,
  description: string,
): Piece {
  const types = new Set(draft.context.module.blocks.map(({ type }) => type));
  if (types.has("aws_security_group_rule") && !types.has("aws_vpc_security_group_ingress_rule"))
    return hcl`
      resource "aws_security_group_rule" "this${ending(direction === "egress" && "out")}" {
        type              = "${direction}"
        security_group_id = ${group.get("id")}
        description       = "${description}"
        ${peer ? `source_security_group_id = ${peer.get("id")}` : 'cidr_blocks = ["0.0.0.0/0"]'}
        protocol          = "tcp"
        from_port         = ${port}
        to_port           = ${port}
      }`;
  return hcl`
    resource "aws_vpc_security_group_${direction}_rule" "this" {
      security_group_id = ${group.get("id")}
      description       = "${description}"
      ${peer ? `referenced_security_group_id = ${peer.get("id")}` : 'cidr_ipv4 = "0.0.0.0/0"'}
      ip_protocol       = "tcp"
      from_port         = ${port}
      to_port           = ${port}
    }`;
}

/** The provider drops the separate rules of a group that has inline ones, so the two are never mixed. */
function addRule(
  { draft, port, label }: Opening,
  end: End,
  direction: Direction,
  peer: Part | undefined,
  description: string,
): void {
  const groups = ownGroups(draft, end);
  const plain = groups.find((group) => !group.has(direction));
  // An empty list is what deleting the last inline rule leaves.
  if (!plain) groups.find((group) => group.isLocal && group.code(direction) === "[]")?.unset(direction);
  const inline = groups.find(({ block, isLocal }) => {
    if (!block || !isLocal || attributeOf(block.body, direction)) return false;
    const holder = peer?.isLocal ? peer.address : peer?.items[0]?.configAddress.split(".", 2).join(".");
    return !dependentsOf(draft.context.module)(block).has(holder ?? "");
  });
  if (!plain && inline)
    return inline.nest(hcl`
      ${direction} {
        description = "${description}"
        protocol    = "tcp"
        from_port   = ${port}
        to_port     = ${port}
        ${peer ? `security_groups = ${peer.all("id")}` : 'cidr_blocks = ["0.0.0.0/0"]'}
      }`);
  const rule = separateRule(draft, direction, plain ?? newGroup(draft, end), peer, port, description);
  draft.add(label, hcl`${rule}`);
}

/** AWS refuses a rule that a group has already. */
function letsIn(host: Host | undefined, port: number, isMeant: (peer: Peer) => boolean): boolean {
  return !!host?.inbound
    .flat()
    .some(
      ({ peers, ports, uncertain }) =>
        !uncertain &&
        peers.some(isMeant) &&
        intersect(ports, portsOf("tcp", [String(port)])).some(({ unknown }) => !unknown),
    );
}

export function allowFromInternet(opening: Opening): void {
  const { draft, to, port } = opening;
  if (!letsIn(awsHosts(draft.site.items)(to.item), port, ({ kind }) => kind === "any"))
    addRule(opening, to, "ingress", undefined, "From the internet");
}

export function allowTraffic(pair: Pair): void {
  const { draft, from, to, port } = pair;
  requireSameVpc(pair);
  const hostOf = awsHosts(draft.site.items);
  const [source, target] = [hostOf(from.item), hostOf(to.item)];
  const ports = portsOf("tcp", [String(port)]);
  const hasGroups = (end: End): boolean => read(end.item, end.item.service?.groups).length > 0;
  const letsOut =
    source && target && hasGroups(from) && pass(source.outbound, target, ports)?.uncertain === false;
  if (!letsIn(target, port, (peer) => peer.kind === "group" && !!source?.groups.includes(peer.key)))
    addRule(pair, to, "ingress", groupOf(draft, from), `From ${from.label}`);
  if (!letsOut) addRule(pair, from, "egress", groupOf(draft, to), `To ${to.label}`);
}
