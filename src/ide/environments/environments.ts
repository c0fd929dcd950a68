/** The environments of a root module: those in its `groundplan.json`, and those that its variable files suggest. */
import { transaction } from "../../edit/operations/apply";
import { whyNotNewFile } from "../../edit/operations/files";
import { pathFromRoot, pathsOf } from "../../edit/operations/rename-in-environments";
import { withArrangement } from "../../io/arrangement";
import { FETCHED } from "../../edit/operations/rewrite";
import { type EditContext, type Operation, refuse } from "../../edit/operations/types";
import { type Environment, layoutOf } from "../../io/document";
import { pushTo } from "../../terraform/cache";
import { isAutomaticFile } from "../../terraform/eval/variable-files";
import { fileKind } from "../../terraform/file-kinds";
import { VARIABLES_FOLDER } from "../../terraform/nearby-variable-files";
import { dirOf, isFetched, joinPath } from "../../terraform/paths";
import type { Module, Project } from "../../terraform/types";

export { pathFromRoot, pathsOf };

export interface NamedEnvironment extends Environment {
  readonly name: string;
  /** It is in `groundplan.json`. The others are offered, and are stored when they are first changed. */
  readonly isStored: boolean;
}

/** What Terraform does with no options. Every root has it. */
export const DEFAULT_ENVIRONMENT: NamedEnvironment = {
  name: "default",
  variableFiles: [],
  assumptions: new Map(),
  isStored: false,
};

const MAX_NAME_LENGTH = 60;
const NOT_FOR_A_PLAN = /(^|[/._-])(backends?|examples?|samples?|templates?|fixtures?|testdata)([/._-]|$)/i;
const SHARED = /^(common|shared|globals?|base|defaults)$/i;
const SAYS_NOTHING = /^(terraform|tofu|main|inputs?|values|auto|secrets?|\.\.)$/i;

/** `prod`, for `prod.tfvars`, `terraform.prod.tfvars`, `envs/prod.tfvars.json` and `envs/prod/terraform.tfvars`. */
function nameFor(file: string): string {
  const isTelling = (word: string): boolean =>
    word !== "" && !SAYS_NOTHING.test(word) && !VARIABLES_FOLDER.test(word);
  const stem = file.replace(/\.tfvars(\.json)?$/, "");
  const steps = stem.split("/").map((step) => step.split(".").filter(isTelling).join("."));
  return steps.filter(Boolean).join("/");
}

function suggestedEnvironments({ dir, variableFiles, nearbyVariableFiles }: Module): NamedEnvironment[] {
  const byName = new Map<string, string[]>();
  const shared: string[] = [];
  for (const path of [...variableFiles.filter((own) => !isAutomaticFile(own)), ...nearbyVariableFiles]) {
    const file = pathFromRoot(dir, path);
    const name = nameFor(file);
    if (name === "" || NOT_FOR_A_PLAN.test(file)) continue;
    if (SHARED.test(name)) shared.push(file);
    else pushTo(byName, name === DEFAULT_ENVIRONMENT.name ? file : name, file);
  }
  return [...byName].map(([name, files]) => ({
    ...DEFAULT_ENVIRONMENT,
    name,
    variableFiles: [...shared, ...files],
    workspace: files[0]?.startsWith("workspaces/") && !name.includes("/") ? name : undefined,
  }));
}

/** The default one, then the others by name. */
export function environmentsOf(
  { document, project }: Pick<EditContext, "document" | "project">,
  root: string,
): NamedEnvironment[] {
  const stored = [...(layoutOf(document, root).environments ?? [])].map(
    ([name, environment]): NamedEnvironment => ({ ...environment, name, isStored: true }),
  );
  // An offer that was renamed must not come back under its old name.
  const used = new Set(stored.flatMap((environment) => pathsOf(root, environment)));
  const offered = suggestedEnvironments(project.module(root)).filter(
    (environment) => !used.has(pathsOf(root, environment).at(-1) ?? ""),
  );
  const all = new Map([DEFAULT_ENVIRONMENT, ...offered, ...stored].map((each) => [each.name, each]));
  const [first = DEFAULT_ENVIRONMENT, ...others] = all.values();
  return [first, ...others.sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1))];
}

export function isVariableFile(project: Project, path: string): boolean {
  return project.files.has(path) && fileKind(path) === "variables";
}

/** Why the preview can't be given all that an environment names, in sentences. */
export function problemsOf(project: Project, root: string, environment: NamedEnvironment): string[] {
  const { name, problem } = environment;
  if (problem !== undefined) return [`The environment ${name} in groundplan.json can't be read: ${problem}.`];
  return pathsOf(root, environment)
    .filter((path) => !isVariableFile(project, path))
    .map((path) =>
      fileKind(path) === "variables"
        ? `${pathFromRoot(root, path)} is missing, so ${name} is shown without its values.`
        : `${pathFromRoot(root, path)} is not read, since its name doesn't end in .tfvars or .tfvars.json.`,
    );
}

/** Where a new environment's file would go: beside those of the others. */
export function newFileFor(module: Module, name: string): string {
  const [other] = suggestedEnvironments(module).flatMap((each) => pathsOf(module.dir, each).slice(-1));
  const beside = other === undefined || isAutomaticFile(other) ? module.dir : dirOf(other);
  return joinPath(beside, `${name.replace(/[^\p{L}\d_-]+/gu, "-").replace(/^-+(?=.)/, "")}.tfvars`);
}

function withEnvironments(
  { document }: EditContext,
  root: string,
  label: string,
  [oldName, newName]: readonly (string | undefined)[],
  change: (environments: Map<string, Environment>) => void,
): ReturnType<Operation> {
  if (isFetched(root)) return FETCHED;
  let layout = layoutOf(document, root);
  const environments = new Map(layout.environments);
  change(environments);
  // A saved view of the architecture names the environment that it shows.
  for (const [name, view] of oldName === undefined || oldName === newName ? [] : (layout.views ?? []))
    if (view.environment === oldName)
      layout = withArrangement(layout, name, { ...view, environment: newName });
  return transaction(label, { layout: { ...layout, environments }, layoutDir: root });
}

export interface EnvironmentChange extends Omit<Environment, "problem"> {
  readonly name: string;
  /** The name that it has now. A new environment has none. */
  readonly previousName: string | undefined;
  /** The project's path of an empty variable file to make with it. */
  readonly newFile?: string | undefined;
}

function whyNotName(
  context: Pick<EditContext, "document" | "project">,
  root: string,
  { name, previousName }: Pick<EnvironmentChange, "name" | "previousName">,
): string | undefined {
  if (name === previousName) return undefined;
  if (name === "") return "Type a name.";
  if (name.length > MAX_NAME_LENGTH) return `A name can have at most ${MAX_NAME_LENGTH} characters.`;
  const clash = environmentsOf(context, root).find(
    (other) => other.name !== previousName && other.name.toLowerCase() === name.toLowerCase(),
  );
  return clash && `There is already an environment named ${clash.name}.`;
}

export function saveEnvironment(root: string, change: EnvironmentChange, label?: string): Operation {
  const { name, previousName, variableFiles, workspace, assumptions, newFile } = change;
  return (context) => {
    const problem =
      whyNotName(context, root, change) ??
      (newFile === undefined ? undefined : whyNotNewFile(context, newFile)?.reason);
    if (problem !== undefined) return refuse(problem);
    const isPlain = variableFiles.length + assumptions.size === 0 && workspace === undefined;
    const title = label ?? `${previousName === undefined ? "Add" : "Edit"} the environment ${name}`;
    const outcome = withEnvironments(context, root, title, [previousName, name], (environments) => {
      environments.delete(previousName ?? name);
      if (name !== DEFAULT_ENVIRONMENT.name || !isPlain)
        environments.set(name, { variableFiles, assumptions, ...(workspace !== undefined && { workspace }) });
    });
    return outcome.kind === "refusal" || newFile === undefined
      ? outcome
      : { ...outcome, files: new Map([[newFile, ""]]) };
  };
}

/** Its variable files stay. */
export function deleteEnvironment(root: string, name: string): Operation {
  return (context) => {
    const outcome = withEnvironments(
      context,
      root,
      `Delete the environment ${name}`,
      [name],
      (environments) => environments.delete(name),
    );
    const notice = `Removed ${name} from groundplan.json. No variable file was deleted.`;
    return outcome.kind === "refusal" ? outcome : { ...outcome, notice };
  };
}

/** Stores an assumption, or with no `expression` removes it. The caller keeps sensitive values away from this. */
export function storeAssumption(
  root: string,
  environment: NamedEnvironment,
  input: string,
  expression: string | undefined,
): Operation {
  const { name, problem } = environment;
  if (problem !== undefined) return () => refuse(`Fix ${name} in groundplan.json first: ${problem}.`);
  if (environment.assumptions.get(input) === expression) return () => transaction("");
  const assumptions = new Map(environment.assumptions);
  if (expression === undefined) assumptions.delete(input);
  else assumptions.set(input, expression);
  const label = expression === undefined ? `Stop assuming ${input}` : `Assume ${input}`;
  return saveEnvironment(root, { ...environment, previousName: name, assumptions }, label);
}
