import { event, traffic } from "../model/rules";
import type { FlowRule } from "../model/table";
import { IOT_ACTIONS } from "./services";

export const BALANCERS = ["target_group_arn", "forward.target_group.arn"].flatMap((argument) => [
  `<lb_listener:default_action.${argument} lb_listener:load_balancer_arn`,
  `<lb_listener_rule:action.${argument} lb_listener_rule:listener_arn lb_listener:load_balancer_arn`,
]);

const LATTICE_TARGETS =
  "<vpclattice_target_group_attachment:target_group_identifier vpclattice_target_group_attachment:target.id";

export const FLOWS: FlowRule[] = [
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
    ["lambda_config", "dynamodb_config", "http_config", "event_bridge_config"],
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
  event("cloudwatch_metric_alarm", ["dimensions"], ["alarm_actions"], {
    label: "alarm",
    when: ["actions_enabled=true|"],
  }),
  event("iot_topic_rule", [""], IOT_ACTIONS, { when: ["enabled=true"] }),
  event("cloudtrail", [""], ["cloud_watch_logs_group_arn", "sns_topic_name"], {
    when: ["enable_logging=true|"],
  }),
  { on: "cloudtrail", kind: "access", level: "write", from: [""], to: ["s3_bucket_name"] },
  event(
    "codepipeline",
    [""],
    ["stage.action.configuration.ProjectName", "stage.action.configuration.FunctionName"],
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
];
