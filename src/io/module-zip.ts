/** Puts a remote module's zip into a project in the browser, where `terraform get` can't be run. */
import { fileKind, MODULE_MANIFEST } from "../terraform/file-kinds";
import { acceptsVersion, constraintOf, sourceOf } from "../terraform/module-calls";
import { readManifest } from "../terraform/module-manifest";
import { baseName, dirOf, isFetched, joinPath } from "../terraform/paths";
import { parseSource } from "../terraform/source-address";
import type { Block, Project } from "../terraform/types";
import type { Asset } from "./assets";
import type { ImportedProject } from "./import-project";
import { InputError } from "./input-error";

export interface PackageChanges {
  /** The package's folder. Any other file in it is from an earlier zip. */
  readonly dir: string;
  readonly version: string | undefined;
  /** `null` deletes. */
  readonly texts: ReadonlyMap<string, string | null>;
  readonly assets: ReadonlyMap<string, Asset>;
}

/** The folder in the package that the zip's top stands for. */
function placeOf(zipName: string, { name, texts }: ImportedProject, subdir: string): string {
  const hasModule = (dir: string): boolean =>
    [...texts.keys()].some((path) => dirOf(path) === dir && fileKind(path) === "configuration");
  if (hasModule(subdir)) return "";
  // A zip that holds only the way to one module loses those folders as its common top.
  for (let place = subdir; place !== ""; place = dirOf(place)) {
    const isNamed = [name, zipName.replace(/\.zip$/i, "")].includes(baseName(place));
    if (isNamed && hasModule(subdir.slice(place.length + 1))) return place;
  }
  throw new InputError(
    `${zipName} has no Terraform files ${subdir === "" ? "at its top" : `in ${subdir}`}, so it was not added.`,
  );
}

/** A release's zip and its top folder are named like `terraform-aws-vpc-5.8.1`. */
function versionIn(...names: readonly (string | undefined)[]): string | undefined {
  return names
    .map(
      (name) =>
        /(?:^|[-_])v?(\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)[\d.]*\d)?)(?:\.zip)?$/i.exec(name ?? "")?.[1],
    )
    .find(Boolean);
}

export function addPackage(
  project: Project,
  call: Block,
  zipName: string,
  zip: ImportedProject,
): PackageChanges {
  const source = sourceOf(project, call) ?? "";
  const address = parseSource(source);
  const place = placeOf(zipName, zip, address.subdir);
  const [unreadable] = zip.unreadable.filter(({ path }) => fileKind(path) === "configuration");
  if (unreadable) throw new InputError(`${zipName} was not added. ${unreadable.reason}`);
  const isRegistry = address.kind === "registry";
  const constraint = isRegistry ? constraintOf(project, call) : "";
  const version = isRegistry ? versionIn(zip.name, zipName) : undefined;
  if (version !== undefined && !acceptsVersion(constraint, version))
    throw new InputError(
      `${zipName} is version ${version}, and ${call.address} asks for ${constraint}, so it was not added.`,
    );

  const { Modules, Packages } = readManifest(project.files.get(MODULE_MANIFEST) ?? "");
  // It replaces the zip that this call would have used. Other calls may need another version of the package.
  const replaced = Packages.find(
    ({ Source, Version, Constraint }) =>
      parseSource(String(Source)).package === address.package &&
      (typeof Version === "string" ? acceptsVersion(constraint, Version) : Constraint === constraint),
  );
  const kept = Packages.filter((entry) => entry !== replaced);
  // No call's name can start with a digit, so Terraform's own copies never have such a folder.
  const folderOf = (number: number): string => joinPath(dirOf(MODULE_MANIFEST), `${number}-zip`);
  let number = 1;
  while (kept.some(({ Dir }) => Dir === folderOf(number))) number++;
  const dir = folderOf(number);

  const texts = new Map<string, string | null>();
  for (const path of project.files.keys()) if (path.startsWith(`${dir}/`)) texts.set(path, null);
  for (const [path, text] of zip.texts)
    if (fileKind(path) !== "layout" && !isFetched(path)) texts.set(joinPath(dir, `${place}/${path}`), text);
  const added = { Source: source, Version: version, Constraint: constraint, Dir: dir };
  texts.set(MODULE_MANIFEST, JSON.stringify({ Modules, Packages: [added, ...kept] }));
  const assets = new Map([...zip.assets].map(([path, asset]) => [joinPath(dir, `${place}/${path}`), asset]));
  return { dir, version, texts, assets };
}
