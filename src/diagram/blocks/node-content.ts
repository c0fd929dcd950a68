import { type ContainerType, containerOf } from "../../cloud/container-table";
import { iconOf } from "../../cloud/icon";
import { attributeOf } from "../../hcl/path";
import { keyText } from "../../terraform/preview/addresses";
import { iterationsOf } from "../../terraform/preview/expansion";
import { samplesOf } from "../../terraform/preview/read";
import type { ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import type { Block, Module } from "../../terraform/types";
import { counted } from "../../terraform/wording";
import { auxiliarySummary } from "./auxiliary";
import { summaryLines, summaryOf, type TypeCount } from "./call-summary";
import { CARD, cardOf } from "./card";
import { rangeOf, type Repetition, repetitionOf, type Row, rowsOf, sourceOf } from "./card-values";
import { innerAddressOf, MAX_BOXES_OF_A_BLOCK } from "./members";
import { openPorts } from "./ports";
import type { DiagramNode } from "./types";

/** The module that is drawn, and the instance of it whose values are shown. */
export interface DrawnModule {
  readonly module: Module;
  readonly instance: ModuleInstance;
}

export type BoxKind = ContainerType["level"] | "module";

export function boxKindOf(block: Block | undefined): BoxKind | undefined {
  return block?.kind === "module" ? "module" : containerOf(block)?.level;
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
  /** The lines of a call's card that say what it builds. */
  readonly summary: readonly (readonly TypeCount[])[];
  readonly boxKind?: BoxKind | undefined;
  /** What is folded into it. */
  readonly footer?: string | undefined;
}

/** Such a name says less than the type does. */
export const GENERIC_NAME = /^(this|main|default|example|current|test)$/;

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

/** A module calls its main resources "this", so in a call's box the type takes the place of such a name. */
function innerNamesOf(block: Block): Pick<NodeContent, "title" | "subtitle"> {
  if (block.kind !== "resource" || !GENERIC_NAME.test(block.name)) return namesOf(block);
  return { title: block.type.slice(cloudPrefix({ subtitle: block.type }).length), subtitle: block.address };
}

/** The start of a type's name that the icon says already, and that is the first to go when room is short. */
export function cloudPrefix({ subtitle }: Pick<NodeContent, "subtitle">): string {
  return /^((aws|azurerm|google(_compute)?)_|module · )/.exec(subtitle)?.[0] ?? "";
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

/** The block that a node draws, in the module instance that holds it. */
function blockOf(
  { module, instance }: DrawnModule,
  { id, inner }: DiagramNode,
): [Block | undefined, ModuleInstance] {
  return inner ? [inner.module.layersAt(inner.address)[0], inner.module] : [module.byId.get(id), instance];
}

/** An auxiliary block is in the module of the card that it is folded into. */
function auxiliariesOf({ module }: DrawnModule, { auxiliaries, inner }: DiagramNode): Block[] {
  if (!inner) return auxiliaries.flatMap((id) => module.byId.get(id) ?? []);
  return auxiliaries.flatMap((id) => inner.module.layersAt(innerAddressOf(id)).slice(0, 1));
}

function callContentOf(holder: ModuleInstance, block: Block, node: DiagramNode): Partial<NodeContent> {
  if (block.kind !== "module" || !(node.call || node.inner?.position !== undefined)) return {};
  const summary = summaryOf(holder, block.address, node.inner?.position);
  const isCut = node.call?.expanded && holder.modulesOf(block.address).length > MAX_BOXES_OF_A_BLOCK;
  return {
    subtitle: `module · ${summary.total}${isCut ? ` · first ${MAX_BOXES_OF_A_BLOCK} instances drawn` : ""}`,
    summary: node.shape === "card" ? summaryLines(summary, node.call?.summaryRows ?? 0) : [],
  };
}

export function nodeContentOf(drawn: DrawnModule, node: DiagramNode): NodeContent {
  const [block, holder] = blockOf(drawn, node);
  const inside = node.shape === "collapsed" ? `${counted(node.hidden.length, "block")} inside` : undefined;
  if (!block) {
    const title = node.file?.replace(/.*\//, "") ?? node.key;
    return { icon: "kind/file", title, subtitle: "file", rows: [], chips: [], summary: [], footer: inside };
  }
  const position = node.inner?.position;
  const auxiliaries = auxiliariesOf(drawn, node);
  const card = node.shape === "card" ? cardOf(block) : undefined;
  const container = containerOf(block);
  const instances = (container || card?.ports ? samplesOf(holder, block.address) : []).filter(
    (_, index) => (position ?? index) === index,
  );
  const rules = (): ResourceInstance[] => auxiliaries.flatMap(({ address }) => holder.instancesOf(address));
  const ports = card?.ports
    ? [{ name: "open ports", value: openPorts([...instances, ...rules()]), isCode: false }]
    : [];
  const names = node.inner ? innerNamesOf(block) : namesOf(block);
  const repetition = repetitionOf(holder, block);
  const isOneOfSeveral = position !== undefined && repetition?.stacked;
  // Nearly every block of a published module has a count of one or none, so that says nothing.
  const isPlain = position !== undefined || (node.inner && repetition?.label.endsWith("×1"));
  const key = isOneOfSeveral ? iterationsOf(holder.expansionOf(block.address))[position] : undefined;
  return {
    ...names,
    title: names.title + (key ? keyText(key) : ""),
    icon: iconOf(block.kind, block.type),
    boxKind: boxKindOf(block),
    repetition: isPlain ? undefined : repetition,
    range: card ? undefined : rangeOf(instances),
    rows: [...(card ? rowsOf(holder, block, position) : []), ...ports],
    chips: fitted(card?.chips ?? []),
    summary: [],
    footer: inside ?? (auxiliaries.length > 0 ? auxiliarySummary(block, auxiliaries) : undefined),
    ...callContentOf(holder, block, node),
  };
}
