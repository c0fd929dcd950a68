import { stringValue } from "../../hcl/literal";
import { quote } from "../../hcl/print";
import { isLocalSource } from "../../terraform/module-calls";
import type { Block, Module } from "../../terraform/types";
import { type Finding, loadError, unlessOpenTofu } from "../diagnostics/finding";
import { expectedAliasesOf, providerSource, providerText } from "../context/provider-configurations";
import type { BlockContext, BodyCheck } from "../context/block-context";
import { didYouMean, spellingFix } from "../diagnostics/spelling";
import { argumentNamed, type BodyNode, placeOf } from "../context/decode";
import { checkConstraint } from "./providers";
import { blockReferenceOf, usesIn } from "../../terraform/language/traversals";
import { moduleTree } from "../../terraform/module-tree";
import { requirementsOf } from "../../terraform/providers/requirements";
import { checkExpression } from "../body/expressions";
import { referencedBlock, variableAt } from "../context/queries";
import type { Query } from "../context/query-cache";

/** What a `module` block says about its source and providers. Its inputs are checked with the values. */
export const checkModuleCall: BodyCheck = (root, context) => {
  const { block, calledModule, isMerged } = context;
  if (block.kind !== "module" || isMerged) return [];
  return [
    ...checkSource(root),
    ...checkVersion(root),
    ...checkKnownAtInit(root, context),
    ...(calledModule
      ? [
          ...checkAliases(root, calledModule),
          ...checkOwnProviders(root, context),
          ...checkPassedProviders(root, calledModule, context),
        ]
      : []),
  ];
};

/** Too few names for a registry address, and no path either, since that starts with `./` or `../`. */
const BARE_SOURCE = /^(?:[\w-]+(?:\/[\w-]+)?|\.\.?)?$/;

function checkSource(root: BodyNode): Finding[] {
  const source = argumentNamed(root, "source");
  const text = stringValue(source?.attribute.value);
  if (!source || text === undefined || !BARE_SOURCE.test(text)) return [];
  const span = source.attribute.value;
  const meant = text === "" || text === "." ? undefined : text === ".." ? "../" : `./${text}`;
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
    return checkConstraint(attribute.value, path, "module");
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

/** `source` and `version` may be computed, but only from what is known before anything is installed. */
function checkKnownAtInit(root: BodyNode, context: BlockContext): Finding[] {
  const computed = root.arguments.filter(({ name }) => name === "source" || name === "version");
  return computed.flatMap(({ name, attribute, path }) => {
    const found = checkExpression(attribute.value, path, root, context);
    if (found.length > 0) return found;
    return usesIn(attribute.value, root.names).free.flatMap((use) => {
      const address = blockReferenceOf(use)?.address ?? "";
      const { kind } = context.query(referencedBlock, address);
      if (!kind || kind === "local" || context.query(variableAt, address)?.constant) return [];
      const cause = kind === "variable" ? "doesn't have const = true" : "has no value until there is a plan";
      const detail = `"${name}" must be known at init, and ${address} ${cause}.`;
      const finding = loadError("module/invalid-source", `Unknown module ${name}`, detail, {
        span: use.expression,
        path,
      });
      return kind === "variable" ? unlessOpenTofu(finding, context.dialect) : [finding];
    });
  });
}

/** A `provider` block that only names a configuration stands for the one that the caller passes. */
function isConfigured({ kind, body }: Block): boolean {
  return (
    kind === "provider" &&
    body.items.some((item) => item.kind === "block" || !["alias", "version"].includes(item.name))
  );
}

/** A provider that is configured in the module that a call leads to, or anywhere below that. */
const providerConfiguredBelow: Query<string | undefined> = ({ project, module }, id) => {
  const call = module.byId.get(id);
  const called = call && project.called(call);
  const below = called?.found ? moduleTree(project, called.module) : [];
  return below.flatMap(({ blocks }) => blocks.find(isConfigured) ?? [])[0]?.type;
};

function checkOwnProviders(root: BodyNode, { block, query }: BlockContext): Finding[] {
  const argument = root.arguments.find(({ name }) => ["count", "for_each", "depends_on"].includes(name));
  const provider = argument && query(providerConfiguredBelow, block.id);
  if (!argument || provider === undefined) return [];
  const summary = "Module is incompatible with count, for_each, and depends_on";
  const detail = `The module, or one that it calls, configures the provider "${provider}" itself, so this call can't have "${argument.name}".`;
  return [loadError("module/own-provider", summary, detail, placeOf(argument))];
}

function checkPassedProviders(root: BodyNode, calledModule: Module, { query }: BlockContext): Finding[] {
  const given = argumentNamed(root, "providers")?.attribute.value;
  const seen = new Set<string>();
  return (given?.kind === "object" ? given.items : []).flatMap((item) => {
    const [inner, outer] = [providerText(item.key), providerText(item.value)];
    if (inner === undefined || outer === undefined) return [];
    const invalid = (detail: string): Finding[] => [
      loadError("module/invalid-providers", "Invalid provider for module", detail, {
        span: item,
        path: ["providers", inner],
      }),
    ];
    if (seen.has(inner)) return invalid(`${inner} is passed twice.`);
    seen.add(inner);
    const own = calledModule.byAddress.get(`provider.${inner}`);
    if (own && isConfigured(own))
      return invalid(`The module configures ${inner} itself, so it can't be passed.`);
    const wanted = requirementsOf(calledModule).get(inner.split(".")[0] ?? "");
    const passed = query(providerSource, outer.split(".")[0]);
    if (!wanted?.declared || wanted.source === passed) return [];
    return invalid(`In the module, ${inner} stands for ${wanted.source}, and ${outer} is ${passed}.`);
  });
}
