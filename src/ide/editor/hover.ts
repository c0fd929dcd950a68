import type { Span } from "../../hcl/ast";
import { parseExpression } from "../../hcl/parse";
import { docsUrl } from "../../schema/docs";
import { describeRules } from "../../schema/rules/check";
import { childSchemaOf } from "../../terraform/language/nested";
import type { ArgumentSchema, BodySchema } from "../../terraform/language/types";
import { variableOf } from "../../terraform/language/variables";
import { baseName } from "../../terraform/paths";
import { evaluateIn } from "../../terraform/preview/read";
import type { ModuleInstance } from "../../terraform/preview/types";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";
import { typeLabel } from "../../terraform/values/cty";
import { displayValue } from "../../terraform/values/display";
import { hasAssumed } from "../../terraform/values/marks";
import { argumentAt, type EditorContext, type CursorInfo, schemaOfBlock, cursorInfoAt } from "./cursor-info";
import { occurrenceAt, type Occurrence } from "./symbols";

/** All plain text: descriptions come from projects and loaded schemas. */
export interface Hover {
  readonly span: Span;
  readonly title: string;
  readonly facts: string;
  readonly paragraphs: readonly string[];
  readonly docs?: string | undefined;
}

type Content = Omit<Hover, "span">;

function present(...parts: readonly (string | false | undefined)[]): string[] {
  return parts.filter((part): part is string => Boolean(part));
}

function ofArgument(title: string, argument: ArgumentSchema): Content {
  const { type, required, optional, sensitive, deprecated, description, rules = [], fallback } = argument;
  const use = required ? "required" : optional ? "optional" : "read-only";
  return {
    title,
    facts: present(typeLabel(type), use, sensitive && "sensitive", deprecated && "deprecated").join(", "),
    paragraphs: present(
      description,
      ...describeRules(rules),
      fallback && !sensitive && `Default: ${fallback.text}`,
    ),
  };
}

function ofMember(body: BodySchema | undefined, name: string): Content | undefined {
  const argument = body?.attributes.get(name);
  if (argument) return ofArgument(name, argument);
  const child = body && childSchemaOf(body, name);
  if (!child) return undefined;
  const { minItems, maxItems, block } = child;
  const facts = present("block", minItems > 0 && "required", maxItems < Infinity && `at most ${maxItems}`);
  return { title: name, facts: facts.join(", "), paragraphs: present(block.description) };
}

function withDocs(
  context: EditorContext,
  block: Block | undefined,
  content: Content | undefined,
  field?: string,
): Content | undefined {
  const type = block && typeSchemaOf(context.project, context.module, block, context.schemas);
  return content && { ...content, docs: type && docsUrl(type, field) };
}

function ofOccurrence(context: EditorContext, { block, attribute }: Occurrence): Content | undefined {
  const { project, module, schemas } = context;
  if (block.kind === "variable") return ofArgument(block.address, variableOf(module, block).schema);
  const member = attribute && block.kind !== "module" && ofMember(schemaOfBlock(context, block), attribute);
  if (member) return withDocs(context, block, member, attribute);
  const type = typeSchemaOf(project, module, block, schemas);
  const provider = type && `${type.pack.source} ${type.pack.version}`;
  const value =
    block.syntax.kind === "attribute" &&
    block.segment.text.slice(block.syntax.value.start, block.syntax.value.end);
  return withDocs(context, block, {
    title: block.address,
    facts: present(`${block.kind} in ${baseName(block.file)}`, provider).join(", "),
    paragraphs: present(type?.block.description, value && value.length < 300 && `= ${value}`),
  });
}

function ofName(info: CursorInfo): Content | undefined {
  const { cursor, word, context, block } = info;
  if (cursor.at === "key") return ofMember(argumentAt(info)?.nested?.block, word.text);
  const isDynamicLabel = cursor.at === "label" && cursor.header.type === "dynamic";
  if (cursor.at !== "name" && !isDynamicLabel) return undefined;
  return withDocs(context, block, ofMember(info.body, word.text), word.text);
}

function evaluatedText(instance: ModuleInstance, { block, attribute }: Occurrence): string | undefined {
  const { kind, address } = block;
  const isNamed = kind === "variable" || kind === "local" || kind === "output";
  const isMember = !isNamed && attribute !== undefined && instance.expansionOf(address).kind === "single";
  const member = isMember ? parseExpression(`${address}.${attribute}`).expression : undefined;
  const value = isNamed ? instance.valueOf(address).value : member && evaluateIn(instance, member);
  if (!value || (value.kind === "unknown" && !value.pieces)) return undefined;
  return `In this environment: ${displayValue(value)}${hasAssumed(value) ? " (assumed)" : ""}`;
}

/** With `instance`, the open module in the preview, a name's hover has its value too. */
export function hoverAt(
  context: EditorContext,
  file: string,
  offset: number,
  instance?: ModuleInstance,
): Hover | undefined {
  const info = cursorInfoAt(context, file, offset);
  const occurrence = occurrenceAt(context.module, file, offset);
  const content = occurrence ? ofOccurrence(context, occurrence) : ofName(info);
  const value = instance && occurrence && evaluatedText(instance, occurrence);
  return (
    content && {
      ...content,
      paragraphs: present(value, ...content.paragraphs),
      span: { start: info.word.start, end: info.word.end },
    }
  );
}
