/** How a module already names, tags and files its resources, so that new ones can do the same. */
import { textOf } from "../../../cloud/architecture/model/paths";
import type { Expression } from "../../../hcl/ast";
import { keyOf } from "../../../hcl/literal";
import { parseExpression } from "../../../hcl/parse";
import { attributeOf, valueAt } from "../../../hcl/path";
import { printKey } from "../../../hcl/print";
import { isJsonFile, isOverrideFile } from "../../../terraform/module-files";
import type { ModuleInstance } from "../../../terraform/preview/types";
import type { Block, Module } from "../../../terraform/types";

function codeOf(block: Block, expression: Expression): string {
  return block.segment.text.slice(expression.start, expression.end);
}

export function argumentCode(block: Block | undefined, ...path: (string | number)[]): string | undefined {
  const value = block && valueAt(block.body, path);
  return value && codeOf(block, value);
}

/** The values that at least half of the lists hold, commonest first. */
function common(lists: readonly (readonly string[])[], least = 1): string[] {
  const counts = new Map<string, number>();
  for (const value of lists.flatMap((list) => [...new Set(list)]))
    counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= Math.max(least, lists.length / 2))
    .sort(([, a], [, b]) => b - a)
    .map(([value]) => value);
}

/** It means the same in every block: it reads no resource, and no `each` or `count`. */
const GLOBAL = /^((var|local|module)\.[\w.-]+|terraform\.workspace)$/;
const NAME_ARGUMENTS = ["name", "name_prefix", "bucket", "identifier", "function_name"];

/** The maps that `merge` is given, or else the one value. */
function partsOfTags(value: Expression | undefined): readonly Expression[] {
  return value?.kind === "call" && value.name === "merge" ? value.args : value ? [value] : [];
}

/** The text of each name that a block gives its resource. */
function namesOf(block: Block): string[] {
  const tags = partsOfTags(valueAt(block.body, ["tags"])).flatMap((part) =>
    part.kind === "object" ? part.items : [],
  );
  const values = [
    ...NAME_ARGUMENTS.map((name) => valueAt(block.body, [name])),
    tags.find((entry) => keyOf(entry) === "Name")?.value,
  ];
  return values.flatMap((value) => {
    if (!value) return [];
    const code = codeOf(block, value);
    if (value.kind === "template")
      return value.heredoc ? [] : [code.slice(1, -1).replace(/\blower\(([\w.-]+)\)/g, "$1")];
    // `var.name` names the whole deployment, and `var.bucket_name` one resource.
    return /^(var|local)\.(name|(name_)?prefix|project(_name)?)$/.test(code) ? [`\${${code}}-`] : [];
  });
}

const INTERPOLATION = String.raw`\$\{(?:(?:var|local|module)\.[\w.-]+|terraform\.workspace)\}`;
const PREFIX = new RegExp(`^(?:[a-z\\d]+-)?(?:${INTERPOLATION}[-_])+`);
const SUFFIX = new RegExp(`(?:[-_]${INTERPOLATION})+$`);

export interface Conventions {
  /** Text of a template that goes before and after a resource's own name: `${var.project}-`. */
  readonly prefix: string;
  readonly suffix: string;
  /** How many characters the two take together. */
  readonly affixLength: number;
  /** What stands between the words of a block's name. */
  readonly separator: "_" | "-";
  readonly tags: Tags;
  /** The `project` that Google's resources name, where the provider doesn't. */
  readonly project: string | undefined;
}

interface Tags {
  readonly argument: string;
  /** The maps that they are merged from, and the entries that are written out. */
  readonly maps: readonly string[];
  readonly entries: readonly string[];
}

function tagsIn(block: Block, value: Expression): Omit<Tags, "argument"> {
  const parts = partsOfTags(value);
  const entries = parts.flatMap((part) => (part.kind === "object" ? part.items : []));
  return {
    maps: parts.map((part) => codeOf(block, part)).filter((code) => GLOBAL.test(code)),
    entries: entries.flatMap((entry) => {
      const [key, code] = [keyOf(entry), codeOf(block, entry.value)];
      const isOwn = key === undefined || /^name$/i.test(key) || /\b(each|count)\.|\n/.test(code);
      return isOwn ? [] : [`${printKey(key)} = ${code}`];
    }),
  };
}

function commonTags(blocks: readonly Block[], argument: string): Tags {
  const all = blocks.flatMap((block) => {
    const value = attributeOf(block.body, argument)?.value;
    return value && value.kind !== "tuple" ? [tagsIn(block, value)] : [];
  });
  return {
    argument,
    maps: common(all.map(({ maps }) => maps)),
    // Of one tagged resource it can't be told which tags are its own, but most are the project's.
    entries: common(
      all.map(({ entries }) => entries),
      Math.min(2, all.length),
    ),
  };
}

/** What an interpolation whose value isn't known is taken to be as long as. */
const USUAL_VALUE = "production";

/** Many names take only lower case and dashes, so that form is used for all. */
function affixOf(template: string, open: ModuleInstance): { code: string; length: number } {
  const parts = template.split(/\$\{(.*?)\}/).map((part, index) => {
    if (index % 2 === 0) return { code: part.replaceAll("_", "-"), text: part };
    const { expression } = parseExpression(part);
    const text = textOf(expression && open.evaluator().evaluate(expression).value) ?? USUAL_VALUE;
    return { code: /[A-Z]/.test(text) ? `\${lower(${part})}` : `\${${part}}`, text };
  });
  return {
    code: parts.map(({ code }) => code).join(""),
    length: parts.map(({ text }) => text).join("").length,
  };
}

export function conventionsOf(module: Module, open: ModuleInstance, provider: string): Conventions {
  const all = module.blocks.filter(({ kind }) => kind === "resource");
  const own = all.filter(({ type }) => type.startsWith(`${provider}_`));
  const names = own.map(namesOf).filter((found) => found.length > 0);
  const labels = new Set(all.map(({ name }) => name.split(/[_-]/)[0]));
  const affix = (pattern: RegExp, least?: number): string[] =>
    common(
      names.map((found) => found.flatMap((name) => pattern.exec(name)?.[0] ?? [])),
      least,
    );
  const word = affix(/^[a-z\d]+-/, 2).find((text) => !labels.has(text.slice(0, -1)) && text !== "allow-");
  const count = (character: string): number => all.filter(({ name }) => name.includes(character)).length;
  const [prefix, suffix] = [
    affixOf(affix(PREFIX)[0] ?? word ?? "", open),
    affixOf(affix(SUFFIX)[0] ?? "", open),
  ];
  return {
    prefix: prefix.code,
    suffix: suffix.code,
    affixLength: prefix.length + suffix.length,
    separator: count("-") > count("_") ? "-" : "_",
    tags: commonTags(own, provider === "google" ? "labels" : "tags"),
    project: common(own.map((block) => [argumentCode(block, "project") ?? []].flat())).find(
      (code) => !/\b(each|count)\./.test(code),
    ),
  };
}

/** The file that holds the most blocks of a type. */
export function fileOfType(module: Module, type: string): string | undefined {
  return module.files
    .filter(({ path }) => !isJsonFile(path) && !isOverrideFile(path))
    .map(({ path, blocks }) => ({ path, count: blocks.filter((block) => block.type === type).length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)[0]?.path;
}
