import fuzzysort from "fuzzysort";
import { Check, Folder, FolderTree } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { fileKind } from "../../terraform/file-kinds";
import { dirOf } from "../../terraform/paths";
import { counted } from "../../terraform/wording";
import { openModule } from "../state/navigation";
import { useStore } from "../state/store";
import { showView, useView } from "../state/views";
import { closeDialog } from "../storage/state/dialogs";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choice, PickList } from "../ui/PickList";

/** Counts files and not blocks, so that listing a thousand modules parses none of them. */
function choicesOf(paths: Iterable<string>, dirs: readonly string[], current: string): Choice[] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    if (fileKind(path) === "configuration") counts.set(dirOf(path), (counts.get(dirOf(path)) ?? 0) + 1);
  }
  const insideFirst = dirs.toSorted((a, b) => Number(a.startsWith("..")) - Number(b.startsWith("..")));
  return insideFirst.map((dir) => ({
    label: dir || "root",
    hint: counted(counts.get(dir) ?? 0, "file"),
    icon: dir === current ? <Check size={15} /> : <Folder size={15} />,
    onPick: () => {
      openModule(dir);
      showView(useView.getState().moduleView);
    },
  }));
}

function showRepository(): void {
  closeDialog();
  showView("repository");
}

export function ModuleDialog(): ReactNode {
  const project = useStore((state) => state.project);
  const current = useStore((state) => state.module.dir);
  const all = useMemo(() => choicesOf(project.files.keys(), project.dirs(), current), [project, current]);
  const picksFor = (query: string): Choice[] =>
    query.trim() === "" ? all : fuzzysort.go(query, all, { key: "label" }).map(({ obj }) => obj);
  return (
    <Dialog
      size="md"
      title="Go to a module"
      description={`This project has ${counted(all.length, "folder")} of Terraform.`}
      footer={
        <Button icon={FolderTree} onClick={showRepository}>
          Show them as a picture
        </Button>
      }
      onClose={closeDialog}
    >
      <PickList label="Search modules" picksFor={picksFor} onClose={closeDialog} />
    </Dialog>
  );
}
