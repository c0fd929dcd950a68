import { iconOf } from "../../cloud/icon";
import { attributeOf } from "../../hcl/path";
import { samplesOf } from "../../terraform/preview/read";
import type { ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import type { Block, Module } from "../../terraform/types";
import { counted } from "../../terraform/wording";
import { auxiliarySummary } from "./auxiliary";
import { CARD, cardOf } from "./card";
import { rangeOf, type Repetition, repetitionOf, type Row, rowOf, sourceOf } from "./card-values";
import { openPorts } from "./ports";
import type { DiagramNode } from "./types";

/** The module that is drawn, and the instance of it whose values are shown. */
export interface DrawnModule {
  readonly module: Module;
  readonly instance: ModuleInstance;
}

/** The icon and text of a node, the same on the canvas and in a picture. */
export interface NodeContent {
  readonly icon: string;
  readonly title: string;
  readonly subtitle: string;
  readonly repetition?: Repetition | undefined;
  readonly range?: string | undefined;
  readonly rows: readonly Row[];
  readonly chips: readonly string[];
  /** What is folded into it. */
  readonly footer?: string | undefined;
}

export const CHIP = { characterWidth: 5.8, padding: 12, gap: 4 } as const;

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

export function nodeContentOf({ module, instance }: DrawnModule, node: DiagramNode): NodeContent {
  const block = module.byId.get(node.id);
  const inside = node.shape === "collapsed" ? `${counted(node.hidden.length, "block")} inside` : undefined;
  if (!block) {
    const title = node.file?.replace(/.*\//, "") ?? node.key;
    return { icon: "kind/file", title, subtitle: "file", rows: [], chips: [], footer: inside };
  }
  const auxiliaries = node.auxiliaries.flatMap((id) => module.byId.get(id) ?? []);
  const card = node.shape === "card" ? cardOf(block) : undefined;
  const withRules = (): ResourceInstance[] => [
    ...samplesOf(instance, block.address),
    ...auxiliaries.flatMap(({ address }) => instance.instancesOf(address)),
  ];
  const ports = card?.ports ? [{ name: "open ports", value: openPorts(withRules()), isCode: false }] : [];
  return {
    ...namesOf(block),
    icon: iconOf(block.kind, block.type),
    repetition: repetitionOf(instance, block),
    range: card ? undefined : rangeOf(samplesOf(instance, block.address)),
    rows: [...(card?.rows ?? []).map((attribute) => rowOf(instance, block, attribute)), ...ports],
    chips: fitted(card?.chips ?? []),
    footer: inside ?? (auxiliaries.length > 0 ? auxiliarySummary(block, auxiliaries) : undefined),
  };
}
