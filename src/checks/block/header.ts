import { quote } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { labelCountError } from "../body/labels";
import { asWarning, type Finding, onlyIn } from "../diagnostics/finding";
import {
  schemaMismatchNote,
  hasMatchingSchema,
  packName,
  unlessNewerRelease,
  whyPossible,
} from "../context/type-versions";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { didYouMean, isNearMiss, nameSpan, nearest, spellingFix } from "../diagnostics/spelling";
import type { BodyNode } from "../context/decode";
import { isAction } from "../../terraform/language/actions";

const TYPED = ["type", "name"];
const NAMED = ["name"];

const LABELS = new Map<string, readonly string[]>([
  ...["resource", "data", "ephemeral", "action"].map((type) => [type, TYPED] as const),
  ...["module", "variable", "output", "provider", "check"].map((type) => [type, NAMED] as const),
  ...["terraform", "locals", "moved", "import", "removed"].map((type) => [type, []] as const),
]);

/** The keyword and labels of a top-level block. */
export const checkHeader: BodyCheck = (root, context) => {
  const { block, dialect } = context;
  if (isAction(block))
    return [
      ...checkNames(context),
      ...onlyIn("terraform", "action", dialect, { span: root.header, path: [] }),
    ];
  return block.kind === "unknown"
    ? checkUnknown(root, context)
    : [...checkNames(context), ...checkType(root, context)];
};

function checkUnknown({ header }: BodyNode, { block }: BlockContext): Finding[] {
  const { syntax, segment, type } = block;
  const base = { stage: "load", span: header, path: [] } as const;
  if (syntax.kind === "attribute") {
    return [
      {
        ...base,
        code: "argument/unsupported",
        summary: "Unsupported argument",
        detail: `"${type}" must stand inside a block, such as locals.`,
      },
    ];
  }
  if (segment.item !== syntax) {
    return [
      {
        ...base,
        code: "block/unsupported",
        summary: `Unexpected "${type}" block`,
        detail: `A locals block holds only values. Write ${type} = { … }.`,
      },
    ];
  }
  const labels = LABELS.get(type);
  if (labels)
    return labels.length === syntax.labels.length
      ? []
      : [{ ...base, ...labelCountError(type, syntax.labels.length, labels) }];
  const span = nameSpan(syntax.start, type);
  const meant = nearest(type, LABELS.keys());
  const detail = `There is no kind of block called "${type}".${didYouMean(meant)}`;
  return [
    {
      ...base,
      span,
      code: "block/unsupported",
      summary: "Unsupported block type",
      detail,
      fixes: spellingFix(span, meant),
    },
  ];
}

function checkNames({ block }: BlockContext): Finding[] {
  const labels = block.syntax.kind === "block" ? block.syntax.labels : [];
  return labels
    .filter(({ value }) => !isIdentifier(value))
    .map((span) => ({
      stage: "load",
      code: "block/invalid-name",
      summary: `Invalid ${isAction(block) ? block.type : block.kind} name`,
      detail:
        "A name starts with a letter or an underscore, and has only letters, digits, underscores and dashes.",
      span: { start: span.start, end: span.end },
      path: [],
    }));
}

const TYPE_NOUNS = { resource: "resource type", data: "data source", ephemeral: "ephemeral resource type" };

function checkType(
  { header }: BodyNode,
  { block, provider, versions, indexLackingType: index }: BlockContext,
): Finding[] {
  const { kind, type, syntax } = block;
  if (block.override || (kind !== "resource" && kind !== "data" && kind !== "ephemeral")) return [];
  const span = (syntax.kind === "block" && syntax.labels[0]) || header;
  const base = {
    code: "block/unknown-type" as const,
    summary: `Invalid ${TYPE_NOUNS[kind]}`,
    span,
    path: [],
  };
  if (provider && versions && versions.chosen.pack.version !== provider.pack?.version) {
    const { chosen } = versions;
    const detail = `${type} is not in ${packName(provider)}. It is in ${packName(provider, chosen.pack.version)}, ${whyPossible(provider, chosen)}.`;
    return [{ ...base, stage: "warning", detail }];
  }
  if (!provider || !index) return [];
  const other = kind === "data" ? "resource" : "data";
  const meant = index.types[other].has(type) ? undefined : nearest(type, index.types[kind]);
  const hint = index.types[other].has(type)
    ? ` It has a ${TYPE_NOUNS[other]} of that name.`
    : didYouMean(meant);
  const detail = `${packName(provider)} has no ${TYPE_NOUNS[kind]} "${type}".${hint}`;
  const finding: Finding = {
    ...base,
    stage: "load",
    detail,
    fixes: spellingFix(span, meant && quote(meant)),
    mayBeNew: !isNearMiss(type, meant),
  };
  return [
    hasMatchingSchema(provider)
      ? unlessNewerRelease(finding, provider)
      : asWarning(finding, schemaMismatchNote(provider)),
  ];
}
