import { parseFile } from "../../../src/hcl/parse";
import { modulesUnder } from "../../sweep/corpus";
import { type Random, seeded } from "../../sweep/random";
import { run, withFiles } from "../../toolchain/terraform";

const KEYS = "{}[]()\"'=,.:;$%#/\\*<>-+!?&|~@_ \n\ta1eE".split("");
const MAX_SAMPLE = 4000;

/** Blocks that parse, each with the comments before it. */
function samplesUnder(trees: readonly string[]): string[] {
  const segments = [...modulesUnder(trees)].flatMap(({ module }) =>
    module.files.flatMap((file) => file.syntax.segments),
  );
  return [
    ...new Set(segments.filter(({ item, text }) => item && text.length < MAX_SAMPLE).map(({ text }) => text)),
  ];
}

/** One key left out, added, mistaken or swapped with the next. */
function mistype(text: string, random: Random): string {
  const characters = Array.from(text);
  const at = random.below(characters.length);
  const [here = "", next = ""] = characters.slice(at, at + 2);
  const key = random.pick(KEYS) ?? "";
  characters.splice(at, 2, random.pick([next, key + here + next, key + next, next + here]) ?? "");
  return characters.join("");
}

export interface TypoFigures {
  readonly typos: number;
  readonly rejected: number;
  readonly disagreements: readonly string[];
}

/** Mistypes blocks from some trees of Terraform, and has `terraform fmt` say which still parse. */
export async function compareTypos(
  seed: number,
  count: number,
  trees: readonly string[],
): Promise<TypoFigures> {
  const random = seeded(seed);
  const samples = samplesUnder(trees);
  if (samples.length === 0) throw new Error(`There is no Terraform to mistype in ${trees.join(", ")}.`);
  const files = new Map<string, string>();
  while (files.size < count) {
    const sample = random.pick(samples) ?? "";
    const text = mistype(sample, random);
    if (text !== sample) files.set(`typo${files.size}.tf`, text);
  }
  const { stderr } = await withFiles(files, (dir) => run(dir, ["fmt", "-check", "-no-color"]));
  const rejected = new Set(Array.from(stderr.matchAll(/^ +on (typo\d+\.tf) line/gm), ([, name]) => name));
  const disagreements = [...files]
    .filter(([name, text]) => rejected.has(name) !== parseFile(text).errors.length > 0)
    .map(
      ([name, text]) =>
        `Only ${rejected.has(name) ? "Terraform" : "Groundplan"} rejects ${JSON.stringify(text)}`,
    );
  return { typos: files.size, rejected: rejected.size, disagreements };
}

export function describeTypos({ typos, rejected, disagreements }: TypoFigures): string {
  return [
    `Typos: ${typos}, of which Terraform rejects ${rejected}; ${disagreements.length} disagreements.`,
    ...disagreements,
  ].join("\n");
}
