// Prints the counts of a sweep, and its differences grouped by cause.
import { pushTo } from "../../../src/terraform/cache";
import { percent } from "../../sweep/corpus";
import type { Comparison } from "./compare";
import type { Skipped, Subject } from "./subjects";
import { countOf, type Verdict } from "./values";

export type Result = Subject & Comparison;

interface Difference {
  readonly root: string;
  readonly cause: string;
  readonly example: string;
}

function sum<Item>(items: readonly Item[], count: (item: Item) => number): number {
  return items.reduce((total, item) => total + count(item), 0);
}

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${percent(part, whole)})`;
}

function oneLine(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

function tallyOf(results: readonly Result[]) {
  const findings = results.flatMap((result) => result.findings);
  const configured = findings.filter(({ verdict }) => ["same", "unknown", "wrong"].includes(verdict));
  return {
    sameRoots: results.filter(({ missing, extra }) => missing.length + extra.length === 0).length,
    matched: sum(results, ({ matched }) => matched),
    missing: sum(results, ({ missing }) => missing.length),
    extra: sum(results, ({ extra }) => extra.length),
    failures: results.filter(({ failure }) => failure !== undefined).length,
    configured: sum(configured, ({ leaves }) => leaves),
    count: (verdict: Verdict) => countOf(findings, verdict),
  };
}

/** The same addresses in 97% of roots, 98% of values known, and none wrong or disclosed. */
export function meetsTargets(results: readonly Result[]): boolean {
  const { sameRoots, configured, failures, count } = tallyOf(results);
  return (
    results.length > 0 &&
    sameRoots >= 0.97 * results.length &&
    count("same") >= 0.98 * configured &&
    count("wrong") + count("disclosed") + failures === 0
  );
}

export function describeSubjects(subjects: readonly Subject[]): string {
  const clouds = new Map<string, Subject[]>();
  for (const subject of subjects) pushTo(clouds, subject.cloud, subject);
  const counts = [...clouds].map(([cloud, { length }]) => `${cloud} ${length}`).sort();
  const withModules = subjects.filter(({ hasModules }) => hasModules).length;
  return `${subjects.length} roots (${counts.join(", ")}), ${withModules} with modules`;
}

export function printSummary(title: string, results: readonly Result[]): void {
  const { sameRoots, matched, missing, extra, failures, configured, count } = tallyOf(results);
  console.log(`\n${title}: ${describeSubjects(results)}
  Roots with the same addresses: ${share(sameRoots, results.length)}; the preview reported errors in ${failures}
  Instances in both: ${share(matched, matched + missing + extra)}; only planned ${missing}, only previewed ${extra}
  Configured values known: ${share(count("same"), configured)}
  Wrong values: ${count("wrong")}
  Counted apart: sensitive ${count("sensitive")}, sensitive but shown ${count("disclosed")}, known only to the preview ${count("unconfirmed")}`);
}

/** The causes that touch the most roots come first, each with one example. */
function printGroups(title: string, differences: readonly Difference[], limit: number): void {
  if (differences.length === 0) return;
  const byCause = new Map<string, Difference[]>();
  for (const difference of differences) pushTo(byCause, difference.cause, difference);
  const groups = [...byCause]
    .map(([cause, members]) => ({ cause, members, roots: new Set(members.map(({ root }) => root)).size }))
    .sort((a, b) => b.roots - a.roots || b.members.length - a.members.length);
  console.log(`\n${title}: ${differences.length}`);
  for (const { cause, members, roots } of groups.slice(0, limit))
    console.log(
      `  ${members.length} in ${roots} roots: ${cause}\n      ${members[0]?.root} ${members[0]?.example}`,
    );
  if (groups.length > limit) console.log(`  and ${groups.length - limit} more causes`);
}

export function printSkipped(skipped: readonly Skipped[], limit: number): void {
  const differences = skipped.map(({ name, reason }) => ({
    root: name,
    cause: /^(No plan: )?[^:]*/.exec(reason)?.[0] ?? reason,
    example: oneLine(reason, 160),
  }));
  printGroups("Roots without a plan", differences, limit);
}

/** Two long texts are shown from just before where they part. */
function contrast(planned: unknown, previewed: unknown): string {
  const [a = "nothing", b = "nothing"] = [planned, previewed].map((value): string | undefined =>
    JSON.stringify(value),
  );
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  const excerpt = (text: string): string => oneLine(common > 60 ? `…${text.slice(common - 30)}` : text, 120);
  return `plan ${excerpt(a)}, preview ${excerpt(b)}`;
}

const VALUE_TITLES: readonly (readonly [Verdict, string])[] = [
  ["wrong", "Wrong values"],
  ["disclosed", "Sensitive values that are shown"],
  ["unknown", "Values that only the plan knows"],
  ["unconfirmed", "Values that only the preview knows"],
];

function valueDifferences({ name, findings, missing }: Result, verdict: Verdict): Difference[] {
  const absent = new Set(missing.map(({ address }) => address));
  return findings
    .filter((finding) => finding.verdict === verdict)
    .map(({ address, type, path, planned, previewed }) => ({
      root: name,
      cause: absent.has(address) ? "the instance is missing" : `${type}.${path[0] ?? ""}`,
      example: `${address} ${path.join(".")}: ${contrast(planned, previewed)}`,
    }));
}

export function printDifferences(results: readonly Result[], limit: number): void {
  const print = (title: string, of: (result: Result) => Difference[]): void =>
    printGroups(title, results.flatMap(of), limit);
  print("Previews that reported errors", ({ name, failure }) =>
    failure === undefined
      ? []
      : [{ root: name, cause: oneLine(failure, 60), example: oneLine(failure, 300) }],
  );
  print("Instances that only the plan has", ({ name, missing }) =>
    missing.map(({ address, reason }) => ({
      root: name,
      cause: reason ?? `no placeholder in ${name}`,
      example: address,
    })),
  );
  print("Instances that only the preview has", ({ name, extra }) =>
    extra.map((address) => ({ root: name, cause: name, example: address })),
  );
  for (const [verdict, title] of VALUE_TITLES) print(title, (result) => valueDifferences(result, verdict));
}
