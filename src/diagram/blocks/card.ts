import { hasPorts } from "../../cloud/port-table";
import type { Attribute, Expression } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { pathNameOf } from "../../hcl/path";
import { memoize } from "../../terraform/cache";
import type { Block } from "../../terraform/types";
import { GRID } from "../geometry/geometry";

/** The canvas and the pictures draw to these measures, so a card's size is known before it is drawn. */
export const CARD = {
  width: 256,
  header: 48,
  row: 18,
  chips: 24,
  footer: 24,
  summaryRow: 20,
  padding: 6,
} as const;

/** What a block's card lists. It follows from syntax alone, so no schema's arrival moves anything. */
export interface Card {
  /** The arguments that it may show, the most informative first, and how many it has room for. */
  readonly candidates: readonly Attribute[];
  readonly rows: number;
  readonly ports: boolean;
  /** Its nested blocks by type: "ebs_block_device ×2". */
  readonly chips: readonly string[];
  readonly height: number;
}

const MAX_ROWS = 3;

/** Nearly every block of a project takes these from the same variable, so only a literal is worth showing. */
const LOCATION_ARGUMENT = /(^|_)(region|zone|location|project)$/;

/** The arguments that describe a resource, the most informative first. Only these are ever shown. */
const SHOWN_ARGUMENTS: readonly RegExp[] = [
  /^source$/,
  /(^|_)(instance_type|machine_type|instance_class|node_type|vm_size|size|sku|sku_name|tier)$/,
  /^(engine|runtime|database_version|image|ami|cidr_block|ip_cidr_range|domain_name)$/,
  /^(name|bucket|function_name|identifier|account_id|family)$/,
  /(^|_)(type|kind|version|port|protocol|capacity|size_gb|storage|scheme|mode|method|role)$/,
  /(^|_)(name|prefix|cidr|length)$/,
  LOCATION_ARGUMENT,
];

export function looksSecret(name: string): boolean {
  return /secret|password|passwd|token|credential|(^|_)(key|auth|sas|user|username|login)(_|$)/i.test(name);
}

/** The order of an argument on a card, the lowest first; -1 for one whose value must stay off the card. */
function displayRank(name: string): number {
  return looksSecret(name) ? -1 : SHOWN_ARGUMENTS.findIndex((pattern) => pattern.test(name));
}

/** A reference to infrastructure is an edge already, and a collection doesn't fit on a line. */
function fitsOnALine(block: Block, value: Expression): boolean {
  if (value.kind === "tuple" || value.kind === "object" || value.kind === "for" || value.kind === "null")
    return false;
  if (value.kind === "template" && value.heredoc) return false;
  return block.references.every(
    ({ span, address }) => span.start < value.start || span.end > value.end || /^(var|local)\./.test(address),
  );
}

function candidatesOf(block: Block): Attribute[] {
  const attributes = block.body.items.filter((item) => item.kind === "attribute");
  const named = (...names: string[]): Attribute[] => attributes.filter(({ name }) => names.includes(name));
  switch (block.kind) {
    case "variable":
      return displayRank(block.name) < 0
        ? []
        : named("default").filter(({ value }) => fitsOnALine(block, value));
    case "local":
    case "output":
      return [];
    case "moved":
    case "removed":
    case "import":
      return named("from", "to");
    default:
      return attributes
        .filter(({ name, value }) => displayRank(name) >= 0 && fitsOnALine(block, value))
        .filter(({ name, value }) => !LOCATION_ARGUMENT.test(name) || stringValue(value) !== undefined)
        .sort((a, b) => displayRank(a.name) - displayRank(b.name));
  }
}

function chipsOf(block: Block): string[] {
  const counts = new Map<string, number>();
  for (const item of block.body.items) {
    if (item.kind === "block") counts.set(pathNameOf(item), (counts.get(pathNameOf(item)) ?? 0) + 1);
  }
  return [...counts].map(([type, count]) => (count > 1 ? `${type} ×${count}` : type));
}

export const cardOf = memoize((block: Block): Card => {
  const ports = hasPorts(block);
  const candidates = candidatesOf(block);
  const rows = Math.min(candidates.length, MAX_ROWS - Number(ports));
  const chips = chipsOf(block);
  const body = (rows + Number(ports)) * CARD.row + (chips.length > 0 ? CARD.chips : 0);
  const height = CARD.header + (body > 0 ? Math.ceil((body + CARD.padding) / GRID) * GRID : 0);
  return { candidates, rows, ports, chips, height };
});

/** What a call's summary adds to the height of its card. */
export function summaryHeight(rows: number): number {
  return rows === 0 ? 0 : Math.ceil((rows * CARD.summaryRow + 2 * CARD.padding) / GRID) * GRID;
}
