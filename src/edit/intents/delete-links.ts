/** Takes out the rules, grants and triggers that name blocks which are about to be deleted. */
import type { Expression } from "../../hcl/ast";
import { attributeOf } from "../../hcl/path";
import { childrenOf } from "../../hcl/walk";
import { edgesTo } from "../../terraform/graph/edges";
import type { Block, Reference } from "../../terraform/types";
import type { EditContext, Operation } from "../operations/types";
import { Draft } from "../services/draft/draft";
import type { Site } from "../services/draft/site";
import { emptyDroppedArguments } from "./model/computed";
import { cut, isConnector, isInside, RULES } from "./model/cuts";

/** Where a service, or a group of it, names another only to be connected to it. */
const LINK_BLOCKS = new Set([...RULES, "load_balancer", "backend", "event_trigger", "access_policy"]);
const LINK_ARGUMENT =
  /^(depends_on|target_group_arns|load_balancers|instances|\w+_backend_address_pool_ids)$/;

/** The nested blocks in which a connector names what it connects. */
const END_BLOCK =
  /^(statement|binding|alias|action|lambda_function|queue|topic|push_config|cloud_run|cloud_function|\w+_endpoint)$/;
/** The arguments in which it names something else. */
const SIDE_ARGUMENT =
  /^(name|name_prefix|description|input|redrive_policy|credentials\w*|\w*role_arn|kms_\w+)$/;
/** Arguments that only hand on what a connector grants. */
const GRANT_ARGUMENT = /^(policy|managed_policy_arns)$/;

function isLink(holder: Block, { path, span }: Reference): boolean {
  return (
    (holder.kind === "resource" || holder.kind === "data") &&
    (isConnector(holder) ||
      isInside(holder, span, LINK_BLOCKS) ||
      path.some((step) => LINK_ARGUMENT.test(String(step))))
  );
}

/** A map, a condition or a document as text may name others too, and nothing is cut out of those. */
function namesOne(value: Expression): boolean {
  const mayNameMore =
    value.kind === "object" || value.kind === "conditional" || (value.kind === "template" && value.heredoc);
  return !mayNameMore && childrenOf(value).every(namesOne);
}

/** Whether a connector has no use without what it names here. It has without its dead-letter queue, or its log. */
function isEnd(connector: Block, { address, path: [first] }: Reference): boolean {
  if (connector.type === "aws_sqs_queue_redrive_policy") return true;
  const { body, references } = connector;
  const [name, type] = [String(first), address.slice(0, address.lastIndexOf(".") + 1)];
  if (
    references.some(
      (each) => each.path[0] === first && each.address !== address && each.address.startsWith(type),
    )
  )
    return false;
  const value = attributeOf(body, name)?.value;
  if (!value) return END_BLOCK.test(name);
  const isStatements = name === "policy" && value.kind === "call" && value.name === "jsonencode";
  return isStatements || name === "triggers" || (!SIDE_ARGUMENT.test(name) && namesOne(value));
}

/** The project without a reference, if that is only a link, and nothing but links goes with it. */
export function withoutLink(
  context: EditContext,
  holder: Block,
  reference: Reference,
  services: ReadonlySet<string>,
): EditContext | undefined {
  const result = isLink(holder, reference) ? cut(context, holder, reference.span) : undefined;
  if (!result) return undefined;
  const goes = (address: string): boolean => !result.module.byAddress.has(address);
  const gone = [...context.module.byAddress.keys()].filter(goes);
  const isHarmless = (edge: { holder: Block; reference: Reference }): boolean => {
    const { address, type } = edge.holder;
    const [first] = edge.reference.path;
    // An endpoint without a policy allows everything.
    if (
      /^aws_vpc_endpoint(_policy)?$/.test(type) &&
      first === "policy" &&
      (goes(address) || edge.holder !== holder)
    )
      return false;
    if (!goes(address)) return isLink(edge.holder, edge.reference) || GRANT_ARGUMENT.test(String(first));
    return (
      !services.has(address) && isLink(edge.holder, edge.reference) && isEnd(edge.holder, edge.reference)
    );
  };
  const edges = [{ holder, reference }, ...gone.flatMap((address) => edgesTo(context.module, address))];
  return edges.every(isHarmless) ? result : undefined;
}

/** Other references, such as an output's or an environment variable's, stay for the user to decide on. */
export function deleteLinks(site: Site, gone: ReadonlySet<string>, services: ReadonlySet<string>): Operation {
  return (start) => {
    const draft = new Draft(start, site, "");
    return draft.finish("", () => {
      for (const address of gone) {
        for (let skipped = 0; ; ) {
          const edge = edgesTo(draft.context.module, address).filter(({ from }) => !gone.has(from.address))[
            skipped
          ];
          if (!edge) break;
          const result = withoutLink(draft.context, edge.holder, edge.reference, services);
          if (result) draft.context = result;
          else skipped++;
        }
      }
      emptyDroppedArguments(draft, start);
    });
  };
}
