// Runs the installed scanners on root modules, and checks that each finding lands on the block whose header is above its line.
// The scanners may get remote modules, so run this without a network.
import { join } from "node:path";
import { placeFindings } from "../../src/checks/scans/place-findings";
import { readProject } from "../../src/cli/folder/read-project";
import { installedScanners, runScanner } from "../../src/cli/server/scan";
import { openProject } from "../../src/terraform/project";
import { treesFromArguments } from "./corpus";

/** Found without the parser, so that it can disagree with it. */
function addressAbove(text: string, line: number): string | undefined {
  const lines = text.split("\n").slice(0, line);
  const header = lines.findLast((each) => /^\w+ .*\{/.test(each)) ?? "";
  const [kind = "", ...labels] = header.slice(0, header.indexOf("{")).replaceAll('"', "").trim().split(/\s+/);
  if (kind === "locals") return `local.${/\w+/.exec(lines.at(-1) ?? "")?.[0]}`;
  return [...(kind === "resource" ? [] : [kind === "variable" ? "var" : kind]), ...labels].join(".");
}

/** A header doesn't show a provider's alias. */
const isAt = (address: string | undefined, header: string | undefined): boolean =>
  address?.replace(/^(provider\.[^.]+)\..*/, "$1") === header;

for (const scanner of installedScanners()) {
  const totals = { scanner, right: 0, wrong: 0, onFiles: 0, inOtherFiles: 0 };
  for (const dir of treesFromArguments("npm run sweep:sarif -- ROOT...")) {
    const { root, files } = readProject(dir);
    const project = openProject(files);
    const findings = (await runScanner(root, scanner, new AbortController().signal)).flatMap(
      (each) => each.findings,
    );
    // As if the scanner had run two folders up, and its file had been dropped on the page.
    const moved = findings.map((each) => ({ ...each, path: each.path && join("live/prod", each.path) }));
    const placed = placeFindings(project, moved, { dir: "", projectPath: "prod" });
    totals.inOtherFiles += findings.length - placed.length;
    for (const { finding, file, block, scanned } of placed) {
      const line = finding.region?.startLine;
      const expected = line === undefined ? undefined : addressAbove(files.get(file) ?? "", line);
      const isRight =
        scanned !== undefined &&
        isAt(block?.address, expected) &&
        file.endsWith(finding.path?.replace(/^live\/prod\/|^(\.\.\/)+/, "") ?? "");
      totals[!isRight ? "wrong" : block ? "right" : "onFiles"]++;
      if (!isRight)
        console.log(
          dir,
          file,
          line,
          finding.rule,
          block?.address,
          expected,
          scanned === undefined ? "outdated" : "",
        );
    }
  }
  console.log(totals);
  if (totals.wrong > 0) process.exitCode = 1;
}
