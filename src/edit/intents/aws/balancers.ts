/** Sends a load balancer's traffic to a service. */
import { hasHole, Holes, objectsIn, parseWithHoles } from "../../../cloud/architecture/aws/policy-text";
import type { Item } from "../../../cloud/architecture/model/items";
import { follow, read, textAt } from "../../../cloud/architecture/model/paths";
import { quote } from "../../../hcl/print";
import { listener } from "../../services/aws/edge";
import { CannotWrite } from "../../services/draft/draft";
import { Part } from "../../services/draft/parts";
import { hcl, made, majorVersion, shared, slug, variable } from "../../services/draft/snippets";
import {
  add,
  type End,
  freeNumber,
  type Opening,
  type Pair,
  partsAt,
  requireSameNetwork,
  requireSingle,
  usualPort,
} from "../model/intent";
import { allowTraffic, requireOwnAddress, vpcOfEnd } from "./groups";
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

/** Each port of a task's containers, as far as their definitions are known. */
function containerPorts(service: Item): { name: unknown; port: number }[] {
  return read(service, "task_definition container_definitions").flatMap(({ value }) =>
    objectsIn(parseWithHoles(new Holes().textOf(value))).flatMap(({ name, portMappings }) =>
      objectsIn(portMappings).map(({ containerPort }) => ({ name, port: Number(containerPort) })),
    ),
  );
}

/** The port that a task has, or that the service is known to listen on. */
export const targetPort = (target: Item): number =>
  containerPorts(target).find(({ port }) => port)?.port ?? usualPort(8080)(target);

/** The code of the name of the container that has the port. */
function containerOf({ draft, to, port }: Pair): string {
  const all = containerPorts(to.item);
  const found = all.find((each) => each.port === port) ?? all.find((each) => Number.isNaN(each.port));
  if (!found && all.length > 0)
    throw new CannotWrite(`No container of ${to.part.address} has port ${port} in its portMappings.`);
  const [task] = partsAt(draft, to.part, "task_definition");
  const written = (task?.isLocal && task.code("container_definitions")) || "";
  const known = typeof found?.name === "string" && !hasHole(found.name) ? quote(found.name) : undefined;
  // A name that is computed may differ between environments, so its code is better than its value.
  const computed = /\bname"?\s*[=:]\s*("[^"]*\$\{[^"]*"|var\.\w+|local\.\w+)/.exec(written)?.[1];
  return (
    (known && written.includes(known) ? known : (computed ?? known)) ??
    variable(`${to.label}_container`, "The name of the container that takes the traffic.")(draft)
  );
}

export function sendToTargets(pair: Pair): void {
  const { draft, from, to, port } = pair;
  const isFunction = to.item.type === "lambda_function";
  if (isFunction && isNetworkBalancer(from))
    throw new CannotWrite("A network load balancer can't send traffic to a function.");
  requireSingle(from, "A target group belongs to only one balancer.");
  requireOwnAddress(to);
  if (isFunction) requireSingle(to, "A target group takes only one function.");
  else requireSameNetwork(pair);
  const defaultVpc = hcl`${shared("data.aws_vpc", "default", hcl`data "aws_vpc" "this" {\n default = true\n}`, (text) => /default\s*= true/.test(text))}.id`;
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
    // A list would drop separate attachments. Before version 5, so would the lack of one.
    to.part.isLocal
      ? to.part.has("target_group_arns") ||
        (majorVersion(draft) < 5 && !to.item.referrers.has("autoscaling_attachment"))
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
