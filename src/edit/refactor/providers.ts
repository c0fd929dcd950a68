// Keeps each block on the provider configuration that it had when it moves to another module.
import { appendTo } from "../../hcl/edit-collection";
import { stringValue } from "../../hcl/literal";
import { attributeOf, valueAt } from "../../hcl/path";
import { expression } from "../../hcl/print";
import { BUILT_IN_SOURCE } from "../../schema/address";
import { moduleTree } from "../../terraform/module-tree";
import { configurationOf, type Requirement, requirementsOf } from "../../terraform/providers/requirements";
import type { Block, Module } from "../../terraform/types";
import { transaction } from "../operations/apply";
import { appendItem, removeAt, setArgument } from "../operations/arguments";
import { declareProvider } from "../operations/providers";
import { rewrite } from "../operations/rewrite";
import type { EditContext, Operation } from "../operations/types";
import type { Link } from "./boundary";
import { inModule, stop } from "./steps";
import { stepsAfter, textOf } from "./syntax";

// A configuration is named as in `provider = …`: `aws`, or `aws.west`.
const nameIn = (address: string): string => address.slice("provider.".length);
const providerOf = (name: string): string => name.split(".")[0] ?? "";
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

function isConfiguredIn(module: Module, name: string): boolean {
  const block = module.byAddress.get(`provider.${name}`);
  return block !== undefined && configuresProvider(block);
}

/** The caller's name for a configuration of the called module, unless that module has its own. */
function inCaller({ call, child }: Link, name: string): string | undefined {
  if (isConfiguredIn(child.module, name)) return undefined;
  return passedBy(call).get(name) ?? (isAlias(name) ? undefined : name);
}

/** The default configurations that a call may hand on without naming them. */
function inheritedBy({ project, module }: EditContext, call: Block): string[] {
  if (call.kind !== "module" || attributeOf(call.body, "providers")) return [];
  const called = project.called(call);
  const tree = called.found ? moduleTree(project, called.module) : [];
  const isAllKnown =
    called.found &&
    tree.every(({ blocks }) => blocks.every((each) => each.kind !== "module" || project.called(each).found));
  const needed = new Set(
    tree.flatMap((each) => [...requirementsOf(each).values()].map(({ source }) => source)),
  );
  return [...requirementsOf(module).values()].flatMap(({ name, source }) =>
    source !== BUILT_IN_SOURCE && (needed.has(source) || !isAllKnown) ? [name] : [],
  );
}

function namedBy({ module }: EditContext, block: Block): string[] {
  for (const reference of block.references)
    if (reference.role === "provider" && stepsAfter(reference).length > 0)
      stop(
        `${block.address} picks an instance of a provider configuration, which can't be passed to a module.`,
      );
  const own = configurationOf(module, block);
  const names = own
    ? [nameIn(own)]
    : block.references.flatMap((each) => (each.role === "provider" ? [nameIn(each.address)] : []));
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
): Operation[] {
  if (block.kind !== "module") {
    const [name] = namedBy(from, block);
    if (name === undefined || translate(name) === name) return [];
    const isImplied = translate(name) === block.type.split("_")[0];
    return [
      isImplied
        ? removeAt(address, ["provider"])
        : setArgument(address, ["provider"], expression(translate(name))),
    ];
  }
  const inherited = inheritedBy(from, block);
  if (inherited.some((name) => translate(name) !== name))
    return [addProviders(address, new Map(inherited.map((name) => [name, translate(name)])))];
  return [...passedBy(block)].flatMap(([key, name]) =>
    translate(name) === name ? [] : [setArgument(address, ["providers", key], expression(translate(name)))],
  );
}

function addProviders(call: string, entries: ReadonlyMap<string, string>): Operation {
  return (context) => {
    const block = context.module.byAddress.get(call);
    if (!block || !attributeOf(block.body, "providers")) {
      const lines = [...entries]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([key, name]) => `${key} = ${name}\n`);
      return setArgument(call, ["providers"], expression(`{\n${lines.join("")}}`))(context);
    }
    return rewrite(context, call, "", ({ source, container }) => {
      const map = valueAt(container.body, ["providers"]);
      return map?.kind === "object"
        ? [...entries].flatMap(([key, name]) => appendTo(source, map, name, key))
        : [];
    });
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
    const declared = requirementsOf(context.module).get(name)?.declared;
    if (!declared) return transaction("");
    const path = ["required_providers", declared.position, name, "configuration_aliases"];
    return appendItem(declared.block.id, path, expression(alias))(context);
  };
}

/** The steps to run once the blocks are in the called module. */
export function providersDown(link: Link, moved: ReadonlyMap<Block, string>, isNew: boolean): Operation[] {
  const { parent, call, child } = link;
  const passed = passedBy(call);
  const added = new Map<string, string>();
  const translate = (name: string): string => {
    const known = [name, ...passed.keys()].find((each) => inCaller(link, each) === name);
    if (known !== undefined) return known;
    if (!isAlias(name) || passed.has(name) || child.module.byAddress.has(`provider.${name}`))
      stop(`In ${call.address}, ${name} is another provider configuration than it is here.`);
    added.set(name, name);
    return name;
  };
  const blocks = [...moved.keys()];
  const named = blocks.flatMap((block) => namedBy(parent, block)).map(translate);
  const reassigned = [...moved].flatMap(([block, address]) => reassign(parent, block, address, translate));
  const aliases = [...added.keys()].sort();
  // With `providers`, a call hands on only what it lists.
  if (added.size > 0 || passed.size > 0) {
    const inherited = [
      ...blocks.flatMap((block) => inheritedBy(parent, block)),
      ...(isNew ? [] : inheritedBy(parent, call)),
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

/** The steps to run once the blocks are in the caller. */
export function providersUp(link: Link, moved: ReadonlyMap<Block, string>): Operation[] {
  const { parent, call, child } = link;
  const translate = (name: string): string =>
    inCaller(link, name) ??
    stop(
      `${call.address} has its own provider configuration ${name}, which its blocks can't use from outside.`,
    );
  const providers = [...moved.keys()].flatMap((block) => [
    ...namedBy(child, block).filter((name) => providerOf(translate(name)) === providerOf(name)),
    ...functionProviders(block),
  ]);
  return [
    inModule(
      parent.module.dir,
      ...copyRequirements(child.module, parent.module, providers.map(providerOf), false),
      ...[...moved].flatMap(([block, address]) => reassign(child, block, address, translate)),
    ),
  ];
}
