import type { CloudTable, FlowRule, Service } from "../model/table";

const IDENTITY = ["identity.identity_ids"];
const NIC = "network_interface_ids network_interface:ip_configuration";
const MACHINE = {
  title: "Virtual machine",
  subnets: [`${NIC}.subnet_id`],
  groups: [
    "network_interface_ids <network_interface_security_group_association:network_interface_id network_interface_security_group_association:network_security_group_id",
  ],
  identities: IDENTITY,
  public: [`${NIC}.public_ip_address_id=*`],
  client: true,
  iam: "virtual machine",
};
const APP = {
  subnets: ["virtual_network_subnet_id"],
  identities: IDENTITY,
  client: true,
  closed: true,
  iam: "website",
};
const FLEXIBLE = { facts: ["version", "sku_name"], subnets: ["delegated_subnet_id"] };

const SERVICES: Record<string, Service> = {
  linux_virtual_machine: { ...MACHINE, facts: ["size"] },
  virtual_machine: { ...MACHINE, facts: ["vm_size"] },
  linux_virtual_machine_scale_set: {
    title: "Scale set",
    facts: ["sku"],
    subnets: ["network_interface.ip_configuration.subnet_id"],
    groups: ["network_interface.network_security_group_id"],
    identities: IDENTITY,
    public: ["network_interface.ip_configuration.public_ip_address=*"],
    client: true,
  },
  kubernetes_cluster: {
    title: "AKS cluster",
    facts: ["default_node_pool.vm_size"],
    subnets: ["default_node_pool.vnet_subnet_id"],
    identities: IDENTITY,
    client: true,
    closed: true,
    iam: "azure kubernetes",
  },
  linux_web_app: { ...APP, title: "Web app", facts: ["service_plan_id service_plan:sku_name"] },
  linux_function_app: { ...APP, title: "Function app", facts: ["service_plan_id service_plan:sku_name"] },
  container_app: { title: "Container app", identities: IDENTITY },
  container_group: {
    title: "Container instances",
    facts: ["os_type"],
    subnets: ["subnet_ids"],
    identities: IDENTITY,
    client: true,
  },
  api_management: {
    title: "API Management",
    facts: ["sku_name"],
    subnets: ["virtual_network_configuration.subnet_id"],
    identities: IDENTITY,
    closed: true,
    iam: "api management",
  },
  container_registry: { title: "Container registry", facts: ["sku"], iam: "acr" },
  lb: {
    title: "Load balancer",
    facts: ["sku"],
    subnets: ["frontend_ip_configuration.subnet_id"],
    public: ["frontend_ip_configuration.public_ip_address_id=*"],
    ports: [
      "<lb_rule:loadbalancer_id lb_rule:frontend_port",
      "<lb_nat_rule:loadbalancer_id lb_nat_rule:frontend_port",
    ],
  },
  application_gateway: {
    title: "Application gateway",
    facts: ["sku.name"],
    subnets: ["gateway_ip_configuration.subnet_id"],
    identities: IDENTITY,
    public: ["frontend_ip_configuration.public_ip_address_id=*"],
    ports: ["frontend_port.port"],
  },
  cdn_frontdoor_profile: { title: "Front Door", facts: ["sku_name"], global: true },
  firewall: { title: "Firewall", facts: ["sku_tier"], subnets: ["ip_configuration.subnet_id"], closed: true },
  bastion_host: {
    title: "Bastion",
    subnets: ["ip_configuration.subnet_id"],
    public: ["ip_configuration.public_ip_address_id=*"],
    defaultPorts: { "": 443 },
  },
  nat_gateway: {
    title: "NAT gateway",
    subnets: ["<subnet_nat_gateway_association:nat_gateway_id subnet_nat_gateway_association:subnet_id"],
    closed: true,
  },
  private_endpoint: { title: "Private endpoint", subnets: ["subnet_id"], closed: true },
  postgresql_flexible_server: {
    ...FLEXIBLE,
    title: "PostgreSQL server",
    public: ["public_network_access_enabled=true|"],
    defaultPorts: { "": 5432 },
  },
  mysql_flexible_server: {
    ...FLEXIBLE,
    title: "MySQL server",
    public: ["delegated_subnet_id="],
    defaultPorts: { "": 3306 },
  },
  mssql_server: {
    title: "SQL server",
    public: ["public_network_access_enabled=true|"],
    defaultPorts: { "": 1433 },
    iam: "sql",
  },
  cosmosdb_account: { title: "Cosmos DB", facts: ["kind"], iam: "cosmos" },
  redis_cache: {
    title: "Redis cache",
    facts: ["sku_name"],
    subnets: ["subnet_id"],
    defaultPorts: { "": 6380 },
    iam: "redis",
  },
  storage_account: {
    title: "Storage account",
    facts: ["account_tier", "account_replication_type"],
    iam: "storage",
  },
  key_vault: { title: "Key vault", facts: ["sku_name"], iam: "key vault" },
  servicebus_namespace: { title: "Service Bus", facts: ["sku"], iam: "azure service bus" },
  eventhub_namespace: { title: "Event Hubs", facts: ["sku"], iam: "azure event hubs" },
  eventgrid_topic: { title: "Event Grid topic", iam: "eventgrid" },
  log_analytics_workspace: { title: "Log Analytics", iam: "log analytics" },
};

const MACHINES_OF_NIC = [
  "<linux_virtual_machine:network_interface_ids",
  "<virtual_machine:network_interface_ids",
];
const POOL = "network_interface_backend_address_pool_association";
const GATEWAY_POOL = "network_interface_application_gateway_backend_address_pool_association";
const SCALE_SET = "<linux_virtual_machine_scale_set:network_interface.ip_configuration";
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

const FLOWS: FlowRule[] = [
  {
    on: "lb_rule",
    kind: "traffic",
    from: ["loadbalancer_id"],
    to: [
      `backend_address_pool_ids ${SCALE_SET}.load_balancer_backend_address_pool_ids`,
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
  { on: "api_management_backend", kind: "traffic", from: [""], to: ["url"] },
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
    to: ["host_name"],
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
];

const firewallRules = (type: string, argument: string): { ranges: string } => ({
  ranges: `<${type}:${argument}`,
});

export const PATHS = {
  subnet: {
    groups:
      "<subnet_network_security_group_association:subnet_id subnet_network_security_group_association:network_security_group_id",
  },
  network_security_group: {
    inline: "security_rule",
    rules: "<network_security_rule:network_security_group_name",
  },
  linux_virtual_machine: {
    addressSku: `${NIC}.public_ip_address_id public_ip:sku`,
    applicationGroups:
      "network_interface_ids <network_interface_application_security_group_association:network_interface_id network_interface_application_security_group_association:application_security_group_id",
  },
  postgresql_flexible_server: firewallRules("postgresql_flexible_server_firewall_rule", "server_id"),
  mysql_flexible_server: firewallRules("mysql_flexible_server_firewall_rule", "server_name"),
  mssql_server: firewallRules("mssql_firewall_rule", "server_id"),
} as const;

export const AZURE: CloudTable = {
  prefix: "azurerm_",
  account: { title: "Azure subscription", argument: "subscription_id" },
  aliases: {
    windows_virtual_machine: "linux_virtual_machine",
    windows_virtual_machine_scale_set: "linux_virtual_machine_scale_set",
    orchestrated_virtual_machine_scale_set: "linux_virtual_machine_scale_set",
    windows_web_app: "linux_web_app",
    app_service: "linux_web_app",
    windows_function_app: "linux_function_app",
    function_app: "linux_function_app",
  },
  subnet: { network: "virtual_network_name" },
  services: SERVICES,
  owners: {
    network_interface: MACHINES_OF_NIC,
    public_ip: [
      "<network_interface:ip_configuration.public_ip_address_id",
      "<lb:frontend_ip_configuration.public_ip_address_id",
      "<application_gateway:frontend_ip_configuration.public_ip_address_id",
    ],
    virtual_machine_extension: ["virtual_machine_id"],
    subnet_network_security_group_association: ["subnet_id"],
    subnet_route_table_association: ["subnet_id"],
    route_table: ["<subnet_route_table_association:route_table_id"],
    route: ["route_table_name"],
    virtual_network_peering: ["virtual_network_name"],
    eventgrid_system_topic: ["source_arm_resource_id"],
  },
  families: {
    lb: "lb",
    api_management: "api_management",
    cdn_frontdoor: "cdn_frontdoor_profile",
    kubernetes_cluster: "kubernetes_cluster",
    postgresql_flexible_server: "postgresql_flexible_server",
    mysql_flexible: "mysql_flexible_server",
    mssql_database: "mssql_server",
    mssql_firewall_rule: "mssql_server",
    cosmosdb: "cosmosdb_account",
    storage: "storage_account",
    key_vault: "key_vault",
    servicebus: "servicebus_namespace",
    eventhub: "eventhub_namespace",
    nat_gateway: "nat_gateway",
  },
  shared:
    `app_service_plan application_insights application_security_group availability_set container_app_environment
    disk_encryption_set eventgrid_event_subscription eventgrid_system_topic firewall ip_group managed_disk monitor
    network_interface network_security private_dns public_ip role service_plan subnet user_assigned_identity
    virtual_machine_data_disk_attachment`.split(/\s+/),
  groupings: ["resource_group"],
  flows: FLOWS,
  grants: [
    { on: "role_assignment", principals: "principal_id", role: "role_definition_name", scope: "scope" },
    {
      on: "key_vault_access_policy",
      principals: "object_id",
      role: { permissions: ["secret_permissions", "key_permissions", "certificate_permissions"] },
      scope: "key_vault_id",
    },
  ],
  roles: [
    [/owner|administrator/, "admin"],
    [
      /reader|receiver|acrpull|^key vault .*user$|^(get|list|wrapkey|unwrapkey|encrypt|decrypt|sign|verify|getrotationpolicy| )+$/,
      "read",
    ],
    [/contributor|sender|acrpush|officer|operator|\b(set|create|delete|update|import|purge)\b/, "write"],
  ],
  generalRoles: /^(owner|contributor|reader)$/,
  paths: PATHS,
};
