// Finds where a module writes paths, and whether they only lead to a file or also end up in a plan.
import { type Body, type Expression, type ExpressionOf, isWithin, type Span } from "../../hcl/ast";
import { unwrap, walkExpression } from "../../hcl/walk";
import { memoize, pushTo } from "../../terraform/cache";
import type { Block, Module } from "../../terraform/types";

const READS_PATH = /^(?:core::)?(?:templatefile|file(?:exists|set|base64|(?:base64)?(?:md5|sha\d+))?)$/;
const UNPLANNED_BLOCKS = new Set(["provisioner", "connection"]);

// A path runs to the next sequence or escape, and in a longer command to the next space.
const WHOLE_PATH = /^(?:[^"\\$%\r\n]|\\\\)+/;
const PATH_IN_COMMAND = /^(?:[^\s"'\\$%;]|\\\\)+/;

/** The part of a relative path that is literal text, at the start of a string or after `${path.…}`. */
export interface PathText extends Span {
  readonly text: string;
  /** It follows `${path.module}`. Any other counts from the folder where Terraform runs. */
  readonly inModule: boolean;
}

export function walkBody(body: Body, visit: (expression: Expression) => void): void {
  for (const item of body.items) {
    if (item.kind === "block") walkBody(item.body, visit);
    else if (item.name !== "description") walkExpression(item.value, visit);
  }
}

function pathArgument(expression: Expression): Expression | undefined {
  return expression.kind === "call" && READS_PATH.test(expression.name) ? expression.args[0] : undefined;
}

/** `module` for `path.module`, and so on. */
export function pathAttribute(written: Expression): string | undefined {
  const expression = unwrap(written);
  const isPath =
    expression.kind === "member" &&
    expression.target.kind === "variable" &&
    expression.target.name === "path";
  return isPath ? expression.name : undefined;
}

function textsIn({ parts }: ExpressionOf<"template">, source: string): PathText[] {
  return parts.flatMap((part, index): PathText[] => {
    const previous = parts[index - 1];
    const anchor = previous?.kind === "interpolation" ? pathAttribute(previous.expression) : undefined;
    if (part.kind !== "text" || (previous && !anchor)) return [];
    const [run = ""] = (anchor ? PATH_IN_COMMAND : WHOLE_PATH).exec(source.slice(part.start, part.end)) ?? [];
    // A name that an interpolation completes is not known.
    const known =
      part.start + run.length === part.end && parts[index + 1] ? run.slice(0, run.lastIndexOf("/") + 1) : run;
    const text = known.replaceAll("\\\\", "/");
    if (text === "" || text.startsWith("/") !== (anchor !== undefined)) return [];
    return [{ start: part.start, end: part.start + known.length, text, inModule: anchor === "module" }];
  });
}

export function pathTexts(body: Body, source: string): PathText[] {
  const texts: PathText[] = [];
  walkBody(body, (expression) => {
    if (expression.kind === "template") texts.push(...textsIn(expression, source));
  });
  return texts;
}

/** A value that depends on where a module lies. */
export interface LocationValue extends Span {
  readonly name: "path.module" | "path.cwd" | "abspath";
  /** Only the folder's last name is taken from it. */
  readonly baseName: boolean;
}

export function locationValues(body: Body): LocationValue[] {
  const named = new Set<Expression | undefined>();
  const values: LocationValue[] = [];
  walkBody(body, (expression) => {
    const { start, end } = expression;
    const attribute = expression.kind === "member" ? pathAttribute(expression) : undefined;
    const baseName = named.has(expression);
    if (attribute === "module" || attribute === "cwd")
      values.push({ start, end, name: `path.${attribute}`, baseName });
    if (expression.kind !== "call") return;
    if (expression.name === "abspath") values.push({ start, end, name: "abspath", baseName });
    if (expression.name === "basename" || (expression.name === "abspath" && baseName))
      named.add(expression.args[0]);
  });
  return values;
}

const unplannedSpans = memoize(({ kind, body }: Block): Span[] => {
  const spans: Span[] = body.items.filter((item) =>
    item.kind === "block" ? UNPLANNED_BLOCKS.has(item.type) : kind === "module" && item.name === "source",
  );
  walkBody(body, (expression) => {
    const argument = pathArgument(expression);
    if (argument) spans.push(argument);
  });
  return spans;
});

function isUnplanned(block: Block, span: Span): boolean {
  return unplannedSpans(block).some((unplanned) => isWithin(span, unplanned));
}

/** The variables and locals whose values can reach a plan, by address. */
const plannedNames = memoize((module: Module): ReadonlySet<string> => {
  const planned = new Set<string>();
  const sources = new Map<string, string[]>();
  for (const block of module.blocks) {
    for (const { address, span } of block.references) {
      if (isUnplanned(block, span)) continue;
      if (block.kind === "local" || block.kind === "variable") pushTo(sources, block.address, address);
      else planned.add(address);
    }
  }
  for (const address of planned) for (const source of sources.get(address) ?? []) planned.add(source);
  return planned;
});

/** Whether the value at a span of a block can reach a plan, and isn't just the path of a file to read. */
export function isPlanned(module: Module, block: Block, span: Span): boolean {
  if (isUnplanned(block, span)) return false;
  return (block.kind !== "local" && block.kind !== "variable") || plannedNames(module).has(block.address);
}

/** Whether a body asks if a file is there, or catches the failure, and so may do without it. */
export function toleratesMissingFile(body: Body): boolean {
  let tolerates = false;
  walkBody(body, (expression) => {
    tolerates ||= expression.kind === "call" && ["fileexists", "try", "can"].includes(expression.name);
  });
  return tolerates;
}
