# Fifteen more roots, chosen and labelled after the second fixes. `labels.yaml` describes the form.
- repository: aws-samples/serverless-patterns
  commit: fb7b5d06c27d8abb1bd35e52ab7523acf4baab7b
  roots:
    - path: s3-eventbridge-ecs
      flows:
        - "event: aws_s3_bucket.bucket > aws_cloudwatch_event_rule.serverlessland-s3-notification-rule"
        - "event: aws_cloudwatch_event_rule.serverlessland-s3-notification-rule > aws_ecs_cluster.serverlessland-ecs-test-cluster"
        - "access: aws_ecs_task_definition.serverlessland-ecs-task-definition > aws_s3_bucket.bucket"
    - path: sfn-emrserverless-terraform/templates
      flows:
        - "event: aws_sfn_state_machine.sfn_state_machine > aws_emrserverless_application.emr_serverless"
        - "access: aws_emr_studio.dev_studio > aws_s3_bucket.emr_studio_bucket"
        - "access: aws_emr_studio.dev_studio > aws_s3_bucket.job_source_s3_bucket"
        - "access: aws_emr_studio.dev_studio > aws_s3_bucket.output_s3_bucket"
        - "access: aws_iam_role.emr_serverless_role > aws_s3_bucket.emr_studio_bucket"
        - "access: aws_iam_role.emr_serverless_role > aws_s3_bucket.job_source_s3_bucket"
        - "access: aws_iam_role.emr_serverless_role > aws_s3_bucket.output_s3_bucket"
      optional:
        - "access: aws_sfn_state_machine.sfn_state_machine > aws_emrserverless_application.emr_serverless"
        - "access: aws_sfn_state_machine.sfn_state_machine > aws_emr_studio.dev_studio"
    - path: s3-lambda-ses-terraform
      flows:
        - "event: aws_s3_bucket.newbucket > aws_lambda_function.test_lambda"
        - "access: aws_lambda_function.test_lambda > aws_s3_bucket.newbucket"
    - path: terraform-lambda-aurora-serverless
      flows:
        - "traffic: aws_lambda_function.aurora_lambda > aws_rds_cluster.aurora_cluster"
        - "access: aws_lambda_function.aurora_lambda > aws_rds_cluster.aurora_cluster"
        - "access: aws_lambda_function.aurora_lambda > aws_secretsmanager_secret.aurora_secret"
    - path: sqs-lambda-s3-terraform-python
      flows:
        - "event: aws_sqs_queue.event-collector > aws_lambda_function.event-processor"
        - "access: aws_lambda_function.event-processor > aws_s3_bucket.event-storage"
      optional:
        - "access: aws_lambda_function.event-processor > aws_sqs_queue.event-collector"
- repository: ministryofjustice/modernisation-platform-environments
  commit: 0a0278d907aa941c0774c2d01baabe552b6b5a1e
  roots:
    - path: terraform/environments/integration-hub/api-platform
      workspace: integration-hub-development
      flows:
        - "traffic: internet > aws_apigatewayv2_api.upload_ticket"
        - "traffic: aws_apigatewayv2_api.upload_ticket > module.lambda_upload_ticket"
        - "traffic: aws_apigatewayv2_api.upload_ticket > module.lambda_api_docs"
        - "traffic: aws_apigatewayv2_api.upload_ticket > module.lambda_api_authorizer"
        - "access: module.lambda_upload_ticket > module.dynamodb_transfer_clients"
        - "access: module.lambda_upload_ticket > module.dynamodb_multipart_uploads"
        - "access: module.lambda_api_authorizer > module.dynamodb_auth_principals"
        - "access: module.lambda_api_authorizer > module.dynamodb_auth_roles"
        - "access: module.lambda_api_docs > module.api_docs_basic_auth_secret"
      optional:
        - "access: module.lambda_api_authorizer > module.api_user_credentials_secret"
        - "access: module.lambda_api_authorizer > module.api_system_bearer_token_secret"
- repository: Azure/terraform
  commit: c710dcd10c302e28e0914641a471d74be57bd2ed
  roots:
    - path: quickstart/201-k8s-cluster-with-aks-applicationgateway-ingress
      flows:
        - "traffic: internet > azurerm_application_gateway.appgw"
        - "traffic: azurerm_application_gateway.appgw > azurerm_kubernetes_cluster.aks"
        - "traffic: internet > azurerm_kubernetes_cluster.aks"
        - "access: data.azurerm_user_assigned_identity.ingress > azurerm_application_gateway.appgw"
      optional:
        - "access: data.azurerm_user_assigned_identity.ingress > azurerm_kubernetes_cluster.aks"
        - "access: data.azurerm_user_assigned_identity.ingress > azurerm_virtual_network.vnet"
    - path: quickstart/201-azfw-with-secure-hub
      flows:
        - "traffic: internet > azurerm_windows_virtual_machine.vm_jump"
      optional:
        - "traffic: azurerm_windows_virtual_machine.vm_jump > azurerm_windows_virtual_machine.vm_workload"
    - path: quickstart/201-azfw-with-ipgroups
      flows:
        - "traffic: internet > azurerm_linux_virtual_machine.vm_jump"
      optional:
        - "traffic: azurerm_linux_virtual_machine.vm_jump > azurerm_linux_virtual_machine.vm_server"
        - "traffic: azurerm_linux_virtual_machine.vm_server > azurerm_firewall.fw"
    - path: quickstart/101-web-application-firewall
      flows:
        - "traffic: internet > azurerm_application_gateway.example"
- repository: microsoft/AzureTRE
  commit: 3b773995fb730b54b09028e3a5b6cc4a9b78bae1
  roots:
    - path: templates/shared_services/airlock_notifier/terraform
      flows:
        - "event: data.azurerm_eventgrid_topic.airlock_notification > azurerm_servicebus_queue.notifications_queue"
        - "access: azurerm_logic_app_standard.logic_app > data.azurerm_servicebus_namespace.core"
      optional:
        - "traffic: internet > azurerm_logic_app_standard.logic_app"
        - "access: azurerm_logic_app_standard.logic_app > data.azurerm_storage_account.storage"
- repository: terraform-google-modules/terraform-docs-samples
  commit: 77df39c25f61be919d80e4bee4910abccfa41c03
  roots:
    - path: lb/external_tcp_proxy_lb_mig_backend_custom_header
      flows:
        - "traffic: internet > google_compute_global_forwarding_rule.default"
        - "traffic: google_compute_global_forwarding_rule.default > google_compute_instance_group_manager.default"
    - path: gke/quickstart/multitenant
      flows:
        - "access: google_container_cluster.default > google_sql_database_instance.default"
      optional:
        - "traffic: internet > google_container_cluster.default"
    - path: lb/cross_reg_int_app_lb_mig_backend
      flows:
        - "traffic: google_compute_global_forwarding_rule.fwd_rule_a > google_compute_region_instance_group_manager.mig_a"
        - "traffic: google_compute_global_forwarding_rule.fwd_rule_a > google_compute_region_instance_group_manager.mig_b"
        - "traffic: google_compute_global_forwarding_rule.fwd_rule_b > google_compute_region_instance_group_manager.mig_a"
        - "traffic: google_compute_global_forwarding_rule.fwd_rule_b > google_compute_region_instance_group_manager.mig_b"
        - "traffic: internet > google_compute_region_instance_group_manager.mig_a"
        - "traffic: internet > google_compute_region_instance_group_manager.mig_b"
      optional:
        - "traffic: google_compute_region_instance_group_manager.mig_a > google_compute_region_instance_group_manager.mig_b"
        - "traffic: google_compute_region_instance_group_manager.mig_b > google_compute_region_instance_group_manager.mig_a"
    - path: vertex_ai/index_endpoint_deploy_vpc
