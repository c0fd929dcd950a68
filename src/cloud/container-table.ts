import type { Block } from "../terraform/types";

export interface ContainerType {
  /** A box goes only into a box of a lower level. */
  readonly level: "group" | "network" | "subnet";
  /** The arguments, at any depth, that put a block inside it, each with the attribute that it takes. */
  readonly through: Readonly<Record<string, string>>;
  /** Arguments that a block dropped inside takes from it too, where the block has them. */
  readonly shares?: readonly string[];
  /** The argument that holds its address range, or a list of them. */
  readonly range?: { readonly name: string; readonly list: boolean };
}

const AWS_VPC: ContainerType = {
  level: "network",
  through: {
    vpc_id: "id",
    default_route_table_id: "default_route_table_id",
    default_network_acl_id: "default_network_acl_id",
  },
  range: { name: "cidr_block", list: false },
};

const AWS_SUBNET: ContainerType = {
  level: "subnet",
  through: {
    subnet_id: "id",
    subnet_ids: "id",
    subnets: "id",
    vpc_zone_identifier: "id",
    vpc_subnet_ids: "id",
  },
  range: { name: "cidr_block", list: false },
};

const CONTAINERS: ReadonlyMap<string, ContainerType> = new Map(
  Object.entries<ContainerType>({
    aws_vpc: AWS_VPC,
    aws_default_vpc: AWS_VPC,
    aws_subnet: AWS_SUBNET,
    aws_default_subnet: AWS_SUBNET,
    google_compute_network: {
      level: "network",
      through: { network: "id", private_network: "id", authorized_network: "id" },
    },
    google_compute_subnetwork: {
      level: "subnet",
      through: { subnetwork: "id" },
      range: { name: "ip_cidr_range", list: false },
    },
    azurerm_resource_group: {
      level: "group",
      through: { resource_group_name: "name", resource_group_id: "id", parent_id: "id" },
      shares: ["location"],
    },
    azurerm_virtual_network: {
      level: "network",
      through: { virtual_network_name: "name", virtual_network_id: "id" },
      range: { name: "address_space", list: true },
    },
    azurerm_subnet: {
      level: "subnet",
      through: {
        subnet_id: "id",
        virtual_network_subnet_id: "id",
        vnet_subnet_id: "id",
        subnet_resource_id: "id",
        delegated_subnet_id: "id",
        infrastructure_subnet_id: "id",
      },
      range: { name: "address_prefixes", list: true },
    },
  }),
);

/** A block that names another through one of these lives where that one does: a machine, where its interface is. */
export const FOLLOWED_ARGUMENTS: ReadonlySet<string> = new Set([
  "network_interface_id",
  "network_interface_ids",
  "db_subnet_group_name",
  "subnet_group_name",
  "cluster_subnet_group_name",
  "cluster_identifier",
  "load_balancer_arn",
  "loadbalancer_id",
  "virtual_machine_id",
  "server_id",
  "key_vault_id",
  "storage_account_id",
  "storage_account_name",
  "kubernetes_cluster_id",
  "router",
]);

export const LEVELS: readonly ContainerType["level"][] = ["group", "network", "subnet"];

export function containerOf(block: Pick<Block, "kind" | "type"> | undefined): ContainerType | undefined {
  return block?.kind === "resource" || block?.kind === "data" ? CONTAINERS.get(block.type) : undefined;
}

export function isContainmentArgument(container: ContainerType, argument: string): boolean {
  return Object.hasOwn(container.through, argument);
}

export function canNest(inner: ContainerType | undefined, outer: ContainerType): boolean {
  return !inner || LEVELS.indexOf(outer.level) < LEVELS.indexOf(inner.level);
}
