import { stringValue } from "../hcl/literal";
import { isConstraint, satisfies } from "../schema/versions";
import type { Installations, InstalledModule } from "./module-manifest";
import { effectiveAttribute } from "./overrides";
import { dirOf, joinPath } from "./paths";
import { parseSource } from "./source-address";
import type { Block, CalledModule, Project } from "./types";

export function isLocalSource(source: string): boolean {
  return /^\.\.?[/\\]/.test(source);
}

function textOf(project: Project, call: Block, argument: string): string | undefined {
  return stringValue(effectiveAttribute(project.module(dirOf(call.file)), call, argument)?.attribute.value);
}

export function sourceOf(project: Project, call: Block): string | undefined {
  return textOf(project, call, "source");
}

/** The call's `version`, or `""` if it has none that can be read. */
export function constraintOf(project: Project, call: Block): string {
  const constraint = textOf(project, call, "version")?.trim() ?? "";
  return isConstraint(constraint) ? constraint : "";
}

/** Whether Terraform would go on using an installed version of a module. It is laxer than with providers. */
export function acceptsVersion(constraint: string, version: string): boolean {
  if (constraint === "") return true;
  // For a module, `~> 5` sets no upper bound.
  const clauses = constraint.replace(/~>(?=\s*v?\d+\s*(,|$))/g, ">=");
  const [release = ""] = version.split("-");
  if (release === version) return satisfies(version, clauses);
  // A prerelease meets only clauses that name a prerelease of the same release, but they need not name it exactly.
  const isNamed = clauses.split(",").every((clause) => clause.includes(`${release}-`));
  return isNamed && satisfies(version, `${clauses}, = ${version}`);
}

export function resolveCall(project: Project, call: Block, installations: () => Installations): CalledModule {
  const source = sourceOf(project, call);
  if (source === undefined) return { found: false, reason: "Its source is missing, or is not plain text." };
  if (!isLocalSource(source)) return resolveRemote(project, call, source, installations());
  const module = project.module(joinPath(dirOf(call.file), source.replaceAll("\\", "/")));
  if (module.files.length > 0) return { found: true, module };
  return { found: false, reason: `The open project has no Terraform files in ${source}.` };
}

function resolveRemote(
  project: Project,
  call: Block,
  source: string,
  installations: Installations,
): CalledModule {
  const wanted = parseSource(source);
  const constraint = wanted.kind === "registry" ? constraintOf(project, call) : "";
  const copies = installations.forCall(dirOf(call.file), call.name);
  const ofSource: readonly (InstalledModule & { readonly constraint?: string })[] = [
    ...installations.packages
      .filter((added) => parseSource(added.source).package === wanted.package)
      .map((added) => ({ ...added, dir: joinPath(added.dir, wanted.subdir) })),
    ...copies.filter((copy) => {
      const installed = parseSource(copy.source);
      return installed.package === wanted.package && installed.subdir === wanted.subdir;
    }),
  ];
  const current = ofSource.filter((copy) =>
    copy.version === undefined
      ? (copy.constraint ?? constraint) === constraint
      : acceptsVersion(constraint, copy.version),
  );
  for (const { dir, version } of current) {
    const module = project.module(dir);
    if (module.files.length > 0) return { found: true, module, version };
  }

  // A copy of another version or source is some other module, and must not be checked against.
  const [otherVersion, otherSource] = [ofSource[0], copies[0]];
  if (current.length === 0 && otherVersion) {
    const installed = otherVersion.version ? `version ${otherVersion.version}` : "another version";
    const reason = `The call asks for ${constraint || "the newest version"}, but ${installed} of ${source} is installed.`;
    return { found: false, reason, needs: "version" };
  }
  if (current.length === 0 && otherSource && !isLocalSource(otherSource.source))
    return {
      found: false,
      reason: `The installed copy is of another source, ${otherSource.source}.`,
      needs: "source",
    };
  return { found: false, reason: `${source} is not installed.`, needs: "installation" };
}
