import { type ReactNode, useMemo, useSyncExternalStore } from "react";
import { planDeletion } from "../../edit/intents/delete-flow";
import { describeFlow } from "../../edit/intents/offers";
import { run } from "../state/editing";
import { currentPreview, subscribeToPreview } from "../state/preview";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { siteOf } from "./arrows";
import styles from "./Intents.module.css";
import { PlanView } from "./PlanView";
import { closeArrowQuestion } from "./state";

export function DeleteFlowDialog({ flowId }: { readonly flowId: string }): ReactNode {
  // Worked out again if a file changes on disk meanwhile, so that what is shown is what goes.
  const site = siteOf(useSyncExternalStore(subscribeToPreview, currentPreview));
  const plan = useMemo(() => planDeletion(useStore.getState(), site, flowId), [site, flowId]);
  const flow = site.architecture.flows.find(({ id }) => id === flowId);
  const remove = (): void => {
    closeArrowQuestion();
    if (plan.kind === "plan") run(() => ({ ...plan.transaction, notice: "Deleted the flow." }));
  };
  return (
    <Dialog
      title={plan.kind === "plan" ? "Delete this flow?" : "This flow can't be deleted by itself"}
      description={flow && describeFlow(site.architecture, flow)}
      size={plan.kind === "plan" ? "lg" : "sm"}
      onClose={closeArrowQuestion}
      footer={
        <>
          <Button onClick={closeArrowQuestion}>{plan.kind === "plan" ? "Cancel" : "OK"}</Button>
          {plan.kind === "plan" && (
            <Button variant="danger" autoFocus onClick={remove}>
              Delete flow
            </Button>
          )}
        </>
      }
    >
      {plan.kind === "plan" ? (
        <div className={styles.removal}>
          <PlanView plan={plan} label="Code to remove" />
        </div>
      ) : (
        <p>{plan.reason}</p>
      )}
    </Dialog>
  );
}
