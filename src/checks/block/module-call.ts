import { stringValue } from "../../hcl/literal";
import { quote } from "../../hcl/print";
import { isLocalSource } from "../../terraform/module-calls";
import type { Module } from "../../terraform/types";
import type { Finding } from "../diagnostics/finding";
import { expectedAliasesOf, providerText } from "../context/provider-configurations";
import type { BodyCheck } from "../context/block-context";
import { didYouMean, spellingFix } from "../diagnostics/spelling";
import { argumentNamed, type BodyNode } from "../context/decode";
import { checkConstraint } from "./settings";

/** What a `module` block says about its source and providers. Its inputs are checked with the values. */
export const checkModuleCall: BodyCheck = (root, { block, calledModule, isMerged }) => {
  if (block.kind !== "module" || isMerged) return [];
  return [
    ...checkSource(root),
    ...checkVersion(root),
    ...(calledModule ? [...checkAliases(root, calledModule), ...checkOwnProviders(root, calledModule)] : []),
  ];
};

/** One or two plain names: too few for a registry address, and no path without `./`. */
const BARE_SOURCE = /^(?:[\w-]+(?:\/[\w-]+)?)?$/;

function checkSource(root: BodyNode): Finding[] {
  const source = argumentNamed(root, "source");
  const text = stringValue(source?.attribute.value);
  if (!source || text === undefined || !BARE_SOURCE.test(text)) return [];
  const span = source.attribute.value;
  const meant = text === "" ? undefined : `./${text}`;
  const detail = `"source" must be a local path that starts with ./ or ../, a registry address or a URL.${didYouMean(meant)}`;
  const fixes = spellingFix(span, meant && quote(meant));
  return [
    {
      stage: "load",
      code: "module/invalid-source",
      summary: "Invalid module source address",
      detail,
      span,
      path: source.path,
      fixes,
    },
  ];
}

function checkVersion(root: BodyNode): Finding[] {
  const version = argumentNamed(root, "version");
  const source = stringValue(argumentNamed(root, "source")?.attribute.value);
  if (!version || source === undefined) return [];
  const { attribute, path } = version;
  if (!isLocalSource(source) || version.result.value.kind !== "string")
    return checkConstraint(attribute.value, path);
  const detail = 'Only a module from a registry has a "version", and this source is a local path.';
  const fixes = [{ kind: "remove", title: "Remove version", path } as const];
  return [
    {
      stage: "load",
      code: "version/invalid-constraint",
      summary: "Invalid version constraint",
      detail,
      span: attribute.value,
      path,
      fixes,
    },
  ];
}

function checkAliases(root: BodyNode, calledModule: Module): Finding[] {
  const given = argumentNamed(root, "providers")?.attribute.value;
  const passed = given?.kind === "object" ? given.items.map(({ key }) => providerText(key)) : [];
  const missing = expectedAliasesOf(calledModule).filter(
    (alias) => alias.includes(".") && !passed.includes(alias),
  );
  if (missing.length === 0) return [];
  const detail = `The module needs ${missing.join(" and ")} to be passed in "providers".`;
  return [
    {
      stage: "load",
      code: "module/missing-provider",
      summary: "Missing required provider configuration",
      detail,
      span: root.header,
      path: ["providers"],
    },
  ];
}

function checkOwnProviders(root: BodyNode, calledModule: Module): Finding[] {
  const argument = root.arguments.find(({ name }) => ["count", "for_each", "depends_on"].includes(name));
  const configured = calledModule.blocks.find(
    ({ kind, body }) =>
      kind === "provider" &&
      body.items.some((item) => item.kind === "block" || !["alias", "version"].includes(item.name)),
  );
  if (!argument || !configured) return [];
  return [
    {
      stage: "load",
      code: "module/own-provider",
      summary: "Module is incompatible with count, for_each, and depends_on",
      detail: `The module configures the provider "${configured.type}" itself, so its call can't have "${argument.name}".`,
      span: argument.attribute.value,
      path: argument.path,
    },
  ];
}
