/** Lists a zip without unpacking it, so that its stated sizes can be checked against the limits first. */
import {
  BlobReader,
  ERR_ENCRYPTED,
  ERR_INVALID_UNCOMPRESSED_SIZE,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { type InputEntry, isIgnoredFile } from "./import-project";
import { InputError, messageOf } from "./input-error";
import { MAX_PROJECT_BYTES, MAX_PROJECT_FILES, TOO_MANY_FILES } from "./limits";

/** Bounds the list of entries, those in folders that are ignored included. */
const MAX_DIRECTORY_BYTES = 32 * 1024 * 1024;

export async function zipEntries(name: string, zip: Blob): Promise<InputEntry[]> {
  // One read is far quicker than thousands, but a zip that holds `.terraform` can be too large for it.
  const source =
    zip.size > MAX_PROJECT_BYTES
      ? new BlobReader(zip)
      : new Uint8ArrayReader(new Uint8Array(await zip.arrayBuffer()));
  // `importProject` refuses paths that climb out, for zips and folders alike.
  const reader = new ZipReader(source, {
    checkCrc32: true,
    checkLocalDirectory: false,
    useWebWorkers: false,
    filenameValidation: "tolerant",
  });
  const entries: InputEntry[] = [];
  let counted = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if ((reader.directoryLength ?? 0) > MAX_DIRECTORY_BYTES) throw new InputError(TOO_MANY_FILES);
      if (entry.directory || entry.filename.endsWith("\\")) continue;
      if (!isIgnoredFile(entry.filename.replaceAll("\\", "/")) && ++counted > MAX_PROJECT_FILES)
        throw new InputError(TOO_MANY_FILES);
      entries.push({
        path: entry.filename,
        size: entry.uncompressedSize,
        executable: entry.executable,
        isLink: entry.symlink,
        read: () => unpack(name, entry),
      });
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged(name, error);
  }
  return entries;
}

async function unpack(name: string, entry: FileEntry): Promise<Uint8Array> {
  const oversized = `${entry.filename} is larger than its zip says, so the zip is refused.`;
  // Deflate adds a few bytes at worst, so anything more is padding that would only cost time.
  if (entry.compressedSize > entry.uncompressedSize * 1.2 + 1024) throw new InputError(oversized);
  try {
    return await entry.getData(new Uint8ArrayWriter());
  } catch (error) {
    switch (messageOf(error)) {
      case ERR_INVALID_UNCOMPRESSED_SIZE:
        throw new InputError(oversized);
      case ERR_ENCRYPTED:
        throw new InputError("The zip has a password. Unzip it, and open the folder.");
      case ERR_UNSUPPORTED_COMPRESSION:
        throw new InputError(
          "The zip uses a kind of compression that Groundplan can't read. Unzip it, and open the folder.",
        );
      default:
        throw damaged(name, error);
    }
  }
}

function damaged(name: string, cause: unknown): InputError {
  return new InputError(`${name} is damaged or incomplete, so it can't be unzipped.`, { cause });
}
