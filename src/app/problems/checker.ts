import { checkConfiguration, diagnosticsInside } from "../../checks/check-configuration";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { DATA_SOURCES } from "../../cloud/data-sources";
import { withChanges } from "../../edit/operations/apply";
import { applyEdits } from "../../hcl/edit";
import { unknownInputsOf } from "../../ide/environments/unknown-inputs";
import { NO_SCHEMAS } from "../../schema/store";
import { memoize } from "../../terraform/cache";
import { callsIn } from "../../terraform/module-tree";
import { Preview } from "../../terraform/preview/preview";
import type { ProjectFiles } from "../../terraform/preview/types";
import { openProject } from "../../terraform/project";
import type { CheckReply, CheckRequest, FileAnswer, FileQuery } from "./protocol";
import { placeOf, toSent } from "./sent-diagnostics";

/** The worker's side of the checks: copies of the page's project and schemas, and a preview of its own. */
export class Checker {
  #project = openProject(new Map());
  #schemas = NO_SCHEMAS;
  #answers: ReadonlyMap<string, FileAnswer> = new Map();
  #preview: Preview | undefined;

  check(request: CheckRequest): CheckReply {
    this.#apply(request);
    const { rootDir, openDir, settings, filesRoot, unreadable, missingDirs } = request;
    const [project, schemas] = [this.#project, this.#schemas];
    // An update asks again for every file that the preview still depends on, so this gathers them all.
    const queries = new Map<string, FileQuery>();
    const files = this.#files(filesRoot, queries);
    const inputs = {
      ...settings,
      files,
      project,
      schemas,
      dir: rootDir,
      dataSources: DATA_SOURCES,
      assumesWorkspace: true,
    };
    this.#preview?.update(inputs);
    const preview = (this.#preview ??= new Preview(inputs));
    const [root, open] = [project.module(rootDir), project.module(openDir)];
    const configuration = { project, root, schemas, unreadable, missingDirs, preview };
    const { diagnostics, byModule, inCalls, unchecked } = checkConfiguration(configuration);
    const send = memoize((diagnostic: Diagnostic) => toSent(project, diagnostic));
    return {
      all: diagnostics.map(send),
      inOpenModule: (byModule.get(open) ?? []).map(send),
      byCall: callsIn(open).flatMap((call) => {
        const inside = diagnosticsInside(project, call, diagnostics);
        return inside.length > 0 ? [[placeOf(project, call), inside.map(send)] as const] : [];
      }),
      inCalls: inCalls.map(({ diagnostic, instance }) => [send(diagnostic), instance]),
      unchecked,
      unknownInputs: request.listsUnknownInputs
        ? // Only the checks take the workspace for an assumption.
          unknownInputsOf(preview.root, root, new Set(settings.assumptions?.keys())).filter(
            ({ name }) => name !== "terraform.workspace",
          )
        : undefined,
      queries,
    };
  }

  #apply({ isNewProject, edits, schemas, answers }: CheckRequest): void {
    const { files } = this.#project;
    const texts = new Map<string, string | null>();
    for (const [path, edit] of edits) texts.set(path, edit && applyEdits(files.get(path) ?? "", [edit]));
    this.#project = openProject(
      texts.size > 0 ? withChanges(files, texts) : files,
      isNewProject ? undefined : this.#project,
    );
    if (isNewProject) this.#preview = undefined;
    if (schemas) {
      this.#schemas = {
        catalog: schemas.catalog,
        indexes: withChanges(this.#schemas.indexes, schemas.indexes),
        types: withChanges(this.#schemas.types, schemas.types),
        iamActions: schemas.iamActions ?? this.#schemas.iamActions,
      };
    }
    this.#answers = withChanges(this.#answers, answers);
  }

  #files(root: string | undefined, queries: Map<string, FileQuery>): ProjectFiles {
    const ask = (query: FileQuery): FileAnswer | undefined => {
      const key = `${query.depth} ${query.path}`;
      queries.set(key, query);
      return this.#answers.get(key);
    };
    return {
      root,
      read: (path) => ask({ path }) as ReturnType<ProjectFiles["read"]>,
      list: (path, depth) => ask({ path, depth }) as ReturnType<ProjectFiles["list"]>,
    };
  }
}
