import { ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import {
  DEFAULT_ENVIRONMENT,
  isVariableFile,
  newFileFor,
  pathFromRoot,
  pathsOf,
  problemsOf,
} from "../../ide/environments/environments";
import { automaticFilesOf } from "../../terraform/eval/variable-files";
import { variableFilesOf } from "../../terraform/module-files";
import { isFetched } from "../../terraform/paths";
import { useStore } from "../state/store";
import { Badge } from "../ui/Badge";
import { Banner } from "../ui/Banner";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Menu, type MenuEntry } from "../ui/Menu";
import { TextInput } from "../ui/TextInput";
import styles from "./Environments.module.css";
import { changeEnvironment, useEnvironments } from "./state";

interface FileListProps {
  readonly root: string;
  readonly name: string;
  /** The project's paths. */
  readonly paths: readonly string[];
  readonly newFile: string | undefined;
  readonly onChange: (paths: readonly string[], newFile: string | undefined) => void;
}

function FileList({ root, name, paths, newFile, onChange }: FileListProps): ReactNode {
  const project = useStore((state) => state.project);
  const module = project.module(root);
  const automatic = automaticFilesOf(module);
  const entries = (): MenuEntry[] => {
    const others = [...project.files.keys()].filter(
      (path) => isVariableFile(project, path) && !isFetched(path),
    );
    const existing = [...new Set([...variableFilesOf(module), ...others.sort()])]
      .filter((path) => !paths.includes(path) && !automatic.includes(path))
      .map((path) => ({
        label: pathFromRoot(root, path),
        onSelect: () => onChange([...paths, path], newFile),
      }));
    const fresh = newFileFor(module, name);
    if (name === "") return [...existing, { note: "Type a name first, to make a new file for it." }];
    if (project.files.has(fresh) || paths.includes(newFile ?? fresh))
      return existing.length > 0 ? existing : [{ note: "There are no other variable files." }];
    const create = {
      label: `Create ${pathFromRoot(root, fresh)}`,
      icon: Plus,
      onSelect: () => onChange([...paths, fresh], fresh),
    };
    return [...existing, create];
  };
  return (
    <div role="group" aria-label="Variable files" className={styles.field}>
      <span className={styles.label}>Variable files</span>
      <ul>
        {automatic.map((path) => (
          <li key={path} className={styles.file}>
            <span>{pathFromRoot(root, path)}</span>
            <small>always read</small>
          </li>
        ))}
        {paths.map((path, index) => {
          const file = pathFromRoot(root, path);
          const without = paths.toSpliced(index, 1);
          return (
            <li key={path} className={styles.file}>
              <span title={file}>{file}</span>
              {path === newFile && <Badge tone="accent">new</Badge>}
              {path !== newFile && !isVariableFile(project, path) && <Badge tone="warning">missing</Badge>}
              {index > 0 && (
                <IconButton
                  size="sm"
                  icon={ArrowUp}
                  label={`Move ${file} up`}
                  onClick={() => onChange(without.toSpliced(index - 1, 0, path), newFile)}
                />
              )}
              <IconButton
                size="sm"
                icon={X}
                label={`Remove ${file}`}
                onClick={() => onChange(without, path === newFile ? undefined : newFile)}
              />
            </li>
          );
        })}
      </ul>
      <Menu
        trigger={
          <Button size="sm" icon={Plus} className={styles.add}>
            Add a variable file
          </Button>
        }
        entries={entries}
      />
      <p className={styles.hint}>A later file wins, as with -var-file.</p>
    </div>
  );
}

interface EnvironmentDialogProps {
  readonly isNew: boolean;
  readonly onClose: () => void;
}

export function EnvironmentDialog({ isNew, onClose }: EnvironmentDialogProps): ReactNode {
  const [{ root, current }] = useState(useEnvironments.getState);
  const original = isNew ? { ...DEFAULT_ENVIRONMENT, name: "" } : current;
  const [name, setName] = useState(original.name);
  const [workspace, setWorkspace] = useState(original.workspace ?? "");
  const [paths, setPaths] = useState<readonly string[]>([...new Set(pathsOf(root, original))]);
  const [newFile, setNewFile] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const id = useId();

  const save = (): void => {
    const outcome = changeEnvironment({
      name: name.trim(),
      previousName: isNew ? undefined : original.name,
      variableFiles: paths.map((path) => pathFromRoot(root, path)),
      workspace: workspace.trim() || undefined,
      assumptions: original.assumptions,
      newFile,
    });
    if (outcome.kind === "refusal") setProblem(outcome.reason);
    else onClose();
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id}>
        {isNew ? "Create" : "Apply"}
      </Button>
    </>
  );
  return (
    <Dialog
      title={isNew ? "New environment" : `Edit ${original.name}`}
      description="What the preview is given. It is kept in groundplan.json, which Terraform doesn’t read."
      onClose={onClose}
      footer={footer}
    >
      <form
        id={id}
        className={styles.form}
        onChange={() => setProblem(undefined)}
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        {original.problem !== undefined && (
          <Banner tone="warning">
            {problemsOf(useStore.getState().project, root, original)} Apply replaces it.
          </Banner>
        )}
        <label className={styles.field}>
          <span className={styles.label}>Name</span>
          <TextInput
            value={name}
            readOnly={original.name === DEFAULT_ENVIRONMENT.name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <FileList
          root={root}
          name={name.trim()}
          paths={paths}
          newFile={newFile}
          onChange={(nextPaths, nextFile) => {
            setPaths(nextPaths);
            setNewFile(nextFile);
          }}
        />
        <div className={styles.field}>
          <label htmlFor={`${id}-workspace`} className={styles.label}>
            Workspace
          </label>
          <TextInput
            id={`${id}-workspace`}
            value={workspace}
            placeholder="default"
            onChange={(event) => setWorkspace(event.target.value)}
          />
          <p className={styles.hint}>The value of terraform.workspace.</p>
        </div>
        {problem !== undefined && <Banner tone="danger">{problem}</Banner>}
      </form>
    </Dialog>
  );
}
