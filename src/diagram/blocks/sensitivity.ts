import type { EditContext } from "../../edit/operations/types";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { IsSensitive } from "./node-content";

export function sensitiveBySchema({
  project,
  module,
  schemas,
}: Pick<EditContext, "project" | "module" | "schemas">): IsSensitive {
  return (block, name) => {
    const argument = bodySchemaOf(
      project,
      block,
      typeSchemaOf(project, module, block, schemas),
    ).attributes.get(name);
    return argument?.sensitive === true || argument?.writeOnly === true;
  };
}
