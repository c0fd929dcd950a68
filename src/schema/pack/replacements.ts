// Which arguments force a replacement is kept beside the packs, since it is learned in another way. Each provider
// version has one gzipped file with a type a line, so that a reader parses only the types that it is asked for.
import type { PackId, ReplacementRules } from "../types";

/** The keys of the packs that have such a file. */
export const REPLACEMENTS_INDEX = "replacements/index.json";

export function replacementsFile({ source, version }: PackId): string {
  return `replacements/${source.replaceAll("/", "-")}-${version}.jsonl.gz`;
}

export function encodeReplacements(types: ReadonlyMap<string, ReplacementRules>): string {
  return `${[...types].map((entry) => `\n${JSON.stringify(entry)}`).join("")}\n`;
}

export function replacementRulesIn(text: string, type: string): ReplacementRules | undefined {
  const start = text.indexOf(`\n[${JSON.stringify(type)},`);
  if (start < 0) return undefined;
  return (JSON.parse(text.slice(start, text.indexOf("\n", start + 1))) as [string, ReplacementRules])[1];
}
