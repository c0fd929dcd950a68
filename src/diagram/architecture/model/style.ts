/** How a picture looks. The page and the exporters both read it. */
import type { Point } from "../../../io/document";
import { KINDS } from "../../../terraform/changes/wording";
import { encloses, pointRect } from "../../geometry/geometry";
import type {
  Picture,
  PictureEdge,
  Chip,
  ChangeStatus,
  EdgeKind,
  Marks,
  PictureBox,
  PictureText,
} from "./types";

export type Theme = "light" | "dark";

export const TEXT: Readonly<
  Record<PictureText["role"], { size: number; weight: 400 | 600; line: number; muted: boolean }>
> = {
  heading: { size: 22, weight: 600, line: 28, muted: false },
  name: { size: 14, weight: 600, line: 18, muted: false },
  detail: { size: 12, weight: 400, line: 15, muted: true },
  boxName: { size: 14, weight: 600, line: 18, muted: false },
  boxDetail: { size: 12, weight: 400, line: 15, muted: true },
  label: { size: 12, weight: 400, line: 16, muted: false },
};

export const CHIP_TEXT = { size: 11, weight: 600 } as const;
export const DASHES = "6 4";
/** The outline of a change that only may happen. */
const DOTS = "2 2";
/** What will be deleted is drawn faint. */
export const DELETED_OPACITY = 0.5;

type Pair = Readonly<Record<Theme, string>>;
const pair = (light: string, dark: string): Pair => ({ light, dark });

export const EDGE_STYLES: Readonly<Record<EdgeKind, { name: string; colour: Pair; width: number }>> = {
  traffic: { name: "Traffic", colour: pair("#2f3441", "#d5d7e0"), width: 1.75 },
  access: { name: "Access", colour: pair("#1f6fc5", "#6fb1f7"), width: 1.25 },
  event: { name: "Event", colour: pair("#b8267a", "#f285c0"), width: 1.5 },
  reference: { name: "Reference", colour: pair("#8a8c9b", "#787b8b"), width: 1 },
  call: { name: "Calls", colour: pair("#646674", "#989baa"), width: 1.25 },
  state: { name: "Reads the state of", colour: pair("#1f6fc5", "#6fb1f7"), width: 1.5 },
};

/** The symbols are those of Terraform's plans. */
export const CHANGE_STYLES: Readonly<Record<ChangeStatus, { name: string; symbol: string; colour: Pair }>> = {
  create: { name: "Create", symbol: "+", colour: pair("#187a3c", "#5fd38a") },
  update: { name: "Update", symbol: "~", colour: pair("#946200", "#f0bf5a") },
  replace: { name: "Replace", symbol: "-/+", colour: pair("#8a3ac9", "#cf9bff") },
  delete: { name: "Destroy", symbol: "-", colour: pair("#bf2630", "#ff8f8f") },
  move: { name: "Move", symbol: "->", colour: pair("#1f6fc5", "#6fb1f7") },
};

/** "Replace", "May be replaced". */
export function changeName(status: ChangeStatus, uncertain: boolean | undefined): string {
  const { unsure } = KINDS[status];
  return uncertain ? unsure.charAt(0).toUpperCase() + unsure.slice(1) : CHANGE_STYLES[status].name;
}

export function changeChip(status: ChangeStatus, uncertain: boolean | undefined): Omit<Chip, "rect"> {
  return { text: CHANGE_STYLES[status].symbol + (uncertain ? " ?" : ""), tone: status, uncertain };
}

/** Only what is sure to go is drawn faint and struck through. */
export function isDeleted({ status, uncertain }: Marks): boolean {
  return status === "delete" && !uncertain;
}

/** A chip is filled with its colour. That of an uncertain change is hollow, with a dotted outline. */
export function chipStyle(
  { tone, uncertain }: Chip,
  theme: Theme,
  background: string,
): { fill: string; stroke: string; text: string; dashes: string | undefined } {
  const colour = chipColour(tone, theme);
  return uncertain
    ? { fill: background, stroke: colour, text: colour, dashes: DOTS }
    : { fill: colour, stroke: background, text: background, dashes: undefined };
}

function chipColour(tone: Chip["tone"], theme: Theme): string {
  if (tone === "neutral") return pair("#4a4d5a", "#b9bcc9")[theme];
  return CHANGE_STYLES[tone === "error" ? "delete" : tone === "warning" ? "update" : tone].colour[theme];
}

export interface BoxStyle {
  readonly stroke: string;
  /** Opaque, so that a text can be given its box's colour to hide the lines behind it. */
  readonly fill: string | undefined;
  readonly dashes: string | undefined;
  readonly radius: number;
}

const BOX_STYLES = {
  account: { stroke: pair("#5b6070", "#7d8294") },
  region: { stroke: pair("#0e8f92", "#35b3b6"), dashes: "5 4" },
  network: { stroke: pair("#8552e8", "#a17df5") },
  zone: { stroke: pair("#8fa3bd", "#56657c"), dashes: "5 4" },
  subnet: { stroke: pair("#b4d2ea", "#27445e"), fill: pair("#eaf3fb", "#142230") },
  publicSubnet: { stroke: pair("#c5dba2", "#3a4d24"), fill: pair("#f1f7e6", "#1a2413") },
  span: { stroke: pair("#c3c6d1", "#454857"), fill: pair("#ffffff", "#1b1c22") },
  module: { stroke: pair("#c99a5b", "#9a7238"), fill: pair("#fdf9f2", "#1b1813") },
  folder: { stroke: pair("#d1d2da", "#3b3d47"), fill: pair("#f8f8fa", "#17181c") },
  group: { stroke: pair("#5451d6", "#8d8aff"), dashes: "2 3" },
  sort: { stroke: pair("#d1d2da", "#3b3d47"), fill: pair("#f8f8fa", "#17181c") },
} satisfies Record<string, { stroke: Pair; fill?: Pair; dashes?: string }>;

export function boxStyle(
  box: Pick<PictureBox, "kind" | "public" | "status" | "uncertain">,
  theme: Theme,
): BoxStyle {
  const style: { stroke: Pair; fill?: Pair; dashes?: string } =
    BOX_STYLES[box.public ? "publicSubnet" : box.kind];
  return {
    stroke: (box.status ? CHANGE_STYLES[box.status].colour : style.stroke)[theme],
    fill: style.fill?.[theme],
    dashes: box.uncertain ? DOTS : style.dashes,
    radius: box.kind === "span" ? 10 : 6,
  };
}

/** The colour of the boxes at a point, if any there has one. */
export function fillAt({ boxes }: Pick<Picture, "boxes">, point: Point, theme: Theme): string | undefined {
  const box = boxes.findLast((each) => encloses(each.rect, pointRect(point)) && boxStyle(each, theme).fill);
  return box && boxStyle(box, theme).fill;
}

export function edgeColour({ kind, status }: Pick<PictureEdge, "kind" | "status">, theme: Theme): string {
  return (status ? CHANGE_STYLES[status] : EDGE_STYLES[kind]).colour[theme];
}

export function isChange(name: string): name is ChangeStatus {
  return name in CHANGE_STYLES;
}
