import { Zip, ZipDeflate } from "fflate";
import type { Bundle } from "./bundle";

const UNIX = 3;
const REGULAR_FILE = 0o100000;

/** Scripts stay executable when the zip is unpacked. */
export function zipChunks(bundle: Bundle): Uint8Array<ArrayBuffer>[] {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  // The streaming writer takes names as a list, where `zipSync` would take them as an object's keys.
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(new Uint8Array(chunk));
  });
  for (const [path, { bytes, executable }] of bundle) {
    const file = new ZipDeflate(path);
    file.os = UNIX;
    file.attrs = (REGULAR_FILE | (executable ? 0o755 : 0o644)) << 16;
    zip.add(file);
    file.push(bytes, true);
  }
  zip.end();
  return chunks;
}
