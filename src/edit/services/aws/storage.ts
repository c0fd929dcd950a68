import type { Snippet } from "../draft/draft";
import {
  bareName,
  hcl,
  name,
  nameWithin,
  namePrefix,
  nameWith,
  type Recipe,
  recipe,
  since,
  variable,
} from "../draft/snippets";
import { allow, key, role, rolePolicy } from "./iam";
import { securityGroup, subnet, subnets } from "./network";

export const bucket = hcl`
  ${key()}

  resource "aws_s3_bucket" "this" {
    bucket_prefix = ${namePrefix}
  }

  resource "aws_s3_bucket_public_access_block" "this" {
    bucket                  = aws_s3_bucket.this.id
    block_public_acls       = true
    block_public_policy     = true
    ignore_public_acls      = true
    restrict_public_buckets = true
  }

  resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
    bucket = aws_s3_bucket.this.id

    rule {
      bucket_key_enabled = true

      apply_server_side_encryption_by_default {
        sse_algorithm     = "aws:kms"
        kms_master_key_id = aws_kms_key.this.arn
      }
    }
  }`;

export const subnetGroup = (type: string): Snippet => hcl`
  resource "${type}" "this" {
    name       = ${name}
    subnet_ids = ${subnets()}
  }`;

const DATABASE = recipe(
  "database",
  hcl`
    ${securityGroup}

    ${subnetGroup("aws_db_subnet_group")}

    resource "aws_db_instance" "this" {
      identifier             = ${name}
      engine                 = "postgres"
      instance_class         = "db.t4g.micro"
      allocated_storage      = 20
      storage_type           = "gp3"
      storage_encrypted      = true
      publicly_accessible    = false
      db_subnet_group_name   = aws_db_subnet_group.this.name
      vpc_security_group_ids = [aws_security_group.this.id]

      username                    = "app"
      manage_master_user_password = true

      backup_retention_period   = 7
      deletion_protection       = true
      final_snapshot_identifier = ${nameWith("-final")}
    }`,
);

const proxySecret = variable(
  "this_secret_arn",
  "ARN of the secret with the user name and password that the proxy signs in with.",
);

export const STORAGE: Record<string, Recipe> = {
  aws_s3_bucket: recipe("assets", bucket),

  aws_efs_file_system: recipe(
    "files",
    hcl`
      ${securityGroup}

      resource "aws_efs_file_system" "this" {
        encrypted = true

        tags = { Name = ${name} }
      }

      resource "aws_efs_mount_target" "this" {
        count = length(${subnets()})

        file_system_id  = aws_efs_file_system.this.id
        subnet_id       = element(${subnets()}, count.index)
        security_groups = [aws_security_group.this.id]
      }`,
  ),

  aws_db_instance: DATABASE,

  aws_rds_cluster: recipe(
    "aurora",
    hcl`
      ${securityGroup}

      ${subnetGroup("aws_db_subnet_group")}

      ${key()}

      resource "aws_rds_cluster" "this" {
        cluster_identifier     = ${name}
        engine                 = "aurora-postgresql"
        storage_encrypted      = true
        kms_key_id             = aws_kms_key.this.arn
        db_subnet_group_name   = aws_db_subnet_group.this.name
        vpc_security_group_ids = [aws_security_group.this.id]

        master_username             = "app"
        manage_master_user_password = true

        backup_retention_period   = 7
        deletion_protection       = true
        final_snapshot_identifier = ${nameWith("-final")}

        serverlessv2_scaling_configuration {
          min_capacity = 0.5
          max_capacity = 2
        }
      }

      resource "aws_rds_cluster_instance" "this" {
        cluster_identifier  = aws_rds_cluster.this.id
        engine              = aws_rds_cluster.this.engine
        instance_class      = "db.serverless"
        publicly_accessible = false
      }`,
  ),

  aws_db_proxy: recipe(
    "proxy",
    hcl`
      ${securityGroup}

      ${role("rds")}

      ${rolePolicy(allow(["secretsmanager:GetSecretValue"], proxySecret))}

      resource "aws_db_proxy" "this" {
        name                   = ${name}
        engine_family          = "POSTGRESQL"
        role_arn               = aws_iam_role.this.arn
        require_tls            = true
        vpc_subnet_ids         = ${subnets()}
        vpc_security_group_ids = [aws_security_group.this.id]

        auth {
          auth_scheme = "SECRETS"
          secret_arn  = ${proxySecret}
        }
      }`,
    "Connect it to the database that it is for.",
  ),

  aws_redshift_cluster: recipe(
    "warehouse",
    hcl`
      ${securityGroup}

      ${subnetGroup("aws_redshift_subnet_group")}

      ${key()}

      resource "aws_redshift_cluster" "this" {
        cluster_identifier        = ${name}
        node_type                 = "ra3.large"
        encrypted                 = true
        kms_key_id                = aws_kms_key.this.arn
        publicly_accessible       = false
        cluster_subnet_group_name = aws_redshift_subnet_group.this.name
        vpc_security_group_ids    = [aws_security_group.this.id]
        final_snapshot_identifier = ${nameWith("-final")}

        master_username = "app"
        ${since(5, "manage_master_password = true", hcl`master_password = ${variable("this_password", "Password of the cluster's administrator.", { sensitive: true })}`)}
      }`,
  ),

  aws_elasticache_replication_group: recipe(
    "cache",
    hcl`
      ${securityGroup}

      ${subnetGroup("aws_elasticache_subnet_group")}

      resource "aws_elasticache_replication_group" "this" {
        replication_group_id       = ${nameWithin(40)}
        description                = "Redis for this"
        engine                     = "redis"
        node_type                  = "cache.t4g.micro"
        subnet_group_name          = aws_elasticache_subnet_group.this.name
        security_group_ids         = [aws_security_group.this.id]
        at_rest_encryption_enabled = true
        transit_encryption_enabled = true
      }`,
  ),

  aws_elasticache_cluster: recipe(
    "memcached",
    hcl`
      ${securityGroup}

      ${subnetGroup("aws_elasticache_subnet_group")}

      resource "aws_elasticache_cluster" "this" {
        cluster_id         = ${nameWithin(40)}
        engine             = "memcached"
        node_type          = "cache.t4g.micro"
        num_cache_nodes    = 1
        subnet_group_name  = aws_elasticache_subnet_group.this.name
        security_group_ids = [aws_security_group.this.id]
      }`,
  ),

  aws_opensearch_domain: recipe(
    "search",
    hcl`
      ${securityGroup}

      resource "aws_opensearch_domain" "this" {
        domain_name    = ${nameWithin(28)}
        engine_version = "OpenSearch_2.19"

        cluster_config {
          instance_type = "t3.small.search"
        }

        ebs_options {
          ebs_enabled = true
          volume_size = 10
        }

        vpc_options {
          subnet_ids         = [${subnet()}]
          security_group_ids = [aws_security_group.this.id]
        }

        encrypt_at_rest {
          enabled = true
        }

        node_to_node_encryption {
          enabled = true
        }

        domain_endpoint_options {
          enforce_https       = true
          tls_security_policy = "Policy-Min-TLS-1-2-2019-07"
        }
      }`,
  ),

  aws_dynamodb_table: recipe(
    "items",
    hcl`
      resource "aws_dynamodb_table" "this" {
        name         = ${name}
        billing_mode = "PAY_PER_REQUEST"
        hash_key     = "id"

        attribute {
          name = "id"
          type = "S"
        }

        point_in_time_recovery {
          enabled = true
        }

        server_side_encryption {
          enabled = true
        }
      }`,
  ),

  aws_athena_workgroup: recipe(
    "queries",
    hcl`
      resource "aws_athena_workgroup" "this" {
        name = ${name}

        configuration {
          enforce_workgroup_configuration = true

          result_configuration {
            output_location = ${variable("this_results", "Where the results of queries go, as s3://bucket/prefix/.")}

            encryption_configuration {
              encryption_option = "SSE_S3"
            }
          }
        }
      }`,
  ),

  aws_secretsmanager_secret: recipe(
    "secret",
    hcl`
      resource "aws_secretsmanager_secret" "this" {
        name_prefix = ${namePrefix}
      }`,
    "Set its value outside Terraform, so that it stays out of the state.",
  ),

  aws_ssm_parameter: recipe(
    "setting",
    hcl`
      resource "aws_ssm_parameter" "this" {
        name  = "/${bareName}"
        type  = "SecureString"
        value = ${variable("this_value", "The parameter's value.", { sensitive: true })}
      }`,
  ),
};
