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
import { argumentAt, type EditorContext, type Site, siteAt } from "./cursor-info";
import type { Completion, Suggestion } from "./suggestion";
import { writtenAround } from "./sibling-names";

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
}).map(([label, rest]) => ({ label, kind: "keyword", snippet: `${label} ${rest}`, leadsOn: rest === TYPED }));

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
  const leadsOn = type === "bool" || allowedValues(argument).length > 0;
  return { label, kind: "argument", snippet: `${label} = $0`, detail, description, deprecated, leadsOn };
}

function blockSuggestion(label: string, { minItems, labels = [], block }: ChildSchema): Suggestion {
  const header = [label, ...labels.map((_, index) => `"$${index + 1}"`)].join(" ");
  const { description, deprecated } = block;
  const detail = minItems > 0 ? "required block" : "block";
  return { label, kind: "block", snippet: `${header} ${PLAIN}`, detail, description, deprecated };
}

/** What a body or an object can still take: required first, Terraform's own last. */
function memberSuggestions(site: Site, body: BodySchema): Suggestion[] {
  const written = writtenAround(site);
  const dialect = site.context.module.dialect;
  const names = [...new Set([...body.attributes.keys(), ...body.blocks.keys()])].flatMap((name) => {
    const child = site.cursor.at === "name" ? childSchemaOf(body, name) : undefined;
    const argument = body.attributes.get(name);
    const count = written.filter((other) => other === name).length;
    if (((child ?? argument)?.onlyIn ?? dialect) !== dialect) return [];
    if (child) {
      const order = child.minItems > count ? 0 : child.meta ? 2 : 1;
      return count < child.maxItems ? { order, suggestion: blockSuggestion(name, child) } : [];
    }
    const settable = argument?.required || argument?.optional;
    const ownId = name === "id" && site.block?.kind === "resource" && argument?.computed;
    if (!argument || !settable || ownId || count > 0) return [];
    return {
      order: argument.required ? 0 : argument.meta ? 2 : 1,
      suggestion: argumentSuggestion(name, argument),
    };
  });
  return names.sort((a, b) => a.order - b.order).map(({ suggestion }) => suggestion);
}

function generatable(body: BodySchema): string[] {
  const names = [...body.attributes.keys(), ...body.blocks.keys()];
  return names.filter((name) => {
    const child = childSchemaOf(body, name);
    return child !== undefined && !child.meta && name !== "content";
  });
}

function nameSuggestions(site: Site): Suggestion[] {
  if (!site.body) return [...TOP_LEVEL];
  const members = memberSuggestions(site, site.body);
  if (site.cursor.at !== "name" || !site.block || generatable(site.body).length === 0) return members;
  const snippet = 'dynamic "$1" {\n\tfor_each = $2\n\n\tcontent {\n\t\t$0\n\t}\n}';
  return [...members, { label: "dynamic", kind: "keyword", snippet, leadsOn: true }];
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

function labelSuggestions({ context, body }: Site, header: BlockHeader, quoted: boolean): Suggestion[] {
  if (header.labels.length > 0) return [];
  const names = body ? (header.type === "dynamic" ? generatable(body) : []) : typeNames(context, header.type);
  return names.map((label) => ({ label, kind: "type", snippet: quoted ? undefined : `"${label}"` }));
}

/** After a finished value or in a number, Enter must start a new line and not take a suggestion. */
function expectsName({ text, word }: Site): boolean {
  return !/["\])}]/.test(text.charAt(word.start - 1)) && !/^-?\d/.test(word.text);
}

function expressionSuggestions(site: Site): Suggestion[] {
  if (!expectsName(site)) return [];
  if (
    site.cursor.at === "expression" &&
    site.body?.attributes.get(String(site.cursor.path[0]))?.syntax === "type"
  ) {
    return [...TYPE_NAMES];
  }
  const argument = argumentAt(site);
  if (argument?.syntax === "provider") return providerSuggestions(site);
  if (followsDot(site)) return referenceSuggestions(site);
  const bare = argument?.syntax === "keyword";
  const values = [
    ...allowedValues(argument).map((value) =>
      typeof value === "string" && !bare ? quote(value) : String(value),
    ),
    ...(argument?.type === "bool" ? ["true", "false"] : []),
  ].map((label): Suggestion => ({ label, kind: "value" }));
  // A variable's default and a .tfvars file can refer to nothing.
  if (bare || argument?.syntax === "constant" || site.cursor.blocks.length === 0) return values;
  return [...values, ...referenceSuggestions(site), ...functionSuggestions()];
}

/** The provider's allowed values, or else the usual machine types, regions and images. */
function textsAt(site: Site): Hint[] {
  const { block, cursor } = site;
  const argument = argumentAt(site);
  const allowed = allowedValues(argument).map((value) => ({ value: String(value) }));
  if (allowed.length > 0 || argument?.type !== "string" || !block || !("path" in cursor)) return allowed;
  const subject = subjectOf(block, [...cursor.blocks.slice(1).map(({ type }) => type), ...cursor.path]);
  return subject ? hintsFor(subject, site.context.module) : [];
}

/** A value replaces all the text between the quotes, which may hold dots and slashes. */
function textCompletion(site: Site): Completion {
  const { text, offset } = site;
  const rest = /^[^"\r\n]*(?=")/.exec(text.slice(offset, offset + 300))?.[0] ?? "";
  const opening = text.lastIndexOf('"', offset - 1);
  const isHeredoc = opening < text.lastIndexOf("\n", offset - 1);
  return {
    span: { start: opening + 1, end: offset + rest.length },
    suggestions: (isHeredoc ? [] : textsAt(site)).map(({ value, detail }) => ({
      label: quote(value).slice(1, -1),
      kind: "value",
      detail,
    })),
  };
}

function suggestionsAt(site: Site): Suggestion[] {
  const { cursor } = site;
  if (cursor.at === "label") return labelSuggestions(site, cursor.header, cursor.quoted);
  if (cursor.at === "expression") return expressionSuggestions(site);
  if (cursor.at === "comment") return [];
  const members = cursor.at === "key" ? argumentAt(site)?.nested?.block : undefined;
  const names =
    cursor.at === "name" ? nameSuggestions(site) : members ? memberSuggestions(site, members) : [];
  // Where the rest of the line is written already, only the name is being corrected.
  const corrected = /^[ \t]*[={"]/.test(site.text.slice(site.word.end, site.word.end + 80));
  return corrected ? names.map((name) => ({ ...name, snippet: undefined, leadsOn: false })) : names;
}

export function complete(context: EditorContext, file: string, offset: number): Completion {
  const site = siteAt(context, file, offset);
  if (site.cursor.at === "text") return textCompletion(site);
  return { span: { start: site.word.start, end: site.word.end }, suggestions: suggestionsAt(site) };
}
