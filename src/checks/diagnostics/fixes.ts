import { addBlock } from "../../edit/operations/add-block";
import { appendText } from "../../edit/operations/append";
import { sequence } from "../../edit/operations/apply";
import { deleteBlocks } from "../../edit/operations/delete-blocks";
import { removeAt, setArgument } from "../../edit/operations/arguments";
import { extractVariable } from "../../edit/operations/extract-variable";
import { setText } from "../../edit/operations/files";
import { addNestedBlock } from "../../edit/operations/nested-blocks";
import { rewrite, whyLocked } from "../../edit/operations/rewrite";
import { type Operation, refuse } from "../../edit/operations/types";
import type { Path, Span } from "../../hcl/ast";
import { applyEdits, insert, replace } from "../../hcl/edit";
import { expression } from "../../hcl/print";
import type { Block } from "../../terraform/types";

/** A fix as data, so that findings can be cached, compared and passed between threads. */
export type FixSpec = {
  readonly title: string;
} /** `needs` is the address of a data source without arguments, which is added if it is missing. */ & (
  | { readonly kind: "replace"; readonly span: Span; readonly text: string; readonly needs?: string }
  | { readonly kind: "comment"; readonly text: string }
  | { readonly kind: "delete-block" }
  | {
      readonly kind: "replace-in-file";
      readonly file: string;
      readonly span: Span;
      readonly was: string;
      readonly text: string;
    }
  | { readonly kind: "set"; readonly path: Path; readonly source: string }
  | { readonly kind: "remove"; readonly path: Path }
  | { readonly kind: "add-block"; readonly parent: Path; readonly type: string }
  | { readonly kind: "declare-variable"; readonly name: string }
  | { readonly kind: "extract-secret"; readonly path: Path }
  | { readonly kind: "remove-byte-order-mark"; readonly file: string }
);

export interface Fix {
  readonly title: string;
  readonly spec: FixSpec;
  readonly operation: Operation;
  /** The type of the nested block that it adds, if that is what it does. */
  readonly addsBlock?: string | undefined;
}

const OUTDATED = refuse("The block has changed since this fix was offered.");

function operationOf(spec: FixSpec, { id, segment, file }: Block): Operation {
  switch (spec.kind) {
    case "replace": {
      const edit: Operation = (context) =>
        rewrite(context, id, spec.title, ({ source }) =>
          source.text === segment.text ? [replace(spec.span, spec.text)] : OUTDATED,
        );
      if (!spec.needs) return edit;
      const { needs } = spec;
      const [, type, name] = needs.split(".");
      const append = appendText(file, `data "${type}" "${name}" {}`);
      return (context) =>
        (context.module.byAddress.has(needs) ? edit : sequence(spec.title, edit, append))(context);
    }
    case "comment":
      return (context) =>
        rewrite(context, id, spec.title, ({ source, block }) =>
          block ? [insert(block.syntax.start, `# ${spec.text}${source.style.lineEnd}`)] : OUTDATED,
        );
    case "delete-block":
      return deleteBlocks([id]);
    case "set":
      return setArgument(id, spec.path, expression(spec.source));
    case "remove":
      return removeAt(id, spec.path);
    case "add-block":
      return addNestedBlock(id, spec.parent, spec.type);
    case "declare-variable":
      return addBlock({ kind: "variable", name: spec.name });
    case "extract-secret":
      return extractVariable(id, spec.path, { sensitive: true });
    case "remove-byte-order-mark":
    case "replace-in-file":
      return fixOfFile(spec).operation;
  }
}

export function fixOfFile(spec: Extract<FixSpec, { readonly file: string }>): Fix {
  const operation: Operation = (context) => {
    const text = context.project.files.get(spec.file);
    if (text === undefined) return refuse(`${spec.file} is no longer in the project.`);
    if (spec.kind === "remove-byte-order-mark")
      return setText(spec.file, text.replace(/^\uFEFF/, ""))(context);
    return text.slice(spec.span.start, spec.span.end) === spec.was
      ? setText(spec.file, applyEdits(text, [replace(spec.span, spec.text)]))(context)
      : refuse(`${spec.file} has changed since this fix was offered.`);
  };
  return { title: spec.title, spec, operation };
}

export function fixesOf(block: Block, specs: readonly FixSpec[] = []): Fix[] | undefined {
  if (specs.length === 0 || whyLocked(block)) return undefined;
  return specs.map((spec) => ({
    title: spec.title,
    spec,
    operation: operationOf(spec, block),
    addsBlock: spec.kind === "add-block" ? spec.type : undefined,
  }));
}
