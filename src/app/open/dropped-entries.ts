import { isIgnoredFolder } from "../../model/input/import-project";
import { InputError } from "../../model/input/input-error";
import { MAX_PROJECT_FILES, TOO_MANY_FILES } from "../../model/input/limits";

export interface PickedFile {
  readonly path: string;
  readonly file: File;
}

function pickedFile(file: File): PickedFile {
  return { path: file.webkitRelativePath || file.name, file };
}

/** Every file in what was dropped. Names come first, so that too many are refused before any is opened. */
export async function droppedFiles(dropped: readonly (FileSystemEntry | File)[]): Promise<PickedFile[]> {
  const entries: FileSystemFileEntry[] = [];
  const loose = dropped.filter((item) => item instanceof File);
  await collect(
    dropped.filter((item): item is FileSystemEntry => !(item instanceof File)),
    entries,
  );
  return [...loose.map(pickedFile), ...(await Promise.all(entries.map(fileOf)))];
}

async function collect(entries: readonly FileSystemEntry[], found: FileSystemFileEntry[]): Promise<void> {
  for (const entry of entries) {
    if (entry.isFile) found.push(entry as FileSystemFileEntry);
    if (found.length > MAX_PROJECT_FILES) throw new InputError(TOO_MANY_FILES);
    if (!entry.isDirectory || isIgnoredFolder(entry.fullPath)) continue;
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A reader gives a hundred entries at a time, and then an empty list.
    for (let batch = await next(reader); batch.length > 0; batch = await next(reader))
      await collect(batch, found);
  }
}

function next(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  return new Promise((resolve, reject) => reader.readEntries(resolve, reject));
}

async function fileOf(entry: FileSystemFileEntry): Promise<PickedFile> {
  const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
  return { path: entry.fullPath.slice(1), file };
}
