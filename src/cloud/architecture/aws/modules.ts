/** Flows of modules that are not installed, from the inputs that the registry's commonest ones and their wrappers have. */
import type { Item, Items } from "../model/items";
import { holdAll } from "../model/paths";
import { callSourceOf, endOf, isStoredValue, type ItemFlow } from "../model/services";
import type { Condition } from "../model/table";

interface InputRule {
  /** Tests the module's source. */
  readonly source?: RegExp;
  readonly input: RegExp;
  readonly kind: "traffic" | "event";
  /** The flow starts at what the input names, and not at the module. */
  readonly inward?: boolean;
  readonly label?: string;
}

const INPUTS: readonly InputRule[] = [
  { input: /(^|\.)event_source_arn$/, kind: "event", inward: true },
  { input: /(^|\.)(target_group_arns?|traffic_source_identifier)$/, kind: "traffic", inward: true },
  { input: /^(dead_letter_target_arn|redrive_policy)\b/, kind: "event", label: "dead letters" },
  { input: /^destination_on_(success|failure)$/, kind: "event" },
  {
    source: /apigateway/,
    input: /^(integrations|routes|authorizers)\..*(lambda_arn|uri)$|^(body|target)$/,
    kind: "traffic",
  },
  { source: /appsync/, input: /^datasources\./, kind: "traffic" },
  {
    source: /\balb\b/,
    input: /^(additional_target_group_attachments|target_groups)\..*target_id$/,
    kind: "traffic",
  },
  { source: /cloudfront/, input: /^origin\..*domain_name$/, kind: "traffic", label: "origin" },
  { source: /route53/, input: /^records\.(.*\.)?(alias\.name|records)$/, kind: "traffic", label: "DNS" },
  {
    source: /eventbridge/,
    input: /^(targets|schedules)\..*\.arn$|^pipes\..*\.(target|enrichment)$/,
    kind: "event",
  },
  {
    source: /eventbridge/,
    input: /^pipes\..*\.source$|^rules\..*\.event_pattern$/,
    kind: "event",
    inward: true,
  },
  { source: /\bsns\b/, input: /^subscriptions\..*\.endpoint$/, kind: "event" },
  { source: /step-functions/, input: /^definition$/, kind: "event" },
  { source: /notification/, input: /^bucket$/, kind: "event", inward: true },
  { source: /notification/, input: /^(lambda|sqs|sns)_notifications\..*_arn$/, kind: "event" },
  { source: /metric-alarm/, input: /^alarm_actions$/, kind: "event", label: "alarm" },
];

/** Modules that are on the internet where these conditions hold. */
const PUBLIC: readonly (readonly [RegExp, ...Condition[]])[] = [
  [/terraform-aws-modules\/(terraform-aws-)?(apigateway-v2|cloudfront)\b/],
  [/terraform-aws-modules\/(terraform-aws-)?alb\b/, "internal=false|"],
  [/terraform-aws-modules\/(terraform-aws-)?lambda\b/, "create_lambda_function_url=true"],
];

/** Arguments of resources that take a target group, which a balancer's module may give. */
const TARGET_GROUP = /(^|\.|^lb_)target_group_arns?$/;

function flowsOfCall(call: Item): ItemFlow[] {
  const source = callSourceOf(call);
  const flow = (kind: InputRule["kind"], from: ItemFlow["from"], to: Item, cause = call): ItemFlow => ({
    kind,
    from,
    to: [to],
    causes: [cause],
    uncertain: true,
  });
  const byInputs = call.links.flatMap(({ to, argument }): ItemFlow[] => {
    const rule = INPUTS.find((each) => each.input.test(argument) && (each.source?.test(source) ?? true));
    const end = rule && !isStoredValue(to) && endOf(to);
    if (!end) return [];
    return [
      { ...(rule.inward ? flow(rule.kind, [end], call) : flow(rule.kind, [call], end)), label: rule.label },
    ];
  });
  const byTargets = [...call.referrers.values()].flat().flatMap(({ from, argument }): ItemFlow[] => {
    if (from.block.kind !== "resource" || !TARGET_GROUP.test(argument)) return [];
    const named = from.links.filter((link) => /^(target_id|autoscaling_group_name)$/.test(link.argument));
    const targets = from.service ? [from] : named.flatMap((link) => endOf(link.to) ?? []);
    return targets.map((target) => flow("traffic", [call], target, from));
  });
  const isPublic = PUBLIC.some(
    ([pattern, ...conditions]) => pattern.test(source) && holdAll(call, conditions),
  );
  return [...byInputs, ...byTargets, ...(isPublic ? [flow("traffic", "internet", call)] : [])];
}

export function moduleFlows({ all }: Items): ItemFlow[] {
  return all.filter(({ block }) => block.kind === "module").flatMap(flowsOfCall);
}
