import { create } from "zustand";

type Editor = typeof import("./commands");

/** Most of the canvas is fetched only once there is something to draw, to keep the first load small. */
export const useEditor = create<{ readonly editor?: Editor; readonly failure?: Error }>(() => ({}));

export function withEditor(command: (editor: Editor) => unknown = () => undefined): void {
  const { editor } = useEditor.getState();
  if (editor) return void command(editor);
  import("./commands").then(
    (loaded) => {
      useEditor.setState({ editor: loaded });
      command(loaded);
    },
    (cause: unknown) => useEditor.setState({ failure: new Error("The canvas didn't load.", { cause }) }),
  );
}
