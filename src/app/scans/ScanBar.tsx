/** The line above the problems: the scans that are shown, and the ways to get one. */
import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { type ScannerName, SCANNERS } from "../../io/scan-protocol";
import { fileKind } from "../../terraform/file-kinds";
import { counted, listed } from "../../terraform/wording";
import { menuItem } from "../actions/menu-item";
import { hasUnsavedConfiguration } from "../modules/get-modules";
import { useDiagnostics } from "../state/diagnostics";
import { type Scan, type ScanRun, useScans } from "../state/scans";
import { queryClient } from "../state/schemas";
import { rootDirOf, useStore } from "../state/store";
import { useStorage } from "../storage/state/status";
import { Badge } from "../ui/Badge";
import { Banner } from "../ui/Banner";
import { Button, IconButton } from "../ui/Button";
import { Menu, type MenuEntry } from "../ui/Menu";
import { Spinner } from "../ui/Spinner";
import { openSarifAction } from "./actions";
import styles from "./ScanBar.module.css";
import { fetchScanners, removeScan, runScanner } from "./scans";

/** A finding may rest on any file, such as a variable's value. */
function differ(before: ReadonlyMap<string, string>, now: ReadonlyMap<string, string>): boolean {
  return [...before.keys(), ...now.keys()].some(
    (path) => before.get(path) !== now.get(path) && /^(configuration|variables)$/.test(fileKind(path) ?? ""),
  );
}

function ScanChip({ scan }: { readonly scan: Scan }): ReactNode {
  const { tool, origin, findings, unplaced } = scan;
  const all = useDiagnostics((result) => result.all);
  const shown = all.filter(({ scanner }) => scanner?.tool === tool);
  const elsewhere = findings.length + unplaced - shown.length;
  return (
    <li className={styles.scan} title={`From ${origin}`}>
      <b>{tool}</b> {counted(shown.length, "finding")}
      {elsewhere > 0 && (
        <span title="About other files, or blocks that are gone">· {elsewhere} elsewhere</span>
      )}
      <IconButton
        size="sm"
        icon={X}
        label={`Clear the findings of ${tool}`}
        onClick={() => removeScan(scan)}
      />
    </li>
  );
}

function runEntries(installed: readonly ScannerName[]): MenuEntry[] {
  if (installed.length === 0)
    return [{ note: "To run a scanner from here, put trivy, checkov or tflint on Groundplan's PATH." }];
  const dir = rootDirOf(useStore.getState());
  return [
    ...installed.map((name) => ({
      label: `${hasUnsavedConfiguration() ? "Save and run" : "Run"} “${SCANNERS[name].command}”`,
      icon: Play,
      disabled: useScans.getState().run?.status === "running",
      onSelect: () => void runScanner(name),
    })),
    { note: `It runs in ${dir || "this folder"}, with the settings and plugins that it finds there.` },
  ];
}

function RunBanner({ run }: { readonly run: ScanRun }): ReactNode {
  const { command } = SCANNERS[run.scanner];
  if (run.status === "running") {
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
        Running “{command}”…
      </Banner>
    );
  }
  const dismiss = (
    <IconButton size="sm" icon={X} label="Dismiss" onClick={() => useScans.setState({ run: undefined })} />
  );
  return (
    <Banner flush tone="danger" actions={dismiss}>
      “{command}” failed.
      {/* It scrolls, so the keyboard must reach it. */}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex */}
      <pre className={styles.output} tabIndex={0}>
        {run.output}
      </pre>
    </Banner>
  );
}

export function ScanBar(): ReactNode {
  const { scans, run } = useScans();
  const { all, checked } = useDiagnostics();
  const outdated = scans.flatMap(({ tool, files }) =>
    all.some(({ scanner }) => scanner?.tool === tool && scanner.isOutdated) ||
    (checked && differ(files, checked.project.files))
      ? tool
      : [],
  );
  const isServed = useStorage(({ folder }) => folder !== undefined);
  const { data: installed } = useQuery(
    { queryKey: ["scanners"], queryFn: fetchScanners, enabled: isServed, staleTime: 0 },
    queryClient,
  );
  const entries = (): MenuEntry[] => [
    menuItem(openSarifAction),
    ...(isServed && installed
      ? ["separator" as const, ...runEntries(installed)]
      : [{ note: "Shows what Trivy, Checkov or TFLint found, on the cards and here." }]),
  ];
  return (
    <>
      <div className={styles.bar}>
        {scans.length > 0 && (
          <ul aria-label="Scans" className={styles.scans}>
            {scans.map((scan) => (
              <ScanChip key={scan.tool} scan={scan} />
            ))}
            {outdated.length > 0 && (
              <li className={styles.scan}>
                <Badge tone="warning">
                  Changed since {outdated.length === scans.length ? "the scan" : `${listed(outdated)} ran`}
                </Badge>
              </li>
            )}
          </ul>
        )}
        <Menu
          align="end"
          entries={entries}
          trigger={
            <Button size="sm" variant="ghost">
              Scanners <ChevronDown size={12} />
            </Button>
          }
        />
      </div>
      {run && <RunBanner run={run} />}
    </>
  );
}
