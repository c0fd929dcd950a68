import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../io/input-error";
import { checkSarifSize, MAX_SARIF_BYTES, readSarif, type ScanReport } from "../../io/sarif";
import {
  OUTPUT_FOLDER,
  type Scanner,
  SCANNER_NAMES,
  type ScannerName,
  SCANNERS,
} from "../../io/scan-protocol";
import { pathOf } from "../folder/program-path";
import { HttpError } from "./guards";
import { runProgram } from "./programs";

export function installedScanners(): ScannerName[] {
  return SCANNER_NAMES.filter(pathOf);
}

/** A scanner's status doesn't tell findings from failure, so it has succeeded if it wrote SARIF. */
export async function runScanner(folder: string, given: string, signal: AbortSignal): Promise<ScanReport[]> {
  const name = SCANNER_NAMES.find((known) => known === given);
  if (!name) throw new HttpError(400, "The scanner must be trivy, checkov or tflint.");
  const path = pathOf(name);
  if (!path) throw new InputError(`${name} is not on the PATH that groundplan was started with.`);
  const { command, options, file }: Scanner = SCANNERS[name];
  const temporary = mkdtempSync(join(tmpdir(), "groundplan-scan-"));
  try {
    const [, ...args] = `${command} ${options}`
      .split(" ")
      .map((arg) => arg.replace(OUTPUT_FOLDER, () => temporary));
    let printed = "";
    const onLine = (line: string): void => {
      if (!file && printed.length <= MAX_SARIF_BYTES) printed += `${line}\n`;
    };
    const { output } = await runProgram(path, args, { folder, signal, onLine });
    const written = file && join(temporary, file);
    if (written ? !existsSync(written) || statSync(written).size === 0 : !printed.startsWith("{"))
      throw new InputError(output);
    const label = `The output of ${name}`;
    if (written) checkSarifSize(label, statSync(written).size);
    return readSarif(label, written ? readFileSync(written) : Buffer.from(printed));
  } finally {
    rmSync(temporary, { recursive: true, force: true });
  }
}
