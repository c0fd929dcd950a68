import { diffArrays } from "diff";

/** The base's lines from `start` up to `end` become `lines`. */
interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly lines: readonly string[];
}

const TIME_LIMIT_MS = 1000;

function linesOf(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

function replacements(base: string[], changed: string): Replacement[] | undefined {
  const parts = diffArrays(base, linesOf(changed), { timeout: TIME_LIMIT_MS });
  if (!parts) return undefined;
  const found: Replacement[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const joined = found.at(-1)?.end === at ? found.pop() : undefined;
      found.push({
        start: joined?.start ?? at,
        end,
        lines: (joined?.lines ?? []).concat(added ? value : []),
      });
    }
    at = end;
  }
  return found;
}

/** Both sides' changes to a text, or `undefined` if any of them touch, as git would judge it. */
export function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
  const lines = linesOf(base);
  const [ours, others] = [replacements(lines, mine), replacements(lines, theirs)];
  if (!ours || !others) return undefined;
  let merged = "";
  let previous: Replacement | undefined;
  for (const next of [...ours, ...others].sort((a, b) => a.start - b.start)) {
    if (JSON.stringify(next) === JSON.stringify(previous)) continue;
    if (previous && next.start <= previous.end) return undefined;
    merged += lines.slice(previous?.end ?? 0, next.start).join("") + next.lines.join("");
    previous = next;
  }
  return merged + lines.slice(previous?.end ?? 0).join("");
}
