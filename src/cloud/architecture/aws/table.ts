import type { CloudTable, FlowRule, Service } from "../model/table";

const ENGINE_PORTS = { postgres: 5432, mysql: 3306, mariadb: 3306, oracle: 1521, sqlserver: 1433 };
const CACHE_PORTS = { memcached: 11211, "": 6379 };
const TEMPLATES = ["launch_template", "mixed_instances_policy.launch_template"];
const fromTemplate = (...rest: string[]): string[] =>
  TEMPLATES.flatMap((template) => rest.map((path) => `${template} launch_template:${path}`));

const SCHEDULED_TASK = "<cloudwatch_event_target:rule cloudwatch_event_target:ecs_target.task_definition_arn";

const DATABASE = {
  subnets: ["db_subnet_group_name db_subnet_group:subnet_ids"],
  groups: ["vpc_security_group_ids"],
  ports: ["port"],
  defaultPorts: ENGINE_PORTS,
};
const CACHE = {
  title: "ElastiCache",
  facts: ["engine", "node_type"],
  subnets: ["subnet_group_name elasticache_subnet_group:subnet_ids"],
  groups: ["security_group_ids"],
  ports: ["port"],
  defaultPorts: CACHE_PORTS,
};

const SERVICES: Record<string, Service> = {
  instance: {
    title: "EC2 instance",
    name: "tags.Name",
    facts: ["instance_type"],
    definitions: ["launch_template"],
    subnets: ["subnet_id", "network_interface.network_interface_id network_interface:subnet_id"],
    groups: [
      "vpc_security_group_ids",
      "security_groups",
      "network_interface.network_interface_id network_interface:security_groups",
      "launch_template launch_template:vpc_security_group_ids",
    ],
    identities: ["iam_instance_profile iam_instance_profile:role"],
    public: [
      "associate_public_ip_address=true",
      "<eip:instance eip:instance=*",
      "<eip_association:instance_id eip_association:instance_id=*",
    ],
    client: true,
  },
  autoscaling_group: {
    title: "Auto Scaling group",
    facts: [...fromTemplate("instance_type"), "launch_configuration launch_configuration:instance_type"],
    definitions: [...TEMPLATES, "launch_configuration"],
    subnets: ["vpc_zone_identifier"],
    groups: [
      ...fromTemplate("vpc_security_group_ids", "network_interfaces.security_groups"),
      "launch_configuration launch_configuration:security_groups",
    ],
    identities: [
      ...fromTemplate("iam_instance_profile iam_instance_profile:role"),
      "launch_configuration launch_configuration:iam_instance_profile iam_instance_profile:role",
    ],
    public: [
      ...fromTemplate("network_interfaces.associate_public_ip_address=true"),
      "launch_configuration launch_configuration:associate_public_ip_address=true",
    ],
    client: true,
  },
  lambda_function: {
    title: "Lambda function",
    name: "function_name",
    facts: ["runtime"],
    subnets: ["vpc_config.subnet_ids"],
    groups: ["vpc_config.security_group_ids"],
    identities: ["role"],
    client: true,
    closed: true,
    iam: "lambda",
  },
  ecs_service: {
    title: "ECS service",
    facts: ["launch_type"],
    definitions: ["task_definition"],
    subnets: ["network_configuration.subnets"],
    groups: ["network_configuration.security_groups"],
    identities: [
      "task_definition ecs_task_definition:task_role_arn",
      "task_definition ecs_task_definition:execution_role_arn",
    ],
    public: ["network_configuration.assign_public_ip=true"],
    client: true,
  },
  ecs_cluster: { title: "ECS cluster" },
  eks_cluster: {
    title: "EKS cluster",
    facts: ["version"],
    subnets: ["vpc_config.subnet_ids"],
    identities: ["role_arn"],
    iam: "eks",
  },
  eks_node_group: {
    title: "EKS node group",
    name: "node_group_name",
    facts: ["instance_types"],
    definitions: ["launch_template"],
    subnets: ["subnet_ids"],
    groups: ["launch_template launch_template:vpc_security_group_ids"],
    identities: ["node_role_arn"],
    client: true,
  },
  ecr_repository: { title: "ECR repository", iam: "ecr" },
  lb: {
    title: "Load balancer",
    facts: ["load_balancer_type"],
    subnets: ["subnets", "subnet_mapping.subnet_id"],
    groups: ["security_groups"],
    public: ["internal=false|"],
    ports: ["<lb_listener:load_balancer_arn lb_listener:port"],
  },
  elb: {
    title: "Classic load balancer",
    subnets: ["subnets"],
    groups: ["security_groups"],
    public: ["internal=false|"],
    ports: ["listener.lb_port"],
  },
  nat_gateway: { title: "NAT gateway", name: "tags.Name", subnets: ["subnet_id"], closed: true },
  vpc_endpoint: {
    title: "VPC endpoint",
    name: "tags.Name",
    facts: ["service_name"],
    subnets: ["subnet_ids"],
    networks: ["vpc_id"],
    closed: true,
  },
  ec2_transit_gateway: { title: "Transit gateway", name: "tags.Name" },
  cloudfront_distribution: {
    title: "CloudFront distribution",
    name: "aliases",
    global: true,
    iam: "cloudfront",
  },
  route53_zone: { title: "Route 53 zone", global: true, iam: "route53" },
  api_gateway_rest_api: {
    title: "REST API",
    identities: ["<api_gateway_integration:rest_api_id api_gateway_integration:credentials"],
    facts: ["endpoint_configuration.types"],
    iam: "execute-api",
  },
  apigatewayv2_api: {
    title: "API Gateway",
    identities: [
      "credentials_arn",
      "<apigatewayv2_integration:api_id apigatewayv2_integration:credentials_arn",
    ],
    facts: ["protocol_type"],
    iam: "execute-api",
  },
  wafv2_web_acl: { title: "WAF" },
  db_instance: {
    ...DATABASE,
    title: "RDS database",
    name: "identifier",
    facts: ["engine", "instance_class"],
    public: ["publicly_accessible=true"],
    iam: "rds",
  },
  rds_cluster: {
    ...DATABASE,
    title: "Aurora cluster",
    name: "cluster_identifier",
    facts: ["engine", "<rds_cluster_instance:cluster_identifier rds_cluster_instance:instance_class"],
    public: ["<rds_cluster_instance:cluster_identifier rds_cluster_instance:publicly_accessible=true"],
    iam: "rds-data",
  },
  db_proxy: {
    title: "RDS proxy",
    facts: ["engine_family"],
    subnets: ["vpc_subnet_ids"],
    groups: ["vpc_security_group_ids"],
    identities: ["role_arn"],
    defaultPorts: ENGINE_PORTS,
  },
  redshift_cluster: {
    title: "Redshift cluster",
    name: "cluster_identifier",
    facts: ["node_type"],
    subnets: ["cluster_subnet_group_name redshift_subnet_group:subnet_ids"],
    groups: ["vpc_security_group_ids"],
    identities: ["iam_roles"],
    public: ["publicly_accessible=true"],
    ports: ["port"],
    defaultPorts: { "": 5439 },
  },
  elasticache_cluster: { ...CACHE, name: "cluster_id" },
  elasticache_replication_group: { ...CACHE, name: "replication_group_id" },
  opensearch_domain: {
    title: "OpenSearch domain",
    name: "domain_name",
    facts: ["engine_version"],
    subnets: ["vpc_options.subnet_ids"],
    groups: ["vpc_options.security_group_ids"],
    defaultPorts: { "": 443 },
    iam: "es",
  },
  dynamodb_table: { title: "DynamoDB table", facts: ["billing_mode"], iam: "dynamodb" },
  s3_bucket: { title: "S3 bucket", name: "bucket", iam: "s3" },
  efs_file_system: {
    title: "EFS file system",
    name: "tags.Name",
    subnets: ["<efs_mount_target:file_system_id efs_mount_target:subnet_id"],
    groups: ["<efs_mount_target:file_system_id efs_mount_target:security_groups"],
    defaultPorts: { "": 2049 },
    iam: "elasticfilesystem",
  },
  sqs_queue: { title: "SQS queue", iam: "sqs" },
  sns_topic: { title: "SNS topic", iam: "sns" },
  kinesis_stream: { title: "Kinesis stream", iam: "kinesis" },
  kinesis_firehose_delivery_stream: {
    title: "Firehose stream",
    facts: ["destination"],
    identities: ["extended_s3_configuration.role_arn", "kinesis_source_configuration.role_arn"],
    iam: "firehose",
  },
  cloudwatch_event_bus: { title: "Event bus", iam: "events" },
  cloudwatch_event_rule: {
    title: "EventBridge rule",
    definitions: ["<cloudwatch_event_target:rule", SCHEDULED_TASK],
    identities: [
      "role_arn",
      "<cloudwatch_event_target:rule cloudwatch_event_target:role_arn",
      `${SCHEDULED_TASK} ecs_task_definition:task_role_arn`,
      `${SCHEDULED_TASK} ecs_task_definition:execution_role_arn`,
    ],
    facts: ["schedule_expression"],
  },
  scheduler_schedule: { title: "Schedule", identities: ["target.role_arn"], facts: ["schedule_expression"] },
  pipes_pipe: { title: "EventBridge pipe", identities: ["role_arn"] },
  sfn_state_machine: { title: "State machine", facts: ["type"], identities: ["role_arn"], iam: "states" },
  glue_job: { title: "Glue job", identities: ["role_arn"], iam: "glue" },
  athena_workgroup: { title: "Athena workgroup", iam: "athena" },
  secretsmanager_secret: { title: "Secret", iam: "secretsmanager" },
  ssm_parameter: { title: "Parameter", iam: "ssm" },
  cognito_user_pool: { title: "Cognito user pool", iam: "cognito-idp" },
};

const BALANCERS = ["target_group_arn", "forward.target_group.arn"].flatMap((argument) => [
  `<lb_listener:default_action.${argument} lb_listener:load_balancer_arn`,
  `<lb_listener_rule:action.${argument} lb_listener_rule:listener_arn lb_listener:load_balancer_arn`,
]);

const event = (on: string, from: string[], to: string[], more?: Partial<FlowRule>): FlowRule => ({
  on,
  kind: "event",
  from,
  to,
  ...more,
});
const traffic = (on: string, from: FlowRule["from"], to: string[], more?: Partial<FlowRule>): FlowRule => ({
  on,
  kind: "traffic",
  from,
  to,
  ...more,
});

const FLOWS: FlowRule[] = [
  traffic(
    "lb_target_group",
    BALANCERS,
    [
      "<autoscaling_group:target_group_arns",
      "<autoscaling_attachment:lb_target_group_arn autoscaling_attachment:autoscaling_group_name",
      "<lb_target_group_attachment:target_group_arn lb_target_group_attachment:target_id",
      "<ecs_service:load_balancer.target_group_arn",
    ],
    {
      port: [
        "lb_target_group_attachment:port",
        "ecs_service:load_balancer.container_port",
        "lb_target_group:port",
      ],
    },
  ),
  traffic("elb", [""], ["instances", "<autoscaling_group:load_balancers"], {
    port: ["elb:listener.instance_port"],
  }),
  traffic("cloudfront_distribution", "internet", [""], { port: 443, when: ["enabled=true"] }),
  traffic("cloudfront_distribution", [""], ["origin.domain_name"], {
    label: "origin",
    when: ["enabled=true"],
  }),
  traffic("route53_record", ["zone_id"], ["alias.name"], { label: "DNS" }),
  traffic("route53_record", ["zone_id"], ["records"], { label: "DNS", when: ["type=A|AAAA|CNAME"] }),
  traffic("api_gateway_rest_api", "internet", [""], {
    port: 443,
    when: ["endpoint_configuration.types=EDGE|REGIONAL|"],
  }),
  traffic("api_gateway_integration", ["rest_api_id"], ["uri", "request_templates"]),
  traffic("api_gateway_rest_api", [""], ["body"]),
  traffic("api_gateway_authorizer", ["rest_api_id"], ["authorizer_uri", "provider_arns"], {
    label: "authorizer",
  }),
  traffic("apigatewayv2_api", "internet", [""], { port: 443 }),
  traffic("apigatewayv2_api", [""], ["target", "body"]),
  traffic(
    "apigatewayv2_integration",
    ["api_id"],
    ["integration_uri", "request_parameters", "request_templates"],
  ),
  traffic("apigatewayv2_authorizer", ["api_id"], ["authorizer_uri"], { label: "authorizer" }),
  traffic("db_proxy_target", ["db_proxy_name"], ["db_instance_identifier", "db_cluster_identifier"]),
  traffic("lambda_function_url", "internet", ["function_name"], { port: 443 }),
  traffic("eks_cluster", "internet", [""], {
    port: 443,
    when: ["vpc_config.endpoint_public_access=true|", "vpc_config.public_access_cidrs=0.0.0.0/0|"],
  }),
  event("lambda_event_source_mapping", ["event_source_arn"], ["function_name"], { when: ["enabled=true|"] }),
  event("lambda_function_event_invoke_config", ["function_name"], ["destination_config"]),
  event("lambda_function", [""], ["dead_letter_config.target_arn"], { label: "dead letters" }),
  event("sqs_queue", [""], ["redrive_policy"], { label: "dead letters" }),
  event("sqs_queue_redrive_policy", ["queue_url"], ["redrive_policy"], { label: "dead letters" }),
  event("sns_topic_subscription", ["topic_arn"], ["endpoint"]),
  event(
    "s3_bucket_notification",
    ["bucket"],
    ["lambda_function.lambda_function_arn", "queue.queue_arn", "topic.topic_arn"],
  ),
  event("cloudwatch_event_rule", ["event_bus_name", "event_pattern"], [""], {
    when: ["state=ENABLED|", "is_enabled=true|"],
  }),
  event("cloudwatch_event_target", ["rule"], ["arn"], {
    when: ["rule cloudwatch_event_rule:state=ENABLED|", "rule cloudwatch_event_rule:is_enabled=true|"],
  }),
  event("scheduler_schedule", [""], ["target.arn", "target.input"], { when: ["state=ENABLED|"] }),
  event("pipes_pipe", ["source"], [""], { when: ["desired_state=RUNNING|"] }),
  event("pipes_pipe", [""], ["target", "enrichment"], { when: ["desired_state=RUNNING|"] }),
  event("sfn_state_machine", [""], ["definition"]),
  event("kinesis_firehose_delivery_stream", ["kinesis_source_configuration.kinesis_stream_arn"], [""]),
  event(
    "kinesis_firehose_delivery_stream",
    [""],
    ["extended_s3_configuration.bucket_arn", "extended_s3_configuration.processing_configuration"],
  ),
  event("dynamodb_kinesis_streaming_destination", ["table_name"], ["stream_arn"]),
  event("cloudwatch_log_subscription_filter", ["log_group_name"], ["destination_arn"]),
  event(
    "cloudfront_distribution",
    [""],
    [
      "default_cache_behavior.lambda_function_association",
      "ordered_cache_behavior.lambda_function_association",
    ],
  ),
  event("secretsmanager_secret_rotation", ["secret_id"], ["rotation_lambda_arn"], { label: "rotation" }),
  event("cognito_user_pool", [""], ["lambda_config"]),
];

export const PATHS = {
  subnet: {
    routeTables: "<route_table_association:subnet_id route_table_association:route_table_id",
    mainRouteTable: "vpc_id <main_route_table_association:vpc_id main_route_table_association:route_table_id",
    defaultRouteTable: "vpc_id <default_route_table:default_route_table_id",
    vpc: "vpc_id",
    givesAddresses: "map_public_ip_on_launch",
  },
  route_table: { gateways: "route.gateway_id", separateGateways: "<route:route_table_id route:gateway_id" },
  security_group: {
    rules: "<security_group_rule:security_group_id",
    ingressRules: "<vpc_security_group_ingress_rule:security_group_id",
    egressRules: "<vpc_security_group_egress_rule:security_group_id",
  },
  iam_role: {
    inline: "inline_policy.policy",
    own: "<iam_role_policy:role iam_role_policy:policy",
    managed: "managed_policy_arns",
    attached: "<iam_role_policy_attachment:role iam_role_policy_attachment:policy_arn",
    attachedToMany: "<iam_policy_attachment:roles iam_policy_attachment:policy_arn",
    boundary: "permissions_boundary",
  },
  iam_user: {
    own: "<iam_user_policy:user iam_user_policy:policy",
    attached: "<iam_user_policy_attachment:user iam_user_policy_attachment:policy_arn",
  },
  s3_bucket: {
    policy: "<s3_bucket_policy:bucket s3_bucket_policy:policy",
    restricted: "<s3_bucket_public_access_block:bucket s3_bucket_public_access_block:restrict_public_buckets",
    blocked: "<s3_bucket_public_access_block:bucket s3_bucket_public_access_block:block_public_policy",
  },
  sqs_queue: { policy: "<sqs_queue_policy:queue_url sqs_queue_policy:policy", inline: "policy" },
  sns_topic: { policy: "<sns_topic_policy:arn sns_topic_policy:policy", inline: "policy" },
  secretsmanager_secret: {
    policy: "<secretsmanager_secret_policy:secret_arn secretsmanager_secret_policy:policy",
  },
} as const;

export const AWS: CloudTable = {
  prefix: "aws_",
  account: { title: "AWS account" },
  aliases: {
    alb: "lb",
    alb_listener: "lb_listener",
    alb_listener_rule: "lb_listener_rule",
    alb_target_group: "lb_target_group",
    alb_target_group_attachment: "lb_target_group_attachment",
    default_security_group: "security_group",
    elasticsearch_domain: "opensearch_domain",
    spot_instance_request: "instance",
  },
  subnet: { network: "vpc_id", zone: "availability_zone" },
  services: SERVICES,
  owners: {
    lb_target_group: BALANCERS,
    lb_target_group_attachment: ["target_group_arn"],
    eip: [
      "instance",
      "<nat_gateway:allocation_id",
      "<eip_association:allocation_id eip_association:instance_id",
    ],
    volume_attachment: ["instance_id"],
    route: ["route_table_id"],
    route_table: ["vpc_id"],
    default_route_table: ["default_route_table_id"],
    route_table_association: ["subnet_id"],
    main_route_table_association: ["vpc_id"],
    internet_gateway: ["vpc_id"],
    egress_only_internet_gateway: ["vpc_id"],
    network_acl: ["vpc_id"],
    network_acl_rule: ["network_acl_id"],
    default_network_acl: ["default_network_acl_id"],
    flow_log: ["vpc_id"],
    route53_record: ["zone_id"],
    cloudwatch_event_target: ["rule"],
    lambda_event_source_mapping: ["function_name"],
  },
  families: {
    lb: "lb",
    autoscaling: "autoscaling_group",
    lambda: "lambda_function",
    ecs_cluster: "ecs_cluster",
    eks: "eks_cluster",
    ecr: "ecr_repository",
    ec2_transit_gateway: "ec2_transit_gateway",
    api_gateway: "api_gateway_rest_api",
    apigatewayv2: "apigatewayv2_api",
    wafv2: "wafv2_web_acl",
    rds_cluster: "rds_cluster",
    db_proxy: "db_proxy",
    dynamodb: "dynamodb_table",
    s3_bucket: "s3_bucket",
    s3_object: "s3_bucket",
    efs: "efs_file_system",
    sqs: "sqs_queue",
    sns: "sns_topic",
    secretsmanager: "secretsmanager_secret",
    cognito_user: "cognito_user_pool",
    vpc_endpoint: "vpc_endpoint",
    opensearch_domain: "opensearch_domain",
  },
  shared:
    `acm appautoscaling athena_named_query cloudfront cloudwatch_dashboard cloudwatch_log cloudwatch_metric_alarm
    db_option_group db_parameter_group db_subnet_group ebs_volume ec2_tag ecs_capacity_provider ecs_task_definition eip
    elasticache_parameter_group elasticache_subnet_group iam key_pair kms launch_configuration launch_template
    network_interface placement_group redshift_subnet_group security_group vpc_dhcp_options
    vpc_ipv4_cidr_block_association vpc_security_group`.split(/\s+/),
  minor: ["cloudwatch_log_group", "cloudwatch_log_resource_policy", "api_gateway_account"],
  eventEnds: ["cloudwatch_log_group"],
  flows: FLOWS,
  paths: PATHS,
};
