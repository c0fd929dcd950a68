import { countOf, type Report, withPositions } from "./report";

/** The shape of `terraform validate -json`, with `not_checked` and each diagnostic's `code` added. */
export function printJson(report: Report): string {
  const diagnostics = withPositions(report).map(
    ({ diagnostic: { severity, code, summary, detail, file }, start, end }) => ({
      severity,
      code,
      summary,
      detail,
      range: { filename: file, start, end },
    }),
  );
  const errors = countOf(report, "error");
  const result = {
    format_version: "1.0",
    valid: errors === 0,
    error_count: errors,
    warning_count: countOf(report, "warning"),
    diagnostics,
    not_checked: report.unchecked,
  };
  return JSON.stringify(result, null, 2);
}
