import { FileSearch } from "lucide-react";
import { messageOf } from "../../io/input-error";
import type { Action } from "../actions/types";
import { notify } from "../ui/notices";

function pickSarif(): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: ".sarif,.json",
    multiple: true,
  });
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) {
      import("./scans")
        .then(({ loadSarif }) => loadSarif(file))
        .catch((error: unknown) => notify(messageOf(error), { tone: "error" }));
    }
  });
  input.click();
}

export const openSarifAction: Action = {
  id: "open-sarif",
  title: "Open a SARIF file",
  group: "Project",
  icon: FileSearch,
  run: pickSarif,
};
