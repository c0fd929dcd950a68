/** A finding: its path, and its first and last lines. */
export type Located = readonly [path: string, start?: number, end?: number, more?: object];

/** SARIF in the shape that a tool gives it. */
export function sarif(tool: string, ...findings: Located[]): string {
  const results = findings.map(([uri, startLine, endLine = startLine, more], index) => ({
    ruleId: `R${index}`,
    level: "error",
    message: {
      text:
        tool === "Trivy"
          ? `Artifact: ${uri}\nSeverity: HIGH\nMessage: Details ${index}.\nLink: x`
          : `Title ${index}`,
    },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri }, region: startLine && { startLine, endLine, ...more } },
      },
    ],
  }));
  const rules = results.map(({ ruleId }, index) => ({
    id: ruleId,
    shortDescription: { text: `Title ${index}` },
    helpUri: "https://example.com/rule",
  }));
  return JSON.stringify(
    { version: "2.1.0", runs: [{ tool: { driver: { name: tool, rules } }, results }] },
    null,
    2,
  );
}
