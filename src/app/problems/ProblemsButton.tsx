import clsx from "clsx";
import { CircleAlert, CircleCheck, CircleDashed, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../terraform/wording";
import { setPaneOpen, showDock } from "../state/panes";
import { useCheckStatus, useDiagnostics } from "../state/diagnostics";
import { Button } from "../ui/Button";
import { useCoverage } from "./coverage";
import styles from "./Problems.module.css";

const WITHOUT_DIAGNOSTICS = {
  checking: { text: "Checking…", icon: <CircleDashed size={14} /> },
  failed: { text: "Not checked", icon: <TriangleAlert size={14} className={styles.warning} /> },
  partial: { text: "Some not checked", icon: <CircleDashed size={14} /> },
  complete: { text: "No problems", icon: <CircleCheck size={14} className={styles.clear} /> },
};

export function ProblemsButton({ shown }: { readonly shown: boolean }): ReactNode {
  const diagnostics = useDiagnostics((result) => result.all);
  const { text, icon } = WITHOUT_DIAGNOSTICS[useCoverage().state];
  const isBusy = useCheckStatus((status) => status !== "current");
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  const counts = diagnostics.length > 0 ? `${counted(errors, "error")}, ${counted(warnings, "warning")}` : "";
  return (
    <Button
      size="sm"
      variant="ghost"
      aria-label={`Problems: ${counts || text}`}
      aria-busy={isBusy}
      aria-pressed={shown}
      onClick={() => (shown ? setPaneOpen("dock", false) : showDock("problems"))}
    >
      {counts === "" && icon}
      {counts === "" ? text : "Problems"}
      {errors > 0 && (
        <span className={clsx(styles.count, styles.error)}>
          <CircleAlert size={14} />
          {errors}
        </span>
      )}
      {warnings > 0 && (
        <span className={clsx(styles.count, styles.warning)}>
          <TriangleAlert size={14} />
          {warnings}
        </span>
      )}
    </Button>
  );
}
