/** What an arrow between two services may mean, and what each meaning would do to the project. */
import type { Item } from "../../cloud/architecture/model/items";
import { actorsIn } from "../../cloud/architecture/model/services";
import { ACCESS_LEVELS, type Architecture, type Flow, INTERNET } from "../../cloud/architecture/model/types";
import { listed } from "../../terraform/wording";
import { after } from "../operations/apply";
import { whyLocked } from "../operations/rewrite";
import {
  type EditContext,
  type Operation,
  type Refusal,
  refuse,
  type Transaction,
} from "../operations/types";
import { Draft } from "../services/draft/draft";
import { Part } from "../services/draft/parts";
import type { Site } from "../services/draft/site";
import { AWS_INTENTS } from "./aws/intents";
import { AZURE_INTENTS } from "./azure/intents";
import { GOOGLE_INTENTS } from "./google/intents";
import { type Action, type End, type Intent, labelOf, pairLabel } from "./model/intent";

export const INTENTS: ReadonlyMap<string, readonly Intent[]> = new Map([
  ["aws", AWS_INTENTS],
  ["google", GOOGLE_INTENTS],
  ["azurerm", AZURE_INTENTS],
]);

/** Instances of one block. */
export type Service = readonly [Item, ...Item[]];

export interface Offer {
  readonly intent: Intent;
  readonly from: Service | "internet";
  readonly to: Service;
  /** Undefined where there is none to choose. */
  readonly port: number | undefined;
}

export const cloudOf = ({ block }: Item): string => block.type.split("_")[0] ?? "";

export function intentsBetween(source: Item | "internet", target: Item): Intent[] {
  return (INTENTS.get(cloudOf(target)) ?? []).filter((intent) => {
    if (!intent.to.includes(target.type) || !target.instance) return false;
    if (intent.from === "internet" || source === "internet") return intent.from === source;
    const isOther = source.configAddress !== target.configAddress && source.cloud === target.cloud;
    return isOther && intent.from.includes(source.type) && (intent.applies?.(source, target) ?? true);
  });
}

function byBlock(items: readonly Item[]): Service[] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(item.configAddress);
    if (group) group.push(item);
    else groups.set(item.configAddress, [item]);
  }
  return [...groups.values()];
}

/** Those in the arrow's direction come first. An end may hold several services, as a module call does. */
export function offersBetween(from: readonly Item[] | "internet", to: readonly Item[]): Offer[] {
  const oneWay = (sources: readonly Offer["from"][], targets: readonly Service[]): Offer[] =>
    sources.flatMap((source) =>
      targets.flatMap((target) =>
        intentsBetween(source === "internet" ? source : source[0], target[0]).map(
          (intent): Offer => ({ intent, from: source, to: target, port: intent.port?.(target[0]) }),
        ),
      ),
    );
  if (from === "internet") return oneWay([from], byBlock(to));
  // A call's role would only repeat what is offered for the service that has it.
  const [a, b] = [from, to].map((items) =>
    byBlock(items.some(({ service }) => service) ? items.filter(({ service }) => service) : items),
  );
  if (!a || !b) return [];
  // Data that is read goes the way of the arrow, so that is its likeliest meaning the other way round.
  const rank = ({ intent }: Offer): number => Number(intent.action !== "read");
  return [...oneWay(a, b), ...oneWay(b, a).sort((one, other) => rank(one) - rank(other))];
}

/** "Let web read assets". */
export function titleOf({ intent, from, to }: Offer): string {
  const [source, target] =
    from === "internet"
      ? ["the internet", labelOf(to[0])]
      : [labelOf(from[0], to[0]), labelOf(to[0], from[0])];
  const verb = intent.from === "internet" ? undefined : intent.verb;
  const titles: Record<Action, string> = {
    allow: `Allow traffic from ${source} to ${target}`,
    send: `Send traffic from ${source} to ${target}`,
    read: `Let ${source} read ${target}`,
    write: `Let ${source} ${verb ?? "read and write"} ${target}`,
    trigger: verb ? `Let ${source} ${verb} ${target}` : `Trigger ${target} from ${source}`,
  };
  return titles[intent.action];
}

export const KINDS: Readonly<Record<Action, Flow["kind"]>> = {
  allow: "traffic",
  send: "traffic",
  read: "access",
  write: "access",
  trigger: "event",
};

export function endOf(draft: Draft, items: Service, other?: Item): End {
  const [item] = items;
  return {
    part: Part.of(draft, items) ?? Part.added(draft, item.block.address),
    item,
    label: labelOf(item, other),
  };
}

/** A role's flows start at the services that use it. */
function nodeIds(site: Site, { nodes }: Architecture, end: Offer["from"]): string[] {
  if (end === "internet") return [INTERNET];
  const items = end[0].service ? end : end.flatMap(actorsIn(site.items)).flatMap((actors) => actors.items);
  const addresses = new Set(items.map(({ address }) => address));
  return nodes
    .filter(({ instances }) => instances.some((address) => addresses.has(address)))
    .map(({ id }) => id);
}

/** The flow that an offer asks for, if the architecture has it. */
export function flowOf(
  site: Site,
  architecture: Architecture,
  { intent: { action }, from, to, port }: Offer,
): Flow | undefined {
  const [sources, targets] = [nodeIds(site, architecture, from), nodeIds(site, architecture, to)];
  const rank = (level: string | undefined): number => ACCESS_LEVELS.findIndex((each) => each === level);
  return architecture.flows.find(
    (flow) =>
      flow.kind === KINDS[action] &&
      sources.includes(flow.from) &&
      targets.includes(flow.to) &&
      rank(flow.level) >= rank(action) &&
      !flow.restricted &&
      (port === undefined ||
        flow.ports.some(
          (range) => range.protocol === "tcp" && !range.unknown && range.from <= port && port <= range.to,
        )),
  );
}

const ONLY = "_only";

/** Whether there is nothing to add: the flow is certain, or the blocks that make it are the ones that we would write. */
function isThere(site: Site, offer: Offer): boolean {
  const { intent, from, to } = offer;
  const flow = flowOf(site, site.architecture, offer);
  if (!flow) return false;
  const causes = flow.causes.map((address) => address.replaceAll("-", "_"));
  const named = (action: Action): string[] =>
    causes.filter((address) =>
      address.includes(`.${pairLabel(action, from === "internet" ? from : from[0], to[0])}`),
    );
  // The architecture has only the highest level, and the right to write need not include reading.
  const reads =
    flow.level !== "write" ||
    named("read").length > 0 ||
    named("write").some((address) => !address.endsWith(ONLY));
  if (intent.action === "read" && !reads) return false;
  if (intent.action === "write" && !("onlyWrites" in intent) && named("write").length > 0 && !reads)
    return false;
  return !flow.uncertain || named(intent.action).length > 0;
}

export function connectBy(site: Site, offer: Offer): Operation {
  const { intent, from, to, port } = offer;
  return (context) => {
    if (port !== undefined && !(Number.isInteger(port) && port >= 1 && port <= 65_535))
      return refuse("A port is a whole number from 1 to 65535.");
    const draft = new Draft(
      context,
      (from !== "internet" && site.around([...from, ...to])) || site,
      cloudOf(to[0]),
    );
    return draft.finish(titleOf(offer), () => {
      if (isThere(site, offer)) return;
      const [source, target] =
        from === "internet"
          ? [undefined, endOf(draft, to)]
          : [endOf(draft, from, to[0]), endOf(draft, to, from[0])];
      const local = [source, target].find((end) => end?.part.isLocal)?.item.block;
      if (local) draft.followProvider(local);
      draft.home = local && !whyLocked(local) ? local.file : undefined;
      const label =
        pairLabel(intent.action, source?.item ?? "internet", target.item) +
        ("onlyWrites" in intent && intent.onlyWrites ? ONLY : "");
      const opening = { draft, to: target, port: port ?? 0, label };
      if (intent.from === "internet") intent.write(opening);
      else if (source) intent.write({ ...opening, from: source });
    });
  };
}

export function describeFlow({ nodes, boxes }: Architecture, { from, to, kind, label }: Flow): string {
  const nameOf = (id: string): string => [...nodes, ...boxes].find((node) => node.id === id)?.name ?? id;
  return `${nameOf(from)} → ${nameOf(to)} (${[kind, label].filter(Boolean).join(": ")})`;
}

export const signatureOf = ({ id, label, uncertain }: Flow): string => `${id} ${label} ${uncertain}`;

/** The flows of `a` that `b` doesn't have as they are. References give way to any other flow, so they don't count. */
export function flowsOnlyIn(a: Architecture, b: Architecture): Flow[] {
  const known = new Set(b.flows.map(signatureOf));
  return a.flows.filter((flow) => flow.kind !== "reference" && !known.has(signatureOf(flow)));
}

export interface Plan {
  readonly kind: "plan";
  readonly transaction: Transaction;
  /** The project afterwards. */
  readonly result: EditContext;
  /** What the user should know before choosing it. */
  readonly cautions: readonly string[];
}

/** Tries an offer out, and compares the architecture before and after. */
export function planOffer(context: EditContext, site: Site, offer: Offer): Plan | Refusal {
  const transaction = connectBy(site, offer)(context);
  if (transaction.kind === "refusal") return transaction;
  if (transaction.files.size === 0) return { kind: "plan", transaction, result: context, cautions: [] };
  const result = after(context, transaction);
  const [before, now] = [site.architecture, site.architectureAfter(result)];
  const ends = [offer.from, offer.to].flatMap((end) => nodeIds(site, now, end));
  const others = flowsOnlyIn(now, before).filter(
    ({ from, to }) => !ends.includes(from) || !ends.includes(to),
  );
  const lost = flowsOnlyIn(before, now).filter(({ id }) => !now.flows.some((flow) => flow.id === id));
  const cautions = [
    transaction.notice,
    lost.length > 0 && `It ends ${listed(lost.map((flow) => describeFlow(before, flow)))}.`,
    others.length > 0 && `It also makes or changes ${listed(others.map((flow) => describeFlow(now, flow)))}.`,
    !flowOf(site, now, offer) &&
      "The flow won't show: another rule stops it, or a value that it rests on isn't known.",
  ];
  return { kind: "plan", transaction, result, cautions: cautions.filter((each) => typeof each === "string") };
}
