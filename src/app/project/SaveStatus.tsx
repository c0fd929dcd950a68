import clsx from "clsx";
import { Check, CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../terraform/wording";
import { Button } from "../ui/Button";
import { Tooltip } from "../ui/Tooltip";
import { reviewAction, saveAction } from "../storage/actions";
import { useStorage } from "../storage/state/status";
import styles from "../ui/top-bar.module.css";

function Status({ state }: { readonly state: "Saved" | "Saving…" | "Not saved" }): ReactNode {
  return (
    <output
      aria-label="Storage"
      aria-live="off"
      className={clsx(styles.status, state === "Not saved" && styles.failed)}
    >
      {state === "Saved" && <Check size={14} />}
      {state === "Not saved" && <CircleAlert size={14} />}
      {state}
    </output>
  );
}

export function SaveStatus(): ReactNode {
  const storeStatus = useStorage((state) => state.storeStatus);
  const unsaved = useStorage((state) => state.folder?.unsaved.length);
  const isSaving = useStorage((state) => state.folder?.isSaving);
  if (unsaved === undefined) {
    if (storeStatus === "unused") return null;
    return (
      <Status
        state={storeStatus === "saved" ? "Saved" : storeStatus === "saving" ? "Saving…" : "Not saved"}
      />
    );
  }
  return (
    <>
      {unsaved === 0 || isSaving ? (
        <Status state={isSaving ? "Saving…" : "Saved"} />
      ) : (
        <Tooltip content={reviewAction.title}>
          <Button
            variant="ghost"
            icon={reviewAction.icon}
            aria-busy={storeStatus === "saving"}
            aria-label={counted(unsaved, "changed file")}
            onClick={reviewAction.run}
          >
            <span className={styles.wide}>{counted(unsaved, "changed file")}</span>
            <span className={styles.narrow}>{unsaved}</span>
          </Button>
        </Tooltip>
      )}
      <Tooltip content="Write the changed files to the folder" keys={saveAction.keys[0]}>
        <Button variant={unsaved > 0 ? "primary" : "secondary"} onClick={saveAction.run}>
          Save
        </Button>
      </Tooltip>
    </>
  );
}
