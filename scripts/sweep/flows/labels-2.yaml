# Twenty more roots, chosen and labelled after the first fixes. `labels.yaml` describes the form.
- repository: aws-samples/serverless-patterns
  commit: fb7b5d06c27d8abb1bd35e52ab7523acf4baab7b
  roots:
    - path: lambda-managed-instances-tf
    - path: lambda-durable-function-chaining-terraform
      flows:
        - "access: aws_lambda_function.orchestrator > aws_lambda_function.step1"
        - "access: aws_lambda_function.orchestrator > aws_lambda_function.step2"
        - "access: aws_lambda_function.orchestrator > aws_lambda_function.step3"
    - path: terraform-lambda-ecr-integration
      flows:
        - "access: aws_lambda_function.this_aws_lambda_function > aws_ecr_repository.this_aws_ecr_repository"
    - path: sfn-tasktoken-lambda
      flows:
        - "event: aws_sqs_queue.sqs_queue > aws_lambda_function.callback_lambda"
        - "access: aws_lambda_function.callback_lambda > aws_sfn_state_machine.state_machine"
        - "access: aws_sfn_state_machine.state_machine > aws_sqs_queue.sqs_queue"
      optional:
        - "access: aws_lambda_function.callback_lambda > aws_sqs_queue.sqs_queue"
        - "event: aws_sfn_state_machine.state_machine > aws_sqs_queue.sqs_queue"
    - path: s3-sqs-lambda-terraform
      flows:
        - "event: aws_s3_bucket.MySourceS3Bucket > aws_sqs_queue.MyHandlerQueue"
        - "event: aws_sqs_queue.MyHandlerQueue > aws_lambda_function.MyHandlerFunction-Function"
        - "access: aws_lambda_function.MyHandlerFunction-Function > aws_s3_bucket.MySourceS3Bucket"
      optional:
        - "access: aws_lambda_function.MyHandlerFunction-Function > aws_sqs_queue.MyHandlerQueue"
        - "access: aws_s3_bucket.MySourceS3Bucket > aws_sqs_queue.MyHandlerQueue"
    - path: s3-cloudfront-spa-tf/terraform
      flows:
        - "traffic: internet > aws_cloudfront_distribution.cf_distribution"
        - "traffic: aws_cloudfront_distribution.cf_distribution > aws_s3_bucket.host"
      optional:
        - "access: aws_cloudfront_distribution.cf_distribution > aws_s3_bucket.host"
- repository: ministryofjustice/modernisation-platform-environments
  commit: 0a0278d907aa941c0774c2d01baabe552b6b5a1e
  roots:
    - path: terraform/environments/laa-stabilisation-cdc-poc
      workspace: laa-stabilisation-cdc-poc-development
      flows:
        - "traffic: module.bastion_linux > aws_instance.database"
        - "traffic: module.bastion_linux > module.cwa-poc2-environment.aws_instance.app1"
        - "traffic: module.bastion_linux > module.cwa-poc2-environment.aws_instance.concurrent_manager"
        - "traffic: module.bastion_linux > module.cwa-poc2-environment.aws_instance.database"
        - "traffic: module.bastion_linux > module.cwa-poc2-environment.aws_instance.rhel7_instance_1"
        - "traffic: data.aws_route53_zone.external > aws_instance.database"
        - "traffic: data.aws_route53_zone.external > module.cwa-poc2-environment.aws_instance.app1"
        - "traffic: data.aws_route53_zone.external > module.cwa-poc2-environment.aws_instance.concurrent_manager"
        - "traffic: data.aws_route53_zone.external > module.cwa-poc2-environment.aws_instance.database"
        - "traffic: data.aws_route53_zone.external > module.cwa-poc2-environment.aws_lb.internal"
        - "traffic: module.cwa-poc2-environment.aws_instance.app1 > aws_instance.database"
        - "traffic: module.cwa-poc2-environment.aws_instance.concurrent_manager > aws_instance.database"
        - "traffic: module.cwa-poc2-environment.aws_instance.database > aws_instance.database"
        - "traffic: module.cwa-poc2-environment.aws_instance.rhel7_instance_1 > aws_instance.database"
        - "traffic: aws_instance.database > module.cwa-poc2-environment.aws_instance.database"
        - "traffic: module.cwa-poc2-environment.aws_instance.app1 > module.cwa-poc2-environment.aws_instance.database"
        - "traffic: module.cwa-poc2-environment.aws_instance.concurrent_manager > module.cwa-poc2-environment.aws_instance.database"
        - "traffic: module.cwa-poc2-environment.aws_instance.rhel7_instance_1 > module.cwa-poc2-environment.aws_instance.database"
        - "traffic: aws_instance.database > aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.app1 > aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.concurrent_manager > aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.database > aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.rhel7_instance_1 > aws_efs_file_system.cwa"
        - "traffic: aws_instance.database > module.cwa-poc2-environment.aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.app1 > module.cwa-poc2-environment.aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.concurrent_manager > module.cwa-poc2-environment.aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.database > module.cwa-poc2-environment.aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_instance.rhel7_instance_1 > module.cwa-poc2-environment.aws_efs_file_system.cwa"
        - "traffic: module.cwa-poc2-environment.aws_lb.internal > module.cwa-poc2-environment.aws_instance.app1"
        - "traffic: module.cwa-poc2-environment.aws_instance.concurrent_manager > module.cwa-poc2-environment.aws_instance.app1"
        - "traffic: module.cwa-poc2-environment.aws_instance.database > module.cwa-poc2-environment.aws_instance.app1"
        - "traffic: module.cwa-poc2-environment.aws_instance.app1 > module.cwa-poc2-environment.aws_instance.concurrent_manager"
        - "traffic: module.cwa-poc2-environment.aws_instance.app1 > module.cwa-poc2-environment.aws_instance.rhel7_instance_1"
        - "event: aws_cloudwatch_event_rule.deletesnapshotFunction_mon_fri > data.aws_lambda_function.delete_snapshots"
        - "access: aws_instance.database > aws_s3_bucket.scripts"
        - "access: module.cwa-poc2-environment.aws_instance.app1 > module.cwa-poc2-environment.aws_s3_bucket.scripts"
        - "access: module.cwa-poc2-environment.aws_instance.concurrent_manager > module.cwa-poc2-environment.aws_s3_bucket.scripts"
        - "access: module.cwa-poc2-environment.aws_instance.database > module.cwa-poc2-environment.aws_s3_bucket.scripts"
        - "access: aws_iam_role.backup_lambda > aws_s3_bucket.scripts"
        - "access: aws_iam_role.backup_lambda > module.cwa-poc2-environment.aws_s3_bucket.scripts"
      optional:
        - "access: aws_iam_role.backup_lambda > data.aws_lambda_function.delete_snapshots"
- repository: Azure/terraform
  commit: c710dcd10c302e28e0914641a471d74be57bd2ed
  roots:
    - path: quickstart/201-postgresql-fs-db
    - path: quickstart/201-private-link-iothub-builtin-endpoint
      optional:
        - "traffic: azurerm_private_endpoint.iothub > azurerm_iothub.iothub"
        - "traffic: azurerm_private_endpoint.dps > azurerm_iothub_dps.dps"
        - "access: azurerm_iothub_dps.dps > azurerm_iothub.iothub"
    - path: quickstart/201-iot-hub-with-device-provisioning-service
      flows:
        - "event: azurerm_iothub.iothub > azurerm_storage_account.sa"
        - "event: azurerm_iothub.iothub > azurerm_eventhub.my_terraform_eventhub"
      optional:
        - "traffic: internet > azurerm_iothub.iothub"
        - "access: azurerm_iothub_dps.dps > azurerm_iothub.iothub"
    - path: quickstart/101-nat-gateway-create
      flows:
        - "traffic: internet > azurerm_linux_virtual_machine.my_terraform_vm"
      optional:
        - "access: azurerm_linux_virtual_machine.my_terraform_vm > azurerm_storage_account.my_storage_account"
    - path: quickstart/201-confidential-vm
      flows:
        - "access: azurerm_disk_encryption_set.example > azurerm_key_vault.example"
- repository: microsoft/AzureTRE
  commit: 3b773995fb730b54b09028e3a5b6cc4a9b78bae1
  roots:
    - path: devops/terraform
- repository: terraform-google-modules/terraform-docs-samples
  commit: 77df39c25f61be919d80e4bee4910abccfa41c03
  roots:
    - path: network_management/vpcflowlogs/vpn_tunnel_basic
      flows:
        - "traffic: internet > (google_compute_forwarding_rule.fr_udp500) > google_compute_vpn_gateway.gatway"
      optional:
        - "traffic: internet > (google_compute_forwarding_rule.fr_esp) > google_compute_vpn_gateway.gatway"
        - "traffic: internet > (google_compute_forwarding_rule.fr_udp4500) > google_compute_vpn_gateway.gatway"
    - path: network_security/intercept/basic/producer
    - path: vpn/ha_vpn_gateway_gcp_to_gcp
      flows:
        - "traffic: google_compute_ha_vpn_gateway.ha_gateway1 > google_compute_ha_vpn_gateway.ha_gateway2"
        - "traffic: google_compute_ha_vpn_gateway.ha_gateway2 > google_compute_ha_vpn_gateway.ha_gateway1"
    - path: composer/triggering_dags_with_functions_and_pubsub
    - path: lb/internal_http_lb_with_mig_backend
      flows:
        - "traffic: google_compute_forwarding_rule.google_compute_forwarding_rule > (google_compute_region_backend_service.default) > google_compute_region_instance_group_manager.mig"
      optional:
        - "traffic: google_compute_instance.vm_test > google_compute_forwarding_rule.google_compute_forwarding_rule"
    - path: lb/external_tcp_proxy_lb_mig_backend
      flows:
        - "traffic: internet > google_compute_global_forwarding_rule.default"
        - "traffic: google_compute_global_forwarding_rule.default > (google_compute_backend_service.default) > google_compute_instance_group_manager.default"
    - path: network_security/mirroring/basic/producer
