import { access, event, traffic } from "../model/rules";
import type { FlowRule } from "../model/table";

export const POOL = "network_interface_backend_address_pool_association";
const GATEWAY_POOL = "network_interface_application_gateway_backend_address_pool_association";
const SCALE_SET = "<linux_virtual_machine_scale_set:network_interface.ip_configuration";
const OLD_SCALE_SET = "<virtual_machine_scale_set:network_profile.ip_configuration";
const NAT_RULE = "network_interface_nat_rule_association";
const HANDLERS = [
  "azure_function_endpoint.function_id",
  "webhook_endpoint.url",
  "storage_queue_endpoint.storage_account_id",
  "service_bus_queue_endpoint_id",
  "service_bus_topic_endpoint_id",
  "eventhub_endpoint_id",
];
const OPEN_APP = [
  "public_network_access_enabled=true|",
  "site_config.ip_restriction_default_action=Allow|",
  "enabled=true|",
];

/** The zones of private endpoints are only plumbing. */
const PRIVATE_DNS = { label: "DNS", toTypes: /^(?!private_endpoint)/ };
const LOGS = { label: "logs" };
const DEAD_LETTERS = "storage_blob_dead_letter_destination.storage_account_id";
const ROUTED = (table: string): string =>
  `${table} <subnet_route_table_association:route_table_id subnet_route_table_association:subnet_id`;

/** Parts that tie a service to others, each with the arguments that name those. */
const STREAM_INPUTS = {
  eventhub: "eventhub_name",
  blob: "storage_account_name",
  iothub: "iothub_namespace",
};
const STREAM_OUTPUTS = {
  blob: "storage_account_name",
  table: "storage_account_name",
  eventhub: "eventhub_name",
  servicebus_queue: "queue_name",
  servicebus_topic: "topic_name",
  function: "function_app",
  mssql: "server",
  synapse: "server",
};
const HUB_ENDPOINTS = ["eventhub", "servicebus_queue", "servicebus_topic", "storage_container"];

const ALERT = { label: "alert", when: ["enabled=true|"] };

/** What a container's account must allow for anyone to read it. */
export const OPEN_STORAGE = ["storage_account_id", "storage_account_name"].flatMap((account) => [
  `${account} storage_account:allow_nested_items_to_be_public=true|`,
  `${account} storage_account:public_network_access_enabled=true|`,
  `${account} storage_account:network_rules.default_action=Allow|`,
  `${account} <storage_account_network_rules:storage_account_id storage_account_network_rules:default_action=Allow|`,
]);

export const FLOWS: FlowRule[] = [
  {
    on: "lb_rule",
    kind: "traffic",
    from: ["loadbalancer_id"],
    to: [
      `backend_address_pool_ids ${SCALE_SET}.load_balancer_backend_address_pool_ids`,
      `backend_address_pool_ids ${OLD_SCALE_SET}.load_balancer_backend_address_pool_ids`,
      "backend_address_pool_ids <lb_backend_address_pool_address:backend_address_pool_id lb_backend_address_pool_address:ip_address",
      `backend_address_pool_ids <${POOL}:backend_address_pool_id ${POOL}:network_interface_id`,
    ],
    port: ["lb_rule:backend_port"],
    seenAs: ["client"],
  },
  {
    on: "application_gateway",
    kind: "traffic",
    from: [""],
    to: [
      "backend_address_pool.fqdns",
      "backend_address_pool.ip_addresses",
      `${SCALE_SET}.application_gateway_backend_address_pool_ids`,
      `${OLD_SCALE_SET}.application_gateway_backend_address_pool_ids`,
      `<${GATEWAY_POOL}:backend_address_pool_id ${GATEWAY_POOL}:network_interface_id`,
    ],
    port: ["application_gateway:backend_http_settings.port"],
  },
  { on: "linux_web_app", kind: "traffic", from: "internet", to: [""], port: 443, when: OPEN_APP },
  { on: "linux_function_app", kind: "traffic", from: "internet", to: [""], port: 443, when: OPEN_APP },
  {
    on: "container_app",
    kind: "traffic",
    from: "internet",
    to: [""],
    port: 443,
    when: [
      "ingress.external_enabled=true",
      "container_app_environment_id container_app_environment:internal_load_balancer_enabled=false|",
    ],
  },
  {
    on: "kubernetes_cluster",
    kind: "traffic",
    from: "internet",
    to: [""],
    port: 443,
    when: ["private_cluster_enabled=false|", "api_server_access_profile.authorized_ip_ranges="],
  },
  {
    on: "container_group",
    kind: "traffic",
    from: "internet",
    to: [""],
    port: ["container_group:container.ports.port"],
    when: ["ip_address_type=Public|", "container.ports=*"],
  },
  {
    on: "api_management",
    kind: "traffic",
    from: "internet",
    to: [""],
    port: 443,
    when: ["virtual_network_type=None|External|", "public_network_access_enabled=true|"],
  },
  { on: "api_management_api", kind: "traffic", from: [""], to: ["service_url"] },
  { on: "api_management_backend", kind: "traffic", from: [""], to: ["url", "resource_id"] },
  {
    on: "cdn_frontdoor_endpoint",
    kind: "traffic",
    from: "internet",
    to: [""],
    port: 443,
    when: ["enabled=true|"],
  },
  {
    on: "cdn_frontdoor_origin",
    kind: "traffic",
    from: [""],
    to: ["host_name", "private_link.private_link_target_id"],
    label: "origin",
    when: ["enabled=true|"],
  },
  {
    on: "private_endpoint",
    kind: "traffic",
    from: [""],
    to: ["private_service_connection.private_connection_resource_id"],
    label: "private link",
  },
  { on: "eventgrid_event_subscription", kind: "event", from: ["scope"], to: HANDLERS },
  { on: "eventgrid_system_topic_event_subscription", kind: "event", from: ["system_topic"], to: HANDLERS },
  traffic("lb_nat_rule", ["loadbalancer_id"], [`<${NAT_RULE}:nat_rule_id ${NAT_RULE}:network_interface_id`], {
    port: ["lb_nat_rule:backend_port"],
    seenAs: ["client"],
  }),
  traffic(
    "bastion_host",
    [""],
    ["ip_configuration.subnet_id subnet:virtual_network_name", "virtual_network_id"],
    {
      networks: true,
      port: [22, 3389],
    },
  ),
  traffic(
    "virtual_network_gateway_connection",
    ["virtual_network_gateway_id"],
    ["peer_virtual_network_gateway_id", "local_network_gateway_id"],
    { label: "VPN" },
  ),
  traffic("kubernetes_cluster", ["ingress_application_gateway.gateway_id"], [""], { label: "ingress" }),
  traffic("static_web_app", "internet", [""], { port: 443, when: ["public_network_access_enabled=true|"] }),
  traffic("cdn_endpoint", "internet", [""], { port: 443 }),
  traffic("cdn_endpoint", [""], ["origin.host_name"], { label: "origin" }),
  traffic("dns_a_record", ["zone_name"], ["target_resource_id", "records"], { label: "DNS" }),
  traffic("dns_cname_record", ["zone_name"], ["target_resource_id", "record"], { label: "DNS" }),
  traffic("private_dns_a_record", ["zone_name"], ["records"], PRIVATE_DNS),
  traffic("private_dns_cname_record", ["zone_name"], ["record"], PRIVATE_DNS),
  traffic("traffic_manager_azure_endpoint", ["profile_id"], ["target_resource_id"], { label: "DNS" }),
  traffic("traffic_manager_external_endpoint", ["profile_id"], ["target"], { label: "DNS" }),
  {
    on: "storage_container",
    kind: "access",
    level: "read",
    from: "internet",
    to: [""],
    when: ["container_access_type=blob|container", ...OPEN_STORAGE],
  },
  event("iothub", [""], ["endpoint.connection_string", "endpoint.entity_path"]),
  event("eventhub", [""], ["capture_description.destination.storage_account_id"], { label: "capture" }),
  event("monitor_metric_alert", ["scopes"], ["action.action_group_id"], ALERT),
  event("monitor_activity_log_alert", ["scopes"], ["action.action_group_id"], ALERT),
  event("monitor_scheduled_query_rules_alert_v2", ["scopes"], ["action.action_groups"], ALERT),
  event("monitor_smart_detector_alert_rule", ["scope_resource_ids"], ["action_group.ids"], ALERT),
  event(
    "monitor_action_group",
    [""],
    ["azure_function_receiver", "logic_app_receiver", "automation_runbook_receiver"],
  ),
  ...Object.entries(STREAM_INPUTS).map(([sort, source]) =>
    event(`stream_analytics_stream_input_${sort}`, [source], ["stream_analytics_job_name"]),
  ),
  ...Object.entries(STREAM_OUTPUTS).map(([sort, target]) =>
    event(`stream_analytics_output_${sort}`, ["stream_analytics_job_name"], [target]),
  ),
  event("stream_analytics_stream_input_eventhub_v2", ["eventhub_name"], ["stream_analytics_job_id"]),
  event("stream_analytics_output_cosmosdb", ["stream_analytics_job_id"], ["cosmosdb_sql_database_id"]),
  ...HUB_ENDPOINTS.map((sort) =>
    event(`iothub_endpoint_${sort}`, ["iothub_id"], ["connection_string", "endpoint_uri"]),
  ),
  event("eventgrid_event_subscription", ["scope"], [DEAD_LETTERS], { label: "dead letters" }),
  event("eventgrid_system_topic_event_subscription", ["system_topic"], [DEAD_LETTERS], {
    label: "dead letters",
  }),
  event("data_factory_trigger_blob_event", ["storage_account_id"], ["data_factory_id"]),
  event("kusto_eventhub_data_connection", ["eventhub_id"], ["cluster_name"]),
  event("container_registry_webhook", ["registry_name"], ["service_uri"]),
  event(
    "monitor_diagnostic_setting",
    ["target_resource_id"],
    ["log_analytics_workspace_id", "storage_account_id", "eventhub_authorization_rule_id"],
    LOGS,
  ),
  event(
    "monitor_data_collection_rule_association",
    ["target_resource_id"],
    ["data_collection_rule_id monitor_data_collection_rule:destinations"],
    LOGS,
  ),
  event("log_analytics_data_export_rule", ["workspace_resource_id"], ["destination_resource_id"], {
    ...LOGS,
    when: ["enabled=true"],
  }),
  event("kubernetes_cluster", [""], ["oms_agent.log_analytics_workspace_id"], LOGS),
  event(
    "container_app",
    [""],
    ["container_app_environment_id container_app_environment:log_analytics_workspace_id"],
    LOGS,
  ),
  event(
    "network_watcher_flow_log",
    [""],
    ["storage_account_id", "traffic_analytics.workspace_resource_id"],
    LOGS,
  ),
  event("backup_protected_vm", ["source_vm_id"], ["recovery_vault_name"], { label: "backup" }),
  event("backup_protected_file_share", ["source_storage_account_id"], ["recovery_vault_name"], {
    label: "backup",
  }),
  event("storage_object_replication", ["source_storage_account_id"], ["destination_storage_account_id"], {
    label: "replication",
  }),
  event("mssql_failover_group", ["server_id"], ["partner_server.id"], { label: "replication" }),
  event("postgresql_flexible_server", ["source_server_id"], [""], {
    label: "replication",
    when: ["create_mode=Replica"],
  }),
  event("mysql_flexible_server", ["source_server_id"], [""], {
    label: "replication",
    when: ["create_mode=Replica"],
  }),
  traffic(
    "lb_nat_pool",
    ["loadbalancer_id"],
    [
      `${SCALE_SET}.load_balancer_inbound_nat_rules_ids`,
      `${OLD_SCALE_SET}.load_balancer_inbound_nat_rules_ids`,
    ],
    {
      port: ["lb_nat_pool:backend_port"],
      seenAs: ["client"],
    },
  ),
  traffic("logic_app_standard", "internet", [""], {
    port: 443,
    when: ["public_network_access=Enabled|", "enabled=true|"],
  }),
  traffic("frontdoor", "internet", [""], { port: 443 }),
  traffic("frontdoor", [""], ["backend_pool.backend.address"], { label: "origin" }),
  traffic(
    "private_endpoint",
    [""],
    [
      "private_service_connection.private_connection_resource_id private_link_service:load_balancer_frontend_ip_configuration_ids",
    ],
    { label: "private link" },
  ),
  traffic("data_factory_managed_private_endpoint", ["data_factory_id"], ["target_resource_id"], {
    label: "private link",
  }),
  traffic("synapse_managed_private_endpoint", ["synapse_workspace_id"], ["target_resource_id"], {
    label: "private link",
  }),
  traffic("static_web_app_function_app_registration", ["static_web_app_id"], ["function_app_id"]),
  traffic("api_management_redis_cache", ["api_management_id"], ["redis_cache_id"]),
  traffic("app_service_connection", ["app_service_id"], ["target_resource_id"]),
  traffic("mssql_virtual_network_rule", ["subnet_id"], ["server_id"], {
    networks: true,
    label: "service endpoint",
  }),
  traffic(
    "firewall",
    [
      ROUTED("<route_table:route.next_hop_in_ip_address"),
      ROUTED("<route:next_hop_in_ip_address route:route_table_name"),
    ],
    [""],
    { networks: true, label: "route" },
  ),
  access(
    "machine_learning_workspace",
    "write",
    [""],
    ["storage_account_id", "key_vault_id", "container_registry_id"],
  ),
  ...["virtual_machine", "virtual_machine_scale_set"].map((machine) =>
    access(`${machine}_extension`, "write", [`${machine}_id`], ["settings"], {
      label: "disk keys",
      when: ["type=AzureDiskEncryption|AzureDiskEncryptionForLinux"],
    }),
  ),
  access("batch_account", "write", [""], ["storage_account_id"]),
  access("synapse_workspace", "write", [""], ["storage_data_lake_gen2_filesystem_id"]),
  access(
    "data_factory_linked_service_azure_blob_storage",
    "write",
    ["data_factory_id"],
    ["connection_string"],
  ),
  access(
    "log_analytics_linked_storage_account",
    "write",
    ["workspace_id", "workspace_resource_id"],
    ["storage_account_ids"],
  ),
];
