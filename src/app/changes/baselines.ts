/** Gets what the code is compared with, and compares. */
import { attributesOfState } from "../../terraform/changes/attributes";
import { shallow } from "zustand/shallow";
import { pathsOf } from "../../ide/environments/environments";
import { inputsIn } from "../../ide/environments/preview-inputs";
import type { GitRefs, Revision } from "../../io/git-protocol";
import { InputError } from "../../io/input-error";
import { readPlanOrState, requireWithinLimit } from "../../io/plans/read";
import { memoize } from "../../terraform/cache";
import { comparePreviews, compareWithState } from "../../terraform/changes/compare";
import type { Comparison } from "../../terraform/changes/types";
import type { AttributeSource, PreviewInputs, ProjectFiles } from "../../terraform/preview/types";
import type { Project } from "../../terraform/types";
import { useEnvironments } from "../environments/state";
import { changedPaths, rootsUsing } from "../moves/changed-roots";
import { schemaSource } from "../schema-store/source";
import type { ChangeSource } from "../state/changes";
import { earlierProject } from "../state/documents";
import { withSchemasFor } from "../state/schemas";
import { currentPreview } from "../state/preview";
import { useStore } from "../state/store";
import { ServedFiles } from "../storage/preview-files/served-files";
import { fetchFiles } from "../storage/server/modules-client";
import { apiUrl, call } from "../storage/server/server-client";

export interface Compared {
  readonly comparison: Comparison;
  /** For a state: what fills in the page's preview. */
  readonly attributes?: AttributeSource;
  /** For a git ref: the commit that it named. */
  readonly commit?: string;
  /** The other environments whose own variable files differ between the two sides. */
  readonly otherEnvironments?: readonly string[];
  /** The other root modules that use a file which differs. */
  readonly otherRoots?: readonly string[];
}

export async function fetchRefs(): Promise<GitRefs | null> {
  return (await call(apiUrl("refs"))).json();
}

async function fetchRevision(ref: string): Promise<Revision> {
  return (await call(apiUrl("revision", { ref }))).json();
}

const readFile = memoize(async (file: File) => {
  requireWithinLimit(file.name, file.size);
  return readPlanOrState(file.name, new Uint8Array(await file.arrayBuffer()), schemaSource);
});

/** A commit's configuration, and its other files as the server answers for them. */
interface Commit {
  readonly id: string;
  readonly project: Project;
  files: ProjectFiles;
}

/** Keeps what is costly to get again for as long as the source stays the same. */
export class Baseline {
  private commit: Promise<Commit> | undefined;
  private before: PreviewInputs | undefined;
  private readFrom: readonly unknown[] = [];
  private loadedFor: { project: Project; dir: string; environment: string } | undefined;

  /** `onChange` is called when something outside the document would now give another result. */
  constructor(
    readonly source: ChangeSource,
    private readonly onChange: () => void,
  ) {}

  async compare(): Promise<Compared> {
    const { source } = this;
    const inputs = { ...currentPreview().preview.inputs, attributes: undefined };
    const { project, dir } = inputs;
    const { savedFiles } = useStore.getState();
    if (source.kind === "file") {
      const read = await readFile(source.file);
      const noted = (comparison: Comparison): Comparison => ({
        ...comparison,
        notes: [...this.fileNotes(source.file.name, read.kind, inputs), ...comparison.notes],
      });
      if (read.kind === "plan") return { comparison: noted(read.comparison) };
      const schemas = await withSchemasFor(dir, project);
      return {
        comparison: noted(compareWithState(read.state, { ...inputs, schemas })),
        attributes: attributesOfState(read.state),
      };
    }
    const commit = source.kind === "git" ? await (this.commit ??= this.fetchCommit(source.ref)) : undefined;
    const earlier = commit?.project ?? (source.kind === "saved" ? earlierProject(savedFiles) : project);
    const schemas = await withSchemasFor(dir, project, earlier);
    const { all, current, secrets } = useEnvironments.getState();
    const environment =
      source.kind === "environment" ? all.find(({ name }) => name === source.name) : current;
    if (!environment) throw new InputError("That environment is gone. Choose another.");
    const files = commit?.files ?? inputs.files;
    const readFrom = [earlier, dir, schemas, environment, secrets, files];
    if (!this.before || !shallow(readFrom, this.readFrom)) {
      const own = inputsIn(earlier, dir, environment);
      const assumptions = environment === current ? inputs.assumptions : own.assumptions;
      [this.before, this.readFrom] = [
        { ...inputs, ...own, assumptions, project: earlier, schemas, files },
        readFrom,
      ];
    }
    const read = pathsOf(dir, current);
    // Git doesn't hold an ignored file, which then serves both sides.
    const differs = (path: string): boolean =>
      !read.includes(path) && earlier.files.has(path) && earlier.files.get(path) !== project.files.get(path);
    return {
      comparison: comparePreviews(this.before, { ...inputs, schemas }),
      otherRoots: rootsUsing(project, changedPaths(earlier, project)).filter((each) => each !== dir),
      otherEnvironments: all.filter((each) => pathsOf(dir, each).some(differs)).map(({ name }) => name),
      ...(commit && { commit: commit.id }),
    };
  }

  /** A plan or a state is of one root in one environment, and a plan also of the code as it was. */
  private fileNotes(name: string, kind: "plan" | "state", { project, dir }: PreviewInputs): string[] {
    const environment = useEnvironments.getState().current.name;
    const loaded = (this.loadedFor ??= { project, dir, environment });
    if (loaded.dir !== dir)
      return [
        `${name} was loaded for ${loaded.dir || "the top folder"}, and another root module is open now.`,
      ];
    if (loaded.environment !== environment)
      return [`${name} was loaded for ${loaded.environment}, and the environment is ${environment} now.`];
    return kind === "plan" && changedPaths(loaded.project, project).length > 0
      ? ["The code has changed since this plan was loaded. Plan again to see what that does."]
      : [];
  }

  /** A branch may have moved while the user was in a terminal. */
  async refresh(): Promise<void> {
    if (this.source.kind !== "git") return;
    const [known, fresh] = [await this.commit?.catch(() => undefined), this.fetchCommit(this.source.ref)];
    if ((await fresh.catch(() => undefined))?.id === known?.id) return;
    this.commit = fresh;
    this.onChange();
  }

  private async fetchCommit(ref: string): Promise<Commit> {
    const revision = await fetchRevision(ref);
    const project = earlierProject(new Map(revision.files));
    const root = currentPreview().preview.inputs.files?.root;
    const served = new ServedFiles({
      fetch: (queries) =>
        fetchFiles({
          dir: currentPreview().preview.inputs.dir,
          unsaved: [],
          queries,
          commit: revision.commit,
        }),
      configuration: () => project,
      onChange: () => {
        commit.files = { ...commit.files };
        this.onChange();
      },
    });
    const commit: Commit = {
      id: revision.commit,
      project,
      files: { root, read: served.read, list: served.list },
    };
    return commit;
  }
}
