/** Reads and changes existing resources from the open module: directly, or through a call's outputs and inputs. */
import type { Item } from "../../../cloud/architecture/model/items";
import type { Path } from "../../../hcl/ast";
import { insertItem } from "../../../hcl/edit-body";
import { argumentName, attributeOf, pathStartsWith, pathText, resolvePath, valueAt } from "../../../hcl/path";
import { expression, list } from "../../../hcl/print";
import { keyText } from "../../../terraform/preview/addresses";
import type { ModuleInstance } from "../../../terraform/preview/types";
import { typeSchemaOf } from "../../../terraform/providers/lookup";
import type { Block } from "../../../terraform/types";
import { appendItem, removeAt, setArgument } from "../../operations/arguments";
import { schemaAtPath } from "../../operations/nested-blocks";
import { placeBlock } from "../../operations/placement";
import { rewrite } from "../../operations/rewrite";
import { refuse } from "../../operations/types";
import { outermostCall, outputFor } from "../../suggest/call-outputs";
import { isRepeated } from "../../suggest/reference-code";
import { argumentCode } from "./conventions";
import { CannotWrite, type Draft } from "./draft";
import { type Piece, textOfPiece } from "./snippets";

/** `a.b` as the path `a.0.b`. */
function pathOf(argument: string): Path {
  return argument.split(".").flatMap((step, index) => (index === 0 ? [step] : [0, step]));
}

/** Instances of one block, or a block that the draft has added. */
export class Part {
  private constructor(
    private readonly draft: Draft,
    /** In its own module, without a key. */
    readonly address: string,
    readonly items: readonly Item[],
  ) {}

  /** Those of the items that belong to the first one's block. */
  static of(draft: Draft, items: readonly Item[]): Part | undefined {
    const [first] = items;
    const own = [...new Set(items)].filter((item) => item.configAddress === first?.configAddress);
    return first && new Part(draft, first.block.address, own);
  }

  static added(draft: Draft, address: string): Part {
    return new Part(draft, address, []);
  }

  get isLocal(): boolean {
    return this.items.every(({ module }) => module === this.draft.site.open);
  }

  /** As it is now. */
  get block(): Block | undefined {
    return this.isLocal ? this.draft.context.module.byAddress.get(this.address) : this.items[0]?.block;
  }

  /** An attribute of each instance. A new block that holds this code is repeated if there are several. */
  get(attribute: string): string {
    const [line, index] = this.repetition();
    if (line) return `${this.draft.repeating(`${this.address}[${index}]`, line)}.${attribute}`;
    const [only, another] = this.codes(attribute);
    if (only !== undefined && another === undefined) return only;
    const all = this.all(attribute);
    return this.draft.repeating(`${all}[count.index]`, `count = ${this.items.length}`);
  }

  /** An attribute of the first instance. */
  first(attribute: string): string {
    return this.codes(attribute, 1).join();
  }

  /** An attribute of all instances, as a list. */
  all(attribute: string): string {
    const [line] = this.repetition();
    if (!line) return list(this.codes(attribute).map(expression)).source;
    return `${line.startsWith("count") ? this.address : `values(${this.address})`}[*].${attribute}`;
  }

  get isSingle(): boolean {
    return this.items.length <= 1 && !this.repetition()[0];
  }

  /** Whether the open module can read this attribute. */
  gives(attribute: string): boolean {
    return this.items.every((item) => this.codeFor(item, attribute) !== undefined);
  }

  has(argument: string): boolean {
    const path = pathOf(argument);
    const body = this.block?.body;
    return !!body && !!(resolvePath(body, path) ?? resolvePath(body, [...path, 0]));
  }

  code(argument: string): string | undefined {
    return argumentCode(this.block, ...pathOf(argument));
  }

  set(argument: string, value: Piece): void {
    const code = expression(this.ownCode(value));
    this.requireArgument(pathOf(argument));
    const [address, path] = this.place(pathOf(argument));
    this.draft.apply(setArgument(address, path, code));
  }

  unset(argument: string): void {
    if (!this.has(argument)) return;
    const [address, path] = this.place(pathOf(argument));
    this.draft.apply(removeAt(address, path));
  }

  removeFirst(nestedBlock: string): void {
    if (!this.isLocal) throw this.noInput([nestedBlock]);
    this.draft.apply(removeAt(this.address, [...pathOf(nestedBlock), 0]));
  }

  /** Adds an item to a list, however the list is written. */
  append(argument: string, value: Piece): void {
    const item = this.ownCode(value);
    this.requireArgument(pathOf(argument));
    // Only the call as a whole can wait for something.
    const [address, path] =
      argument === "depends_on" && !this.isLocal
        ? [this.callName().replace(/\[.*/, ""), [argument]]
        : this.place(pathOf(argument));
    const block = this.draft.context.module.byAddress.get(address);
    const old = block && valueAt(block.body, path);
    const code = argumentCode(block, ...path);
    if (code?.split(/[\s,[\]]+/).includes(item)) return;
    const others = code === "null" ? undefined : code;
    this.draft.apply(
      old?.kind === "tuple"
        ? appendItem(address, path, expression(item))
        : setArgument(
            address,
            path,
            expression(others ? `concat(${this.asList(others)}, [${item}])` : `[${item}]`),
          ),
    );
  }

  /** Adds a nested block, in the block itself or in the first of the nested blocks that `parent` names. */
  nest(value: Piece, parent?: string): void {
    const text = this.ownCode(value);
    const type = /^\w+/.exec(text)?.[0] ?? "";
    if (!this.isLocal) throw this.noInput([type]);
    // A policy that is written as a data source is the project's own text, and no lookup.
    if (!/^(aws_iam_policy_document|google_iam_policy)$/.test(this.block?.type ?? "")) this.requireManaged();
    this.requireArgument([...(parent ? [...pathOf(parent), 0] : []), type]);
    const squeezed = (code: string): string => code.replace(/\s+/g, "");
    if (squeezed(this.block?.segment.text ?? "").includes(squeezed(text))) return;
    this.draft.apply((context) =>
      rewrite(context, this.address, "", ({ source, container }) => {
        const place = resolvePath(container.body, parent ? [...pathOf(parent), 0] : []);
        if (!place || !("body" in place) || attributeOf(place.body, type))
          return refuse(`${this.address} has no room for a ${type} block. Edit it as code.`);
        return insertItem(
          source,
          place.kind === "block" ? place.block : container,
          text,
          placeBlock(place.body, type),
        );
      }),
    );
  }

  /** `concat` takes no sets, and a variable or a function may give one. */
  private asList(code: string): string {
    const type = argumentCode(this.draft.context.module.byAddress.get(code), "type");
    return code.startsWith("toset(") || type?.startsWith("set") ? `tolist(${code})` : code;
  }

  /** An existing block can't be made to repeat. */
  private ownCode(value: Piece): string {
    const code = textOfPiece(this.draft, value);
    if (/\[(each\.key|count\.index)\]/.test(code))
      throw new CannotWrite(
        `${this.address} can refer to only one instance there. Connect one instance at a time.`,
      );
    return code;
  }

  /** An older type, or an older provider, may lack what the usual one has. */
  private requireArgument(path: Path): void {
    const { block, draft } = this;
    const isKnown =
      block &&
      this.isLocal &&
      typeSchemaOf(draft.context.project, draft.context.module, block, draft.context.schemas);
    if (isKnown && !schemaAtPath(draft.context, block, path))
      throw new CannotWrite(`In this version of the provider, ${block.type} has no ${argumentName(path)}.`);
  }

  private requireManaged(): void {
    if (this.block?.kind === "data")
      throw new CannotWrite(`${this.address} is only looked up here, so it can't be changed.`);
  }

  /** The line that repeats a new block as this one is repeated, if the part is the whole of its block. */
  private repetition(): [line?: string, index?: string] {
    const { block, draft } = this;
    if (!block || !this.isLocal || !isRepeated(block)) return [];
    if (this.items.length > 0 && draft.site.open.instancesOf(this.address).length > this.items.length)
      return [];
    return attributeOf(block.body, "count")
      ? [`count = length(${this.address})`, "count.index"]
      : [`for_each = ${this.address}`, "each.key"];
  }

  private codeFor({ module, instance }: Item, attribute: string): string | undefined {
    const { site } = this.draft;
    if (!instance) return undefined;
    if (module !== site.open) return outputFor(site.open, instance, attribute);
    if (!instance.placeholder) return `${this.address}${keyText(instance)}.${attribute}`;
    return `${attributeOf(instance.block.body, "count") ? this.address : `values(${this.address})`}[0].${attribute}`;
  }

  private codes(attribute: string, most?: number): string[] {
    if (this.items.length === 0) return [`${this.address}.${attribute}`];
    return this.items.slice(0, most).map((item) => {
      const code = this.codeFor(item, attribute);
      if (code !== undefined) return code;
      throw new CannotWrite(
        `${this.callName()} has no output for the ${attribute} of ${this.address}. Add one, and try again.`,
      );
    });
  }

  private callName(): string {
    const { site } = this.draft;
    const [item] = this.items;
    if (item && !site.contains(item))
      throw new CannotWrite(
        `${item.configAddress} is outside this module. Connect them from the module that calls both.`,
      );
    return (item && outermostCall(site.open, item.module).address) ?? "";
  }

  private noInput(path: Path): CannotWrite {
    return new CannotWrite(
      `${this.callName()} has no input for the ${pathText(path.filter((step) => step !== 0))} of ${this.address}. Add one, and try again.`,
    );
  }

  /** The block of the open module, and the argument in it, that decide an argument of this part. */
  private place(argument: Path): [address: string, path: Path] {
    this.requireManaged();
    let [block, path] = [this.block, argument];
    let module: ModuleInstance = this.items[0]?.module ?? this.draft.site.open;
    while (module !== this.draft.site.open) {
      const wanted = path;
      const inputs = (block?.references ?? []).filter(
        (each) => pathStartsWith(each.path, wanted) && each.address.startsWith("var."),
      );
      const [input] = inputs;
      const isItem = input?.whole && input.path.length > wanted.length;
      if (
        !input ||
        isItem ||
        input.attribute !== undefined ||
        inputs.some(({ address }) => address !== input.address) ||
        !module.call
      )
        throw this.noInput(argument);
      [block] = module.call.parent.layersAt(module.call.address);
      [path, module] = [[input.address.slice("var.".length)], module.call.parent];
    }
    return [block?.address ?? this.address, path];
  }
}
