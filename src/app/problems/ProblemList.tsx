import { useVirtualizer } from "@tanstack/react-virtual";
import { CircleAlert, CircleCheck, ExternalLink, ScanSearch, TriangleAlert, Wrench } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Configuration } from "../../checks/check-configuration";
import { indexLines } from "../../hcl/lines";
import { memoize } from "../../terraform/cache";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { Fix } from "../../checks/diagnostics/fixes";
import { sourceFileOf } from "../../terraform/locate";
import { callChains } from "../../terraform/module-tree";
import { fileKind } from "../../terraform/file-kinds";
import { baseName, dirOf } from "../../terraform/paths";
import type { Module, Project, SourceFile } from "../../terraform/types";
import { ScanBar } from "../scans/ScanBar";
import { dockTookFocus, usePanes } from "../state/panes";
import { run } from "../state/editing";
import { useDiagnostics } from "../state/diagnostics";
import { reveal } from "../state/navigation";
import { useStore } from "../state/store";
import { Badge } from "../ui/Badge";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";
import { scheduleCheck } from "./checking";
import { useCoverage } from "./coverage";
import styles from "./Problems.module.css";

const linesOf = memoize((file: SourceFile) => indexLines(file.text));
const chainsOf = memoize((project: Project) => memoize((root: Module) => callChains(project, root)));

/** As `module.a.aws_vpc.b · a/main.tf:3`. */
function locationText({ file, span, blockId }: Diagnostic, { project, root }: Configuration): string {
  const module = project.module(dirOf(file));
  const source = sourceFileOf(module, file);
  const lines = source ? linesOf(source) : indexLines(project.files.get(file) ?? "");
  const block = module.byId.get(blockId ?? "");
  const address = [...(chainsOf(project)(root).get(module) ?? []), ...(block ? [block] : [])]
    .map((each) => each.address)
    .join(".");
  const name = module === root ? baseName(file) : file;
  return `${address ? `${address} · ` : ""}${name}:${lines.positionAt(span.start).line}`;
}

/** A problem with a field is fixed in the form; any other, in the code. */
function goTo(diagnostic: Diagnostic): void {
  if (diagnostic.code === "file/unreadable") return;
  const module = useStore.getState().project.module(dirOf(diagnostic.file));
  const block = module.byId.get(diagnostic.blockId ?? "");
  const hasForm = block ? !block.damaged && !block.json : fileKind(diagnostic.file) === "variables";
  const inForm = hasForm && diagnostic.path !== undefined;
  reveal({ ...diagnostic, origin: "problems", focus: inForm ? "inspector" : "code" });
}

/** The arrows go from problem to problem, past the buttons of their fixes. */
function moveByArrows(event: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget } = event;
  if ((key !== "ArrowDown" && key !== "ArrowUp") || !(target instanceof Element)) return;
  event.preventDefault();
  const row = target.closest("li");
  const next = key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling;
  (row ? next : currentTarget)?.querySelector("button")?.focus();
}

interface ProblemProps {
  readonly diagnostic: Diagnostic;
  readonly checked: Configuration;
  readonly onFix: (diagnostic: Diagnostic, fix: Fix) => void;
}

function Problem({ diagnostic, checked, onFix }: ProblemProps): ReactNode {
  const { severity, summary, detail, fixes = [], scanner } = diagnostic;
  const Icon = scanner ? ScanSearch : severity === "error" ? CircleAlert : TriangleAlert;
  return (
    <>
      <button
        type="button"
        className={styles.problem}
        data-outdated={scanner?.isOutdated || undefined}
        onClick={() => goTo(diagnostic)}
      >
        <Icon size={14} className={styles[severity]} role="img" aria-label={severity} />
        <span>
          {scanner && (
            <Badge className={styles.tool}>
              {scanner.isOutdated ? `${scanner.tool} · outdated` : scanner.tool}
            </Badge>
          )}
          <span className={styles.summary}>{summary}</span>{" "}
          <span className={styles.place}>{locationText(diagnostic, checked)}</span>
        </span>
        <span className={styles.detail}>{detail}</span>
      </button>
      <div className={styles.fixes}>
        {scanner?.url && (
          <a
            className={styles.link}
            href={scanner.url}
            target="_blank"
            rel="noreferrer"
            title={scanner.url}
            aria-label={`${scanner.tool}'s page on this rule`}
          >
            <ExternalLink size={13} />
          </a>
        )}
        {fixes.map((fix) => (
          <Button
            key={fix.title}
            size="sm"
            icon={Wrench}
            title={fix.title}
            onClick={() => onFix(diagnostic, fix)}
          >
            <span>{fix.title}</span>
          </Button>
        ))}
      </div>
    </>
  );
}

export function ProblemList(): ReactNode {
  const { all: diagnostics, checked } = useDiagnostics();
  const { state, notChecked } = useCoverage();
  const wantsFocus = usePanes((panes) => panes.dockWantsFocus);
  const scroller = useRef<HTMLDivElement>(null);
  const sorted = useMemo(
    () => diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity)),
    [diagnostics],
  );
  // oxlint-disable-next-line react/incompatible-library -- The React Compiler is not in use.
  const rows = useVirtualizer({
    count: sorted.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 48,
    overscan: 20,
  });

  useEffect(() => {
    if (!wantsFocus) return;
    scroller.current?.focus();
    dockTookFocus();
  }, [wantsFocus]);

  // The button goes away with its problem, and the keyboard must stay in the list.
  const applyFix = (diagnostic: Diagnostic, { operation }: Fix): void => {
    // Operations work on the open module, and the user should see what changes.
    if (dirOf(diagnostic.file) !== useStore.getState().module.dir)
      reveal({ ...diagnostic, origin: "problems" });
    scroller.current?.focus();
    run(operation);
  };

  return (
    <section aria-label="Problems" className={styles.pane}>
      <ScanBar />
      {notChecked && <Banner flush>{notChecked}</Banner>}
      <div ref={scroller} tabIndex={-1} className={styles.scroller} onKeyDown={moveByArrows}>
        {sorted.length > 0 ? (
          <ul className={styles.rows} style={{ height: rows.getTotalSize() }}>
            {rows.getVirtualItems().map(({ key, index, start }) => (
              <li
                key={key}
                ref={rows.measureElement}
                data-index={index}
                className={styles.row}
                style={{ top: start }}
              >
                {sorted[index] && checked && (
                  <Problem diagnostic={sorted[index]} checked={checked} onFix={applyFix} />
                )}
              </li>
            ))}
          </ul>
        ) : state === "complete" ? (
          <Placeholder icon={CircleCheck} title="No problems">
            Every block, here and in the modules that are called, was checked against its provider's schema
            and rules.
          </Placeholder>
        ) : (
          <Placeholder>
            {state === "checking" ? (
              <Spinner label="Checking…" />
            ) : state === "failed" ? (
              <Button onClick={scheduleCheck}>Check again</Button>
            ) : (
              "Nothing was found in what could be checked."
            )}
          </Placeholder>
        )}
      </div>
    </section>
  );
}
