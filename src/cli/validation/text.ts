import { styleText } from "node:util";
import type { Unchecked } from "../../checks/unchecked";
import { printable } from "../../codegen/printable";
import type { Span } from "../../hcl/ast";
import { applyEdits, replace } from "../../hcl/edit";
import { pushTo } from "../../terraform/cache";
import { counted } from "../../terraform/wording";
import { countOf, type LocatedDiagnostic, type Report, withPositions } from "./report";

type Paint = (style: "red" | "yellow" | "green" | "bold" | "dim", text: string) => string;

const EXCERPT_WIDTH = 120;

function excerpt({ diagnostic, start, end, lines }: LocatedDiagnostic, paint: Paint): string[] {
  const line = lines.lineText(start.line);
  if (line.trim() === "") return [];
  const from = start.column - 1;
  const to = end.line === start.line ? end.column - 1 : line.length;

  const left = from > EXCERPT_WIDTH / 2 && line.length > EXCERPT_WIDTH ? from - EXCERPT_WIDTH / 2 : 0;
  const marks = "^".repeat(Math.max(1, Math.min(to, left + EXCERPT_WIDTH) - from));
  const number = String(start.line).padStart(4);
  return [
    paint("dim", `${number} | `) + printable(line.slice(left, left + EXCERPT_WIDTH)),
    paint("dim", `${" ".repeat(number.length)} | `) +
      " ".repeat(from - left) +
      paint(diagnostic.severity === "error" ? "red" : "yellow", marks),
  ];
}

function entry(item: LocatedDiagnostic, paint: Paint): string {
  const { severity, summary, detail, file } = item.diagnostic;
  const label = severity === "error" ? paint("red", "Error:") : paint("yellow", "Warning:");
  return [
    `${label} ${paint("bold", printable(summary))}`,
    `  ${printable(file)}:${item.start.line}:${item.start.column}`,
    ...excerpt(item, paint),
    `  ${printable(detail).replaceAll("\n", "\n  ")}`,
  ].join("\n");
}

function uncheckedLine({ kind, source, addresses }: Unchecked): string {
  return printable(
    kind === "provider"
      ? `Not checked: ${counted(addresses.length, "block")} of the provider ${source}. Pass its schema with --schema FILE.`
      : `Not checked: the inputs and outputs of ${counted(addresses.length, "call")} to ${source}, which is not installed.`,
  );
}

export function uncheckedLines({ unchecked }: Report): string[] {
  return unchecked.map(uncheckedLine);
}

export function totals(report: Report, paint: Paint = (_, text) => text): string {
  const [errors, warnings] = [countOf(report, "error"), countOf(report, "warning")];
  const scope = report.unchecked.length > 0 ? " in what was checked" : "";
  return paint(
    errors > 0 ? "red" : "green",
    `Found ${counted(errors, "error")} and ${counted(warnings, "warning")}${scope}.`,
  );
}

/** This output ends up in build logs, so no excerpt shows a secret, whatever the finding on its line. */
function withSecretsMasked({ files, diagnostics }: Report): ReadonlyMap<string, string> {
  const secrets = new Map<string, Span[]>();
  for (const { code, file, span } of diagnostics) if (code === "secret/literal") pushTo(secrets, file, span);
  const masked = [...secrets].map(([file, spans]) => {
    const text = files.get(file) ?? "";
    // A JSON block's findings all have the span of its name.
    const distinct = new Map(spans.map((span) => [span.start, span])).values();
    const edits = [...distinct].map((span) =>
      replace(span, text.slice(span.start, span.end).replace(/[^\r\n]/g, "*")),
    );
    return [file, applyEdits(text, edits)] as const;
  });
  return new Map([...files, ...masked]);
}

export function printText(report: Report, coloured: boolean): string {
  const paint: Paint = (style, text) => (coloured ? styleText(style, text) : text);
  const closing = [...uncheckedLines(report), totals(report, paint)].join("\n");
  return [
    ...withPositions({ ...report, files: withSecretsMasked(report) }).map((item) => entry(item, paint)),
    closing,
  ].join("\n\n");
}
