import { importProject } from "../../io/import-project";
import { InputError } from "../../io/input-error";
import { addPackage } from "../../io/module-zip";
import { zipEntries } from "../../io/zip";
import { sourceOf } from "../../terraform/module-calls";
import { dirOf } from "../../terraform/paths";
import type { Block } from "../../terraform/types";
import { applyOutsideChanges } from "../state/documents";
import { useStore } from "../state/store";
import { browserSession } from "../storage/session";
import { notify } from "../ui/notices";

/** Makes a zip the installed copy of the module that a call names. */
export async function addZip({ id, file: path }: Block, file: File): Promise<void> {
  const session = browserSession();
  if (!session)
    throw new InputError("In a served folder, Terraform installs the modules. Click Get modules.");
  const zip = await importProject(await zipEntries(file.name, file));
  const { project } = useStore.getState();
  const call = project.module(dirOf(path)).byId.get(id);
  if (!call || session !== browserSession())
    throw new InputError(`The call is gone, so ${file.name} was not added.`);
  const { dir, version, texts, assets } = addPackage(project, call, file.name, zip);
  const earlier = [...session.otherFiles().keys()].filter((other) => other.startsWith(`${dir}/`));
  applyOutsideChanges({ files: texts });
  session.addAssets(new Map([...earlier.map((other) => [other, null] as const), ...assets]));
  notify(`Added ${file.name} as ${sourceOf(project, call)}${version ? ` ${version}` : ""}.`, {
    tone: "success",
  });
}
