import { type ReactNode, useId, useState } from "react";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextInput } from "../ui/TextInput";
import styles from "./dialogs.module.css";

interface NameDialogProps {
  readonly title: string;
  readonly label: string;
  readonly initial: string;
  readonly confirm: string;
  readonly hint?: string;
  /** Says what is wrong with a name. */
  readonly check?: (name: string) => string | undefined;
  readonly onConfirm: (name: string) => void;
  readonly onClose: () => void;
}

export function NameDialog(props: NameDialogProps): ReactNode {
  const { title, label, initial, confirm, hint, check, onConfirm, onClose } = props;
  const [text, setText] = useState(initial);
  const [problem, setProblem] = useState<string>();
  const id = useId();
  const submit = (): void => {
    const name = text.trim();
    const found = name === "" ? "Type a name." : check?.(name);
    if (found) setProblem(found);
    else onConfirm(name);
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={submit}>
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      <TextInput
        aria-label={label}
        aria-describedby={id}
        value={text}
        invalid={problem !== undefined}
        onFocus={(event) => event.target.select()}
        onChange={(event) => {
          setText(event.target.value);
          setProblem(undefined);
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // Focus goes back to the button that opened the dialog, which would take this key as a click.
          event.preventDefault();
          submit();
        }}
      />
      <p id={id} role={problem && "alert"} className={problem ? styles.problem : styles.hint}>
        {problem ?? hint}
      </p>
    </Dialog>
  );
}
