import type { CloudTable, FlowRule, GrantRule, Service } from "../model/table";

const machine = (from: string): Omit<Service, "title"> => ({
  facts: [`${from}machine_type`],
  subnets: [`${from}network_interface.subnetwork`],
  networks: [`${from}network_interface.network`],
  groups: [`${from}tags`],
  identities: [`${from}service_account.email`],
  public: [`${from}network_interface.access_config=*`],
  client: true,
});

const SERVICES: Record<string, Service> = {
  compute_instance: { title: "Compute Engine instance", ...machine("") },
  compute_instance_from_template: {
    title: "Compute Engine instance",
    ...machine("source_instance_template compute_instance_template:"),
    definitions: ["source_instance_template"],
  },
  compute_instance_group_manager: {
    title: "Managed instance group",
    ...machine("version.instance_template compute_instance_template:"),
    definitions: ["version.instance_template"],
  },
  compute_forwarding_rule: {
    title: "Load balancer",
    facts: ["load_balancing_scheme"],
    subnets: ["subnetwork"],
    networks: ["network"],
    public: ["load_balancing_scheme=EXTERNAL|EXTERNAL_MANAGED|"],
    ports: ["port_range", "ports"],
    defaultPorts: {},
  },
  compute_router_nat: { title: "Cloud NAT", networks: ["router compute_router:network"] },
  container_cluster: {
    title: "GKE cluster",
    subnets: ["subnetwork"],
    networks: ["network"],
    groups: ["node_config.tags", "<container_node_pool:cluster container_node_pool:node_config.tags"],
    identities: [
      "node_config.service_account",
      "<container_node_pool:cluster container_node_pool:node_config.service_account",
    ],
    client: true,
    closed: true,
    iam: "roles/container.",
  },
  cloud_run_v2_service: {
    title: "Cloud Run service",
    subnets: ["template.vpc_access.network_interfaces.subnetwork"],
    networks: [
      "template.vpc_access.network_interfaces.network",
      "template.vpc_access.connector vpc_access_connector:network",
    ],
    identities: ["template.service_account"],
    public: ["ingress=INGRESS_TRAFFIC_ALL|"],
    client: true,
    closed: true,
    iam: "roles/run.",
  },
  cloud_run_service: {
    title: "Cloud Run service",
    identities: ["template.spec.service_account_name"],
    public: ["name=*"],
    iam: "roles/run.",
  },
  cloud_run_v2_job: {
    title: "Cloud Run job",
    identities: ["template.template.service_account"],
    iam: "roles/run.",
  },
  cloudfunctions2_function: {
    title: "Cloud Run function",
    facts: ["build_config.runtime"],
    identities: ["service_config.service_account_email"],
    public: ["service_config.ingress_settings=ALLOW_ALL|"],
  },
  cloudfunctions_function: {
    title: "Cloud Function",
    facts: ["runtime"],
    identities: ["service_account_email"],
    public: ["ingress_settings=ALLOW_ALL|"],
    iam: "roles/cloudfunctions.",
  },
  sql_database_instance: {
    title: "Cloud SQL",
    facts: ["database_version", "settings.tier"],
    networks: ["settings.ip_configuration.private_network"],
    public: ["settings.ip_configuration.ipv4_enabled=true|"],
    defaultPorts: { postgres: 5432, mysql: 3306, sqlserver: 1433 },
    iam: "roles/cloudsql.",
  },
  redis_instance: {
    title: "Memorystore",
    facts: ["tier"],
    networks: ["authorized_network"],
    defaultPorts: { "": 6379 },
    iam: "roles/redis.",
  },
  spanner_instance: { title: "Spanner", facts: ["config"], iam: "roles/spanner." },
  firestore_database: { title: "Firestore", iam: "roles/datastore." },
  storage_bucket: { title: "Cloud Storage bucket", facts: ["storage_class"], iam: "roles/storage." },
  bigquery_dataset: { title: "BigQuery dataset", name: "dataset_id", iam: "roles/bigquery.data" },
  pubsub_topic: { title: "Pub/Sub topic", global: true, iam: "roles/pubsub." },
  cloud_scheduler_job: { title: "Scheduler job", facts: ["schedule"] },
  eventarc_trigger: { title: "Eventarc trigger" },
  workflows_workflow: { title: "Workflow", identities: ["service_account"], iam: "roles/workflows." },
  secret_manager_secret: { title: "Secret", name: "secret_id", global: true, iam: "roles/secretmanager." },
  artifact_registry_repository: {
    title: "Artifact Registry",
    name: "repository_id",
    facts: ["format"],
    iam: "roles/artifactregistry.",
  },
  dns_managed_zone: { title: "Cloud DNS zone", facts: ["dns_name"], global: true, iam: "roles/dns." },
};

const RULE_OF_PROXY = "<compute_forwarding_rule:target";
const RULE_OF_MAP = `<compute_target_https_proxy:url_map ${RULE_OF_PROXY}`;
const PROXIED = [
  `<compute_url_map:default_service ${RULE_OF_MAP}`,
  `<compute_url_map:path_matcher ${RULE_OF_MAP}`,
  `<compute_target_tcp_proxy:backend_service ${RULE_OF_PROXY}`,
];
const DIRECT = ["<compute_forwarding_rule:backend_service"];
const BACKENDS = [
  "backend.group",
  "backend.group compute_instance_group:instances",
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
    port: ["compute_forwarding_rule:ports", "compute_forwarding_rule:port_range"],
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
    to: ["destination.cloud_run_service.service", "destination.workflow"],
  },
];

/** Each type that has `_iam_member` and `_iam_binding`, with their argument that names it. */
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
};

const GRANTS = Object.entries(SCOPES).flatMap(([type, scope]): GrantRule[] => [
  { on: `${type}_iam_member`, principals: "member", role: "role", scope },
  { on: `${type}_iam_binding`, principals: "members", role: "role", scope },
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
    compute_target_ssl_proxy: "compute_target_tcp_proxy",
  },
  subnet: { network: "network" },
  services: SERVICES,
  owners: {
    compute_firewall: ["network"],
    compute_route: ["network"],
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
  },
  families: {
    storage_bucket: "storage_bucket",
    sql: "sql_database_instance",
    container_node_pool: "container_cluster",
    bigquery_table: "bigquery_dataset",
    bigquery_dataset: "bigquery_dataset",
    spanner: "spanner_instance",
    secret_manager: "secret_manager_secret",
  },
  shared: [
    ...GRANTS.map(({ on }) => on),
    ...`compute_autoscaler compute_region_autoscaler compute_disk compute_attached_disk compute_health_check
      compute_http_health_check compute_region_health_check compute_instance_group compute_instance_template
      compute_managed_ssl_certificate compute_ssl_certificate compute_region_network_endpoint_group
      compute_resource_policy compute_security_policy compute_target_https_proxy compute_target_pool
      compute_target_tcp_proxy compute_url_map kms project_iam service_account vpc_access_connector`.split(
      /\s+/,
    ),
  ],
  groupings: ["project", "project_service"],
  flows: FLOWS,
  grants: GRANTS,
  roles: [
    [/^roles\/storage\.objectadmin$/, "write"],
    [/^roles\/.*(admin|owner)/, "admin"],
    [/^roles\/.*(viewer|reader|accessor|subscriber)$/, "read"],
    [/^roles\//, "write"],
  ],
  generalRoles: /^roles\/(owner|editor|viewer)$/,
  paths: PATHS,
};
