import type { ReactNode } from "react";
import { difference, sliceOf } from "../../hcl/edit";
import { memoize } from "../../terraform/cache";
import { encodingWarning } from "../../io/encoding";
import { fileKind } from "../../terraform/file-kinds";
import { baseName, dirOf } from "../../terraform/paths";
import type { SourceFile } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";
import { type State, useStore } from "../state/store";
import { ClosableBanner } from "../storage/ClosableBanner";
import { useStorage } from "../storage/state/status";

const MAX_REASONS = 2;

function openTofuText({ module, project }: State): string | undefined {
  if (module.dialect !== "opentofu") return undefined;
  const shadowed = module.files
    .map(({ path }) => path.replace(/\.tofu(\.json)?$/, ".tf$1"))
    .filter((path, index) => path !== module.files[index]?.path && project.files.has(path));
  const ignored =
    shadowed.length > 0
      ? ` It ignores ${listed(shadowed.map(baseName))}, for the .tofu of the same name.`
      : "";
  return `This folder has .tofu files, so it is read as OpenTofu reads it.${ignored}`;
}

function readOnlyText({ module, readOnlyDirs, readOnlyFiles }: State): string | undefined {
  if (module.readOnly) return "This module is a copy that terraform init fetched, so it is read-only.";
  if (readOnlyDirs.has(module.dir))
    return "This module lies outside the folder and its git repository, so it is read-only. Start Groundplan in a folder that holds it to edit it.";
  const links = [...readOnlyFiles].filter((path) => dirOf(path) === module.dir).map(baseName);
  if (links.length === 0) return undefined;
  return `Read-only, because linked from outside this folder: ${listed(links)}. To edit such a file, start Groundplan in a folder that holds it.`;
}

/** The last file that was found to be in order. After an edit of it, only what is around the edit need be searched. */
let lastInOrder: SourceFile | undefined;

function isInOrderAfterEdit({ path, text, syntax }: SourceFile): boolean {
  if (lastInOrder?.path !== path || syntax.segments.length < 2) return false;
  const { start, text: typed } = difference(lastInOrder.text, text);
  return !encodingWarning(path, `\n${sliceOf(text, Math.max(0, start - 1), start + typed.length + 1)}`);
}

const warningOf = memoize((file: SourceFile) => {
  const text = isInOrderAfterEdit(file) ? undefined : encodingWarning(file.path, file.text);
  if (text === undefined) lastInOrder = file;
  return { text };
});

function encodingText({ module, project }: State): string | undefined {
  return [
    ...module.files.map((file) => warningOf(file).text),
    ...module.variableFiles.map((path) => encodingWarning(path, project.files.get(path) ?? "")),
  ].find(Boolean);
}

function UnreadableBanner(): ReactNode {
  const dir = useStore((state) => state.module.dir);
  const dirs = useStore((state) => state.project.dirs());
  const all = useStorage((state) => state.unreadable);
  // Another module's files are named when that module is open, if it can be.
  const here = all.filter(
    ({ path }) => dirOf(path) === dir || !fileKind(path) || !dirs.includes(dirOf(path)),
  );
  const reasons = here.slice(0, MAX_REASONS).map(({ reason }) => reason);
  if (here.length > MAX_REASONS)
    reasons.push(`${counted(here.length - MAX_REASONS, "other file")} could not be opened either.`);
  return <ClosableBanner tone="warning" text={reasons.join(" ")} />;
}

/** What there is to know about how the open module was read. */
export function ModuleBanners(): ReactNode {
  return (
    <>
      <UnreadableBanner />
      <ClosableBanner tone="warning" text={useStore(encodingText)} />
      <ClosableBanner tone="neutral" text={useStore(openTofuText)} />
      <ClosableBanner tone="neutral" text={useStore(readOnlyText)} />
    </>
  );
}
