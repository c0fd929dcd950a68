import type { Expression, Path } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { traversalOf } from "../../hcl/walk";
import { checkValue } from "../../schema/rules/check";
import { blockReferenceOf, isStatic, keywordOf } from "../../terraform/language/traversals";
import { parseTypeConstraint, type TypeProblem } from "../../terraform/language/type-constraint";
import { CONTEXT_NAMES } from "../../terraform/references";
import { isCalled, mayHideDeclarations, referencedBlock } from "../context/queries";
import { asAdvice, type Finding } from "../diagnostics/finding";
import { distrustNote, isTrusted, memberTypes } from "../context/type-versions";
import { declaredAliases, providerText } from "../context/provider-configurations";
import type { BodyCheck, Site } from "../context/block-context";
import { didYouMean, nearest, respelling } from "../diagnostics/spelling";
import type { ArgumentNode } from "../context/decode";
import { undeclared } from "../references/reference";

/** The arguments that Terraform reads as written, without evaluating them. */
export const checkSpecialArguments: BodyCheck = (node, site) =>
  node.arguments.flatMap((argument) => {
    const { attribute, path } = argument;
    switch (argument.schema?.syntax) {
      case "dependencies":
        return eachItem(argument, (item, at) => checkDependency(item, at, site, false));
      case "triggers":
        return eachItem(argument, (item, at) => checkDependency(item, at, site, true));
      case "attribute-paths":
        return keywordOf(attribute.value) === "all"
          ? []
          : eachItem(argument, (item, at) => checkIgnored(item, at, site));
      case "provider":
        return checkProvider(attribute.value, path, site);
      case "providers":
        return checkProviders(argument, site);
      case "keyword":
        return checkKeyword(argument);
      case "type":
        return checkType(argument, site);
      default:
        return [];
    }
  });

function invalid(summary: string, detail: string, span: Expression, path: Path): Finding[] {
  return [{ stage: "load", summary, detail, span, path }];
}

function eachItem(
  { name, attribute, path }: ArgumentNode,
  check: (item: Expression, path: Path) => Finding[],
): Finding[] {
  const { value } = attribute;
  if (value.kind === "tuple") return value.items.flatMap((item, i) => check(item, [...path, i]));
  return invalid(
    "Invalid expression",
    `"${name}" must be a list that is written out, in square brackets.`,
    value,
    path,
  );
}

function checkDependency(item: Expression, path: Path, site: Site, isTrigger: boolean): Finding[] {
  if (stringValue(item) !== undefined) return [];
  const traversal = traversalOf(item);
  const reference = blockReferenceOf(traversal);
  const summary = `Invalid ${isTrigger ? "replace_triggered_by" : "depends_on"} reference`;
  if (!reference || (!isTrigger && !reference.rest.every(isStatic))) {
    return invalid(summary, "Each item must be a plain reference, such as aws_vpc.main.", item, path);
  }
  const { address, rest, span } = reference;
  if (CONTEXT_NAMES.has(address.split(".")[0] ?? "")) return [];
  const { kind } = site.ask(referencedBlock, address);
  if (!kind) return undeclared(reference, path, site);
  if (isTrigger)
    return kind === "resource"
      ? []
      : invalid(summary, "Only a resource can trigger a replacement.", item, path);
  const attribute = rest.findIndex((step) => step.kind === "member");
  if (kind === "module" || attribute < 0) return [];
  const cut = { start: rest[attribute - 1]?.end ?? span.end, end: item.end };
  const detail = `"depends_on" takes the whole of ${address}, not one of its attributes.`;
  return [
    {
      stage: "load",
      summary,
      detail,
      span: item,
      path,
      remedies: [{ kind: "replace", title: `Depend on ${address}`, span: cut, text: "" }],
    },
  ];
}

function checkIgnored(item: Expression, path: Path, { versions }: Site): Finding[] {
  if (stringValue(item) !== undefined) return [];
  const { root } = traversalOf(item);
  if (root.kind !== "variable")
    return invalid("Invalid expression", "Each item must be the name of an attribute.", item, path);
  if (
    !versions ||
    [versions.chosen, ...versions.others].some(({ block }) => memberTypes(block).has(root.name))
  )
    return [];
  const meant = nearest(root.name, memberTypes(versions.chosen.block).keys());
  const detail = `${versions.chosen.name} has no attribute "${root.name}".${didYouMean(meant)}`;
  const finding: Finding = {
    stage: "load",
    summary: "Unsupported attribute",
    detail,
    span: root,
    path,
    remedies: respelling(root, meant),
  };
  return [isTrusted(versions.provider) ? finding : asAdvice(finding, distrustNote(versions.provider))];
}

function checkProvider(value: Expression, path: Path, { ask }: Site): Finding[] {
  const text = providerText(value);
  if (text === undefined) {
    return invalid(
      "Invalid provider configuration reference",
      "A provider is named as aws or aws.west.",
      value,
      path,
    );
  }
  if (!text.includes(".") || ask(declaredAliases).includes(text) || ask(mayHideDeclarations)) return [];
  const [name, alias] = text.split(".");
  const meant = nearest(text, ask(declaredAliases));
  const detail = `No provider "${name}" block has the alias "${alias}".${didYouMean(meant)}`;
  const finding: Finding = {
    stage: "load",
    summary: "Provider configuration not present",
    detail,
    span: value,
    path,
    remedies: respelling(value, meant),
  };
  return [
    ask(isCalled) ? asAdvice(finding, "If the caller passes it, list it in configuration_aliases.") : finding,
  ];
}

function checkProviders({ attribute, path }: ArgumentNode, site: Site): Finding[] {
  const { value } = attribute;
  if (value.kind !== "object") {
    return invalid(
      "Invalid expression",
      '"providers" must be a map that is written out: { aws = aws.west }.',
      value,
      path,
    );
  }
  return value.items.flatMap((item) =>
    checkProvider(item.value, [...path, providerText(item.key) ?? ""], site),
  );
}

function checkKeyword({ name, attribute, path, schema }: ArgumentNode): Finding[] {
  const word = keywordOf(attribute.value);
  const message =
    word === undefined ? "must be a single word" : checkValue(schema?.rules ?? [], word)?.message;
  return message ? invalid(`Invalid "${name}" keyword`, `"${name}" ${message}.`, attribute.value, path) : [];
}

function checkType({ attribute, path }: ArgumentNode, { block }: Site): Finding[] {
  const problems: TypeProblem[] = [];
  parseTypeConstraint(attribute.value, problems);
  const quoted = block.json ? undefined : stringValue(attribute.value);
  const remedies = respelling(
    attribute.value,
    quoted === "list" || quoted === "map" ? `${quoted}(string)` : quoted,
  );
  return problems.map(({ span, detail }) => ({
    stage: "load",
    summary: "Invalid type specification",
    detail,
    span,
    path,
    remedies,
  }));
}
