/** The preview's instances, linked in both directions by the references in their values. */
import { memoize, pushTo } from "../../../terraform/cache";
import { configAddress, fullAddress } from "../../../terraform/preview/addresses";
import { assumedForExistence, type Contents, type Unexpanded } from "../../../terraform/preview/contents";
import { referencedBy } from "../../../terraform/preview/tracing";
import type { ModuleInstance, ResourceInstance } from "../../../terraform/preview/types";
import type { Block } from "../../../terraform/types";
import { deepMarks } from "../../../terraform/values/marks";
import {
  compareText,
  type Input,
  isMapping,
  isSequence,
  type Mapping,
  mapParts,
  objectOfAnySize,
  type Origin,
  tupleOfAnySize,
  type Value,
} from "../../../terraform/values/value";
import type { CloudTable, Service } from "./table";

/** An instance, a placeholder, or a block whose instances can't be listed, such as a module that is not installed. */
export interface Item {
  readonly address: string;
  /** The address without any keys. */
  readonly configAddress: string;
  readonly module: ModuleInstance;
  readonly block: Block;
  readonly instance: ResourceInstance | undefined;
  readonly values: Mapping;
  readonly cloud: CloudTable | undefined;
  /** As its cloud's tables have it. */
  readonly type: string;
  readonly service: Service | undefined;
  /** It stands for an unknown number of instances. */
  readonly placeholder: boolean;
  /** It may not exist. */
  readonly uncertain: boolean;
  readonly links: Link[];
  /** By the type of the item that refers to this one. */
  readonly referrers: Map<string, Link[]>;
}

export interface Link {
  readonly from: Item;
  readonly to: Item;
  /** The argument, after the names of the blocks that it is in, with dots and no indexes. */
  readonly argument: string;
  /** What stands there. A link by literal name has none. */
  readonly value?: Value;
  readonly uncertain: boolean;
}

export interface Items {
  /** In the order of their addresses, so that moving a block changes nothing. */
  readonly all: readonly Item[];
  /** What a value is an attribute of, or else was made from. */
  namedBy(value: Value): Item[];
}

/** Providers that build nothing that a diagram would show. */
export const UTILITY = /^(random|null|time|tls|local|archive|template|cloudinit|external|terraform)(_|$)/;

/** The attribute, or the output of a module that is not installed, that an unknown value stands for. */
export function originOf(value: Value): Origin | undefined {
  if (value.source?.kind === "attribute") return value.source.origin;
  const [origin, other] = value.kind === "unknown" && !value.pieces ? referencedBy(value) : [];
  return origin?.kind === "module" && !other ? origin : undefined;
}

/** Which zones and which partition there are changes names and counts, but not what reaches what. */
export function matters(assumed: readonly Input[] | undefined): boolean {
  return !!assumed?.some(({ name }) => !/\bdata\.(\w+_zones|aws_partition|aws_region)\./.test(name));
}

export function entryOf<Entry>(
  table: Readonly<Record<string, Entry>> | undefined,
  key: string,
): Entry | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** The arguments of a call, which are all that can be known of a module that is not installed. */
function argumentsOf({ module, block }: Unexpanded): Mapping {
  const evaluator = module.evaluator();
  const entries = block.body.items.flatMap((item): [string, Value][] =>
    item.kind === "attribute" && !/^(depends_on|providers|count|for_each)$/.test(item.name)
      ? [[item.name, evaluator.evaluate(item.value).value]]
      : [],
  );
  return objectOfAnySize(new Map(entries));
}

/** An unknown `dynamic` block needn't hide the blocks beside it. The unknown value stays, for those that it may add. */
function withSureBlocks({ values, sureBlocks }: ResourceInstance): Mapping {
  if (!sureBlocks) return values;
  const open = (value: Value): Value => {
    const sure = sureBlocks.get(value);
    return sure ? tupleOfAnySize([...sure.map(open), value]) : mapParts(value, open);
  };
  return objectOfAnySize(new Map([...values.entries].map(([name, value]) => [name, open(value)])));
}

/** The assumptions that the target's own attribute rests on, such as an account id in a bucket's name. */
function isOwnAssumption({ name }: Input, value: Value, target: Item): boolean {
  if (name.startsWith(`${target.configAddress}.`)) return true;
  return referencedBy(value).some(({ address, attribute = "" }) => {
    const own = address === target.address ? target.values.entries.get(attribute) : undefined;
    return own && deepMarks(own)?.assumed.some((each) => each.name === name);
  });
}

function itemOf(source: ResourceInstance | Unexpanded, clouds: readonly CloudTable[]): Item {
  const { address, module, block } = source;
  const instance = "values" in source ? source : undefined;
  const cloud = clouds.find(({ prefix }) => block.type.startsWith(prefix));
  const written = block.type.slice(cloud?.prefix.length ?? 0);
  const type = entryOf(cloud?.aliases, written) ?? written;
  const placeholder = instance
    ? !!instance.placeholder || module.placeholder
    : module.expansionOf(block.address).kind !== "single";
  return {
    address,
    configAddress: configAddress(module, block.address),
    module,
    block,
    instance,
    values: "values" in source ? withSureBlocks(source) : argumentsOf(source),
    cloud,
    type,
    service: entryOf(cloud?.services, type),
    placeholder,
    uncertain: placeholder || matters(assumedForExistence(source)),
    links: [],
    referrers: new Map(),
  };
}

/** Calls inside a placeholder of a module are not among `unexpanded`, but they must show too. */
function unlisted({ modules, unexpanded }: Contents): Unexpanded[] {
  const hidden = modules.flatMap((module) =>
    (module.placeholder ? module.context.addressesIn(module.dir) : []).flatMap((address): Unexpanded[] => {
      const [block] = module.layersAt(address);
      const callee = block?.kind === "module" ? module.context.calleeOf(module.dir, address) : undefined;
      if (!block || !callee || !("reason" in callee)) return [];
      const { reason } = callee;
      return [
        { address: fullAddress(module, address), module, block, cause: "not-installed", reason, missing: [] },
      ];
    }),
  );
  return [...unexpanded, ...hidden].filter(
    ({ cause, module, block }) =>
      cause === "not-installed" ||
      (module.expansionOf(block.address).kind !== "unknown" && cause !== "unknown"),
  );
}

function valuesAt(value: Value | undefined, [name, ...rest]: readonly string[]): Value[] {
  if (!value || value.marks?.sensitive || matters(value.marks?.assumed)) return [];
  if (isSequence(value)) return value.items.flatMap((part) => valuesAt(part, name ? [name, ...rest] : []));
  if (name) return isMapping(value) ? valuesAt(value.entries.get(name), rest) : [];
  return [value];
}

/** The known texts at a dotted argument. */
function literalsAt(value: Value, steps: readonly string[]): string[] {
  return valuesAt(value, steps).flatMap((each) => (each.kind === "string" ? each.value : []));
}

/** The texts in the arguments that may name another resource. */
const namesIn = memoize(({ byName }: CloudTable) => {
  const rules = Object.entries(byName).map(([argument, type]) => ({
    argument,
    type,
    steps: argument.split("."),
  }));
  return memoize((values: Mapping) =>
    rules
      .filter(({ steps }) => values.entries.has(steps[0] ?? ""))
      .map(({ argument, type, steps }) => ({ argument, type, texts: literalsAt(values, steps) }))
      .filter(({ texts }) => texts.length > 0),
  );
});

/** Two blocks often take a name from the same variable. It counts if just one resource has that name. */
function linkByName(all: readonly Item[]): void {
  const named = new Map<string, Item[]>();
  for (const item of all.filter(({ block }) => block.kind === "resource")) {
    for (const name of literalsAt(item.values, [item.service?.name ?? "name"]))
      pushTo(named, `${item.cloud?.prefix}${item.type} ${name}`, item);
  }
  for (const from of all) {
    for (const { argument, type, texts } of from.cloud && from.block.kind === "resource"
      ? namesIn(from.cloud)(from.values)
      : []) {
      if (type === from.type || from.links.some((link) => link.argument === argument)) continue;
      // A JSON document names it in one of its lists.
      const names = texts.flatMap((text) =>
        text.trimStart().startsWith("{") ? (text.match(/(?<=")[\w.-]+(?="\s*[,\]])/g) ?? []) : text,
      );
      for (const name of new Set(names)) {
        const [to, other] = named.get(`${from.cloud?.prefix}${type} ${name}`) ?? [];
        if (!to || other) continue;
        const link = { from, to, argument, uncertain: false };
        from.links.push(link);
        pushTo(to.referrers, from.type, link);
      }
    }
  }
}

/** A lookup of a VPC and what is in that VPC often take its id from the same variable. */
function linkByVpcId(all: readonly Item[]): void {
  const keysOf = ({ values }: Item, argument: string): string[] =>
    valuesAt(values, argument.split(".")).flatMap((value) => {
      const [missing, other] = value.marks?.missing ?? [];
      if (value.kind === "string") return value.value;
      return value.kind === "unknown" && !value.pieces && !other ? (missing?.name ?? []) : [];
    });
  const lookups = new Map(
    all
      .filter(({ block }) => block.kind === "data" && block.type === "aws_vpc")
      .flatMap((item) => keysOf(item, "id").map((key) => [key, item] as const)),
  );
  for (const from of lookups.size > 0 ? all : []) {
    const argument =
      from.block.kind === "data" && from.values.entries.has("filter") ? "filter.values" : "vpc_id";
    const to = keysOf(from, argument).flatMap((key) => lookups.get(key) ?? [])[0];
    if (!to || to === from || from.links.some((link) => link.argument === argument)) continue;
    const link = { from, to, argument, uncertain: false };
    from.links.push(link);
    pushTo(to.referrers, from.type, link);
  }
}

export function itemsOf(contents: Contents, clouds: readonly CloudTable[]): Items {
  const sources = [...unlisted(contents), ...contents.instances, ...contents.placeholders];
  const byAddress = new Map(sources.map((source) => [source.address, itemOf(source, clouds)]));
  const all = [...byAddress.values()].sort((a, b) => compareText(a.address, b.address));
  const itemAt = ({ address, kind }: Origin): Item[] => {
    const item = byAddress.get(
      kind === "module" ? address.replace(/\[("([^"\\]|\\.)*"|\d+|\*)\]$/, "") : address,
    );
    return item ? [item] : [];
  };
  const namedBy = (value: Value): Item[] => {
    const maker = value.source?.kind === "attribute" ? itemAt(value.source.origin) : [];
    // A generated name that is read back from a resource means that resource, not the generator.
    const isMeant = maker.some(({ block }) => !UTILITY.test(block.type));
    return isMeant ? maker : [...new Set(referencedBy(value).flatMap(itemAt))];
  };

  const link = (from: Item, value: Value, argument: string, assumed: boolean): void => {
    if (!deepMarks(value)) return;
    const rests = assumed || matters(value.marks?.assumed);
    if (isSequence(value)) for (const part of value.items) link(from, part, argument, rests);
    else if (isMapping(value)) {
      for (const [name, part] of value.entries)
        link(from, part, argument ? `${argument}.${name}` : name, rests);
    } else {
      const targets = namedBy(value);
      // It was chosen from among them, or computed from them, in a way that is not known.
      const vague =
        value.kind === "unknown" &&
        !value.pieces &&
        value.source?.kind !== "attribute" &&
        (targets.length > 1 || !!value.marks?.missing.length);
      for (const to of targets) {
        if (to === from) continue;
        // That the target's own value is assumed doesn't make it less sure which target is meant.
        const isStandIn =
          rests &&
          !assumed &&
          !!value.marks?.assumed.every((input) => !matters([input]) || isOwnAssumption(input, value, to));
        const found = { from, to, argument, value, uncertain: (rests && !isStandIn) || vague };
        from.links.push(found);
        pushTo(to.referrers, from.type, found);
      }
    }
  };
  for (const item of all) link(item, item.values, "", false);
  linkByName(all);
  linkByVpcId(all);
  return { all, namedBy: memoize(namedBy) };
}
