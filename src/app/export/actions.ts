import { FileCode, FileType } from "lucide-react";
import { pendingMovesOf } from "../../edit/operations/pending-moves";
import { messageOf } from "../../io/input-error";
import { counted } from "../../terraform/wording";
import type { Action } from "../actions/types";
import { flushAndWarn } from "../state/drafts";
import { notify } from "../ui/notices";
import { useStore } from "../state/store";
import { type Format, type PendingExport, useExporting } from "./pending";

function downloadAtOnce({ download, warnings: [first, ...others] }: PendingExport): void {
  download();
  if (!first) return;
  const more =
    others.length > 0 ? ` The README has this and ${counted(others.length, "other warning")}.` : "";
  notify(first.message + more, { tone: "warning" });
}

function needsReading({ errors, invalidInputs, problems, withheld, losses }: PendingExport): boolean {
  const lists = [
    losses?.losses ?? [],
    errors,
    invalidInputs,
    problems,
    withheld,
    pendingMovesOf(useStore.getState()),
  ];
  return lists.some((list) => list.length > 0);
}

/** With `confirmed`, the user has read what is wrong, and wants the download anyway. */
export async function startExport(format: Format, confirmed = false): Promise<void> {
  flushAndWarn();
  useExporting.setState({ busy: true });
  try {
    const pending = await (await import("./prepare")).prepareExport(format);
    if (confirmed || !needsReading(pending)) downloadAtOnce(pending);
    else useExporting.setState({ pending });
  } catch (error) {
    notify(`Nothing was exported. ${messageOf(error)}`, {
      tone: "error",
      action: { title: "Try again", run: () => void startExport(format, confirmed) },
    });
  } finally {
    useExporting.setState({ busy: false });
  }
}

function exportAction(format: Format, name: string): Action & { readonly name: string } {
  return {
    id: `export.${format}`,
    name,
    title: `Export as ${name}`,
    group: "Export",
    icon: format === "hcl" ? FileCode : FileType,
    enabled: () => {
      const { document, module } = useStore.getState();
      return (format === "hcl" ? document.files.size : module.files.length) > 0;
    },
    run: () => void startExport(format),
  };
}

export const exportActions = [
  exportAction("hcl", "Terraform (HCL)"),
  exportAction("cdktf", "CDKTF (TypeScript)"),
  exportAction("cdktn", "CDK Terrain (TypeScript)"),
];
