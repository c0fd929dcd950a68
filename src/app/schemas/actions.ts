import { PackagePlus } from "lucide-react";
import type { Action } from "../actions/types";
import { useUserSchemas } from "../schema-store/status";

export const loadSchemaAction: Action = {
  id: "load-schema",
  title: "Load a provider schema",
  group: "Project",
  icon: PackagePlus,
  run: () => useUserSchemas.setState({ isDialogOpen: true, refusals: [] }),
};
