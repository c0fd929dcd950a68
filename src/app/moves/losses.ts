/** Finds what an edit would destroy that holds data, in every environment of the root module. */
import { dataHeldBy, dataLosses } from "../../cloud/changes/data-holders";
import { environmentsOf } from "../../ide/environments/environments";
import { type EnvironmentInputs, inputsIn } from "../../ide/environments/preview-inputs";
import type { Document } from "../../io/document";
import { isLayoutPath } from "../../io/stored-files";
import { comparePreviews } from "../../terraform/changes/compare";
import type { Change, Comparison } from "../../terraform/changes/types";
import { moduleTree } from "../../terraform/module-tree";
import type { PreviewInputs } from "../../terraform/preview/types";
import type { Project } from "../../terraform/types";
import { earlierProject } from "../state/documents";
import { withSchemasFor } from "../state/schemas";
import { currentPreview } from "../state/preview";
import { useStore } from "../state/store";

export interface Loss {
  readonly change: Change;
  /** To follow "It holds". */
  readonly holds: string;
  /** Where it happens, if that is not in every environment. */
  readonly environments: readonly string[];
}

export interface Losses {
  /** The files that Terraform may have applied. */
  readonly since: Document["files"];
  readonly losses: readonly Loss[];
  /** Of the first environment that loses something. */
  readonly comparison: Comparison | undefined;
}

export async function findLosses(since: Document["files"]): Promise<Losses> {
  const inputs = { ...currentPreview().preview.inputs, attributes: undefined };
  const { project, dir } = inputs;
  const earlier = earlierProject(since);
  const isSame = [...since.keys(), ...project.files.keys()].every(
    (path) => isLayoutPath(path) || since.get(path) === project.files.get(path),
  );
  const holdsData = (): boolean =>
    moduleTree(earlier, earlier.module(dir)).some(({ blocks }) =>
      blocks.some(({ kind, type }) => kind === "resource" && dataHeldBy(type)),
    );
  if (isSame || !holdsData()) return { since, losses: [], comparison: undefined };
  const schemas = await withSchemasFor(dir, earlier, project);
  const all = environmentsOf(useStore.getState(), dir);
  const keyOf = ({ variables = [], workspace }: EnvironmentInputs): string =>
    JSON.stringify([variables, workspace]);
  const current = all.find((each) => keyOf(inputsIn(project, dir, each)) === keyOf(inputs));
  // Beside named environments, the default one is seldom run.
  const environments = [...new Set([...(current ? [current] : []), ...all.slice(1)])];
  const found = new Map<string, Loss>();
  let first: Comparison | undefined;
  for (const environment of environments) {
    const assumptions = environment === current ? inputs.assumptions : environment.assumptions;
    const inputsFor = (each: Project): PreviewInputs => ({
      ...inputs,
      ...inputsIn(each, dir, environment),
      assumptions,
      schemas,
      project: each,
    });
    const comparison = comparePreviews(inputsFor(earlier), inputsFor(project));
    for (const { change, holds } of dataLosses(comparison)) {
      const key = `${change.address} ${change.action} ${change.uncertain}`;
      found.set(key, {
        change,
        holds,
        ...found.get(key),
        environments: [...(found.get(key)?.environments ?? []), environment.name],
      });
      first ??= comparison;
    }
    // Keys and clicks get their turn between environments.
    await new Promise((resolve) => setTimeout(resolve));
  }
  const losses = [...found.values()].map((loss) =>
    loss.environments.length === environments.length ? { ...loss, environments: [] } : loss,
  );
  return { since, losses, comparison: first };
}
