import { FilePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isAutomaticFile } from "../../../terraform/eval/variable-files";
import { missingInputs } from "../../../ide/form/inputs";
import { createFile } from "../../../edit/operations/files";
import { dirOf, joinPath } from "../../../terraform/paths";
import { pathFromRoot, pathsOf, problemsOf } from "../../../ide/environments/environments";
import type { UnknownInput } from "../../../ide/environments/unknown-inputs";
import { variableFilesOf } from "../../../terraform/module-files";
import { counted } from "../../../terraform/wording";
import { chooseEnvironment, showEnvironmentDialog, useEnvironments } from "../../environments/state";
import { run } from "../../state/editing";
import { isReadOnly, useStore } from "../../state/store";
import { IconButton } from "../../ui/Button";
import { Select } from "../../ui/Select";
import { TextInput } from "../../ui/TextInput";
import { Note } from "../panel/Note";
import { showUnknownInputs } from "../panel/view";
import styles from "../panel/Panel.module.css";

interface FileChoiceProps {
  readonly file: string;
  readonly onChoose: (file: string) => void;
}

function environmentReading(file: string): string | undefined {
  const { root, all, current } = useEnvironments.getState();
  return [current, ...all].find((environment) => pathsOf(root, environment).includes(file))?.name;
}

function FileChoice({ file, onChoose }: FileChoiceProps): ReactNode {
  const module = useStore((state) => state.module);
  const readOnly = useStore(isReadOnly);
  const named = pathsOf(
    module.dir,
    useEnvironments((state) => state.current),
  );
  const [naming, setNaming] = useState(false);
  const create = (name: string): void => {
    const path = joinPath(module.dir, name.endsWith(".tfvars") ? name : `${name}.tfvars`);
    if (run(createFile(path)).kind === "refusal") return;
    const offered = environmentReading(path);
    if (offered !== undefined) chooseEnvironment(offered);
    onChoose(path);
    setNaming(false);
  };
  if (naming) {
    return (
      <TextInput
        autoFocus
        aria-label="Name of the new variable file"
        placeholder="envs/prod.tfvars"
        onBlur={() => setNaming(false)}
        onKeyDown={({ key, currentTarget: { value } }) => {
          if (key === "Escape") setNaming(false);
          if (key === "Enter" && value.trim() !== "") create(value.trim());
        }}
      />
    );
  }
  const options = [
    ...new Set([...variableFilesOf(module), ...named.filter((path) => path.endsWith(".tfvars")), file]),
  ].map((path) => ({
    value: path,
    label: pathFromRoot(module.dir, path),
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

interface InputsHeaderProps extends FileChoiceProps {
  readonly unknownInputs: readonly UnknownInput[];
}

/** Which variable file the form edits, and how complete the environment is. */
export function InputsHeader({ file, onChoose, unknownInputs }: InputsHeaderProps): ReactNode {
  const environment = useEnvironments((state) => state.current);
  const missing = useStore(
    ({ project, module }) => missingInputs(project, module, pathsOf(module.dir, environment)).length,
  );
  const isThere = useStore(({ project }) => project.files.has(file));
  const facts = [
    missing > 0 && `${missing} required ${missing === 1 ? "input has" : "inputs have"} no value yet.`,
    !isThere && "The first value creates this file.",
  ].filter(Boolean);
  const unknown = unknownInputs.filter(({ status }) => status === "blocking" || status === "unknown").length;
  return (
    <>
      <FileChoice file={file} onChoose={onChoose} />
      <p className={styles.faint}>
        {facts.join(" ") || "Every required input has a value."}{" "}
        {unknownInputs.length > 0 && (
          <button type="button" onClick={showUnknownInputs}>
            {unknown > 0 ? `Show ${counted(unknown, "unknown input")}` : "Show the assumptions"}
          </button>
        )}
      </p>
    </>
  );
}

/** Says so when the environment lacks a file, or doesn't read the one that is shown. */
export function EnvironmentNotes({ file }: { readonly file: string }): ReactNode {
  const { root, current } = useEnvironments();
  const problem = useStore(({ project }) => problemsOf(project, root, current).join(" "));
  const reader = isAutomaticFile(file) && dirOf(file) === root ? current.name : environmentReading(file);
  const edit = { "Edit the environment": () => showEnvironmentDialog("edit") };
  return (
    <>
      {problem && (
        <Note tone="warning" actions={edit}>
          {problem}
        </Note>
      )}
      {reader !== current.name && (
        <Note
          actions={reader === undefined ? edit : { [`Switch to ${reader}`]: () => chooseEnvironment(reader) }}
        >
          The {current.name} environment doesn’t read this file. Terraform reads it with -var-file=
          {pathFromRoot(root, file)}.
        </Note>
      )}
    </>
  );
}
