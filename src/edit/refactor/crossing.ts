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
import type { Block } from "../../terraform/types";
import { isPrimitive } from "../../terraform/values/cty";
import { typeOf } from "../../terraform/values/value";
import type { EditContext } from "../operations/types";
import { codeFor, type Part, partOf, type Use } from "./parts";
import {
  acceptsCollection,
  attributeSchemaOf,
  collectionFor,
  isSimple,
  repetitionOf,
  staticResult,
} from "./static-types";
import { stop } from "./steps";
import { isTrigger, stepsAfter, textOf } from "./syntax";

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
