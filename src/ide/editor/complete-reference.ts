import { attributeOf } from "../../hcl/path";
import { FUNCTION_NAMES } from "../../terraform/functions/names";
import type { BodySchema } from "../../terraform/language/types";
import { variableOf } from "../../terraform/language/variables";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";
import { typeLabel } from "../../terraform/values/cty";
import type { EditorContext, CursorInfo } from "./cursor-info";
import type { Suggestion } from "./suggestion";

const REFERABLE = new Set(["resource", "data", "ephemeral", "module", "variable", "local"]);
const TRAVERSAL_BEFORE = /(?:[\p{L}\d_*-]+(?:\[[^\]\n]*\])?\.)+$/u;

function reference(label: string, detail?: string, description?: string): Suggestion {
  return { label, kind: "reference", detail, description };
}

/** The names before the word, without instance keys: `aws_vpc.a[0].` gives `aws_vpc` and `a`. */
function stepsBefore({ text, word }: CursorInfo): string[] {
  const line = text.slice(Math.max(0, word.start - 300), word.start);
  const traversal = TRAVERSAL_BEFORE.exec(line)?.[0] ?? "";
  return traversal
    .replace(/\[[^\]]*\]/g, "")
    .split(".")
    .filter((step) => !/^(\d*|\*)$/.test(step));
}

function membersOf(body: BodySchema | undefined, steps: readonly string[]): Suggestion[] {
  const [step, ...rest] = steps;
  if (!body) return [];
  if (step !== undefined)
    return membersOf((body.blocks.get(step) ?? body.attributes.get(step)?.nested)?.block, rest);
  return [
    ...[...body.attributes].map(([name, { type, description }]) =>
      reference(name, typeLabel(type), description),
    ),
    ...[...body.blocks].map(([name, { block }]) => reference(name, "block", block.description)),
  ].sort((a, b) => Number(b.label === "id") - Number(a.label === "id"));
}

function attributesOf(
  { project, module, schemas }: EditorContext,
  block: Block,
  steps: readonly string[],
): Suggestion[] {
  if (block.kind === "variable") {
    return membersOf(variableOf(module, block).schema.nested?.block, steps);
  }
  if (block.kind !== "module") return membersOf(typeSchemaOf(project, module, block, schemas)?.block, steps);
  const called = project.called(block);
  if (!called.found || steps.length > 0) return [];
  return called.module.blocks.flatMap(({ kind, name }) =>
    kind === "output" ? reference(name, "output") : [],
  );
}

/** What Terraform itself puts in scope at this place. */
function contextualNames({ block, cursor }: CursorInfo): string[] {
  const has = (name: string): boolean => block !== undefined && attributeOf(block.body, name) !== undefined;
  const iterators = cursor.blocks.flatMap(({ type, labels }) => (type === "dynamic" ? labels : []));
  return [
    ...[...iterators, ...(has("for_each") ? ["each"] : [])].flatMap((name) => [
      `${name}.value`,
      `${name}.key`,
    ]),
    ...(has("count") ? ["count.index"] : []),
  ];
}

function rootReferences(info: CursorInfo): Suggestion[] {
  const blocks = [...info.context.module.byAddress.values()].filter(
    (block) => REFERABLE.has(block.kind) && block.id !== info.block?.id,
  );
  return [
    ...contextualNames(info).map((name) => reference(name)),
    ...blocks.map((block) => reference(block.address, block.kind)),
    ...["path.module", "path.root", "terraform.workspace"].map((name) => reference(name)),
  ];
}

function restAfter(steps: readonly string[], suggestions: readonly Suggestion[]): Suggestion[] {
  const prefix = steps.map((step) => `${step}.`).join("");
  return suggestions
    .filter(({ label }) => label.startsWith(prefix))
    .map((suggestion) => ({ ...suggestion, label: suggestion.label.slice(prefix.length) }));
}

export function functionSuggestions(): Suggestion[] {
  return [...FUNCTION_NAMES].map((label) => ({ label, kind: "function", snippet: `${label}($0)` }));
}

export function followsDot(info: CursorInfo): boolean {
  return info.text[info.word.start - 1] === ".";
}

/** Addresses, or the rest of the one that is begun, or the attributes of the block that it names. */
export function referenceSuggestions(info: CursorInfo): Suggestion[] {
  const steps = stepsBefore(info);
  if (steps.length === 0) return followsDot(info) ? [] : rootReferences(info);
  if (steps[0] === "self" && info.block) return attributesOf(info.context, info.block, steps.slice(1));
  for (const length of [2, 3]) {
    const block = info.context.module.byAddress.get(steps.slice(0, length).join("."));
    if (block) return attributesOf(info.context, block, steps.slice(length));
  }
  return restAfter(steps, rootReferences(info));
}

/** For the `provider` meta-argument: `aws`, `aws.west`. */
export function providerSuggestions(info: CursorInfo): Suggestion[] {
  const configurations = info.context.module.blocks.filter(({ kind }) => kind === "provider");
  return restAfter(
    stepsBefore(info),
    configurations.map(({ address }) => reference(address.replace("provider.", ""), "provider")),
  );
}
