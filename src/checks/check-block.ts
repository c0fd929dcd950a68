import type { Item } from "../hcl/ast";
import { pathNameOf } from "../hcl/path";
import { instancesOf } from "../terraform/eval/repetition";
import type { Resolver } from "../terraform/eval/scope";
import { providedBodySchema } from "../terraform/language/body-schema";
import { ESCAPE_BLOCK } from "../terraform/language/meta-arguments";
import { headerSpan } from "../terraform/locate";
import type { Block } from "../terraform/types";
import { BLOCK_CHECKS, SYNTAX_CHECKS, VALUE_CHECKS } from "./all-checks";
import { layersAround, referencedBlock, settingOf } from "./context/queries";
import { asAdvice, type Finding, findingKey } from "./diagnostics/finding";
import type { Ask } from "./context/query-cache";
import type { BodyCheck, Site } from "./context/block-context";
import { argumentNamed, type BodyNode, bodiesIn, decodeBody, rootBodyContext } from "./context/decode";
import { judgeOf } from "./reach";
import { softenByVersion } from "./downgrade";

export function checkBlock(block: Block, ask: Ask): Finding[] {
  const site = siteOf(block, ask);
  const strict: Resolver = (address) => ask(referencedBlock, address).strict;
  const root = decode(site, strict);
  const syntactic = run(SYNTAX_CHECKS, root, site);
  const found = softenByVersion(run(VALUE_CHECKS, root, site), site, (type) => {
    const other = {
      ...site,
      schema: providedBodySchema(type.kind, type),
      versions: site.versions && { ...site.versions, chosen: type },
    };
    return run(VALUE_CHECKS, decode(other, strict), other);
  });
  const whole = BLOCK_CHECKS.flatMap((check) => check(root, site));
  return withoutEchoes([...syntactic, ...found, ...whole, ...checkWithDefaults(site)]);
}

function nameOf(item: Item): string {
  return item.kind === "attribute" ? item.name : pathNameOf(item);
}

function siteOf(block: Block, ask: Ask): Site {
  const setting = ask(settingOf, block.id);
  const others = setting.layered ? ask(layersAround, block.id).filter((layer) => layer !== block) : [];
  const escaped = block.body.items.filter((item) => item.kind === "block" && item.type === ESCAPE_BLOCK);
  const bodies = [...others, ...escaped].flatMap((holder) => ("body" in holder ? holder.body.items : []));
  return { block, ask, elsewhere: new Set(bodies.map(nameOf)), ...setting };
}

/** What a later override replaces is never looked at. */
function decode(site: Site, resolve: Resolver): BodyNode {
  const { block, ask } = site;
  const layers = site.layered ? ask(layersAround, block.id) : [];
  const replaced = new Set(
    layers.slice(layers.indexOf(block) + 1).flatMap(({ body }) => body.items.map(nameOf)),
  );
  const items = block.body.items.filter((item) => !replaced.has(nameOf(item)));
  const at = rootBodyContext(site.schema, headerSpan(block), site.versions !== undefined);
  return decodeBody({ ...block.body, items }, at, { resolve, json: block.json !== undefined, generated: 0 });
}

function run(checks: readonly BodyCheck[], root: BodyNode, site: Site): Finding[] {
  const judge = judgeOf(root, site);
  const findings: Finding[] = [];
  for (const node of bodiesIn(root)) {
    for (const check of checks) for (const finding of check(node, site)) findings.push(judge(finding, node));
  }
  return findings;
}

/** Checks again with the variables at their defaults, which Terraform leaves until it makes a plan. */
function checkWithDefaults(site: Site): Finding[] {
  const { block, ask } = site;
  const differs = ({ address }: Block["references"][number]): boolean => {
    const { strict, assumed } = ask(referencedBlock, address);
    return strict !== assumed;
  };
  if (!block.references.some(differs)) return [];
  const root = decode(site, (address) => ask(referencedBlock, address).assumed);
  const repetition = site.repetition && argumentNamed(root, site.repetition)?.result.value;
  if (site.repetition && repetition && instancesOf(site.repetition, repetition) === 0) return [];
  const reason = "This is with the variables at their defaults, or as the variable files set them.";
  return bodiesIn(root)
    .filter((node) => node.reach === "provider")
    .flatMap((node) => VALUE_CHECKS.flatMap((check) => check(node, site)))
    .filter(({ stage }) => stage !== "advice")
    .map((finding) => asAdvice(finding, reason));
}

/**
 * Of equal findings, keeps the first one's words and the strongest one's stage: a fault seen in the
 * text is explained best, and is an error once evaluation runs into it. An error in the text mutes
 * whatever else is found at its path.
 */
function withoutEchoes(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const kept = new Map<string, Finding>();
  for (const finding of findings) {
    const earlier = kept.get(findingKey(finding));
    if (!earlier) kept.set(findingKey(finding), finding);
    else if (earlier.stage === "advice" && finding.stage !== "advice") {
      kept.set(findingKey(finding), { ...earlier, stage: finding.stage, note: undefined });
    }
  }
  const explained = new Set(
    findings.flatMap(({ stage, path }) => (stage === "load" ? [path.join(".")] : [])),
  );
  return [...kept.values()].filter(({ stage, path }) => stage === "load" || !explained.has(path.join(".")));
}
