/** Takes out the rules, grants and triggers that name blocks which are about to be deleted. */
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

/** The project without a reference, if that is only a link, and none of the `services` goes with it. */
export function withoutLink(
  context: EditContext,
  holder: Block,
  { path, span }: Reference,
  services: ReadonlySet<string>,
): EditContext | undefined {
  const isLink =
    (holder.kind === "resource" || holder.kind === "data") &&
    (isConnector(holder) ||
      isInside(holder, span, LINK_BLOCKS) ||
      path.some((step) => LINK_ARGUMENT.test(String(step))));
  const result = isLink ? cut(context, holder, span) : undefined;
  return result && [...services].every((address) => result.module.byAddress.has(address))
    ? result
    : undefined;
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
