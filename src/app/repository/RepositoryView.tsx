import { FolderTree } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../state/store";
import { Placeholder } from "../ui/Placeholder";
import { counted } from "../../terraform/wording";

export function RepositoryView(): ReactNode {
  const count = useStore(({ project }) => project.dirs().length);
  return <Placeholder icon={FolderTree} title={`This project has ${counted(count, "module")}`} />;
}
