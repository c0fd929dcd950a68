import type { ReactNode } from "react";
import type { ExportProblem } from "../../codegen/problems";
import { reveal } from "../state/navigation";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TONE_ICONS, toneClass } from "../ui/tone";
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
  readonly findings: readonly ExportProblem[];
}

function ProblemList({ title, tone, findings }: ProblemListProps): ReactNode {
  if (findings.length === 0) return null;
  const Icon = TONE_ICONS[tone];
  return (
    <section aria-label={title} className={styles.section}>
      <h3 className={styles.heading}>
        {title} <span className={styles.count}>{findings.length}</span>
      </h3>
      <ul className={styles.list}>
        {findings.slice(0, MOST_SHOWN).map((finding, index) => (
          <li key={index}>
            <button type="button" className={styles.finding} onClick={() => show(finding)}>
              <Icon size={14} className={toneClass(tone)} />
              <span>{finding.message}</span>
              <span className={styles.place}>
                {finding.file}:{finding.line}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {findings.length > MOST_SHOWN && (
        <p className={styles.count}>And {findings.length - MOST_SHOWN} more.</p>
      )}
    </section>
  );
}

export function ExportDialog({ pending }: { readonly pending: PendingExport }): ReactNode {
  const { format, errors, invalidInputs, problems, warnings, download } = pending;
  const downloadAnyway = (): void => {
    dropPending();
    download();
  };
  return (
    <Dialog
      size="md"
      title="Before you download"
      description={
        errors.length > 0
          ? "Terraform will reject this module until its errors are fixed."
          : invalidInputs.length > 0
            ? "Terraform will refuse to plan with these inputs."
            : "The export won't mean quite what your files do."
      }
      onClose={dropPending}
      footer={
        <>
          {format !== "hcl" && <p className={styles.note}>{FORK_NOTE}</p>}
          <Button onClick={dropPending}>Cancel</Button>
          <Button variant="primary" onClick={downloadAnyway}>
            Download anyway
          </Button>
        </>
      }
    >
      <ProblemList title="Errors" tone="danger" findings={errors} />
      <ProblemList title="Invalid inputs" tone="warning" findings={invalidInputs} />
      <ProblemList title="Not carried over" tone="warning" findings={problems} />
      <ProblemList title="Warnings" tone="warning" findings={warnings} />
    </Dialog>
  );
}
