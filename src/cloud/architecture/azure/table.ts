import type { CloudTable } from "../model/table";
import { FLOWS, POOL } from "./flows";
import { NIC, SERVICES } from "./services";

const MACHINES_OF_NIC = [
  "<linux_virtual_machine:network_interface_ids",
  "<virtual_machine:network_interface_ids",
];
const POOLS = "ip_configuration.load_balancer_backend_address_pool_ids";
const BALANCER = "lb_backend_address_pool:loadbalancer_id";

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
    addresses: `${NIC}.public_ip_address_id`,
    privateAddress: `${NIC}.private_ip_address`,
    balancers: `network_interface_ids <${POOL}:network_interface_id ${POOL}:backend_address_pool_id ${BALANCER}`,
    applicationGroups:
      "network_interface_ids <network_interface_application_security_group_association:network_interface_id network_interface_application_security_group_association:application_security_group_id",
  },
  linux_virtual_machine_scale_set: {
    balancers: `network_interface.${POOLS} ${BALANCER}`,
    applicationGroups: "network_interface.ip_configuration.application_security_group_ids",
  },
  virtual_machine_scale_set: { balancers: `network_profile.${POOLS} ${BALANCER}` },
  firewall: {
    addresses: "ip_configuration.public_ip_address_id",
    natRules: "<firewall_nat_rule_collection:azure_firewall_name firewall_nat_rule_collection:rule",
    policyNatRules:
      "firewall_policy_id <firewall_policy_rule_collection_group:firewall_policy_id firewall_policy_rule_collection_group:nat_rule_collection.rule",
  },
  private_endpoint: { target: "private_service_connection.private_connection_resource_id" },
  postgresql_server: firewallRules("postgresql_firewall_rule", "server_name"),
  mysql_server: firewallRules("mysql_firewall_rule", "server_name"),
  postgresql_flexible_server: firewallRules("postgresql_flexible_server_firewall_rule", "server_id"),
  mysql_flexible_server: firewallRules("mysql_flexible_server_firewall_rule", "server_name"),
  redis_cache: firewallRules("redis_firewall_rule", "redis_cache_name"),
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
    function_app_flex_consumption: "linux_function_app",
  },
  subnet: { network: "virtual_network_name" },
  services: SERVICES,
  owners: {
    network_interface: MACHINES_OF_NIC,
    public_ip: [
      "<network_interface:ip_configuration.public_ip_address_id",
      "<lb:frontend_ip_configuration.public_ip_address_id",
      "<application_gateway:frontend_ip_configuration.public_ip_address_id",
      "<firewall:ip_configuration.public_ip_address_id",
    ],
    dns_a_record: ["zone_name"],
    dns_cname_record: ["zone_name"],
    virtual_network_gateway_connection: ["virtual_network_gateway_id"],
    redis_firewall_rule: ["redis_cache_name"],
    cdn_endpoint: ["profile_name"],
    virtual_machine_extension: ["virtual_machine_id"],
    virtual_machine_scale_set_extension: ["virtual_machine_scale_set_id"],
    dev_test_global_vm_shutdown_schedule: ["virtual_machine_id"],
    app_service_virtual_network_swift_connection: ["app_service_id"],
    private_link_service: ["load_balancer_frontend_ip_configuration_ids"],
    subnet_network_security_group_association: ["subnet_id"],
    subnet_route_table_association: ["subnet_id"],
    route_table: ["<subnet_route_table_association:route_table_id"],
    route: ["route_table_name"],
    virtual_network_peering: ["virtual_network_name"],
    eventgrid_system_topic: ["source_arm_resource_id", "source_resource_id"],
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
    app_configuration: "app_configuration",
    automation: "automation_account",
    backup: "recovery_services_vault",
    batch: "batch_account",
    cognitive: "cognitive_account",
    data_factory: "data_factory",
    dns: "dns_zone",
    iothub: "iothub",
    log_analytics: "log_analytics_workspace",
    logic_app: "logic_app_workflow",
    mssql_virtual_network_rule: "mssql_server",
    mysql: "mysql_server",
    postgresql: "postgresql_server",
    stream_analytics: "stream_analytics_job",
    synapse: "synapse_workspace",
    traffic_manager: "traffic_manager_profile",
  },
  shared:
    `app_service_plan application_insights application_security_group availability_set container_app_environment
    disk_encryption_set eventgrid_event_subscription eventgrid_system_topic firewall ip_group managed_disk monitor
    network_interface network_security private_dns public_ip role service_plan subnet user_assigned_identity
    virtual_machine_data_disk_attachment web_application_firewall_policy`.split(/\s+/),
  byName: {
    virtual_network_name: "virtual_network",
    network_security_group_name: "network_security_group",
    storage_account_name: "storage_account",
  },
  titles: {
    application_insights: "Application Insights",
    eventgrid_system_topic: "Event Grid topic",
    key_vault_secret: "Secret",
    managed_disk: "Disk",
    network_security_group: "Network security group",
    private_dns_zone: "Private DNS zone",
    public_ip: "Public IP address",
    service_plan: "App Service plan",
    user_assigned_identity: "Managed identity",
  },
  flowEnds: ["private_dns_zone"],
  groupings: ["resource_group"],
  flows: FLOWS,
  grants: [
    { on: "role_assignment", principals: "principal_id", role: "role_definition_name", scope: "scope" },
    {
      on: "cosmosdb_sql_role_assignment",
      principals: "principal_id",
      role: "role_definition_id",
      scope: "account_name",
    },
    {
      on: "key_vault_access_policy",
      principals: "object_id",
      role: { permissions: ["secret_permissions", "key_permissions", "certificate_permissions"] },
      scope: "key_vault_id",
    },
    {
      on: "key_vault",
      bindings: "access_policy",
      principals: "object_id",
      role: { permissions: ["secret_permissions", "key_permissions", "certificate_permissions"] },
      scope: "",
    },
  ],
  roles: [
    [/owner|administrator/, "admin"],
    [
      /reader|receiver|acrpull|^key vault .*user$|^(get|list|wrapkey|unwrapkey|encrypt|decrypt|sign|verify|getrotationpolicy| )+$/,
      "read",
    ],
    [
      /contributor|sender|acrpush|officer|operator|publisher|(openai|services) user$|\b(set|create|delete|update|import|purge)\b/,
      "write",
    ],
  ],
  generalRoles: /^(owner|contributor|reader)$/,
  paths: PATHS,
};
