import { type ReactNode, useId, useState } from "react";
import type { Hint } from "../../ide/hints/types";
import { isLocalSource } from "../../terraform/module-calls";
import { moduleTree } from "../../terraform/module-tree";
import { constraintFor } from "../../edit/operations/providers";
import { isTypeEntry, type PaletteEntry, type TypeEntry } from "../../ide/palette/entries";
import { providerTitle } from "../../ide/palette/services";
import { relativePath } from "../../terraform/paths";
import { DraftInput } from "../inspector/draft-input/DraftInput";
import { hintOptions } from "../inspector/suggestions/options";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextInput } from "../ui/TextInput";
import { type AfterAdding, add, closeQuestion } from "./add-entry";
import styles from "./Palette.module.css";
import { SwitchProblems } from "./SwitchProblems";

interface Props<Entry> {
  readonly entry: Entry;
  readonly after: AfterAdding | undefined;
}

const REGISTRY_ADDRESS = /^(?!github\.com|bitbucket\.org)(?:[\w.-]+\.\w+\/)?[\w-]+\/[\w-]+\/\w+(?:\/\/.*)?$/;

/** The project's folders that the open module may call: none that leads back to it. */
function localSources(): Hint[] {
  const { project, module } = useStore.getState();
  return project
    .dirs()
    .filter((dir) => !moduleTree(project, project.module(dir)).includes(module))
    .map((dir) => ({ value: relativePath(module.dir, dir), detail: "local folder" }));
}

function ModuleQuestion({ after }: Pick<Props<never>, "after">): ReactNode {
  const id = useId();
  const [folders] = useState(localSources);
  const [typed, setTyped] = useState("");
  const [version, setVersion] = useState("");
  // Without its "./", Terraform would look for a folder's name in the registry.
  const source = folders.find(({ value }) => value === `./${typed.trim()}`)?.value ?? typed.trim();
  const versioned = !isLocalSource(source) && REGISTRY_ADDRESS.test(source);
  const submit = (): void => {
    if (source === "") return;
    closeQuestion();
    void add({ kind: "module", source, version: versioned ? version.trim() : undefined }, after);
  };
  return (
    <Dialog
      title="Add a module call"
      description="Choose a folder of this project, or give a registry address or a URL."
      onClose={closeQuestion}
      footer={
        <>
          <Button onClick={closeQuestion}>Cancel</Button>
          <Button variant="primary" disabled={source === ""} onClick={submit}>
            Add module
          </Button>
        </>
      }
    >
      <div className={styles.form}>
        <label htmlFor={`${id}-source`}>Source</label>
        <DraftInput
          id={`${id}-source`}
          label="Source"
          placeholder={folders[0]?.value ?? "terraform-aws-modules/vpc/aws"}
          choices={folders.length > 0}
          suggest={(query) => hintOptions(folders, query)}
          value={typed}
          write={(text) => {
            setTyped(text);
            return "done";
          }}
          onEnter={submit}
        />
        <label htmlFor={`${id}-version`}>Version</label>
        <TextInput
          id={`${id}-version`}
          disabled={!versioned}
          placeholder={versioned ? "~> 1.0" : "Only for registry modules"}
          value={versioned ? version : ""}
          onChange={(event) => setVersion(event.target.value)}
          onKeyDown={({ key }) => key === "Enter" && submit()}
        />
      </div>
    </Dialog>
  );
}

function VersionQuestion({ entry: { kind, type, pack, provider }, after }: Props<TypeEntry>): ReactNode {
  const accept = (): void => {
    closeQuestion();
    void add({ kind, type, pack }, after);
  };
  return (
    <Dialog
      title={`Switch ${providerTitle(provider.name)} to version ${pack.version}?`}
      description={`The version that this module uses has no ${type}. Switching sets its constraint to "${constraintFor(pack.version)}".`}
      onClose={closeQuestion}
      footer={
        <>
          <Button onClick={closeQuestion}>Cancel</Button>
          <Button variant="primary" autoFocus onClick={accept}>
            Switch and add{" "}
          </Button>{" "}
        </>
      }
    >
      <SwitchProblems pack={pack} />
    </Dialog>
  );
}

export function AddQuestion({ entry, after }: Props<PaletteEntry>): ReactNode {
  return isTypeEntry(entry) ? (
    <VersionQuestion entry={entry} after={after} />
  ) : (
    <ModuleQuestion after={after} />
  );
}
