/** What probing can't see: arguments that force a replacement only for some values, or together with another argument. */
import type { ReplacementRules, TypeSchema } from "../../src/schema/types";

const CONDITIONAL: Readonly<Record<string, string>> = {
  aws_instance: "user_data user_data_base64 ipv6_address_count enable_primary_ipv6 launch_template.version",
  aws_spot_instance_request: "user_data user_data_base64",
  aws_subnet: "ipv6_cidr_block",
  aws_vpc: "instance_tenancy",
  aws_rds_cluster: "storage_type",
  aws_dynamodb_table: "restore_source_name restore_source_table_arn",
  aws_eks_cluster: "encryption_config compute_config.node_role_arn",
  aws_elasticache_cluster: "engine_version node_type num_cache_nodes",
  aws_elasticache_replication_group: "engine engine_version transit_encryption_enabled",
  aws_elasticsearch_domain:
    "elasticsearch_version encrypt_at_rest.enabled node_to_node_encryption.enabled advanced_security_options.enabled",
  aws_opensearch_domain:
    "engine_version ip_address_type encrypt_at_rest.enabled node_to_node_encryption.enabled advanced_security_options.enabled",
  aws_lb: "subnets subnet_mapping security_groups",
  aws_alb: "subnets subnet_mapping security_groups",
  aws_msk_cluster: "kafka_version",
  aws_ssm_parameter: "tier",
  aws_fsx_lustre_file_system: "storage_capacity",
  aws_network_interface: "private_ips private_ips_count private_ip_list",
  aws_vpc_security_group_ingress_rule: "cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id",
  aws_vpc_security_group_egress_rule: "cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id",
  time_rotating:
    "rotation_minutes rotation_hours rotation_days rotation_months rotation_years rotation_rfc3339",
  google_compute_disk: "size",
  google_compute_region_disk: "size",
  google_compute_subnetwork: "ip_cidr_range",
  google_redis_instance: "redis_version",
  google_bigquery_table: "schema",
  google_storage_bucket: "retention_policy.is_locked",
};

/** The provider sets these itself while they are unknown, so a probe never sees them change. */
function alwaysForcing({ pack, block }: TypeSchema): string[] {
  return pack.source === "hashicorp/aws" &&
    !/^[45]\./.test(pack.version) &&
    block.attributes.get("region")?.computed
    ? ["region"]
    : [];
}

export function withConditions(type: TypeSchema, rules: ReplacementRules): ReplacementRules {
  const blocks = { ...rules.blocks };
  const set = (path: string, list: "forces" | "unsure"): void => {
    const names = path.split(".");
    const name = names.pop() ?? "";
    const { forces = [], unsure = [], ...rest } = blocks[names.join(".")] ?? { all: true };
    if (rest.all) return;
    const lists = {
      forces: forces.filter((each) => each !== name),
      unsure: unsure.filter((each) => each !== name),
    };
    lists[list].push(name);
    blocks[names.join(".")] = {
      ...Object.fromEntries(Object.entries(lists).filter(([, each]) => each.length > 0)),
      ...rest,
    };
  };
  for (const name of alwaysForcing(type)) if (blocks[""]?.unsure?.includes(name)) set(name, "forces");
  for (const path of CONDITIONAL[type.name]?.split(" ") ?? []) set(path, "unsure");
  return { ...rules, blocks };
}
