import { isIgnoredFolder } from "../../io/import-project";
import { InputError } from "../../io/input-error";
import { MAX_PROJECT_FILES, TOO_MANY_FILES } from "../../io/limits";
import { dirOf } from "../../terraform/paths";

export interface PickedFile {
  readonly path: string;
  readonly file: File;
}

function pickedFile(file: File): PickedFile {
  return { path: file.webkitRelativePath || file.name, file };
}

/** Every file in what was dropped. Names come first, so that too many are refused at once: even a size takes time. */
export async function droppedFiles(dropped: readonly (FileSystemEntry | File)[]): Promise<PickedFile[]> {
  const picked = dropped
    .filter((item) => item instanceof File)
    .map(pickedFile)
    .filter(({ path }) => !isIgnoredFolder(dirOf(path)));
  const folders = dropped.filter((item): item is FileSystemEntry => !(item instanceof File));
  const entries = await filesAmong(folders, { files: picked.length });
  return [...picked, ...(await Promise.all(entries.map(fileOf)))];
}

interface Count {
  files: number;
}

/** Folders are listed side by side, since each listing waits on another process. */
async function filesAmong(entries: readonly FileSystemEntry[], count: Count): Promise<FileSystemFileEntry[]> {
  const files = entries.filter((entry): entry is FileSystemFileEntry => entry.isFile);
  count.files += files.length;
  if (count.files > MAX_PROJECT_FILES) throw new InputError(TOO_MANY_FILES);
  const folders = entries.filter(
    (entry): entry is FileSystemDirectoryEntry => entry.isDirectory && !isIgnoredFolder(entry.fullPath),
  );
  return files.concat(...(await Promise.all(folders.map((folder) => filesIn(folder, count)))));
}

async function filesIn(folder: FileSystemDirectoryEntry, count: Count): Promise<FileSystemFileEntry[]> {
  const reader = folder.createReader();
  const files: FileSystemFileEntry[] = [];
  // A reader gives a hundred entries at a time, and then an empty list.
  for (let batch = await next(reader); batch.length > 0; batch = await next(reader))
    files.push(...(await filesAmong(batch, count)));
  return files;
}

function next(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  return new Promise((resolve, reject) => reader.readEntries(resolve, reject));
}

async function fileOf(entry: FileSystemFileEntry): Promise<PickedFile> {
  const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
  return { path: entry.fullPath.slice(1), file };
}
