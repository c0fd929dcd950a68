// Keeps each block on the provider configuration that it had when it moves to another module.
import type { Path } from "../../hcl/ast";
import { insertItem } from "../../hcl/edit-body";
import { insert, replace, type TextEdit } from "../../hcl/edit";
import { appendTo } from "../../hcl/edit-collection";
import { stringValue } from "../../hcl/literal";
import { attributeOf, blocksOf, valueAt } from "../../hcl/path";
import { expression, quote } from "../../hcl/print";
import { BUILT_IN_SOURCE } from "../../schema/address";
import { moduleTree } from "../../terraform/module-tree";
import {
  configurationOf,
  impliedRequirement,
  type Requirement,
  requirementsOf,
} from "../../terraform/providers/requirements";
import type { Block, Module } from "../../terraform/types";
import { sequence, transaction } from "../operations/apply";
import { appendItem, removeAt, setArgument } from "../operations/arguments";
import { declareProvider } from "../operations/providers";
import { rewrite, styleOf } from "../operations/rewrite";
import type { EditContext, Operation } from "../operations/types";
import type { Link } from "./boundary";
import { inModule, stop } from "./steps";
import { stepsAfter, textOf } from "./syntax";

// A configuration is named as in `provider = …`: `aws`, or `aws.west`.
const nameIn = (address: string): string => address.slice("provider.".length);
const providerOf = (name: string): string => name.split(".")[0] ?? "";
const impliedBy = (type: string): string => type.split("_")[0] ?? "";
const isAlias = (name: string): boolean => name.includes(".");

/** The entries of a call's `providers`: the caller's configuration, by the called module's name for it. */
function passedBy(call: Block): Map<string, string> {
  return new Map(
    call.references.flatMap(({ role, path, address }) =>
      role === "provider" ? [[String(path[1]), nameIn(address)]] : [],
    ),
  );
}

/** A block with nothing but an alias is the old way to declare that a configuration is passed in. */
export function configuresProvider({ kind, body }: Block): boolean {
  return (
    kind === "provider" &&
    body.items.some((item) => item.kind === "block" || !/^(alias|version)$/.test(item.name))
  );
}

/** A provider configuration in the module that a call leads to, or further down. */
export function configurationBelow({ project }: EditContext, call: Block): Block | undefined {
  const called = call.kind === "module" ? project.called(call) : undefined;
  return (called?.found ? moduleTree(project, called.module) : [])
    .flatMap(({ blocks }) => blocks)
    .find(configuresProvider);
}

function isConfiguredIn(module: Module, name: string): boolean {
  const block = module.byAddress.get(`provider.${name}`);
  return block !== undefined && configuresProvider(block);
}

/** The caller's name for a configuration of the called module, unless that module has its own. */
function inCaller({ call, child }: Link, name: string): string | undefined {
  if (isConfiguredIn(child.module, name)) return undefined;
  return passedBy(call).get(name) ?? (isAlias(name) ? undefined : name);
}

/**
 * The default configurations that a call may hand on without naming them, whether or not it has `providers`. Those in
 * `received` come from the module's own caller, and count even if it doesn't declare them.
 */
function inheritedBy(
  { project, module }: EditContext,
  call: Block,
  received: readonly string[] = [],
): string[] {
  if (call.kind !== "module") return [];
  const called = project.called(call);
  const tree = called.found ? moduleTree(project, called.module) : [];
  const isAllKnown =
    called.found &&
    tree.every(({ blocks }) => blocks.every((each) => each.kind !== "module" || project.called(each).found));
  const needed = new Set(
    tree.flatMap((each) => [...requirementsOf(each).values()].map(({ source }) => source)),
  );
  const requirements = requirementsOf(module);
  return [...new Set([...requirements.keys(), ...received.filter((name) => !isAlias(name))])].filter(
    (name) => {
      const { source } = requirements.get(name) ?? impliedRequirement(name);
      const isSettled = passedBy(call).has(name) || (called.found && isConfiguredIn(called.module, name));
      return source !== BUILT_IN_SOURCE && !isSettled && (needed.has(source) || !isAllKnown);
    },
  );
}

/** Where a block, or each data source of a `check`, has its `provider`, and the configuration that it uses. */
function usersIn(module: Module, block: Block): { path: Path; type: string; name: string }[] {
  if (block.kind !== "check") {
    const own = configurationOf(module, block);
    return own ? [{ path: ["provider"], type: block.type, name: nameIn(own) }] : [];
  }
  return blocksOf(block.body, "data").map(({ labels }, position) => {
    const type = labels[0]?.value ?? "";
    const named = block.references.find(({ role, path }) => role === "provider" && path[1] === position);
    return {
      path: ["data", position, "provider"],
      type,
      name: named ? nameIn(named.address) : impliedBy(type),
    };
  });
}

function namedBy({ module }: EditContext, block: Block): string[] {
  for (const reference of block.references)
    if (reference.role === "provider" && stepsAfter(reference).length > 0)
      stop(
        `${block.address} picks an instance of a provider configuration, which can't be passed to a module.`,
      );
  const names =
    block.kind === "module" ? [...passedBy(block).values()] : usersIn(module, block).map(({ name }) => name);
  return names.filter((name) => name !== "terraform");
}

function functionProviders(block: Block): string[] {
  return [...textOf(block, block.syntax).matchAll(/\bprovider::([\w-]+)::/g)].map(([, name = ""]) => name);
}

/** Makes a block, now at `address`, name its configurations as the module that it has come to does. */
function reassign(
  from: EditContext,
  block: Block,
  address: string,
  translate: (name: string) => string,
  received?: readonly string[],
): Operation[] {
  if (block.kind !== "module")
    return usersIn(from.module, block).flatMap(({ path, type, name }) => {
      if (name === "terraform" || translate(name) === name) return [];
      return translate(name) === impliedBy(type)
        ? removeAt(address, path)
        : setArgument(address, path, expression(translate(name)));
    });
  const inherited = inheritedBy(from, block, received);
  return [
    renamePassed(address, translate),
    ...(inherited.some((name) => translate(name) !== name)
      ? [addProviders(address, new Map(inherited.map((name) => [name, translate(name)])))]
      : []),
  ];
}

function renamePassed(call: string, translate: (name: string) => string): Operation {
  return (context) =>
    rewrite(context, call, "", ({ block }) =>
      (block?.references ?? []).flatMap(({ role, address, span }) =>
        role === "provider" ? [replace(span, translate(nameIn(address)))] : [],
      ),
    );
}

function addProviders(call: string, entries: ReadonlyMap<string, string>): Operation {
  return (context) => {
    const block = context.module.byAddress.get(call);
    const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
    if (!block || !attributeOf(block.body, "providers")) {
      const lines = sorted.map(([key, name]) => `${key} = ${name}\n`);
      return setArgument(call, ["providers"], expression(`{\n${lines.join("")}}`))(context);
    }
    const appends = sorted.map(
      ([key, name]): Operation =>
        (next) =>
          rewrite(next, call, "", ({ source, container }) => {
            const map = valueAt(container.body, ["providers"]);
            return map?.kind === "object" ? appendTo(source, map, name, key) : [];
          }),
    );
    return sequence("", ...appends)(context);
  };
}

/** Gives `to` the requirements that `from` has for some providers. With `always`, implied ones are written too. */
function copyRequirements(
  from: Module,
  to: Module,
  providers: Iterable<string>,
  always: boolean,
): Operation[] {
  return [...new Set(providers)].sort().flatMap((name) => {
    const [wanted, present] = [requirementsOf(from).get(name), requirementsOf(to).get(name)];
    if (wanted && present && wanted.source !== present.source)
      stop(`${name} is ${wanted.source} in one module and ${present.source} in the other.`);
    if (!wanted || present?.declared || !(always || wanted.declared)) return [];
    return [declareProvider(name, writtenSource(wanted), wanted.constraint || undefined)];
  });
}

function writtenSource({ name, source, declared }: Requirement): string {
  const path = ["required_providers", declared?.position ?? 0, name, "source"];
  return (declared && stringValue(valueAt(declared.block.body, path))) ?? source;
}

function declareAlias(alias: string): Operation {
  return (context) => {
    const name = providerOf(alias);
    const requirement = requirementsOf(context.module).get(name);
    const declared = requirement?.declared;
    if (!declared) return transaction("");
    const path = ["required_providers", declared.position, name, "configuration_aliases"];
    const append = appendItem(declared.block.id, path, expression(alias));
    // The old form, `aws = "~> 3.0"`, has no room for it.
    return declared.entry.value.kind === "object"
      ? append(context)
      : sequence("", declareProvider(name, requirement.source, requirement.constraint), append)(context);
  };
}

function freeAlias(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

/** The steps to run once the blocks are in the called module. */
export function providersDown(link: Link, moved: ReadonlyMap<Block, string>, isNew: boolean): Operation[] {
  const { parent, call, child } = link;
  const passed = passedBy(call);
  const added = new Map<string, string>();
  const translate = (name: string): string => {
    const known = [name, ...passed.keys()].find((each) => inCaller(link, each) === name);
    if (known !== undefined) return known;
    const earlier = [...added].find(([, each]) => each === name);
    if (earlier) return earlier[0];
    // Where the module means another configuration by this name, it gets this one under a new alias.
    const own = freeAlias(
      isAlias(name) ? name : `${name}.caller`,
      (each) => passed.has(each) || added.has(each) || child.module.byAddress.has(`provider.${each}`),
    );
    added.set(own, name);
    return own;
  };
  const blocks = [...moved.keys()];
  const named = blocks.flatMap((block) => namedBy(parent, block)).map(translate);
  const reassigned = [...moved].flatMap(([block, address]) => reassign(parent, block, address, translate));
  const aliases = [...added.keys()].sort();
  // With `providers`, a call hands on only what it lists.
  if (added.size > 0 || passed.size > 0) {
    const inherited = [
      ...blocks.flatMap((block) => inheritedBy(parent, block)),
      ...(isNew || passed.size > 0 ? [] : inheritedBy(parent, call)),
    ];
    for (const name of [...named, ...inherited])
      if (!isAlias(name) && !passed.has(name) && inCaller(link, name) === name) added.set(name, name);
  }
  const providers = [...named, ...added.keys(), ...blocks.flatMap(functionProviders)].map(providerOf);
  const required = copyRequirements(parent.module, child.module, providers, isNew || added.size > 0);
  const versions = new Map(isNew && required.length > 0 ? [[`${child.module.dir}/versions.tf`, ""]] : []);
  return [
    () => transaction("", { files: versions }),
    inModule(child.module.dir, ...required, ...aliases.map(declareAlias), ...reassigned),
    ...(added.size > 0 ? [inModule(parent.module.dir, addProviders(call.address, added))] : []),
  ];
}

/** The module's own provider configurations, each with the alias that it gets in the caller when the module is inlined. */
export function ownConfigurations({ parent, call, child }: Link): Map<Block, string> {
  const names = new Map<Block, string>();
  const isTaken = (name: string): boolean =>
    parent.module.byAddress.has(`provider.${name}`) ||
    [...names.values()].includes(name) ||
    // An alias that the caller is passed has no block.
    parent.module.blocks.some(
      (block) => block.kind === "terraform" && textOf(block, block.syntax).includes(name),
    );
  for (const block of child.module.blocks.filter(configuresProvider))
    names.set(block, freeAlias(`${block.type}.${block.name || call.name}`, isTaken));
  return names;
}

export function aliasEdits(context: EditContext, block: Block, name: string): TextEdit[] {
  const { segment, syntax, body } = block;
  const alias = quote(name.slice(block.type.length + 1));
  const present = attributeOf(body, "alias");
  if (present || syntax.kind !== "block") return present ? [replace(present.value, alias)] : [];
  // A block on one line has room for one argument only.
  if (!textOf(block, syntax).includes("\n"))
    return [insert(body.start, `\nalias = ${alias}\n`), insert(body.end, "\n")];
  const source = { ...segment, style: styleOf(context, block.file) };
  return insertItem(source, syntax, `alias = ${alias}`, {
    after: undefined,
    gapBefore: false,
    gapAfter: true,
  });
}

/** The steps to run once the blocks, and the configurations in `own`, are in the caller. */
export function providersUp(
  link: Link,
  moved: ReadonlyMap<Block, string>,
  own: ReadonlyMap<Block, string>,
): Operation[] {
  const { parent, call, child } = link;
  const translate = (name: string): string =>
    [...own].find(([{ address }]) => nameIn(address) === name)?.[1] ??
    inCaller(link, name) ??
    stop(
      isConfiguredIn(child.module, name)
        ? `${call.address} has its own provider configuration ${name}, which its blocks can't use from outside.`
        : `${call.address} is not given the provider configuration ${name}.`,
    );
  const received = [...passedBy(call).keys()];
  const providers = [...moved.keys()].flatMap((block) => [
    ...[...namedBy(child, block), ...inheritedBy(child, block, received)].filter(
      (name) => providerOf(translate(name)) === providerOf(name),
    ),
    ...functionProviders(block),
  ]);
  const names = [...providers, ...own.values()].map(providerOf);
  return [
    inModule(
      parent.module.dir,
      ...copyRequirements(child.module, parent.module, names, false),
      ...[...moved].flatMap(([block, address]) => reassign(child, block, address, translate, received)),
    ),
  ];
}
