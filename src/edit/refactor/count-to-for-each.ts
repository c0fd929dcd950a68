// Turns `count` into `for_each`, so that instances are known by key and not by position.
import { type Expression, isWithin } from "../../hcl/ast";
import { insert, replace, type TextEdit } from "../../hcl/edit";
import { literalValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { attributeOf, blocksOf } from "../../hcl/path";
import { literal, printKey, quote } from "../../hcl/print";
import { unwrap } from "../../hcl/walk";
import { hasState } from "../../terraform/moves";
import type { Block, Reference } from "../../terraform/types";
import { finishWith } from "../operations/apply";
import { runsOnDestroy } from "../operations/extract-variable";
import { type Change, findEditable, rewriteBlocks } from "../operations/rewrite";
import type { BlockTarget, Operation } from "../operations/types";
import { type NamedInputs, settingsOf } from "./environments";
import { type Keys, keysOfList } from "./instance-keys";
import type { MoveOptions } from "./move-down";
import { followInViews, namingsOf, recordMoves } from "./moves";
import { requirePlain, requireReadable, testsNotice } from "./relocation";
import { accepted, check, refactoring, stop } from "./steps";
import {
  asOperand,
  isDependency,
  isTrigger,
  readsOf,
  stepsAfter,
  surroundingsOf,
  textOf,
  whyShadowed,
} from "./syntax";

export interface ForEachOptions extends MoveOptions {
  readonly environments?: readonly NamedInputs[];
  /** One for each instance, where `count` is a number. */
  readonly keys?: readonly string[] | undefined;
}

/** `count` as a number or the length of a list, either of which may stand under a condition. */
export type CountShape = { readonly condition: string | undefined } & (
  | { readonly kind: "number"; readonly length: number }
  | { readonly kind: "list"; readonly list: Expression }
);

function negated(block: Block, condition: Expression): string {
  return condition.kind === "unary"
    ? textOf(block, condition.operand)
    : `!${asOperand(condition, textOf(block, condition))}`;
}

export function countShapeOf(block: Block): CountShape | undefined {
  const count = attributeOf(block.body, "count")?.value;
  let value = count && unwrap(count);
  let condition: string | undefined;
  if (
    value?.kind === "conditional" &&
    [value.whenTrue, value.whenFalse].some((each) => literalValue(each) === 0)
  ) {
    const isNegated = literalValue(value.whenTrue) === 0;
    condition = isNegated ? negated(block, value.condition) : textOf(block, value.condition);
    // Its line ends may have stood within the parentheses around the whole count.
    if (parseExpression(`{ a = ${condition} }`).error) condition = `(${condition})`;
    value = unwrap(isNegated ? value.whenFalse : value.whenTrue);
  }
  const length = Number(literalValue(value) ?? Number.NaN);
  if (Number.isInteger(length) && length > 0) return { kind: "number", length, condition };
  const list = value?.kind === "call" && value.name === "length" ? value.args[0] : undefined;
  return list && { kind: "list", list, condition };
}

export function countToForEach(target: BlockTarget, options: ForEachOptions = {}): Operation {
  return refactoring((context) => {
    const { project, module } = context;
    const block = accepted(findEditable(context, target));
    const count = attributeOf(block.body, "count");
    if (!count) stop(`${block.address} has no count.`);
    requireReadable(context);
    requirePlain(context, block);
    const shape =
      countShapeOf(block) ??
      stop(
        "Its count is neither a number nor the length of a list, so nothing says what the keys should be.",
      );
    const settings = settingsOf(context, options.environments);
    const isSensitive = settings.some(({ instance }) => instance.expansionOf(block.address).marks?.sensitive);
    if (isSensitive) stop("Its count rests on a sensitive value, which Terraform doesn't allow in for_each.");
    const keys =
      shape.kind === "number"
        ? { byIndex: givenKeys(options.keys ?? [], shape.length) }
        : keysOfList(settings, block, shape.list);
    const rewriter = new Rewriter(block, shape, keys);
    const changes = module.blocks.map(
      (holder): Change => [
        holder,
        holder.references.flatMap((each) =>
          each.address === block.address && each.role === "value"
            ? rewriter.referenceEdits(holder, each)
            : [],
        ),
      ],
    );
    const imports = namingsOf(project, module, block.address).map(({ holder, reference, span }): Change => {
      const step = stepsAfter({ ...reference, span })[0];
      if (holder.kind !== "import" || step?.kind !== "index") return [holder, []];
      const index = literalValue(step.key);
      if (typeof index !== "number")
        stop(`An import block in ${holder.file} computes an index of ${block.address}. Remove it first.`);
      return [holder, [replace({ start: span.end, end: step.end }, `[${rewriter.keyAt(holder, index)}]`)]];
    });
    const moves = keys.byIndex.map((key, index) => ({
      from: `${block.address}[${index}]`,
      to: `${block.address}[${quote(key)}]`,
    }));
    const { code, edits } = rewriter.forEach();
    return {
      label: `Turn the count of ${block.address} into for_each`,
      steps: [
        rewriteBlocks([...changes, ...imports, [block, [replace(count, `for_each = ${code}`), ...edits]]]),
        followInViews(moves),
        ...(options.moved !== false && hasState(block) ? [recordMoves(moves)] : []),
        finishWith({ select: [block.address], notice: testsNotice(context, [block]) }),
      ],
    };
  });
}

function givenKeys(keys: readonly string[], length: number): readonly string[] {
  if (keys.length !== length || keys.includes(""))
    stop(`Give ${length === 1 ? "one key" : `${length} keys, one for each instance`}.`);
  const twice = keys.find((key, index) => keys.indexOf(key) !== index);
  return twice === undefined ? keys : stop(`The key ${quote(twice)} is given twice.`);
}

function isReadOnDestroy(block: Block, read: Expression): boolean {
  return ["provisioner", "connection"].some((type) =>
    blocksOf(block.body, type).some(
      (each, position) => isWithin(read, each) && runsOnDestroy(block, [type, position]),
    ),
  );
}

class Rewriter {
  /** The list that was counted, as an operand. */
  private readonly list: string | undefined;

  constructor(
    private readonly block: Block,
    private readonly shape: CountShape,
    private readonly keys: Keys,
  ) {
    this.list = shape.kind === "list" ? asOperand(shape.list, textOf(block, shape.list)) : undefined;
  }

  /** `list[count.index]` or `element(list, count.index)`, if that is what a use of the index stands in. */
  private elementAround(index: Expression): Expression | undefined {
    const { block, shape } = this;
    const [parent] = surroundingsOf(block, index).ancestors;
    const [collection, key] =
      parent?.kind === "index"
        ? [parent.target, parent.key]
        : parent?.kind === "call" && parent.name === "element"
          ? parent.args
          : [];
    const isList =
      shape.kind === "list" && collection && textOf(block, collection) === textOf(block, shape.list);
    return isList && key === index ? parent : undefined;
  }

  /** The value of `for_each`, and the edits of the block's own `count.index`. */
  forEach(): { code: string; edits: TextEdit[] } {
    const { block, list, keys } = this;
    const { condition } = this.shape;
    const reads = readsOf(block, "count.index").map((index) => ({
      index,
      element: this.elementAround(index),
    }));
    const trigger = block.references.find(
      (each) => isTrigger(each) && reads.some(({ index }) => isWithin(index, each.expression)),
    );
    if (trigger)
      stop(
        `Its replace_triggered_by picks ${trigger.address} by count.index, and there only each.key could take its place.`,
      );
    for (const { index } of reads) check(whyShadowed(block, index, "each.value"));
    // Whole objects under a condition would have to be of one type, and whole resources may be sensitive.
    const keepsIndex =
      reads.some(({ element }) => !element) ||
      (keys.attribute !== undefined && (condition !== undefined || !keys.arePlain));
    const edits = reads.map(({ index, element }) =>
      element && (!keepsIndex || keys.attribute === undefined)
        ? replace(element, keepsIndex ? "each.key" : "each.value")
        : replace(index, "each.value"),
    );
    if (reads.some(({ index }) => isReadOnDestroy(block, index)))
      stop("A provisioner that runs on destruction reads count.index, and may not read each.value.");
    const key = keys.attribute === undefined ? "item" : `item.${keys.attribute}`;
    const [code, none] = !keepsIndex
      ? keys.attribute === undefined
        ? [`toset(${list ?? literal(keys.byIndex).source})`, "toset([])"]
        : [`{ for item in ${list} : ${key} => item }`, "{}"]
      : list === undefined
        ? [`{ ${keys.byIndex.map((each, index) => `${printKey(each)} = ${index}`).join(", ")} }`, "{}"]
        : [`{ for index, item in ${list} : ${key} => index }`, "{}"];
    return { code: condition === undefined ? code : `${condition} ? ${code} : ${none}`, edits };
  }

  keyAt(holder: Block, index: number): string {
    const key = this.keys.byIndex[index];
    return key === undefined
      ? stop(`${holder.address} reads ${this.block.address}[${index}], which no environment has.`)
      : quote(key);
  }

  referenceEdits(holder: Block, reference: Reference): TextEdit[] {
    const { span } = reference;
    const [step] = stepsAfter(reference);
    const isStatic = isDependency(reference) || isTrigger(reference);
    const [parent] = surroundingsOf(holder, reference.expression).ancestors;
    if (!step && (isStatic || (parent?.kind === "call" && parent.name === "length"))) return [];
    const index = step?.kind === "index" ? literalValue(step.key) : undefined;
    if (step && typeof index === "number")
      return [replace({ start: span.end, end: step.end }, `[${this.keyAt(holder, index)}]`)];
    if (isStatic)
      stop(
        `${holder.address} has ${this.block.address} in replace_triggered_by with an index that can't become a key there.`,
      );
    const { list = literal(this.keys.byIndex).source } = this;
    check(whyShadowed(holder, reference.expression, `${list} ${this.shape.condition ?? ""}`));
    const attribute = this.keys.attribute === undefined ? "" : `.${this.keys.attribute}`;
    if (step?.kind === "index")
      return [insert(step.key.start, `${list}[`), insert(step.key.end, `]${attribute}`)];
    return this.inOrder(reference, attribute === "" ? list : `${list}[*]${attribute}`);
  }

  /** All the instances as a list again. `values` would sort them by key, and so change their order. */
  private inOrder(reference: Reference, keyList: string): TextEdit[] {
    const { address } = this.block;
    const { span } = reference;
    const { byIndex } = this.keys;
    const [splat, member] = stepsAfter(reference);
    const attribute =
      splat?.kind === "splat" && member?.kind === "member" && splat.each === member ? member.name : undefined;
    const read = { start: span.start, end: (attribute === undefined ? span : (splat ?? span)).end };
    const isSorted =
      this.list === undefined &&
      byIndex.every((key, index) => index === 0 || (byIndex[index - 1] ?? "") < key);
    if (isSorted)
      return [
        replace(
          read,
          attribute === undefined ? `values(${address})` : `[for item in ${address} : item.${attribute}]`,
        ),
      ];
    const { condition } = this.shape;
    const keys = condition === undefined ? keyList : `(${condition} ? ${keyList} : [])`;
    return [
      replace(
        read,
        `[for key in ${keys} : ${address}[key]${attribute === undefined ? "" : `.${attribute}`}]`,
      ),
    ];
  }
}
