import {
  bareName,
  hcl,
  name,
  namePrefix,
  type Recipe,
  recipe,
  service,
  shared,
  since,
  variable,
} from "../draft/snippets";
import { allow, key, logGroup, role, rolePolicy } from "./iam";
import { clientSecurityGroup, subnet, subnets } from "./network";
import { region } from "./zones";

const image = shared(
  "data.aws_ami",
  "linux",
  hcl`
    data "aws_ami" "this" {
      most_recent = true
      owners      = ["amazon"]

      filter {
        name   = "name"
        values = ["al2023-ami-2023.*-x86_64"]
      }
    }`,
  // The machine types here are x86, and their disks and sizes are for Linux.
  (text) => /x86_64|amd64/.test(text) && !/windows/i.test(text),
);

const NEEDS_NAT = "To pull images from a private subnet it needs a NAT gateway, or VPC endpoints.";

const ECS_CLUSTER = recipe(
  "containers",
  hcl`
    resource "aws_ecs_cluster" "this" {
      name = ${name}

      setting {
        name  = "containerInsights"
        value = "enabled"
      }
    }`,
);

const EKS_CLUSTER = recipe(
  "kubernetes",
  hcl`
    ${role("eks", { cluster: "AmazonEKSClusterPolicy" })}

    ${key()}

    resource "aws_eks_cluster" "this" {
      name                      = ${name}
      role_arn                  = aws_iam_role.this.arn
      enabled_cluster_log_types = ["api", "audit", "authenticator"]

      vpc_config {
        subnet_ids              = ${subnets()}
        endpoint_private_access = true
        endpoint_public_access  = false
      }

      encryption_config {
        resources = ["secrets"]

        provider {
          key_arn = aws_kms_key.this.arn
        }
      }

      depends_on = [aws_iam_role_policy_attachment.this_cluster]
    }`,
);

export const COMPUTE: Record<string, Recipe> = {
  aws_instance: recipe(
    "server",
    hcl`
      ${clientSecurityGroup}

      resource "aws_instance" "this" {
        ami                         = ${image}.id
        instance_type               = "t3.micro"
        subnet_id                   = ${subnet()}
        vpc_security_group_ids      = [aws_security_group.this.id]

        root_block_device {
          volume_type = "gp3"
          encrypted   = true
        }

        metadata_options {
          http_tokens = "required"
        }

        tags = { Name = ${name} }

        lifecycle {
          # A newer image would otherwise replace the machine.
          ignore_changes = [ami]
        }
      }`,
  ),

  aws_autoscaling_group: recipe(
    "web",
    hcl`
      ${clientSecurityGroup}

      resource "aws_launch_template" "this" {
        name_prefix            = ${namePrefix}
        image_id               = ${image}.id
        instance_type          = "t3.micro"
        vpc_security_group_ids = [aws_security_group.this.id]

        block_device_mappings {
          device_name = ${image}.root_device_name

          ebs {
            volume_type = "gp3"
            encrypted   = true
          }
        }

        metadata_options {
          http_tokens = "required"
        }
      }

      resource "aws_autoscaling_group" "this" {
        name_prefix         = ${namePrefix}
        min_size            = 2
        max_size            = 4
        vpc_zone_identifier = ${subnets()}

        launch_template {
          id      = aws_launch_template.this.id
          version = aws_launch_template.this.latest_version
        }
      }`,
  ),

  aws_lambda_function: recipe(
    "function",
    hcl`
      ${role("lambda")}

      ${logGroup(hcl`/aws/lambda/${bareName}`)}

      ${rolePolicy(allow(["logs:CreateLogStream", "logs:PutLogEvents"], hcl`"\${aws_cloudwatch_log_group.this.arn}:*"`))}

      resource "aws_lambda_function" "this" {
        function_name = ${name}
        role          = aws_iam_role.this.arn
        runtime       = "${since(5, "nodejs22.x", "nodejs18.x")}"
        handler       = "index.handler"
        filename      = ${variable("this_archive", "Path of the zip file that holds the function's code.")}
        timeout       = 10

        depends_on = [aws_iam_role_policy.this]
      }`,
  ),

  aws_ecs_cluster: ECS_CLUSTER,

  aws_ecs_service: recipe(
    "app",
    hcl`
      ${clientSecurityGroup}

      ${logGroup(hcl`/ecs/${bareName}`)}

      ${role("ecs-tasks", {}, "execution")}

      resource "aws_iam_role_policy" "this_execution" {
        role = aws_iam_role.this_execution.name

        policy = jsonencode({
          Version = "2012-10-17"
          Statement = [${allow(["logs:CreateLogStream", "logs:PutLogEvents"], hcl`"\${aws_cloudwatch_log_group.this.arn}:*"`)}]
        })
      }

      resource "aws_ecs_task_definition" "this" {
        family                   = ${name}
        requires_compatibilities = ["FARGATE"]
        network_mode             = "awsvpc"
        cpu                      = 256
        memory                   = 512
        execution_role_arn       = aws_iam_role.this_execution.arn

        container_definitions = jsonencode([{
          name         = "app"
          image        = ${variable("this_image", "The container image to run, with its tag.")}
          portMappings = [{ containerPort = 8080 }]

          logConfiguration = {
            logDriver = "awslogs"
            options = {
              awslogs-group         = aws_cloudwatch_log_group.this.name
              awslogs-region        = ${region}
              awslogs-stream-prefix = "app"
            }
          }
        }])
      }

      resource "aws_ecs_service" "this" {
        name            = ${name}
        cluster         = ${service("aws_ecs_cluster", ECS_CLUSTER)}.id
        task_definition = aws_ecs_task_definition.this.arn
        launch_type     = "FARGATE"
        desired_count   = 1

        network_configuration {
          subnets         = ${subnets()}
          security_groups = [aws_security_group.this.id]
        }
      }`,
    NEEDS_NAT,
  ),

  aws_eks_cluster: EKS_CLUSTER,

  aws_eks_node_group: recipe(
    "nodes",
    hcl`
      ${role("ec2", {
        worker: "AmazonEKSWorkerNodePolicy",
        network: "AmazonEKS_CNI_Policy",
        images: "AmazonEC2ContainerRegistryReadOnly",
      })}

      resource "aws_eks_node_group" "this" {
        node_group_name = ${name}
        cluster_name    = ${service("aws_eks_cluster", EKS_CLUSTER)}.name
        node_role_arn   = aws_iam_role.this.arn
        subnet_ids      = ${subnets()}
        instance_types  = ["t3.medium"]

        scaling_config {
          min_size     = 1
          desired_size = 2
          max_size     = 3
        }

        depends_on = [
          aws_iam_role_policy_attachment.this_worker,
          aws_iam_role_policy_attachment.this_network,
          aws_iam_role_policy_attachment.this_images,
        ]
      }`,
    NEEDS_NAT,
  ),

  aws_ecr_repository: recipe(
    "images",
    hcl`
      resource "aws_ecr_repository" "this" {
        name                 = ${name}
        image_tag_mutability = "IMMUTABLE"

        image_scanning_configuration {
          scan_on_push = true
        }
      }`,
  ),

  aws_sfn_state_machine: recipe(
    "workflow",
    hcl`
      ${role("states")}

      resource "aws_sfn_state_machine" "this" {
        name     = ${name}
        role_arn = aws_iam_role.this.arn

        definition = jsonencode({
          StartAt = "Start"
          States = {
            Start = { Type = "Pass", End = true }
          }
        })
      }`,
  ),

  aws_glue_job: recipe(
    "etl",
    hcl`
      ${role("glue", { service: "service-role/AWSGlueServiceRole" })}

      resource "aws_glue_job" "this" {
        name              = ${name}
        role_arn          = aws_iam_role.this.arn
        glue_version      = "4.0"
        worker_type       = "G.1X"
        number_of_workers = 2

        command {
          script_location = ${variable("this_script", "Where the job's script is, as s3://bucket/key.")}
        }
      }`,
    "Let it read the bucket that its script is in.",
  ),
};
