import { architectureChanges } from "../cloud/changes/architecture";
import type { Theme } from "../diagram/architecture/model/style";
import { architecturePicture } from "../diagram/architecture/picture";
import { arrangementOf, DEFAULT_VIEW } from "../io/arrangement";
import { EMPTY_LAYOUT } from "../io/document";
import type { Comparison } from "../terraform/changes/types";
import { summaryOf } from "../terraform/changes/wording";
import type { Contents } from "../terraform/preview/contents";
import { pictureFile } from "./picture-file";
import { readLayout } from "./saved-view";

/** The architecture as it is arranged in `groundplan.json`, except that nothing which changes is hidden. */
export function drawChanges(
  comparison: Comparison,
  code: Contents | undefined,
  dir: string,
  format: "svg" | "png",
  theme: Theme,
): Promise<string | Uint8Array> {
  const { architecture, marks } = architectureChanges(comparison, code);
  const layout = readLayout(dir);
  if (typeof layout === "string") console.error(layout);
  const saved = arrangementOf(typeof layout === "string" ? EMPTY_LAYOUT : layout, DEFAULT_VIEW);
  const hidden = new Set([...saved.hidden].filter((id) => !marks.has(id)));
  const title = `${comparison.source === "plan" ? "Plan" : "Forecast"}: ${summaryOf(comparison)}`;
  return pictureFile(architecturePicture(architecture, { ...saved, hidden, title }, marks), format, theme);
}
