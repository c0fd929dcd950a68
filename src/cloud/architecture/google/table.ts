import { access, event, traffic } from "../model/rules";
import type { CloudTable, FlowRule, GrantRule } from "../model/table";
import { SERVICES } from "./services";

const RULE_OF_PROXY = "<compute_forwarding_rule:target";
const RULE_OF_MAP = `<compute_target_https_proxy:url_map ${RULE_OF_PROXY}`;
const PROXIED = [
  `<compute_url_map:default_service ${RULE_OF_MAP}`,
  `<compute_url_map:default_route_action ${RULE_OF_MAP}`,
  `<compute_url_map:path_matcher ${RULE_OF_MAP}`,
  `<compute_target_tcp_proxy:backend_service ${RULE_OF_PROXY}`,
];
const DIRECT = ["<compute_forwarding_rule:backend_service"];
const BACKENDS = [
  "backend.group",
  "backend.group compute_instance_group:instances",
  "backend.group <compute_network_endpoint:network_endpoint_group compute_network_endpoint:instance",
  "backend.group <compute_network_endpoints:network_endpoint_group compute_network_endpoints:network_endpoints.instance",
  "backend.group compute_region_network_endpoint_group:psc_target_service",
  "backend.group compute_region_network_endpoint_group:app_engine.service",
  "backend.group compute_region_network_endpoint_group:cloud_run.service",
  "backend.group compute_region_network_endpoint_group:cloud_function.function",
];
const NAMED_PORT = [
  "backend.group compute_instance_group_manager:named_port.port",
  "compute_instance_group:named_port.port",
];

const FLOWS: FlowRule[] = [
  {
    on: "compute_backend_service",
    kind: "traffic",
    from: PROXIED,
    to: BACKENDS,
    port: NAMED_PORT,
    seenAs: ["130.211.0.0/22", "35.191.0.0/16"],
  },
  {
    on: "compute_region_backend_service",
    kind: "traffic",
    from: PROXIED,
    to: BACKENDS,
    port: NAMED_PORT,
    seenAs: ["any"],
  },
  {
    on: "compute_region_backend_service",
    kind: "traffic",
    from: DIRECT,
    to: BACKENDS,
    port: [
      "compute_forwarding_rule:ports",
      "compute_forwarding_rule:port_range",
      "compute_forwarding_rule:all_ports",
    ],
    seenAs: ["client"],
  },
  {
    on: "compute_target_pool",
    kind: "traffic",
    from: [RULE_OF_PROXY],
    to: ["instances", "<compute_instance_group_manager:target_pools"],
    port: ["compute_forwarding_rule:port_range"],
    seenAs: ["client"],
  },
  { on: "compute_backend_bucket", kind: "traffic", from: PROXIED, to: ["bucket_name"], label: "origin" },
  {
    on: "dns_record_set",
    kind: "traffic",
    from: ["managed_zone"],
    to: ["rrdatas"],
    label: "DNS",
    when: ["type=A|AAAA|CNAME"],
  },
  {
    on: "pubsub_subscription",
    kind: "event",
    from: ["topic"],
    to: ["push_config.push_endpoint", "bigquery_config.table", "cloud_storage_config.bucket"],
  },
  {
    on: "pubsub_subscription",
    kind: "event",
    from: ["topic"],
    to: ["dead_letter_policy.dead_letter_topic"],
    label: "dead letters",
  },
  { on: "storage_notification", kind: "event", from: ["bucket"], to: ["topic"] },
  {
    on: "cloudfunctions2_function",
    kind: "event",
    from: ["event_trigger.pubsub_topic", "event_trigger.event_filters.value"],
    to: [""],
  },
  { on: "cloudfunctions_function", kind: "event", from: ["event_trigger.resource"], to: [""] },
  {
    on: "cloud_scheduler_job",
    kind: "event",
    from: [""],
    to: ["pubsub_target.topic_name", "http_target.uri"],
    when: ["paused=false|"],
  },
  {
    on: "eventarc_trigger",
    kind: "event",
    from: ["matching_criteria.value", "transport.pubsub.topic"],
    to: [""],
  },
  {
    on: "eventarc_trigger",
    kind: "event",
    from: [""],
    to: ["destination.cloud_run_service.service", "destination.workflow", "destination.gke.cluster"],
  },
  traffic("cloud_run_v2_service", "internet", [""], {
    port: 443,
    when: ["invoker_iam_disabled=true", "ingress=INGRESS_TRAFFIC_ALL|"],
  }),
  traffic("cloud_run_v2_service", [""], ["template.volumes.cloud_sql_instance.instances"], {
    label: "connector",
  }),
  traffic("cloud_run_v2_job", [""], ["template.template.volumes.cloud_sql_instance.instances"], {
    label: "connector",
  }),
  traffic("compute_packet_mirroring", ["mirrored_resources.instances.url"], ["collector_ilb.url"], {
    label: "mirrored",
  }),
  traffic("compute_forwarding_rule", [""], ["target compute_service_attachment:target_service"], {
    label: "private link",
  }),
  traffic("compute_ha_vpn_gateway", ["<compute_forwarding_rule:target"], [""], { label: "VPN" }),
  traffic("compute_vpn_tunnel", ["vpn_gateway"], ["peer_gcp_gateway", "peer_external_gateway"], {
    label: "VPN",
  }),
  event("sql_database_instance", ["master_instance_name"], [""], { label: "replication" }),
  event("secret_manager_secret", [""], ["topics.name"]),
  event("cloudbuild_trigger", ["pubsub_config.topic"], [""]),
  event("cloud_tasks_queue", [""], ["http_target.uri_override.host"]),
  event("workflows_workflow", [""], ["source_contents"], {
    toTypes: /^(cloud_run|cloudfunctions|workflows|pubsub)/,
  }),
  event("logging_project_sink", [""], ["destination"], { label: "logs", when: ["disabled=false|"] }),
  event("eventarc_google_api_source", [""], ["destination"]),
  event("eventarc_enrollment", ["message_bus"], ["destination"]),
  event(
    "eventarc_pipeline",
    [""],
    [
      "destinations.topic",
      "destinations.workflow",
      "destinations.message_bus",
      "destinations.http_endpoint.uri",
    ],
  ),
  event("pubsub_topic", ["ingestion_data_source_settings.cloud_storage.bucket"], [""]),
  event("backup_dr_backup_plan_association", ["resource"], ["backup_plan"], { label: "backup" }),
  event("backup_dr_backup_plan", [""], ["backup_vault"], { label: "backup" }),
  event("gke_backup_backup_plan", ["cluster"], [""], { label: "backup" }),
  event("billing_budget", [""], ["all_updates_rule.pubsub_topic"]),
  event("cloud_asset_project_feed", [""], ["feed_output_config.pubsub_destination.topic"]),
  event("container_cluster", [""], ["notification_config.pubsub.topic"], {
    when: ["notification_config.pubsub.enabled=true"],
  }),
  event("storage_transfer_job", [""], ["notification_config.pubsub_topic"]),
  event(
    "datastream_stream",
    [""],
    ["destination_config.bigquery_destination_config.single_target_dataset.dataset_id"],
  ),
  access("storage_transfer_job", "read", [""], ["transfer_spec.gcs_data_source.bucket_name"]),
  access("storage_transfer_job", "write", [""], ["transfer_spec.gcs_data_sink.bucket_name"]),
  access("bigquery_table", "read", [""], ["external_data_configuration.source_uris"]),
  access("bigquery_data_transfer_config", "write", [""], ["destination_dataset_id"]),
  access("vertex_ai_index", "read", [""], ["metadata.contents_delta_uri"]),
  access("storage_bucket", "write", [""], ["logging.log_bucket"], { label: "logs" }),
  traffic("cloud_run_service", [""], ["template.metadata.annotations"], { label: "connector" }),
  traffic("compute_forwarding_rule", [""], ["target compute_target_instance:instance"], {
    port: ["compute_forwarding_rule:port_range", "compute_forwarding_rule:ports"],
    seenAs: ["client"],
  }),
  traffic("compute_forwarding_rule", [""], ["target"], {
    label: "private link",
    when: ["target sql_database_instance:name=*"],
  }),
  traffic("managed_kafka_connect_cluster", [""], ["kafka_cluster"]),
  traffic("network_services_edge_cache_service", "internet", [""], { port: 443 }),
  traffic("network_services_edge_cache_service", [""], ["routing.path_matcher.route_rule.origin"], {
    label: "origin",
  }),
  traffic("network_services_edge_cache_origin", [""], ["origin_address"], { label: "origin" }),
  traffic("container_cluster", "internet", [""], {
    port: 443,
    when: [
      "private_cluster_config.enable_private_endpoint=false|",
      "master_authorized_networks_config=",
      "control_plane_endpoints_config.ip_endpoints_config.enabled=true|",
    ],
  }),
];

/** Each type that has `_iam_member`, `_iam_binding` and `_iam_policy`, with their argument that names it. */
const SCOPES = {
  project: undefined,
  storage_bucket: "bucket",
  pubsub_topic: "topic",
  pubsub_subscription: "subscription",
  bigquery_dataset: "dataset_id",
  secret_manager_secret: "secret_id",
  cloud_run_service: "service",
  cloud_run_v2_service: "name",
  cloud_run_v2_job: "name",
  cloudfunctions_function: "cloud_function",
  cloudfunctions2_function: "cloud_function",
  artifact_registry_repository: "repository",
  spanner_instance: "instance",
  spanner_database: "database",
  bigquery_table: "table_id",
  bigtable_instance: "instance",
  cloud_tasks_queue: "name",
  privateca_ca_pool: "ca_pool",
  bigtable_table: "table",
  compute_instance: "instance_name",
  dataproc_cluster: "cluster",
  dns_managed_zone: "managed_zone",
};

const GRANTS = Object.entries(SCOPES).flatMap(([type, scope]): GrantRule[] => [
  { on: `${type}_iam_member`, principals: "member", role: "role", scope },
  { on: `${type}_iam_binding`, principals: "members", role: "role", scope },
  {
    on: `${type}_iam_policy`,
    bindings: "policy_data iam_policy:binding",
    principals: "members",
    role: "role",
    scope,
  },
]);

export const PATHS = {
  compute_firewall: {
    network: "network",
    direction: "direction",
    disabled: "disabled",
    priority: "priority",
    allow: "allow",
    deny: "deny",
    sourceRanges: "source_ranges",
    sourceTags: "source_tags",
    sourceAccounts: "source_service_accounts",
    destinationRanges: "destination_ranges",
    targetTags: "target_tags",
    targetAccounts: "target_service_accounts",
  },
  sql_database_instance: { authorized: "settings.ip_configuration.authorized_networks.value" },
} as const;

export const GOOGLE: CloudTable = {
  prefix: "google_",
  account: { title: "Google Cloud project", argument: "project" },
  aliases: {
    compute_global_forwarding_rule: "compute_forwarding_rule",
    compute_global_address: "compute_address",
    compute_region_instance_group_manager: "compute_instance_group_manager",
    compute_region_instance_template: "compute_instance_template",
    compute_region_url_map: "compute_url_map",
    compute_target_http_proxy: "compute_target_https_proxy",
    compute_region_target_http_proxy: "compute_target_https_proxy",
    compute_region_target_https_proxy: "compute_target_https_proxy",
    compute_region_target_tcp_proxy: "compute_target_tcp_proxy",
    compute_vpn_gateway: "compute_ha_vpn_gateway",
    compute_target_ssl_proxy: "compute_target_tcp_proxy",
    compute_target_grpc_proxy: "compute_target_https_proxy",
  },
  subnet: { network: "network" },
  services: SERVICES,
  owners: {
    compute_firewall: ["network"],
    compute_route: ["network"],
    compute_network_peering: ["network"],
    compute_network_peering_routes_config: ["network"],
    compute_router_interface: ["router"],
    compute_router_peer: ["router"],
    compute_vpn_tunnel: ["vpn_gateway", "target_vpn_gateway"],
    compute_service_attachment: ["target_service"],
    compute_router: ["<compute_router_nat:router", "network"],
    compute_address: [
      "<compute_forwarding_rule:ip_address",
      "<compute_instance:network_interface",
      "network",
    ],
    service_networking_connection: ["network"],
    compute_backend_service: PROXIED,
    compute_region_backend_service: [...PROXIED, ...DIRECT],
    compute_backend_bucket: PROXIED,
    pubsub_subscription: ["topic"],
    storage_notification: ["bucket"],
    dns_record_set: ["managed_zone"],
    bigquery_routine: ["dataset_id"],
    cloud_run_domain_mapping: ["spec.route_name"],
    compute_target_instance: ["instance"],
    managed_kafka_topic: ["cluster"],
  },
  families: {
    storage_bucket: "storage_bucket",
    sql: "sql_database_instance",
    container_node_pool: "container_cluster",
    bigquery_table: "bigquery_dataset",
    bigquery_dataset: "bigquery_dataset",
    spanner: "spanner_instance",
    alloydb: "alloydb_cluster",
    bigtable: "bigtable_instance",
    privateca: "privateca_ca_pool",
    secret_manager: "secret_manager_secret",
  },
  shared: [
    ...GRANTS.map(({ on }) => on),
    ...`compute_autoscaler compute_region_autoscaler compute_disk compute_attached_disk compute_health_check
      compute_http_health_check compute_region_health_check compute_instance_group compute_instance_template
      compute_managed_ssl_certificate compute_ssl_certificate compute_region_network_endpoint_group
      compute_resource_policy compute_security_policy compute_target_https_proxy compute_target_pool
      compute_target_tcp_proxy compute_url_map kms project_iam service_account vpc_access_connector
      certificate_manager compute_network_endpoint compute_packet_mirroring compute_per_instance_config
      compute_region_disk compute_region_per_instance_config compute_region_ssl_certificate compute_ssl_policy
      project_service tags`.split(/\s+/),
  ],
  byName: {
    bucket: "storage_bucket",
    bucket_name: "storage_bucket",
    topic: "pubsub_topic",
    "event_trigger.event_filters.value": "storage_bucket",
    "matching_criteria.value": "storage_bucket",
    "destination.cloud_run_service.service": "cloud_run_v2_service",
    secret_id: "secret_manager_secret",
    network: "compute_network",
    "network_interface.network": "compute_network",
    "network_interface.subnetwork": "compute_subnetwork",
  },
  titles: {
    compute_address: "IP address",
    compute_backend_service: "Backend service",
    compute_disk: "Disk",
    compute_firewall: "Firewall rule",
    compute_instance_template: "Instance template",
    kms_key_ring: "Key ring",
    service_account: "Service account",
  },
  minor: ["project_iam_member", "project_iam_binding", "project_service"],
  flowEnds: ["compute_disk"],
  groupings: ["project", "project_service"],
  flows: FLOWS,
  grants: [
    ...GRANTS,
    { on: "bigquery_dataset", bindings: "access", principals: "user_by_email", role: "role", scope: "" },
    { on: "bigquery_dataset_access", principals: "user_by_email", role: "role", scope: "dataset_id" },
  ],
  roles: [
    [/^roles\/storage\.objectadmin$/, "write"],
    [/^roles\/.*(admin|owner)/, "admin"],
    [/^roles\/.*(viewer|reader|accessor|subscriber)$/, "read"],
    [/^roles\//, "write"],
    // The older names, which datasets take.
    [/^owner$/, "admin"],
    [/^writer$/, "write"],
    [/^reader$/, "read"],
  ],
  generalRoles: /^roles\/(owner|editor|viewer)$/,
  paths: PATHS,
};
