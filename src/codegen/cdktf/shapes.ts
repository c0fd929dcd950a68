// A shape is the TypeScript type that cdktf's binding generator derives from a provider's schema.

import type {
  AttributeSchema,
  BlockSchema,
  CtyType,
  NestedBlockSchema,
  TypeSchema,
} from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { isUntypedMember, propertyName } from "./names";

export type Shape =
  | { readonly kind: "string" | "number" | "boolean" | "any" }
  | { readonly kind: "list" | "set" | "map"; readonly of: Shape }
  | Struct;

export interface Struct {
  readonly kind: "struct";
  /** By Terraform name. It is worked out on demand, since some schemas are huge. */
  members(): ShapeMembers;
  /** It stands for a list of at most one block. */
  readonly listed?: boolean;
}

export interface ShapeMember {
  readonly property: string;
  readonly shape: Shape;
  /** A `read-only` member has a getter but is no property of the constructor's configuration. */
  readonly use: "required" | "optional" | "read-only";
  /** The bindings write `null` for it when it is left out. */
  readonly filled?: boolean;
}

export type ShapeMembers = ReadonlyMap<string, ShapeMember>;

export const STRING: Shape = { kind: "string" };
export const STRINGS: Shape = { kind: "list", of: STRING };
export const NUMBER: Shape = { kind: "number" };
export const BOOLEAN: Shape = { kind: "boolean" };
export const ANY: Shape = { kind: "any" };

const SECURITY_RULE =
  "cidr_blocks description from_port ipv6_cidr_blocks prefix_list_ids protocol security_groups self to_port";
const ACL_RULE = "from_port to_port rule_no action protocol cidr_block ipv6_cidr_block icmp_type icmp_code";
const ROUTE = `cidr_block ipv6_cidr_block egress_only_gateway_id gateway_id instance_id nat_gateway_id
  network_interface_id transit_gateway_id vpc_endpoint_id vpc_peering_connection_id destination_prefix_list_id
  core_network_arn`;

/** The commonest of the members that the generator fills in. Any other gets its `null` from us. */
const FILLED = new Set(
  Object.entries({
    "aws_security_group.ingress": SECURITY_RULE,
    "aws_security_group.egress": SECURITY_RULE,
    "aws_default_security_group.ingress": SECURITY_RULE,
    "aws_default_security_group.egress": SECURITY_RULE,
    "aws_network_acl.ingress": ACL_RULE,
    "aws_network_acl.egress": ACL_RULE,
    "aws_default_route_table.route": ROUTE,
    "aws_route_table.route": `${ROUTE} local_gateway_id carrier_gateway_id`,
    "azurerm_route_table.route": "name address_prefix next_hop_type next_hop_in_ip_address",
    "azurerm_virtual_network.subnet": "name address_prefix security_group id",
    "azurerm_key_vault.access_policy": `tenant_id object_id application_id certificate_permissions
      key_permissions secret_permissions storage_permissions`,
    "azurerm_network_security_group.security_rule": `name description protocol access priority direction
      source_port_range source_port_ranges destination_port_range destination_port_ranges
      source_address_prefix source_address_prefixes destination_address_prefix destination_address_prefixes
      source_application_security_group_ids destination_application_security_group_ids`,
  }).flatMap(([path, names]) => names.split(/\s+/).map((name) => `${path}.${name}`)),
);

function struct(make: () => [string, ShapeMember][], listed = false): Struct {
  let members: ShapeMembers | undefined;
  return { kind: "struct", listed, members: () => (members ??= withoutDuplicateProperties(make())) };
}

/** Of two members with one property name, the generator keeps the later. */
function withoutDuplicateProperties(members: readonly [string, ShapeMember][]): ShapeMembers {
  const last = new Map(members.map(([name, { property }]) => [property, name]));
  return new Map(members.filter(([name, { property }]) => last.get(property) === name));
}

function named(name: string, shape: Shape, use: ShapeMember["use"], path: string): [string, ShapeMember] {
  return [name, { property: propertyName(name), shape, use, filled: FILLED.has(path) }];
}

/** The members of a plain object type are as required or as optional as the attribute that holds it. */
function typeShape(type: CtyType, use: ShapeMember["use"], path: string): Shape {
  if (type === "dynamic") return { kind: "map", of: ANY };
  if (typeof type === "string") return { kind: type === "bool" ? "boolean" : type };
  if (type[0] === "tuple") return ANY;
  if (type[0] !== "object") return { kind: type[0], of: typeShape(type[1], use, path) };
  const members = Object.entries(type[1]);
  return struct(() =>
    members.map(([name, member]) =>
      named(name, typeShape(member, use, `${path}.${name}`), use, `${path}.${name}`),
    ),
  );
}

function attributeMember(
  name: string,
  attribute: AttributeSchema,
  parent: string,
  inNestedType: boolean,
): [string, ShapeMember] {
  const path = `${parent}.${name}`;
  const use = attribute.optional ? "optional" : attribute.required ? "required" : "read-only";
  if (isUntypedMember(path)) return named(name, ANY, use, path);
  const { nested } = attribute;
  if (!nested || nested.asBlocks)
    return named(name, typeShape(attribute.type, inNestedType ? "read-only" : use, path), use, path);
  const element = struct(() =>
    [...nested.block.attributes].map(([key, member]) => attributeMember(key, member, path, true)),
  );
  const single = nested.nesting === "single" || nested.nesting === "group";
  return named(name, single ? element : { kind: nested.nesting, of: element }, use, path);
}

/** The generator goes by what a `single` block holds, not by whether the provider demands the block. */
function singleBlockUse(element: Struct): ShapeMember["use"] {
  const uses = [...element.members().values()].map((member) => member.use);
  if (uses.length > 0 && uses.every((use) => use === "required")) return "required";
  return uses.length > 0 && uses.every((use) => use === "read-only") ? "read-only" : "optional";
}

function blockMember(name: string, nested: NestedBlockSchema, parent: string): [string, ShapeMember] {
  const path = `${parent}.${name}`;
  if (isUntypedMember(path)) return named(name, ANY, "optional", path);
  const { nesting } = nested;
  const repeated = nesting === "list" || nesting === "set";
  const element = struct(() => blockMembers(nested.block, path), repeated && nested.maxItems === 1);
  if (nesting === "single") return named(name, element, singleBlockUse(element), path);
  if (!repeated) return named(name, { kind: "map", of: element }, "read-only", path);
  const use = nested.minItems > 0 && !nested.learned ? "required" : "optional";
  return named(name, element.listed ? element : { kind: nesting, of: element }, use, path);
}

function blockMembers(block: BlockSchema, path: string): [string, ShapeMember][] {
  return [
    ...[...block.attributes].map(([name, attribute]) => attributeMember(name, attribute, path, false)),
    ...[...block.blocks].map(([name, nested]) => blockMember(name, nested, path)),
  ];
}

export const shapeOf = memoize(
  (type: TypeSchema): Struct =>
    struct(() => blockMembers(type.block, type.kind === "data" ? `data_${type.name}` : type.name)),
);

/** A struct of the library itself. Each key lists Terraform names; `!` marks a required one. */
export function libraryStruct(...groups: readonly (readonly [names: string, shape: Shape])[]): Struct {
  return struct(() =>
    groups.flatMap(([names, shape]) =>
      names.split(/\s+/).map((name): [string, ShapeMember] => {
        const bare = name.replace("!", "");
        const property = bare.replace(/_(.)/g, (_, first: string) => first.toUpperCase());
        return [bare, { property, shape, use: bare === name ? "optional" : "required" }];
      }),
    ),
  );
}
