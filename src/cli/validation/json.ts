import { placed } from "./ranges";
import { countOf, type Report } from "./report";

/** The shape of `terraform validate -json`, with `not_checked` added. */
export function printJson(report: Report): string {
  const diagnostics = placed(report).map(
    ({ diagnostic: { severity, summary, detail, file }, start, end }) => ({
      severity,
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
