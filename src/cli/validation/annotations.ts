/** The formats with which a code host marks problems in a pull request. It wants paths from the top of the repository. */
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { version } from "../../../package.json";
import { printable } from "../../codegen/printable";
import { boundaryOf, isInside } from "../folder/boundary";
import { type Report, withPositions } from "./report";
import { totals, uncheckedLines } from "./text";

/** Without a repository, paths count from the current folder if that holds the module. */
function pathFinder(root: string): (file: string) => string {
  const boundary = boundaryOf(root);
  const isRepository = existsSync(join(boundary, ".git"));
  const top = !isRepository && isInside(process.cwd(), root) ? process.cwd() : boundary;
  return (file) => relative(top, join(root, file)).replaceAll(sep, "/");
}

export function printSarif(report: Report, root: string): string {
  const pathOf = pathFinder(root);
  const codes = [...new Set(report.diagnostics.map(({ code }) => code))].sort();
  const results = withPositions(report).map(
    ({ diagnostic: { code, severity, summary, detail, file }, start, end }) => ({
      ruleId: code,
      ruleIndex: codes.indexOf(code),
      level: severity,
      message: { text: `${summary}. ${detail}` },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: pathOf(file).split("/").map(encodeURIComponent).join("/") },
            region: {
              startLine: start.line,
              startColumn: start.column,
              endLine: end.line,
              endColumn: end.column,
            },
          },
        },
      ],
    }),
  );
  const notifications = uncheckedLines(report).map((text) => ({ level: "note", message: { text } }));
  const run = {
    tool: { driver: { name: "Groundplan", version, rules: codes.map((id) => ({ id })) } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    columnKind: "utf16CodeUnits",
    results,
  };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}

/** An unescaped line end would let a file's text start a workflow command of its own. */
function message(text: string): string {
  return printable(text).replace(/[%\n]/g, encodeURIComponent);
}

function property(text: string): string {
  return message(text).replace(/[:,]/g, encodeURIComponent);
}

/** GitHub Actions' workflow commands. */
export function printGithub(report: Report, root: string): string {
  const pathOf = pathFinder(root);
  const lines = withPositions(report).map(
    ({ diagnostic: { code, severity, summary, detail, file }, start, end }) => {
      const columns = start.line === end.line ? `,col=${start.column},endColumn=${end.column}` : "";
      const place = `file=${property(pathOf(file))},line=${start.line},endLine=${end.line}${columns}`;
      return `::${severity} ${place},title=${property(`${summary} (${code})`)}::${message(detail)}`;
    },
  );
  return [
    ...lines,
    ...uncheckedLines(report).map((text) => `::notice::${message(text)}`),
    totals(report),
  ].join("\n");
}
