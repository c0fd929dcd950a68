/** Collects the edits of one service or intent, and writes new blocks the way the module writes its own. */
import type { BlockSyntax } from "../../../hcl/ast";
import { applyEdits, insert, replace, type TextEdit } from "../../../hcl/edit";
import { parseFile } from "../../../hcl/parse";
import { attributeOf } from "../../../hcl/path";
import { layoutOf } from "../../../io/document";
import type { PackId } from "../../../schema/types";
import { addressOf } from "../../../terraform/declarations";
import { cyclesOf } from "../../../terraform/graph/cycles";
import { edgesTo } from "../../../terraform/graph/edges";
import { callersOf } from "../../../terraform/module-tree";
import { chooseProvider } from "../../../terraform/providers/choice";
import { schemaOfType } from "../../../terraform/providers/lookup";
import type { Block } from "../../../terraform/types";
import { counted, listed } from "../../../terraform/wording";
import { appendText, fileFor, freeName } from "../../operations/append";
import { after, transaction } from "../../operations/apply";
import { deleteBlocks } from "../../operations/delete-blocks";
import { localNameOf } from "../../operations/providers";
import { type EditContext, type Operation, type Outcome, refuse } from "../../operations/types";
import { argumentCode, type Conventions, conventionsOf, fileOfType } from "./conventions";
import type { Site } from "./site";

/** HCL that is written out once it is known what the module has. Writing it may add the blocks that it needs. */
export type Snippet = (draft: Draft) => string;

/** Ends a draft, with the reason that the user is given. */
export class CannotWrite extends Error {}

const squeezed = (text: string): string => text.replace(/\s+/g, "");

export class Draft {
  context: EditContext;
  /** The name that `this` stands for in the snippet being written. */
  label = "";
  /** The file for blocks of a type that the module doesn't have yet. */
  home: string | undefined;
  readonly conventions: Conventions;
  /** The provider's local name, and the version that the module uses. */
  readonly provider: string;
  readonly pack: PackId | undefined;
  private readonly start: EditContext;
  /** False while it edits a module that the open one calls. */
  private readonly isOpen: boolean;
  private notes = new Set<string>();
  /** The `count` or `for_each` line that a block needs if it holds this code. */
  private readonly repetitions = new Map<string, string>();
  private made = new Map<unknown, unknown>();
  private configuration: string | undefined;

  constructor(
    context: EditContext,
    readonly site: Site,
    readonly cloud: string,
  ) {
    const { project, schemas } = context;
    const module = project.module(site.open.dir);
    this.isOpen = module === context.module;
    this.start = this.context = this.isOpen ? context : { ...context, module, targetFile: undefined };
    if (!this.isOpen) this.note(`This changes the module in ${module.dir}, for every call of it.`);
    this.conventions = conventionsOf(module, site.open, cloud);
    this.provider = localNameOf(this.context, `hashicorp/${cloud}`);
    this.pack = chooseProvider(project, module, this.provider, schemas.catalog ?? []).pack;
    if (this.provider !== cloud) this.configuration = this.provider;
  }

  /** Runs `write`, and gives all that it did as one step to undo. */
  finish(label: string, write: () => readonly string[] | void): Outcome {
    try {
      const select = write() ?? undefined;
      const [known = [], cycles = []] = [this.start, this.context].map(({ project, module }) =>
        cyclesOf(project, module).flat(),
      );
      if (cycles.length > known.length)
        return refuse(
          `That would make ${listed(cycles.map(({ address }) => address))} depend on each other, which Terraform rejects.`,
        );
      const before = this.start.document.files;
      const files = new Map(
        [...this.context.document.files].filter(([path, text]) => before.get(path) !== text),
      );
      const [old, now] = [this.start, this.context].map(({ document, module }) =>
        layoutOf(document, module.dir),
      );
      const asked = this.added().filter(
        ({ kind, body }) => kind === "variable" && !attributeOf(body, "default"),
      );
      if (asked.length > 0 && !this.isOpen)
        throw new CannotWrite(
          `That needs ${listed(asked.map(({ address }) => address))}, which the calls of ${this.start.module.dir} don't set. Add that input first.`,
        );
      if (asked.length > 0)
        this.note(
          `${listed(asked.map(({ address }) => address))} ${asked.length > 1 ? "need values" : "needs a value"} before a plan.`,
        );
      return transaction(label, {
        files,
        select,
        layout: now === old ? undefined : now,
        layoutDir: this.start.module.dir,
        notice: [...this.notes].join(" ") || undefined,
      });
    } catch (error) {
      if (error instanceof CannotWrite) return refuse(error.message);
      throw error;
    }
  }

  apply(operation: Operation): void {
    const outcome = operation(this.context);
    if (outcome.kind === "refusal") throw new CannotWrite(outcome.reason);
    this.context = after(this.context, outcome);
  }

  /** A variable that a caller or a variable file sets has to stay. */
  removeIfUnused(address: string): void {
    const { project, module } = this.context;
    const block = module.byAddress.get(address);
    if (!block || edgesTo(module, address).length > 0) return;
    const files = [...module.variableFiles, ...module.nearbyVariableFiles].map((path) =>
      project.files.get(path),
    );
    const isSet = callersOf(project, module).length > 0 || files.some((text) => text?.includes(block.name));
    if (block.kind !== "variable" || !isSet) this.apply(deleteBlocks([address]));
  }

  note(sentence: string): void {
    this.notes.add(sentence);
  }

  /** Says first what came with a block, since not all of that is in view. */
  introduce(address: string): void {
    const others = this.added().filter((block) => block.kind === "resource" && block.address !== address);
    if (others.length > 0)
      this.notes = new Set([
        `Added with ${counted(others.length, "resource")} that it needs.`,
        ...this.notes,
      ]);
  }

  private added(): Block[] {
    return this.context.module.blocks.filter(({ address }) => !this.start.module.byAddress.has(address));
  }

  /** What is found or made is the same for the rest of the draft, though the preview doesn't have it yet. */
  once<Result>(key: unknown, make: () => Result): Result {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as Result;
  }

  /** New blocks use the same provider configuration as this one, and so are in its region. */
  followProvider(block: Block): void {
    this.configuration = argumentCode(block, "provider") ?? this.configuration;
  }

  /** A block under another configuration may be in another region or account. */
  hasSameProvider(block: Block): boolean {
    return (argumentCode(block, "provider") ?? this.provider) === (this.configuration ?? this.provider);
  }

  get providerBlock(): Block | undefined {
    return this.context.module.byAddress.get(`provider.${this.configuration ?? this.provider}`);
  }

  /** Says that `code` reads one of several instances, so that a new block which holds it must repeat. */
  repeating(code: string, line: string): string {
    this.repetitions.set(code, line);
    return code;
  }

  /** Text of a snippet that is not a block. */
  render(snippet: Snippet, label = this.label): string {
    const outer = this.label;
    this.label = label;
    try {
      return snippet(this);
    } finally {
      this.label = outer;
    }
  }

  /**
   * Adds a snippet's blocks, under the first name from `wanted` on that fits, and returns that name. A block that
   * is already there to the letter is not added again.
   */
  add(wanted: string, snippet: Snippet, mainType?: string): string {
    for (let number = 1; ; number++) {
      const label = (number === 1 ? wanted : `${wanted}_${number}`).replaceAll(
        "_",
        this.conventions.separator,
      );
      const [context, made] = [this.context, new Map(this.made)];
      const blocks = this.blocksIn(this.render(snippet, label)).filter(
        ({ address, text }) => squeezed(text) !== this.textAt(address),
      );
      const { module } = this.context;
      if (blocks.every(({ kind, type, name }) => freeName(module, kind, type, name) === name)) {
        const main = mainType ?? blocks.find(({ kind }) => kind === "resource")?.type ?? "";
        const file =
          (this.context.targetFile ? undefined : (fileOfType(module, main) ?? this.home)) ??
          fileFor(this.context, "resource");
        for (const { kind, text } of blocks)
          this.apply(appendText(kind === "resource" ? file : fileFor(this.context, kind), text));
        return label;
      }
      if (blocks.some(({ name }) => !name.startsWith(label)))
        throw new CannotWrite(`The name of ${blocks.map(({ address }) => address).join(" or ")} is taken.`);
      [this.context, this.made] = [context, made];
    }
  }

  private textAt(address: string): string | undefined {
    const block = this.context.module.byAddress.get(address);
    return block && squeezed(block.segment.text.slice(block.syntax.start, block.syntax.end));
  }

  private blocksIn(source: string): (Pick<Block, "kind" | "type" | "name" | "address"> & { text: string })[] {
    const { segments, errors } = parseFile(source);
    if (errors[0]) throw new CannotWrite(`That would not be valid HCL. ${errors[0].detail}`);
    const repeated = new Map<string, string>();
    return segments.flatMap(({ item, text }) => {
      if (item?.kind !== "block") return [];
      const kind = item.type === "data" || item.type === "variable" ? item.type : "resource";
      const [type = "", name = type] = item.labels.map(({ value }) => value);
      const address = addressOf(kind, type, name);
      const written =
        kind === "variable" ? text : this.repeat(address, this.decorated(kind, type, item, text), repeated);
      return [{ kind, type, name, address, text: written.trim() }];
    });
  }

  /** With the module's tags and project, and the provider configuration. */
  private decorated(kind: "resource" | "data", type: string, { body }: BlockSyntax, text: string): string {
    const { project, module, schemas } = this.context;
    const lookup = schemaOfType(project, module, { providerName: this.provider, kind, type }, schemas);
    const takes = (name: string, sort: string): boolean => {
      const attribute = lookup.status === "ready" ? lookup.type.block.attributes.get(name) : undefined;
      return !!attribute?.optional && [attribute.type].flat()[0] === sort;
    };
    const first = [
      this.configuration && `provider = ${this.configuration}\n`,
      this.conventions.project &&
        takes("project", "string") &&
        !attributeOf(body, "project") &&
        `project = ${this.conventions.project}`,
    ].filter(Boolean);
    const edits: TextEdit[] = [];
    if (first.length > 0) edits.push(insert(body.start, `\n${first.join("\n").trim()}\n`));
    const { argument, maps, entries } = this.conventions.tags;
    if (kind === "resource" && maps.length + entries.length > 0 && takes(argument, "map")) {
      const own = attributeOf(body, argument)?.value;
      const lines = [
        ...(own?.kind === "object" ? own.items.map(({ start, end }) => text.slice(start, end)) : []),
        ...entries,
      ];
      const object =
        lines.length === 1 ? [`{ ${lines[0]} }`] : lines.length > 1 ? [`{\n${lines.join("\n")}\n}`] : [];
      const parts = [...maps, ...object];
      const code = parts.length === 1 ? parts.join() : `merge(${parts.join(", ")})`;
      const last = body.items.findLast((item) =>
        item.kind === "attribute" ? item.name !== "depends_on" : item.type !== "lifecycle",
      );
      edits.push(
        own
          ? replace(own, code)
          : last
            ? insert(last.end, `\n\n${argument} = ${code}`)
            : insert(body.end, `\n${argument} = ${code}\n`),
      );
    }
    return applyEdits(text, edits);
  }

  /** A block that reads one of several instances is written once for each, and so is what reads it in turn. */
  private repeat(address: string, source: string, repeated: Map<string, string>): string {
    const indexOf = (line: string): string => (line.startsWith("count") ? "count.index" : "each.key");
    const lines = new Set(
      [...this.repetitions].flatMap(([code, line]) => (source.includes(code) ? [line] : [])),
    );
    let text = source;
    for (const [other, line] of repeated) {
      if (text.includes(`${other}.`)) lines.add(line);
      text = text.replaceAll(`${other}.`, `${other}[${indexOf(line)}].`);
    }
    const [line, another] = lines;
    if (line === undefined) return text;
    if (another)
      throw new CannotWrite(`${address} would have to repeat for both ends. Connect one instance at a time.`);
    repeated.set(address, line);
    return text
      .replace(/\{\n/, () => `{\n${line}\n\n`)
      .replace(/^(\s*name\s*= ".*)"$/m, (_, start: string) => `${start}-\${${indexOf(line)}}"`);
  }
}
