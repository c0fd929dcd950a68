import type { Path } from "../../hcl/ast";
import { attributeOf } from "../../hcl/path";
import { edgesTo } from "../../terraform/graph/edges";
import { effectiveReferences } from "../../terraform/overrides";
import { providerNameOf } from "../../terraform/providers/requirements";
import type { Block, BlockKind, Module } from "../../terraform/types";
import { whyLocked } from "../operations/rewrite";
import type { EditContext } from "../operations/types";
import {
  WEAK_SCORE,
  alreadyRefers,
  type BlockPair,
  valuesForArguments,
  type ProposedValue,
} from "./argument-proposals";
import { dependentsOf } from "./dependents";
import { allInstances, isRepeated, oneInstance } from "./reference-code";
import { targetInfoOf } from "./target-info";

/** One way to make a block refer to another. */
export interface Proposal extends ProposedValue {
  readonly holder: Block;
  readonly target: Block;
}

/** Above this a proposal is what the two blocks are for; below, it is merely possible. */
const LIKELY = 0.45;
const SURE = 0.6;
const CLEAR_LEAD = 0.25;
const MOST_PROPOSALS = 12;
const WITH_ARGUMENTS: readonly BlockKind[] = ["resource", "data", "ephemeral", "module", "provider"];

/** The ways to connect two blocks, in both directions, best first. None of them makes a cycle. */
export function proposeReferences(context: EditContext, a: Block, b: Block): Proposal[] {
  const all = [...proposalsIn(context, a, b), ...proposalsIn(context, b, a)].sort(
    (x, y) => y.score - x.score,
  );
  const dependsOn = all.filter(({ path }) => path[0] === "depends_on");
  // Beside a likely proposal, weak ones are only noise.
  const least = (all[0]?.score ?? 0) >= 2 * LIKELY ? WEAK_SCORE : 0;
  const kept = all.filter((proposal) => proposal.score >= least && !dependsOn.includes(proposal));
  return [...kept.slice(0, MOST_PROPOSALS), ...dependsOn];
}

export function isLikely({ intended, score }: Proposal): boolean {
  return intended === true && score >= LIKELY;
}

/** Whether two blocks have a likely connection. These are the cards that light up. */
export function canConnect(context: EditContext, a: Block, b: Block): boolean {
  return proposeReferences(context, a, b).some(isLikely);
}

/** What drawing an edge between two blocks should do. */
export interface ConnectionPlan {
  readonly proposals: readonly Proposal[];
  /** A reference by which one already reads the other. */
  readonly existing: { readonly holder: Block; readonly path: Path } | undefined;
  /** How far the first proposal can be trusted: to write it unasked, to preselect it, or only to list it. */
  readonly confidence: "sure" | "likely" | "none";
}

export function planConnection(context: EditContext, a: Block, b: Block): ConnectionPlan {
  const proposals = proposeReferences(context, a, b);
  const existing = referenceTo(context.module, a, b) ?? referenceTo(context.module, b, a);
  const [first] = proposals;
  if (!first || !isLikely(first) || (existing && !completesConnection(first)))
    return { proposals, existing, confidence: "none" };
  return { proposals, existing, confidence: isClearWinner(proposals) ? "sure" : "likely" };
}

/** A missing argument that takes another attribute: a resource group's `location`, once its `name` is read. */
function completesConnection({ holder, target, code, isMissing }: Proposal): boolean {
  const isRead = holder.references.some(
    ({ address, attribute }) => address === target.address && code.endsWith(`.${attribute}`),
  );
  return isMissing === true && !isRead;
}

/** The argument by which a block reads another, directly or through locals. `depends_on` reads nothing. */
function referenceTo(module: Module, holder: Block, target: Block): ConnectionPlan["existing"] {
  const carriers = new Set([target.address]);
  for (const address of carriers)
    for (const { from } of edgesTo(module, address)) if (from.kind === "local") carriers.add(from.address);
  const found = effectiveReferences(module, holder).find(
    ({ reference: { address, path, role } }) =>
      carriers.has(address) && role !== "address" && path[0] !== "depends_on",
  );
  const path = found?.reference.path;
  return path && { holder, path: path.slice(0, path.findLastIndex((step) => typeof step === "string") + 1) };
}

function isClearWinner([first, second]: readonly Proposal[]): boolean {
  if (!first?.intended || first.mode === "replace" || first.score < SURE) return false;
  return !second || second.score < LIKELY || first.score - second.score >= CLEAR_LEAD;
}

function proposalsIn(context: EditContext, holder: Block, target: Block): Proposal[] {
  return proposedValues(context, holder, target).map((proposed) => ({ ...proposed, holder, target }));
}

function proposedValues(context: EditContext, holder: Block, target: Block): ProposedValue[] {
  if (whyLocked(holder) || dependentsOf(context.module)(holder).has(target.address)) return [];
  if (target.kind === "provider") return asProvider(context.module, holder, target);
  const info = targetInfoOf(context, target);
  if (!info) return [];
  const pair = { holder, target, info };
  if (holder.kind === "output" || holder.kind === "local") return asOwnValue(pair);
  if (!WITH_ARGUMENTS.includes(holder.kind)) return [];
  return [...valuesForArguments(context, pair), ...asForEach(pair), ...asDependsOn(pair)];
}

function asProvider(module: Module, holder: Block, provider: Block): ProposedValue[] {
  if (holder.kind === "provider" || providerNameOf(module, holder) !== provider.type) return [];
  const mode = attributeOf(holder.body, "provider") ? "replace" : "set";
  return [
    { path: ["provider"], code: provider.address.slice("provider.".length), mode, score: 1, intended: true },
  ];
}

/** A block that reads `each` and has no `for_each` is waiting for one. */
function asForEach({ holder, target }: BlockPair): ProposedValue[] {
  const isWaiting = !isRepeated(holder) && /\beach\.(key|value)\b/.test(holder.segment.text);
  if (!isWaiting || !attributeOf(target.body, "for_each")) return [];
  return [{ path: ["for_each"], code: target.address, mode: "set", score: 1.3, intended: true }];
}

function asDependsOn(pair: BlockPair): ProposedValue[] {
  const { holder, target, info } = pair;
  const canWait = holder.kind !== "provider" && (info.type !== "" || target.kind === "module");
  if (!canWait || alreadyRefers(pair, ["depends_on"])) return [];
  return [{ path: ["depends_on"], code: target.address, mode: "append", score: 0 }];
}

/** How likely an output or a local is to give an attribute. */
function likelihoodAsValue(holder: Block, attribute: string): number {
  if (attribute === "" || holder.name.endsWith(attribute)) return 1;
  if (attribute === "id") return 0.6;
  return /(^|_)(arn|name|ip|url|endpoint)$/.test(attribute) ? 0.5 : 0.46;
}

function asOwnValue({ holder, target, info }: BlockPair): ProposedValue[] {
  const value = attributeOf(holder.body, "value")?.value;
  const mode = value === undefined || value.kind === "null" ? "set" : "replace";
  return [...info.attributes.keys()].map((attribute) => ({
    path: ["value"],
    code: isRepeated(target) ? allInstances(target, attribute) : oneInstance(holder, target, attribute),
    mode,
    intended: true,
    score: likelihoodAsValue(holder, attribute) * (mode === "set" ? 1 : 0.4),
  }));
}
