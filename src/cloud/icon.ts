import type { BlockKind } from "../terraform/types";
import { SERVICE_ICONS } from "./icon-table";

/** The icon of a block, as `set/name`: its service's official one, or else a neutral one for its kind. */
export function iconOf(kind: BlockKind, type: string): string {
  if (kind === "resource" || kind === "data" || kind === "ephemeral") {
    for (let end = type.length; end > 0; end = type.lastIndexOf("_", end - 1)) {
      const icon = SERVICE_ICONS.get(type.slice(0, end));
      if (icon) return icon;
    }
  }
  return `kind/${kind}`;
}
