// Moves blocks out of a called module into its caller: some of them, or all, which inlines the module.
import { leadingComments, trailingComments } from "../../hcl/comments";
import { insert, replace, type TextEdit } from "../../hcl/edit";
import { attributeOf, blocksOf } from "../../hcl/path";
import { callersOf } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import { hasState } from "../../terraform/moves";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { freeName } from "../operations/append";
import { finishWith, transaction } from "../operations/apply";
import { removeAt } from "../operations/arguments";
import { describeBlocks } from "../operations/delete-blocks";
import { type Change, rewriteBlocks, whyLocked } from "../operations/rewrite";
import type { BlockTarget, Operation } from "../operations/types";
import { Boundary, type Link, wholeReaderOf } from "./boundary";
import { crossingOf, dependencyOn, type Use } from "./crossing";
import { addDependencies, canWait, dependenciesIn, dependencyEdits } from "./dependencies";
import { inlineLocals } from "./inline-locals";
import { inputCode } from "./input-values";
import type { MoveOptions } from "./move-down";
import { appendStateBlocks, followMoves, recordMoves } from "./moves";
import { pathEditsUp, sourceEdits } from "./paths";
import { providersUp } from "./providers";
import {
  addressesIn,
  appendBlocks,
  canRelocate,
  carriedText,
  crossingEdits,
  declarationEdits,
  describeCall,
  linkOf,
  movableIn,
  otherCallers,
  printLocals,
  requirePlain,
  testsNotice,
  useOf,
  usesIn,
} from "./relocation";
import { check, contextIn, inModule, refactoring, removeBlocks, stop } from "./steps";
import { argumentText, isDependency, stepsAfter, textOf, whyShadowed } from "./syntax";

/** Moves blocks of the open module to the module that calls it. */
export function moveOutOfModule(targets: readonly BlockTarget[], options: MoveOptions = {}): Operation {
  return refactoring((context) => {
    const blocks = movableIn(context, targets);
    const calls = callersOf(context.project, context.module);
    const [call, other] = calls;
    if (!call) stop("No module of the project calls this one.");
    if (other)
      stop(`This module is called by ${listed(calls.map(describeCall))}, and each would lose these blocks.`);
    const link = linkOf(contextIn(context, dirOf(call.file)), call.id);
    const notice = blocks.some(({ kind }) => kind === "module")
      ? "Run terraform init before the next plan."
      : undefined;
    return {
      label: `Move ${describeBlocks(blocks)} out of ${call.address}`,
      steps: [...new MoveUp(link, blocks, false).steps(options), finishWith({ select: [], notice })],
    };
  });
}

export interface InlineOptions extends MoveOptions {
  /** Whether to delete the module's Terraform files, if no other call in the project needs them. */
  readonly deleteFiles?: boolean;
}

/** Puts the blocks of a called module in the place of its call. */
export function inlineModule(
  target: BlockTarget,
  { deleteFiles = true, ...options }: InlineOptions = {},
): Operation {
  return refactoring((context) => {
    const link = linkOf(context, target);
    const { call, child } = link;
    const blocks = child.module.blocks.filter((block) => canRelocate(block) || block.kind === "check");
    const stray = child.module.blocks.find(({ kind }) => kind === "unknown" || kind === "import");
    if (stray) stop(`${stray.file} has a block, ${stray.type}, that can't be moved to another module.`);
    for (const block of blocks) {
      check(whyLocked(block));
      requirePlain(child, block);
    }
    const move = new MoveUp(link, blocks, true);
    const isUnused = deleteFiles && otherCallers(link).length === 0;
    const files = new Map(isUnused ? child.module.files.map(({ path }) => [path, null]) : []);
    const validated = child.module.blocks.filter(
      ({ kind, body }) => kind === "variable" && blocksOf(body, "validation").length > 0,
    );
    const notice = [
      validated.length > 0 &&
        `The validation of ${listed(validated.map(({ address }) => address))} is not carried over.`,
      blocks.some(({ kind }) => kind === "module") && "Run terraform init before the next plan.",
    ];
    return {
      label: `Inline ${call.address}`,
      steps: [
        ...move.steps(options),
        () => transaction("", { files }),
        finishWith({
          select: [...move.addresses.values()],
          notice: notice.filter(Boolean).join(" ") || undefined,
        }),
      ],
    };
  });
}

/**
 * Each variable and output that the caller now needs becomes a local there first. Those that add nothing
 * are then replaced by their values.
 */
class MoveUp {
  readonly addresses: ReadonlyMap<Block, string>;
  /** Outputs whose value the caller now has itself. */
  private readonly leavingOutputs: ReadonlySet<Block>;
  private readonly boundary: Boundary;
  /** The address of the local for a variable, an output or the whole call. */
  private readonly locals = new Map<Block, string>();
  private readonly entries: string[] = [];

  constructor(
    private readonly link: Link,
    private readonly blocks: readonly Block[],
    private readonly inlines: boolean,
  ) {
    this.addresses = addressesIn(link.parent.module, blocks, `${link.call.name}_`);
    this.leavingOutputs = new Set(
      link.child.module.blocks.filter(
        (block) => block.kind === "output" && (inlines || this.onlyPassesOn(block)),
      ),
    );
    this.boundary = new Boundary(link, this.leavingOutputs);
  }

  private onlyPassesOn(output: Block): boolean {
    const { child } = this.link;
    const uses = usesIn(child, output, this.addresses);
    return (
      uses.length > 0 &&
      uses.every(({ target, reference }) => this.addresses.has(target) && reference.path[0] === "value") &&
      !child.module.overrides.has(output.address) &&
      !wholeReaderOf(this.link)
    );
  }

  steps({ moved = true }: MoveOptions): Operation[] {
    const { link, blocks, addresses, inlines } = this;
    const { parent, call, child } = link;
    const carried = carriedText(
      child.module,
      new Map(blocks.map((block) => [block, this.movedEdits(block)])),
      { all: inlines },
    );
    const inParent = parent.module.blocks.flatMap((block): Change[] =>
      inlines && block === call ? [] : [[block, this.callerEdits(block)]],
    );
    const staying = inlines
      ? []
      : child.module.blocks.filter((block) => !addresses.has(block) && !this.leavingOutputs.has(block));
    const inChild = staying.map((block): Change => [block, this.stayingEdits(block)]);
    const unused = inlines ? [] : this.unusedVariables(staying);
    const moves = blocks
      .filter(hasState)
      .map((block) => ({ from: `${call.address}.${block.address}`, to: addresses.get(block) ?? "" }));
    const awaited = dependenciesIn(call).map((each) => textOf(call, each.expression));
    const text = [...(this.entries.length > 0 ? [printLocals(this.entries)] : []), carried.text]
      .filter(Boolean)
      .join("\n\n");
    const gone = [...blocks, ...this.leavingOutputs, ...unused];
    return [
      rewriteBlocks([...inParent, ...inChild, ...(inlines ? [] : carried.leftovers)]),
      inModule(
        parent.module.dir,
        followMoves(moves),
        ...(text === "" ? [] : [appendBlocks(inlines ? commentsOf(call) + text : text, call.file)]),
        ...(inlines ? [removeBlocks([call.id])] : unused.map(({ name }) => removeAt(call.id, [name]))),
        ...blocks.filter(canWait).map((block) => addDependencies(addresses.get(block) ?? "", awaited)),
      ),
      ...(inlines ? [] : [inModule(child.module.dir, removeBlocks(gone.map(({ id }) => id)))]),
      ...providersUp(link, addresses),
      ...this.boundary.steps(),
      inModule(
        parent.module.dir,
        inlineLocals([...this.locals.values()]),
        ...(inlines ? this.history() : []),
        ...(moved ? [recordMoves(moves)] : []),
      ),
      finishWith({ notice: testsNotice(inlines ? parent : child, inlines ? [call] : blocks) }),
    ];
  }

  /** The module's own `moved` and `removed` blocks still hold for a state that hasn't caught up with them. */
  private history(): Operation[] {
    const { call, child } = this.link;
    return (["moved", "removed"] as const).map((kind) => {
      const texts = child.module.blocks
        .filter((block) => block.kind === kind)
        .map((block) => {
          const edits = block.references.flatMap(({ role, span }) =>
            role === "address" ? [insert(span.start, `${call.address}.`)] : [],
          );
          return carriedText(child.module, new Map([[block, edits]])).text;
        });
      return appendStateBlocks(kind, texts);
    });
  }

  private unusedVariables(staying: readonly Block[]): Block[] {
    const isRead = (variable: Block): boolean =>
      staying.some(
        (block) => block !== variable && block.references.some(({ address }) => address === variable.address),
      );
    return [...this.locals.keys()].filter(
      (block) =>
        block.kind === "variable" &&
        !isRead(block) &&
        !this.boundary.reused.has(block) &&
        blocksOf(block.body, "validation").length === 0,
    );
  }

  /** For a block or an output whose text goes to the caller. */
  private movedEdits(block: Block): TextEdit[] {
    const { link, addresses, boundary } = this;
    const values = usesIn(link.child, block, addresses).flatMap((use) => {
      const { target, reference, address } = use;
      if (isDependency(reference)) return [];
      if (addresses.has(target)) return address === target.address ? [] : [replace(reference.span, address)];
      return target.kind === "variable"
        ? [this.readLocal(use, target, reference.span.end)]
        : crossingEdits(use, (each) => boundary.output(each));
    });
    const dependencies = dependencyEdits(block, (reference) => {
      const use = useOf(link.child, block, reference, addresses);
      if (!use) return undefined;
      if (addresses.has(use.target)) return use.address === use.target.address ? undefined : [use.address];
      return [
        use.target.kind === "variable" ? this.localFor(use.target) : boundary.output(dependencyOn(use)),
      ];
    });
    return [
      ...declarationEdits(block, addresses.get(block) ?? block.address),
      ...values,
      ...dependencies,
      ...pathEditsUp(link, block),
      ...sourceEdits(block, link.parent.module.dir),
    ];
  }

  private stayingEdits(block: Block): TextEdit[] {
    const { link, addresses, boundary } = this;
    const values = usesIn(link.child, block, addresses).flatMap((use) =>
      addresses.has(use.target) && !isDependency(use.reference)
        ? crossingEdits(use, (each) => boundary.input(each))
        : [],
    );
    const dependencies = dependencyEdits(block, (reference) => {
      const use = useOf(link.child, block, reference, addresses);
      return use && addresses.has(use.target) ? [boundary.input(dependencyOn(use))] : undefined;
    });
    return [...values, ...dependencies];
  }

  private leavingOutputOf({ reference }: Use): { output: Block; end: number } | undefined {
    const [step] = stepsAfter(reference);
    const output =
      step?.kind === "member" ? this.link.child.module.byAddress.get(`output.${step.name}`) : undefined;
    return step && output && this.leavingOutputs.has(output) ? { output, end: step.end } : undefined;
  }

  private callerEdits(block: Block): TextEdit[] {
    const { parent, call } = this.link;
    const values = usesIn(parent, block, new Map()).flatMap((use) => {
      if (use.target !== call || isDependency(use.reference)) return [];
      const read = this.leavingOutputOf(use);
      if (read) return [this.readLocal(use, read.output, read.end)];
      return this.inlines ? [this.readLocal(use, call, use.reference.span.end)] : [];
    });
    const dependencies = dependencyEdits(block, (reference) => {
      const use = useOf(parent, block, reference, new Map());
      if (use?.target !== call) return undefined;
      const read = this.leavingOutputOf(use);
      if (read) return [this.localFor(read.output)];
      if (!this.inlines && stepsAfter(reference).length > 0) return undefined;
      const moved = this.blocks.filter(canWait).map((each) => this.addresses.get(each) ?? "");
      return this.inlines ? moved : [call.address, ...moved];
    });
    return [...values, ...dependencies];
  }

  private readLocal({ holder, reference }: Use, source: Block, end: number): TextEdit {
    const address = this.localFor(source);
    check(whyShadowed(holder, reference.expression, address));
    return replace({ start: reference.span.start, end }, address);
  }

  private localFor(source: Block): string {
    const { parent, call } = this.link;
    const known = this.locals.get(source);
    if (known !== undefined) return known;
    const taken = new Set([...this.addresses.values(), ...this.locals.values()]);
    const wanted =
      source === call || source.name.startsWith(call.name) ? source.name : `${call.name}_${source.name}`;
    const name = freeName(parent.module, "local", "", wanted, taken);
    this.locals.set(source, `local.${name}`);
    const argument = source.kind === "variable" ? attributeOf(call.body, source.name) : undefined;
    const above = (argument ? leadingComments(call.segment, argument) : []).map(
      (each) => `${textOf(call, each)}\n`,
    );
    const beside = (argument ? trailingComments(call.segment.text, argument) : []).map(
      (each) => ` ${textOf(call, each)}`,
    );
    const code = this.codeFor(source);
    this.entries.push(`${above.join("")}${name} = ${code}${beside.join("")}`);
    return `local.${name}`;
  }

  private codeFor(source: Block): string {
    const { call, child } = this.link;
    if (source === call)
      return `{\n${[...this.leavingOutputs].map((output) => `${output.name} = ${this.localFor(output)}\n`).join("")}}`;
    if (source.kind === "variable") {
      const edits = this.callerEdits(call);
      return inputCode(this.link, source, (expression) => textOf(call, expression, edits));
    }
    const value = attributeOf(source.body, "value")?.value;
    const extra = attributeOf(source.body, "depends_on") ?? blocksOf(source.body, "precondition")[0];
    if (!value || extra || child.module.overrides.has(source.address))
      stop(`${source.address} of ${call.address} has more to it than its value, which a local can't keep.`);
    const code = textOf(source, value, this.movedEdits(source));
    const isMarked = usesIn(child, source, this.addresses).some(
      (use) => use.reference.whole && use.reference.path.length === 1 && crossingOf(use).sensitive,
    );
    return argumentText(source, "sensitive") === "true" && !isMarked ? `sensitive(${code})` : code;
  }
}

/** The comments above a call, to head the blocks that take its place. */
function commentsOf(call: Block): string {
  return leadingComments(call.segment, call.syntax)
    .map((each) => `${textOf(call, each)}\n`)
    .join("");
}
