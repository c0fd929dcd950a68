import { Plus, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { automaticFilesOf, variableFileOf } from "../../../terraform/eval/variable-files";
import { inputsForm, variableText } from "../../../ide/form/inputs";
import { inputsSchemaOf } from "../../../terraform/language/variables";
import { addBlock } from "../../../edit/operations/add-block";
import { whyFileIsLocked } from "../../../edit/operations/rewrite";
import { baseName, joinPath } from "../../../terraform/paths";
import type { Module } from "../../../terraform/types";
import { pathsOf } from "../../../ide/environments/environments";
import { fileKind } from "../../../terraform/file-kinds";
import { variableFilesOf } from "../../../terraform/module-files";
import { useEnvironments } from "../../environments/state";
import { useDiagnostics } from "../../state/diagnostics";
import { run } from "../../state/editing";
import { reveal } from "../../state/navigation";
import { isReadOnly, useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { Placeholder } from "../../ui/Placeholder";
import { FilteredForm } from "../form/FilteredForm";
import { Assumptions, useUnknownInputs } from "./Assumptions";
import { CallInputs } from "./CallInputs";
import { EnvironmentNotes, InputsHeader } from "./InputsHeader";
import { Note } from "../panel/Note";
import { showTab, showVariableFile, useInspector } from "../panel/view";

/** The file that was last chosen here or revealed elsewhere; at first, the environment's last word. */
function useVariableFile(module: Module): [file: string, choose: (file: string) => void] {
  const environment = useEnvironments((state) => state.current);
  const shown = useInspector((view) => view.variableFile);
  const own = pathsOf(module.dir, environment).filter((path) => fileKind(path) === "variables");
  const chosen = shown?.environment === environment.name ? shown.path : "";
  const file = [...own, ...variableFilesOf(module)].includes(chosen)
    ? chosen
    : (own.at(-1) ?? automaticFilesOf(module)[0] ?? joinPath(module.dir, "terraform.tfvars"));
  const choose = (next: string): void => {
    showVariableFile(next);
    // The form is made anew for each file, and the control that had the keyboard goes with the old one.
    showTab("inputs", true);
  };
  return [file, choose];
}

/** Every input gets a box; the optional members of its objects too. */
const always = (): boolean => true;

/** The module's variables as a form, over one `.tfvars` file. */
function RootInputs(): ReactNode {
  const project = useStore((state) => state.project);
  const module = useStore((state) => state.module);
  const [file, chooseFile] = useVariableFile(module);
  const variables = variableFileOf(project, file);
  const unknownInputs = useUnknownInputs();
  const [error] = variables.errors;
  const locked = whyFileIsLocked(file);
  const readOnly = useStore(isReadOnly) || locked !== undefined || error !== undefined;
  const subject = useMemo(
    () => ({ target: { variableFile: file }, block: undefined, readOnly, docsUrl: () => undefined }),
    [file, readOnly],
  );
  const section = useMemo(() => inputsForm(module, variableText(variables)), [module, variables]);
  const problems = useDiagnostics((result) => result.all).filter(
    (problem) => problem.file === file && problem.path,
  );

  if (
    inputsSchemaOf(module).attributes.size === 0 &&
    variables.assignments.length + unknownInputs.length === 0
  ) {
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
      header={<InputsHeader file={file} onChoose={chooseFile} unknownInputs={unknownInputs} />}
      below={<Assumptions inputs={unknownInputs} />}
      above={
        <>
          <EnvironmentNotes file={file} />
          {error ? (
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
          )}
        </>
      }
    />
  );
}

export function InputsPanel(): ReactNode {
  const crumb = useStore(({ trail }) => trail.at(-1));
  const call = useStore(({ project }) => crumb && project.module(crumb.dir).byAddress.get(crumb.call));
  if (!crumb) return <RootInputs />;
  return call ? (
    <CallInputs key={call.id} dir={crumb.dir} call={call} />
  ) : (
    <Placeholder icon={SlidersHorizontal} title="The call is gone">
      {crumb.call} no longer exists, so nothing gives this module its inputs.
    </Placeholder>
  );
}
