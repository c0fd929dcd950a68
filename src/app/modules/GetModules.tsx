/** "Get modules" in a served folder: its button, and the banner that offers it and follows the run. */
import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Program } from "../../io/module-protocol";
import { callChains, callsIn } from "../../terraform/module-tree";
import { listed } from "../../terraform/wording";
import { rootDirOf, type State, useStore } from "../state/store";
import { ClosableBanner } from "../storage/ClosableBanner";
import { useStorage } from "../storage/state/status";
import { Banner } from "../ui/Banner";
import { Button, IconButton } from "../ui/Button";
import { Spinner } from "../ui/Spinner";
import { dismissFailure, getModules, hasUnsavedConfiguration, useGetRun, useProgram } from "./get-modules";
import styles from "./Modules.module.css";

/** The sentence that says what the button runs, and the button. */
export function useGetOffer(): { readonly text: string; readonly button: ReactNode } {
  const program = useProgram();
  const dir = useStore(rootDirOf);
  const mustSave = useStorage(hasUnsavedConfiguration);
  const isRunning = useGetRun(({ run }) => run?.status === "running");
  if (program === undefined) return { text: "", button: null };
  if (program === null) {
    const text = `Run terraform init in ${folderText(dir)}. Groundplan can't: neither terraform nor tofu is on its PATH.`;
    return { text, button: null };
  }
  return {
    text: `Get modules runs “${program} get” in ${folderText(dir)}.`,
    button: (
      <Button
        size="sm"
        title={`Runs ${program} get`}
        disabled={isRunning}
        onClick={() => void getModules(program)}
      >
        {mustSave ? "Save and get modules" : "Get modules"}
      </Button>
    ),
  };
}

function folderText(dir: string): string {
  return dir === "" ? "this folder" : dir;
}

function missingText(state: State): string | undefined {
  const { project } = state;
  const missing = [...callChains(project, project.module(rootDirOf(state)))].flatMap(([module, chain]) =>
    callsIn(module).flatMap((call) => {
      const called = project.called(call);
      if (called.found || !called.needs) return [];
      return { address: [...chain, call].map(({ address }) => address).join("."), needs: called.needs };
    }),
  );
  const sentence = (isOutdated: boolean, ending: string): string[] => {
    const addresses = missing.flatMap(({ address, needs }) =>
      (needs !== "installation") === isOutdated ? address : [],
    );
    return addresses.length === 0
      ? []
      : [`${listed(addresses)} ${addresses.length === 1 ? "is" : "are"} ${ending}.`];
  };
  return (
    [
      ...sentence(false, "not installed"),
      ...sentence(true, "installed in another version or from another source"),
    ].join(" ") || undefined
  );
}

function Offer({ missing }: { readonly missing: string }): ReactNode {
  const { text, button } = useGetOffer();
  return <ClosableBanner tone="neutral" text={text && `${missing} ${text}`} action={button} />;
}

/** The cause comes last, after any warnings and progress. */
function scrollToEnd(element: HTMLElement | null): void {
  element?.scrollTo(0, element.scrollHeight);
}

function Failure({ program, output }: { readonly program: Program; readonly output: string }): ReactNode {
  const { button } = useGetOffer();
  const actions = (
    <>
      {button}
      <IconButton size="sm" icon={X} label="Dismiss" onClick={dismissFailure} />
    </>
  );
  return (
    <Banner flush tone="danger" actions={actions}>
      “{program} get” failed.
      {/* It scrolls, so the keyboard must reach it. */}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex */}
      <pre ref={scrollToEnd} className={styles.output} tabIndex={0}>
        {output}
      </pre>
    </Banner>
  );
}

export function GetModulesBanner(): ReactNode {
  const run = useGetRun((state) => state.run);
  const dir = useStore(rootDirOf);
  const missing = useStore(missingText);
  if (run?.status === "running") {
    const actions = (
      <>
        <Spinner />
        <Button size="sm" onClick={run.cancel}>
          Cancel
        </Button>
      </>
    );
    return (
      <Banner flush actions={actions}>
        <p className={styles.progress}>
          Running “{run.program} get” in {folderText(run.dir)}… <span>{run.line}</span>
        </p>
      </Banner>
    );
  }
  // Once nothing is missing, as after `terraform init` in a terminal, the failure no longer holds.
  if (missing === undefined) return null;
  return run?.dir === dir ? <Failure {...run} /> : <Offer missing={missing} />;
}
