import { Component, type ReactNode, Suspense } from "react";
import { reportFailure } from "./notices";

interface DialogBoundaryProps {
  /** Must unmount the boundary, so that the next dialog starts afresh. */
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Closes a dialog that crashes, or whose code can't be fetched, and leaves the page behind it working. */
export class DialogBoundary extends Component<DialogBoundaryProps, { readonly hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidCatch(error: unknown): void {
    reportFailure(error);
    this.props.onClose();
  }

  override render(): ReactNode {
    return !this.state.hasFailed && <Suspense>{this.props.children}</Suspense>;
  }
}
