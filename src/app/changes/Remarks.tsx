/** What the page knows that would make a comparison mislead. */
import type { ReactNode } from "react";
import { counted, listed } from "../../terraform/wording";
import { chooseEnvironment, useEnvironments } from "../environments/state";
import { folderLabel } from "../moves/LossList";
import { useDiagnostics } from "../state/diagnostics";
import { openModule } from "../state/navigation";
import { showDock } from "../state/panes";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import type { Result } from "./session";

/** Terraform's own plan is not put in doubt by the code's errors. */
export function useErrorCount({ comparison }: Result): number {
  return useDiagnostics(({ all }) =>
    comparison.source === "plan" ? 0 : all.filter(({ severity }) => severity === "error").length,
  );
}

export function Remarks({ result }: { readonly result: Result }): ReactNode {
  const { comparison, otherEnvironments = [], otherRoots = [] } = result;
  const errors = useErrorCount(result);
  const current = useEnvironments((state) => state.current.name);
  const [other] = otherEnvironments;
  const [root] = otherRoots;
  const action = (title: string, run: () => void): ReactNode => (
    <Button size="sm" onClick={run}>
      {title}
    </Button>
  );
  return (
    <>
      {errors > 0 && (
        <Banner tone="warning" actions={action("Show problems", () => showDock("problems"))}>
          The code has {counted(errors, "error")}, so Terraform would refuse to plan it.
        </Banner>
      )}
      {comparison.notes.map((note) => (
        <Banner key={note}>{note}</Banner>
      ))}
      {other !== undefined && (
        <Banner actions={action(`Switch to ${other}`, () => chooseEnvironment(other))}>
          This is for {current}. The variable files of {listed(otherEnvironments)} change too.
        </Banner>
      )}
      {root !== undefined && (
        <Banner
          actions={action(otherRoots.length > 1 ? "Open the first" : "Open it", () => openModule(root))}
        >
          The change also reaches {listed(otherRoots.map(folderLabel))}.
        </Banner>
      )}
    </>
  );
}
