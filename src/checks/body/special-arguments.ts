import type { Expression, Path } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { NO_BOUND_NAMES, traversalOf } from "../../hcl/walk";
import { checkValue } from "../../schema/rules/check";
import { blockReferenceOf, isStatic, keywordOf, usesIn } from "../../terraform/language/traversals";
import { parseTypeConstraint, type TypeProblem } from "../../terraform/language/type-constraint";
import { CONTEXT_NAMES } from "../../terraform/references";
import { isCalled, mayHideDeclarations, referencedBlock } from "../context/queries";
import { asWarning, type Finding, loadError, ONLY_AT_PLAN } from "../diagnostics/finding";
import { schemaMismatchNote, hasMatchingSchema, unlessNewerRelease } from "../context/type-versions";
import { memberTypes } from "../../terraform/language/member-types";
import { declaredAliases, providerText } from "../context/provider-configurations";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { didYouMean, isNearMiss, nearest, spellingFix } from "../diagnostics/spelling";
import type { ArgumentNode } from "../context/decode";
import { undeclared } from "../references/reference";
import type { DiagnosticCode } from "../diagnostics/codes";

/** The arguments that Terraform reads as written, without evaluating them. */
export const checkSpecialArguments: BodyCheck = (node, context) =>
  node.arguments.flatMap((argument) => {
    const { attribute, path } = argument;
    switch (argument.schema?.syntax) {
      case "dependencies":
        return eachItem(argument, (item, at) => checkDependency(item, at, context, false));
      case "triggers":
        return eachItem(argument, (item, at) => checkDependency(item, at, context, true));
      case "attribute-paths":
        return keywordOf(attribute.value) === "all"
          ? []
          : eachItem(argument, (item, at) => checkIgnored(item, at, context));
      case "provider":
        return checkProvider(attribute.value, path, context);
      case "providers":
        return checkProviders(argument, context);
      case "keyword":
        return checkKeyword(argument);
      case "type":
        return checkType(argument, context);
      default:
        return [];
    }
  });

function invalid(
  code: DiagnosticCode,
  summary: string,
  detail: string,
  span: Expression,
  path: Path,
): Finding[] {
  return [{ stage: "load", code, summary, detail, span, path }];
}

function eachItem(
  { name, attribute, path }: ArgumentNode,
  check: (item: Expression, path: Path) => Finding[],
): Finding[] {
  const { value } = attribute;
  if (value.kind === "tuple") return value.items.flatMap((item, i) => check(item, [...path, i]));
  return invalid(
    "argument/invalid-form",
    "Invalid expression",
    `"${name}" must be a list that is written out, in square brackets.`,
    value,
    path,
  );
}

const TRIGGER_KEYS = ["count.index", "each.key"];

function checkDependency(item: Expression, path: Path, context: BlockContext, isTrigger: boolean): Finding[] {
  if (stringValue(item) !== undefined) return [];
  const traversal = traversalOf(item);
  const reference = blockReferenceOf(traversal);
  const summary = `Invalid ${isTrigger ? "replace_triggered_by" : "depends_on"} reference`;
  if (!reference || (!isTrigger && !reference.rest.every(isStatic))) {
    return invalid(
      "reference/invalid-dependency",
      summary,
      "Each item must be a plain reference, such as aws_vpc.main.",
      item,
      path,
    );
  }
  const { address, rest, span } = reference;
  if (CONTEXT_NAMES.has(address.split(".")[0] ?? "")) return [];
  const { kind } = context.query(referencedBlock, address);
  if (!kind)
    return undeclared(reference, path, context).map((finding) =>
      isTrigger ? asWarning(finding, ONLY_AT_PLAN) : finding,
    );
  if (address.startsWith("action."))
    return invalid("reference/invalid-dependency", summary, "Nothing can depend on an action.", item, path);
  const keyNames = rest.flatMap((step) =>
    step.kind === "index" ? usesIn(step.key, NO_BOUND_NAMES).free : [],
  );
  if (keyNames.some((use) => !TRIGGER_KEYS.includes(blockReferenceOf(use)?.address ?? "")))
    return invalid(
      "reference/invalid-dependency",
      summary,
      "A key here can refer only to count.index or each.key.",
      item,
      path,
    );
  if (isTrigger)
    return kind === "resource"
      ? []
      : invalid(
          "reference/invalid-dependency",
          summary,
          "Only a resource can trigger a replacement.",
          item,
          path,
        );
  const attribute = rest.findIndex((step) => step.kind === "member");
  if (kind === "module" || attribute < 0) return [];
  const cut = { start: rest[attribute - 1]?.end ?? span.end, end: item.end };
  const detail = `"depends_on" takes the whole of ${address}, not one of its attributes.`;
  return [
    {
      stage: "load",
      code: "reference/invalid-dependency",
      summary,
      detail,
      span: item,
      path,
      fixes: [{ kind: "replace", title: `Depend on ${address}`, span: cut, text: "" }],
    },
  ];
}

function checkIgnored(item: Expression, path: Path, { versions }: BlockContext): Finding[] {
  if (stringValue(item) === "*") {
    const fix = { kind: "set", title: "Change to all", path: path.slice(0, -1), source: "all" } as const;
    const detail = "To ignore every attribute, write ignore_changes = all.";
    return [
      {
        ...loadError("argument/invalid-form", "Invalid ignore_changes wildcard", detail, {
          span: item,
          path,
        }),
        fixes: [fix],
      },
    ];
  }
  if (stringValue(item) !== undefined) return [];
  const { root } = traversalOf(item);
  if (root.kind !== "variable")
    return invalid(
      "argument/invalid-form",
      "Invalid expression",
      "Each item must be the name of an attribute.",
      item,
      path,
    );
  if (
    !versions ||
    [versions.chosen, ...versions.others].some(({ block }) => memberTypes(block).has(root.name))
  )
    return [];
  const meant = nearest(root.name, memberTypes(versions.chosen.block).keys());
  const detail = `${versions.chosen.name} has no attribute "${root.name}".${didYouMean(meant)}`;
  const finding: Finding = {
    stage: "load",
    code: "expression/unsupported-attribute",
    summary: "Unsupported attribute",
    detail,
    span: root,
    path,
    fixes: spellingFix(root, meant),
    mayBeNew: !isNearMiss(root.name, meant),
  };
  return [
    hasMatchingSchema(versions.provider)
      ? unlessNewerRelease(finding, versions.provider)
      : asWarning(finding, schemaMismatchNote(versions.provider)),
  ];
}

function checkProvider(value: Expression, path: Path, { query }: BlockContext): Finding[] {
  const text = providerText(value);
  if (text === undefined) {
    return invalid(
      "provider/invalid-reference",
      "Invalid provider configuration reference",
      "A provider is named as aws or aws.west.",
      value,
      path,
    );
  }
  if (!text.includes(".") || query(declaredAliases).includes(text) || query(mayHideDeclarations)) return [];
  const [name, alias] = text.split(".");
  const meant = nearest(text, query(declaredAliases));
  const detail = `No provider "${name}" block has the alias "${alias}".${didYouMean(meant)}`;
  const finding: Finding = {
    stage: "load",
    code: "provider/missing-configuration",
    summary: "Provider configuration not present",
    detail,
    span: value,
    path,
    fixes: spellingFix(value, meant),
  };
  return [
    query(isCalled)
      ? asWarning(finding, "If the caller passes it, list it in configuration_aliases.")
      : finding,
  ];
}

function checkProviders({ attribute, path }: ArgumentNode, context: BlockContext): Finding[] {
  const { value } = attribute;
  if (value.kind !== "object") {
    return invalid(
      "argument/invalid-form",
      "Invalid expression",
      '"providers" must be a map that is written out: { aws = aws.west }.',
      value,
      path,
    );
  }
  return value.items.flatMap((item) =>
    checkProvider(item.value, [...path, providerText(item.key) ?? ""], context),
  );
}

function checkKeyword({ name, attribute, path, schema }: ArgumentNode): Finding[] {
  const word = keywordOf(attribute.value);
  const message =
    word === undefined ? "must be a single word" : checkValue(schema?.rules ?? [], word)?.message;
  return message
    ? invalid(
        "argument/invalid-form",
        `Invalid "${name}" keyword`,
        `"${name}" ${message}.`,
        attribute.value,
        path,
      )
    : [];
}

function checkType({ attribute, path }: ArgumentNode, { block }: BlockContext): Finding[] {
  const problems: TypeProblem[] = [];
  parseTypeConstraint(attribute.value, problems);
  const quoted = block.json ? undefined : stringValue(attribute.value);
  const fixes = spellingFix(
    attribute.value,
    quoted === "list" || quoted === "map" ? `${quoted}(string)` : quoted,
  );
  return problems.map(({ span, detail }) => ({
    stage: "load",
    code: "variable/invalid-type",
    summary: "Invalid type specification",
    detail,
    span,
    path,
    fixes,
  }));
}
