/** Sends a load balancer's traffic to a service. */
import { follow, read, textAt } from "../../../cloud/architecture/model/paths";
import { listener } from "../../services/aws/edge";
import { CannotWrite } from "../../services/draft/draft";
import { Part } from "../../services/draft/parts";
import { hcl, made, shared, slug, variable } from "../../services/draft/snippets";
import {
  add,
  type End,
  freeNumber,
  type Opening,
  type Pair,
  partsAt,
  requireSameNetwork,
} from "../model/intent";
import { allowTraffic, vpcOfEnd } from "./groups";
import { permission } from "./triggers";

const LISTENERS = "<lb_listener:load_balancer_arn";
const RULES = "<lb_listener_rule:listener_arn";
/** Rules are tried from the lowest number up, so the one for all paths comes last. */
const LAST_PRIORITY = 50_000;

export const isNetworkBalancer = ({ item }: End): boolean => textAt(item, "load_balancer_type") === "network";

/** The listener that serves requests, and doesn't just redirect them. */
export function listenerOf({ draft }: Opening, balancer: End): Part {
  const serving = partsAt(draft, balancer.part, LISTENERS).find(
    ({ items: [first] }) => first && textAt(first, "default_action.type") !== "redirect",
  );
  return (
    serving ??
    Part.added(draft, made("aws_lb_listener", balancer.label, listener(balancer.part.get("arn")))(draft))
  );
}

function route(pair: Pair, group: string): void {
  const { draft, from, to, port } = pair;
  if (isNetworkBalancer(from)) {
    add(
      pair,
      hcl`
        resource "aws_lb_listener" "this" {
          load_balancer_arn = ${from.part.get("arn")}
          protocol          = "TCP"
          port              = ${freeNumber(draft, from.part, [`${LISTENERS} port`], port, 1)}

          default_action {
            type             = "forward"
            target_group_arn = ${group}.arn
          }
        }`,
    );
    return;
  }
  const serving = listenerOf(pair, from);
  const isFirst = serving.items.every(
    (item) => follow(item, RULES).length === 0 && textAt(item, "default_action.type") === "fixed-response",
  );
  const path = isFirst ? "/*" : `/${draft.render(slug, to.label)}/*`;
  if (!isFirst) draft.note(`The listener serves other requests already, so this gets those for ${path}.`);
  add(
    pair,
    hcl`
      resource "aws_lb_listener_rule" "this" {
        listener_arn = ${serving.get("arn")}
        priority     = ${isFirst ? LAST_PRIORITY : freeNumber(draft, serving, [`${RULES} priority`], 100)}

        condition {
          path_pattern {
            values = ["${path}"]
          }
        }

        action {
          type             = "forward"
          target_group_arn = ${group}.arn
        }
      }`,
  );
}

/** The name of a task's first container. */
function containerOf({ draft, to }: Pair): string {
  const [task] = partsAt(draft, to.part, "task_definition");
  const name = /\bname"?\s*[=:]\s*("[^"]*"|var\.\w+|local\.\w+)/.exec(
    (task?.isLocal && task.code("container_definitions")) || "",
  )?.[1];
  return (
    name ?? variable(`${to.label}_container`, "The name of the container that takes the traffic.")(draft)
  );
}

export function sendToTargets(pair: Pair): void {
  const { draft, from, to, port } = pair;
  const isFunction = to.item.type === "lambda_function";
  if (isFunction && isNetworkBalancer(from))
    throw new CannotWrite("A network load balancer can't send traffic to a function.");
  if (isFunction && !to.part.isSingle)
    throw new CannotWrite("A target group takes only one function. Connect one instance at a time.");
  if (!isFunction) requireSameNetwork(pair);
  const defaultVpc = hcl`${shared("data.aws_vpc", "default", hcl`data "aws_vpc" "this" {\n default = true\n}`)}.id`;
  const group = `aws_lb_target_group.${add(
    pair,
    isFunction
      ? hcl`
        resource "aws_lb_target_group" "this" {
          target_type = "lambda"
        }`
      : hcl`
        resource "aws_lb_target_group" "this" {
          vpc_id   = ${vpcOfEnd(draft, to) ?? vpcOfEnd(draft, from) ?? defaultVpc}
          protocol = "${isNetworkBalancer(from) ? "TCP" : "HTTP"}"
          port     = ${port}
          ${to.item.type === "ecs_service" && 'target_type = "ip"'}
        }`,
  )}`;
  route(pair, group);
  if (to.item.type === "ecs_service") {
    to.part.nest(
      `load_balancer {\ntarget_group_arn = ${group}.arn\ncontainer_name = ${containerOf(pair)}\ncontainer_port = ${port}\n}`,
    );
    // ECS refuses a target group that no balancer has yet.
    to.part.append(
      "depends_on",
      group.replace("target_group", isNetworkBalancer(from) ? "listener" : "listener_rule"),
    );
  } else if (to.item.type !== "autoscaling_group")
    add(
      pair,
      hcl`
        ${isFunction && permission(pair, "elasticloadbalancing", `${group}.arn`)}

        resource "aws_lb_target_group_attachment" "this" {
          target_group_arn = ${group}.arn
          target_id        = ${to.part.get(isFunction ? "arn" : "id")}

          ${isFunction && hcl`depends_on = [aws_lambda_permission.this]`}
        }`,
    );
  else if (
    to.part.isLocal
      ? !to.item.referrers.has("autoscaling_attachment")
      : read(to.item, "target_group_arns").length > 0 || !to.part.gives("name")
  )
    to.part.append("target_group_arns", `${group}.arn`);
  else
    add(
      pair,
      hcl`
        resource "aws_autoscaling_attachment" "this" {
          autoscaling_group_name = ${to.part.get("name")}
          lb_target_group_arn    = ${group}.arn
        }`,
    );
  if (!isFunction) allowTraffic(pair);
}

export function sendFromClassic(pair: Pair): void {
  const { from, to } = pair;
  if (to.item.type === "autoscaling_group") to.part.append("load_balancers", from.part.get("name"));
  else if (to.part.isSingle) from.part.append("instances", to.part.get("id"));
  else
    from.part.set(
      "instances",
      from.part.has("instances")
        ? `concat(${from.part.code("instances")}, ${to.part.all("id")})`
        : to.part.all("id"),
    );
  allowTraffic({ ...pair, port: Number(textAt(from.item, "listener.instance_port") ?? 80) });
}
