import { FilePlus, Plus, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { automaticFilesOf, variableFileOf } from "../../model/eval/variable-files";
import { inputsForm, missingInputs, variableText } from "../../model/form/inputs";
import { inputsSchemaOf } from "../../model/language/variables";
import { addBlock } from "../../model/operations/add-block";
import { createFile } from "../../model/operations/files";
import { whyFileIsLocked } from "../../model/operations/rewrite";
import { baseName, joinPath } from "../../model/paths";
import { useFindings } from "../state/findings";
import { run } from "../state/editing";
import { reveal } from "../state/navigation";
import { isReadOnly, useStore } from "../state/store";
import { Button, IconButton } from "../ui/Button";
import { Placeholder } from "../ui/Placeholder";
import { Select } from "../ui/Select";
import { TextInput } from "../ui/TextInput";
import { FilteredForm } from "./FilteredForm";
import { Note } from "./Note";
import styles from "./Panel.module.css";

interface FileChoiceProps {
  readonly file: string;
  readonly onChoose: (file: string) => void;
}

function FileChoice({ file, onChoose }: FileChoiceProps): ReactNode {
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
      <Select aria-label="Variable file" value={file} options={options} onChange={onChoose} />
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

/** Every input gets a box; the optional members of its objects too. */
const always = (): boolean => true;

/** The module's variables as a form, over one `.tfvars` file. */
export function InputsPanel(): ReactNode {
  const project = useStore((state) => state.project);
  const module = useStore((state) => state.module);
  const revealed = useStore((state) => state.revealed?.file);
  const [chosen, setChosen] = useState<{ readonly file: string; readonly over: string | undefined }>();
  const wanted = chosen?.over === revealed ? [chosen?.file, revealed] : [revealed, chosen?.file];
  const file =
    [...wanted, ...automaticFilesOf(module), ...module.variableFiles].find((path) =>
      module.variableFiles.includes(path ?? ""),
    ) ?? joinPath(module.dir, "terraform.tfvars");

  const variables = variableFileOf(project, file);
  const [error] = variables.errors;
  const locked = whyFileIsLocked(file);
  const readOnly = useStore(isReadOnly) || locked !== undefined || error !== undefined;
  const subject = useMemo(
    () => ({ target: { variableFile: file }, block: undefined, readOnly, docsUrl: () => undefined }),
    [file, readOnly],
  );
  const section = useMemo(() => inputsForm(module, variableText(variables)), [module, variables]);
  const problems = useFindings((findings) => findings.diagnostics).filter(
    (problem) => problem.file === file && problem.path,
  );

  if (inputsSchemaOf(module).attributes.size === 0 && variables.assignments.length === 0) {
    const add = (
      <Button icon={Plus} disabled={readOnly} onClick={() => run(addBlock({ kind: "variable" }))}>
        Add a variable
      </Button>
    );
    return (
      <Placeholder icon={SlidersHorizontal} title="No variables" actions={add}>
        A module’s variables appear here as a form, and their values go to a .tfvars file.
      </Placeholder>
    );
  }
  return (
    <FilteredForm
      key={file}
      subject={subject}
      section={section}
      problems={problems}
      isProminent={always}
      keepOrder
      isOurs={(request) => request.file === file}
      header={
        <>
          <FileChoice file={file} onChoose={(next) => setChosen({ file: next, over: revealed })} />
          <Summary file={file} />
        </>
      }
      above={
        error ? (
          <Note
            tone="danger"
            actions={{
              "Show in code": () => reveal({ file, span: error, origin: "inspector", focus: "code" }),
            }}
          >
            {baseName(file)} can’t be edited here until this is fixed: {error.detail}
          </Note>
        ) : (
          locked && <Note>{locked.reason}</Note>
        )
      }
    />
  );
}
