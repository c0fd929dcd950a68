import { Plus, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { automaticFilesOf, variableFileOf } from "../../../terraform/eval/variable-files";
import { inputsForm, variableText } from "../../../ide/form/inputs";
import { inputsSchemaOf } from "../../../terraform/language/variables";
import { addBlock } from "../../../edit/operations/add-block";
import { whyFileIsLocked } from "../../../edit/operations/rewrite";
import { baseName, joinPath } from "../../../terraform/paths";
import type { Module } from "../../../terraform/types";
import { useDiagnostics } from "../../state/diagnostics";
import { run } from "../../state/editing";
import { reveal } from "../../state/navigation";
import { isReadOnly, useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { Placeholder } from "../../ui/Placeholder";
import { FilteredForm } from "../form/FilteredForm";
import { InputsHeader } from "./InputsHeader";
import { Note } from "../panel/Note";
import { showTab } from "../panel/view";

/** The file that was last chosen here or revealed elsewhere; at first, one that Terraform reads by itself. */
function useVariableFile(module: Module): [file: string, choose: (file: string) => void] {
  const revealed = useStore((state) => state.revealed?.file);
  const [chosen, setChosen] = useState<{ readonly file: string; readonly over: string | undefined }>();
  const candidates = chosen?.over === revealed ? [chosen?.file, revealed] : [revealed, chosen?.file];
  const file = [...candidates, ...automaticFilesOf(module), ...module.variableFiles].find(
    (path) => path !== undefined && module.variableFiles.includes(path),
  );
  const choose = (next: string): void => {
    setChosen({ file: next, over: revealed });
    // The form is made anew for each file, and the control that had the keyboard goes with the old one.
    showTab("inputs", true);
  };
  return [file ?? joinPath(module.dir, "terraform.tfvars"), choose];
}

/** Every input gets a box; the optional members of its objects too. */
const always = (): boolean => true;

/** The module's variables as a form, over one `.tfvars` file. */
export function InputsPanel(): ReactNode {
  const project = useStore((state) => state.project);
  const module = useStore((state) => state.module);
  const [file, chooseFile] = useVariableFile(module);
  const variables = variableFileOf(project, file);
  const [error] = variables.errors;
  const locked = whyFileIsLocked(file);
  const readOnly = useStore(isReadOnly) || locked !== undefined || error !== undefined;
  const subject = useMemo(
    () => ({ target: { variableFile: file }, block: undefined, readOnly, docsUrl: () => undefined }),
    [file, readOnly],
  );
  const section = useMemo(() => inputsForm(module, variableText(variables)), [module, variables]);
  const problems = useDiagnostics((result) => result.diagnostics).filter(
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
      isShownByDefault={always}
      keepOrder
      isForThisForm={(request) => request.file === file}
      header={<InputsHeader file={file} onChoose={chooseFile} />}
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
