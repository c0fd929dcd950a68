import { headerSpan, locate } from "../../terraform/locate";
import { dirOf } from "../../terraform/paths";
import type { Project } from "../../terraform/types";
import type { Diagnostic } from "../diagnostics/diagnostic";
import type { PlacedFinding } from "./place-findings";

/** A finding in the project as it is now. It follows its block, and goes with it. */
export function diagnosticOfFinding(
  project: Project,
  tool: string,
  placed: PlacedFinding,
): Diagnostic | undefined {
  const { finding, scanned } = placed;
  const module = project.module(dirOf(placed.file));
  const block =
    placed.block && (module.byId.get(placed.block.id) ?? module.byAddress.get(placed.block.address));
  const file = block?.file ?? placed.file;
  const text = project.files.get(file);
  if (text === undefined || (placed.block && !block)) return undefined;
  const whole = block ? locate(module, block).span : { start: 0, end: text.length };
  const isOutdated = text.slice(whole.start, whole.end) !== scanned;
  const moved = { start: whole.start + placed.span.start, end: whole.start + placed.span.end };
  const { rule, severity, title, message, url } = finding;
  const changed = isOutdated ? ` This ${block ? "block" : "file"} has changed since the scan.` : "";
  return {
    // It is the scanner's opinion, and Terraform accepts the text.
    severity: "warning",
    code: "scanner",
    summary: title,
    detail: `${`${tool} ${rule}`.trim()} (${severity}).${message && ` ${message}`}${changed}`,
    file,
    span: block && isOutdated ? locate(module, block, headerSpan(block)).span : moved,
    blockId: block?.id,
    scanner: { tool, url, isOutdated },
  };
}
