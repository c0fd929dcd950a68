import type { Span } from "../../hcl/ast";
import { ESCAPE_BLOCK } from "../../terraform/language/meta-arguments";
import type { Module } from "../../terraform/types";
import { asWarning, type Finding, onlyIn } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { didYouMean, isNearMiss, nameSpan, nearest, spellingFix } from "../diagnostics/spelling";
import type { ArgumentNode, BodyNode, ChildNode } from "../context/decode";
import { attributeOf } from "../../hcl/path";

/** Arguments and blocks that the schema doesn't have. */
export const checkUnexpected: BodyCheck = (node, context) => {
  const findings = [
    ...node.arguments.flatMap((argument) => checkArgument(argument, node, context)),
    ...node.children.flatMap((child) => checkChild(child, node, context)),
  ];
  const isIgnored =
    context.isMerged && (node.provided || context.block.kind === "module") && node.path.length === 0;
  return isIgnored ? findings.map((finding) => asWarning(finding, IGNORED_WHEN_MERGED)) : findings;
};

const IGNORED_WHEN_MERGED = "Terraform ignores it, because an override file changes this block.";

function dialectFindings(
  { name, path, schema }: ArgumentNode | ChildNode,
  start: number,
  dialect: Module["dialect"],
): Finding[] {
  return schema?.onlyIn ? onlyIn(schema.onlyIn, name, dialect, { span: nameSpan(start, name), path }) : [];
}

/** What to call a body in a message. */
function bodyName({ path }: BodyNode, { block }: BlockContext): string {
  const type = path.findLast((step) => typeof step === "string" && step !== "content");
  if (type !== undefined) return `The ${type} block`;
  if (block.kind === "module") return `The module "${block.name}"`;
  return block.type === block.kind ? `This ${block.kind} block` : block.type;
}

function removal({ name, path }: ArgumentNode | ChildNode): FixSpec {
  return { kind: "remove", title: `Remove ${name}`, path };
}

const UNSUPPORTED = {
  argument: { code: "argument/unsupported", summary: "Unsupported argument" },
  block: { code: "block/unsupported", summary: "Unsupported block type" },
} as const;

function unsupported(
  kind: keyof typeof UNSUPPORTED,
  span: Span,
  { path }: ArgumentNode | ChildNode,
  { provided }: BodyNode,
): Omit<Finding, "detail"> {
  return { stage: "decode", ...UNSUPPORTED[kind], span, path, basis: provided ? "schema" : undefined };
}

function checkArgument(argument: ArgumentNode, node: BodyNode, context: BlockContext): Finding[] {
  const { name, attribute } = argument;
  if (argument.schema) return dialectFindings(argument, attribute.start, context.dialect);
  if (node.schema.open) return [];
  const span = nameSpan(attribute.start, name);
  const base = unsupported("argument", span, argument, node);
  if (node.schema.blocks.has(name)) {
    const equals = { start: span.end, end: attribute.value.start };
    const fixes: FixSpec[] =
      attribute.value.kind === "object"
        ? [{ kind: "replace", title: "Write it as a block", span: equals, text: " " }]
        : [];
    return [{ ...base, detail: `"${name}" is a nested block, so it takes no equals sign.`, fixes }];
  }
  const unused = [...node.schema.attributes]
    .filter(([other, schema]) => (schema.optional || schema.required) && !node.byName.has(other))
    .map(([other]) => other);
  const meant = nearest(name, unused);
  const detail = `${bodyName(node, context)} has no argument "${name}".${didYouMean(meant)}`;
  return [
    {
      ...base,
      detail,
      fixes: [...spellingFix(span, meant), removal(argument)],
      mayBeNew: !isNearMiss(name, meant),
    },
  ];
}

function checkChild(child: ChildNode, node: BodyNode, context: BlockContext): Finding[] {
  const { name, syntax, schema } = child;
  const dynamic = syntax.type === "dynamic";
  const span = (dynamic && syntax.labels[0]) || nameSpan(syntax.start, syntax.type);
  const base = unsupported("block", span, child, node);
  if (schema?.meta && dynamic) {
    return [{ ...base, detail: `"${name}" is Terraform's own block, so dynamic can't generate it.` }];
  }
  const labels = dynamic && schema?.nesting !== "map" ? attributeOf(syntax.body, "labels") : undefined;
  if (schema && labels) {
    const path = [...child.path, "labels"];
    const detail = `A "${name}" block takes no labels.`;
    return [
      {
        ...base,
        ...UNSUPPORTED.argument,
        detail,
        span: labels,
        path,
        fixes: [{ kind: "remove", title: "Remove labels", path }],
      },
    ];
  }
  if (schema) return dialectFindings(child, syntax.start, context.dialect);
  if (node.schema.open || (name === ESCAPE_BLOCK && node.path.length === 0)) return [];
  if (node.schema.attributes.has(name)) {
    const gap = { start: span.end, end: syntax.body.start - 1 };
    const simple = syntax.labels.length === 0 && syntax.body.items.every((item) => item.kind === "attribute");
    const fixes: FixSpec[] = simple
      ? [{ kind: "replace", title: "Write it as an argument", span: gap, text: " = " }]
      : [];
    return [{ ...base, detail: `"${name}" is an argument, so it needs an equals sign: ${name} = …`, fixes }];
  }
  const asBlocks = [...node.schema.attributes].flatMap(([other, { nested }]) =>
    nested?.asBlocks ? [other] : [],
  );
  const meant = nearest(name, [...node.schema.blocks.keys(), ...asBlocks]);
  const detail = `${bodyName(node, context)} has no nested block "${name}".${didYouMean(meant)}`;
  return [
    {
      ...base,
      detail,
      fixes: [...spellingFix(span, dynamic ? undefined : meant), removal(child)],
      mayBeNew: !isNearMiss(name, meant),
    },
  ];
}
