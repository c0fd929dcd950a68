import {
  ArrowRightFromLine,
  ArrowRightLeft,
  Box,
  Braces,
  CircleCheck,
  Cloud,
  CloudDownload,
  Database,
  Equal,
  Flag,
  Folder,
  Globe,
  Layers,
  Lock,
  LockOpen,
  Network,
  FileText,
  Hourglass,
  Import,
  type LucideIcon,
  Package,
  Plug,
  Search,
  Settings2,
  SquareTerminal,
  Unlink,
  Variable,
} from "lucide-react";
import { type ComponentType, createElement, type ReactElement, type SVGProps } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { SERVICE_ICONS } from "../../src/cloud/icon-table";
import type { BlockKind } from "../../src/terraform/types";

const SLATE = "#64748b";

const NEUTRAL: Record<BlockKind | "file", readonly [glyph: LucideIcon, tile: string]> = {
  resource: [Box, SLATE],
  data: [Search, SLATE],
  ephemeral: [Hourglass, SLATE],
  module: [Package, "#6d5bd0"],
  variable: [Variable, "#0f8b8d"],
  local: [Equal, "#5b7f95"],
  output: [ArrowRightFromLine, "#b7791f"],
  provider: [Plug, SLATE],
  terraform: [Settings2, SLATE],
  moved: [ArrowRightLeft, SLATE],
  import: [Import, SLATE],
  removed: [Unlink, SLATE],
  check: [CircleCheck, SLATE],
  unknown: [Braces, SLATE],
  file: [FileText, SLATE],
};

/** What the Architecture and Repository views draw that is no block. */
const PLACES: Record<string, readonly [glyph: LucideIcon, tile: string]> = {
  internet: [Globe, "#3f4a5f"],
  account: [Cloud, "#3f4a5f"],
  region: [Flag, "#0e8f92"],
  subnet: [Network, "#2f7fc1"],
  "public-subnet": [LockOpen, "#6b9a1b"],
  "private-subnet": [Lock, "#2f7fc1"],
  group: [Layers, SLATE],
  folder: [Folder, SLATE],
  root: [SquareTerminal, "#0f8b8d"],
  module: [Package, "#6d5bd0"],
  "remote-module": [CloudDownload, "#8d83c9"],
  state: [Database, "#2f7fc1"],
};

function onTile(artwork: ReactElement, fill: string): string {
  return renderToStaticMarkup(
    createElement(
      "svg",
      { xmlns: "http://www.w3.org/2000/svg", viewBox: "0 0 36 36" },
      createElement("rect", { width: 36, height: 36, rx: 6, fill }),
      artwork,
    ),
  );
}

function neutralIcon(glyph: LucideIcon, tile: string): string {
  return onTile(createElement(glyph, { x: 7, y: 7, size: 22, color: "#fff" }), tile);
}

/** Dark artwork with no background of its own would vanish in the dark theme. */
const NEED_TILE = new Set(["tech/helm"]);

async function serviceIcon(name: string): Promise<string> {
  const icon = (await import(/* @vite-ignore */ `@likec4/icons/${name}`)) as {
    default: ComponentType<SVGProps<SVGSVGElement>>;
  };
  if (NEED_TILE.has(name))
    return onTile(createElement(icon.default, { x: 3, y: 3, width: 30, height: 30 }), "#fff");
  return renderToStaticMarkup(createElement(icon.default, { xmlns: "http://www.w3.org/2000/svg" }));
}

/** The SVG text of every icon, by name. The vendors' artwork is read from its package and never committed. */
export async function drawIcons(): Promise<Map<string, string>> {
  const icons = new Map<string, string>();
  for (const [kind, [glyph, tile]] of Object.entries(NEUTRAL))
    icons.set(`kind/${kind}`, neutralIcon(glyph, tile));
  for (const [name, [glyph, tile]] of Object.entries(PLACES))
    icons.set(`place/${name}`, neutralIcon(glyph, tile));
  for (const name of new Set(SERVICE_ICONS.values())) icons.set(name, await serviceIcon(name));
  return icons;
}
