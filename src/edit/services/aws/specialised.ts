/** Services that fewer designs have. */
import type { Snippet } from "../draft/draft";
import {
  bareName,
  hcl,
  name,
  nameWithin,
  nameWith,
  type Recipe,
  recipe,
  snakeName,
  variable,
} from "../draft/snippets";
import { allow, key, logGroup, role, rolePolicy } from "./iam";
import { securityGroup, subnet, subnets, vpcId } from "./network";
import { subnetGroup } from "./storage";

const password = variable("this_password", "Password of the administrator.", { sensitive: true });

const named = (type: string): Snippet => hcl`
  resource "${type}" "this" {
    name = ${name}
  }`;

export const SPECIALISED: Record<string, Recipe> = {
  aws_apprunner_service: recipe(
    "runner",
    hcl`
      ${role("tasks.apprunner")}

      resource "aws_apprunner_service" "this" {
        service_name = ${nameWithin(40)}

        source_configuration {
          auto_deployments_enabled = false

          image_repository {
            image_repository_type = "ECR_PUBLIC"
            image_identifier      = ${variable("this_public_image", "The image to run, from ECR Public, with its tag.")}
          }
        }

        instance_configuration {
          instance_role_arn = aws_iam_role.this.arn
        }
      }`,
  ),

  aws_appsync_graphql_api: recipe(
    "graphql",
    hcl`
      resource "aws_appsync_graphql_api" "this" {
        name                = ${name}
        authentication_type = "AWS_IAM"
      }`,
  ),

  aws_docdb_cluster: recipe(
    "documents",
    hcl`
      ${securityGroup}

      ${subnetGroup("aws_docdb_subnet_group")}

      ${key()}

      resource "aws_docdb_cluster" "this" {
        cluster_identifier        = ${name}
        storage_encrypted         = true
        kms_key_id                = aws_kms_key.this.arn
        db_subnet_group_name      = aws_docdb_subnet_group.this.name
        vpc_security_group_ids    = [aws_security_group.this.id]
        master_username           = "app"
        master_password           = ${password}
        backup_retention_period   = 7
        final_snapshot_identifier = ${nameWith("-final")}
      }

      resource "aws_docdb_cluster_instance" "this" {
        cluster_identifier = aws_docdb_cluster.this.id
        instance_class     = "db.t4g.medium"
      }`,
  ),

  aws_neptune_cluster: recipe(
    "graph",
    hcl`
      ${securityGroup}

      ${subnetGroup("aws_neptune_subnet_group")}

      ${key()}

      resource "aws_neptune_cluster" "this" {
        cluster_identifier        = ${name}
        storage_encrypted         = true
        kms_key_arn               = aws_kms_key.this.arn
        neptune_subnet_group_name = aws_neptune_subnet_group.this.name
        vpc_security_group_ids    = [aws_security_group.this.id]
        backup_retention_period   = 7
        final_snapshot_identifier = ${nameWith("-final")}
      }

      resource "aws_neptune_cluster_instance" "this" {
        cluster_identifier = aws_neptune_cluster.this.id
        instance_class     = "db.t4g.medium"
      }`,
  ),

  aws_memorydb_cluster: recipe(
    "memory",
    hcl`
      ${securityGroup}

      ${subnetGroup("aws_memorydb_subnet_group")}

      resource "aws_memorydb_cluster" "this" {
        name               = ${nameWithin(40)}
        node_type          = "db.t4g.small"
        acl_name           = ${variable("this_acl", "The MemoryDB access control list with the cluster's users.")}
        subnet_group_name  = aws_memorydb_subnet_group.this.name
        security_group_ids = [aws_security_group.this.id]
        tls_enabled        = true
      }`,
  ),

  aws_elasticache_serverless_cache: recipe(
    "valkey",
    hcl`
      ${securityGroup}

      resource "aws_elasticache_serverless_cache" "this" {
        name               = ${nameWithin(40)}
        engine             = "valkey"
        subnet_ids         = ${subnets()}
        security_group_ids = [aws_security_group.this.id]
      }`,
  ),

  aws_msk_cluster: recipe(
    "kafka",
    hcl`
      ${securityGroup}

      ${key()}

      resource "aws_msk_cluster" "this" {
        cluster_name           = ${name}
        kafka_version          = "3.8.x"
        number_of_broker_nodes = length(${subnets()})

        broker_node_group_info {
          instance_type   = "kafka.t3.small"
          client_subnets  = ${subnets()}
          security_groups = [aws_security_group.this.id]
        }

        encryption_info {
          encryption_at_rest_kms_key_arn = aws_kms_key.this.arn

          encryption_in_transit {
            client_broker = "TLS"
          }
        }
      }`,
  ),

  aws_mq_broker: recipe(
    "broker",
    hcl`
      ${securityGroup}

      resource "aws_mq_broker" "this" {
        broker_name                = ${name}
        engine_type                = "RabbitMQ"
        engine_version             = "3.13"
        host_instance_type         = "mq.m7g.medium"
        auto_minor_version_upgrade = true
        publicly_accessible        = false
        subnet_ids                 = [${subnet()}]
        security_groups            = [aws_security_group.this.id]

        user {
          username = "app"
          password = ${password}
        }
      }`,
  ),

  aws_redshiftserverless_workgroup: recipe(
    "analytics",
    hcl`
      ${securityGroup}

      resource "aws_redshiftserverless_namespace" "this" {
        namespace_name = ${name}
      }

      resource "aws_redshiftserverless_workgroup" "this" {
        workgroup_name      = ${name}
        namespace_name      = aws_redshiftserverless_namespace.this.namespace_name
        base_capacity       = 8
        publicly_accessible = false
        subnet_ids          = ${subnets()}
        security_group_ids  = [aws_security_group.this.id]
      }`,
  ),

  aws_codebuild_project: recipe(
    "build",
    hcl`
      ${role("codebuild")}

      ${logGroup(hcl`/aws/codebuild/${bareName}`)}

      ${rolePolicy(allow(["logs:CreateLogStream", "logs:PutLogEvents"], hcl`"\${aws_cloudwatch_log_group.this.arn}:*"`))}

      resource "aws_codebuild_project" "this" {
        name         = ${name}
        service_role = aws_iam_role.this.arn

        source {
          type     = "GITHUB"
          location = ${variable("this_repository", "The URL of the repository to build.")}
        }

        environment {
          type         = "LINUX_CONTAINER"
          compute_type = "BUILD_GENERAL1_SMALL"
          image        = "aws/codebuild/standard:7.0"
        }

        artifacts {
          type = "NO_ARTIFACTS"
        }
      }`,
  ),

  aws_glue_catalog_database: recipe(
    "catalog",
    hcl`
      resource "aws_glue_catalog_database" "this" {
        name = ${snakeName}
      }`,
  ),

  aws_backup_vault: recipe("backups", named("aws_backup_vault")),
  aws_globalaccelerator_accelerator: recipe("accelerator", named("aws_globalaccelerator_accelerator")),

  aws_vpclattice_service_network: recipe(
    "lattice",
    hcl`
      resource "aws_vpclattice_service_network" "this" {
        name      = ${name}
        auth_type = "AWS_IAM"
      }

      resource "aws_vpclattice_service_network_vpc_association" "this" {
        service_network_identifier = aws_vpclattice_service_network.this.id
        vpc_identifier             = ${vpcId}
      }`,
  ),

  aws_ses_domain_identity: recipe(
    "mail",
    hcl`
      resource "aws_ses_domain_identity" "this" {
        domain = ${variable("this_domain", "The domain that mail is sent from.")}
      }

      resource "aws_ses_domain_dkim" "this" {
        domain = aws_ses_domain_identity.this.domain
      }`,
  ),
};
