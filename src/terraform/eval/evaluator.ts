import { attributeOf } from "../../hcl/path";
import { memoize } from "../cache";
import { componentsOf } from "../components";
import { layersOf } from "../overrides";
import type { Block, Module } from "../types";
import { unknown } from "../values/value";
import { evaluate, resultOf, UNKNOWN_RESULT } from "./evaluate";
import type { Resolver, Result } from "./scope";

const SOME_STRING = resultOf(unknown("string"));

/** The names that are no block's. */
export const CONTEXT_VALUES: ReadonlyMap<string, Result> = new Map([
  ["count.index", resultOf(unknown("number"))],
  ["each.key", SOME_STRING],
  ["each.value", UNKNOWN_RESULT],
  ["path.cwd", SOME_STRING],
  ["path.module", SOME_STRING],
  ["path.root", SOME_STRING],
  ["terraform.applying", resultOf(unknown("bool"))],
  ["terraform.workspace", SOME_STRING],
  ["tofu.applying", resultOf(unknown("bool"))],
  ["tofu.workspace", SOME_STRING],
]);

/**
 * Gives the value of each address in a module, working out locals from what `valueOf` gives for the
 * other blocks. A local whose inputs are the same objects as last time is the same object too.
 */
export function resolverFor(module: Module, valueOf: (block: Block) => Result): Resolver {
  const results = new Map(CONTEXT_VALUES);
  const definition = (local: Block): Block => layersOf(module, local).at(-1) ?? local;
  const pendingLocals = (local: Block): Block[] =>
    definition(local).references.flatMap(({ address }) => {
      const block = module.byAddress.get(address);
      return block?.kind === "local" && !results.has(address) ? [block] : [];
    });
  const settle = (group: readonly Block[]): void => {
    for (const local of group) results.set(local.address, UNKNOWN_RESULT);
    const [local, other] = group;
    // The locals of a cycle stay unknown.
    if (local && !other) results.set(local.address, localResult(definition(local), resolve));
  };
  const resolve: Resolver = (address) => {
    const known = results.get(address);
    if (known) return known;
    const block = module.byAddress.get(address);
    if (block?.kind === "local") componentsOf([block], pendingLocals).forEach(settle);
    else if (block) results.set(address, block.damaged ? UNKNOWN_RESULT : valueOf(block));
    return results.get(address) ?? UNKNOWN_RESULT;
  };
  return resolve;
}

interface CachedLocal {
  readonly inputs: readonly Result[];
  readonly result: Result;
}

/** One for each resolver that is in use at a time: the checks' two, and the previews'. */
const CACHE_SIZE = 4;

const cacheOf = memoize<Block, CachedLocal[]>(() => []);

function localResult(local: Block, resolve: Resolver): Result {
  const expression = attributeOf(local.body, "value")?.value;
  if (!expression || local.damaged) return UNKNOWN_RESULT;
  const inputs = local.references.map(({ address }) => resolve(address));
  const cache = cacheOf(local);
  const position = cache.findIndex((entry) => entry.inputs.every((input, i) => input === inputs[i]));
  const [kept] = position < 0 ? [] : cache.splice(position, 1);
  const entry = kept ?? { inputs, result: evaluate(expression, resolve) };
  cache.unshift(entry);
  cache.splice(CACHE_SIZE);
  return entry.result;
}
