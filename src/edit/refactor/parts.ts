// The part of a block that a reference reads, which is all that needs to pass through a variable or an output.
import type { Expression } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { literalValue } from "../../hcl/literal";
import { printKey } from "../../hcl/print";
import { childrenOf, walkExpression } from "../../hcl/walk";
import type { Block, Reference } from "../../terraform/types";
import type { EditContext } from "../operations/types";
import { feedsCall } from "./dependencies";
import { attributeSchemaOf, repetitionOf } from "./static-types";
import { stepsAfter, surroundingsOf, textOf } from "./syntax";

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
export interface Part {
  readonly attribute?: string;
  readonly of?: "list" | "map";
  /** The reference picks from the part, and doesn't use it whole. */
  readonly isPicked: boolean;
  readonly edits: (name: string) => TextEdit[];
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

const isGuard = (each: Expression): boolean =>
  each.kind === "call" && (each.name === "try" || each.name === "can");

/** `[for subnet in aws_subnet.a : subnet.id]` needs only the ids. */
function loopPartOf({ context, holder, reference, target, address }: Use): Part | undefined {
  const repetition = repetitionOf(context.module, target);
  if ((repetition !== "count" && repetition !== "for_each") || stepsAfter(reference).length > 0)
    return undefined;
  const [loop, ...outer] = surroundingsOf(holder, reference.expression).ancestors;
  if (loop?.kind !== "for" || loop.collection !== reference.expression) return undefined;
  const reads: Expression[] = [];
  let isGuarded = outer.some(isGuard);
  for (const part of childrenOf(loop).slice(1))
    walkExpression(part, (each, bound) => {
      const root = each.kind === "member" ? each.target : each;
      const isRead = root.kind === "variable" && root.name === loop.valueName && !bound.has(root.name);
      if (isRead) reads.push(each);
      isGuarded ||= isGuard(each);
      return !isRead;
    });
  const [attribute, ...others] = new Set(
    reads.map((each) => (each.kind === "member" ? each.name : undefined)),
  );
  if (attribute === undefined || others.length > 0) return undefined;
  const of = repetition === "count" ? "list" : "map";
  const own = (name: string): TextEdit => replace(reference.span, name);
  if (!isGuarded || isSureToHave(context, target, attribute))
    return {
      attribute,
      of,
      isPicked: true,
      edits: (name) => [own(name), ...reads.map((each) => replace(each, loop.valueName))],
    };
  // Under `try` the attribute may not exist, and each element must then lack it.
  const element = `try({ ${printKey(attribute)} = item.${attribute} }, {})`;
  const code =
    of === "list"
      ? `[for item in ${address} : ${element}]`
      : `{ for key, item in ${address} : key => ${element} }`;
  return { isPicked: true, code, edits: (name) => [own(name)] };
}

function isSureToHave(context: EditContext, target: Block, name: string): boolean {
  if (target.kind !== "module") return attributeSchemaOf(context, target, name) !== undefined;
  const called = context.project.called(target);
  return called.found && called.module.byAddress.has(`output.${name}`);
}

/**
 * Some outputs must be read just as they were: one that the module may not have, and one instance's where the
 * reader feeds that module, since `module.a[*].x` waits for all of it. Such a read may fail, so it passes as a
 * list that is then empty, and the reference fails in its place.
 */
export function partOf(use: Use): Part {
  const { context, holder, reference, target, address } = use;
  const inLoop = loopPartOf(use);
  if (inLoop) return inLoop;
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
  return surroundingsOf(holder, reference.expression).ancestors.some(isGuard);
}

export function codeFor(address: string, { attribute, of }: Part): string {
  if (attribute === undefined) return address;
  if (of === "map") return `{ for key, item in ${address} : key => item.${attribute} }`;
  return `${address}${of ? "[*]" : ""}.${attribute}`;
}
