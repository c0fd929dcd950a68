import type { Diagnostic } from "../../../src/checks/diagnostics/diagnostic";
import type { EditContext } from "../../../src/edit/operations/types";
import { type Attribute, type Body, type Item, isWithin, type Span } from "../../../src/hcl/ast";
import { applyEdits, replace, type TextEdit } from "../../../src/hcl/edit";
import { BUILT_IN_SOURCE } from "../../../src/schema/address";
import type { PackId, TypeSchema } from "../../../src/schema/types";
import { MODULE_MANIFEST } from "../../../src/terraform/file-kinds";
import { MODULE_META } from "../../../src/terraform/language/meta-arguments";
import { offsetOf } from "../../../src/terraform/locate";
import { typeSchemaOf } from "../../../src/terraform/providers/lookup";
import type { Block } from "../../../src/terraform/types";
import { requiredProviders } from "../../toolchain/releases";
import { type TerraformDiagnostic, validateWith, withFiles } from "../../toolchain/terraform";

// Terraform stops at a folder's first faults, and can't start without the folder's downloads. So each error
// gets a module of its own: the text at fault and what that refers to, less every other fault.

const STAND_IN = "var.stand_in";
const SUBJECT = "subject.tf";

/** A part of a block's segment, as a file of its own. */
interface Excerpt {
  readonly text: string;
  readonly start: number;
}

const lineEndsIn = (text: string): string => text.replace(/[^\n]/g, "");

function attributeAt(body: Body, span: Span): Attribute | undefined {
  const item = body.items.find((each) => isWithin(span, each));
  return item?.kind === "block" ? attributeAt(item.body, span) : item;
}

function withoutValidations({ segment, syntax, body }: Block): string {
  const edits = body.items.flatMap((item) => (item.kind === "block" ? [replace(item, "")] : []));
  return applyEdits(segment.text.slice(0, syntax.end), edits).slice(syntax.start);
}

/** These are about a module call itself, and not about one of its expressions. */
const CALL_ERRORS = new Set<Diagnostic["code"]>([
  "argument/missing",
  "argument/unsupported",
  "provider/missing-configuration",
]);

class Reduction {
  readonly needed = new Set<Block>();
  /** The variables of the module that the subject calls. */
  calledModule: string | undefined;
  readonly packs = new Map<string, PackId>();

  constructor(
    private readonly context: EditContext,
    private readonly errors: readonly Diagnostic[],
  ) {}

  /** An error's span within its block's segment. */
  spanOf({ span }: Diagnostic, block: Block): Span {
    const offset = offsetOf(this.context.module, block);
    return { start: span.start - offset, end: span.end - offset };
  }

  /** A block that Terraform can judge whole is kept whole. Of any other, only the argument at `focus` is. */
  excerpt(block: Block, focus?: Span): Excerpt {
    const pack = this.typeOf(block)?.pack;
    if (pack && pack.source !== BUILT_IN_SOURCE) this.packs.set(pack.source, pack);
    if (pack || block.kind === "variable") {
      const faults = this.faultsIn(block);
      const dropped = block.body.items.filter(
        (item) =>
          !(focus && isWithin(focus, item)) &&
          (faults.some((fault) => isWithin(fault, item)) ||
            (item.kind === "attribute" && item.name === "provider")),
      );
      return { text: this.textOf(block, block.syntax, dropped), start: block.syntax.start };
    }
    const attribute =
      block.syntax.kind === "attribute" ? block.syntax : focus && attributeAt(block.body, focus);
    if (!attribute) return { text: "", start: 0 };
    const { value } = attribute;
    const name = block.kind === "local" ? block.name : "subject";
    return { text: `locals { ${name} = (${this.textOf(block, value, [])}\n) }`, start: value.start };
  }

  /** A module call keeps its argument at `focus`, and calls a module that has only the variables of the real one. */
  call(block: Block, focus: Span): Excerpt {
    const called = this.context.project.called(block);
    const variables = called.found ? called.module.blocks.filter(({ kind }) => kind === "variable") : [];
    this.calledModule = variables.map(withoutValidations).join("\n");
    const { text } = block.segment;
    const edits = block.body.items.flatMap((item): TextEdit[] => {
      if (isWithin(focus, item) || item.kind !== "attribute") return [];
      const isInput = called.found && !MODULE_META.attributes.has(item.name);
      const kept =
        item.name === "source" ? 'source = "./child"' : isInput ? `${item.name} = ${STAND_IN}` : "";
      return [replace(item, kept + lineEndsIn(text.slice(item.start, item.end)))];
    });
    const { start, end } = block.syntax;
    return { text: applyEdits(text.slice(0, end), edits).slice(start), start };
  }

  private typeOf(block: Block): TypeSchema | undefined {
    const { project, module, schemas } = this.context;
    return block.kind === "provider" ? undefined : typeSchemaOf(project, module, block, schemas);
  }

  private faultsIn(block: Block): Span[] {
    return this.errors
      .filter(({ blockId }) => blockId === block.id)
      .map((error) => this.spanOf(error, block));
  }

  private canStay(block: Block): boolean {
    const isValue = block.kind === "variable" || block.kind === "local";
    return isValue ? this.faultsIn(block).length === 0 : this.typeOf(block) !== undefined;
  }

  /** Every line stays where it was. A dropped argument, or a declared block that can't stay, becomes an unknown value. */
  private textOf(block: Block, part: Span, dropped: readonly Item[]): string {
    const { text } = block.segment;
    const edits: TextEdit[] = dropped.map((item) => {
      const name = item.kind === "attribute" ? item.name : item.type;
      const standIn = this.typeOf(block)?.block.attributes.has(name) ? `${name} = ${STAND_IN}` : "";
      return replace(item, standIn + lineEndsIn(text.slice(item.start, item.end)));
    });
    for (const { address, span } of block.references) {
      const target = this.context.module.byAddress.get(address);
      if (!target || !isWithin(span, part) || dropped.some((item) => isWithin(span, item))) continue;
      if (this.canStay(target)) this.needed.add(target);
      else edits.push(replace(span, STAND_IN));
    }
    return applyEdits(text.slice(0, part.end), edits).slice(part.start);
  }
}

/** Terraform's error that takes in the line of `error`, one of the module's `errors`, with nothing else in its way. */
export async function judgeAlone(
  context: EditContext,
  errors: readonly Diagnostic[],
  error: Diagnostic,
): Promise<TerraformDiagnostic | undefined> {
  const block = context.module.byId.get(error.blockId ?? "");
  if (!block) return undefined;
  const reduction = new Reduction(context, errors);
  const focus = reduction.spanOf(error, block);
  const isCall = block.kind === "module" && CALL_ERRORS.has(error.code);
  const subject = isCall ? reduction.call(block, focus) : reduction.excerpt(block, focus);
  const files = new Map([[SUBJECT, `${subject.text}\n`]]);
  for (const other of reduction.needed) {
    if (other !== block) files.set(`${files.size}.tf`, `${reduction.excerpt(other).text}\n`);
  }
  const providers = [...reduction.packs.values()];
  files.set("main.tf", `${requiredProviders(providers)}variable "stand_in" {}\n`);
  const line = 1 + lineEndsIn(block.segment.text.slice(subject.start, focus.start)).length;
  if (isCall) {
    files.set("child/main.tf", `${reduction.calledModule}\n`);
    // `terraform get` would refuse the faulty call.
    files.set(
      MODULE_MANIFEST,
      JSON.stringify({ Modules: [{ Key: block.name, Source: "./child", Dir: "child" }] }),
    );
  }
  const { diagnostics } = await withFiles(files, (dir) => validateWith(dir, providers));
  // Terraform gives no place for this one.
  if (error.code === "provider/missing-configuration")
    return diagnostics.find(({ summary }) =>
      /^(Provider configuration not present|missing provider )/.test(summary),
    );
  return diagnostics.find(
    ({ severity, summary, range }) =>
      severity === "error" &&
      summary !== "Module not installed" &&
      range?.filename === SUBJECT &&
      range.start.line <= line &&
      line <= range.end.line,
  );
}
