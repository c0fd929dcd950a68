/**
 * Deletes a flow. Nothing marks the code that an intent wrote, so this works on any code alike: it tries taking out each
 * rule and reference that joins the two ends, and keeps the cut if the architecture loses no other flow by it.
 */
import { APPLICATION_GROUPS } from "../../cloud/architecture/azure/network";
import type { Item } from "../../cloud/architecture/model/items";
import { follow } from "../../cloud/architecture/model/paths";
import { ownerOf, roleOf } from "../../cloud/architecture/model/services";
import { type Architecture, type Flow, INTERNET } from "../../cloud/architecture/model/types";
import type { Span } from "../../hcl/ast";
import { pathNameOf } from "../../hcl/path";
import { edgesTo } from "../../terraform/graph/edges";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { after } from "../operations/apply";
import { removeAt } from "../operations/arguments";
import { type EditContext, type Outcome, type Refusal, refuse } from "../operations/types";
import { CannotWrite, Draft } from "../services/draft/draft";
import type { Site } from "../services/draft/site";
import { outermostCall } from "../suggest/call-outputs";
import { emptyDroppedArguments } from "./model/computed";
import { cut, denies, isConnector, isInside, RULES, removeBlock } from "./model/cuts";
import { ACTIONS, pairLabel } from "./model/intent";
import {
  cloudOf,
  describeFlow,
  endOf,
  flowsOnlyIn,
  intentsBetween,
  KINDS,
  type Plan,
  signatureOf,
} from "./offers";

const ANYONE = /"(0\.0\.0\.0\/0|::\/0|allUsers|allAuthenticatedUsers)"/g;
const EGRESS = new Set(["egress"]);
/** Nested blocks that are there only for the service that they name. */
const FOR_ONE_END = new Set([...RULES, "origin", "ordered_cache_behavior"]);

/** What carries traffic to the targets of a balancer, and has no use without them. */
const CARRIER = /_(lb_target_group|backend_service|instance_group|endpoint_group)$/;
/** What goes once nothing refers to it any more. */
const SUPPORT =
  /_(health_check|lb_probe|gateway_(method|resource)|origin_(group|access_control)|public_ip|iam_policy|instance_group|endpoint_group|lb_target_group)$|apigatewayv2_integration$/;
/** What a service is given only so that rules can name it, and the arguments by which it is. */
const BADGE = /^aws_(iam_role|security_group)$|_(user_assigned_identity|application_security_group)$/;
const BADGE_HOLDER = /_(instance_profile|application_security_group_association)$/;
const BADGE_ARGUMENT = /^(iam_instance_profile|task_role_arn|identity|application_security_group_ids)$/;

class Deletion {
  private architecture: Architecture;
  /** Whether other flows may go too. */
  private isForced = false;
  /** Blocks that something else needs, though no flow shows it. */
  private kept: readonly string[] = [];
  private readonly sides: readonly [Set<string>, Set<string>];
  private readonly causes: readonly string[];

  constructor(
    private readonly draft: Draft,
    private readonly site: Site,
    private readonly flows: readonly Flow[],
    private readonly ends: readonly [readonly Item[], readonly Item[]],
  ) {
    this.architecture = site.architecture;
    this.sides = [this.sideOf(ends[0]), this.sideOf(ends[1])];
    // Routes and gateways serve the whole network, whichever flows happen to show.
    const isOwn = (item: Item): boolean =>
      item.type === "compute_firewall" || !/network|subnet/.test(roleOf(ownerOf(item) ?? item));
    this.causes = [
      ...new Set(
        site
          .itemsAt(flows.flatMap(({ causes }) => causes))
          .filter(isOwn)
          .map((item) => this.addressOf(item)),
      ),
    ];
  }

  get remains(): boolean {
    return this.architecture.flows.some(({ id }) => id === this.flows[0]?.id);
  }

  /** `named` are the blocks whose names say that they were written for this flow. */
  run(named: readonly string[]): void {
    const start = this.draft.context;
    this.undoSettings();
    for (const address of named)
      if (this.block(address)) this.attempt(removeBlock(this.draft.context, address));
    for (const isForced of [false, true]) {
      if (isForced && !this.remains) break;
      this.isForced = isForced;
      for (const address of [...this.causes, ...this.companions()]) this.cutReferences(address);
      for (const address of this.causes) if (this.remains) this.cutRules(address);
    }
    this.isForced = false;
    if (this.remains) return;
    for (const address of this.causes) this.removeCarrier(address);
    this.removeUnused(start);
    emptyDroppedArguments(this.draft, start);
  }

  /** The block of the open module that an item is, or is in. */
  private addressOf(item: Item): string {
    const { open } = this.site;
    if (!this.site.contains(item)) return "";
    return item.module === open ? item.block.address : (outermostCall(open, item.module).call?.address ?? "");
  }

  private block(address: string): Block | undefined {
    return this.draft.context.module.byAddress.get(address);
  }

  /** A service, with its groups, roles and parts. */
  private sideOf(items: readonly Item[]): Set<string> {
    const reached = items.flatMap((item) => {
      const { definitions = [], groups = [], identities = [] } = item.service ?? {};
      const paths = [...definitions, ...groups, ...identities].filter(
        (path) => !path.startsWith("<cloudwatch"),
      );
      return follow(item, [...paths, ...APPLICATION_GROUPS]);
    });
    const owned = this.site.items.all.filter((item) => items.includes(ownerOf(item) ?? item));
    const groups = items
      .flatMap((item) => follow(item, "<compute_instance_group:instances"))
      .map(({ item }) => item)
      .filter((group) => follow(group, "instances").every(({ item }) => items.includes(item)));
    return new Set(
      [...items, ...owned, ...groups, ...reached.flatMap(({ item, causes }) => [item, ...causes])].map(
        (item) => this.addressOf(item),
      ),
    );
  }

  /** Permissions that traffic and events need, though the architecture doesn't look for them. */
  private companions(): string[] {
    if (this.flows[0]?.kind !== "traffic" && this.flows[0]?.kind !== "event") return [];
    return this.draft.context.module.blocks
      .filter(
        (block) => block.kind !== "output" && isConnector(block) && !this.causes.includes(block.address),
      )
      .filter(({ references }) =>
        this.sides.every((side) => references.some(({ address }) => side.has(address))),
      )
      .map(({ address }) => address);
  }

  /** Keeps an edit if no other flow changes by it, and, with `mustHelp`, only if ours does. */
  private attempt(context: EditContext | undefined, mustHelp = false): boolean {
    const textIn = ({ module }: EditContext, address: string): string | undefined =>
      module.byAddress.get(address)?.segment.text.trim();
    if (!context || this.kept.some((each) => textIn(context, each) !== textIn(this.draft.context, each)))
      return false;
    const now = this.site.architectureAfter(context);
    const isOurs = ({ id }: Flow): boolean => this.flows.some((flow) => flow.id === id);
    const stateOf = ({ flows }: Architecture): string =>
      flows
        .filter(isOurs)
        .map((flow) => signatureOf(flow) + flow.causes.join())
        .join();
    const helps = stateOf(now) !== stateOf(this.architecture);
    const isClean = [...flowsOnlyIn(this.architecture, now), ...flowsOnlyIn(now, this.architecture)].every(
      isOurs,
    );
    if (isClean ? mustHelp && !helps : !this.isForced || !helps) return false;
    [this.draft.context, this.architecture] = [context, now];
    return true;
  }

  /** Where a block names the end that it doesn't belong to. */
  private spansIn(block: Block): Span[] {
    const isInternet = this.flows[0]?.from === INTERNET;
    if (isInternet) {
      const spans = [...block.segment.text.matchAll(ANYONE)].map(({ index, 0: text }) => ({
        start: index,
        end: index + text.length,
      }));
      return /egress/.test(block.type) ? [] : spans.filter((span) => !isInside(block, span, EGRESS));
    }
    const named = this.sides.map((side) =>
      block.references.filter(({ address, path }) => side.has(address) && path[0] !== "depends_on"),
    );
    const [from = [], to = []] = named;
    const own = this.sides.findIndex((side) => side.has(block.address));
    // A policy is held by one end and names the other somewhere inside. That one is the smaller cut.
    const inner = [to, from].find(
      (all) => all.length > 0 && all.every(({ whole, path }) => !whole || path.length > 1),
    );
    const chosen = own >= 0 ? (own === 0 ? to : from) : (inner ?? (from.length > 0 ? to : []));
    return chosen.map(({ span }) => span);
  }

  private cutReferences(address: string): void {
    for (let skipped = 0, block = this.block(address); block; block = this.block(address)) {
      const span = this.spansIn(block)[skipped];
      if (!span) return;
      // A service may name the other for reasons of its own, such as an environment variable.
      const isRule = isConnector(block) || isInside(block, span, FOR_ONE_END);
      if (!this.attempt(cut(this.draft.context, block, span), !isRule)) skipped++;
    }
  }

  /** Rules that name an end by its range, its tag or a pattern. */
  private cutRules(address: string): void {
    const block = this.block(address);
    // Taking a role or a group away from the service would end far more than this flow.
    if (!block || /egress|security_group_association$/.test(block.type) || BADGE_HOLDER.test(block.type))
      return;
    if (denies(block.body)) return;
    const hasStatements = block.segment.text.split(/\bEffect\b|\bstatement\b/).length > 2;
    if (isConnector(block) && !hasStatements)
      return void this.attempt(removeBlock(this.draft.context, address), true);
    for (let index = block.body.items.length - 1; index >= 0; index--) {
      const now = this.block(address);
      const item = now?.body.items[index];
      if (now && item?.kind === "block" && RULES.has(pathNameOf(item)) && pathNameOf(item) !== "egress")
        this.attempt(cut(this.draft.context, now, { start: item.start, end: item.start + 1 }), true);
    }
  }

  private removeCarrier(address: string): void {
    const block = this.block(address);
    const isInUse = this.architecture.flows.some(({ causes }) =>
      causes.some((cause) => cause.replace(/\[.*/, "") === address),
    );
    if (!block || isInUse || !CARRIER.test(block.type) || /^\s*backend\s*\{/m.test(block.segment.text))
      return;
    // What a balancer sends to by default stays, for the next target.
    const isDefault = edgesTo(this.draft.context.module, address).some(({ reference }) =>
      reference.path.some((step) => String(step).startsWith("default_")),
    );
    if (!isDefault) this.attempt(removeBlock(this.draft.context, address));
    else if (block.type.startsWith("google_"))
      for (const name of ["health_checks", "port_name"]) this.draft.apply(removeAt(address, [name]));
  }

  private isIdleBadge(block: Block): boolean {
    if (
      !BADGE.test(block.type) ||
      /\b(ingress|egress|inline_policy|managed_policy_arns)\b/.test(block.segment.text)
    )
      return false;
    const isOnlyWorn = (address: string): boolean =>
      edgesTo(this.draft.context.module, address).every(({ from, reference: { path } }) => {
        if (BADGE_HOLDER.test(from.type)) return isOnlyWorn(from.address);
        // A service's last group keeps it out of the default one.
        if (block.type === "aws_security_group") return typeof path.at(-1) === "number" && path.at(-1) !== 0;
        return (
          path.some((step) => BADGE_ARGUMENT.test(String(step))) &&
          !from.segment.text.includes("SystemAssigned")
        );
      });
    return isOnlyWorn(block.address);
  }

  /** Of what the removed code referred to, that which has no use left. */
  private removeUnused(start: EditContext): void {
    for (let before: EditContext | undefined; before !== this.draft.context; ) {
      before = this.draft.context;
      for (const { address } of start.module.blocks) {
        const block = this.block(address);
        const users = edgesTo(this.draft.context.module, address).length;
        if (!block || users >= edgesTo(start.module, address).length) continue;
        if (block.kind === "variable" || block.kind === "data") this.draft.removeIfUnused(address);
        else if (this.isIdleBadge(block) || (users === 0 && SUPPORT.test(block.type)))
          this.attempt(removeBlock(this.draft.context, address));
      }
    }
  }

  private undoSettings(): void {
    const {
      draft,
      flows: [flow],
    } = this;
    const [from, to] = this.ends.map(([first, ...rest]) => first && endOf(draft, [first, ...rest]));
    if (!to || !flow) return;
    const intent = intentsBetween(from?.item ?? "internet", to.item).find(
      ({ action, undo }) => undo && KINDS[action] === flow.kind,
    );
    const opening = { draft, to, port: 0, label: "" };
    const kept =
      intent?.from === "internet" ? intent.undo?.(opening) : from && intent?.undo?.({ ...opening, from });
    this.kept = kept ?? [];
    this.architecture = this.site.architectureAfter(draft.context);
  }
}

/** The parts with the name that an intent gives: `web_reads_assets`, but not what is meant for `assets_2`. */
function blocksNamedFor(
  { items, open }: Site,
  { kind }: Flow,
  source: Item | "internet",
  target: Item,
): string[] {
  const actions = ACTIONS.filter((action) => KINDS[action] === kind);
  const labelsFor = (to: Item): string[] => actions.map((action) => pairLabel(action, source, to));
  const own = labelsFor(target);
  const others = items.all
    .filter(({ service }) => service)
    .flatMap(labelsFor)
    .filter((label) => !own.includes(label));
  const lengthOfMatch = (name: string, labels: readonly string[]): number =>
    Math.max(
      0,
      ...[...new Set(labels)]
        .filter((label) => `${name.replaceAll("-", "_")}_`.startsWith(`${label}_`))
        .map(({ length }) => length),
    );
  return items.all
    .filter(({ module, block, service }) => module === open && block.kind === "resource" && !service)
    .filter(
      ({ block: { name } }) =>
        lengthOfMatch(name, own) > 0 && lengthOfMatch(name, own) > lengthOfMatch(name, others),
    )
    .map(({ block }) => block.address);
}

export function planDeletion(context: EditContext, site: Site, flowId: string): Plan | Refusal {
  const before = site.architecture;
  const flow = before.flows.find(({ id }) => id === flowId);
  if (!flow) return refuse("That flow is no longer there.");
  const itemsOf = (id: string): Item[] =>
    site.itemsAt(before.nodes.find((node) => node.id === id)?.instances ?? []);
  const ends = [itemsOf(flow.from), itemsOf(flow.to)] as const;
  const [source, target] = [flow.from === INTERNET ? ("internet" as const) : ends[0][0], ends[1][0]];
  const intents = source && target ? intentsBetween(source, target) : [];
  const grants = intents.flatMap(
    (intent) => (flow.kind === "event" && intent.from !== "internet" && intent.grants) || [],
  )[0];
  const granted = before.flows.filter(
    ({ kind, from, to, level }) =>
      kind === "access" &&
      (grants === "back"
        ? from === flow.to && to === flow.from && level === "read"
        : grants && from === flow.from && to === flow.to),
  );

  const causes = site.itemsAt(flow.causes);
  const blocks = [...new Set(causes.map(({ configAddress }) => configAddress))];
  const deleteIn = (scope: Site): Outcome => {
    const draft = new Draft(context, scope, target ? cloudOf(target) : "");
    return draft.finish(`Delete the flow ${describeFlow(before, flow)}`, () => {
      const deletion = new Deletion(draft, scope, [flow, ...granted], ends);
      deletion.run(source && target ? blocksNamedFor(scope, flow, source, target) : []);
      if (!deletion.remains) return;
      throw new CannotWrite(
        causes.every(({ service }) => service)
          ? `It follows from the settings of ${listed(blocks)}. Change those, or delete the service.`
          : `No rule stands for this flow alone. It follows from ${listed(blocks)}, so change that code.`,
      );
    });
  };
  const outer = deleteIn(site);
  const scopes = outer.kind === "refusal" ? causes.flatMap((cause) => site.around([cause]) ?? []) : [];
  const inner = [...new Map(scopes.map((scope) => [scope.open, scope])).values()].map(deleteIn);
  const transaction = inner.find(({ kind }) => kind === "transaction") ?? outer;
  if (transaction.kind === "refusal") return transaction;
  const result = after(context, transaction);
  const others = flowsOnlyIn(before, site.architectureAfter(result)).filter(({ id }) => id !== flow.id);
  const cautions = [
    transaction.notice,
    others.length > 0 &&
      `It also removes or changes ${listed(others.map((each) => describeFlow(before, each)))}.`,
  ];
  return { kind: "plan", transaction, result, cautions: cautions.filter((each) => typeof each === "string") };
}
