/**
 * The types that most designs start from, in the order in which they are offered, each with the
 * everyday names that find it. The first name describes it. This orders the palette; it limits nothing.
 */
const COMMON_TYPES: Readonly<Record<string, string>> = {
  aws_instance: "Virtual machine, vm, ec2, server",
  aws_vpc: "Network, vnet, virtual network",
  aws_subnet: "Subnet",
  aws_security_group: "Firewall, sg",
  aws_s3_bucket: "Object storage, bucket, s3",
  aws_db_instance: "Database, db, rds, sql, postgres, mysql",
  aws_lb: "Load balancer, alb, nlb",
  aws_lambda_function: "Function, lambda, serverless",
  aws_iam_role: "Role, identity",
  aws_iam_policy: "Policy, permissions",
  aws_internet_gateway: "Internet gateway, igw",
  aws_nat_gateway: "NAT gateway",
  aws_route_table: "Route table",
  aws_eip: "Static IP address, elastic ip, public ip",
  aws_ebs_volume: "Disk, volume",
  aws_autoscaling_group: "Scaling group, asg",
  aws_launch_template: "Machine template",
  aws_eks_cluster: "Kubernetes cluster, k8s, eks",
  aws_ecs_service: "Container service, fargate",
  aws_dynamodb_table: "NoSQL table",
  aws_elasticache_replication_group: "Cache, redis, valkey, elasticache",
  aws_sqs_queue: "Message queue",
  aws_route53_record: "DNS record",
  aws_cloudfront_distribution: "Content delivery, cdn",
  aws_kms_key: "Encryption key",
  "data.aws_ami": "Machine image",
  "data.aws_iam_policy_document": "Policy document",

  google_compute_instance: "Virtual machine, vm, gce, server",
  google_compute_network: "Network, vpc, virtual network",
  google_compute_subnetwork: "Subnet",
  google_compute_firewall: "Firewall",
  google_storage_bucket: "Object storage, bucket, gcs",
  google_sql_database_instance: "Database, db, postgres, mysql",
  google_compute_disk: "Disk, volume",
  google_compute_address: "Static IP address, public ip",
  google_service_account: "Identity",
  google_project_iam_member: "Role grant, permissions",
  google_cloud_run_v2_service: "Container service, cloud run, serverless",
  google_cloudfunctions2_function: "Function, serverless",
  google_container_cluster: "Kubernetes cluster, k8s, gke",
  google_compute_backend_service: "Load balancer backend, load balancer, lb",
  google_compute_instance_template: "Machine template",
  google_pubsub_topic: "Message topic, queue",
  google_redis_instance: "Cache, redis, memorystore",
  google_bigquery_dataset: "Data warehouse",
  google_dns_record_set: "DNS record",
  "data.google_compute_image": "Machine image",

  azurerm_linux_virtual_machine: "Virtual machine, vm, server",
  azurerm_resource_group: "Resource group, rg",
  azurerm_virtual_network: "Network, vnet, vpc",
  azurerm_subnet: "Subnet",
  azurerm_storage_account: "Object storage, bucket, blob",
  azurerm_network_interface: "Network interface, nic",
  azurerm_network_security_group: "Firewall, nsg",
  azurerm_public_ip: "Static IP address",
  azurerm_windows_virtual_machine: "Virtual machine, vm, server",
  azurerm_managed_disk: "Disk, volume",
  azurerm_lb: "Load balancer",
  azurerm_postgresql_flexible_server: "Database, db, postgres",
  azurerm_mssql_database: "Database, db, sql server",
  azurerm_kubernetes_cluster: "Kubernetes cluster, k8s, aks",
  azurerm_linux_web_app: "Web app, app service",
  azurerm_linux_function_app: "Function, serverless",
  azurerm_redis_cache: "Cache, redis",
  azurerm_key_vault: "Secrets and keys",

  kubernetes_deployment_v1: "Deployment",
  kubernetes_service_v1: "Service",
  kubernetes_namespace_v1: "Namespace",
  kubernetes_config_map_v1: "Config map",
  kubernetes_secret_v1: "Secret",
  kubernetes_ingress_v1: "Ingress",
};

export interface CommonType {
  readonly rank: number;
  readonly names: readonly string[];
}

/** By type, with `data.` before a data source. */
export const COMMON: ReadonlyMap<string, CommonType> = new Map(
  Object.entries(COMMON_TYPES).map(([type, names], rank) => [type, { rank, names: names.split(", ") }]),
);

/** What people call a service where its types say something else, by the start of the type. */
const SERVICE_SYNONYMS = Object.entries({
  kubernetes_: "k8s kube",
  helm_: "kubernetes k8s chart",
  azuread_: "entra active directory aad",
  archive_: "zip",
  aws_acm_: "ssl tls https",
  aws_cloudwatch_event_: "eventbridge cron",
  aws_db_: "database rds postgres mysql",
  aws_docdb_: "mongodb",
  aws_ecr_: "docker container registry",
  aws_efs_: "nfs",
  aws_eks_: "kubernetes k8s",
  aws_elasticache_: "redis valkey memcached cache",
  aws_keyspaces_: "cassandra",
  aws_lb: "alb nlb load balancer",
  aws_memorydb_: "redis valkey",
  aws_mq_: "rabbitmq activemq",
  aws_msk_: "kafka",
  aws_mwaa_: "airflow",
  aws_rds_: "aurora database postgres mysql",
  aws_redshift_: "data warehouse",
  aws_route53_: "dns",
  aws_ses: "email",
  aws_sfn_: "step functions",
  google_artifact_registry_: "docker container",
  google_composer_: "airflow",
  google_container_cluster: "kubernetes k8s gke",
  google_container_node_pool: "kubernetes k8s gke",
  google_filestore_: "nfs",
  google_memcache_: "memcached memorystore",
  google_sql_: "cloudsql postgres mysql",
  azurerm_container_registry: "docker acr",
  azurerm_eventhub: "kafka",
  azurerm_kubernetes_: "k8s aks",
});

export function synonymsOf(type: string): string[] {
  return SERVICE_SYNONYMS.flatMap(([start, words]) => (type.startsWith(start) ? words : []));
}
