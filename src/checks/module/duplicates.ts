import { blocksOf, valueAt } from "../../hcl/path";
import { cyclesOf } from "../../terraform/graph/cycles";
import { headerSpan } from "../../terraform/locate";
import type { Block, Module, Project } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import type { Finding } from "../diagnostics/finding";
import { subnetWarnings } from "./subnets";

/** A finding that no block shows by itself. */
export interface BlockFinding {
  readonly block: Block;
  readonly finding: Finding;
}

function onHeader(block: Block, summary: string, detail: string): BlockFinding {
  return { block, finding: { stage: "load", summary, detail, span: headerSpan(block), path: [] } };
}

const NOUNS: Partial<Record<Block["kind"], string>> = {
  data: "data source",
  local: "local value",
  module: "module call",
  provider: "provider configuration",
};

export function duplicateFindings(module: Module): BlockFinding[] {
  return module.blocks.flatMap((block) => {
    const first = module.byAddress.get(block.address);
    if ((first === block) !== block.override || !first) return [];
    const { kind, address } = block;
    if (kind === "terraform" || kind === "unknown" || block.damaged || first.damaged) return [];
    const noun = NOUNS[kind] ?? kind;
    if (!block.override)
      return [onHeader(block, `Duplicate ${noun}`, `${address} is already declared in ${first.file}.`)];
    if (address === `provider.${block.type}` || module.files.some((file) => file.syntax.errors.length > 0))
      return [];
    return [
      onHeader(
        block,
        `Missing ${noun} to override`,
        `An override file can only change what another file declares, and none declares ${address}.`,
      ),
    ];
  });
}

const ONCE_A_MODULE = [["required_providers"], ["backend", "cloud"]];

export function repeatedSettings(module: Module): BlockFinding[] {
  const settings = module.blocks.filter(
    ({ kind, override, damaged }) => kind === "terraform" && !override && !damaged,
  );
  return ONCE_A_MODULE.flatMap((types) => {
    const [first, ...rest] = settings.flatMap((block) =>
      types.flatMap((type) =>
        blocksOf(block.body, type).map((syntax, i) => ({ block, syntax, path: [type, i] })),
      ),
    );
    const detail = `A module may have only one ${types.join(" or ")} block, and there is one in ${first?.block.file}.`;
    return rest.map(({ block, syntax, path }): BlockFinding => {
      const summary = `Duplicate ${syntax.type} configuration`;
      return { block, finding: { stage: "load", summary, detail, span: headerSpan({ syntax }), path } };
    });
  });
}

const NAMED_IN_CYCLE = 8;

export function cycleFindings(project: Project, module: Module): BlockFinding[] {
  return cyclesOf(project, module).flatMap((members) => {
    const addresses = new Set(members.map(({ address }) => address));
    const named = listed([...addresses].sort(), NAMED_IN_CYCLE);
    const detail =
      members.length === 1
        ? `${named} is given one of its own outputs, which depends on that input.`
        : `These wait for each other, so none can go first: ${named}.`;
    return members.flatMap((block): BlockFinding[] => {
      const reference = block.references.find(
        ({ address }) => addresses.has(address) && (address !== block.address || members.length === 1),
      );
      const { span = headerSpan(block), path = [] } = reference ?? {};
      return [{ block, finding: { stage: "load", summary: "Cycle", detail, span, path } }];
    });
  });
}

export function subnetFindings(project: Project, module: Module): BlockFinding[] {
  return subnetWarnings({ project, module }).map(({ block, ...warning }) => {
    const span = valueAt(block.body, warning.path) ?? headerSpan(block);
    return { block, finding: { ...warning, stage: "advice", span } };
  });
}
