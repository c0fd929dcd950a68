import { access, event, traffic } from "../model/rules";
import type { FlowRule } from "../model/table";
import { IOT_ACTIONS } from "./services";

export const BALANCERS = ["target_group_arn", "forward.target_group.arn"].flatMap((argument) => [
  `<lb_listener:default_action.${argument} lb_listener:load_balancer_arn`,
  `<lb_listener_rule:action.${argument} lb_listener_rule:listener_arn lb_listener:load_balancer_arn`,
]);

const LATTICE_TARGETS =
  "<vpclattice_target_group_attachment:target_group_identifier vpclattice_target_group_attachment:target.id";

const FIREHOSE_TARGETS = [
  "opensearch",
  "elasticsearch",
  "opensearchserverless",
  "redshift",
  "http_endpoint",
  "splunk",
];
const GLUE_STEPS = (parent: string): string[] => [`${parent}.job_name`, `${parent}.crawler_name`];
const SQL_APPLICATION = "application_configuration.sql_application_configuration";
const inPipeline = (...keys: string[]): string[] => keys.map((key) => `stage.action.configuration.${key}`);

/** What a location of DataSync, or an endpoint of DMS, stands for. */
const LOCATIONS = [
  "s3:s3_bucket_arn",
  "efs:efs_file_system_arn",
  "fsx_windows_file_system:fsx_filesystem_arn",
].map((step) => `datasync_location_${step}`);
const ENDPOINTS = [
  "dms_endpoint:server_name",
  "dms_endpoint:kinesis_settings.stream_arn",
  "dms_s3_endpoint:bucket_name",
];
const through = (argument: string, steps: readonly string[]): string[] =>
  steps.map((step) => `${argument} ${step}`);

export const FLOWS: FlowRule[] = [
  traffic(
    "lb_target_group",
    BALANCERS,
    [
      "<autoscaling_group:target_group_arns",
      "<autoscaling_attachment:lb_target_group_arn autoscaling_attachment:autoscaling_group_name",
      "<lb_target_group_attachment:target_group_arn lb_target_group_attachment:target_id",
      "<ecs_service:load_balancer.target_group_arn",
      "<autoscaling_group:traffic_source.identifier",
      "<autoscaling_traffic_source_attachment:traffic_source.identifier autoscaling_traffic_source_attachment:autoscaling_group_name",
    ],
    {
      port: [
        "lb_target_group_attachment:port",
        "ecs_service:load_balancer.container_port",
        "lb_target_group:port",
      ],
    },
  ),
  traffic(
    "elb",
    [""],
    [
      "instances",
      "<autoscaling_group:load_balancers",
      "<elb_attachment:elb elb_attachment:instance",
      "<autoscaling_attachment:elb autoscaling_attachment:autoscaling_group_name",
      "<ecs_service:load_balancer.elb_name",
    ],
    {
      port: ["elb:listener.instance_port"],
    },
  ),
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
  event(
    "kinesis_firehose_delivery_stream",
    ["kinesis_source_configuration.kinesis_stream_arn", "msk_source_configuration.msk_cluster_arn"],
    [""],
  ),
  event(
    "kinesis_firehose_delivery_stream",
    [""],
    [
      "extended_s3_configuration.bucket_arn",
      "opensearch_configuration.domain_arn",
      "elasticsearch_configuration.domain_arn",
      "opensearchserverless_configuration.collection_endpoint",
      "redshift_configuration.cluster_jdbcurl",
      ...FIREHOSE_TARGETS.map((target) => `${target}_configuration.s3_configuration.bucket_arn`),
      ...[...FIREHOSE_TARGETS, "extended_s3"].map(
        (target) => `${target}_configuration.processing_configuration`,
      ),
    ],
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
  traffic("api_gateway_rest_api", ["endpoint_configuration.vpc_endpoint_ids"], [""], {
    label: "private link",
  }),
  traffic("api_gateway_integration", ["rest_api_id"], ["connection_id api_gateway_vpc_link:target_arns"]),
  traffic("apprunner_service", "internet", [""], {
    port: 443,
    when: ["network_configuration.ingress_configuration.is_publicly_accessible=true|"],
  }),
  traffic("appsync_graphql_api", "internet", [""], { port: 443, when: ["visibility=GLOBAL|"] }),
  traffic(
    "appsync_datasource",
    ["api_id"],
    [
      "lambda_config",
      "dynamodb_config",
      "http_config",
      "event_bridge_config",
      "opensearchservice_config",
      "relational_database_config.http_endpoint_config.db_cluster_identifier",
    ],
  ),
  traffic("globalaccelerator_listener", "internet", ["accelerator_arn"], {
    port: ["globalaccelerator_listener:port_range.from_port"],
  }),
  traffic("globalaccelerator_endpoint_group", ["listener_arn"], ["endpoint_configuration.endpoint_id"]),
  // A public RabbitMQ broker takes no security groups.
  traffic("mq_broker", "internet", [""], {
    port: [443, 5671],
    when: ["publicly_accessible=true", "engine_type=RabbitMQ"],
  }),
  traffic("transfer_server", "internet", [""], { port: 22, when: ["endpoint_type=PUBLIC|"] }),
  traffic("vpclattice_service_network_vpc_association", ["vpc_identifier"], ["service_network_identifier"], {
    networks: true,
  }),
  traffic(
    "vpclattice_service_network_service_association",
    ["service_network_identifier"],
    ["service_identifier"],
  ),
  traffic("vpclattice_listener", ["service_identifier"], [`default_action.forward ${LATTICE_TARGETS}`]),
  traffic("vpclattice_listener_rule", ["service_identifier"], [`action.forward ${LATTICE_TARGETS}`]),
  event("cloudwatch_event_target", ["rule"], ["dead_letter_config.arn"], { label: "dead letters" }),
  event("scheduler_schedule", [""], ["target.dead_letter_config.arn"], { label: "dead letters" }),
  event("sns_topic_subscription", ["topic_arn"], ["redrive_policy"], { label: "dead letters" }),
  event("lambda_event_source_mapping", ["function_name"], ["destination_config"], { label: "failures" }),
  event("lambda_permission", ["source_arn"], ["function_name"], { fromOthers: true }),
  event(
    "cloudwatch_metric_alarm",
    ["dimensions", "metric_query.metric.dimensions"],
    ["alarm_actions", "ok_actions"],
    {
      label: "alarm",
      when: ["actions_enabled=true|"],
    },
  ),
  event("iot_topic_rule", [""], IOT_ACTIONS, { when: ["enabled=true"] }),
  event("cloudtrail", [""], ["cloud_watch_logs_group_arn", "sns_topic_name"], {
    when: ["enable_logging=true|"],
  }),
  { on: "cloudtrail", kind: "access", level: "write", from: [""], to: ["s3_bucket_name"] },
  event(
    "codepipeline",
    [""],
    inPipeline(
      "ProjectName",
      "FunctionName",
      "ServiceName",
      "BucketName",
      "ApplicationName",
      "StateMachineArn",
    ),
  ),
  event("autoscaling_notification", ["group_names"], ["topic_arn"]),
  event("autoscaling_lifecycle_hook", ["autoscaling_group_name"], ["notification_target_arn"]),
  event("backup_vault_notifications", ["backup_vault_name"], ["sns_topic_arn"]),
  event("db_event_subscription", ["source_ids"], ["sns_topic"], { when: ["enabled=true|"] }),
  event("db_instance", ["replicate_source_db"], [""], { label: "replication" }),
  event("s3_bucket_replication_configuration", ["bucket"], ["rule.destination.bucket"], {
    label: "replication",
  }),
  event("ses_identity_notification_topic", ["identity"], ["topic_arn"]),
  event(
    "ses_receipt_rule",
    [""],
    ["lambda_action.function_arn", "s3_action.bucket_name", "sns_action.topic_arn"],
    { when: ["enabled=true"] },
  ),
  event("s3_bucket", [""], ["replication_configuration.rules.destination.bucket"], { label: "replication" }),
  event("rds_cluster", ["replication_source_identifier"], [""], { label: "replication" }),
  event(
    "msk_replicator",
    ["replication_info_list.source_kafka_cluster_arn"],
    ["replication_info_list.target_kafka_cluster_arn"],
    { label: "replication" },
  ),
  event("dms_replication_task", through("source_endpoint_arn", ENDPOINTS), ["replication_instance_arn"], {
    label: "replication",
  }),
  event("dms_replication_task", ["replication_instance_arn"], through("target_endpoint_arn", ENDPOINTS), {
    label: "replication",
  }),
  event("dms_event_subscription", ["source_ids"], ["sns_topic_arn"]),
  event("docdb_event_subscription", ["source_ids"], ["sns_topic_arn"]),
  event("redshift_event_subscription", ["source_ids"], ["sns_topic_arn"]),
  event("elasticache_cluster", [""], ["notification_topic_arn"]),
  event("elasticache_replication_group", [""], ["notification_topic_arn"]),
  event("autoscaling_group", [""], ["initial_lifecycle_hook.notification_target_arn"]),
  event("backup_selection", ["resources"], ["plan_id"], { label: "backup" }),
  event("backup_plan", [""], ["rule.target_vault_name", "rule.copy_action.destination_vault_arn"], {
    label: "backup",
  }),
  event("budgets_budget", [""], ["notification.subscriber_sns_topic_arns"]),
  event("chatbot_slack_channel_configuration", ["sns_topic_arns"], [""]),
  event("chatbot_teams_channel_configuration", ["sns_topic_arns"], [""]),
  event("cloudwatch_metric_stream", [""], ["firehose_arn"]),
  event(
    "cloudwatch_log_destination",
    ["<cloudwatch_log_subscription_filter:destination_arn cloudwatch_log_subscription_filter:log_group_name"],
    ["target_arn"],
  ),
  event("codecommit_trigger", ["repository_name"], ["trigger.destination_arn"]),
  event("codepipeline", inPipeline("RepositoryName", "S3Bucket"), [""]),
  event("codestarnotifications_notification_rule", ["resource"], ["target.address"]),
  event("config_delivery_channel", [""], ["sns_topic_arn"]),
  event("glue_trigger", GLUE_STEPS("predicate.conditions"), GLUE_STEPS("actions"), {
    when: ["enabled=true|"],
  }),
  event("glue_trigger", ["workflow_name"], GLUE_STEPS("actions"), { when: ["enabled=true|", "predicate="] }),
  event(
    "kinesisanalyticsv2_application",
    [`${SQL_APPLICATION}.input.kinesis_streams_input`, `${SQL_APPLICATION}.input.kinesis_firehose_input`],
    [""],
  ),
  event("kinesisanalyticsv2_application", [""], [`${SQL_APPLICATION}.output`]),
  event("transfer_server", [""], ["function"], { label: "sign-in" }),
  event("bedrockagent_agent_action_group", ["agent_id"], ["action_group_executor.lambda"]),
  traffic("appsync_graphql_api", [""], ["lambda_authorizer_config.authorizer_uri"], { label: "authorizer" }),
  traffic("amplify_app", "internet", [""], { port: 443 }),
  traffic("vpc_endpoint", [""], ["service_name vpc_endpoint_service:network_load_balancer_arns"], {
    label: "private link",
  }),
  traffic(
    "apigatewayv2_integration",
    ["api_id"],
    ["integration_uri <ecs_service:service_registries.registry_arn"],
  ),
  access("lambda_function", "read", [""], ["image_uri"], { toTypes: /^ecr_/ }),
  access("glue_crawler", "read", [""], ["s3_target.path", "dynamodb_target.path"]),
  access("glue_crawler", "write", [""], ["database_name"]),
  access(
    "bedrockagent_data_source",
    "read",
    ["knowledge_base_id"],
    ["data_source_configuration.s3_configuration.bucket_arn"],
  ),
  access("datasync_task", "read", [""], through("source_location_arn", LOCATIONS)),
  access("datasync_task", "write", [""], through("destination_location_arn", LOCATIONS)),
  access("athena_workgroup", "write", [""], ["configuration.result_configuration.output_location"]),
  access("config_delivery_channel", "write", [""], ["s3_bucket_name"]),
  access("lb", "write", [""], ["access_logs.bucket"], { label: "logs", when: ["access_logs.enabled=true"] }),
  access("cloudfront_distribution", "write", [""], ["logging_config.bucket"], { label: "logs" }),
  access("s3_bucket_logging", "write", ["bucket"], ["target_bucket"], { label: "logs" }),
];
