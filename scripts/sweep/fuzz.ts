import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkModule } from "../../src/checks/check-module";
import { format } from "../../src/hcl/format";
import { parseFile, tokenize } from "../../src/hcl/parse";
import { NO_SCHEMAS } from "../../src/schema/store";
import { Preview } from "../../src/terraform/preview/preview";
import { valuesAt } from "../../src/terraform/preview/read";
import { FUNCTION_NAMES } from "../../src/terraform/functions/names";
import { openProject } from "../../src/terraform/project";
import { modulesUnder } from "./corpus";
import { type Random, seeded } from "./random";

// Mutates real blocks and generated calls, and runs the parser, the formatter, the checks and the
// evaluator on each result. A throw, a lost byte or a slow case is a finding.

const SLOW_MS = 2000;
const FRAGMENTS =
  '"|${|%{|~}|}|{|[|]|(|)|[*]|.*|...|<<E\n|\nE\n|\\|\\u|/*|#|\r|\n|\0|\uD800| ? | : |=>|for |,|-|!|::'.split(
    "|",
  );
const VALUES = [
  "0|-1|1.5|1e9|1e308|1e999|-1e999|0/0|9007199254740993|true|null|[]|{}|var.unknown",
  '""|"a"|"é🌲"|"%s"|"%999999999d"|"(a*)*b"|"/(/"|"10.0.0.0/8"|"::/0"|"2020-01-01T00:00:00Z"|"1h"',
  String.raw`"{\"__proto__\":1}"|"a: &a [*a]"|"a,b\n1"|["a", "b"]|[1, [2, null]]|[[], {}]|{ constructor = [] }`,
  '{ a = 1, "__proto__" = 2 }|toset([1, 2])|tolist([])|tomap({ a = ["b"] })|range(1000)|sensitive(1)',
].flatMap((line) => line.split("|"));
const OPERATORS = ["+", "*", "/", "%", "==", "<", "&&", "? 1 :"];
const NAMES = [...FUNCTION_NAMES];

function generated(random: Random, depth: number): string {
  const inner = (): string =>
    depth > 0 && random.below(3) === 0 ? generated(random, depth - 1) : (random.pick(VALUES) ?? "");
  const forms = [
    () => `(${inner()} ${random.pick(OPERATORS)} ${inner()})`,
    () => `(${inner()})[${inner()}]`,
    () =>
      `{ for k, v in ${inner()} : ${random.pick(["k", "v", inner()])} => ${inner()}${random.pick(["", " ..."])} }`,
    () => `"%{for v in ${inner()}}\${v}\${${inner()}}%{endfor}"`,
    () => `(true ? ${inner()} : ${inner()})[*]`,
  ];
  return (
    forms[random.below(20)]?.() ??
    `${random.pick(NAMES)}(${Array.from({ length: random.below(4) }, inner).join(", ")}${random.below(12) === 0 ? " ..." : ""})`
  );
}

function mutate(text: string, random: Random): string {
  const start = random.below(text.length + 1);
  const end = Math.min(text.length, start + random.below(8));
  const middles = [
    random.pick(FRAGMENTS),
    random.pick(VALUES),
    "",
    text.slice(start, end).repeat(2 + random.below(300)),
  ];
  return text.slice(0, start) + (random.pick(middles) ?? "") + text.slice(end);
}

function exercise(text: string): void {
  const { segments, errors } = parseFile(text);
  if (segments.map((segment) => segment.text).join("") !== text)
    throw new Error("The segments are not the text");
  const words = (source: string): string | undefined =>
    tokenize(source)
      ?.map(({ start, end }) => source.slice(start, end))
      .join("\0");
  if (errors.length === 0 && words(format(text)) !== words(text))
    throw new Error("Formatting changed the tokens");
  const project = openProject(
    new Map([
      ["main.tf", text],
      ["variables.tf", 'variable "unknown" {}\n'],
    ]),
  );
  const module = project.module("");
  checkModule({ project, module, schemas: NO_SCHEMAS });
  const preview = new Preview({ project, dir: "", schemas: NO_SCHEMAS });
  preview.contents();
  for (const block of module.blocks)
    for (const item of block.body.items)
      if (item.kind === "attribute") valuesAt(preview.root, block.address, [item.name]);
}

const options = {
  seed: { type: "string", default: "1" },
  minutes: { type: "string", default: "10" },
} as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const random = seeded(Number(values.seed));
const samples = [
  ...modulesUnder(positionals.length > 0 ? positionals : ["tests/fixtures", "templates"]),
].flatMap(({ module }) =>
  module.files.flatMap((file) =>
    file.syntax.segments.map((segment) => segment.text).filter((text) => text.length < 3000),
  ),
);
const findings = new Set<string>();
let folder: string | undefined;
let cases = 0;
for (const deadline = Date.now() + Number(values.minutes) * 60_000; Date.now() < deadline; cases++) {
  const isReal = random.below(2) === 0;
  let text = isReal ? (random.pick(samples) ?? "") : `locals {\n  x = ${generated(random, 3)}\n}\n`;
  for (let round = random.below(isReal ? 4 : 2); round > 0; round--) text = mutate(text, random);
  const started = process.cpuUsage();
  try {
    exercise(text);
    if (process.cpuUsage(started).user / 1000 > SLOW_MS) throw new Error(`Slow: ${text.slice(0, 40)}`);
  } catch (error) {
    const finding =
      error instanceof Error ? (error.stack ?? "").split("\n").slice(0, 2).join("") : String(error);
    if (findings.has(finding)) continue;
    findings.add(finding);
    folder ??= mkdtempSync(join(tmpdir(), "groundplan-fuzz-"));
    writeFileSync(join(folder, `${cases}.tf`), text);
    console.log(`${join(folder, `${cases}.tf`)}: ${finding}`);
  }
}
console.log(`${cases} cases, ${findings.size} findings`);
process.exitCode = findings.size === 0 ? 0 : 1;
