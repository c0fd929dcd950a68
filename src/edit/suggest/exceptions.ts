/** A pairing that names don't reveal, or for which they suggest the wrong attribute. */
export interface Exception {
  /** Matched against `type.block.argument` of the holder. */
  readonly argument: RegExp;
  readonly type: RegExp;
  /** The first of these that the type has. */
  readonly attributes: readonly string[];
}

const rule = (argument: RegExp, type: RegExp, ...attributes: string[]): Exception => ({
  argument,
  type,
  attributes,
});

export const EXCEPTIONS: readonly Exception[] = [
  rule(/\.(\w*password|secret_string|secret_data)$|_secret\.value$/, /^random_(password|string)$/, "result"),
  rule(
    /^\w+\.((display_)?name|bucket|dns_prefix|domain_name_label)$/,
    /^random_(pet|string|id)$/,
    "result",
    "hex",
    "id",
  ),
  rule(/\.(public_key|key_data)$/, /^tls_private_key$/, "public_key_openssh"),
  rule(/\.(\w+_)?policy(_document)?$/, /^aws_iam_policy_document$/, "json"),
  rule(/\.(ami|image_id)$/, /^aws_ami(_\w+)?$/, "id"),
  rule(/^aws_\w+\.key_name$/, /^aws_key_pair$/, "key_name"),
  rule(/^aws_\w+\.task_definition$/, /^aws_ecs_task_definition$/, "arn"),
  rule(/^aws_lambda_function\.layers$/, /^aws_lambda_layer_version$/, "arn"),
  rule(
    /^aws_cloudwatch_event_target\.arn$/,
    /^aws_(lambda_function|sqs_queue|sns_topic|sfn_state_machine)$/,
    "arn",
  ),
  rule(/\.allocation_id$/, /^aws_eip$/, "id"),
  rule(/\.vpc_zone_identifier$/, /^aws_subnets?$/, "ids", "id"),
  rule(/^aws_(lambda_function|codebuild_project)\.(service_)?role$/, /^aws_iam_role$/, "arn"),
  rule(/^aws_\w+\.roles?$/, /^aws_iam_role$/, "name"),
  rule(
    /^aws_\w+\.(iam_instance_profile|launch_configuration|load_balancers)$/,
    /^aws_(iam_instance_profile|launch_configuration|elb)$/,
    "name",
  ),
  rule(/\.(\w+_actions|sns_topic\w*)$/, /^aws_sns_topic$/, "arn"),
  rule(/\.(alarm_actions)$/, /^aws_autoscaling_policy$/, "arn"),
  rule(
    /\.(log_destination|log_destination_configs)$/,
    /^aws_(cloudwatch_log_group|s3_bucket|kinesis_firehose_delivery_stream)$/,
    "arn",
  ),
  rule(/\.alias\.name$/, /^aws_(a?lb|elb|cloudfront_distribution)$/, "dns_name", "domain_name"),
  rule(/^aws_\w+\.(\w*kms_\w*key_id|kms_key)$/, /^aws_kms_key$/, "arn"),
  rule(/^aws_lb_target_group_attachment\.target_id$/, /^aws_instance$/, "id"),
  rule(/^azurerm_\w+\.location$/, /^azurerm_resource_group$/, "location"),
  rule(/\.(principal_id|object_id)$/, /^azurerm_user_assigned_identity$/, "principal_id"),
  rule(/\.storage_account_uri$/, /^azurerm_storage_account$/, "primary_blob_endpoint"),
  rule(
    /^google_\w+\.(attached_disk|boot_disk|disk)\.source$/,
    /^google_compute_(region_)?disk$/,
    "self_link",
  ),
  rule(/^google_(?!cloudbuild)[\w.]+service_accounts?$/, /^google_service_account$/, "email"),
  rule(/^google_\w+\.members?$/, /^google_service_account$/, "member"),
  rule(/^google_\w+\.(nat_ip|ip_address)$/, /^google_compute_(global_)?address$/, "address"),
  rule(/^google_\w+\.backend\.group$/, /^google_compute_(region_)?instance_group_manager$/, "instance_group"),
  rule(
    /^google_\w+\.(bucket|router|instance|repository)$/,
    /^google_(storage_bucket|compute_router|sql_database_instance|artifact_registry_repository)$/,
    "name",
  ),
  rule(/^google_\w+\.project$/, /^google_project$/, "project_id"),
];

/** Pairings that the names suggest and the provider doesn't take, or takes only in setups that are long obsolete. */
export const FALSE_MATCHES: readonly Omit<Exception, "attributes">[] = [
  // These name a Classic Load Balancer. The newer kinds are reached through a target group.
  {
    argument: /^aws_[\w.]+\.(elb|elb_name|load_balancers|load_balancer_name|load_balancer)$/,
    type: /^aws_a?lb(_\w+)?$/,
  },
  { argument: /^aws_[\w.]+\.load_balancer_arn$/, type: /^aws_elb$/ },
  // These take names, and only in the default VPC. `vpc_security_group_ids` is the one that is meant.
  {
    argument:
      /^aws_(instance\.security_groups|spot_instance_request\.security_groups|launch_template\.security_group_names)$/,
    type: /^aws_(default_)?security_groups?$/,
  },
];
