import type { Expression, ExpressionOf, Span } from "../../hcl/ast";
import { keyOf, stringValue } from "../../hcl/literal";
import { walkExpression } from "../../hcl/walk";
import type { IamActions } from "../../schema/types";
import { requirementsOf } from "../../terraform/providers/requirements";
import type { BodyCheck } from "../context/block-context";
import type { Query } from "../context/query-cache";
import type { Finding } from "../diagnostics/finding";
import { didYouMean, isNearMiss, nearest, spellingFix } from "../diagnostics/spelling";

export interface WrittenAction extends Span {
  readonly name: string;
}

const ACTION = /^([\w-]+):([\w*?-]+)$/;

/** AWS's guides ask for these, though its list of actions lacks them. */
const UNLISTED = new Set(["glue:shareresource"]);

/** What people call a service, and its prefix in a policy. */
const USUAL_MISTAKES = new Map(
  Object.entries({
    efs: "elasticfilesystem",
    elb: "elasticloadbalancing",
    vpc: "ec2",
    docdb: "rds",
    sfn: "states",
    eventbridge: "events",
  }),
);

/** `?` is one character and `*` any number. Going back only to the last star keeps this from taking exponential time. */
function matchesPattern(pattern: string, name: string): boolean {
  let [p, n, star, resume] = [0, 0, -1, 0];
  while (n < name.length) {
    if (pattern[p] === "*") [star, resume] = [p++, n];
    else if (pattern[p] === "?" || pattern[p] === name[n]) [p, n] = [p + 1, n + 1];
    else if (star < 0) return false;
    else [p, n] = [star + 1, ++resume];
  }
  return /^\**$/.test(pattern.slice(p));
}

/** Why an action allows or denies nothing, if it doesn't. IAM ignores case, and takes any name without complaint. */
export function unknownAction(
  known: IamActions,
  action: string,
): { message: string; meant: string | undefined } | undefined {
  const [, prefix, name] = ACTION.exec(action) ?? [];
  if (prefix === undefined || name === undefined) return undefined;
  const service = known.get(prefix.toLowerCase());
  if (UNLISTED.has(action.toLowerCase())) return undefined;
  if (!service) {
    const having = [...known].flatMap(([each, { actions }]) =>
      name === "*" || actions.has(name) ? each : [],
    );
    // Short prefixes are all a letter apart.
    const other =
      USUAL_MISTAKES.get(prefix.toLowerCase()) ?? (prefix.length > 3 ? nearest(prefix, having) : undefined);
    const meant = other && `${other}:${name}`;
    return { message: `No AWS service has the prefix "${prefix}".${didYouMean(meant)}`, meant };
  }
  const pattern = name.toLowerCase();
  if (
    service.actions.has(name) ||
    [...service.actions.keys()].some((each) => matchesPattern(pattern, each.toLowerCase()))
  )
    return undefined;
  if (/[*?]/.test(name))
    return { message: `"${action}" matches no action of ${service.title}.`, meant: undefined };
  const other = nearest(name, service.actions.keys());
  // A name that is further off is likely another permission, which a fix must not grant.
  const meant = isNearMiss(name, other) ? `${prefix}:${other}` : undefined;
  return { message: `AWS lists no action "${name}" for ${service.title}.${didYouMean(meant)}`, meant };
}

/** The actions in JSON text, or in the source of a string that holds it, where quotes are escaped. */
export function actionsInJson(text: string, offset = 0): WrittenAction[] {
  if (!/"Effect\\?"/.test(text)) return [];
  return [...text.matchAll(/"(?:Not)?Action\\?"\s*:\s*(?:\[[^[\]]*|\\?"[^"]*")/g)].flatMap((value) =>
    [...value[0].matchAll(/(?<=")[\w-]+:[\w*?-]+(?=\\?")/g)].map(({ 0: name, index }) => {
      const start = offset + value.index + index;
      return { name, start, end: start + name.length };
    }),
  );
}

/** The strings that a value is made of, through lists, conditions and the functions that join lists. */
function actionsIn(value: Expression): WrittenAction[] {
  if (value.kind === "tuple") return value.items.flatMap(actionsIn);
  if (value.kind === "parens") return actionsIn(value.inner);
  if (value.kind === "conditional") return [value.whenTrue, value.whenFalse].flatMap(actionsIn);
  if (value.kind === "call")
    return /^(?:concat|flatten|compact|distinct|sort|toset|tolist)$/.test(value.name)
      ? value.args.flatMap(actionsIn)
      : [];
  const name = stringValue(value);
  return name?.length === value.end - value.start - 2
    ? [{ name, start: value.start + 1, end: value.end - 1 }]
    : [];
}

/** Modules take statements in the data source's lower-case words. */
function actionsOfStatement({ items }: ExpressionOf<"object">): WrittenAction[] {
  const keys = items.map(keyOf);
  if (!keys.some((key) => /^(?:Effect|effect|resources|principals)$/.test(key ?? ""))) return [];
  return items.flatMap((item, i) =>
    /^(?:(?:Not)?Action|(?:not_)?actions)$/.test(keys[i] ?? "") ? actionsIn(item.value) : [],
  );
}

function actionsInPolicies(value: Expression, text: string): WrittenAction[] {
  const found: WrittenAction[] = [];
  walkExpression(value, (node) => {
    if (node.kind === "object") found.push(...actionsOfStatement(node));
    if (node.kind === "template" && node.end - node.start > 30)
      found.push(...actionsInJson(text.slice(node.start, node.end), node.start));
  });
  return found;
}

/** Other clouds write policies the same way, so a module must use aws. */
const knownActions: Query<IamActions | undefined> = ({ module, schemas }) =>
  requirementsOf(module).has("aws") ? schemas.iamActions : undefined;

export const checkIamActions: BodyCheck = (node, { block, query }) => {
  const { text } = block.segment;
  const isProvided = block.kind === "resource" || block.kind === "data";
  if (block.json || (isProvided && !block.type.startsWith("aws_")) || !/Action|actions/.test(text)) return [];
  return node.arguments.flatMap(({ name, attribute: { value }, path }) => {
    const isList = block.type === "aws_iam_policy_document" && /^(?:not_)?actions$/.test(name);
    return (isList ? actionsIn(value) : actionsInPolicies(value, text)).flatMap(
      ({ name: action, ...span }): Finding[] => {
        const known = query(knownActions);
        const fault = known && unknownAction(known, action);
        if (!fault) return [];
        const fixes = spellingFix(span, fault.meant);
        return [
          {
            stage: "warning",
            code: "policy/unknown-action",
            summary: "Unknown IAM action",
            detail: fault.message,
            span,
            path,
            fixes,
          },
        ];
      },
    );
  });
};
