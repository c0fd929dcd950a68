import { previewSvg } from "../../src/codegen/picture/preview";
import { openProject } from "../../src/model/project";
import { readTemplates } from "./files";

/** Each template as the canvas would show it, in both themes, so that a preview can't go stale. */
export async function drawPreviews(icons: ReadonlyMap<string, string>): Promise<Map<string, string>> {
  const previews = new Map<string, string>();
  for (const [id, files] of readTemplates()) {
    const project = openProject(files);
    for (const theme of ["light", "dark"] as const) {
      const svg = await previewSvg(
        { project, module: project.module("") },
        theme,
        async (icon) => icons.get(icon) ?? "",
      );
      previews.set(`${id}-${theme}`, svg);
    }
  }
  return previews;
}
