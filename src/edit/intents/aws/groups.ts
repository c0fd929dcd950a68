/** Lets traffic through security groups, in the way that each group already states its rules. */
import { awsHosts } from "../../../cloud/architecture/aws/network";
import { pass } from "../../../cloud/architecture/model/firewall";
import { read, textAt } from "../../../cloud/architecture/model/paths";
import { portsOf } from "../../../cloud/architecture/model/ports";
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

function newGroup(draft: Draft, end: End): Part {
  return draft.once(`group ${end.item.address}`, () => {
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
      holder.append(argument, `${group}.id`);
      if (read(end.item, paths).length === 0)
        draft.note(
          `${end.part.address} now has a security group of its own, in place of the VPC's default one.`,
        );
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

export function allowFromInternet(opening: Opening): void {
  addRule(opening, opening.to, "ingress", undefined, "From the internet");
}

export function allowTraffic(pair: Pair): void {
  const { draft, from, to, port } = pair;
  requireSameNetwork(pair);
  const hostOf = awsHosts(draft.site.items);
  const [source, target] = [hostOf(from.item), hostOf(to.item)];
  const ports = portsOf("tcp", [String(port)]);
  const hasGroups = (end: End): boolean => read(end.item, end.item.service?.groups).length > 0;
  if (textAt(from.item, "load_balancer_type") === "network" && !hasGroups(from))
    draft.note("AWS gives a network load balancer its first security group only by replacing it.");
  const letsOut =
    source && target && hasGroups(from) && pass(source.outbound, target, ports)?.uncertain === false;
  const [sender, receiver] = [groupOf(draft, from), groupOf(draft, to)];
  addRule(pair, to, "ingress", sender, `From ${from.label}`);
  if (!letsOut) addRule(pair, from, "egress", receiver, `To ${to.label}`);
}
