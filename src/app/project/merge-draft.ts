/** The answers and the typing in the conflict dialog. They outlast the dialog, so that Esc loses nothing. */
import { useMemo } from "react";
import { create } from "zustand";
import { type Conflict, mergeLines, mergeTexts } from "../../io/merge/merge-text";

export type Answer = "mine" | "theirs" | "both";

export interface MergeDraft {
  readonly conflicts: readonly Conflict[];
  /** By a conflict's index. */
  readonly answers: ReadonlyMap<number, Answer>;
  readonly text: string;
  /** The text still holds a conflict that has no answer. */
  readonly hasMarkers: boolean;
  readonly answer: (index: number, answer: Answer) => void;
  readonly type: (text: string) => void;
}

interface Progress {
  /** The versions that it is about. It is void once any of them changes. */
  readonly versions: readonly (string | null)[];
  readonly answers: MergeDraft["answers"];
  readonly text: string;
}

const useProgress = create<Record<string, Progress | undefined>>(() => ({}));

function answered({ mine, theirs }: Conflict, answer: Answer | undefined): string {
  if (answer === undefined) return `<<<<<<< On disk\n${theirs}=======\n${mine}>>>>>>> My version\n`;
  return { mine, theirs, both: theirs + mine }[answer];
}

/** A text area reports every line end as LF. */
function withLineEndsOf(original: string, typed: string): string {
  if (!original.includes("\r\n")) return typed;
  const originalLines = new Set(original.split(/(?<=\n)/));
  return typed.replace(/[^\n]*\n/g, (line) =>
    originalLines.has(line) ? line : line.replace(/\r?\n/, "\r\n"),
  );
}

/** There is nothing to merge if either side has no file. */
export function useMergeDraft(
  path: string,
  base: string | null,
  mine: string | null,
  theirs: string | null,
): MergeDraft | undefined {
  const start = useMemo(() => {
    if (mine === null || theirs === null) return undefined;
    const merge = mergeTexts(path, { base: base ?? "", mine, theirs });
    const textFor = (answers: MergeDraft["answers"]): string =>
      merge.text((conflict, index) => answered(conflict, answers.get(index)));
    return { conflicts: merge.conflicts, textFor, text: textFor(new Map()) };
  }, [path, base, mine, theirs]);
  const stored = useProgress((state) => state[path]);
  if (!start) return undefined;

  const versions = [base, mine, theirs];
  const progress = stored?.versions.every((text, index) => text === versions[index])
    ? stored
    : { versions, answers: new Map<number, Answer>(), text: start.text };
  const { answers, text } = progress;
  const update = (change: Partial<Progress>): void =>
    useProgress.setState({ [path]: { ...progress, ...change } });
  return {
    conflicts: start.conflicts,
    answers,
    text,
    hasMarkers: /^\uFEFF?(<{7} On disk|>{7} My version)/m.test(text),
    answer(index, answer) {
      const next = new Map(answers).set(index, answer);
      // What was typed elsewhere in the text stays.
      const parts = mergeLines({ base: start.textFor(answers), mine: text, theirs: start.textFor(next) });
      update({
        answers: next,
        text: parts.map((part) => (typeof part === "string" ? part : part.theirs)).join(""),
      });
    },
    type: (typed) => update({ text: withLineEndsOf(text, typed) }),
  };
}
