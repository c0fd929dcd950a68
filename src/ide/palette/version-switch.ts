/** What changing a provider's version would break. */
import { checkModule } from "../../checks/check-module";
import { after, sequence, transaction } from "../../edit/operations/apply";
import { ensureProvider } from "../../edit/operations/providers";
import type { EditContext } from "../../edit/operations/types";
import { pathText } from "../../hcl/path";
import type { SchemaRequest, SchemaStore } from "../../schema/store";
import type { PackId } from "../../schema/types";
import { moduleTree } from "../../terraform/module-tree";
import { joinPath } from "../../terraform/paths";
import { missingSchemas } from "../../terraform/providers/lookup";

export interface NewProblem {
  /** The block's address, with its folder if it is in a called module. */
  readonly place: string;
  readonly detail: string;
}

/** The project after the switch and `terraform init -upgrade`, which overrides the lock file. */
export function withVersion(context: EditContext, pack: PackId): EditContext {
  const lockFile = joinPath(context.module.dir, ".terraform.lock.hcl");
  const outcome = sequence("", ensureProvider(pack), () =>
    transaction("", { files: new Map([[lockFile, null]]) }),
  )(context);
  return outcome.kind === "refusal" ? context : after(context, outcome);
}

/** What must be loaded before `newProblems` can compare these. */
export function schemasToCompare(contexts: readonly EditContext[], schemas: SchemaStore): SchemaRequest[] {
  return contexts.flatMap(({ project, module }) =>
    moduleTree(project, module).flatMap((each) => missingSchemas(project, each, schemas)),
  );
}

/** By a key that doesn't depend on positions, or on the version that a message names. */
function problemsOf({ project, module: root }: EditContext, schemas: SchemaStore): Map<string, NewProblem> {
  const problems = new Map<string, NewProblem>();
  for (const module of moduleTree(project, root)) {
    for (const { blockId, file, code, path, severity, summary, detail } of checkModule({
      project,
      module,
      schemas,
    })) {
      const address = module.byId.get(blockId ?? "")?.address ?? file;
      const place = module === root ? address : `${address} in ${module.dir}`;
      problems.set(`${place} ${severity} ${code} ${pathText(path ?? [])}`, {
        place,
        detail: detail || summary,
      });
    }
  }
  return problems;
}

/** The problems of a module, and of those that it calls, that only the second context has. */
export function newProblems(before: EditContext, switched: EditContext, schemas: SchemaStore): NewProblem[] {
  const known = problemsOf(before, schemas);
  return [...problemsOf(switched, schemas)].flatMap(([key, problem]) => (known.has(key) ? [] : problem));
}
