import { addBlock } from "../../edit/operations/add-block";
import { removeAt, setArgument } from "../../edit/operations/arguments";
import { extractVariable } from "../../edit/operations/extract-variable";
import { setText } from "../../edit/operations/files";
import { addNestedBlock } from "../../edit/operations/nested-blocks";
import { rewrite, whyLocked } from "../../edit/operations/rewrite";
import { type Operation, refuse } from "../../edit/operations/types";
import type { Path, Span } from "../../hcl/ast";
import { replace } from "../../hcl/edit";
import { expression } from "../../hcl/print";
import type { Block } from "../../terraform/types";

/** A fix as data, so that findings can be cached, compared and passed between threads. */
export type FixSpec = { readonly title: string } & (
  | { readonly kind: "replace"; readonly span: Span; readonly text: string }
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

function operationOf(spec: FixSpec, { id, segment }: Block): Operation {
  switch (spec.kind) {
    case "replace":
      return (context) =>
        rewrite(context, id, spec.title, ({ source }) =>
          source.text === segment.text ? [replace(spec.span, spec.text)] : OUTDATED,
        );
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
      return fixOfFile(spec).operation;
  }
}

export function fixOfFile(spec: Extract<FixSpec, { readonly file: string }>): Fix {
  const operation: Operation = (context) => {
    const text = context.project.files.get(spec.file);
    return text === undefined
      ? refuse(`${spec.file} is no longer in the project.`)
      : setText(spec.file, text.replace(/^\uFEFF/, ""))(context);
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
