import { type Cidr, parseCidr } from "../schema/ip";
import { evaluate, resultOf } from "../terraform/eval/evaluate";
import { previewResolver } from "../terraform/eval/preview";
import { instancesOf } from "../terraform/eval/repetition";
import type { Resolver } from "../terraform/eval/scope";
import { effectiveAttribute } from "../terraform/overrides";
import type { Block, ModuleInProject } from "../terraform/types";
import {
  isMapping,
  isSequence,
  number,
  object,
  sortedEntries,
  string,
  tuple,
  UNKNOWN,
  type Value,
} from "../terraform/values/value";
import { containerOf } from "./container-table";

const MAX_INSTANCES = 256;

/** What `count.index` or `each` stand for in one instance of a block. */
type Instance = ReadonlyMap<string, Value>;

function valueOf(
  { module }: ModuleInProject,
  block: Block,
  name: string,
  resolve: Resolver,
): Value | undefined {
  const expression = effectiveAttribute(module, block, name)?.attribute.value;
  const result = expression && evaluate(expression, resolve);
  return result?.sensitive ? UNKNOWN : result?.value;
}

function eachOf(key: Value, value: Value): Instance {
  return new Map([
    ["each.key", key],
    ["each.value", value],
  ]);
}

function instancesIn(scope: ModuleInProject, block: Block, resolve: Resolver): Instance[] {
  const each = valueOf(scope, block, "for_each", resolve) ?? UNKNOWN;
  if (isMapping(each)) return sortedEntries(each).map(([key, value]) => eachOf(string(key), value));
  if (each.kind === "set") return each.items.map((item) => eachOf(item, item));
  const count = instancesOf("count", valueOf(scope, block, "count", resolve) ?? UNKNOWN) ?? 0;
  const length = Math.min(count, MAX_INSTANCES);
  return Array.from({ length }, (_, index) => new Map([["count.index", number(index)]]));
}

/** The range argument in each instance of a block. One that doesn't repeat, or may not exist, is read once. */
function rangeValues(scope: ModuleInProject, block: Block, name: string, resolve: Resolver): Value[] {
  const instances = instancesIn(scope, block, resolve).slice(0, MAX_INSTANCES);
  return (instances.length > 0 ? instances : [new Map<string, Value>()]).map((instance) => {
    const inInstance: Resolver = (address) => {
      const own = instance.get(address);
      return own ? resultOf(own) : resolve(address);
    };
    return valueOf(scope, block, name, inInstance) ?? UNKNOWN;
  });
}

/** Also knows the range of each network, from which subnets are often cut: `cidrsubnet(aws_vpc.a.cidr_block, 8, 1)`. */
function resolverWithNetworks(scope: ModuleInProject): Resolver {
  const resolve = previewResolver(scope.module, scope.project);
  return (address) => {
    const block = scope.module.byAddress.get(address);
    const { level, range } = containerOf(block) ?? {};
    const has = (name: string): boolean => !!block && !!effectiveAttribute(scope.module, block, name);
    if (!block || level !== "network" || !range || has("for_each")) return resolve(address);
    const instances = rangeValues(scope, block, range.name, resolve).map((value) =>
      object([[range.name, value]]),
    );
    return resultOf(has("count") ? tuple(instances) : (instances[0] ?? UNKNOWN));
  };
}

/** The address ranges of a network or a subnet, in all its instances, as far as they are known. */
export function cidrsOf(scope: ModuleInProject, block: Block): Cidr[] {
  const range = containerOf(block)?.range;
  if (!range) return [];
  const texts = rangeValues(scope, block, range.name, resolverWithNetworks(scope))
    .flatMap((value) => (isSequence(value) ? value.items : [value]))
    .flatMap((value) => (value.kind === "string" ? [value.value] : []));
  return [...new Set(texts)].flatMap((text) => parseCidr(text) ?? []);
}
