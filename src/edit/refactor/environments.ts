// A `moved` block holds in every environment, so a refactoring that depends on values must look at them all.
import { DATA_SOURCES } from "../../cloud/data-sources";
import { Preview } from "../../terraform/preview/preview";
import type { ModuleInstance, PreviewInputs } from "../../terraform/preview/types";
import type { EditContext } from "../operations/types";

/** One environment of a root module from which the open module is reached. */
export interface NamedInputs extends Omit<PreviewInputs, "project" | "schemas"> {
  readonly name: string;
  /** It is Terraform with no options, in a root that has other environments, and so may never be run. */
  readonly isOptional?: boolean;
}

/** One instance of the open module, in one environment. */
export interface Setting {
  readonly environment: NamedInputs;
  readonly instance: ModuleInstance;
}

export function settingsOf(
  { project, module, schemas }: EditContext,
  environments: readonly NamedInputs[] = [{ name: "default", dir: module.dir }],
): Setting[] {
  return environments.flatMap((environment) => {
    const preview = new Preview({ dataSources: DATA_SOURCES, ...environment, project, schemas });
    const instances = environment.dir === module.dir ? [preview.root] : preview.contents().modules;
    return instances.flatMap((instance) => (instance.dir === module.dir ? [{ environment, instance }] : []));
  });
}

/** As the subject of a sentence. */
export function describeSetting({ environment, instance }: Setting): string {
  const where = instance.address === "" ? "" : `, in ${instance.address},`;
  return `The environment ${environment.name}${where}`;
}
