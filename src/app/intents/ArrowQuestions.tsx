import { lazy, type ReactNode } from "react";
import { DialogBoundary } from "../ui/DialogBoundary";
import { closeArrowQuestion, useArrowQuestion } from "./state";

const ConnectPrompt = lazy(async () => ({ default: (await import("./ConnectPrompt")).ConnectPrompt }));
const DeleteFlowDialog = lazy(async () => ({
  default: (await import("./DeleteFlowDialog")).DeleteFlowDialog,
}));

export function ArrowQuestions(): ReactNode {
  const question = useArrowQuestion((state) => state.question);
  return (
    question && (
      <DialogBoundary onClose={closeArrowQuestion}>
        {question.kind === "connect" ? (
          <ConnectPrompt request={question} />
        ) : (
          <DeleteFlowDialog flowId={question.flowId} />
        )}
      </DialogBoundary>
    )
  );
}
