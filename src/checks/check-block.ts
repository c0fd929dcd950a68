import type { BlockSyntax, Item, Path } from "../hcl/ast";
import { pathNameOf } from "../hcl/path";
import { evaluate } from "../terraform/eval/evaluate";
import type { Resolver } from "../terraform/eval/scope";
import { providedBodySchema } from "../terraform/language/body-schema";
import { ESCAPE_BLOCK } from "../terraform/language/meta-arguments";
import { headerSpan } from "../terraform/locate";
import type { Block } from "../terraform/types";
import { BLOCK_CHECKS, SYNTAX_CHECKS, VALUE_CHECKS } from "./all-checks";
import { mergedBlocks, referencedBlock, blockInfo, scopedDataInfo } from "./context/queries";
import { type Finding, findingKey } from "./diagnostics/finding";
import type { RunQuery } from "./context/query-cache";
import type { BodyCheck, BlockContext } from "./context/block-context";
import { type BodyNode, bodiesIn, type Decoder, decodeBody, rootBodyContext } from "./context/decode";
import { downgradeByStage, downgradeByVersion } from "./downgrade";
import type { BlockInfo } from "./context/block-info";
import { scopedDataOf } from "../terraform/language/scoped-data";

export function checkBlock(block: Block, query: RunQuery): Finding[] {
  const own = runChecks(blockContextOf(block, query(blockInfo, block.id), query));
  const data = scopedDataOf(block);
  const info = data && query(scopedDataInfo, block.id);
  if (!data || !info) return own;
  return [
    ...own,
    ...runChecks(blockContextOf(data, info, query)).map((finding) => under(["data", 0], finding)),
  ];
}

/** A finding about a nested block that was checked by itself, as one about the block around it. */
function under(parent: Path, finding: Finding): Finding {
  const fixes = finding.fixes?.map((fix) => {
    if (fix.kind === "add-block") return { ...fix, parent: [...parent, ...fix.parent] };
    return "path" in fix ? { ...fix, path: [...parent, ...fix.path] } : fix;
  });
  return { ...finding, path: [...parent, ...finding.path], fixes };
}

function runChecks(context: BlockContext): Finding[] {
  const { query } = context;
  const resolve: Resolver = (address) => query(referencedBlock, address).strict;
  const strict: Decoder["evaluate"] = (expression, bindings) => evaluate(expression, resolve, bindings);
  const root = decode(context, strict);
  const syntactic = run(SYNTAX_CHECKS, root, context);
  const found = downgradeByVersion(run(VALUE_CHECKS, root, context), context, (type) => {
    const other = {
      ...context,
      schema: providedBodySchema(type.kind, type),
      versions: context.versions && { ...context.versions, chosen: type },
    };
    return run(VALUE_CHECKS, decode(other, strict), other);
  });
  const whole = BLOCK_CHECKS.flatMap((check) => check(root, context));
  return withoutDuplicates([...syntactic, ...found, ...whole]);
}

function nameOf(item: Item): string {
  return item.kind === "attribute" ? item.name : pathNameOf(item);
}

function blockContextOf(block: Block, info: BlockInfo, query: RunQuery): BlockContext {
  const others = info.isMerged ? query(mergedBlocks, block.id).filter((layer) => layer !== block) : [];
  const escaped = block.body.items.filter((item) => item.kind === "block" && item.type === ESCAPE_BLOCK);
  const bodies = [...others, ...escaped].flatMap((holder) => ("body" in holder ? holder.body.items : []));
  return { block, query, setElsewhere: new Set(bodies.map(nameOf)), ...info };
}

/** Leaves out what Terraform never looks at: whatever a later override replaces, or ignores in this one. */
function itemsInEffect({ block, query, isMerged }: BlockContext): readonly Item[] {
  const { items } = block.body;
  // A check's data source is checked as a block of its own.
  const data = scopedDataOf(block)?.syntax;
  if (data?.kind === "block")
    return items.map((item) => (item === data ? { ...data, body: { ...data.body, items: [] } } : item));
  if (!isMerged) return items;
  const layers = query(mergedBlocks, block.id);
  const later = layers.slice(layers.indexOf(block) + 1).flatMap(({ body }) => body.items);
  const isLifecycle = (item: Item): item is BlockSyntax => item.kind === "block" && item.type === "lifecycle";
  const replaced = new Set(later.map(nameOf));
  const replacedInLifecycle = new Set(
    later.filter(isLifecycle).flatMap(({ body }) => body.items.map(nameOf)),
  );
  if (block.override) replacedInLifecycle.add("replace_triggered_by");
  return items.flatMap((item): Item[] => {
    if (!isLifecycle(item)) return replaced.has(nameOf(item)) ? [] : [item];
    const kept = item.body.items.filter((inner) => !replacedInLifecycle.has(nameOf(inner)));
    return [{ ...item, body: { ...item.body, items: kept } }];
  });
}

function decode(context: BlockContext, evaluate: Decoder["evaluate"]): BodyNode {
  const { block } = context;
  const items = itemsInEffect(context);
  const at = rootBodyContext(context.schema, headerSpan(block), context.versions !== undefined);
  return decodeBody({ ...block.body, items }, at, {
    evaluate,
    json: block.json !== undefined,
    kind: block.kind,
    generated: 0,
  });
}

function run(checks: readonly BodyCheck[], root: BodyNode, context: BlockContext): Finding[] {
  const downgrade = downgradeByStage(root, context);
  const findings: Finding[] = [];
  for (const node of bodiesIn(root)) {
    for (const check of checks)
      for (const finding of check(node, context)) findings.push(downgrade(finding, node));
  }
  return findings;
}

/** Blocks whose expressions Terraform may never evaluate, or only with values that a plan doesn't have. */
const NOT_PLANNED = new Set(["lifecycle", "precondition", "provisioner", "connection"]);

/** Checks one instance's values, which `terraform validate` leaves to the plan. */
export function checkEvaluated(block: Block, query: RunQuery, evaluate: Decoder["evaluate"]): Finding[] {
  const context = blockContextOf(block, query(blockInfo, block.id), query);
  return bodiesIn(decode(context, evaluate))
    .filter(({ lastStage, within }) => lastStage === "provider" && !NOT_PLANNED.has(within[0] ?? ""))
    .flatMap((node) => VALUE_CHECKS.flatMap((check) => check(node, context)));
}

/**
 * Of findings with the same key, keeps the first one's message, which comes from the text and explains
 * best, and makes it an error if any of them is. An error found while loading hides all others at its path.
 */
function withoutDuplicates(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const kept = new Map<string, Finding>();
  for (const finding of findings) {
    const earlier = kept.get(findingKey(finding));
    if (!earlier) kept.set(findingKey(finding), finding);
    // Evaluation knows only the bundled schemas, so it proves nothing about a name that may be newer.
    else if (
      earlier.stage === "warning" &&
      finding.stage !== "warning" &&
      !(earlier.mayBeNew && finding.stage === "evaluate")
    ) {
      kept.set(findingKey(finding), { ...earlier, stage: finding.stage, note: undefined });
    }
  }
  const failedToLoad = new Set(
    findings.flatMap(({ stage, path }) => (stage === "load" ? [path.join(".")] : [])),
  );
  return [...kept.values()].filter(
    ({ stage, path }) => stage === "load" || !failedToLoad.has(path.join(".")),
  );
}
