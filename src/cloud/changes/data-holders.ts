/** The resource types whose destruction loses data that applying the code again can't bring back. */
import type { Change, Comparison } from "../../terraform/changes/types";
import { isDestructive } from "../../terraform/changes/wording";

/** By what they hold. Each type's name is given without its provider's prefix. */
const HOLDERS: Record<string, Readonly<Record<string, string>>> = {
  "a database": {
    aws: "db_instance rds_cluster rds_global_cluster docdb_cluster docdbelastic_cluster neptune_cluster neptunegraph_graph dsql_cluster redshift_cluster redshiftserverless_namespace memorydb_cluster lightsail_database qldb_ledger timestreamwrite_database timestreaminfluxdb_db_instance keyspaces_keyspace simpledb_domain",
    google:
      "sql_database_instance sql_database alloydb_cluster spanner_instance spanner_database firestore_database bigtable_instance bigquery_dataset",
    azurerm:
      "mssql_server mssql_database mssql_managed_instance mssql_managed_database sql_server sql_database sql_managed_instance postgresql_server postgresql_database postgresql_flexible_server postgresql_flexible_server_database mysql_server mysql_database mysql_flexible_server mysql_flexible_database mariadb_server mariadb_database cosmosdb_account cosmosdb_sql_database cosmosdb_mongo_database cosmosdb_gremlin_database cosmosdb_cassandra_keyspace cosmosdb_postgresql_cluster mongo_cluster kusto_cluster kusto_database synapse_sql_pool",
  },
  "a table": {
    aws: "dynamodb_table dynamodb_global_table keyspaces_table timestreamwrite_table s3tables_table",
    google: "bigquery_table bigtable_table",
    azurerm: "storage_table cosmosdb_table cosmosdb_sql_container cosmosdb_mongo_collection",
  },
  "stored objects": {
    aws: "s3_bucket s3_directory_bucket s3tables_table_bucket glacier_vault lightsail_bucket",
    google: "storage_bucket",
    azurerm: "storage_account storage_container storage_data_lake_gen2_filesystem",
  },
  "a disk": {
    aws: "ebs_volume instance spot_instance_request lightsail_disk lightsail_instance workspaces_workspace",
    google: "compute_disk compute_region_disk compute_instance",
    azurerm: "managed_disk virtual_machine linux_virtual_machine windows_virtual_machine",
    kubernetes: "persistent_volume persistent_volume_v1 persistent_volume_claim persistent_volume_claim_v1",
    docker: "volume",
  },
  files: {
    aws: "efs_file_system fsx_lustre_file_system fsx_windows_file_system fsx_ontap_file_system fsx_ontap_volume fsx_openzfs_file_system fsx_openzfs_volume",
    google: "filestore_instance netapp_volume",
    azurerm: "storage_share netapp_volume",
  },
  backups: {
    aws: "backup_vault db_snapshot db_cluster_snapshot ebs_snapshot",
    google: "compute_snapshot backup_dr_backup_vault",
    azurerm: "recovery_services_vault data_protection_backup_vault snapshot",
  },
  "cached data": {
    aws: "elasticache_cluster elasticache_replication_group elasticache_serverless_cache",
    google: "redis_instance redis_cluster memorystore_instance",
    azurerm: "redis_cache redis_enterprise_cluster managed_redis",
  },
  "a search index": {
    aws: "opensearch_domain elasticsearch_domain opensearchserverless_collection",
    azurerm: "search_service",
  },
  messages: {
    aws: "sqs_queue kinesis_stream msk_cluster msk_serverless_cluster mq_broker",
    google: "pubsub_subscription managed_kafka_cluster",
    azurerm:
      "servicebus_namespace servicebus_queue servicebus_subscription eventhub_namespace eventhub storage_queue",
  },
  "keys or secrets": {
    aws: "kms_key kms_external_key secretsmanager_secret cloudhsm_v2_cluster acmpca_certificate_authority",
    google: "kms_crypto_key secret_manager_secret privateca_certificate_authority",
    azurerm: "key_vault key_vault_key key_vault_managed_hardware_security_module",
  },
  logs: {
    aws: "cloudwatch_log_group prometheus_workspace",
    google: "logging_project_bucket_config",
    azurerm: "log_analytics_workspace application_insights",
  },
  "images or code": {
    aws: "ecr_repository ecrpublic_repository codecommit_repository codeartifact_repository",
    google: "artifact_registry_repository sourcerepo_repository",
    azurerm: "container_registry",
    github: "repository",
  },
  "user accounts": { aws: "cognito_user_pool directory_service_directory", azurerm: "aadb2c_directory" },
  "everything inside it": {
    aws: "eks_cluster organizations_account",
    google: "project container_cluster",
    azurerm: "resource_group kubernetes_cluster",
    kubernetes: "namespace namespace_v1",
  },
};

const BY_TYPE = new Map<string, string>(
  Object.entries(HOLDERS).flatMap(([holds, byProvider]) =>
    Object.entries(byProvider).flatMap(([provider, names]) =>
      names.split(" ").map((name) => [`${provider}_${name}`, holds] as const),
    ),
  ),
);

export const DATA_HOLDING_TYPES: readonly string[] = [...BY_TYPE.keys()];

/** What an object of a type holds, to follow "It holds": "a database", "stored objects". */
export function dataHeldBy(type: string): string | undefined {
  return BY_TYPE.get(type);
}

/** The changes that destroy something which holds data, or may. */
export function dataLosses({ changes }: Pick<Comparison, "changes">): { change: Change; holds: string }[] {
  return changes.flatMap((change) => {
    const holds = isDestructive(change) ? dataHeldBy(change.type) : undefined;
    return holds ? [{ change, holds }] : [];
  });
}

const DATA_IN_SOURCE =
  /(^|[^a-z\d])(rds|aurora|db|database|dynamodb|cosmosdb|documentdb|redshift|bigquery|(my|postgre)?sql|postgres|redis|elasticache|opensearch|s3|bucket|storage(account)?|efs|ecr|sqs|kms|key-?vault)($|[^a-z\d])/i;

/** For a module that is not installed, only its address can tell. `s3::` and a host say where it is kept, not what it builds. */
export function suggestsData(source: string): boolean {
  return DATA_IN_SOURCE.test(source.replace(/^(\w+::)?\w+:\/\/[^/]*/, ""));
}
