import { type ReactNode, useState } from "react";
import { isIdentifier } from "../../../hcl/scanner";
import { addToGroup } from "../../../ide/form/edits";
import type { Section } from "../../../ide/form/types";
import { groupOf } from "../../../ide/form/sections";
import { run } from "../../state/editing";
import { Button } from "../../ui/Button";
import { TextInput } from "../../ui/TextInput";
import { useEditor } from "../fields/context";
import styles from "./Section.module.css";

/** Where no schema lists what a block takes, the user names it. */
export function AddByName({ section }: { readonly section: Section }): ReactNode {
  const { target, focus, name: declare } = useEditor();
  const [text, setText] = useState("");
  const name = text.trim();
  const valid = isIdentifier(name);
  const addArgument = (): void => {
    setText("");
    declare([...section.path, name]);
    focus([...section.path, name]);
  };
  const addBlock = (): void => {
    const group = groupOf(section, name);
    setText("");
    run(addToGroup(target, group));
    focus([...group.path, group.blocks.length]);
  };
  return (
    <div className={styles.byName}>
      <TextInput
        aria-label="New argument or block"
        placeholder="Add an argument or block…"
        value={text}
        invalid={name !== "" && !valid}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !valid) return;
          event.preventDefault();
          addArgument();
        }}
      />
      {name !== "" && (
        <>
          <Button disabled={!valid} onClick={addArgument}>
            Argument
          </Button>
          <Button disabled={!valid} onClick={addBlock}>
            Block
          </Button>
        </>
      )}
    </div>
  );
}
