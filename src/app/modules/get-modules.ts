import { useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { messageOf } from "../../io/input-error";
import type { Program } from "../../io/module-protocol";
import { fileKind, MODULE_MANIFEST } from "../../terraform/file-kinds";
import { joinPath } from "../../terraform/paths";
import { queryClient } from "../state/schemas";
import { rootDirOf, type State, useStore } from "../state/store";
import { saveProject } from "../storage/actions";
import { fetchPrograms, runGet } from "../storage/server/modules-client";
import { folderSession } from "../storage/session";
import { useStorage } from "../storage/state/status";
import { notify } from "../ui/notices";

type GetRun = { readonly program: Program; readonly dir: string } & (
  | { readonly status: "running"; readonly line: string; readonly cancel: () => void }
  | { readonly status: "failed"; readonly output: string }
);

export const useGetRun = create<{ readonly run: GetRun | undefined }>(() => ({ run: undefined }));

export function dismissFailure(): void {
  useGetRun.setState({ run: undefined });
}

const PROGRAMS_QUERY = { queryKey: ["programs"], queryFn: fetchPrograms, staleTime: 0 };

/** The other program would take the installed modules for those of another registry, and get them all again. */
function usesOpenTofu(state: State): boolean {
  const { project } = state;
  const dir = rootDirOf(state);
  const records = [".terraform.lock.hcl", MODULE_MANIFEST].map((name) =>
    project.files.get(joinPath(dir, name)),
  );
  return (
    project.module(dir).dialect === "opentofu" ||
    records.some((text) => text?.includes("registry.opentofu.org/"))
  );
}

/** The program to run: `null` if neither is installed, and undefined until the server has said. */
export function useProgram(): Program | null | undefined {
  const { data: programs } = useQuery(PROGRAMS_QUERY, queryClient);
  const preferred = useStore(usesOpenTofu) ? "tofu" : "terraform";
  return programs && (programs.includes(preferred) ? preferred : (programs[0] ?? null));
}

/** Terraform reads the disk, so it would not see these. */
export function hasUnsavedConfiguration({ folder } = useStorage.getState()): boolean {
  return folder?.unsaved.some(({ path }) => fileKind(path) === "configuration") ?? false;
}

export async function getModules(program: Program): Promise<void> {
  if (useGetRun.getState().run?.status === "running") return;
  const dir = rootDirOf(useStore.getState());
  const controller = new AbortController();
  const { signal } = controller;
  const onProgress = (line: string): void =>
    useGetRun.setState({ run: { program, dir, status: "running", line, cancel: () => controller.abort() } });
  onProgress("");
  let output: string | undefined;
  try {
    if (hasUnsavedConfiguration()) await saveProject();
    output = hasUnsavedConfiguration()
      ? "It was not run, because your changes are not saved."
      : await runGet(dir, program, signal, onProgress);
  } catch (error) {
    output = messageOf(error);
  }
  // Not every disk reports its changes.
  await folderSession()?.refresh();
  const hasFailed = output !== undefined && !signal.aborted;
  useGetRun.setState({
    run: hasFailed ? { program, dir, status: "failed", output: output ?? "" } : undefined,
  });
  if (output === undefined) notify(`${program} get has installed the modules.`, { tone: "success" });
}
