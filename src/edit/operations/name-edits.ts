import type { Span } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { attributeOf } from "../../hcl/path";
import { quote } from "../../hcl/print";
import type { Block, Reference } from "../../terraform/types";

/** Changes the name where a block declares it. */
export function renameDeclaration({ kind, syntax, segment, body }: Block, name: string): TextEdit[] {
  if (syntax.kind === "attribute")
    return [replace({ start: syntax.start, end: syntax.start + syntax.name.length }, name)];
  const label: Span | undefined =
    kind === "provider" ? attributeOf(body, "alias")?.value : syntax.labels.at(-1);
  return label
    ? [replace(label, kind === "provider" || segment.text[label.start] === '"' ? quote(name) : name)]
    : [];
}

/** Changes the last part of an address where it is mentioned. */
export function renameMention({ span }: Pick<Reference, "span">, from: string, to: string): TextEdit {
  return replace({ start: span.end - from.length, end: span.end }, to);
}
