import { Layers, Pencil } from "lucide-react";
import type { Action } from "../actions/types";
import { showEnvironmentDialog } from "./state";

export const newEnvironmentAction = {
  id: "environments.new",
  title: "New environment",
  group: "Project",
  icon: Layers,
  run: () => showEnvironmentDialog("new"),
} satisfies Action;

export const editEnvironmentAction = {
  id: "environments.edit",
  title: "Edit this environment",
  group: "Project",
  icon: Pencil,
  run: () => showEnvironmentDialog("edit"),
} satisfies Action;

export const environmentActions: readonly Action[] = [newEnvironmentAction, editEnvironmentAction];
