import type { ReactNode } from "react";
import { pathText, pathStartsWith } from "../../../hcl/path";
import { constraintPath, schemaInUse, setConstraint } from "../../../ide/form/settings";
import { constraintFor } from "../../../edit/operations/providers";
import { chooseProvider, listingOf } from "../../../terraform/providers/choice";
import { requirementsOf } from "../../../terraform/providers/requirements";
import { isReadOnly, useStore } from "../../state/store";
import { LabelledInput } from "../fields/LabelledInput";
import { useTyping } from "../draft-input/use-typing";
import notes from "../fields/Notes.module.css";
import { hintOptions } from "../suggestions/options";
import { useDiagnostics } from "../../state/diagnostics";
import { ProblemNotes } from "../fields/ProblemNotes";

/** A constraint that ends otherwise is still being typed. The checks judge the rest of it. */
const ENDS_IN_VERSION = /\d(-[\w.]+)?\s*$/;

/** The constraint on a provider's version, with the bundled versions to choose from. */
export function ProviderVersion({ name }: { readonly name: string }): ReactNode {
  const requirement = useStore(({ module }) => requirementsOf(module).get(name));
  const catalog = useStore(({ schemas }) => schemas.catalog);
  const choice = useStore(({ project, module }) => catalog && chooseProvider(project, module, name, catalog));
  const readOnly = useStore(isReadOnly);
  const blockProblems = useDiagnostics(({ byBlock }) => byBlock.get(requirement?.declared?.block.id ?? ""));
  const typing = useTyping();
  if (!requirement) return null;

  const entry = constraintPath(requirement).slice(0, 3);
  const problems = (blockProblems ?? []).filter(({ path = [] }) => pathStartsWith(path, entry));
  const versions = (catalog && choice?.pack && listingOf(catalog, choice.pack.source)?.versions) || [];
  const hints = versions.flatMap((version) => {
    const value = constraintFor(version);
    return value === undefined ? [] : [{ value, detail: `schema of ${version}` }];
  });
  return (
    <LabelledInput
      label="version"
      path={pathText(constraintPath(requirement))}
      value={requirement.constraint}
      placeholder="Any version"
      readOnly={readOnly}
      invalid={problems.some(({ severity }) => severity === "error")}
      choices={hints.length > 0}
      suggest={(query) => hintOptions(hints, query)}
      write={(text, final) => {
        if (text === "" || ENDS_IN_VERSION.test(text)) return typing.edit(setConstraint(requirement, text));
        return final ? { problem: "Write a constraint such as ~> 6.0 or >= 5.1, < 7." } : "later";
      }}
      revert={typing.revert}
      onFinish={typing.end}
    >
      <ProblemNotes problems={problems} readOnly={readOnly} />
      {choice && <p className={notes.note}>{schemaInUse(choice)}</p>}
    </LabelledInput>
  );
}
