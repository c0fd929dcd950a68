import { expect, test } from "vitest";
import { type Located, sarif } from "../../../tests/support/sarif";
import { readSarif } from "../../io/sarif";
import { openProject } from "../../terraform/project";
import type { Project } from "../../terraform/types";
import { placeFindings, type Whereabouts } from "./place-findings";
import { diagnosticOfFinding } from "./scan-diagnostics";

const QUEUE = 'resource "aws_sqs_queue" "a" {\n  name = "a"\n}\n';
const MAIN = `${QUEUE}\nlocals {\n  x = 1\n  y = 2\n}\n`;
const TOPIC = '# A topic.\nresource "aws_sns_topic" "t" {\n}\n';
const projectOf = (files: Record<string, string>, previous?: Project) =>
  openProject(new Map(Object.entries(files)), previous);
const FILES = { "main.tf": MAIN, "m/main.tf": TOPIC };

function placed(project: Project, findings: Located[], where: Whereabouts = { dir: "" }) {
  return placeFindings(project, readSarif("a", Buffer.from(sarif("T", ...findings)))[0]!.findings, where);
}
const places = (...args: Parameters<typeof placed>) =>
  placed(...args).map(
    ({ file, block, scanned }) => `${file} ${block?.address}${scanned === undefined ? " outdated" : ""}`,
  );

test("a finding lands on the block that holds its line, or on its file", () => {
  const findings: Located[] = [
    ["main.tf", 1, 3],
    ["./main.tf", 2],
    ["main.tf", 7],
    ["m/main.tf", 2, 3],
    ["main.tf"],
    ["Dockerfile", 1],
  ];
  expect(places(projectOf(FILES), findings)).toEqual([
    "main.tf aws_sqs_queue.a",
    "main.tf aws_sqs_queue.a",
    "main.tf local.y",
    "m/main.tf aws_sns_topic.t",
    "main.tf undefined",
  ]);
});

test("the scanner may have run further up or further down", () => {
  const both = ["main.tf aws_sqs_queue.a", "m/main.tf aws_sns_topic.t"];
  expect(
    places(projectOf(FILES), [
      ["ci/infra/main.tf", 1, 3],
      ["ci/infra/m/main.tf", 2, 3],
    ]),
  ).toEqual(both);
  const tree = projectOf({ "live/main.tf": MAIN, "m/main.tf": TOPIC });
  expect(
    places(
      tree,
      [
        ["main.tf", 1, 3],
        ["../m/main.tf", 2, 3],
      ],
      { dir: "live" },
    ),
  ).toEqual([`live/${both[0]}`, both[1]]);
  expect(places(tree, [["main.tf", 2, 3]], { dir: "" })).toEqual([both[1]]);
});

test("a module above the folder is found, also where the path lacks its dots", () => {
  const project = projectOf({ "main.tf": MAIN, "../m/main.tf": TOPIC });
  const both = ["main.tf aws_sqs_queue.a", "../m/main.tf aws_sns_topic.t"];
  expect(
    places(project, [
      ["live/main.tf", 1, 3],
      ["m/main.tf", 2, 3],
    ]),
  ).toEqual(both);
  const inside: Located[] = [["m/main.tf", 3]];
  expect(places(project, inside, { dir: "", projectPath: "/home/me/infra/live" })).toEqual([both[1]]);
  const quoted: Located = ["m/main.tf", 2, 3, { snippet: { text: TOPIC.replace("# A topic.", "") } }];
  expect(places(project, [["main.tf", 1, 3], quoted], { dir: "", ranThere: true })).toEqual(both);
});

test("of two folders that are alike, the project's own is taken, and another project's lines land nowhere", () => {
  const findings: Located[] = [
    ["envs/dev/main.tf", 1, 3],
    ["envs/dev/main.tf", 2],
    ["envs/prod/main.tf", 1, 3],
  ];
  const found = placed(projectOf(FILES), findings, { dir: "", projectPath: "/home/me/envs/prod" });
  expect(found.map(({ finding }) => finding.rule)).toEqual(["R2"]);
  expect(places(projectOf(FILES), [["other/main.tf", 2, 40]])).toEqual([]);
});

test("a finding about other text is outdated from the start", () => {
  const quoting = (text: string): Located => ["main.tf", 1, 3, { snippet: { text } }];
  const crlf = projectOf({ "main.tf": `\uFEFF${MAIN.replaceAll("\n", "\r\n")}` });
  expect(places(crlf, [quoting(QUEUE), quoting(QUEUE.replace('= "a"', '= "b"')), ["main.tf", 90]])).toEqual([
    "main.tf aws_sqs_queue.a",
    "main.tf aws_sqs_queue.a outdated",
    "main.tf undefined outdated",
  ]);
});

test("a finding follows its block, is outdated while the block differs, and goes with it", () => {
  const project = projectOf(FILES);
  const [finding] = placed(project, [["main.tf", 2]]);
  const after = (text: string) => {
    const found = diagnosticOfFinding(projectOf({ "main.tf": text }, project), "T", finding!);
    return found && [text.slice(found.span.start, found.span.end), found.scanner!.isOutdated];
  };
  expect(after(`${TOPIC}\n${MAIN}`)).toEqual(['name = "a"', false]);
  expect(after(MAIN.replace('= "a"', '= "b"'))).toEqual(['resource "aws_sqs_queue" "a"', true]);
  expect(after(MAIN.replace(QUEUE, ""))).toBeUndefined();
});
