import { CircleCheck, FileJson, GitCompareArrows, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { FlowChange } from "../../cloud/changes/architecture";
import { dataLosses } from "../../cloud/changes/data-holders";
import type { Change } from "../../terraform/changes/types";
import { CAVEATS, isChanged, summaryOf } from "../../terraform/changes/wording";
import { followCalls } from "../../terraform/preview/read";
import { ActionButton } from "../actions/ActionButton";
import { useEnvironments } from "../environments/state";
import { inspect } from "../inspector/panel/inspect";
import { MoveOffers } from "../moves/MoveOffers";
import { type ChangeSource, compareWith, useChanges } from "../state/changes";
import { reveal } from "../state/navigation";
import { currentPreview } from "../state/preview";
import { useStorage } from "../storage/state/status";
import { Banner } from "../ui/Banner";
import { Button, IconButton } from "../ui/Button";
import { ChangeSymbol } from "../ui/ChangeSymbol";
import { Checkbox } from "../ui/Checkbox";
import { notify } from "../ui/notices";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";
import { pickPlanOrState, showChangesAction, stopComparingAction } from "./actions";
import { ChangeList } from "./ChangeList";
import styles from "./Changes.module.css";
import { Remarks, useErrorCount } from "./Remarks";
import { type Result, useComparison } from "./session";
import { SourcePicker, useRefs } from "./SourcePicker";

const MAX_SENTENCES = 100;

function goTo({ steps, address }: Change): void {
  const { preview, instance } = currentPreview();
  const module = followCalls(
    preview.root,
    steps.slice(0, -1).map((step) => ({ call: step.address, key: step.key })),
  );
  const last = steps.at(-1);
  if (!module || !last || module.layersAt(last.address).length === 0)
    return notify(`${address} is not in the code.`);
  const outer = module === instance ? last : instance === preview.root ? steps[0] : undefined;
  if (outer) reveal({ blockId: outer.address, origin: "problems" });
  inspect(module, last.address, last.key);
}

function Section({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <>
      <h2 className={styles.heading}>{title}</h2>
      {children}
    </>
  );
}

function Changes({
  title,
  changes,
}: {
  readonly title: string;
  readonly changes: readonly Change[];
}): ReactNode {
  return (
    changes.length > 0 && (
      <Section title={title}>
        <ChangeList label={title} changes={changes} onPick={goTo} />
      </Section>
    )
  );
}

function Flows({ flows }: { readonly flows: readonly FlowChange[] }): ReactNode {
  return (
    flows.length > 0 && (
      <Section title="Flows">
        <ul aria-label="Flows">
          {flows.slice(0, MAX_SENTENCES).map(({ flow, status, sentence }) => (
            <li key={flow.id} className={styles.row}>
              <ChangeSymbol status={status} />
              <div className={styles.title}>{sentence}</div>
            </li>
          ))}
        </ul>
        {flows.length > MAX_SENTENCES && (
          <p className={styles.caveat}>And {flows.length - MAX_SENTENCES} more.</p>
        )}
      </Section>
    )
  );
}

function Exposures({ result: { exposures, comparison } }: { readonly result: Result }): ReactNode {
  const title = comparison.before ? "Newly exposed" : "Exposed by what changes";
  return (
    exposures.length > 0 && (
      <Section title={title}>
        <ul aria-label={title}>
          {exposures.slice(0, MAX_SENTENCES).map(({ id, detail }) => (
            <li key={id} className={styles.row}>
              <TriangleAlert size={16} className={styles.warning} />
              <div className={styles.title}>{detail}</div>
            </li>
          ))}
        </ul>
        {exposures.length > MAX_SENTENCES && (
          <p className={styles.caveat}>And {exposures.length - MAX_SENTENCES} more.</p>
        )}
      </Section>
    )
  );
}

function useCaveat(source: ChangeSource, { comparison, commit }: Result): string {
  const environment = useEnvironments((state) => state.current.name);
  if (source.kind === "environment")
    return `This is a forecast from the code: what would change if ${source.name} had the inputs of ${environment}. It doesn't see drift.`;
  const more = commit
    ? ` The commit is ${commit.slice(0, 7)}.`
    : source.kind === "file"
      ? " The file stays in this page's memory."
      : "";
  return CAVEATS[comparison.source] + more;
}

/** A save, or a reload in a browser project, makes the two sides the same, which must not read as if there were nothing to apply. */
function SavedChangesHint(): ReactNode {
  const isServed = useStorage((state) => state.folder !== undefined);
  const git = useRefs();
  const action = git && (
    <Button size="sm" onClick={() => compareWith({ kind: "git", ref: "HEAD" })}>
      Compare with the last commit
    </Button>
  );
  return (
    <Banner actions={action}>
      {isServed
        ? "Changes that are already saved are not listed here."
        : "Changes from before the last export, or before this page was loaded, are not listed here."}
    </Banner>
  );
}

function Found({ source, result }: { readonly source: ChangeSource; readonly result: Result }): ReactNode {
  const { comparison, architecture } = result;
  const caveat = useCaveat(source, result);
  const changes = comparison.changes.filter(isChanged);
  const errors = useErrorCount(result);
  const isState = comparison.source === "state";
  const only = (action: Change["action"]): Change[] =>
    changes.filter((each) => isState && each.action === action);
  const both = changes.filter(({ action }) => !isState || (action !== "create" && action !== "delete"));
  const atRisk = new Set(dataLosses({ changes: both }).map(({ change }) => change));
  const rest = both.filter((change) => !atRisk.has(change));
  return (
    <>
      <p className={styles.caveat}>
        <output className={styles.summary}>
          {changes.length + errors + comparison.notes.length === 0 && !comparison.failed && (
            <CircleCheck size={14} />
          )}
          {summaryOf(comparison)}.
        </output>{" "}
        {caveat}
      </p>
      <Remarks result={result} />
      {source.kind === "saved" && changes.length === 0 && <SavedChangesHint />}
      {source.kind !== "environment" && <MoveOffers comparison={comparison} />}
      <Changes title="Data at risk" changes={[...atRisk]} />
      <Changes title="Only in the state" changes={only("delete")} />
      <Exposures result={result} />
      <Flows flows={architecture.flows} />
      <Changes title="Only in the code" changes={only("create")} />
      <Changes title={isState ? "Different in the code" : "Resources"} changes={rest} />
      <Changes title="Changed outside Terraform" changes={comparison.drift} />
    </>
  );
}

export function ChangesPanel(): ReactNode {
  const source = useChanges((state) => state.source);
  const changedOnly = useChanges((state) => state.changedOnly);
  const { result, failure, isBehind } = useComparison();
  if (!source)
    return (
      <Placeholder
        icon={GitCompareArrows}
        actions={<Button onClick={showChangesAction.run}>{showChangesAction.title}</Button>}
      >
        Nothing is being compared.
      </Placeholder>
    );
  return (
    <section aria-label="Changes" className={styles.panel} aria-busy={isBehind}>
      <div className={styles.toolbar}>
        <SourcePicker source={source} />
        <span className={styles.gap} />
        <Checkbox
          label="Changed only"
          checked={changedOnly}
          onChange={(next) => useChanges.setState({ changedOnly: next })}
        />
        <IconButton icon={FileJson} label="Load a plan or a state" onClick={pickPlanOrState} />
        <ActionButton action={stopComparingAction} />
      </div>
      <div className={styles.scroller} role="group" aria-label="Result" tabIndex={0}>
        {failure !== undefined ? (
          <Banner tone="danger">{failure}</Banner>
        ) : result ? (
          <Found source={source} result={result} />
        ) : (
          <Placeholder>
            <Spinner label={source.kind === "file" ? "Reading…" : "Comparing…"} />
          </Placeholder>
        )}
      </div>
    </section>
  );
}
