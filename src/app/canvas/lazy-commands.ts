import { create } from "zustand";

type Commands = typeof import("./commands");

/** Most of the canvas is fetched only once there is something to draw, to keep the first load small. */
export const useCommands = create<{ readonly commands?: Commands; readonly failure?: Error }>(() => ({}));

export function withCommands(command: (commands: Commands) => unknown = () => undefined): void {
  const { commands } = useCommands.getState();
  if (commands) return void command(commands);
  import("./commands").then(
    (loaded) => {
      useCommands.setState({ commands: loaded });
      command(loaded);
    },
    (cause: unknown) => useCommands.setState({ failure: new Error("The canvas didn't load.", { cause }) }),
  );
}
