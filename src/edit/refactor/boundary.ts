// The variables and outputs between a module and its caller.
import type { Item } from "../../hcl/ast";
import type { TextEdit } from "../../hcl/edit";
import { insertItem } from "../../hcl/edit-body";
import { attributeOf } from "../../hcl/path";
import { printBlock } from "../../hcl/print";
import { pushTo } from "../../terraform/cache";
import { RESERVED_INPUTS } from "../../terraform/language/meta-arguments";
import { variableOf } from "../../terraform/language/variables";
import type { Block, BlockKind } from "../../terraform/types";
import { sameType, typeLabel } from "../../terraform/values/cty";
import { appendText, fileFor, freeName } from "../operations/append";
import { placeArgument } from "../operations/placement";
import { rewrite } from "../operations/rewrite";
import type { EditContext, Operation } from "../operations/types";
import { type Crossing, crossingOf, requireCrossable } from "./crossing";
import type { Use } from "./parts";
import { addDependencies } from "./dependencies";
import { check, contextIn, inModule, stop } from "./steps";
import { argumentText, isDependency, stepsAfter, whyShadowed } from "./syntax";

/** A `module` block, the module that holds it, and the module that it calls. */
export interface Link {
  readonly parent: EditContext;
  readonly call: Block;
  readonly child: EditContext;
}

interface Entry {
  readonly name: string;
  crossing: Crossing;
}

const withoutSpaces = (code: string | undefined): string | undefined =>
  code?.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");

/** Whether a variable gives its module just the value that it is given. */
export function passesUnchanged({ module }: EditContext, block: Block, crossing: Crossing): boolean {
  const { constraint, schema, nullable, ephemeral } = variableOf(module, block);
  const typeText = argumentText(block, "type");
  const keepsType =
    constraint.type === "dynamic" ||
    withoutSpaces(typeText) === withoutSpaces(crossing.typeText) ||
    (sameType(constraint.type, crossing.type) && !typeText?.includes("optional"));
  return (
    keepsType &&
    nullable &&
    (crossing.sensitive || !schema.sensitive) &&
    ephemeral === crossing.ephemeral &&
    !module.overrides.has(block.address)
  );
}

/** A block that reads the call as one object, and so would see an output come or go. */
export function wholeReaderOf({ parent, call }: Link): Block | undefined {
  return parent.module.blocks.find(({ references }) =>
    references.some(
      (each) =>
        each.address === call.address &&
        each.role === "value" &&
        !isDependency(each) &&
        stepsAfter(each)[0]?.kind !== "member",
    ),
  );
}

/**
 * A data source that reads a resource directly is not read until that resource is applied. Through a variable or an
 * output it would be, if the value is known sooner, and would look up what doesn't exist yet.
 */
function waitsForTarget({ holder, target, reference: { attribute } }: Use): boolean {
  return (
    holder.kind === "data" &&
    target.kind === "resource" &&
    !/_policy(_document)?$/.test(holder.type) &&
    attribute !== undefined &&
    attributeOf(target.body, attribute) !== undefined
  );
}

export class Boundary {
  private readonly inputs = new Map<string, Entry>();
  private readonly outputs = new Map<string, Entry>();
  private readonly taken = new Set<string>();
  /** The variables and outputs that were there already, and that a moved reference now relies on. */
  readonly reused = new Set<Block>();

  /** What each data source must list in `depends_on`, by its folder and its address there. */
  private readonly awaited = new Map<string, Map<string, string[]>>();

  /** `addresses` are the new ones of the blocks that move. `leaving` are variables and outputs that the refactoring takes away. */
  constructor(
    private readonly link: Link,
    private readonly addresses: ReadonlyMap<Block, string>,
    private readonly leaving: ReadonlySet<Block>,
  ) {}

  /** Makes a reference read its value through a variable, or through an output. */
  cross(use: Use, through: "input" | "output"): TextEdit[] {
    const { holder, reference } = use;
    requireCrossable(use);
    const crossing = crossingOf(use);
    const name = this[through](crossing);
    check(whyShadowed(holder, reference.expression, name));
    if (waitsForTarget(use)) {
      const { dir } = this.link[through === "input" ? "child" : "parent"].module;
      const inDir = this.awaited.get(dir) ?? new Map<string, string[]>();
      pushTo(inDir, this.addresses.get(holder) ?? holder.address, name);
      this.awaited.set(dir, inDir);
    }
    return crossing.edits(name);
  }

  /** The code by which the called module reads a value of its caller. */
  input(crossing: Crossing): string {
    const { call, child } = this.link;
    const existing = this.existing(
      "variable",
      (block) =>
        withoutSpaces(argumentText(call, block.name)) === withoutSpaces(crossing.code) &&
        passesUnchanged(child, block, crossing),
    );
    return `var.${existing ?? this.add(this.inputs, "variable", crossing)}`;
  }

  /** The code by which the caller reads a value of the called module. */
  output(crossing: Crossing): string {
    const existing = this.existing(
      "output",
      (block) =>
        withoutSpaces(argumentText(block, "value")) === withoutSpaces(crossing.code) &&
        (crossing.sensitive || !attributeOf(block.body, "sensitive")) &&
        !attributeOf(block.body, "depends_on"),
    );
    return `${this.link.call.address}.${existing ?? this.add(this.outputs, "output", crossing)}`;
  }

  private existing(kind: BlockKind, fits: (block: Block) => boolean): string | undefined {
    const { module } = this.link.child;
    const block = module.blocks.find(
      (each) =>
        each.kind === kind && !this.leaving.has(each) && !module.overrides.has(each.address) && fits(each),
    );
    if (block) this.reused.add(block);
    return block?.name;
  }

  private add(entries: Map<string, Entry>, kind: "variable" | "output", crossing: Crossing): string {
    const known = entries.get(crossing.code);
    if (known) {
      // One use may take a list where another needs the tuple as it is.
      if (!sameType(known.crossing.type, crossing.type))
        known.crossing = { ...known.crossing, type: "dynamic", typeText: undefined };
      if (!crossing.sensitive) known.crossing = { ...known.crossing, sensitive: false };
      return known.name;
    }
    const isReserved = kind === "variable" && RESERVED_INPUTS.has(crossing.name);
    const wanted = isReserved ? `${crossing.name}_value` : crossing.name;
    const name = freeName(this.link.child.module, kind, "", wanted, this.taken);
    this.taken.add(`${kind === "variable" ? "var" : kind}.${name}`);
    entries.set(crossing.code, { name, crossing });
    return name;
  }

  /** Declares what was asked for, and gives the call its arguments. */
  steps(): Operation[] {
    const { parent, call } = this.link;
    const reader = this.outputs.size > 0 ? wholeReaderOf(this.link) : undefined;
    if (reader)
      stop(`${reader.address} reads ${call.address} as a whole, so a new output would change its value.`);
    const byName = (entries: Map<string, Entry>): Entry[] =>
      [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    const inputs = byName(this.inputs);
    const lines = inputs.map(({ name, crossing }) => `${name} = ${crossing.code}`);
    return [
      ...this.declare("variable", inputs.map(printVariable)),
      ...this.declare("output", byName(this.outputs).map(printOutput)),
      ...(lines.length > 0 ? [inModule(parent.module.dir, addArguments(call.address, lines))] : []),
      ...[...this.awaited].flatMap(([dir, holders]) =>
        [...holders].map(([address, names]) => inModule(dir, addDependencies(address, names))),
      ),
    ];
  }

  private declare(kind: BlockKind, texts: readonly string[]): Operation[] {
    const { dir } = this.link.child.module;
    const append: Operation = (context) => appendText(fileFor(context, kind), texts.join("\n\n"))(context);
    return texts.length > 0 ? [(context) => append(contextIn(context, dir))] : [];
  }
}

function flagsOf({ sensitive, ephemeral }: Crossing): string[] {
  return [...(sensitive ? ["sensitive = true"] : []), ...(ephemeral ? ["ephemeral = true"] : [])];
}

function printVariable({ name, crossing }: Entry): string {
  const type = crossing.typeText ?? typeLabel(crossing.type);
  return printBlock(
    "variable",
    [name],
    [`description = ${crossing.description}`, `type = ${type}`, ...flagsOf(crossing)],
  );
}

function printOutput({ name, crossing }: Entry): string {
  const lines = [`description = ${crossing.description}`, `value = ${crossing.code}`, ...flagsOf(crossing)];
  return printBlock("output", [name], lines);
}

function isInput(item: Item | undefined): boolean {
  return item?.kind === "attribute" && !RESERVED_INPUTS.has(item.name);
}

function addArguments(call: string, lines: readonly string[]): Operation {
  return (context) =>
    rewrite(context, call, "", ({ source, container }) => {
      const point = placeArgument(container.body, "", true);
      return insertItem(source, container, lines.join("\n"), { ...point, gapBefore: !isInput(point.after) });
    });
}
