import type { Expression } from "../../hcl/ast";
import { keyOf, stringValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { memoize } from "../../terraform/cache";
import { moduleTree } from "../../terraform/module-tree";
import { configurationOf, impliedRequirement, requirementsOf } from "../../terraform/providers/requirements";
import type { Module } from "../../terraform/types";
import type { Query } from "./query-cache";

/** `aws` or `aws.west`, written bare or in quotes. */
export function providerText(expression: Expression): string | undefined {
  if (expression.kind === "variable") return expression.name;
  // OpenTofu picks one instance of a provider that has `for_each`.
  if (expression.kind === "index") return providerText(expression.target);
  if (expression.kind !== "member") return stringValue(expression)?.match(/^[\w-]+(?:\.[\w-]+)?$/)?.[0];
  return expression.target.kind === "variable" ? `${expression.target.name}.${expression.name}` : undefined;
}

/** The `configuration_aliases` that a module expects its caller to pass, as `aws.west`. */
export const expectedAliasesOf = memoize((module: Module): readonly string[] =>
  [...requirementsOf(module).values()].flatMap(({ declared }) => {
    const entry = declared?.entry.value;
    const items = entry?.kind === "object" ? entry.items : [];
    const aliases = items.find((item) => keyOf(item) === "configuration_aliases")?.value;
    return aliases?.kind === "tuple" ? aliases.items.flatMap((item) => providerText(item) ?? []) : [];
  }),
);

function sourceIn(module: Module, name: string): string {
  return (requirementsOf(module).get(name) ?? impliedRequirement(name)).source;
}

export const providerSource: Query<string> = ({ module }, name) => sourceIn(module, name);

/** Every `aws.west` that the module may use. An alias belongs to the provider, whichever of its local names is used. */
export const declaredAliases: Query<readonly string[]> = ({ module }) => {
  const written = [
    ...module.blocks.flatMap(({ kind, type, name }) =>
      kind === "provider" && name ? [`${type}.${name}`] : [],
    ),
    ...expectedAliasesOf(module),
  ];
  return written.flatMap((text) => {
    const [name = "", alias] = text.split(".");
    const synonyms = [...requirementsOf(module).values()].filter(
      (other) => other.name !== name && other.source === sourceIn(module, name),
    );
    return [text, ...synonyms.map((other) => `${other.name}.${alias}`)];
  });
};

export const isRequiredProvider: Query<boolean> = ({ module }, name) =>
  requirementsOf(module).get(name)?.declared !== undefined;

const usedConfigurations = memoize(
  (module: Module) => new Set(module.blocks.map((block) => configurationOf(module, block))),
);

/** Terraform drops a provider configuration that nothing uses, without looking into it. */
export const isUsedProvider: Query<boolean> = ({ project, module }, address) =>
  usedConfigurations(module).has(address) ||
  module.blocks.some((call) => {
    const called = call.kind === "module" ? project.called(call) : undefined;
    if (!called?.found) return false;
    const used = moduleTree(project, called.module).flatMap((member) => [...usedConfigurations(member)]);
    if (!attributeOf(call.body, "providers")) return used.includes(address);
    return call.references.some(
      (reference) => reference.address === address && used.includes(`provider.${reference.path[1]}`),
    );
  });
