import { previewInputs } from "../../src/cli/folder/preview-inputs";
import { readProject } from "../../src/cli/folder/read-project";
import { packsOnDisk } from "../../src/cli/schemas";
import { NO_SCHEMAS } from "../../src/schema/store";
import { Preview } from "../../src/terraform/preview/preview";
import type { PreviewInputs } from "../../src/terraform/preview/types";
import { loadSchemas } from "../../src/terraform/providers/lookup";

const source = packsOnDisk();
let schemas = NO_SCHEMAS;

/** The preview of the root module in a folder, as the command line makes it. */
export async function previewOfFolder(dir: string, more: Partial<PreviewInputs> = {}): Promise<Preview> {
  const inputs = previewInputs(readProject(dir), {});
  schemas = await loadSchemas(source, inputs.project, "", schemas);
  return new Preview({ ...inputs, schemas, ...more });
}
