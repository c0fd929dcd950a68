import type { ReactNode } from "react";
import type { ExportProblem } from "../../codegen/problems";
import { LossList, useLosses } from "../moves/LossList";
import { PendingMoveList } from "../moves/PendingMoveList";
import { reveal } from "../state/navigation";
import { usePendingMoves } from "../state/pending-moves";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TONE_ICONS, toneClass } from "../ui/tone";
import { startExport } from "./actions";
import styles from "./ExportDialog.module.css";
import { dropPending, FORK_NOTE, type PendingExport } from "./pending";

/** A list longer than this helps nobody decide, and is slow to draw. */
const MOST_SHOWN = 200;

function show({ file, span }: ExportProblem): void {
  dropPending();
  reveal({ file, span, focus: "code" });
}

interface ProblemListProps {
  readonly title: string;
  readonly tone: "danger" | "warning";
  readonly problems: readonly ExportProblem[];
}

function ProblemList({ title, tone, problems }: ProblemListProps): ReactNode {
  if (problems.length === 0) return null;
  const Icon = TONE_ICONS[tone];
  return (
    <section aria-label={title} className={styles.section}>
      <h3 className={styles.heading}>
        {title} <span className={styles.count}>{problems.length}</span>
      </h3>
      <ul className={styles.list}>
        {problems.slice(0, MOST_SHOWN).map((problem, index) => (
          <li key={index}>
            <button type="button" className={styles.finding} onClick={() => show(problem)}>
              <Icon size={14} className={toneClass(tone)} />
              <span>{problem.message}</span>
              <span className={styles.place}>
                {problem.file}:{problem.line}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {problems.length > MOST_SHOWN && (
        <p className={styles.count}>And {problems.length - MOST_SHOWN} more.</p>
      )}
    </section>
  );
}

function summaryOf(
  { errors, invalidInputs, problems, withheld }: PendingExport,
  pendingMoves: number,
  losses: number,
): string {
  if (losses > 0) return "Applying this export could destroy data.";
  if (errors.length > 0) return "Terraform will reject this module until its errors are fixed.";
  if (invalidInputs.length > 0) return "Terraform will refuse to plan with these inputs.";
  if (problems.length > 0) return "The export won't mean quite what your files do.";
  if (pendingMoves > 0) return "Applying this export could destroy what you renamed.";
  return withheld.length > 0
    ? "Some files that the configuration reads are not in the export."
    : "Every move is answered.";
}

export function ExportDialog({ pending }: { readonly pending: PendingExport }): ReactNode {
  const { format, errors, invalidInputs, problems, warnings, withheld, document, download } = pending;
  const moves = usePendingMoves();
  const found = useLosses(pending.losses);
  const losses = found?.losses.length ?? 0;
  const isSound =
    losses + moves.length + errors.length + invalidInputs.length + problems.length + withheld.length === 0;
  const downloadAnyway = (): void => {
    dropPending();
    // Answering a pending move changes the files.
    if (useStore.getState().document === document) download();
    else void startExport(format, true);
  };
  return (
    <Dialog
      size="md"
      title="Before you download"
      description={summaryOf(pending, moves.length, losses)}
      onClose={dropPending}
      footer={
        <>
          {format !== "hcl" && <p className={styles.note}>{FORK_NOTE}</p>}
          <Button onClick={dropPending}>Cancel</Button>
          <Button variant="primary" onClick={downloadAnyway}>
            {isSound ? "Download" : "Download anyway"}
          </Button>
        </>
      }
    >
      {found && losses > 0 && (
        <section aria-label="Data at risk" className={styles.section}>
          <h3 className={styles.heading}>
            Data at risk <span className={styles.count}>{losses}</span>
          </h3>
          <LossList {...found} withoutPending />
        </section>
      )}
      {moves.length > 0 && (
        <section aria-label="Pending moves" className={styles.section}>
          <h3 className={styles.heading}>
            Pending moves <span className={styles.count}>{moves.length}</span>
          </h3>
          <PendingMoveList moves={moves} />
        </section>
      )}
      <ProblemList title="Errors" tone="danger" problems={errors} />
      <ProblemList title="Invalid inputs" tone="warning" problems={invalidInputs} />
      <ProblemList title="Not carried over" tone="warning" problems={problems} />
      <ProblemList title="Files left out" tone="warning" problems={withheld} />
      <ProblemList title="Warnings" tone="warning" problems={warnings} />
    </Dialog>
  );
}
