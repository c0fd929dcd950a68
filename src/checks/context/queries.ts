import type { Expression } from "../../hcl/ast";
import { memoize, pushTo } from "../../terraform/cache";
import type { Repetition } from "../../terraform/eval/repetition";
import type { Result } from "../../terraform/eval/scope";
import { effectiveAttribute, layersOf } from "../../terraform/overrides";
import type { Block, BlockKind, Module } from "../../terraform/types";
import type { TypeVersions } from "./type-versions";
import type { Query } from "./query-cache";
import type { BlockInfo } from "./block-info";
import { nearest } from "../diagnostics/spelling";
import { outputNamesOf } from "./module-context";
import { scopedDataOf } from "../../terraform/language/scoped-data";
import { type Variable, variableOf } from "../../terraform/language/variables";

function blockWithId(module: Module, id: string): Block {
  const block = module.byId.get(id);
  if (!block) throw new Error(`The module has no block ${id}.`);
  return block;
}

/** The block that an override changes, or else the block itself. */
function baseOf(module: Module, block: Block): Block {
  return (block.override && module.byAddress.get(block.address)) || block;
}

export const blockInfo: Query<BlockInfo> = ({ module, infoOf }, id) =>
  infoOf(baseOf(module, blockWithId(module, id)));

/** For the data source inside the `check` block with an id. */
export const scopedDataInfo: Query<BlockInfo | undefined> = ({ module, infoOf }, id) => {
  const data = scopedDataOf(blockWithId(module, id));
  return data && infoOf(data);
};

export const variableAt: Query<Variable | undefined> = ({ module }, address) => {
  const block = module.byAddress.get(address);
  return block?.kind === "variable" ? variableOf(module, block) : undefined;
};

/** The block with an id, its base and its fellow overrides, weakest first. */
export const mergedBlocks: Query<readonly Block[]> = ({ module }, id) =>
  layersOf(module, baseOf(module, blockWithId(module, id)));

/** What a reference needs to know of the block at an address. */
export interface ReferencedBlock {
  /** Undefined when nothing is declared there. */
  readonly kind: BlockKind | undefined;
  /** Its text doesn't parse, so nothing more is certain. */
  readonly damaged: boolean;
  readonly repetition: Repetition | undefined;
  readonly versions: TypeVersions | undefined;
  readonly outputs: readonly string[] | undefined;
  readonly strict: Result;
}

export const referencedBlock: Query<ReferencedBlock> = ({ module, infoOf, strict }, address) => {
  const block = module.byAddress.get(address);
  const { repetition, versions, calledModule } = block ? infoOf(block) : {};
  return {
    kind: block?.kind,
    damaged: block?.damaged ?? false,
    repetition,
    versions,
    outputs: calledModule && outputNamesOf(calledModule),
    strict: strict(address),
  };
};

/** A syntax error may be hiding a declaration: it is in a header, in `locals`, or runs on to later blocks. */
export const mayHideDeclarations: Query<boolean> = ({ module }) =>
  module.files.some(
    ({ syntax }) =>
      (syntax.segments.length === 0 && syntax.errors.length > 0) ||
      syntax.segments.some(
        ({ error, header, text }) =>
          error &&
          (!header ||
            header.type === "locals" ||
            /\n\s*(?:resource|data|module|variable|locals)\b/.test(text.slice(header.start))),
      ),
  );

/** Comparing every unknown name with every declared one would be quadratic. */
const MAX_CANDIDATES = 300;

const addressesByPrefix = memoize((module: Module) => {
  const groups = new Map<string, string[]>();
  for (const { address, name } of module.byAddress.values()) {
    pushTo(groups, address.slice(0, address.length - name.length), name);
  }
  return groups;
});

/** The declared address that a mistyped one most likely means. */
export const nearestAddress: Query<string | undefined> = ({ module }, address) => {
  const groups = addressesByPrefix(module);
  const prefix = address.slice(0, address.lastIndexOf(".") + 1);
  const name = address.slice(prefix.length);
  const siblings = groups.get(prefix) ?? [];
  const meant = siblings.length > MAX_CANDIDATES ? undefined : nearest(name, siblings);
  if (meant !== undefined) return prefix + meant;
  if (module.byAddress.has(`data.${address}`)) return `data.${address}`;
  if (groups.size > MAX_CANDIDATES) return undefined;
  const group = nearest(
    prefix,
    [...groups.keys()].filter((other) => module.byAddress.has(other + name)),
  );
  return group === undefined ? undefined : group + name;
};

export const localExpression: Query<Expression | undefined> = ({ module }, address) => {
  const block = module.byAddress.get(address);
  return block && !block.damaged ? effectiveAttribute(module, block, "value")?.attribute.value : undefined;
};

/** The module is checked as part of its caller, so the rules for a root module don't apply. */
export const isCalled: Query<boolean> = ({ called }) => called === true;
