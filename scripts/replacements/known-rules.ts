/**
 * What neither plans nor descriptions show, from the providers' source: arguments that force a replacement only for
 * some values, and a few that always do. After a path comes `:always` or a `ReplacementCondition`. A path without one
 * depends on more than its own value. `*` is every top-level argument.
 */
export const KNOWN_RULES: Readonly<Record<string, string>> = {
  aws_alb: "subnets subnet_mapping security_groups",
  aws_amplify_app: "description iam_service_role_arn",
  aws_cognito_user_pool_domain: "certificate_arn",
  aws_docdb_cluster: "serverless_v2_scaling_configuration:cleared",
  aws_dynamodb_table:
    "restore_source_name restore_source_table_arn warm_throughput.read_units_per_second warm_throughput.write_units_per_second",
  aws_ec2_transit_gateway: "default_route_table_association default_route_table_propagation",
  aws_eks_cluster: "encryption_config compute_config.node_role_arn",
  aws_elasticache_cluster: "engine_version node_type num_cache_nodes",
  aws_elasticache_replication_group: "engine engine_version transit_encryption_enabled",
  aws_elasticsearch_domain:
    "elasticsearch_version encrypt_at_rest.enabled node_to_node_encryption.enabled advanced_security_options.enabled",
  aws_elb: "subnets",
  aws_fsx_lustre_file_system: "storage_capacity",
  aws_instance: "user_data user_data_base64 ipv6_address_count enable_primary_ipv6 launch_template.version",
  aws_keyspaces_table: "client_side_timestamps schema_definition.column",
  aws_lambda_function: "durable_config",
  aws_lb: "subnets subnet_mapping security_groups",
  aws_m2_deployment: "force_stop",
  aws_msk_cluster: "kafka_version storage_mode",
  aws_mwaa_environment: "airflow_version",
  aws_network_interface: "private_ips private_ips_count private_ip_list",
  aws_opensearch_domain:
    "engine_version ip_address_type encrypt_at_rest.enabled node_to_node_encryption.enabled advanced_security_options.enabled",
  aws_organizations_organization: "feature_set",
  aws_prometheus_workspace: "alias",
  aws_rds_cluster: "storage_type",
  aws_s3control_access_grants_instance: "tags",
  aws_s3control_access_grants_instance_resource_policy: "policy",
  aws_sagemaker_notebook_instance: "volume_size",
  aws_spot_instance_request: "user_data user_data_base64",
  aws_ssm_parameter: "tier",
  aws_storagegateway_gateway: "smb_active_directory_settings",
  aws_subnet: "ipv6_cidr_block",
  aws_transfer_server: "endpoint_details.vpc_id",
  aws_vpc: "instance_tenancy",
  aws_vpc_security_group_egress_rule: "cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id",
  aws_vpc_security_group_ingress_rule: "cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id",

  azurerm_api_management: "virtual_network_type virtual_network_configuration sku_name:crosses=V2",
  azurerm_app_configuration: "sku",
  azurerm_automation_runtime_environment: "description:always tags:always runtime_default_packages",
  azurerm_bastion_host: "sku",
  azurerm_bot_channel_direct_line_speech: "cognitive_account_id:cleared",
  azurerm_cognitive_account:
    "customer_managed_key project_management_enabled custom_subdomain_name:was-set kind",
  azurerm_cognitive_account_project: "description:cleared display_name:cleared",
  azurerm_container_app_environment: "workload_profile",
  azurerm_container_registry_cache_rule: "credential_set_id:cleared",
  azurerm_cosmosdb_account:
    "backup.type:leaves=^Continuous$ analytical_storage_enabled:cleared capabilities capabilities.name",
  azurerm_cosmosdb_gremlin_graph: "analytical_storage_ttl:cleared",
  azurerm_cosmosdb_sql_container: "analytical_storage_ttl:cleared partition_key_version",
  azurerm_data_factory: "managed_virtual_network_enabled:cleared",
  azurerm_data_protection_backup_instance_blob_storage: "storage_account_container_names:cleared",
  azurerm_data_protection_backup_vault:
    "cross_region_restore_enabled:cleared immutability:leaves=^Locked$ soft_delete:leaves=^AlwaysOn$",
  azurerm_databricks_workspace:
    "sku enhanced_security_compliance.compliance_security_profile_enabled:cleared enhanced_security_compliance.compliance_security_profile_standards",
  azurerm_disk_encryption_set: "identity.type",
  azurerm_eventhub: "namespace_id:always",
  azurerm_eventhub_namespace: "sku:crosses=^Premium$",
  azurerm_express_route_circuit: "bandwidth_in_mbps:lowered",
  azurerm_gallery_application:
    "end_of_life_date:cleared privacy_statement_uri:cleared release_note_uri:cleared",
  azurerm_gallery_application_version: "end_of_life_date:cleared",
  azurerm_healthbot: "sku_name",
  azurerm_key_vault_key: "expiration_date:cleared",
  azurerm_key_vault_managed_hardware_security_module:
    "security_domain_key_vault_certificate_ids:cleared security_domain_quorum:cleared",
  azurerm_kubernetes_cluster: `oidc_issuer_enabled:cleared service_principal.client_id api_server_access_profile.subnet_id:cleared
    default_node_pool.name default_node_pool.upgrade_settings.drain_timeout_in_minutes:cleared
    default_node_pool.upgrade_settings.undrainable_node_behavior:cleared
    windows_profile.gmsa:cleared windows_profile.gmsa.dns_server:cleared windows_profile.gmsa.root_domain:cleared
    network_profile.network_data_plane network_profile.network_plugin network_profile.network_plugin_mode
    network_profile.network_policy network_profile.pod_cidr:was-set network_profile.pod_cidrs:was-set`,
  azurerm_kubernetes_cluster_node_pool:
    "os_sku upgrade_settings.drain_timeout_in_minutes:cleared upgrade_settings.undrainable_node_behavior:cleared",
  azurerm_kusto_attached_database_configuration: "cluster_id:always",
  azurerm_lb: "frontend_ip_configuration frontend_ip_configuration.zones",
  azurerm_linux_function_app: "service_plan_id",
  azurerm_linux_virtual_machine_scale_set: "zones",
  azurerm_log_analytics_workspace: "sku",
  azurerm_logic_app_standard: "storage_account_name:always key_vault_reference_identity_id",
  azurerm_managed_disk: "encryption_settings:cleared",
  azurerm_managed_lustre_file_system: "encryption_key:cleared",
  azurerm_managed_redis: "sku_name",
  azurerm_management_group_policy_set_definition: "parameters",
  azurerm_mongo_cluster: "create_mode:was-set data_api_mode_enabled identity",
  azurerm_monitor_data_collection_rule: "kind:was-set",
  azurerm_mssql_database: "sku_name:leaves=^HS enclave_type:cleared",
  azurerm_mssql_elasticpool: "enclave_type:cleared",
  azurerm_mssql_job_step: "job_credential_id:cleared",
  azurerm_mssql_managed_instance:
    "dns_zone_partner_id identity:cleared database_format:leaves=^AlwaysUpToDate$",
  azurerm_mssql_virtual_machine: "auto_backup:cleared",
  azurerm_mysql_flexible_server: "storage.size_gb:lowered",
  azurerm_netapp_pool: "cool_access_enabled:cleared",
  azurerm_netapp_snapshot_policy:
    "hourly_schedule:cleared daily_schedule:cleared weekly_schedule:cleared monthly_schedule:cleared",
  azurerm_netapp_volume: "service_level pool_name",
  azurerm_network_security_group: "name:always",
  azurerm_network_security_perimeter: "resource_group_name:always",
  azurerm_notification_hub: "apns_credential:cleared gcm_credential:cleared",
  azurerm_orchestrated_virtual_machine_scale_set: "zones",
  azurerm_policy_definition: "parameters",
  azurerm_policy_set_definition: "parameters",
  azurerm_postgresql_flexible_server:
    "version:lowered storage_mb:lowered administrator_login:was-set identity identity.type cluster.size:lowered",
  azurerm_postgresql_server: "sku_name:crosses=^B_ create_mode",
  azurerm_proximity_placement_group: "allowed_vm_sizes:cleared",
  azurerm_public_ip: "domain_name_label_scope:was-set",
  azurerm_recovery_services_vault: "cross_region_restore_enabled:cleared immutability:leaves=^Locked$",
  azurerm_redis_cache: "sku_name",
  azurerm_route_table: "name:always",
  azurerm_search_service: "sku",
  azurerm_service_plan: "zone_balancing_enabled",
  azurerm_servicebus_namespace: "customer_managed_key:cleared sku:crosses=^Premium$",
  azurerm_shared_image: "end_of_life_date:cleared",
  azurerm_shared_image_version: "end_of_life_date:cleared",
  azurerm_site_recovery_vmware_replicated_vm:
    "default_log_storage_account_id default_recovery_disk_type default_target_disk_encryption_set_id managed_disk",
  azurerm_snapshot: "encryption_settings:cleared",
  azurerm_storage_account:
    "account_kind account_replication_type:crosses=ZRS$ large_file_share_enabled:cleared immutability_policy.state:leaves=^Locked$",
  azurerm_storage_blob: "encryption_scope:always",
  azurerm_storage_container: "storage_account_id storage_account_name",
  azurerm_storage_queue: "storage_account_id storage_account_name",
  azurerm_storage_share: "storage_account_id storage_account_name",
  azurerm_virtual_machine_implicit_data_disk_from_source: "disk_size_gb:lowered",
  azurerm_windows_function_app: "service_plan_id",
  azurerm_windows_virtual_machine_scale_set: "zones",

  google_access_context_manager_service_perimeter_dry_run_egress_policy:
    "egress_from.identities:always egress_to.resources:always",
  google_access_context_manager_service_perimeter_dry_run_ingress_policy:
    "ingress_from.identities:always ingress_to.resources:always",
  google_access_context_manager_service_perimeter_egress_policy:
    "egress_from.identities:always egress_to.resources:always",
  google_access_context_manager_service_perimeter_ingress_policy:
    "ingress_from.identities:always ingress_to.resources:always",
  google_apphub_service_project_attachment: "service_project:always",
  google_bigquery_analytics_hub_listing_subscription: "destination_dataset.replica_locations:always",
  google_bigquery_data_transfer_config: "params",
  google_bigquery_dataset_access:
    "domain:always group_by_email:always iam_member:always special_group:always user_by_email:always",
  google_bigquery_table: "schema external_data_configuration.schema:always",
  google_bigtable_instance:
    "cluster.zone cluster.storage_type cluster.kms_key_name cluster.node_scaling_factor",
  google_composer_environment: "config.node_config.network config.node_config.subnetwork",
  google_compute_disk: "size:lowered provisioned_iops",
  google_compute_forwarding_rule: "target allow_global_access",
  google_compute_instance: `boot_disk.force_attach:always attached_disk.force_attach:always network_interface.network_ip
    network_interface.ipv6_access_config.external_ipv6:always`,
  google_compute_instance_group_manager: "resource_policies.workload_policy:cleared",
  google_compute_instance_template: "network_interface.ipv6_address:always",
  google_compute_region_disk: "size:lowered",
  google_compute_region_instance_group_manager: "resource_policies.workload_policy:cleared",
  google_compute_region_instance_template: "network_interface.ipv6_address:always",
  google_compute_subnetwork: "ip_cidr_range",
  google_container_cluster: `enable_l4_ilb_subsetting:cleared enable_fqdn_network_policy:cleared
    dns_config.additive_vpc_scope_dns_domain enable_k8s_beta_apis enable_k8s_beta_apis.enabled_apis`,
  google_data_fusion_instance: "options:always",
  google_data_loss_prevention_stored_info_type:
    "dictionary:cleared regex:cleared large_custom_dictionary:cleared",
  google_dataflow_job: "*",
  google_datastream_connection_profile: "create_without_validation:always",
  google_redis_instance: "redis_version:lowered",
  google_spanner_database: "ddl",
  google_sql_database_instance:
    "settings.disk_size settings.ip_configuration.private_network:cleared settings.auto_upgrade_enabled",
  google_storage_bucket: "retention_policy.is_locked:cleared",
  google_vpc_access_connector: "min_instances:lowered max_instances:lowered",
  google_workbench_instance: "gce_setup.metadata",

  time_rotating:
    "rotation_minutes rotation_hours rotation_days rotation_months rotation_years rotation_rfc3339",
};
