# The flows of public root modules, model-labelled from their source. `npm run sweep:flows` scores the view against them.
# A flow is "KIND: FROM > TO". A stop in parentheses may be a node of its own or not.
# `flows` must be drawn. `optional` flows are true, but a diagram may leave them out: what a network allows by default, access
# that only carries out another flow, and the delivery of logs and images.
- repository: aws-samples/serverless-patterns
  commit: fb7b5d06c27d8abb1bd35e52ab7523acf4baab7b
  roots:
    - path: rabbitmq-lambda-tf
      flows:
        - "traffic: internet > aws_mq_broker.mq_broker"
        - "event: aws_mq_broker.mq_broker > aws_lambda_function.mq_consumer"
      optional:
        - "access: aws_lambda_function.mq_consumer > aws_mq_broker.mq_broker"
        - "access: aws_lambda_function.mq_consumer > data.aws_secretsmanager_secret.mq_access"
    - path: terraform-lambda-bedrock-integration
      flows:
        - "access: aws_lambda_function.this_aws_lambda_function > aws_ecr_repository.this_aws_ecr_repository"
    - path: iot-sns-sqs-terraform
      flows:
        - "event: aws_iot_topic_rule.iot_sns_sqs_tf_rule > aws_sns_topic.iot_sns_sqs_tf_topic"
        - "event: aws_sns_topic.iot_sns_sqs_tf_topic > aws_sqs_queue.iot_sns_sqs_tf_queue"
      optional:
        - "access: aws_iot_topic_rule.iot_sns_sqs_tf_rule > aws_sns_topic.iot_sns_sqs_tf_topic"
        - "access: aws_sns_topic.iot_sns_sqs_tf_topic > aws_sqs_queue.iot_sns_sqs_tf_queue"
    - path: public-alb-private-api-terraform
      flows:
        - "traffic: internet > (aws_route53_record.record) > aws_lb.public_alb"
        - "traffic: aws_lb.public_alb > (aws_vpc_endpoint.execute_api) > aws_api_gateway_rest_api.private_api"
        - "traffic: aws_api_gateway_rest_api.private_api > aws_lambda_function.lambda"
      optional:
        - "access: aws_api_gateway_rest_api.private_api > aws_lambda_function.lambda"
    - path: s3-eventbridge-sfn-terraform
      flows:
        - "event: aws_s3_bucket.MyS3Bucket > aws_cloudwatch_event_rule.MyEventRule"
        - "event: aws_cloudwatch_event_rule.MyEventRule > aws_sfn_state_machine.MySTFRoleMachine"
        - "event: aws_cloudwatch_event_rule.MyEventRule > aws_sqs_queue.MySQSDLQ-Queue"
      optional:
        - "access: aws_cloudwatch_event_rule.MyEventRule > aws_sfn_state_machine.MySTFRoleMachine"
        - "access: aws_cloudwatch_event_rule.MyEventRule > aws_sqs_queue.MySQSDLQ-Queue"
    - path: vpc-lattice-lambda-tf
      flows:
        - "traffic: aws_lambda_function.demo_lambda > (aws_vpclattice_service_network.vl_service_network) > aws_vpclattice_service.vl_service"
        - "traffic: aws_vpclattice_service.vl_service > aws_lambda_function.vl_function_primary"
        - "traffic: aws_vpclattice_service.vl_service > aws_lambda_function.vl_function_secondary"
    - path: terraform-cloudtrail-lambda-slack
      flows:
        - "event: aws_cloudtrail.foobar > (aws_cloudwatch_log_group.LambdaInvokeEvents) > aws_lambda_function.test_lambda"
        - "access: aws_cloudtrail.foobar > aws_s3_bucket.foo"
      optional:
        - "event: aws_cloudtrail.foobar > aws_s3_bucket.foo"
        - "access: aws_cloudtrail.foobar > aws_cloudwatch_log_group.LambdaInvokeEvents"
    - path: kinesis-lambda-terraform
      flows:
        - "event: aws_kinesis_stream.sample_stream > aws_lambda_function.sample_lambda"
      optional:
        - "access: aws_lambda_function.sample_lambda > aws_kinesis_stream.sample_stream"
- repository: ministryofjustice/modernisation-platform-environments
  commit: 0a0278d907aa941c0774c2d01baabe552b6b5a1e
  roots:
    - path: terraform/environments/panda-cyber-appsec-lab
      workspace: panda-cyber-appsec-lab-development
      flows:
        - "traffic: internet > aws_instance.defect_dojo"
        - "traffic: aws_instance.kali_linux > aws_instance.defect_dojo"
        - "traffic: aws_instance.defect_dojo > aws_instance.kali_linux"
        - "access: aws_instance.kali_linux > module.s3-bucket"
        - "access: aws_instance.defect_dojo > module.s3-bucket"
      optional:
        - "traffic: aws_instance.kali_linux > module.vpc_endpoints"
        - "traffic: aws_instance.defect_dojo > module.vpc_endpoints"
    - path: terraform/environments/data-factory-moj/streaming-poc-maf
      workspace: data-factory-moj-development
      flows:
        - "access: module.flink_geofence.aws_kinesisanalyticsv2_application.managed_apache_flink_application > module.flink_artifacts_bucket"
        - "access: module.flink_rules.aws_kinesisanalyticsv2_application.managed_apache_flink_application > module.flink_artifacts_bucket"
        - "access: module.flink_rules.aws_kinesisanalyticsv2_application.managed_apache_flink_application > module.sns_drone_incursion_alerts"
    - path: terraform/environments/data-factory-moj/streaming-poc-opensearch-config
      workspace: data-factory-moj-development
    - path: terraform/environments/laa-cis
      workspace: laa-cis-development
- repository: Azure/terraform
  commit: c710dcd10c302e28e0914641a471d74be57bd2ed
  roots:
    - path: quickstart/101-nat-gateway-v2-create
      flows:
        - "traffic: azurerm_bastion_host.bastion > azurerm_linux_virtual_machine.vm"
      optional:
        - "traffic: internet > azurerm_bastion_host.bastion"
        - "traffic: azurerm_linux_virtual_machine.vm > (azurerm_nat_gateway.nat_gw) > internet"
    - path: quickstart/101-standard-service-endpoint-storage
      optional:
        - "traffic: azurerm_linux_virtual_machine.vm > azurerm_storage_account.sa"
        - "traffic: azurerm_linux_virtual_machine.vm > (azurerm_nat_gateway.nat) > internet"
    - path: quickstart/101-windows-vm-with-iis-server
      flows:
        - "traffic: internet > azurerm_windows_virtual_machine.main"
      optional:
        - "access: azurerm_windows_virtual_machine.main > azurerm_storage_account.my_storage_account"
    - path: quickstart/201-azfw-multi-addresses
      flows:
        - "traffic: internet > azurerm_firewall.fw"
        - "traffic: azurerm_firewall.fw > azurerm_windows_virtual_machine.vm_backend"
      optional:
        - "traffic: azurerm_windows_virtual_machine.vm_backend > azurerm_firewall.fw > internet"
    - path: quickstart/101-virtual-network-manager-create-mesh
    - path: quickstart/201-vmss-jumpbox
      flows:
        - "traffic: internet > azurerm_lb.vmss"
        - "traffic: azurerm_lb.vmss > azurerm_virtual_machine_scale_set.vmss"
        - "traffic: internet > azurerm_virtual_machine.jumpbox"
      optional:
        - "traffic: azurerm_virtual_machine.jumpbox > azurerm_virtual_machine_scale_set.vmss"
        - "traffic: azurerm_virtual_machine_scale_set.vmss > azurerm_virtual_machine.jumpbox"
    - path: quickstart/202-machine-learning-moderately-secure-existing-VNet
      optional:
        - "traffic: azurerm_private_endpoint.kv_ple > azurerm_key_vault.default"
        - "traffic: azurerm_private_endpoint.st_ple_blob > azurerm_storage_account.default"
        - "traffic: azurerm_private_endpoint.storage_ple_file > azurerm_storage_account.default"
        - "traffic: azurerm_private_endpoint.cr_ple > azurerm_container_registry.default"
        - "traffic: azurerm_private_endpoint.mlw_ple > azurerm_machine_learning_workspace.default"
        - "access: azurerm_machine_learning_workspace.default > azurerm_key_vault.default"
        - "access: azurerm_machine_learning_workspace.default > azurerm_storage_account.default"
        - "access: azurerm_machine_learning_workspace.default > azurerm_container_registry.default"
- repository: microsoft/AzureTRE
  commit: 3b773995fb730b54b09028e3a5b6cc4a9b78bae1
  roots:
    - path: templates/workspace_services/databricks/terraform
      optional:
        - "traffic: azurerm_private_endpoint.databricks_control_plane_private_endpoint > azurerm_databricks_workspace.databricks"
        - "event: azurerm_databricks_workspace.databricks > data.azurerm_log_analytics_workspace.workspace"
    - path: templates/workspaces/base/terraform/azure-monitor
      flows:
        - "event: azapi_resource.appinsights > (azurerm_monitor_smart_detector_alert_rule.failure_anomalies) > azurerm_monitor_action_group.failure_anomalies"
      optional:
        - "traffic: azurerm_private_endpoint.azure_monitor_private_endpoint > azapi_resource.ampls_workspace"
        - "access: azurerm_log_analytics_workspace.workspace > azurerm_storage_account.app_insights"
        - "event: azapi_resource.appinsights > azurerm_log_analytics_workspace.workspace"
- repository: terraform-google-modules/terraform-docs-samples
  commit: 77df39c25f61be919d80e4bee4910abccfa41c03
  roots:
    - path: network_security/intercept/basic/consumer
    - path: lb/external_ssl_proxy_lb_mig_backend
      flows:
        - "traffic: internet > google_compute_global_forwarding_rule.default"
        - "traffic: google_compute_global_forwarding_rule.default > (google_compute_backend_service.default) > google_compute_instance_group_manager.default"
    - path: lb/internal_tcp_udp_lb_with_mig_backend
      flows:
        - "traffic: internet > google_compute_region_instance_group_manager.mig"
        - "traffic: google_compute_forwarding_rule.google_compute_forwarding_rule > (google_compute_region_backend_service.default) > google_compute_region_instance_group_manager.mig"
        - "traffic: google_compute_instance.vm_test > google_compute_region_instance_group_manager.mig"
        - "traffic: google_compute_region_instance_group_manager.mig > google_compute_instance.vm_test"
      optional:
        - "traffic: google_compute_instance.vm_test > google_compute_forwarding_rule.google_compute_forwarding_rule"
    - path: network_security/mirroring/basic/consumer
    - path: workflows/cloud_run_job
      flows:
        - "event: google_storage_bucket.default > (google_eventarc_trigger.default) > google_workflows_workflow.default"
      optional:
        - "access: google_eventarc_trigger.default > google_workflows_workflow.default"
        - "access: google_eventarc_trigger.default > google_cloud_run_v2_job.default"
        - "event: google_workflows_workflow.default > google_cloud_run_v2_job.default"
        - "access: google_cloud_run_v2_job.default > google_artifact_registry_repository.default"
    - path: lb/shared_vpc_http_ilb_with_mig_backend
      flows:
        - "traffic: internet > google_compute_region_instance_group_manager.default"
        - "traffic: google_compute_forwarding_rule.default > (google_compute_region_backend_service.default) > google_compute_region_instance_group_manager.default"
      optional:
        - "traffic: google_compute_instance.test_vm > google_compute_forwarding_rule.default"
        - "traffic: google_compute_instance.test_vm > google_compute_region_instance_group_manager.default"
    - path: compute/packet_mirroring_full
      flows:
        - "traffic: internet > google_compute_region_instance_group_manager.mig"
        - "traffic: google_compute_forwarding_rule.default > (google_compute_region_backend_service.default) > google_compute_region_instance_group_manager.mig"
        - "traffic: google_compute_instance.vm_test > (google_compute_packet_mirroring.default) > google_compute_forwarding_rule.default"
        - "traffic: google_compute_instance.vm_test > google_compute_region_instance_group_manager.mig"
        - "traffic: google_compute_region_instance_group_manager.mig > google_compute_instance.vm_test"
    - path: eventarc/workflows
      flows:
        - "event: google_storage_bucket.default > (google_eventarc_trigger.default) > google_workflows_workflow.default"
      optional:
        - "access: google_eventarc_trigger.default > google_workflows_workflow.default"
    - path: lb/external_http_lb_mig_backend
      flows:
        - "traffic: internet > google_compute_global_forwarding_rule.default"
        - "traffic: google_compute_global_forwarding_rule.default > (google_compute_backend_service.default) > google_compute_instance_group_manager.default"
      optional:
        - "traffic: internet > google_compute_instance_group_manager.default"
