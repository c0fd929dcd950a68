import { quote } from "../../hcl/print";
import { valueChoices } from "../../schema/rules/suggestions";
import { storedIndex } from "../../schema/store";
import { childSchemaOf } from "../../terraform/language/nested";
import type { ArgumentSchema, BodySchema, ChildSchema } from "../../terraform/language/types";
import { chooseProvider } from "../../terraform/providers/choice";
import { requirementsOf } from "../../terraform/providers/requirements";
import { typeLabel } from "../../terraform/values/cty";
import { hintsFor } from "../hints/hints";
import { subjectOf } from "../hints/subjects";
import type { Hint } from "../hints/types";
import {
  followsDot,
  functionSuggestions,
  providerSuggestions,
  referenceSuggestions,
} from "./complete-reference";
import type { BlockHeader } from "./cursor";
import { argumentAt, type EditorContext, type CursorInfo, cursorInfoAt } from "./cursor-info";
import type { Completion, Suggestion } from "./suggestion";
import { siblingNames } from "./sibling-names";

const TYPED = '"$1" "${2:name}" {\n\t$0\n}';
const NAMED = '"$1" {\n\t$0\n}';
const PLAIN = "{\n\t$0\n}";

const TOP_LEVEL: readonly Suggestion[] = Object.entries({
  resource: TYPED,
  data: TYPED,
  variable: NAMED,
  output: NAMED,
  locals: PLAIN,
  module: NAMED,
  provider: NAMED,
  terraform: PLAIN,
  ephemeral: TYPED,
  moved: PLAIN,
  import: PLAIN,
  removed: PLAIN,
  check: NAMED,
}).map(([label, rest]) => ({
  label,
  kind: "keyword",
  snippet: `${label} ${rest}`,
  suggestsAgain: rest === TYPED,
}));

const TYPE_NAMES: readonly Suggestion[] = [
  ...["string", "number", "bool", "any"].map((label) => ({ label })),
  ...["list", "set", "map", "optional"].map((label) => ({ label, snippet: `${label}($0)` })),
  { label: "object", snippet: "object({\n\t$0\n})" },
  { label: "tuple", snippet: "tuple([$0])" },
].map((name) => ({ ...name, kind: "keyword" }));

function allowedValues(argument: ArgumentSchema | undefined): readonly (string | number)[] {
  if (typeof argument?.type !== "string") return [];
  return valueChoices(argument)?.values ?? [];
}

function argumentSuggestion(label: string, argument: ArgumentSchema): Suggestion {
  const { type, required, description, deprecated } = argument;
  const detail = `${required ? "required, " : ""}${typeLabel(type)}`;
  const suggestsAgain = type === "bool" || allowedValues(argument).length > 0;
  return {
    label,
    kind: "argument",
    snippet: `${label} = $0`,
    detail,
    description,
    deprecated,
    suggestsAgain,
  };
}

function blockSuggestion(label: string, { minItems, labels = [], block }: ChildSchema): Suggestion {
  const header = [label, ...labels.map((_, index) => `"$${index + 1}"`)].join(" ");
  const { description, deprecated } = block;
  const detail = minItems > 0 ? "required block" : "block";
  return { label, kind: "block", snippet: `${header} ${PLAIN}`, detail, description, deprecated };
}

/** What a body or an object can still take: required first, Terraform's own last. */
function memberSuggestions(info: CursorInfo, body: BodySchema): Suggestion[] {
  const written = siblingNames(info);
  const dialect = info.context.module.dialect;
  const names = [...new Set([...body.attributes.keys(), ...body.blocks.keys()])].flatMap((name) => {
    const child = info.cursor.at === "name" ? childSchemaOf(body, name) : undefined;
    const argument = body.attributes.get(name);
    const count = written.filter((other) => other === name).length;
    if (((child ?? argument)?.onlyIn ?? dialect) !== dialect) return [];
    if (child) {
      const order = child.minItems > count ? 0 : child.meta ? 2 : 1;
      return count < child.maxItems ? { order, suggestion: blockSuggestion(name, child) } : [];
    }
    const settable = argument?.required || argument?.optional;
    const ownId = name === "id" && info.block?.kind === "resource" && argument?.computed;
    if (!argument || !settable || ownId || count > 0) return [];
    return {
      order: argument.required ? 0 : argument.meta ? 2 : 1,
      suggestion: argumentSuggestion(name, argument),
    };
  });
  return names.sort((a, b) => a.order - b.order).map(({ suggestion }) => suggestion);
}

function dynamicBlockTypes(body: BodySchema): string[] {
  const names = [...body.attributes.keys(), ...body.blocks.keys()];
  return names.filter((name) => {
    const child = childSchemaOf(body, name);
    return child !== undefined && !child.meta && name !== "content";
  });
}

function nameSuggestions(info: CursorInfo): Suggestion[] {
  if (!info.body) return [...TOP_LEVEL];
  const members = memberSuggestions(info, info.body);
  if (info.cursor.at !== "name" || !info.block || dynamicBlockTypes(info.body).length === 0) return members;
  const snippet = 'dynamic "$1" {\n\tfor_each = $2\n\n\tcontent {\n\t\t$0\n\t}\n}';
  return [...members, { label: "dynamic", kind: "keyword", snippet, suggestsAgain: true }];
}

/** The types of the providers in use come first; the others are there for a project's first resource. */
function typeNames({ project, module, schemas }: EditorContext, keyword: string): string[] {
  const catalog = schemas.catalog ?? [];
  const providers = [...new Set([...requirementsOf(module).keys(), ...catalog.map(({ name }) => name)])];
  if (keyword === "provider") return providers;
  if (keyword !== "resource" && keyword !== "data" && keyword !== "ephemeral") return [];
  const types = providers.flatMap((name) => {
    const { pack } = chooseProvider(project, module, name, catalog);
    return [...((pack && storedIndex(schemas, pack)?.types[keyword]) ?? [])];
  });
  return [...new Set(types)];
}

function labelSuggestions({ context, body }: CursorInfo, header: BlockHeader, quoted: boolean): Suggestion[] {
  if (header.labels.length > 0) return [];
  const names = body
    ? header.type === "dynamic"
      ? dynamicBlockTypes(body)
      : []
    : typeNames(context, header.type);
  return names.map((label) => ({ label, kind: "type", snippet: quoted ? undefined : `"${label}"` }));
}

/** After a finished value, in a number or where `for` names its variables, there is nothing to suggest. */
function expectsName({ text, word }: CursorInfo): boolean {
  const declares = /\bfor\s+([\w-]+\s*,\s*)?$/.test(text.slice(Math.max(0, word.start - 100), word.start));
  return !declares && !/["\])}]/.test(text.charAt(word.start - 1)) && !/^-?\d/.test(word.text);
}

const KEYWORDS = ["true", "false", "null", "for", "in", "if", "else", "endif", "endfor"];

/**
 * The words that are complete as they are: keywords, and the variables of `for` expressions. They are
 * listed so that each is its own best match. Otherwise Enter after `false` would take `filebase64`.
 */
function completeWords(
  { text, word, blockStart }: CursorInfo,
  argument: ArgumentSchema | undefined,
): Suggestion[] {
  const clauses = text.slice(blockStart, word.start).matchAll(/\bfor\s+([\w-]+)(?:\s*,\s*([\w-]+))?\s+in\b/g);
  const variables = new Set([...clauses].flatMap((clause) => clause.slice(1).filter(Boolean)));
  return [
    ...[...variables].map((label): Suggestion => ({ label, kind: "reference", detail: "for variable" })),
    ...[...KEYWORDS, ...(argument?.syntax === "attribute-paths" ? ["all"] : [])].map(
      (label): Suggestion => ({ label, kind: "keyword" }),
    ),
  ];
}

function expressionSuggestions(info: CursorInfo): Suggestion[] {
  if (!expectsName(info)) return [];
  if (
    info.cursor.at === "expression" &&
    info.body?.attributes.get(String(info.cursor.path[0]))?.syntax === "type"
  ) {
    return [...TYPE_NAMES];
  }
  const argument = argumentAt(info);
  if (argument?.syntax === "provider") return providerSuggestions(info);
  if (followsDot(info)) return referenceSuggestions(info);
  const bare = argument?.syntax === "keyword";
  const values = [
    ...allowedValues(argument).map((value) =>
      typeof value === "string" && !bare ? quote(value) : String(value),
    ),
    ...(argument?.type === "bool" ? ["true", "false"] : []),
  ].map((label): Suggestion => ({ label, kind: "value" }));
  // A variable's default and a .tfvars file can refer to nothing.
  if (bare || argument?.syntax === "constant" || info.cursor.blocks.length === 0) return values;
  const words = completeWords(info, argument).filter(
    ({ label }) => !values.some((value) => value.label === label),
  );
  return [...values, ...referenceSuggestions(info), ...words, ...functionSuggestions()];
}

/** The provider's allowed values, or else the usual machine types, regions and images. */
function textsAt(info: CursorInfo): Hint[] {
  const { block, cursor } = info;
  const argument = argumentAt(info);
  const allowed = allowedValues(argument).map((value) => ({ value: String(value) }));
  if (allowed.length > 0 || argument?.type !== "string" || !block || !("path" in cursor)) return allowed;
  const subject = subjectOf(block, [...cursor.blocks.slice(1).map(({ type }) => type), ...cursor.path]);
  return subject ? hintsFor(subject, info.context.module) : [];
}

/** A value replaces all the text between the quotes, which may hold dots and slashes. */
function textCompletion(info: CursorInfo): Completion {
  const { text, offset } = info;
  const rest = /^[^"\r\n]*(?=")/.exec(text.slice(offset, offset + 300))?.[0] ?? "";
  const opening = text.lastIndexOf('"', offset - 1);
  const isHeredoc = opening < text.lastIndexOf("\n", offset - 1);
  return {
    span: { start: opening + 1, end: offset + rest.length },
    suggestions: (isHeredoc ? [] : textsAt(info)).map(({ value, detail }) => ({
      label: quote(value).slice(1, -1),
      kind: "value",
      detail,
    })),
  };
}

function suggestionsAt(info: CursorInfo): Suggestion[] {
  const { cursor } = info;
  if (cursor.at === "label") return labelSuggestions(info, cursor.header, cursor.quoted);
  if (cursor.at === "expression") return expressionSuggestions(info);
  if (cursor.at === "comment") return [];
  const members = cursor.at === "key" ? argumentAt(info)?.nested?.block : undefined;
  const names =
    cursor.at === "name" ? nameSuggestions(info) : members ? memberSuggestions(info, members) : [];
  // Where the rest of the line is written already, only the name is being corrected.
  const corrected = /^[ \t]*[={"]/.test(info.text.slice(info.word.end, info.word.end + 80));
  return corrected ? names.map((name) => ({ ...name, snippet: undefined, suggestsAgain: false })) : names;
}

export function complete(context: EditorContext, file: string, offset: number): Completion {
  const info = cursorInfoAt(context, file, offset);
  if (info.cursor.at === "text") return textCompletion(info);
  return { span: { start: info.word.start, end: info.word.end }, suggestions: suggestionsAt(info) };
}
