/** Loads a SARIF file, or has the server run a scanner. */
import { placeFindings } from "../../checks/scans/place-findings";
import { withChanges } from "../../edit/operations/apply";
import { InputError, messageOf } from "../../io/input-error";
import { checkSarifSize, readSarif, type ScanReport } from "../../io/sarif";
import { type ScannerName, SCANNERS } from "../../io/scan-protocol";
import { openProject } from "../../terraform/project";
import type { Project } from "../../terraform/types";
import { hasUnsavedConfiguration } from "../modules/get-modules";
import { isBlank } from "../state/blank";
import { showDock } from "../state/panes";
import { type Scan, useScans } from "../state/scans";
import { rootDirOf, useStore } from "../state/store";
import { saveProject } from "../storage/actions";
import { apiUrl, call } from "../storage/server/server-client";
import { useStorage } from "../storage/state/status";
import { addFindings } from "./add-findings";

useStore.subscribe(({ opening }, previous) => {
  if (opening === previous.opening) return;
  const { run } = useScans.getState();
  if (run?.status === "running") run.cancel();
  useScans.setState({ scans: [], run: undefined });
});

/** A scanner reads the disk, so its lines are those of the saved text. */
function savedProject(): Project {
  const { project } = useStore.getState();
  const unsaved = useStorage.getState().folder?.unsaved ?? [];
  if (unsaved.length === 0) return project;
  return openProject(
    withChanges(project.files, new Map(unsaved.map(({ path, base }) => [path, base]))),
    project,
  );
}

/** Each takes the place of the same tool's last one. */
function show(added: readonly Scan[]): void {
  const kept = useScans.getState().scans.filter(({ tool }) => added.every((each) => each.tool !== tool));
  useScans.setState({ scans: [...kept, ...added], addFindings });
  showDock("problems");
}

export function removeScan(scan: Scan): void {
  useScans.setState(({ scans }) => ({ scans: scans.filter((each) => each !== scan) }));
}

function scansOf(
  reports: readonly ScanReport[],
  origin: string,
  project: Project,
  dir: string,
  ranThere: boolean,
): Scan[] {
  const { folder, servedRoot, name } = useStorage.getState();
  return reports.map(({ tool, findings }) => {
    const placed = placeFindings(project, findings, {
      dir,
      ranThere,
      projectPath: folder ? servedRoot : name,
    });
    return {
      tool,
      origin,
      findings: placed,
      unplaced: findings.length - placed.length,
      files: project.files,
    };
  });
}

export async function loadSarif(file: File): Promise<void> {
  if (isBlank(useStore.getState()))
    throw new InputError(`${file.name} holds a scanner's findings. Open the project that was scanned first.`);
  checkSarifSize(file.name, file.size);
  const reports = readSarif(file.name, new Uint8Array(await file.arrayBuffer()));
  const scans = scansOf(reports, file.name, savedProject(), rootDirOf(useStore.getState()), false);
  const example = reports.flatMap(({ findings }) => findings).find(({ path }) => path)?.path;
  if (example && scans.every(({ findings }) => findings.length === 0))
    throw new InputError(
      `None of the findings in ${file.name} is about this project. The first is in ${example}.`,
    );
  show(scans);
}

export async function fetchScanners(): Promise<ScannerName[]> {
  return (await call(apiUrl("scanners"))).json();
}

export async function runScanner(scanner: ScannerName): Promise<void> {
  if (useScans.getState().run?.status === "running") return;
  const controller = new AbortController();
  const { signal } = controller;
  useScans.setState({ run: { scanner, status: "running", cancel: () => controller.abort() } });
  try {
    if (hasUnsavedConfiguration()) await saveProject();
    if (hasUnsavedConfiguration())
      throw new InputError("It was not run, because your changes are not saved.");
    const [project, dir] = [savedProject(), rootDirOf(useStore.getState())];
    const reports: ScanReport[] = await (await call(apiUrl("scan", { dir, scanner }), {}, signal)).json();
    useScans.setState({ run: undefined });
    show(scansOf(reports, SCANNERS[scanner].command, project, dir, true));
  } catch (error) {
    useScans.setState({
      run: signal.aborted ? undefined : { scanner, status: "failed", output: messageOf(error) },
    });
  }
}
