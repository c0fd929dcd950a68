import { type ReactNode, useState } from "react";
import { encodeSource } from "../../io/encoding";
import { oversizeReason } from "../../io/limits";
import { notConfigurationMessage, contentKind } from "../../io/content-kind";
import { paste } from "../../edit/operations/clipboard";
import { run } from "../state/editing";
import { useStore } from "../state/store";
import { closeDialog } from "../storage/state/dialogs";
import { folderSession, openNewProject } from "../storage/session";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextArea } from "../ui/TextInput";
import styles from "./OpenDialog.module.css";

const SUBJECT = "The pasted text";

function whyNotHcl(text: string): string | undefined {
  const bytes = encodeSource(text);
  const kind = contentKind("", bytes);
  if (kind === "schema")
    return `${SUBJECT} is a provider schema. Save it as a file, and drop that on the page.`;
  return kind === "state" || kind === "plan"
    ? notConfigurationMessage(SUBJECT, kind)
    : oversizeReason(SUBJECT, bytes.length);
}

/** Keeps the text exactly, errors included, so that it can be fixed in the code pane. */
function openAsProject(text: string): undefined {
  const name = text.trimStart().startsWith("{") ? "main.tf.json" : "main.tf";
  void openNewProject(undefined, new Map([[name, text]]));
}

function addToModule(text: string): string | undefined {
  const outcome = run(paste(text), { quiet: true });
  return outcome.kind === "refusal" ? outcome.reason : undefined;
}

export function PasteDialog(): ReactNode {
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState<string>();
  const canAdd = useStore((state) => state.module.blocks.length > 0) || folderSession() !== undefined;
  const submit = (take: (text: string) => string | undefined) => () => {
    const reason = whyNotHcl(text) ?? take(text);
    if (reason) setRefusal(reason);
    else closeDialog();
  };
  const isEmpty = text.trim() === "";
  const footer = (
    <>
      <Button variant={canAdd ? "secondary" : "primary"} disabled={isEmpty} onClick={submit(openAsProject)}>
        Open as a new project
      </Button>
      {canAdd && (
        <Button variant="primary" disabled={isEmpty} onClick={submit(addToModule)}>
          Add to this module
        </Button>
      )}
    </>
  );
  return (
    <Dialog size="md" title="Paste HCL" onClose={closeDialog} footer={footer}>
      <TextArea
        mono
        aria-label="HCL"
        className={styles.pasted}
        placeholder={'resource "aws_vpc" "main" {\n  cidr_block = "10.0.0.0/16"\n}'}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setRefusal(undefined);
        }}
      />
      {refusal && (
        <Banner tone="danger" className={styles.below}>
          {refusal}
        </Banner>
      )}
    </Dialog>
  );
}
