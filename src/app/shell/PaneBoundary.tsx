import { CircleAlert } from "lucide-react";
import { Component, type ReactNode, Suspense } from "react";
import { messageOf } from "../../io/input-error";
import { useStore } from "../state/store";
import { downloadFilesAction } from "../storage/actions";
import { Button } from "../ui/Button";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";

/** A browser doesn't fetch a module again after it has failed once. */
const FAILED_IMPORT = /dynamically imported module|module script failed|preload CSS/i;

interface PaneBoundaryProps {
  /** "The canvas" */
  readonly name: string;
  readonly children: ReactNode;
}

interface PaneBoundaryState {
  readonly failure: string | undefined;
}

/** Keeps a crash inside one pane, and shows a spinner while that pane's code loads. */
export class PaneBoundary extends Component<PaneBoundaryProps, PaneBoundaryState> {
  override state: PaneBoundaryState = { failure: undefined };
  private unsubscribe: (() => void) | undefined;

  static getDerivedStateFromError(error: unknown): PaneBoundaryState {
    return { failure: messageOf(error) };
  }

  override componentDidMount(): void {
    // What made the pane crash may be gone after an undo, or with something else selected.
    this.unsubscribe = useStore.subscribe((state, previous) => {
      if (state.module !== previous.module || state.selection !== previous.selection) this.retry();
    });
  }

  override componentWillUnmount(): void {
    this.unsubscribe?.();
  }

  private readonly retry = (): void => {
    if (this.state.failure !== undefined) this.setState({ failure: undefined });
  };

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined) {
      return (
        <Suspense
          fallback={
            <Placeholder>
              <Spinner />
            </Placeholder>
          }
        >
          {this.props.children}
        </Suspense>
      );
    }
    return (
      <Placeholder
        icon={CircleAlert}
        title={`${this.props.name} stopped working`}
        actions={
          <>
            {FAILED_IMPORT.test(failure) ? (
              <Button onClick={() => location.reload()}>Reload the page</Button>
            ) : (
              <Button onClick={this.retry}>Try again</Button>
            )}
            <Button onClick={downloadFilesAction.run}>{downloadFilesAction.title}</Button>
          </>
        }
      >
        <p role="alert">Your files are unharmed. {failure}</p>
      </Placeholder>
    );
  }
}
