/** Finds what an edit would destroy that holds data, in every environment of every root module that it reaches. */
import { dataHeldBy, dataLosses, suggestsData } from "../../cloud/changes/data-holders";
import {
  DEFAULT_ENVIRONMENT,
  environmentsOf,
  type NamedEnvironment,
  pathsOf,
} from "../../ide/environments/environments";
import { inputsIn } from "../../ide/environments/preview-inputs";
import type { Document } from "../../io/document";
import { blockAt } from "../../terraform/changes/addresses";
import { comparePreviews } from "../../terraform/changes/compare";
import type { Change, Comparison } from "../../terraform/changes/types";
import { sourceOf } from "../../terraform/module-calls";
import { moduleTree } from "../../terraform/module-tree";
import type { PreviewInputs } from "../../terraform/preview/types";
import type { Block, Project } from "../../terraform/types";
import { useEnvironments } from "../environments/state";
import { earlierProject } from "../state/documents";
import { withSchemasFor } from "../state/schemas";
import { currentPreview } from "../state/preview";
import { useStore } from "../state/store";
import { changedPaths, rootsUsing } from "./changed-roots";

/** Each root takes two previews for each environment, on the page's own thread. */
const MAX_ROOTS = 20;

export interface Loss {
  readonly change: Change;
  /** To follow "It holds". */
  readonly holds: string;
  /** The root module's folder, if the edit reaches any other than the open one. */
  readonly root: string | undefined;
  /** Where it happens, if that is not in every environment. */
  readonly environments: readonly string[];
}

export interface LossScope {
  /** The files that Terraform may have applied. */
  readonly since: Document["files"];
  readonly isOpenRootOnly?: boolean | undefined;
}

export interface Losses extends LossScope {
  /** The files that were looked at. */
  readonly files: Document["files"];
  readonly losses: readonly Loss[];
  /** Of the first environment that loses something. */
  readonly comparison: Comparison | undefined;
  /** The roots past the limit. */
  readonly unchecked: readonly string[];
}

function seemsToHoldData(project: Project, call: Block | undefined): boolean {
  return call?.kind === "module" && suggestsData(sourceOf(project, call) ?? "");
}

/** The deleted calls of modules that are not installed. Any edit of such a call may replace it, which would be too much to warn of. */
function lostCalls({ changes }: Comparison, earlier: Project, dir: string): Pick<Loss, "change" | "holds">[] {
  return changes
    .filter(
      ({ mode, action, steps }) =>
        mode === "module" &&
        action === "delete" &&
        seemsToHoldData(earlier, blockAt(earlier, dir, steps)?.block),
    )
    .map((change) => ({ change, holds: "data, going by its source" }));
}

function holdsData(project: Project, dir: string): boolean {
  return moduleTree(project, project.module(dir)).some(({ blocks }) =>
    blocks.some((block) =>
      block.kind === "resource" ? dataHeldBy(block.type) : seemsToHoldData(project, block),
    ),
  );
}

/** Beside named environments, the default one is seldom run, unless it is the chosen one. */
function environmentsToCheck(dir: string): NamedEnvironment[] {
  const { root, current, secrets } = useEnvironments.getState();
  const all = environmentsOf(useStore.getState(), dir);
  const named = all.slice(1);
  if (dir !== root) return named.length > 0 ? named : all;
  const chosen = { ...current, assumptions: new Map([...current.assumptions, ...secrets]) };
  return [chosen, ...named.filter(({ name }) => name !== current.name)];
}

/** One whose own variable file, the last that it reads, is new has never been applied. */
function isNew(earlier: Project, dir: string, environment: NamedEnvironment): boolean {
  const last = pathsOf(dir, environment).at(-1);
  return environment.name !== DEFAULT_ENVIRONMENT.name && last !== undefined && !earlier.files.has(last);
}

async function lossesIn(
  earlier: Project,
  inputs: PreviewInputs,
  root: Loss["root"],
): Promise<Pick<Losses, "losses" | "comparison">> {
  const { project, dir } = inputs;
  const environments = environmentsToCheck(dir).filter((each) => !isNew(earlier, dir, each));
  const schemas = await withSchemasFor(dir, earlier, project);
  const found = new Map<string, Loss>();
  let first: Comparison | undefined;
  for (const environment of environments) {
    const inputsFor = (each: Project): PreviewInputs => ({
      ...inputs,
      ...inputsIn(each, dir, environment),
      schemas,
      project: each,
    });
    const comparison = comparePreviews(inputsFor(earlier), inputsFor(project));
    for (const { change, holds } of [...dataLosses(comparison), ...lostCalls(comparison, earlier, dir)]) {
      const key = `${change.address} ${change.action} ${change.uncertain}`;
      const known = found.get(key) ?? { change, holds, root, environments: [] };
      found.set(key, { ...known, environments: [...known.environments, environment.name] });
      first ??= comparison;
    }
    // Keys and clicks get their turn between environments.
    await new Promise((resolve) => setTimeout(resolve));
  }
  const losses = [...found.values()].map((loss) =>
    loss.environments.length === environments.length ? { ...loss, environments: [] } : loss,
  );
  return { losses, comparison: first };
}

export async function findLosses({ since, isOpenRootOnly }: LossScope): Promise<Losses> {
  const open = { ...currentPreview().preview.inputs, attributes: undefined };
  const { project } = open;
  const earlier = earlierProject(since);
  const paths = changedPaths(earlier, project);
  const reached = isOpenRootOnly ? [] : rootsUsing(earlier, paths);
  // A shared module that is open by itself is never applied by itself.
  const isCalled = reached.some((dir) =>
    moduleTree(earlier, earlier.module(dir)).some((each) => each.dir === open.dir),
  );
  const own = paths.length > 0 && (reached.includes(open.dir) || !isCalled) ? [open.dir] : [];
  const roots = [...new Set([...own, ...reached])].filter((dir) => holdsData(earlier, dir));
  const isNamed = roots.some((dir) => dir !== open.dir);
  const losses: Loss[] = [];
  let comparison: Comparison | undefined;
  for (const dir of roots.slice(0, MAX_ROOTS)) {
    // The server answers `file()` for the open root only. Elsewhere it is the same unknown value on both sides.
    const inputs = dir === open.dir ? open : { ...open, dir, files: undefined };
    const found = await lossesIn(earlier, inputs, isNamed ? dir : undefined);
    losses.push(...found.losses);
    comparison ??= found.comparison;
  }
  return {
    since,
    isOpenRootOnly,
    files: project.files,
    losses,
    comparison,
    unchecked: roots.slice(MAX_ROOTS),
  };
}
