import type { ReactNode } from "react";
import { isSkippedFolder } from "../../terraform/file-kinds";
import { createFile, renameFile } from "../../edit/operations/files";
import type { Operation } from "../../edit/operations/types";
import { baseName, dirOf, joinPath } from "../../terraform/paths";
import { run } from "../state/editing";
import { reveal, setTargetFile } from "../state/navigation";
import { useStore } from "../state/store";
import { closeDialog } from "../storage/state/dialogs";
import { NameDialog } from "../storage/NameDialog";

/** Asks for a new name for `path`, or without one, for a new file's. */
export function FileNameDialog({ path }: { readonly path: string | undefined }): ReactNode {
  const module = useStore((state) => state.module);
  const dir = path === undefined ? module.dir : dirOf(path);
  const extension = module.dialect === "opentofu" ? ".tofu" : ".tf";
  const pathFor = (name: string): string =>
    joinPath(dir, baseName(name).includes(".") ? name : name + extension);
  const operationFor = (name: string): Operation =>
    path === undefined ? createFile(pathFor(name)) : renameFile(path, pathFor(name));

  const check = (name: string): string | undefined => {
    if (name.split("/").includes(".."))
      return "A file can go only in this module's folder, or in one below it.";
    const skipped = name
      .split("/")
      .slice(0, -1)
      .find((step) => step !== "." && isSkippedFolder(step));
    if (skipped) return `Groundplan doesn't look for modules in a folder named ${skipped}.`;
    const outcome = operationFor(name)(useStore.getState());
    return outcome.kind === "refusal" ? outcome.reason : undefined;
  };
  const confirm = (name: string): void => {
    closeDialog();
    const wasTarget = path !== undefined && useStore.getState().targetFile === path;
    if (run(operationFor(name)).kind === "refusal") return;
    reveal({ file: pathFor(name), span: { start: 0, end: 0 }, origin: "canvas" });
    if (wasTarget && dirOf(pathFor(name)) === dir) setTargetFile(pathFor(name));
  };
  return (
    <NameDialog
      title={path === undefined ? "Add a file" : `Rename ${baseName(path)}`}
      label="File name"
      initial={path === undefined ? "" : baseName(path)}
      confirm={path === undefined ? "Add" : "Rename"}
      hint={`Such as network${extension} or prod.tfvars. A name like modules/app/main${extension} starts a new module.`}
      check={check}
      onConfirm={confirm}
      onClose={closeDialog}
    />
  );
}
