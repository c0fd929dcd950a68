import clsx from "clsx";
import { Ban } from "lucide-react";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import type { Fix } from "../../../checks/diagnostics/fixes";
import type { Problems } from "../../../ide/form/problems";
import { counted, listed } from "../../../terraform/wording";
import { run } from "../../state/editing";
import { isNeeded } from "../../state/needed";
import { Button } from "../../ui/Button";
import { TONE_ICONS, toneClass } from "../../ui/tone";
import styles from "./Notes.module.css";

interface ProblemNotesProps {
  readonly problems: Problems;
  readonly readOnly: boolean;
}

const CONTROL = "input, textarea";

/** The button goes away with its problem, so the focus moves to the field, or into a block that the fix adds. */
function applyFix(fix: Fix, button: HTMLElement): void {
  const inspector = button.closest("section");
  const blocks = (): Element[] => [...(inspector?.querySelectorAll("[data-block]") ?? [])];
  const before = new Set(blocks());
  button.closest("[data-path], [data-block]")?.querySelector<HTMLElement>(`${CONTROL}, button`)?.focus();
  flushSync(() => run(fix.operation));
  const added = blocks().find((block) => !before.has(block));
  (added?.querySelector<HTMLElement>(CONTROL) ?? added?.querySelector("button"))?.focus();
}

/** A scanner may have a dozen things to say of one block, which would push its form out of sight. */
function Findings({ findings }: { readonly findings: Problems }): ReactNode {
  const tools = [...new Set(findings.flatMap(({ scanner }) => scanner?.tool ?? []))];
  const isOutdated = findings.some(({ scanner }) => scanner?.isOutdated);
  return (
    <details className={styles.findings}>
      <summary>
        {counted(findings.length, "finding")} from {listed(tools)}
        {isOutdated && ", outdated"}
      </summary>
      {findings.map(({ summary, detail }, index) => (
        <p key={index}>
          {summary} <small>{detail}</small>
        </p>
      ))}
    </details>
  );
}

export function ProblemNotes({ problems, readOnly }: ProblemNotesProps): ReactNode {
  const findings = problems.filter(({ scanner }) => scanner);
  return (
    <>
      <OwnProblems problems={problems.filter(({ scanner }) => !scanner)} readOnly={readOnly} />
      {findings.length > 0 && <Findings findings={findings} />}
    </>
  );
}

function OwnProblems({ problems, readOnly }: ProblemNotesProps): ReactNode {
  return problems.map((problem, index) => {
    const { severity, summary, detail, fixes = [] } = problem;
    const tone = isNeeded(problem) ? "neutral" : severity === "error" ? "danger" : "warning";
    const Icon = TONE_ICONS[tone];
    return (
      <div key={index} className={clsx(styles.problem, toneClass(tone))} data-problem={severity}>
        <Icon size={13} aria-label={tone === "neutral" ? "needed" : severity} role="img" />
        <div>
          <p title={summary}>{detail || summary}</p>
          {!readOnly &&
            fixes.map((fix) => (
              <Button
                key={fix.title}
                size="sm"
                className={styles.fix}
                onClick={(event) => applyFix(fix, event.currentTarget)}
              >
                {fix.title}
              </Button>
            ))}
        </div>
      </div>
    );
  });
}

/** Said before the field is filled, so that it needn't become an error first. */
export function ConflictNote({ text }: { readonly text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <p className={styles.note}>
      <Ban size={11} /> {text}
    </p>
  );
}
