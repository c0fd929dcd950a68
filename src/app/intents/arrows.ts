/** Runs services and intents on the page's project. */
import type { Item } from "../../cloud/architecture/model/items";
import { connectBy, type Offer, offersBetween } from "../../edit/intents/offers";
import { after, finishWith, sequence } from "../../edit/operations/apply";
import type { EditContext, Operation } from "../../edit/operations/types";
import { addService } from "../../edit/services/add-service";
import { Site } from "../../edit/services/draft/site";
import { messageOf } from "../../io/input-error";
import { memoize } from "../../terraform/cache";
import { fullAddress } from "../../terraform/preview/addresses";
import { missingSchemasUnder } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";
import { run } from "../state/editing";
import { currentPreview, type PreviewState } from "../state/preview";
import { ensureSchemas } from "../state/schemas";
import { afterNextEdit, useStore } from "../state/store";
import { notify } from "../ui/notices";
import type { ConnectRequest } from "./state";

export const siteOf = memoize(({ instance }: PreviewState) => new Site(instance));

const currentSite = (): Site => siteOf(currentPreview());

/** The addresses of what a block of the open module builds. */
export function instancesOf({ address }: Block): string[] {
  const { open, items } = currentSite();
  const own = fullAddress(open, address);
  return items.all.flatMap((item) =>
    item.address.startsWith(own) && /^($|[.[])/.test(item.address.slice(own.length)) ? item.address : [],
  );
}

export function itemsAt(end: ConnectRequest["to"]): Item[] {
  return currentSite().itemsAt(end);
}

export function offersFor({ from, to }: Omit<ConnectRequest, "at">): Offer[] {
  return offersBetween(from === "internet" ? from : itemsAt(from), itemsAt(to));
}

export function haveOffers(from: Block | "internet", to: Block): boolean {
  const isService = (block: Block | "internet"): boolean =>
    block === "internet" || /^(resource|data|module)$/.test(block.kind);
  return (
    isService(from) &&
    isService(to) &&
    offersFor({ from: from === "internet" ? from : instancesOf(from), to: instancesOf(to) }).length > 0
  );
}

export function loadSchemasFor({ project, module }: EditContext): Promise<void> {
  return ensureSchemas((schemas) => missingSchemasUnder(project, module, schemas));
}

/** A first run tells which types get written, and their schemas which of them take tags. */
async function runWithSchemas(operation: Operation, finish: Operation = operation): Promise<void> {
  const { opening } = useStore.getState();
  try {
    await loadSchemasFor(useStore.getState());
    const trial = operation(useStore.getState());
    if (trial.kind === "transaction") await loadSchemasFor(after(useStore.getState(), trial));
  } catch (error) {
    return notify(`Nothing was added, because a schema didn't load. ${messageOf(error)}`, {
      tone: "warning",
    });
  }
  if (useStore.getState().opening !== opening) return;
  let notice: string | undefined;
  run((context) => {
    const outcome = finish(context);
    if (outcome.kind === "refusal") return outcome;
    ({ notice } = outcome);
    return { ...outcome, notice: undefined };
  });
  // Services are added several in a row, and their toasts would pile up over the picture.
  if (notice) notify(notice, { isOutdated: afterNextEdit() });
}

export function dropService(
  id: string,
  within: string | undefined,
  then?: (address: string) => Operation,
): Promise<void> {
  const add: Operation = (context) => addService(id, currentPreview().instance, within)(context);
  const place = sequence(`Add ${id.split("/")[0]}`, add, (context, [address]) =>
    (then && address ? then(address) : finishWith({}))(context),
  );
  return runWithSchemas(add, place);
}

/** `index` is the offer's place among those for the request, which are worked out afresh as schemas arrive. */
export function acceptOffer(request: ConnectRequest, index: number, port: number | undefined): Promise<void> {
  return runWithSchemas((context) => {
    const offer = offersFor(request)[index];
    const outcome = offer ? connectBy(currentSite(), { ...offer, port })(context) : finishWith({})(context);
    if (outcome.kind === "refusal") return outcome;
    // Whatever else there is to say stood beside the choice.
    return {
      ...outcome,
      notice: outcome.files.size === 0 ? "That is so already. Nothing was added." : undefined,
    };
  });
}
