import { Radio } from "@base-ui/react/radio";
import { RadioGroup } from "@base-ui/react/radio-group";
import { type ReactNode, useId, useMemo } from "react";
import { indexLines } from "../../hcl/lines";
import { parseFile } from "../../hcl/parse";
import type { Conflict } from "../../io/merge/merge-text";
import { blockNames } from "../../io/merge/moved-blocks";
import { baseName, dirOf } from "../../terraform/paths";
import { useStore } from "../state/store";
import { TextArea } from "../ui/TextInput";
import type { Answer, MergeDraft } from "./merge-draft";
import styles from "./MergeEditor.module.css";

/** What became of something that one side no longer has in this file. */
function absenceText(file: string, { path: [name, ...inner] }: Conflict): string {
  if (name === undefined || inner.length > 0) return "Deleted";
  const [other] =
    [...useStore.getState().document.files].find(
      ([path, text]) => path !== file && dirOf(path) === dirOf(file) && blockNames(text).includes(name),
    ) ?? [];
  return other === undefined ? "Deleted" : `Moved to ${baseName(other)}`;
}

interface QuestionProps {
  readonly file: string;
  readonly conflict: Conflict;
  readonly answer: Answer | undefined;
  readonly onAnswer: (answer: Answer) => void;
}

function Question({ file, conflict, answer, onAnswer }: QuestionProps): ReactNode {
  const id = useId();
  const absence = useMemo(
    () => (conflict.mine && conflict.theirs ? "" : absenceText(file, conflict)),
    [file, conflict],
  );
  const option = (value: Answer, title: string, code: string, note: string): ReactNode => (
    <label className={styles.option}>
      <span className={styles.side}>
        <Radio.Root value={value} className={styles.radio} />
        {title}
      </span>
      {code === "" ? (
        <span className={styles.note}>{note}</span>
      ) : (
        <span className={styles.code}>{code.replace(/^(\r?\n)+/, "")}</span>
      )}
    </label>
  );
  return (
    <section>
      <h3 id={id} className={styles.heading}>
        Both changed {conflict.path.length > 0 ? <code>{conflict.path.join(" › ")}</code> : "the same lines"}
      </h3>
      <RadioGroup<Answer | null>
        aria-labelledby={id}
        className={styles.options}
        value={answer ?? null}
        onValueChange={(value) => value && onAnswer(value)}
      >
        {option("theirs", "On disk", conflict.theirs, absence)}
        {option("mine", "My version", conflict.mine, absence)}
        {conflict.canKeepBoth && option("both", "Both", "", "One block after the other")}
      </RadioGroup>
    </section>
  );
}

function syntaxProblem(path: string, text: string): string | undefined {
  const [error] = path.endsWith(".json") ? [] : parseFile(text).errors;
  return error && `Line ${indexLines(text).positionAt(error.start).line} has a syntax error. ${error.detail}`;
}

function scrollToFirstConflict(area: HTMLTextAreaElement | null): void {
  if (!area) return;
  const lines = area.value.split("\n");
  const marker = lines.findIndex((line) => line.startsWith("<<<<<<<"));
  area.scrollTop = (marker / lines.length) * area.scrollHeight - area.clientHeight / 4;
}

/** One question for each thing that both sides changed, and the text that the answers give. */
export function MergeEditor({
  path,
  draft,
}: {
  readonly path: string;
  readonly draft: MergeDraft;
}): ReactNode {
  const id = useId();
  const { conflicts, answers, text, hasMarkers } = draft;
  const problem = useMemo(
    () => (hasMarkers ? undefined : syntaxProblem(path, text)),
    [path, text, hasMarkers],
  );
  const hint = hasMarkers
    ? "Choose a side above, or edit the marked lines here. All other changes are merged already."
    : "It holds the changes of both sides. You can edit it.";
  return (
    <>
      {conflicts.map((conflict, index) => (
        <Question
          key={index}
          file={path}
          conflict={conflict}
          answer={answers.get(index)}
          onAnswer={(answer) => draft.answer(index, answer)}
        />
      ))}
      <section>
        <h3 className={styles.heading}>Merged text</h3>
        <p id={id} className={problem ? styles.problem : styles.hint}>
          {problem ?? hint}
        </p>
        <TextArea
          mono
          ref={scrollToFirstConflict}
          aria-label="Merged text"
          aria-describedby={id}
          className={styles.text}
          wrap="off"
          value={text}
          onChange={(event) => draft.type(event.target.value)}
        />
      </section>
    </>
  );
}
