import { iconOf } from "../../cloud/icon";
import { cidrsOf } from "../../cloud/known-ranges";
import type { EditContext } from "../../edit/operations/types";
import type { Attribute } from "../../hcl/ast";
import { literalValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { formatCidr } from "../../schema/ip";
import { instanceCount, knownValue } from "../../terraform/eval/preview";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block, ModuleInProject } from "../../terraform/types";
import { counted } from "../../terraform/wording";
import { CARD, cardOf, looksSecret } from "./card";
import { auxiliarySummary } from "./auxiliary";
import { openPorts } from "./ports";
import type { DiagramNode } from "./types";

interface Row {
  readonly name: string;
  readonly value: string;
  /** The value isn't known, so this is its expression. */
  readonly isCode: boolean;
}

/** The icon and text of a node, the same on the canvas and in a picture. */
export interface NodeContent {
  readonly icon: string;
  readonly title: string;
  readonly subtitle: string;
  /** "×3" or "for each". */
  readonly repetition?: string | undefined;
  /** It may have several instances, and is drawn as a stack of cards. */
  readonly stacked?: boolean;
  readonly range?: string | undefined;
  readonly rows: readonly Row[];
  readonly chips: readonly string[];
  /** What is folded into it. */
  readonly footer?: string | undefined;
}

/** Whether a schema marks an argument of a block as sensitive. */
export type IsSensitive = (block: Block, argument: string) => boolean;

export function sensitiveBySchema({
  project,
  module,
  schemas,
}: Pick<EditContext, "project" | "module" | "schemas">): IsSensitive {
  return (block, name) => {
    const argument = bodySchemaOf(
      project,
      block,
      typeSchemaOf(project, module, block, schemas),
    ).attributes.get(name);
    return argument?.sensitive === true || argument?.writeOnly === true;
  };
}

export const CHIP = { characterWidth: 5.8, padding: 12, gap: 4 } as const;
const MAX_CHARACTERS = 80;
const MAX_RANGES = 2;
const SOURCE_CHARACTERS = 30;

function sourceOf(block: Block, { value }: Attribute): string {
  return block.segment.text.slice(value.start, value.end).replace(/\s+/g, " ");
}

/** The password and the query of a URL may be credentials, as in a module's source. */
function withoutCredentials(text: string): string {
  return text.replace(/\/\/[^/\s]*@/g, "//").replace(/\?(?!ref=[^&]*$)\w+=.*/, "");
}

/** It is the end of a module's source that says which module it is. */
function shortSource(source: string): string {
  const parts = source.replace(/\?ref=.*/, "").split("/");
  let start = 0;
  while (start < parts.length - 1 && parts.slice(start).join("/").length > SOURCE_CHARACTERS) start++;
  return `${start > 0 ? "…/" : ""}${parts.slice(start).join("/")}`.slice(0, MAX_CHARACTERS);
}

function isMarkedSensitive(block: Block): boolean {
  const isSet = (name: string): boolean => {
    const value = attributeOf(block.body, name)?.value;
    return value !== undefined && literalValue(value) !== false;
  };
  return block.kind === "variable" && (isSet("sensitive") || isSet("ephemeral"));
}

function rowOf(scope: ModuleInProject, block: Block, attribute: Attribute, isSensitive: IsSensitive): Row {
  const { name } = attribute;
  const source = sourceOf(block, attribute);
  if (isMarkedSensitive(block) || isSensitive(block, name) || /\bsensitive\s*\(/.test(source))
    return { name, value: "••••••", isCode: true };
  // A variable that is named like a secret may be one without saying so.
  const readsSecret = block.references.some(
    ({ path, address }) => path[0] === name && looksSecret(address.replace(/.*\./, "")),
  );
  const evaluated = readsSecret ? undefined : knownValue(scope.module, block, [name], scope.project);
  const known = evaluated === "" ? undefined : evaluated;
  // The quotes of a template would take the room of what it says.
  const value = known ?? (attribute.value.kind === "template" ? source.slice(1, -1) : source);
  const text = withoutCredentials(String(value) || '""');
  return {
    name,
    value: name === "source" ? shortSource(text) : text.slice(0, MAX_CHARACTERS),
    isCode: known === undefined,
  };
}

function repetitionOf(scope: ModuleInProject, block: Block): Pick<NodeContent, "repetition" | "stacked"> {
  const each = attributeOf(block.body, "for_each");
  if (!each && !attributeOf(block.body, "count")) return {};
  const count = instanceCount(scope.module, block, scope.project);
  if (count === undefined) return { repetition: each ? "for each" : "count", stacked: true };
  return { repetition: `${each ? "for each " : ""}×${count}`, stacked: count > 1 };
}

function rangeOf(scope: ModuleInProject, block: Block): string | undefined {
  const ranges = cidrsOf(scope, block).map(formatCidr);
  return ranges.length > MAX_RANGES ? `${ranges[0]} +${ranges.length - 1}` : ranges.join(", ") || undefined;
}

function namesOf(block: Block): Pick<NodeContent, "title" | "subtitle"> {
  const subtitled = (subtitle: string): Pick<NodeContent, "title" | "subtitle"> => ({
    title: block.name,
    subtitle,
  });
  switch (block.kind) {
    case "resource":
      return subtitled(block.type);
    case "data":
    case "ephemeral":
      return subtitled(`${block.kind} · ${block.type}`);
    case "variable": {
      const type = attributeOf(block.body, "type");
      return subtitled(
        type ? `variable · ${sourceOf(block, type).replace(/\(.*[({[].*/, "(…)")}` : "variable",
      );
    }
    case "module":
    case "local":
    case "output":
    case "check":
      return subtitled(block.kind);
    case "provider":
      return { title: block.name ? `${block.type}.${block.name}` : block.type, subtitle: "provider" };
    case "terraform":
      return { title: "terraform", subtitle: "settings" };
    default:
      return {
        title: block.type,
        subtitle: block.kind === "unknown" ? "unknown block" : block.file.replace(/.*\//, ""),
      };
  }
}

/** The start of a type's name that the icon says already, and that is the first to go when room is short. */
export function cloudPrefix({ subtitle }: NodeContent): string {
  return /^(aws|azurerm|google(_compute)?)_/.exec(subtitle)?.[0] ?? "";
}

export function chipWidth(chip: string): number {
  return chip.length * CHIP.characterWidth + CHIP.padding;
}

/** As many chips as fit on one line, and then the number of the rest. */
function fitted(chips: readonly string[]): string[] {
  const width = (line: readonly string[]): number =>
    line.reduce((sum, chip) => sum + chipWidth(chip) + CHIP.gap, 0);
  let line = [...chips];
  for (let count = Math.min(chips.length - 1, 6); count > 0 && width(line) > CARD.width - 20; count--) {
    line = [...chips.slice(0, count), `+${chips.length - count}`];
  }
  return line;
}

export function nodeContentOf(
  scope: ModuleInProject,
  node: DiagramNode,
  isSensitive: IsSensitive,
): NodeContent {
  const block = scope.module.byId.get(node.id);
  const inside = node.shape === "collapsed" ? `${counted(node.hidden.length, "block")} inside` : undefined;
  if (!block) {
    const title = node.file?.replace(/.*\//, "") ?? node.key;
    return { icon: "kind/file", title, subtitle: "file", rows: [], chips: [], footer: inside };
  }
  const auxiliaries = node.auxiliaries.flatMap((id) => scope.module.byId.get(id) ?? []);
  const card = node.shape === "card" ? cardOf(block) : undefined;
  const ports = card?.ports
    ? [{ name: "open ports", value: openPorts(scope, [block, ...auxiliaries]), isCode: false }]
    : [];
  return {
    ...namesOf(block),
    icon: iconOf(block.kind, block.type),
    ...repetitionOf(scope, block),
    range: card ? undefined : rangeOf(scope, block),
    rows: [...(card?.rows ?? []).map((attribute) => rowOf(scope, block, attribute, isSensitive)), ...ports],
    chips: fitted(card?.chips ?? []),
    footer: inside ?? (auxiliaries.length > 0 ? auxiliarySummary(block, auxiliaries) : undefined),
  };
}
