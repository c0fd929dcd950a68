/** The open question about an arrow. All that answers it loads only when it is asked. */
import { create } from "zustand";
import type { Point } from "../../io/document";

export interface ConnectRequest {
  /** The full addresses of instances, or of module instances. */
  readonly from: readonly string[] | "internet";
  readonly to: readonly string[];
  /** A point in the window. */
  readonly at: Point;
}

export type Question = { readonly onClose: () => void } & (
  | ({ readonly kind: "connect" } & ConnectRequest)
  | { readonly kind: "delete"; readonly flowId: string }
);

export const useArrowQuestion = create<{ readonly question?: Question | undefined }>(() => ({}));

/** `onClose` gives the keyboard back to the view that asked. */
export function askToConnect(request: ConnectRequest, onClose: () => void): void {
  useArrowQuestion.setState({ question: { kind: "connect", ...request, onClose } });
}

export function askToDeleteFlow(flowId: string, onClose: () => void): void {
  useArrowQuestion.setState({ question: { kind: "delete", flowId, onClose } });
}

export function closeArrowQuestion(): void {
  const { question } = useArrowQuestion.getState();
  useArrowQuestion.setState({ question: undefined });
  question?.onClose();
}

type Arrows = typeof import("./arrows");

export const useArrows = create<{ readonly arrows?: Arrows }>(() => ({}));

export async function loadArrows(): Promise<Arrows> {
  const arrows = useArrows.getState().arrows ?? (await import("./arrows"));
  if (!useArrows.getState().arrows) useArrows.setState({ arrows });
  return arrows;
}
