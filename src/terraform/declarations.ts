import type { Attribute, BlockSyntax, Item, Segment } from "../hcl/ast";
import { stringValue } from "../hcl/literal";
import { attributeOf } from "../hcl/path";
import { memoize } from "./cache";
import { referencesIn } from "./references";
import type { Block, BlockKind } from "./types";

/** What a block's text alone says about it. */
export interface Declaration
  extends Pick<Block, "kind" | "type" | "name" | "segment" | "syntax" | "body" | "references"> {
  /** Absent for a block without a name, which the module numbers. */
  readonly address: string | undefined;
}

/** How many labels each kind takes. A block with another number of them is of kind `unknown`. */
const LABEL_COUNTS = new Map<BlockKind, number>([
  ["resource", 2],
  ["data", 2],
  ["ephemeral", 2],
  ["module", 1],
  ["variable", 1],
  ["output", 1],
  ["provider", 1],
  ["check", 1],
  ["terraform", 0],
  ["moved", 0],
  ["import", 0],
  ["removed", 0],
]);
const KINDS = [...LABEL_COUNTS.keys()];

/** The blocks that a segment declares. A damaged one declares its header, if that can be read. */
export const declarationsIn = memoize((segment: Segment): readonly Declaration[] => {
  const syntax = segment.item ?? segment.header;
  if (!syntax) return [];
  if (syntax.kind === "attribute") return [stray(segment, syntax)];
  if (syntax.type !== "locals" || syntax.labels.length > 0) return [declare(segment, syntax)];
  return syntax.body.items.map((item) =>
    item.kind === "attribute" ? local(segment, item) : stray(segment, item),
  );
});

export function addressOf(kind: BlockKind, type: string, name: string): string {
  switch (kind) {
    case "resource":
      return `${type}.${name}`;
    case "data":
    case "ephemeral":
      return `${kind}.${type}.${name}`;
    case "variable":
      return `var.${name}`;
    case "provider":
      return name === "" ? `provider.${type}` : `provider.${type}.${name}`;
    case "terraform":
      return kind;
    default:
      return `${kind}.${name}`;
  }
}

function declare(segment: Segment, syntax: BlockSyntax): Declaration {
  const { body } = syntax;
  const labels = syntax.labels.map((label) => label.value);
  const kind =
    KINDS.find((known) => known === syntax.type && LABEL_COUNTS.get(known) === labels.length) ?? "unknown";
  const typed = kind === "provider" || LABEL_COUNTS.get(kind) === 2;
  const type = typed ? (labels[0] ?? "") : syntax.type;
  const name = (kind === "provider" ? stringValue(attributeOf(body, "alias")?.value) : labels.at(-1)) ?? "";
  const named = labels.length > 0 || kind === "terraform";
  const address = kind === "unknown" ? [type, ...labels].join(".") : addressOf(kind, type, name);
  return {
    kind,
    type,
    name,
    address: named ? address : undefined,
    segment,
    syntax,
    body,
    references: referencesIn(kind, body),
  };
}

function local(segment: Segment, syntax: Attribute): Declaration {
  const body = { items: [{ ...syntax, name: "value" }], start: syntax.start, end: syntax.end };
  const { name } = syntax;
  return {
    kind: "local",
    type: "locals",
    name,
    address: `local.${name}`,
    segment,
    syntax,
    body,
    references: referencesIn("local", body),
  };
}

/** An argument outside any block, or a block inside `locals`. */
function stray(segment: Segment, syntax: Item): Declaration {
  const type = syntax.kind === "attribute" ? syntax.name : syntax.type;
  const body = { items: [], start: syntax.end, end: syntax.end };
  return { kind: "unknown", type, name: "", address: undefined, segment, syntax, body, references: [] };
}
