import { expect, test } from "vitest";
import { sarif } from "../../tests/support/sarif";
import { looksLikeSarif, MAX_SARIF_BYTES, readSarif } from "./sarif";

const TRIVY = sarif("Trivy", ["my%20dir/main.tf", 2, 4]);
const read = (text: string | Uint8Array) =>
  readSarif("a.sarif", typeof text === "string" ? Buffer.from(text) : text);

test("Trivy's message is taken apart, and its path decoded", () => {
  expect(read(TRIVY)).toEqual([
    {
      tool: "Trivy",
      findings: [
        {
          rule: "R0",
          severity: "high",
          title: "Title 0",
          message: "Details 0.",
          url: "https://example.com/rule",
          path: "my dir/main.tf",
          region: { startLine: 2, endLine: 4 },
        },
      ],
    },
  ]);
});

test("a file is the same with a byte-order mark and CRLF, or in UTF-16 as PowerShell writes it", () => {
  const saved = `\uFEFF${TRIVY.replaceAll("\n", "\r\n")}`;
  for (const bytes of [Buffer.from(saved), Buffer.from(saved, "utf16le")]) {
    expect(read(bytes)).toEqual(read(TRIVY));
    expect(looksLikeSarif("results.json", bytes.subarray(0, 400))).toBe(true);
  }
  expect(looksLikeSarif("plan.json", Buffer.from('{"format_version": "1.2", "runs": 1}'))).toBe(false);
});

test("paths may be unencoded, from Windows or absolute", () => {
  const [report] = read(sarif("tflint", ["100%/a.tf"], ["m\\a.tf"], ["file:///src/a.tf"]));
  expect([report!.tool, ...report!.findings.map(({ path }) => path)]).toEqual([
    "TFLint",
    "100%/a.tf",
    "m/a.tf",
    "src/a.tf",
  ]);
});

test("what passed or is suppressed is left out, and only an https link is kept", () => {
  const log = JSON.parse(sarif("Checkov", ["a.tf"], ["a.tf"], ["a.tf"]));
  const [{ results, tool }] = log.runs;
  results[0].suppressions = [{ kind: "inSource" }];
  results[1].kind = "pass";
  tool.driver.rules[2].helpUri = "javascript:alert(1)";
  expect(read(JSON.stringify(log))[0]!.findings.map(({ rule, url }) => [rule, url])).toEqual([
    ["R2", undefined],
  ]);
});

test.each([
  ["", /is empty/],
  [TRIVY.slice(0, 200), /not JSON, or it is cut off/],
  ['{"Results": []}', /not SARIF 2.1: "runs" is missing/],
  ['{"runs": []}', /no run/],
  [TRIVY.replace('"startLine": 2', '"startLine": "2"'), /startLine" is missing or wrong/],
  [new Uint8Array(MAX_SARIF_BYTES + 1), /limit for a SARIF file is 50 MB/],
])("bad input %# is refused with its cause", (input, reason) => {
  expect(() => read(input)).toThrow(reason);
});
