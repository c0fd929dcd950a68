/** The scanners that the server can run, and exactly how. */

/** Stands for a temporary folder in the arguments. */
export const OUTPUT_FOLDER = "TMP";

export interface Scanner {
  readonly tool: string;
  /** The program and the arguments that say what it does. */
  readonly command: string;
  /** Those that keep it from looking for updates, and say where its SARIF goes. */
  readonly options: string;
  /** Where in the temporary folder its SARIF is. Without one, it prints it. */
  readonly file?: string;
}

export const SCANNERS = {
  trivy: {
    tool: "Trivy",
    command: "trivy config .",
    options:
      "--misconfig-scanners terraform --skip-check-update --skip-version-check --disable-telemetry --quiet --format sarif --output TMP/trivy.sarif",
    file: "trivy.sarif",
  },
  checkov: {
    tool: "Checkov",
    command: "checkov --directory .",
    options: "--framework terraform --skip-download --quiet --compact --output sarif --output-file-path TMP",
    file: "results_sarif.sarif",
  },
  tflint: { tool: "TFLint", command: "tflint --recursive", options: "--format sarif" },
} as const satisfies Record<string, Scanner>;

export type ScannerName = keyof typeof SCANNERS;

export const SCANNER_NAMES = Object.keys(SCANNERS) as ScannerName[];
