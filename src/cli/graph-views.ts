/** `graph --view`: the pictures that the page shows. Each view loads only its own code. */
import { THEME_COLOURS } from "../codegen/picture/colours";
import type { Preview } from "../terraform/preview/preview";
import type { ExitStatus, GraphOptions } from "./commands";
import { readProject } from "./folder/read-project";
import { writeOutput } from "./output";
import { loadIcon, pictureFile, svgOrPng } from "./picture-file";
import { withPreview } from "./preview";
import { type SavedView, savedViewOf } from "./saved-view";

async function printView(
  options: GraphOptions,
  draw: (preview: Preview, saved: SavedView) => Promise<string | Uint8Array>,
): Promise<ExitStatus> {
  const folder = readProject(options.dir);
  const saved = await savedViewOf(folder, options);
  return withPreview(
    { ...options, ...saved.inputs },
    async (preview) => writeOutput(await draw(preview, saved), options.out),
    folder,
  );
}

export function printArchitecture(options: GraphOptions): Promise<ExitStatus> {
  const { format, theme } = options;
  return printView(options, async (preview, { arrangement }) => {
    const { architectureOf } = await import("../cloud/architecture/architecture");
    const architecture = architectureOf(preview.contents());
    if (format === "json")
      return (await import("../codegen/graph/architecture")).architectureJson(architecture);
    const { architecturePicture } = await import("../diagram/architecture/picture");
    return pictureFile(architecturePicture(architecture, arrangement), format, theme);
  });
}

export function drawBlocks(
  options: GraphOptions,
  format: "mermaid" | "svg" | "png" | "drawio",
): Promise<ExitStatus> {
  return printView(options, async (preview, { layout }) => {
    const [{ automaticScene }, { viewAtFirst }] = await Promise.all([
      import("../diagram/view/automatic-scene"),
      import("../diagram/view/expanded-at-first"),
    ]);
    const { project } = preview.inputs;
    const drawn = { project, module: project.module(""), instance: preview.root };
    const scene = automaticScene(drawn, viewAtFirst(drawn.module, drawn.instance), layout);
    if (format === "mermaid")
      return (await import("../codegen/picture/mermaid")).drawMermaid(drawn, scene.diagram);
    const input = { ...drawn, scene, notes: layout.notes, colours: THEME_COLOURS[options.theme], loadIcon };
    if (format === "drawio") return (await import("../codegen/picture/drawio")).drawDrawio(input);
    const { drawSvg } = await import("../codegen/picture/svg");
    return svgOrPng((await drawSvg(input)).svg, format);
  });
}
