import { routeToInternet } from "../../../cloud/architecture/aws/network";
import { follow, read, textAt, textOf } from "../../../cloud/architecture/model/paths";
import {
  listeningPorts,
  networkOf,
  publicAddressOf,
  subnetsOf,
} from "../../../cloud/architecture/model/services";
import {
  ALL_BUT_HOST,
  ALL_VIEWER,
  askedOrigin,
  CACHING_DISABLED,
  CACHING_OPTIMIZED,
} from "../../services/aws/edge";
import { subnet, subnets } from "../../services/aws/network";
import { CannotWrite } from "../../services/draft/draft";
import { placeWithin } from "../../services/draft/networks";
import { hcl, inString, name, type Piece, slug } from "../../services/draft/snippets";
import {
  add,
  type Intent,
  type Opening,
  type Pair,
  partsAt,
  requireSingle,
  usualPort,
} from "../model/intent";
import { isNetworkBalancer, listenerOf, sendFromClassic, sendToTargets, targetPort } from "./balancers";
import { allowFromInternet, allowTraffic } from "./groups";
import { letService, releaseKey } from "./resource-policies";
import { GRANTS } from "./roles";
import { permission, TRIGGERS } from "./triggers";

const MACHINES = ["instance", "autoscaling_group", "ecs_service"];
const DATABASES = ["db_instance", "rds_cluster"];
const STORES =
  `db_instance rds_cluster db_proxy redshift_cluster redshiftserverless_workgroup docdb_cluster neptune_cluster
  elasticache_cluster elasticache_replication_group elasticache_serverless_cache memorydb_cluster opensearch_domain
  efs_file_system`.split(/\s+/);
/** The ports of brokers' encrypted listeners. */
const BROKERS = { msk_cluster: 9094, mq_broker: 5671 };

function moveToPublicSubnets({ draft, to }: Opening, argument: string, value: Piece): void {
  const current = subnetsOf(to.item);
  if (current.length === 0 || current.some(({ item }) => routeToInternet(item))) return;
  if (!to.part.has(argument))
    throw new CannotWrite(`${to.part.address} is in a private subnet. Move it to a public one first.`);
  placeWithin(draft, networkOf(to.item));
  to.part.set(argument, value);
  draft.note(`If ${to.part.address} exists already, Terraform may replace it to move it to a public subnet.`);
}

function openBalancer(opening: Opening): void {
  const { draft, to } = opening;
  if (!publicAddressOf(to.item)) {
    to.part.set("internal", "false");
    draft.note(`If ${to.part.address} exists already, Terraform replaces it to make it internet-facing.`);
  }
  moveToPublicSubnets(opening, "subnets", subnets("public"));
  if (to.item.type === "lb" && !isNetworkBalancer(to)) listenerOf(opening, to);
  const ports = (listeningPorts(to.item) ?? []).flatMap(({ from, unknown }) => (unknown ? [] : from));
  for (const port of new Set(ports.length > 0 ? ports : [443])) allowFromInternet({ ...opening, port });
}

function openInstance(opening: Opening): void {
  const { draft, to } = opening;
  if (
    !publicAddressOf(to.item) &&
    !follow(to.item, "subnet_id").some(({ item }) => textAt(item, "map_public_ip_on_launch") === "true")
  ) {
    to.part.set("associate_public_ip_address", "true");
    draft.note(`If ${to.part.address} exists already, Terraform replaces it to give it a public address.`);
  }
  moveToPublicSubnets(opening, "subnet_id", subnet("public"));
  allowFromInternet(opening);
}

function openFunction(opening: Opening): void {
  const target = opening.to.part.get("function_name");
  add(
    opening,
    hcl`
      resource "aws_lambda_function_url" "this" {
        function_name      = ${target}
        authorization_type = "NONE"
      }`,
  );
}

const fromApi = (pair: Pair): Piece =>
  permission(pair, "apigateway", hcl`"${inString(pair.from.part.get("execution_arn"))}/*"`);

function sendFromHttpApi(pair: Pair): void {
  const { draft, from, to } = pair;
  requireSingle(to, "A route leads to only one function.");
  const isFirst = !from.item.referrers.has("apigatewayv2_route");
  add(
    pair,
    hcl`
      resource "aws_apigatewayv2_integration" "this" {
        api_id                 = ${from.part.get("id")}
        integration_type       = "AWS_PROXY"
        integration_uri        = ${to.part.get("invoke_arn")}
        payload_format_version = "2.0"
      }

      resource "aws_apigatewayv2_route" "this" {
        api_id    = ${from.part.get("id")}
        route_key = "${isFirst ? "$default" : `ANY /${draft.render(slug, to.label)}/{proxy+}`}"
        target    = "integrations/\${aws_apigatewayv2_integration.this.id}"
      }

      ${fromApi(pair)}`,
  );
}

function sendFromRestApi(pair: Pair): void {
  const { draft, from, to } = pair;
  requireSingle(to, "A method leads to only one function.");
  const api = from.part.get("id");
  const [deployment] = partsAt(draft, from.part, "<api_gateway_deployment:rest_api_id");
  const label = add(
    pair,
    hcl`
      resource "aws_api_gateway_resource" "this" {
        rest_api_id = ${api}
        parent_id   = ${from.part.get("root_resource_id")}
        path_part   = "${from.item.referrers.has("api_gateway_resource") ? draft.render(slug, to.label) : "{proxy+}"}"
      }

      resource "aws_api_gateway_method" "this" {
        rest_api_id   = ${api}
        resource_id   = aws_api_gateway_resource.this.id
        http_method   = "ANY"
        authorization = "AWS_IAM"
      }

      resource "aws_api_gateway_integration" "this" {
        rest_api_id             = ${api}
        resource_id             = aws_api_gateway_resource.this.id
        http_method             = aws_api_gateway_method.this.http_method
        type                    = "AWS_PROXY"
        integration_http_method = "POST"
        uri                     = ${to.part.get("invoke_arn")}
      }

      ${fromApi(pair)}`,
  );
  if (deployment) return draft.note(`The new path is served once ${deployment.address} is replaced.`);
  draft.add(
    from.label,
    hcl`
      resource "aws_api_gateway_deployment" "this" {
        rest_api_id = ${api}

        depends_on = [aws_api_gateway_integration.${label}]

        lifecycle {
          create_before_destroy = true
        }
      }

      resource "aws_api_gateway_stage" "this" {
        rest_api_id   = ${api}
        deployment_id = aws_api_gateway_deployment.this.id
        stage_name    = "live"
      }`,
  );
}

/** The first origin takes the place of the one that a new distribution asks for. Later ones get a path each. */
function sendFromDistribution(pair: Pair): void {
  const { draft, from, to } = pair;
  const isBucket = to.item.type === "s3_bucket";
  if (to.item.type === "lb" && !publicAddressOf(to.item))
    throw new CannotWrite(
      `CloudFront reaches only an internet-facing balancer. Open ${to.part.address} to the internet first.`,
    );
  const id = to.part.get("id");
  const isBalancer = to.item.type === "lb";
  const protocols = read(to.item, "<lb_listener:load_balancer_arn protocol").map(({ value }) =>
    textOf(value),
  );
  const isPlain = protocols.length > 0 && protocols.every((protocol) => protocol === "HTTP");
  // No certificate can be had for a balancer's own name, so CloudFront must ask it for the viewer's.
  if (isBalancer && !isPlain)
    draft.note("The balancer's certificate must be for a name that is among the distribution's aliases.");
  const control =
    isBucket &&
    add(
      pair,
      hcl`
        resource "aws_cloudfront_origin_access_control" "this" {
          name                              = ${name}
          origin_access_control_origin_type = "s3"
          signing_behavior                  = "always"
          signing_protocol                  = "sigv4"
        }`,
    );
  const domain = { s3_bucket: "bucket_regional_domain_name", lb: "dns_name" }[to.item.type];
  const placeholder =
    from.part.isLocal &&
    from.part.code("origin.origin_id") === '"default"' &&
    from.part.code("origin.domain_name");
  const isFirst =
    !!placeholder &&
    placeholder.startsWith("var.") &&
    from.part.code("default_cache_behavior.target_origin_id") === '"default"';
  from.part.nest(hcl`
    origin {
      origin_id   = ${id}
      domain_name = ${domain ? to.part.get(domain) : `trimprefix(${to.part.get("api_endpoint")}, "https://")`}
      ${
        control
          ? `origin_access_control_id = aws_cloudfront_origin_access_control.${control}.id`
          : `
      custom_origin_config {
        http_port              = 80
        https_port             = 443
        origin_protocol_policy = "${isPlain ? "http" : "https"}-only"
        origin_ssl_protocols   = ["TLSv1.2"]
      }`
      }
    }`);
  const path = `/${draft.render(slug, to.label)}/*`;
  if (isFirst && isBucket) {
    from.part.removeFirst("origin");
    from.part.set("default_cache_behavior.target_origin_id", id);
    draft.removeIfUnused(placeholder);
  } else {
    draft.note(`It gets the requests for ${path}.`);
    from.part.nest(hcl`
      ordered_cache_behavior {
        path_pattern           = "${path}"
        target_origin_id       = ${id}
        viewer_protocol_policy = "redirect-to-https"
        allowed_methods        = ${isBucket ? '["GET", "HEAD"]' : '["GET", "HEAD", "OPTIONS", "PUT", "POST", "PATCH", "DELETE"]'}
        cached_methods         = ["GET", "HEAD"]
        cache_policy_id        = ${isBucket ? CACHING_OPTIMIZED : CACHING_DISABLED}
        ${!isBucket && `origin_request_policy_id = ${isBalancer ? ALL_VIEWER : ALL_BUT_HOST}`}
      }`);
  }
  if (isBucket) letService(pair, "cloudfront", "s3:GetObject", "/*");
}

function restoreOrigin({ draft, from, to }: Pair): void {
  if (
    !from.part.isLocal ||
    !to.part.gives("id") ||
    from.part.code("default_cache_behavior.target_origin_id") !== to.part.first("id")
  )
    return;
  from.part.nest(draft.render(askedOrigin, from.label));
  from.part.set("default_cache_behavior.target_origin_id", '"default"');
}

function sendFromZone(pair: Pair): void {
  const { draft, from, to } = pair;
  const isDistribution = to.item.type === "cloudfront_distribution";
  add(
    pair,
    hcl`
      resource "aws_route53_record" "this" {
        zone_id = ${from.part.get("zone_id")}
        name    = "${draft.render(slug, to.label)}"
        type    = "A"

        alias {
          name                   = ${to.part.get(isDistribution ? "domain_name" : "dns_name")}
          zone_id                = ${to.part.get(isDistribution ? "hosted_zone_id" : "zone_id")}
          evaluate_target_health = false
        }
      }`,
  );
  if (isDistribution && !to.part.has("aliases"))
    draft.note("The distribution answers to that name once it is among its aliases, with a certificate.");
}

const PROXY_ENGINES: Readonly<Record<string, RegExp>> = {
  POSTGRESQL: /postgres/,
  MYSQL: /mysql|mariadb|^aurora$/,
  SQLSERVER: /sqlserver/,
};

function sendFromProxy(pair: Pair): void {
  const { from, to } = pair;
  const isCluster = to.item.type === "rds_cluster";
  if (from.item.referrers.has("db_proxy_target") || !to.part.isSingle)
    throw new CannotWrite("A proxy stands in front of only one database.");
  const [family, engine] = [textAt(from.item, "engine_family"), textAt(to.item, "engine")];
  if (family && engine && PROXY_ENGINES[family]?.test(engine) === false)
    throw new CannotWrite(
      `The engine_family of ${from.part.address} is ${family}, which is not for ${engine}.`,
    );
  add(
    pair,
    hcl`
      resource "aws_db_proxy_target" "this" {
        db_proxy_name     = ${from.part.get("name")}
        target_group_name = "default"
        ${isCluster ? "db_cluster_identifier" : "db_instance_identifier"} = ${to.part.get(isCluster ? "cluster_identifier" : "identifier")}
      }`,
  );
  allowTraffic({ ...pair, port: usualPort(5432)(to.item) });
}

export const AWS_INTENTS: readonly Intent[] = [
  { action: "send", from: ["lb"], to: MACHINES, port: targetPort, write: sendToTargets },
  { action: "send", from: ["lb"], to: ["lambda_function"], write: sendToTargets },
  { action: "send", from: ["elb"], to: ["instance", "autoscaling_group"], write: sendFromClassic },
  {
    action: "send",
    from: ["apigatewayv2_api"],
    to: ["lambda_function"],
    applies: (api) => textAt(api, "protocol_type") !== "WEBSOCKET",
    write: sendFromHttpApi,
  },
  { action: "send", from: ["api_gateway_rest_api"], to: ["lambda_function"], write: sendFromRestApi },
  {
    action: "send",
    from: ["cloudfront_distribution"],
    to: ["s3_bucket", "lb", "apigatewayv2_api"],
    write: sendFromDistribution,
    undo: (pair) => {
      restoreOrigin(pair);
      releaseKey(pair);
    },
  },
  {
    action: "send",
    from: ["route53_zone"],
    to: ["lb", "elb", "cloudfront_distribution"],
    write: sendFromZone,
  },
  { action: "send", from: ["db_proxy"], to: DATABASES, write: sendFromProxy },
  {
    action: "allow",
    from: [...MACHINES, "lambda_function"],
    to: [...STORES, ...MACHINES, "lb", "elb"],
    port: targetPort,
    write: allowTraffic,
  },
  ...Object.entries(BROKERS).map(
    ([type, port]): Intent => ({
      action: "allow",
      from: [...MACHINES, "lambda_function"],
      to: [type],
      port: () => port,
      write: allowTraffic,
    }),
  ),
  { action: "allow", from: "internet", to: ["lb", "elb"], write: openBalancer },
  { action: "allow", from: "internet", to: ["instance"], port: usualPort(443), write: openInstance },
  { action: "allow", from: "internet", to: ["lambda_function"], write: openFunction },
  ...TRIGGERS,
  ...GRANTS,
];
