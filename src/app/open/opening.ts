import { create } from "zustand";
import { messageOf } from "../../io/input-error";
import { notify } from "../ui/notices";

export const useOpening = create(() => ({ isOpening: false }));

/** Opens what was dropped or picked. A refusal is reported, and leaves the open project as it is. */
export function openItems(items: readonly (FileSystemEntry | File)[], report = reportRefusal): void {
  useOpening.setState({ isOpening: true });
  import("./open-files")
    .then(({ openFiles }) => openFiles(items))
    .catch((error: unknown) => report(messageOf(error)))
    .finally(() => useOpening.setState({ isOpening: false }));
}

function reportRefusal(message: string): void {
  notify(message, { tone: "error" });
}
