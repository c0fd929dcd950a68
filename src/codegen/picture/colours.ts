import type { BoxKind } from "../../diagram/blocks/node-content";

export interface Colours {
  readonly background: string;
  readonly card: string;
  readonly border: string;
  readonly chip: string;
  readonly text: string;
  readonly muted: string;
  readonly line: string;
  readonly accent: string;
  readonly danger: string;
  readonly note: string;
}

export const THEME_COLOURS: Readonly<Record<"light" | "dark", Colours>> = {
  light: {
    background: "#ffffff",
    card: "#ffffff",
    border: "#d1d2da",
    chip: "#f0f0f3",
    text: "#1b1c22",
    muted: "#646674",
    line: "#8a8c9b",
    accent: "#5451d6",
    danger: "#bf2630",
    note: "#fdf4e0",
  },
  dark: {
    background: "#101114",
    card: "#202127",
    border: "#3b3d47",
    chip: "#2d2f37",
    text: "#ececf1",
    muted: "#989baa",
    line: "#787b8b",
    accent: "#8d8aff",
    danger: "#ff8f8f",
    note: "#352a16",
  },
};

const BOX_TINTS = { group: "#8a8c9b", network: "#7f6fe0", subnet: "#2a9d9f", module: "#b9803a" };

/** The colour of a box, in either theme. The box of a file has no kind. */
export function boxTint(kind: BoxKind | undefined): string {
  return BOX_TINTS[kind ?? "group"];
}
