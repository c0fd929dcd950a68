// Inlining a call with `count` or `for_each`: each block takes over the call's repetition, and each value becomes a collection.
import { type Expression, isWithin } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { attributeOf } from "../../hcl/path";
import { quote } from "../../hcl/print";
import { childrenOf } from "../../hcl/walk";
import { stringValue } from "../../hcl/literal";
import { iterationsOf } from "../../terraform/preview/expansion";
import type { Block } from "../../terraform/types";
import type { Link } from "./boundary";
import { countShapeOf } from "./count-to-for-each";
import type { Use } from "./parts";
import { canWait, feedsCall } from "./dependencies";
import { describeSetting, type Setting } from "./environments";
import { staysVariable } from "./input-values";
import { repetitionOf } from "./static-types";
import { check, stop } from "./steps";
import { asOperand, readsOf, stepsAfter, textOf, walkBody, whyShadowed } from "./syntax";

export class RepeatedCall {
  /** There is one instance or none, so blocks that repeat by themselves keep their keys. */
  private readonly isSwitch: boolean;
  /** The names of the loop variables, in a local that has a value for each instance. */
  private readonly key: string;
  private readonly item: string;
  private readonly shared = new Map<Block, boolean>();

  /** `local` is the address of the local that holds the value of `argument`. */
  constructor(
    private readonly link: Link,
    readonly argument: "count" | "for_each",
    private readonly local: () => string,
    private readonly settings: readonly Setting[],
  ) {
    const { call, child } = link;
    const shape = countShapeOf(call);
    this.isSwitch = shape?.kind === "number" && shape.length === 1;
    const bound = new Set<string>();
    for (const { body } of [call, ...child.module.blocks])
      walkBody(body, (_, names) => names.forEach((name) => bound.add(name)));
    // The conversions of inputs have loops of their own over `key` and `item`.
    const free = (name: string): string => (bound.has(name) ? free(`${name}_`) : name);
    this.key = free(argument === "count" ? "index" : "each_key");
    this.item = free("each_value");
    for (const block of child.module.blocks) {
      const own = canWait(block) && repetitionOf(child.module, block);
      if (block.kind === "check")
        stop(`${call.address} has ${argument}, and ${block.address} in it can't repeat.`);
      if (own && (!this.isSwitch || own === "enabled"))
        stop(
          `${call.address} has ${argument} and ${block.address} in it has ${own}. One block can't have both.`,
        );
    }
    if (settings.some(({ instance }) => instance.expansionOf(call.address).marks?.sensitive))
      stop(
        `The ${argument} of ${call.address} rests on a sensitive value, which every value in it would then be too.`,
      );
  }

  /** The keys of the instances in every environment, as they stand in an address. */
  keys(): string[] {
    const { call } = this.link;
    const shape = countShapeOf(call);
    if (shape?.kind === "number") return Array.from({ length: shape.length }, (_, index) => `[${index}]`);
    const known = this.settings.flatMap((setting) => {
      const expansion = setting.instance.expansionOf(call.address);
      const lacksVariable = expansion.marks?.missing.some(({ kind }) => kind === "variable");
      if (expansion.kind === "unknown" && setting.environment.isOptional && lacksVariable) return [];
      if (expansion.kind === "unknown" || expansion.marks?.assumed.length)
        stop(
          `${describeSetting(setting)} doesn't settle the keys of ${call.address}, which its moved blocks need. ${expansion.kind === "unknown" ? expansion.reason : "They rest on an assumed value."}`,
        );
      return [iterationsOf(expansion).map(({ key }) => `[${typeof key === "string" ? quote(key) : key}]`)];
    });
    if (known.length === 0)
      stop(`No environment settles the keys of ${call.address}, which its moved blocks need.`);
    return [...new Set(known.flat())];
  }

  takesKey(block: Block): boolean {
    return canWait(block) && !repetitionOf(this.link.child.module, block);
  }

  /** How a block or a value of the module names the instance that it belongs to. */
  keyIn(holder: Block): string {
    if (!canWait(holder)) return this.key;
    return !this.takesKey(holder) ? "0" : this.argument === "count" ? "count.index" : "each.key";
  }

  /** What follows a block's or a local's address, in a reference from within the module. */
  indexFor({ holder, reference, target }: Use): string {
    if (canWait(target) ? !this.takesKey(target) : this.isShared(target)) return "";
    if (this.isSwitch && canWait(target)) return "[0]";
    if (target.kind === "module" && feedsCall(this.link.child.module, holder, target))
      stop(`${holder.address} and ${target.address} feed each other, which is a cycle once they repeat.`);
    check(whyShadowed(holder, reference.expression, this.keyIn(holder)));
    return `[${this.keyIn(holder)}]`;
  }

  /** Whether a variable or a local is the same in every instance, and can't fail where there is none. */
  isShared(block: Block): boolean {
    const { parent, call, child } = this.link;
    const known = this.shared.get(block);
    if (known !== undefined) return known;
    this.shared.set(block, false);
    const isInput = block.kind === "variable";
    const value = attributeOf(isInput ? call.body : block.body, isInput ? block.name : "value")?.value;
    const isSafe = (part: Expression): boolean => {
      if (part.kind === "template") return stringValue(part) !== undefined;
      if (/^(null|bool|number|tuple|object|parens)$/.test(part.kind)) return childrenOf(part).every(isSafe);
      const reference = (isInput ? call : block).references.find(({ expression }) => expression === part);
      const target = reference && (isInput ? parent : child).module.byAddress.get(reference.address);
      if (!target) return false;
      const steps = stepsAfter(reference);
      if (!canWait(target)) return steps.length === 0 && (isInput || this.isShared(target));
      return (
        isInput && !repetitionOf(parent.module, target) && steps.length === 1 && steps[0]?.kind === "member"
      );
    };
    const isShared =
      block.kind !== "output" && (!value || isSafe(value) || (isInput && staysVariable(this.link, block)));
    this.shared.set(block, isShared);
    return isShared;
  }

  /** A value for each instance. */
  collect(code: string): string {
    const value = /\n[ \t]*[\w-]+$/.test(code) ? `${code}\n` : code;
    if (this.argument === "count") return `[for ${this.key} in range(${this.local()}) : ${value}]`;
    return `{ for ${this.key}, ${this.item} in ${this.local()} : ${this.key} => ${value} }`;
  }

  /** Makes the call's arguments read their instance as `holder` does. */
  argumentEdits(holder: Block): TextEdit[] {
    const { call } = this.link;
    const keys = [...readsOf(call, "count.index"), ...readsOf(call, "each.key")];
    return [
      ...keys.map((read) => replace(read, this.keyIn(holder))),
      ...(canWait(holder) ? [] : readsOf(call, "each.value").map((read) => replace(read, this.item))),
    ];
  }

  /** Adds to a block's edits what makes a local a collection, or a block's own repetition depend on the call's. */
  wrap(block: Block, edits: readonly TextEdit[]): TextEdit[] {
    const own = canWait(block) ? repetitionOf(this.link.child.module, block) : undefined;
    const isCollected = block.kind === "local" && !this.isShared(block);
    const value = own || isCollected ? attributeOf(block.body, own ?? "value")?.value : undefined;
    if (!value) return [...edits];
    const code = textOf(block, value, edits);
    const others = edits.filter((edit) => !isWithin(edit, value));
    const isOn = (): string => `${this.local()} > 0`;
    if (isCollected) return [...others, replace(value, this.collect(code))];
    if (own === "count") return [...others, replace(value, `${isOn()} ? ${asOperand(value, code)} : 0`)];
    if (value.kind === "call" && value.name === "toset")
      return [...others, replace(value, `${isOn()} ? ${code} : toset([])`)];
    const read = block.references.find((each) => each.expression === value && stepsAfter(each).length === 0);
    const source = read && this.link.child.module.byAddress.get(read.address);
    // Another block's instances are none already. A conditional would need both of its results to be of one type.
    if (source && canWait(source) && !this.takesKey(source)) return [...edits];
    return [...others, replace(value, `concat(${this.collect(code)}, [{}])[0]`)];
  }
}
