/** Reads a scanner's findings from SARIF 2.1, as Trivy, Checkov and TFLint write it. */
import * as v from "valibot";
import { decodeText } from "./encoding";
import { InputError } from "./input-error";
import { megabytes } from "./limits";

export const MAX_SARIF_BYTES = 50 * 1024 * 1024;
const MAX_FINDINGS = 20_000;
const MAX_TEXT = 1000;

export interface ScanFinding {
  readonly rule: string;
  /** The scanner's own word, in lower case. */
  readonly severity: string;
  readonly title: string;
  /** Empty if the title says it all. */
  readonly message: string;
  /** The scanner's page about the rule. It is always `https`. */
  readonly url: string | undefined;
  /** As the scanner has it, with forward slashes. Undefined for a finding about no file. */
  readonly path: string | undefined;
  /** Undefined for a finding about a whole file. */
  readonly region: v.InferOutput<typeof Region> | undefined;
}

export interface ScanReport {
  readonly tool: string;
  readonly findings: readonly ScanFinding[];
}

const Text = v.nullish(v.object({ text: v.nullish(v.string()) }));
const Position = v.optional(v.pipe(v.number(), v.integer()));
const Region = v.object({
  startLine: Position,
  startColumn: Position,
  endLine: Position,
  endColumn: Position,
  snippet: Text,
});
const Rule = v.object({
  id: v.string(),
  shortDescription: Text,
  helpUri: v.nullish(v.string()),
  defaultConfiguration: v.nullish(v.object({ level: v.nullish(v.string()) })),
});
const Location = v.object({
  physicalLocation: v.nullish(
    v.object({
      artifactLocation: v.nullish(v.object({ uri: v.nullish(v.string()) })),
      region: v.optional(Region),
    }),
  ),
});
const Result = v.object({
  ruleId: v.nullish(v.string()),
  kind: v.nullish(v.string()),
  level: v.nullish(v.string()),
  baselineState: v.nullish(v.string()),
  message: Text,
  locations: v.nullish(v.array(Location)),
  suppressions: v.nullish(v.array(v.object({ status: v.nullish(v.string()) }))),
});
const Log = v.object({
  runs: v.array(
    v.object({
      tool: v.object({ driver: v.object({ name: v.string(), rules: v.nullish(v.array(Rule)) }) }),
      results: v.nullish(v.array(Result)),
    }),
  ),
});

/** By its name, or by the start of its text. */
export function looksLikeSarif(name: string, head: Uint8Array): boolean {
  return (
    /\.sarif(\.json)?$/i.test(name) ||
    /^\s*\{[^[]*("runs"\s*:\s*\[\s*\{\s*"tool"|"\$schema"\s*:\s*"[^"]*sarif)/.test(decodeText(head))
  );
}

export function checkSarifSize(name: string, bytes: number): void {
  if (bytes > MAX_SARIF_BYTES)
    throw new InputError(
      `${name} is ${megabytes(bytes)}, and the limit for a SARIF file is ${megabytes(MAX_SARIF_BYTES)}.`,
    );
}

/** TFLint leaves a path as it is, and the others encode it as the standard says. */
function pathOf(uri: string): string {
  const path = uri.replace(/^file:\/*/, "");
  try {
    return decodeURIComponent(path).replaceAll("\\", "/");
  } catch {
    return path.replaceAll("\\", "/");
  }
}

function findingOf(
  result: v.InferOutput<typeof Result>,
  rule: v.InferOutput<typeof Rule> | undefined,
): ScanFinding {
  const text = result.message?.text ?? "";
  // Trivy packs several fields into its message, one a line.
  const field = (name: string): string | undefined => new RegExp(`^${name}: (.*)`, "m").exec(text)?.[1];
  const message = (field("Message") ?? text).trim().slice(0, MAX_TEXT);
  const title = rule?.shortDescription?.text?.trim().slice(0, MAX_TEXT) || message || "Finding";
  const { artifactLocation, region } = result.locations?.[0]?.physicalLocation ?? {};
  return {
    rule: (result.ruleId ?? "").slice(0, MAX_TEXT),
    severity: (field("Severity") ?? result.level ?? rule?.defaultConfiguration?.level ?? "warning")
      .toLowerCase()
      .slice(0, 20),
    title,
    message: message === title ? "" : message,
    url: rule?.helpUri?.startsWith("https://") ? rule.helpUri : undefined,
    path: artifactLocation?.uri ? pathOf(artifactLocation.uri) : undefined,
    region: region?.startLine ? region : undefined,
  };
}

function isOpen({ kind, baselineState, suppressions }: v.InferOutput<typeof Result>): boolean {
  return (
    !/^(pass|notApplicable)$/.test(kind ?? "") &&
    baselineState !== "absent" &&
    !suppressions?.some(({ status }) => (status ?? "accepted") === "accepted")
  );
}

/** One report for each tool. Findings that passed or are suppressed are left out. */
export function readSarif(name: string, bytes: Uint8Array): ScanReport[] {
  checkSarifSize(name, bytes.length);
  const text = decodeText(bytes);
  if (text.trim() === "") throw new InputError(`${name} is empty.`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`${name} is not SARIF: it is not JSON, or it is cut off.`);
  }
  const log = v.safeParse(Log, json, { abortEarly: true });
  if (!log.success) {
    const place = v.getDotPath(log.issues[0]) ?? "runs";
    throw new InputError(
      `${name} is not SARIF 2.1: "${place}" is missing or wrong. Ask the scanner for the format sarif.`,
    );
  }
  const byTool = new Map<string, ScanFinding[]>();
  let count = 0;
  for (const {
    tool: { driver },
    results,
  } of log.output.runs) {
    const rules = new Map(driver.rules?.map((rule) => [rule.id, rule]));
    // TFLint reports its own errors in a second run.
    const tool = /^tflint/i.test(driver.name) ? "TFLint" : driver.name.trim().slice(0, 40) || "Scanner";
    const open = (results ?? []).filter(isOpen);
    count += open.length;
    if (count > MAX_FINDINGS)
      throw new InputError(`${name} has more than 20,000 findings, which is the limit.`);
    const findings = byTool.get(tool) ?? [];
    for (const result of open) findings.push(findingOf(result, rules.get(result.ruleId ?? "")));
    byTool.set(tool, findings);
  }
  if (byTool.size === 0) throw new InputError(`${name} holds no run of a scanner.`);
  return [...byTool].map(([tool, findings]) => ({ tool, findings }));
}
