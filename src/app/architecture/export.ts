import { architecturePicture } from "../../diagram/architecture/picture";
import { DEFAULT_VIEW } from "../../io/arrangement";
import { missingSchemasUnder } from "../../terraform/providers/lookup";
import { ensureSchemas } from "../state/schemas";
import { rootDirOf, useStore } from "../state/store";
import { pictureExports } from "../views/export-picture";
import { chosenView } from "./state/chosen-view";
import { currentDrawing } from "./state/drawing";
import { currentModel } from "./state/model";

/** What the page shows, without the counts of problems. */
export const exportActions = pictureExports(async () => {
  // The schemas say which values are sensitive.
  await ensureSchemas((schemas) => {
    const state = useStore.getState();
    return missingSchemasUnder(state.project, state.project.module(rootDirOf(state)), schemas);
  });
  currentModel();
  const drawing = currentDrawing();
  if (!drawing) throw new Error("The Architecture view is no longer open.");
  const { name } = chosenView();
  return {
    picture: architecturePicture(drawing.model.architecture, drawing.arrangement, drawing.statuses),
    fileName: name === DEFAULT_VIEW ? "architecture" : `architecture-${name.replace(/[^\p{L}\d_-]+/gu, "-")}`,
  };
});
