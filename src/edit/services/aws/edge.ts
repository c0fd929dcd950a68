/** Networks, and the services that take traffic. */
import { read, textOf } from "../../../cloud/architecture/model/paths";
import { expression, list } from "../../../hcl/print";
import { listed } from "../../../terraform/wording";
import type { Snippet } from "../draft/draft";
import type { Part } from "../draft/parts";
import {
  bareName,
  ending,
  hcl,
  inString,
  name,
  nameWithin,
  type Piece,
  type Recipe,
  recipe,
  since,
  variable,
} from "../draft/snippets";
import { logGroup } from "./iam";
import {
  closedClientGroups,
  hasNatGateway,
  outboundHttps,
  privateRouteTables,
  securityGroup,
  subnet,
  subnets,
  VPC,
  vpcId,
  vpcOf,
} from "./network";
import { region } from "./zones";

const certificate = variable(
  "certificate_arn",
  "ARN of the ACM certificate for the load balancer's HTTPS listener.",
);

export function listener(balancer: Piece): Snippet {
  return hcl`
    resource "aws_lb_listener" "this" {
      load_balancer_arn = ${balancer}
      port              = 443
      protocol          = "HTTPS"
      ssl_policy        = "ELBSecurityPolicy-TLS13-1-2-2021-06"
      certificate_arn   = ${certificate}

      default_action {
        type = "fixed-response"

        fixed_response {
          content_type = "text/plain"
          status_code  = "404"
        }
      }
    }`;
}

function balancer(isPublic: boolean): Snippet {
  return hcl`
    ${securityGroup}

    ${
      isPublic &&
      hcl`
    resource "aws_vpc_security_group_ingress_rule" "this_from_internet" {
      security_group_id = aws_security_group.this.id
      description       = "From the internet"
      cidr_ipv4         = "0.0.0.0/0"
      ip_protocol       = "tcp"
      from_port         = 443
      to_port           = 443
    }`
    }

    resource "aws_lb" "this" {
      name                       = ${nameWithin(32)}
      load_balancer_type         = "application"
      internal                   = ${String(!isPublic)}
      subnets                    = ${subnets(isPublic ? "public" : "private")}
      security_groups            = [aws_security_group.this.id]
      drop_invalid_header_fields = true
    }

    ${listener(hcl`aws_lb.this.arn`)}`;
}

function webAcl(scope: string): Snippet {
  const metrics = (metric: Piece): Snippet => hcl`
    visibility_config {
      metric_name                = ${metric}
      cloudwatch_metrics_enabled = true
      sampled_requests_enabled   = true
    }`;
  return hcl`
    resource "aws_wafv2_web_acl" "this" {
      name  = ${name}
      scope = "${scope}"
      ${scope === "CLOUDFRONT" && 'region = "us-east-1"'}

      default_action {
        allow {}
      }

      rule {
        name     = "common"
        priority = 1

        override_action {
          none {}
        }

        statement {
          managed_rule_group_statement {
            vendor_name = "AWS"
            name        = "AWSManagedRulesCommonRuleSet"
          }
        }

        ${metrics('"common"')}
      }

      ${metrics(name)}
    }`;
}

/** The ids of CloudFront's own policies. */
export const CACHING_OPTIMIZED = '"658327ea-f89d-4fab-a63d-7e88639e58f6" # CachingOptimized';
export const CACHING_DISABLED = '"4135ea2d-6df8-44a3-9df3-4b5a84be39ad" # CachingDisabled';
export const ALL_VIEWER = '"216adef6-5c7f-47e4-b989-5492eafa07d3" # AllViewer';
export const ALL_BUT_HOST = '"b689b0a8-53d0-40ab-baf2-68738e2966ac" # AllViewerExceptHostHeader';

/** A distribution can't be without an origin, so until it is connected to one it asks for it. */
export const askedOrigin = hcl`
  origin {
    origin_id   = "default"
    domain_name = ${variable("this_origin", "Domain name of the server that the distribution fetches from.")}

    custom_origin_config {
      http_port              = 80
      https_port             = 443
      origin_protocol_policy = "https-only"
      origin_ssl_protocols   = ["TLSv1.2"]
    }
  }`;

/** A way out of the network is of no use to a service whose own group lets nothing out. */
function letOut(prefixList?: Snippet): Snippet {
  return (draft) => {
    const list = prefixList?.(draft);
    const groups = closedClientGroups(draft);
    for (const group of groups)
      draft.add(group.block?.name ?? draft.label, outboundHttps(group.get("id"), list));
    if (groups.length > 0)
      draft.note(
        `HTTPS${list ? " to S3" : ""} is now let out of ${listed(groups.map(({ address }) => address))}.`,
      );
    return "";
  };
}

const DESTINATIONS = ["route.cidr_block", "<route:route_table_id route:destination_cidr_block"];

/** Private subnets get their way out, and the services in them may use it for HTTPS. */
const natRoutes: Snippet = (draft) => {
  const { label } = draft;
  const { lists } = vpcOf(draft);
  if (hasNatGateway(draft) || lists) {
    draft.note("No route was changed. Point the routes that should use it at the new gateway.");
    return "";
  }
  letOut()(draft);
  const gateway = `nat_gateway_id = aws_nat_gateway.${label}.id`;
  const separate: Part[] = [];
  for (const table of privateRouteTables(draft)) {
    if (
      table.items.some((item) => read(item, DESTINATIONS).some(({ value }) => textOf(value) === "0.0.0.0/0"))
    )
      draft.note(`${table.address} has a default route already, which was left as it is.`);
    // The provider drops the separate routes of a table that has inline ones.
    else if (table.has("route")) table.nest(`route {\ncidr_block = "0.0.0.0/0"\n${gateway}\n}`);
    else separate.push(table);
  }
  return separate
    .map((table, index) =>
      hcl`
        resource "aws_route" "this${ending(index > 0 && String(index + 1))}" {
          route_table_id         = ${table.first("id")}
          destination_cidr_block = "0.0.0.0/0"
          ${gateway}
        }`(draft),
    )
    .join("\n\n");
};

export const EDGE: Record<string, Recipe> = {
  aws_vpc: VPC,
  "aws_lb/public": recipe("front", balancer(true)),
  aws_lb: recipe("balancer", balancer(false)),

  aws_elb: recipe(
    "classic",
    hcl`
      ${securityGroup}

      resource "aws_elb" "this" {
        name            = ${nameWithin(32)}
        internal        = true
        subnets         = ${subnets()}
        security_groups = [aws_security_group.this.id]

        listener {
          lb_port            = 443
          lb_protocol        = "https"
          instance_port      = 8080
          instance_protocol  = "http"
          ssl_certificate_id = ${certificate}
        }
      }`,
  ),

  aws_nat_gateway: recipe(
    "nat",
    hcl`
      resource "aws_eip" "this" {
        ${since(5, 'domain = "vpc"', "vpc = true")}
      }

      resource "aws_nat_gateway" "this" {
        allocation_id = aws_eip.this.id
        subnet_id     = ${subnet("public")}

        tags = { Name = ${name} }
      }

      ${natRoutes}`,
  ),

  aws_vpc_endpoint: recipe(
    "s3",
    hcl`
      resource "aws_vpc_endpoint" "this" {
        vpc_id          = ${vpcId}
        service_name    = "com.amazonaws.${inString(region)}.s3"
        route_table_ids = ${(draft) => list(privateRouteTables(draft).map((table) => expression(table.first("id")))).source}

        tags = { Name = ${name} }
      }

      ${letOut(hcl`aws_vpc_endpoint.this.prefix_list_id`)}`,
  ),

  aws_ec2_transit_gateway: recipe(
    "transit",
    hcl`
      resource "aws_ec2_transit_gateway" "this" {
        tags = { Name = ${name} }
      }

      resource "aws_ec2_transit_gateway_vpc_attachment" "this" {
        transit_gateway_id = aws_ec2_transit_gateway.this.id
        vpc_id             = ${vpcId}
        subnet_ids         = ${subnets()}
      }`,
  ),

  // Its web ACL must be in us-east-1, which takes a second provider configuration before version 6.
  aws_cloudfront_distribution: recipe(
    "cdn",
    hcl`
      ${since(6, webAcl("CLOUDFRONT"))}

      resource "aws_cloudfront_distribution" "this" {
        enabled     = true
        price_class = "PriceClass_100"
        ${since(6, hcl`web_acl_id = aws_wafv2_web_acl.this.arn`)}

        ${askedOrigin}

        default_cache_behavior {
          target_origin_id       = "default"
          viewer_protocol_policy = "redirect-to-https"
          allowed_methods        = ["GET", "HEAD"]
          cached_methods         = ["GET", "HEAD"]
          cache_policy_id        = ${CACHING_OPTIMIZED}
        }

        restrictions {
          geo_restriction {
            restriction_type = "none"
          }
        }

        viewer_certificate {
          cloudfront_default_certificate = true
        }
      }`,
  ),

  aws_route53_zone: recipe(
    "dns",
    hcl`
      resource "aws_route53_zone" "this" {
        name = ${variable("this_domain", "The zone's domain, such as example.com.")}
      }`,
  ),

  aws_api_gateway_rest_api: recipe(
    "rest",
    hcl`
      resource "aws_api_gateway_rest_api" "this" {
        name = ${name}

        endpoint_configuration {
          types = ["REGIONAL"]
        }
      }`,
    "Connect it to a function, which also deploys it.",
  ),

  aws_apigatewayv2_api: recipe(
    "api",
    hcl`
      resource "aws_apigatewayv2_api" "this" {
        name          = ${name}
        protocol_type = "HTTP"
      }

      ${logGroup(hcl`/aws/apigateway/${bareName}`)}

      resource "aws_apigatewayv2_stage" "this" {
        api_id      = aws_apigatewayv2_api.this.id
        name        = "$default"
        auto_deploy = true

        access_log_settings {
          destination_arn = aws_cloudwatch_log_group.this.arn
          format          = "$context.requestId $context.httpMethod $context.path $context.status"
        }
      }`,
  ),

  aws_wafv2_web_acl: recipe("firewall", webAcl("REGIONAL")),

  aws_cognito_user_pool: recipe(
    "users",
    hcl`
      resource "aws_cognito_user_pool" "this" {
        name                     = ${name}
        username_attributes      = ["email"]
        auto_verified_attributes = ["email"]
        deletion_protection      = "ACTIVE"
      }

      resource "aws_cognito_user_pool_client" "this" {
        name                          = ${name}
        user_pool_id                  = aws_cognito_user_pool.this.id
        explicit_auth_flows           = ["ALLOW_USER_SRP_AUTH", "ALLOW_REFRESH_TOKEN_AUTH"]
        prevent_user_existence_errors = "ENABLED"
      }`,
  ),
};
