import { SquareTerminal } from "lucide-react";
import { create } from "zustand";
import { messageOf } from "../../../io/input-error";
import { joinPath } from "../../../terraform/paths";
import type { Action } from "../../actions/types";
import { rootDirOf, useStore } from "../../state/store";
import { fetchProviderSchema } from "../server/server-client";
import { useStorage } from "../state/status";

export const useSchemaRun = create<{ readonly isRunning: boolean; readonly failure?: string | undefined }>(
  () => ({
    isRunning: false,
  }),
);

async function getSchema(): Promise<void> {
  useSchemaRun.setState({ isRunning: true, failure: undefined });
  try {
    const dir = rootDirOf(useStore.getState());
    const lockFile = useStore.getState().project.files.get(joinPath(dir, ".terraform.lock.hcl")) ?? "";
    const schema = await fetchProviderSchema(dir);
    const { loadUserSchema } = await import("../../schemas/user-schemas");
    await loadUserSchema(schema, "This folder's schema", lockFile);
  } catch (error) {
    useSchemaRun.setState({ failure: messageOf(error) });
  }
  useSchemaRun.setState({ isRunning: false });
}

export const getSchemaAction = {
  id: "project.schema",
  title: "Get the schema from Terraform",
  group: "Project",
  icon: SquareTerminal,
  enabled: () =>
    !useSchemaRun.getState().isRunning &&
    (useStorage.getState().folder?.initialisedDirs.includes(rootDirOf(useStore.getState())) ?? false),
  run: () => void getSchema(),
} satisfies Action;
