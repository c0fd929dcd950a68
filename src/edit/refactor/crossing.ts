// Decides what passes through a variable or an output when a reference comes to cross a module's border.
import type { Expression } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { literalValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { quote } from "../../hcl/print";
import { childrenOf } from "../../hcl/walk";
import type { CtyType } from "../../schema/types";
import { edgesTo } from "../../terraform/graph/edges";
import { variableOf } from "../../terraform/language/variables";
import { effectiveAttribute } from "../../terraform/overrides";
import type { Block, Reference } from "../../terraform/types";
import { isPrimitive } from "../../terraform/values/cty";
import { typeOf } from "../../terraform/values/value";
import type { EditContext } from "../operations/types";
import { feedsCall } from "./dependencies";
import {
  acceptsCollection,
  attributeSchemaOf,
  collectionFor,
  isSimple,
  repetitionOf,
  staticResult,
} from "./static-types";
import { stop } from "./steps";
import { isTrigger, stepsAfter, surroundingsOf, textOf } from "./syntax";

export interface Crossing {
  /** The value, as it is written on the side that gives it. */
  readonly code: string;
  /** What to call its variable or output, if that name is free. */
  readonly name: string;
  /** As HCL. */
  readonly description: string;
  /** A type that leaves the value as it is for this use, or `dynamic`. */
  readonly type: CtyType;
  /** The type as a variable has it written, with any `optional` attributes. */
  readonly typeText?: string | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  /** Makes the reference read the value by another name. */
  readonly edits: (name: string) => TextEdit[];
}

/** A reference, the block that holds it and the block that it names, all as they are before the move. */
export interface Use {
  readonly context: EditContext;
  readonly holder: Block;
  readonly reference: Reference;
  readonly target: Block;
  /** The target's address afterwards. */
  readonly address: string;
}

/** The part of a block that a reference needs: all of it, one attribute, or that attribute of each instance. */
interface Part {
  readonly attribute?: string;
  readonly of?: "list" | "map";
  /** The reference picks from the part, and doesn't use it whole. */
  readonly isPicked: boolean;
  readonly edits: Crossing["edits"];
  /** The code that gives the part, where it is not the plain one. */
  readonly code?: string;
}

/**
 * An instance key stays with the reference. A variable is evaluated whether or not it is used, so `a[0].id`
 * there would fail where `count`, a condition or `try` kept the reference from being evaluated.
 */
function plainPartOf(use: Use): Part {
  const { context, holder, reference, target } = use;
  const { span } = reference;
  const [first, second] = stepsAfter(reference);
  const whole: Part = {
    isPicked: first !== undefined && first.kind !== "splat",
    edits: (name) => [replace(span, name)],
  };
  const repetition = repetitionOf(context.module, target);
  if (target.kind === "variable" || target.kind === "local" || repetition === "enabled" || !first)
    return whole;
  if (!repetition && first.kind === "member") {
    const edits: Part["edits"] = (name) => [replace({ start: span.start, end: first.end }, name)];
    return { attribute: first.name, isPicked: second !== undefined, edits };
  }
  if (second?.kind !== "member") return whole;
  const attribute = second.name;
  if (first.kind === "splat") {
    if (repetition === "for_each") return whole;
    // In `a.*.b.c` and `a[*].b[0]` the splat goes on past the attribute.
    const isLegacy = /^\s*\./.test(textOf(holder, { start: span.end, end: second.end }));
    const splat = first.each === second ? "" : isLegacy ? ".*" : "[*]";
    const edits: Part["edits"] = (name) => [replace({ start: span.start, end: second.end }, name + splat)];
    return { attribute, of: "list", isPicked: splat === "" && reference.expression !== first, edits };
  }
  if (!repetition) return whole;
  const edits: Part["edits"] = (name) =>
    first.kind === "index"
      ? [
          replace({ start: span.start, end: first.key.start }, `${name}[`),
          replace({ start: first.key.end, end: second.end }, "]"),
        ]
      : [replace({ start: span.start, end: second.end }, `${name}.${first.name}`)];
  return { attribute, of: repetition === "count" ? "list" : "map", isPicked: true, edits };
}

/**
 * Some outputs must be read just as they were: one that the module may not have, and one instance's where the
 * reader feeds that module, since `module.a[*].x` waits for all of it. Such a read may fail, so it passes as a
 * list that is then empty, and the reference fails in its place.
 */
function partOf(use: Use): Part {
  const { context, holder, reference, target, address } = use;
  const part = plainPartOf(use);
  const { attribute, of } = part;
  if (target.kind !== "module" || attribute === undefined) return part;
  const steps = stepsAfter(reference);
  const isFixed = (step: (typeof steps)[number]): boolean =>
    step.kind === "member" || (step.kind === "index" && literalValue(step.key) !== undefined);
  const toOutput = steps.slice(0, of ? 2 : 1);
  const isOne = toOutput.every(isFixed);
  if (!mayBeMissing(use, attribute) && !(of && isOne && feedsCall(context.module, holder, target)))
    return part;
  const renamed = [replace(reference.span, address)];
  const [call] = surroundingsOf(holder, reference.expression).ancestors;
  const isOwnTry =
    call?.kind === "call" &&
    call.name === "try" &&
    steps.every(isFixed) &&
    call.args.every((arg) => arg === reference.expression || literalValue(arg) !== undefined);
  // A `try` that reads nothing else goes along whole, as a person would write it.
  if (isOwnTry && !textOf(holder, call).includes("\n"))
    return {
      attribute,
      isPicked: false,
      code: textOf(holder, call, renamed),
      edits: (name) => [replace(call, name)],
    };
  if (!isOne)
    return {
      ...part,
      code: `try([${codeFor(address, part)}], [])`,
      edits: (name) => part.edits(`${name}[0]`),
    };
  const read = { start: reference.span.start, end: toOutput.at(-1)?.end ?? reference.span.end };
  const code = `try([${textOf(holder, read, renamed)}], [])`;
  return { attribute, isPicked: true, code, edits: (name) => [replace(read, `${name}[0]`)] };
}

/** `try` may guard the reading of an output that a module doesn't have. */
function mayBeMissing({ context, holder, reference, target }: Use, output: string): boolean {
  if (target.kind !== "module") return false;
  const called = context.project.called(target);
  if (called.found) return !called.module.byAddress.has(`output.${output}`);
  return surroundingsOf(holder, reference.expression).ancestors.some(
    (each) => each.kind === "call" && (each.name === "try" || each.name === "can"),
  );
}

const SAYS_NOTHING = /^(this|main|default|example|current)$/;

/** `vpc` for `aws_vpc.main`, and `private_subnet` for `aws_subnet.private`. */
function nounFor({ kind, type, name }: Block): string {
  if (kind === "variable" || kind === "local") return name;
  const own = name.replaceAll("-", "_");
  if (kind === "module") return own;
  const noun = type.replace(/^[^_]+_(?=[a-z])/, "");
  if (SAYS_NOTHING.test(own)) return noun;
  return own.includes(noun.split("_").at(-1) ?? "") ? own : `${own}_${noun}`;
}

function nameFor(target: Block, { attribute, of }: Part): string {
  const noun = nounFor(target);
  if (attribute === undefined) return noun;
  const last = noun.split("_").at(-1) ?? "";
  const name = attribute.startsWith(`${last}_`)
    ? noun + attribute.slice(last.length)
    : `${noun}_${attribute}`;
  return of && !/[sxy]$/.test(name) ? `${name}s` : name;
}

function codeFor(address: string, { attribute, of }: Part): string {
  if (attribute === undefined) return address;
  if (of === "map") return `{ for key, item in ${address} : key => item.${attribute} }`;
  return `${address}${of ? "[*]" : ""}.${attribute}`;
}

function isFlagged({ module }: Pick<EditContext, "module">, block: Block | undefined, flag: string): boolean {
  return (
    block !== undefined && literalValue(effectiveAttribute(module, block, flag)?.attribute.value) === true
  );
}

function hasFlaggedOutput(
  context: EditContext,
  call: Block,
  name: string | undefined,
  flag: string,
): boolean {
  const called = context.project.called(call);
  return (
    called.found &&
    called.module.blocks.some(
      (block) =>
        block.kind === "output" && (name ?? block.name) === block.name && isFlagged(called, block, flag),
    )
  );
}

/** An ephemeral value may pass only through variables and outputs that say so. */
function isEphemeral(context: EditContext, target: Block, attribute: string | undefined): boolean {
  const reached = new Map([[target, attribute]]);
  for (const [block, read] of reached) {
    if (block.kind === "ephemeral") return true;
    if (block.kind === "variable" && isFlagged(context, block, "ephemeral")) return true;
    if (block.kind === "module" && hasFlaggedOutput(context, block, read, "ephemeral")) return true;
    if (block.kind !== "local" || textOf(block, block.syntax).includes("ephemeralasnull(")) continue;
    for (const reference of block.references) {
      const next = context.module.byAddress.get(reference.address);
      if (next) reached.set(next, reference.attribute);
    }
  }
  return false;
}

/** `terraform validate` doesn't see that an attribute is sensitive, and would reject such an output once that is declared. */
function feedsPlainOutput(context: EditContext, holder: Block): boolean {
  const reached = new Set([holder]);
  for (const block of reached) {
    if (block.kind === "output" && !isFlagged(context, block, "sensitive")) return true;
    if (block.kind === "local" || block.kind === "module")
      for (const { from } of edgesTo(context.module, block.address)) reached.add(from);
  }
  return false;
}

/** Text made of whole variables is sensitive if one of them is. A part or a count of a secret need not be. */
function showsAllItReads({ body, references }: Block): boolean {
  const value = attributeOf(body, "value")?.value;
  if (value?.kind === "call") return value.name === "sensitive";
  const parts = value?.kind === "template" ? childrenOf(value) : [value];
  return parts.every((part) =>
    references.some(
      (each) => each.expression === part && each.address.startsWith("var.") && stepsAfter(each).length === 0,
    ),
  );
}

type Traits = Pick<Crossing, "type" | "typeText" | "sensitive">;

/** Terraform passes sensitivity on by itself. It is declared only where that marks nothing new. */
function traitsOf(use: Use, part: Part): Traits {
  const { context, holder, reference, target } = use;
  if (target.kind === "variable") {
    const { constraint, schema } = variableOf(context.module, target);
    const written = effectiveAttribute(context.module, target, "type");
    // A type in quotes, as Terraform 0.11 had it, is an error that needn't be copied.
    const typeText =
      written && written.attribute.value.kind !== "template"
        ? textOf(written.block, written.attribute.value)
        : undefined;
    return { type: constraint.type, typeText, sensitive: schema.sensitive === true };
  }
  if (part.code !== undefined) return { type: "dynamic", sensitive: false };
  const mayConvert = (): boolean => part.isPicked || acceptsCollection(context, holder, reference);
  const { attribute, of } = part;
  if (target.kind === "local" || target.kind === "module") {
    const { value, sensitive } = staticResult(context, expressionOf(codeFor(target.address, part)));
    const type = typeOf(value);
    const isSecret =
      target.kind === "local"
        ? isPrimitive(type) && sensitive && showsAllItReads(target)
        : !of && attribute !== undefined && hasFlaggedOutput(context, target, attribute, "sensitive");
    return {
      type: isSimple(type) ? type : (mayConvert() && collectionFor(type)) || "dynamic",
      sensitive: isSecret,
    };
  }
  const schema = attribute === undefined ? undefined : attributeSchemaOf(context, target, attribute);
  const sensitive = !of && schema?.sensitive === true && !feedsPlainOutput(context, holder);
  if (!schema || !isSimple(schema.type)) return { type: "dynamic", sensitive };
  if (!of) return { type: schema.type, sensitive };
  return { type: mayConvert() ? [of, schema.type] : "dynamic", sensitive: false };
}

function expressionOf(code: string): Expression {
  return parseExpression(code).expression ?? { kind: "null", start: 0, end: 0 };
}

function descriptionOf({ target, address }: Use, { attribute, of }: Part): string {
  const own = target.kind === "variable" ? attributeOf(target.body, "description")?.value : undefined;
  if (own) return textOf(target, own);
  if (attribute === undefined) return quote(`The value of ${address}.`);
  return quote(`The ${attribute} of ${of ? "each " : ""}${address}.`);
}

/** Terraform evaluates these before any module, or allows only the module's own resources in them. */
export function requireCrossable({ holder, reference, target }: Use): void {
  if (isTrigger(reference))
    stop(
      `${holder.address} has ${target.address} in replace_triggered_by, which works only within a module. Move both or neither.`,
    );
  if (!/^(resource|data|ephemeral|module|local|variable)$/.test(target.kind))
    stop(`${holder.address} uses ${target.address}, which can't be passed to another module.`);
  const [argument] = reference.path;
  const isEarly =
    holder.kind === "terraform" ||
    (holder.kind === "provider" && argument === "for_each") ||
    (holder.kind === "module" && (argument === "source" || argument === "version"));
  if (isEarly) stop(`${holder.address} needs ${target.address} before any module is evaluated.`);
}

export function crossingOf(use: Use): Crossing {
  const part = partOf(use);
  return {
    code: part.code ?? codeFor(use.address, part),
    name: nameFor(use.target, part),
    description: descriptionOf(use, part),
    ...traitsOf(use, part),
    ephemeral: isEphemeral(use.context, use.target, part.attribute),
    edits: part.edits,
  };
}

/** For an item of `depends_on`: a variable or output that holds the block makes its readers wait for it. */
export function dependencyOn({ context, target, address, reference }: Use): Crossing {
  const [step] = stepsAfter(reference);
  // Waiting for all of a module in place of one output could make a cycle.
  const isOutput =
    target.kind === "module" && step?.kind === "member" && !repetitionOf(context.module, target);
  const code = isOutput ? `${address}.${step.name}` : address;
  return {
    code,
    name: isOutput ? `${nounFor(target)}_${step.name}` : nounFor(target),
    description: quote(`${code}, for depends_on.`),
    type: "dynamic",
    sensitive: false,
    ephemeral: isEphemeral(context, target, isOutput ? step.name : undefined),
    edits: (name) => [replace(reference.expression, name)],
  };
}
