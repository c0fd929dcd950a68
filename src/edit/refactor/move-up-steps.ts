// The edits that take blocks from a called module to its caller.
import { replace, type TextEdit } from "../../hcl/edit";
import { attributeOf, blocksOf } from "../../hcl/path";
import { expression } from "../../hcl/print";
import { endsInHeredoc } from "../../hcl/walk";
import { hasState } from "../../terraform/moves";
import type { Block, Reference } from "../../terraform/types";
import { fileFor, freeName } from "../operations/append";
import { finishWith } from "../operations/apply";
import { removeAt, setArgument } from "../operations/arguments";
import { type Change, rewriteBlocks } from "../operations/rewrite";
import type { Operation } from "../operations/types";
import { Boundary, type Link, wholeReaderOf } from "./boundary";
import { crossingOf, dependencyOn } from "./crossing";
import type { Use } from "./parts";
import { addDependencies, canWait, dependenciesIn, dependencyEdits, renamedItem } from "./dependencies";
import { type NamedInputs, type Setting, settingsOf } from "./environments";
import { inlineLocals } from "./inline-locals";
import { inputCode, staysVariable } from "./input-values";
import type { MoveOptions } from "./move-down";
import {
  argumentComments,
  closingComments,
  commentsOf,
  conditionsNotice,
  historySteps,
  variableEdits,
} from "./module-parts";
import { followInViews, followRenames, historyOf, type Move, recordMoves } from "./moves";
import { pathEditsUp, sourceEdits } from "./paths";
import { aliasEdits, ownConfigurations, providersUp } from "./providers";
import {
  addressesIn,
  appendBlocks,
  carriedText,
  declarationEdits,
  printLocals,
  testsNotice,
  resolveUse,
  usesIn,
} from "./relocation";
import { RepeatedCall } from "./repeated-call";
import { repetitionOf } from "./static-types";
import { check, inModule, removeBlocks, stop } from "./steps";
import { argumentText, commentsAbove, isDependency, stepsAfter, textOf, whyShadowed } from "./syntax";

/**
 * Each variable and output that the caller now needs becomes a local there first, or a variable. The locals that add
 * nothing are then replaced by their values.
 */
export class MoveUp {
  readonly addresses: ReadonlyMap<Block, string>;
  /** Outputs whose value the caller now has itself. */
  private readonly leavingOutputs: ReadonlySet<Block>;
  private readonly boundary: Boundary;
  private readonly settings: readonly Setting[];
  private readonly repeated: RepeatedCall | undefined;
  /** The caller's address for a variable, an output, the whole call, or the call's `count` or `for_each`. */
  private readonly names = new Map<Block | "repetition", string>();
  private readonly entries: string[] = [];
  /** The variables that stay variables. */
  private readonly variables = new Map<Block, TextEdit[]>();

  constructor(
    private readonly link: Link,
    private readonly blocks: readonly Block[],
    private readonly inlines: boolean,
    environments?: readonly NamedInputs[],
  ) {
    const { parent, call, child } = link;
    const repetition = repetitionOf(parent.module, call);
    if (repetition === "enabled")
      stop(`${call.address} has enabled, which can't be handed on to its blocks.`);
    this.settings = settingsOf(parent, environments);
    this.repeated =
      repetition && new RepeatedCall(link, repetition, () => this.repetitionLocal(repetition), this.settings);
    const inside = `${call.address}${repetition ? "[*]" : ""}.`;
    this.addresses = addressesIn(
      parent.module,
      blocks,
      (block, to) => historyOf(parent.module, { from: inside + block.address, to }).obstacle !== undefined,
      `${call.name}_`,
    );
    this.leavingOutputs = new Set(
      child.module.blocks.filter((block) => block.kind === "output" && (inlines || this.onlyPassesOn(block))),
    );
    this.boundary = new Boundary(link, this.addresses, this.leavingOutputs);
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
    const { link, blocks, addresses, inlines, repeated } = this;
    const { parent, call, child } = link;
    const providers = inlines ? ownConfigurations(link) : new Map<Block, string>();
    const carried = carriedText(
      child.module,
      new Map([
        ...[...providers].map(
          ([block, name]) => [block, [...aliasEdits(child, block, name), ...this.movedEdits(block)]] as const,
        ),
        ...blocks.map((block) => [block, this.movedEdits(block)] as const),
      ]),
      { all: inlines },
    );
    const inParent = parent.module.blocks.flatMap((block): Change[] =>
      inlines && block === call ? [] : [[block, this.callerEdits(block)]],
    );
    const staying = inlines
      ? []
      : child.module.blocks.filter((block) => !addresses.has(block) && !this.leavingOutputs.has(block));
    const inChild = staying.map((block): Change => [block, this.stayingEdits(block)]);
    const repeats = blocks.flatMap((block) =>
      repeated?.takesKey(block)
        ? [
            setArgument(
              this.addressOf(block),
              [repeated.argument],
              expression(this.repetitionLocal(repeated.argument)),
            ),
          ]
        : [],
    );
    const unused = inlines ? [] : this.unusedVariables(staying);
    const keys = !repeated ? [""] : moved ? repeated.keys() : [];
    const moves = keys.flatMap((key) =>
      blocks.filter(hasState).map(
        (block): Move => ({
          from: `${call.address}${key}.${block.address}`,
          to: this.addressOf(block) + (repeated?.takesKey(block) ? key : ""),
        }),
      ),
    );
    const renames = blocks.map((block) => ({
      from: `${call.address}.${block.address}`,
      to: this.addressOf(block),
      takesKey: repeated?.takesKey(block) ?? false,
    }));
    const awaited = dependenciesIn(call).map((each) => textOf(call, each.expression));
    const variables = child.module.blocks.flatMap((block) => this.variableText(block) ?? []).join("\n\n");
    const parts = [
      this.entries.length > 0 ? printLocals(this.entries) : "",
      carried.text,
      ...(inlines ? closingComments(link) : []),
    ];
    const body = parts.filter(Boolean).join("\n\n");
    const heading = inlines ? commentsOf(call, `${body}\n${variables}`) : "";
    // Without a blank line the comments would belong to the locals, and go if those are all replaced by their values.
    const text = heading + (heading !== "" && this.entries.length > 0 ? "\n" : "") + body;
    const gone = [...blocks, ...this.leavingOutputs, ...unused];
    return [
      rewriteBlocks([...inParent, ...inChild, ...(inlines ? [] : carried.leftovers)]),
      inModule(
        parent.module.dir,
        followRenames(renames),
        followInViews(moves),
        ...(text === "" ? [] : [appendBlocks(text.trimEnd(), call.file)]),
        ...(variables === "" ? [] : [appendBlocks(variables, fileFor(parent, "variable"))]),
        ...(inlines ? [removeBlocks([call.id])] : unused.map(({ name }) => removeAt(call.id, [name]))),
        ...repeats,
        ...blocks.filter(canWait).map((block) => addDependencies(this.addressOf(block), awaited)),
      ),
      ...providersUp(link, addresses, providers),
      // A file that gets a new variable or output is not left blank in between, and so keeps its form.
      ...this.boundary.steps(),
      ...(inlines ? [] : [inModule(child.module.dir, removeBlocks(gone.map(({ id }) => id)))]),
      inModule(
        parent.module.dir,
        inlineLocals([...this.names.values()].filter((address) => address.startsWith("local."))),
        ...(inlines ? historySteps(link, keys) : []),
        ...(moved ? [recordMoves(moves)] : []),
      ),
      finishWith({ notice: testsNotice(inlines ? parent : child, inlines ? [call] : blocks) }),
      finishWith({ notice: inlines ? conditionsNotice(link, this.variables) : undefined }),
    ];
  }

  private addressOf(block: Block): string {
    return this.addresses.get(block) ?? block.address;
  }

  private unusedVariables(staying: readonly Block[]): Block[] {
    const isRead = (variable: Block): boolean =>
      staying.some(
        (block) => block !== variable && block.references.some(({ address }) => address === variable.address),
      );
    return staying.filter(
      (block) =>
        block.kind === "variable" &&
        this.names.has(block) &&
        !isRead(block) &&
        !this.boundary.reused.has(block) &&
        blocksOf(block.body, "validation").length === 0,
    );
  }

  /** For a block or an output whose text goes to the caller. */
  private movedEdits(block: Block): TextEdit[] {
    const { link, addresses, boundary, repeated } = this;
    const values = usesIn(link.child, block, addresses).flatMap((use) => {
      const { target, reference, address } = use;
      if (isDependency(reference)) return [];
      if (target.kind === "variable") return [this.readVariable(use)];
      if (!addresses.has(target)) return boundary.cross(use, "output");
      const code = address + (repeated?.indexFor(use) ?? "");
      return code === target.address ? [] : [replace(reference.span, code)];
    });
    const edits = [
      ...declarationEdits(block, this.addressOf(block)),
      ...values,
      ...dependencyEdits(block, (reference) => this.movedDependency(block, reference)),
      ...pathEditsUp(link, block),
      ...sourceEdits(block, link.parent.module.dir),
    ];
    return repeated?.wrap(block, edits) ?? edits;
  }

  private movedDependency(block: Block, reference: Reference): string[] | undefined {
    const use = resolveUse(this.link.child, block, reference, this.addresses);
    if (!use) return undefined;
    if (use.target.kind === "variable") return [this.nameFor(use.target)];
    if (!this.addresses.has(use.target)) return [this.boundary.output(dependencyOn(use))];
    if (this.repeated?.takesKey(use.target)) return [use.address];
    return use.address === use.target.address ? undefined : renamedItem(block, reference, use.address);
  }

  private readVariable(use: Use): TextEdit {
    const { repeated, link } = this;
    const { holder, reference, target } = use;
    const isOwn = repeated && !repeated.isShared(target);
    // What an instance is given reads best in its place: `each.value.name`.
    const code = isOwn && !argumentComments(this.link, target).join("") ? this.inputCode(target, holder) : "";
    const isShort =
      /^(to\w+\()?(each|count|each_key|each_value|index)\b[\w.-]*\)?$/.test(code) &&
      !staysVariable(link, target);
    const name = isShort ? code : this.nameFor(target) + (repeated?.indexFor(use) ?? "");
    check(whyShadowed(holder, reference.expression, name));
    return replace(reference.span, name);
  }

  private inputCode(variable: Block, holder: Block): string {
    const { link, repeated } = this;
    const edits = [...this.callerEdits(link.call, variable.name), ...(repeated?.argumentEdits(holder) ?? [])];
    return inputCode(link, variable, edits, this.settings);
  }

  private stayingEdits(block: Block): TextEdit[] {
    const { link, addresses, boundary } = this;
    const values = usesIn(link.child, block, addresses).flatMap((use) =>
      addresses.has(use.target) && !isDependency(use.reference) ? boundary.cross(use, "input") : [],
    );
    const dependencies = dependencyEdits(block, (reference) => {
      const use = resolveUse(link.child, block, reference, addresses);
      return use && addresses.has(use.target) ? [boundary.input(dependencyOn(use))] : undefined;
    });
    return [...values, ...dependencies];
  }

  /** The output that a reference to the call reads, if it goes, and the edits that read a local in its place. */
  private outputReadBy({
    reference,
  }: Use): { output: Block; edits: (local: string) => TextEdit[] } | undefined {
    const { start } = reference.span;
    const [first, second] = stepsAfter(reference);
    const step = this.repeated ? second : first;
    const output = step?.kind === "member" && this.link.child.module.byAddress.get(`output.${step.name}`);
    if (!first || !output || !this.leavingOutputs.has(output)) return undefined;
    const { end } = step;
    if (!this.repeated) return { output, edits: (local) => [replace({ start, end }, local)] };
    if (first.kind === "member")
      return { output, edits: (local) => [replace({ start, end }, `${local}.${first.name}`)] };
    if (first.kind === "index")
      return {
        output,
        edits: (local) => [
          replace({ start, end: first.key.start }, `${local}[`),
          replace({ start: first.key.end, end }, "]"),
        ],
      };
    const isPlain = first.each === step && this.repeated.argument === "count";
    return isPlain ? { output, edits: (local) => [replace({ start, end }, local)] } : undefined;
  }

  /** With `argument`, only for that one. */
  private callerEdits(block: Block, argument?: string): TextEdit[] {
    const { parent, call } = this.link;
    const values = usesIn(parent, block, new Map()).flatMap((use) => {
      const { reference } = use;
      if (
        use.target !== call ||
        isDependency(reference) ||
        (argument ?? reference.path[0]) !== reference.path[0]
      )
        return [];
      const read = this.outputReadBy(use);
      if (!read && !this.inlines) return [];
      const local = this.nameFor(read?.output ?? call);
      check(whyShadowed(block, reference.expression, local));
      return read?.edits(local) ?? [replace(reference.span, local)];
    });
    const dependencies = dependencyEdits(block, (reference) => {
      const use = resolveUse(parent, block, reference, new Map());
      if (use?.target !== call) return undefined;
      const read = this.outputReadBy(use);
      if (read) return [this.nameFor(read.output)];
      if (!this.inlines && stepsAfter(reference).length > 0) return undefined;
      const moved = this.blocks.filter(canWait).map((each) => this.addressOf(each));
      return this.inlines ? moved : [call.address, ...moved];
    });
    return [...values, ...dependencies];
  }

  private claim(source: Block | "repetition", kind: "local" | "variable", wanted: string): string {
    const { project, module } = this.link.parent;
    const prefix = kind === "local" ? "local." : "var.";
    // A variable file would set a variable that it happens to name.
    const assigned = kind === "local" ? [] : [...module.variableFiles, ...module.nearbyVariableFiles];
    const words = assigned.flatMap((path) => project.files.get(path)?.match(/[\w-]+/g) ?? []);
    const taken = new Set([
      ...this.addresses.values(),
      ...this.names.values(),
      ...words.map((word) => prefix + word),
    ]);
    const name = freeName(module, kind, "", wanted, taken);
    this.names.set(source, prefix + name);
    return name;
  }

  private repetitionLocal(argument: "count" | "for_each"): string {
    const { call } = this.link;
    if (!this.names.has("repetition")) {
      const name = this.claim(
        "repetition",
        "local",
        `${call.name}_${argument === "count" ? "count" : "instances"}`,
      );
      this.entries.unshift(`${name} = ${argumentText(call, argument)}`);
    }
    return this.names.get("repetition") ?? "";
  }

  /** The address by which the caller reads a variable, an output or the whole call. */
  private nameFor(source: Block): string {
    const { link, repeated } = this;
    const { call } = link;
    const known = this.names.get(source);
    if (known !== undefined) return known;
    const wanted =
      source === call || source.name.startsWith(call.name) ? source.name : `${call.name}_${source.name}`;
    if (source.kind === "variable" && staysVariable(link, source)) {
      const name = this.claim(source, "variable", wanted);
      this.variables.set(source, variableEdits(link, source, `var.${name}`));
      return `var.${name}`;
    }
    const name = this.claim(source, "local", wanted);
    const [above, beside] = argumentComments(this.link, source);
    const own = source !== call && (this.inlines || source.kind === "output") ? commentsAbove(source) : "";
    const code = this.codeFor(source);
    const isEach = repeated && (source === call || !repeated.isShared(source));
    this.entries.push(`${own}${above}${name} = ${isEach ? repeated.collect(code) : code}${beside}`);
    return `local.${name}`;
  }

  private variableText(block: Block): string | undefined {
    const edits = this.variables.get(block);
    return (
      edits &&
      argumentComments(this.link, block)[0] +
        carriedText(this.link.child.module, new Map([[block, edits]])).text
    );
  }

  private codeFor(source: Block): string {
    const { call, child } = this.link;
    if (source === call) {
      const key = (output: Block): string => (this.repeated ? `[${this.repeated.keyIn(output)}]` : "");
      return `{\n${[...this.leavingOutputs].map((output) => `${output.name} = ${this.nameFor(output)}${key(output)}\n`).join("")}}`;
    }
    if (source.kind === "variable") return this.inputCode(source, source);
    const value = attributeOf(source.body, "value")?.value;
    if (!value || child.module.overrides.has(source.address))
      stop(`${source.address} of ${call.address} has no value of its own, or an override file changes it.`);
    const isMarked = usesIn(child, source, this.addresses).some(
      (use) => use.reference.whole && use.reference.path.length === 1 && crossingOf(use).sensitive,
    );
    const isSensitive = /^"?true"?$/.test(argumentText(source, "sensitive") ?? "") && !isMarked;
    const awaited = dependenciesIn(source).flatMap((each) => {
      const use = resolveUse(child, source, each, this.addresses);
      return use && this.addresses.has(use.target)
        ? [use.address]
        : (this.movedDependency(source, each) ?? []);
    });
    const plain = textOf(source, value, this.movedEdits(source));
    const closed = endsInHeredoc(value) ? `${plain}\n` : plain;
    const code = isSensitive ? `sensitive(${closed})` : plain;
    // A local has no `depends_on`, but its readers wait for all that it mentions.
    return awaited.length === 0 ? code : `[${isSensitive ? code : closed}, ${awaited.join(", ")}][0]`;
  }
}
