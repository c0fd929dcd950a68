import { FilePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { automaticFilesOf } from "../../../terraform/eval/variable-files";
import { missingInputs } from "../../../ide/form/inputs";
import { createFile } from "../../../edit/operations/files";
import { baseName, joinPath } from "../../../terraform/paths";
import { run } from "../../state/editing";
import { isReadOnly, useStore } from "../../state/store";
import { IconButton } from "../../ui/Button";
import { Select } from "../../ui/Select";
import { TextInput } from "../../ui/TextInput";
import styles from "../panel/Panel.module.css";

interface InputsHeaderProps {
  readonly file: string;
  readonly onChoose: (file: string) => void;
}

function FileChoice({ file, onChoose }: InputsHeaderProps): ReactNode {
  const module = useStore((state) => state.module);
  const readOnly = useStore(isReadOnly);
  const [naming, setNaming] = useState(false);
  const create = (name: string): void => {
    const path = joinPath(module.dir, name.endsWith(".tfvars") ? name : `${name}.tfvars`);
    if (run(createFile(path)).kind === "refusal") return;
    onChoose(path);
    setNaming(false);
  };
  if (naming) {
    return (
      <TextInput
        autoFocus
        aria-label="Name of the new variable file"
        placeholder="production.tfvars"
        onBlur={() => setNaming(false)}
        onKeyDown={({ key, currentTarget: { value } }) => {
          if (key === "Escape") setNaming(false);
          if (key === "Enter" && value.trim() !== "") create(value.trim());
        }}
      />
    );
  }
  const options = [...new Set([...module.variableFiles, file])].map((path) => ({
    value: path,
    label: baseName(path),
  }));
  return (
    <div className={styles.line}>
      <Select label="Variable file" value={file} options={options} onChange={onChoose} />
      <IconButton
        icon={FilePlus}
        label="New variable file"
        disabled={readOnly}
        onClick={() => setNaming(true)}
      />
    </div>
  );
}

function Summary({ file }: { readonly file: string }): ReactNode {
  const missing = useStore(({ project, module }) => missingInputs(project, module, file).length);
  const isThere = useStore(({ project }) => project.files.has(file));
  const isAutomatic = useStore(({ module }) => automaticFilesOf(module).includes(file));
  const facts = [
    missing > 0 && `${missing} required ${missing === 1 ? "input has" : "inputs have"} no value yet.`,
    !isThere && "The first value creates this file.",
    isThere && !isAutomatic && `Terraform reads this file with -var-file=${baseName(file)}.`,
  ].filter(Boolean);
  return <p className={styles.faint}>{facts.join(" ") || "Every required input has a value."}</p>;
}

/** Which variable file the form edits, and how complete it is. */
export function InputsHeader({ file, onChoose }: InputsHeaderProps): ReactNode {
  return (
    <>
      <FileChoice file={file} onChoose={onChoose} />
      <Summary file={file} />
    </>
  );
}
