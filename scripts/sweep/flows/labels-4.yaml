# Thirty more roots, chosen before the tables were extended by kinds and labelled after that. `labels.yaml` describes the form.
- repository: aws-samples/serverless-patterns
  commit: fb7b5d06c27d8abb1bd35e52ab7523acf4baab7b
  roots:
    - path: sns-firehose-tf
      flows:
        - "event: aws_sns_topic.sns_topic > aws_kinesis_firehose_delivery_stream.extended_s3_stream"
        - "event: aws_kinesis_firehose_delivery_stream.extended_s3_stream > aws_s3_bucket.destination_bucket"
      optional:
        - "access: aws_sns_topic.sns_topic > aws_kinesis_firehose_delivery_stream.extended_s3_stream"
        - "access: aws_kinesis_firehose_delivery_stream.extended_s3_stream > aws_s3_bucket.destination_bucket"
    - path: s3-lambda-terraform
      flows:
        - "event: aws_s3_bucket.my_bucket > aws_lambda_function.lambda_s3_handler"
    - path: sfn-manage-container-task-tf/vpc
    - path: s3-lambda-agentcore
      flows:
        - "event: aws_s3_bucket.input_bucket > aws_lambda_function.s3_agent_lambda_function"
        - "access: aws_lambda_function.s3_agent_lambda_function > aws_s3_bucket.input_bucket"
        - "access: aws_lambda_function.s3_agent_lambda_function > aws_s3_bucket.output_bucket"
        - "access: aws_lambda_function.s3_agent_lambda_function > aws_bedrockagentcore_agent_runtime.agentcore_runtime"
        - "access: aws_bedrockagentcore_agent_runtime.agentcore_runtime > aws_s3_bucket.input_bucket"
        - "access: aws_bedrockagentcore_agent_runtime.agentcore_runtime > aws_ecr_repository.agentcore_repo"
    - path: sfn-manage-batch-job-tf
      flows:
        - "event: aws_sfn_state_machine.sfn_batch_job > aws_batch_job_queue.batch_job_queue"
        - "event: aws_sfn_state_machine.sfn_batch_job > aws_sns_topic.batch_job"
      optional:
        - "access: aws_sfn_state_machine.sfn_batch_job > aws_batch_job_queue.batch_job_queue"
        - "access: aws_sfn_state_machine.sfn_batch_job > aws_sns_topic.batch_job"
    - path: sqs-lambda-terraform-python
      flows:
        - "event: aws_sqs_queue.sqs_lambda_demo_queue > aws_lambda_function.sqs_lambda_demo_function"
      optional:
        - "access: aws_lambda_function.sqs_lambda_demo_function > aws_sqs_queue.sqs_lambda_demo_queue"
    - path: lambda-sfn-terraform
      flows:
        - "access: aws_lambda_function.MyLambdaFunction > aws_sfn_state_machine.sfn_state_machine"
    - path: s3-trigger-lambda-glue-workflow-terraform
      flows:
        - "event: aws_s3_bucket.landing_bucket > aws_lambda_function.first_glue_job_trigger_glue_workflow"
        - "access: aws_lambda_function.first_glue_job_trigger_glue_workflow > aws_s3_bucket.landing_bucket"
        - "event: aws_glue_workflow.sample_glue_workflow > aws_glue_job.first_glue_job"
        - "event: aws_glue_job.first_glue_job > aws_glue_crawler.first_crawler"
        - "event: aws_glue_crawler.first_crawler > aws_glue_job.second_glue_job"
        - "event: aws_glue_job.second_glue_job > aws_glue_crawler.second_crawler"
        - "access: aws_glue_job.first_glue_job > aws_s3_bucket.landing_bucket"
        - "access: aws_glue_job.second_glue_job > aws_s3_bucket.landing_bucket"
        - "access: aws_glue_crawler.first_crawler > aws_s3_bucket.landing_bucket"
        - "access: aws_glue_crawler.second_crawler > aws_s3_bucket.landing_bucket"
    - path: terraform-ecs-efs-integration
      flows:
        - "traffic: aws_ecs_task_definition.aws_ecs_task_definition_efs_updater > aws_efs_file_system.efs_volume"
        - "access: aws_ecs_task_definition.aws_ecs_task_definition_efs_updater > aws_ecr_repository.aws_ecr_repository_efs_updater"
    - path: sfn-manage-container-task-tf
      flows:
        - "event: aws_sfn_state_machine.sfn_container_task > aws_ecs_cluster.fargate_cluster"
        - "event: aws_sfn_state_machine.sfn_container_task > aws_sns_topic.sns_topic"
      optional:
        - "access: aws_sfn_state_machine.sfn_container_task > aws_sns_topic.sns_topic"
        - "access: aws_sfn_state_machine.sfn_container_task > aws_ecs_cluster.fargate_cluster"
        - "access: aws_sfn_state_machine.sfn_container_task > aws_ecs_task_definition.fargate_task"
- repository: ministryofjustice/modernisation-platform-environments
  commit: 0a0278d907aa941c0774c2d01baabe552b6b5a1e
  roots:
    - path: terraform/environments/data-factory-moj/streaming-poc-devops
      workspace: data-factory-moj-development
      flows:
        - "event: aws_scheduler_schedule.inspector_report > aws_lambda_function.inspector_report"
      optional:
        - "access: aws_scheduler_schedule.inspector_report > aws_lambda_function.inspector_report"
    - path: terraform/environments/ccms-feasibility
      workspace: ccms-feasibility-development
      flows:
        - "traffic: data.aws_route53_zone.external > module.clamav"
- repository: Azure/terraform
  commit: c710dcd10c302e28e0914641a471d74be57bd2ed
  roots:
    - path: quickstart/101-vm-with-infrastructure
      flows:
        - "traffic: internet > azurerm_linux_virtual_machine.my_terraform_vm"
      optional:
        - "access: azurerm_linux_virtual_machine.my_terraform_vm > azurerm_storage_account.my_storage_account"
    - path: quickstart/201-vmss-packer-jumpbox
      flows:
        - "traffic: internet > azurerm_lb.vmss"
        - "traffic: azurerm_lb.vmss > azurerm_virtual_machine_scale_set.vmss"
        - "traffic: internet > azurerm_virtual_machine.jumpbox"
      optional:
        - "traffic: azurerm_virtual_machine.jumpbox > azurerm_virtual_machine_scale_set.vmss"
        - "traffic: azurerm_virtual_machine_scale_set.vmss > azurerm_virtual_machine.jumpbox"
    - path: quickstart/101-firewall-standard
    - path: quickstart/301-aks-enterprise
      flows:
        - "traffic: internet > azurerm_kubernetes_cluster.default"
        - "traffic: azurerm_application_gateway.gateway > azurerm_kubernetes_cluster.default"
      optional:
        - "event: azurerm_kubernetes_cluster.default > azurerm_log_analytics_workspace.default"
        - "access: azurerm_kubernetes_cluster.default > azurerm_application_gateway.gateway"
    - path: quickstart/101-front-door-premium-storage-blobs-private-link
      flows:
        - "traffic: internet > azurerm_cdn_frontdoor_profile.my_front_door"
        - "traffic: azurerm_cdn_frontdoor_profile.my_front_door > azurerm_storage_account.my_storage_account"
    - path: quickstart/201-azfw-with-avzones
      flows:
        - "traffic: internet > azurerm_windows_virtual_machine.vm_jump"
      optional:
        - "traffic: azurerm_windows_virtual_machine.vm_jump > azurerm_windows_virtual_machine.vm_server"
        - "traffic: azurerm_windows_virtual_machine.vm_server > azurerm_firewall.fw"
        - "access: azurerm_windows_virtual_machine.vm_jump > azurerm_storage_account.sa"
        - "access: azurerm_windows_virtual_machine.vm_server > azurerm_storage_account.sa"
    - path: quickstart/201-private-link-sql-database
      flows:
        - "traffic: internet > azurerm_linux_virtual_machine.my_terraform_vm"
      optional:
        - "traffic: azurerm_linux_virtual_machine.my_terraform_vm > (azurerm_private_endpoint.my_terraform_endpoint) > azurerm_mssql_server.server"
        - "access: azurerm_linux_virtual_machine.my_terraform_vm > azurerm_storage_account.my_storage_account"
    - path: quickstart/201-vm-disk-encryption-extension
      flows:
        - "access: azurerm_linux_virtual_machine.main > azurerm_key_vault.example"
- repository: microsoft/AzureTRE
  commit: 3b773995fb730b54b09028e3a5b6cc4a9b78bae1
  roots:
    - path: core/terraform/appgateway
      flows:
        - "traffic: internet > azurerm_application_gateway.agw"
        - "traffic: azurerm_application_gateway.agw > (azurerm_private_endpoint.webpe) > azurerm_storage_account.staticweb"
    - path: templates/shared_services/sonatype-nexus-vm/terraform
      flows:
        - "access: azurerm_linux_virtual_machine.nexus > data.azurerm_key_vault.kv"
        - "access: azurerm_linux_virtual_machine.nexus > data.azurerm_container_registry.mgmt_acr"
        - "traffic: data.azurerm_private_dns_zone.nexus > azurerm_linux_virtual_machine.nexus"
      optional:
        - "access: azurerm_linux_virtual_machine.nexus > data.azurerm_storage_account.nexus"
- repository: terraform-google-modules/terraform-docs-samples
  commit: 77df39c25f61be919d80e4bee4910abccfa41c03
  roots:
    - path: lb/shared_vpc_https_ilb_with_mig_backend_cross_reference_example
      flows:
        - "traffic: internet > google_compute_instance_group_manager.default"
        - "traffic: google_compute_forwarding_rule.default > google_compute_instance_group_manager.default"
      optional:
        - "traffic: google_compute_instance.vm_test > google_compute_forwarding_rule.default"
        - "traffic: google_compute_instance.vm_test > google_compute_instance_group_manager.default"
    - path: lb/shared_vpc_http_ilb_with_mig_backend_basic_example
      flows:
        - "traffic: internet > google_compute_instance_group_manager.default"
        - "traffic: google_compute_forwarding_rule.default > google_compute_instance_group_manager.default"
      optional:
        - "traffic: google_compute_instance.vm_test > google_compute_forwarding_rule.default"
        - "traffic: google_compute_instance.vm_test > google_compute_instance_group_manager.default"
    - path: lb/shared_vpc_http_ilb_with_mig_backend_cross_reference_example
      flows:
        - "traffic: internet > google_compute_instance_group_manager.default"
        - "traffic: google_compute_forwarding_rule.default > google_compute_instance_group_manager.default"
      optional:
        - "traffic: google_compute_instance.vm_test > google_compute_forwarding_rule.default"
        - "traffic: google_compute_instance.vm_test > google_compute_instance_group_manager.default"
    - path: vpn/external_vpn_gateway
      flows:
        - "traffic: google_compute_ha_vpn_gateway.ha_gateway > google_compute_external_vpn_gateway.external_gateway"
      optional:
        - "traffic: google_compute_external_vpn_gateway.external_gateway > google_compute_ha_vpn_gateway.ha_gateway"
    - path: backupdr/backup_plan_association
      flows:
        - "event: google_compute_instance.default > (google_backup_dr_backup_plan.default) > google_backup_dr_backup_vault.default"
        - "event: google_compute_disk.default > (google_backup_dr_backup_plan.disk_default) > google_backup_dr_backup_vault.default"
        - "event: google_sql_database_instance.default > (google_backup_dr_backup_plan.csql_default) > google_backup_dr_backup_vault.default"
      optional:
        - "traffic: internet > google_compute_instance.default"
    - path: network_management/vpcflowlogs/vpn_tunnel_full
      flows:
        - "traffic: internet > (google_compute_forwarding_rule.fr_udp500) > google_compute_vpn_gateway.gatway"
      optional:
        - "traffic: internet > (google_compute_forwarding_rule.fr_esp) > google_compute_vpn_gateway.gatway"
        - "traffic: internet > (google_compute_forwarding_rule.fr_udp4500) > google_compute_vpn_gateway.gatway"
    - path: lb/external_http_lb_bucket_backend
      flows:
        - "traffic: internet > google_compute_global_forwarding_rule.default"
        - "traffic: google_compute_global_forwarding_rule.default > google_storage_bucket.bucket_1"
        - "traffic: google_compute_global_forwarding_rule.default > google_storage_bucket.bucket_2"
        - "access: internet > google_storage_bucket.bucket_1"
        - "access: internet > google_storage_bucket.bucket_2"
    - path: looker/looker_instance_enterprise_full
