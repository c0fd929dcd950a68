/**
 * Lists a zip without unpacking it. fflate's own reader is not used, because it hides symbolic links and
 * file modes, checks no checksum, and keeps inflating an entry that is larger than it claims to be.
 */
import { Inflate } from "fflate";
import type { InputEntry } from "./import-project";
import { InputError } from "./input-error";
import { MAX_PROJECT_BYTES, TOO_MANY_FILES } from "./limits";

const END_SIGNATURE = 0x06054b50;
const END_64_LOCATOR_SIGNATURE = 0x07064b50;
const ENTRY_SIGNATURE = 0x02014b50;
const END_BYTES = 22;
const LOCATOR_BYTES = 20;
const ENTRY_BYTES = 46;
const LOCAL_HEADER_BYTES = 30;
const MAX_COMMENT_BYTES = 0xffff;
const MAX_DIRECTORY_BYTES = 32 * 1024 * 1024;
const IN_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
/** Deflate expands at most about a thousandfold, which bounds what one step can allocate. */
const INFLATE_STEP_BYTES = 16 * 1024;

type ReadRange = (start: number, length: number) => Promise<Uint8Array>;

interface ZipEntry {
  readonly path: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
  readonly mode: number;
}

export async function zipEntries(name: string, zip: Blob): Promise<InputEntry[]> {
  const read = await rangeReader(zip);
  const guarded = async <T>(step: Promise<T>): Promise<T> => {
    try {
      return await step;
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`${name} is damaged or incomplete, so it can't be unzipped.`, { cause: error });
    }
  };
  const directory = await guarded(readDirectory(read, zip.size));
  return directory
    .filter((entry) => !/[/\\]$/.test(entry.path))
    .map((entry) => ({
      path: entry.path,
      size: entry.size,
      executable: (entry.mode & 0o111) !== 0,
      isLink: (entry.mode & 0o170000) === 0o120000,
      read: () => guarded(unpack(entry, read)),
    }));
}

/** One read is far quicker than thousands, but a zip that holds `.terraform` can be too large for it. */
async function rangeReader(zip: Blob): Promise<ReadRange> {
  const slice: ReadRange = async (start, length) =>
    new Uint8Array(await zip.slice(start, start + length).arrayBuffer());
  if (zip.size > MAX_PROJECT_BYTES) return slice;
  const whole = await slice(0, zip.size);
  return async (start, length) => whole.subarray(start, start + length);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

async function readDirectory(read: ReadRange, zipSize: number): Promise<ZipEntry[]> {
  const { start, length } = await locateDirectory(read, zipSize);
  if (length > MAX_DIRECTORY_BYTES) throw new InputError(TOO_MANY_FILES);
  const bytes = await read(start, length);
  const view = viewOf(bytes);
  const entries: ZipEntry[] = [];
  for (let at = 0; at < length; ) {
    if (view.getUint32(at, true) !== ENTRY_SIGNATURE) throw new Error("An entry's header is missing.");
    const extraStart = at + ENTRY_BYTES + view.getUint16(at + 28, true);
    const extraEnd = extraStart + view.getUint16(at + 30, true);
    const wide = zip64Values(view, extraStart, extraEnd);
    const field = (offset: number): number => {
      const value = view.getUint32(at + offset, true);
      return value === IN_ZIP64 ? (wide.shift() ?? value) : value;
    };
    entries.push({
      path: decodeName(bytes.subarray(at + ENTRY_BYTES, extraStart)),
      isEncrypted: (view.getUint16(at + 8, true) & 1) !== 0,
      method: view.getUint16(at + 10, true),
      checksum: view.getUint32(at + 16, true),
      // In the order in which zip64 lists them.
      size: field(24),
      packedSize: field(20),
      offset: field(42),
      mode: view.getUint16(at + 40, true),
    });
    at = extraEnd + view.getUint16(at + 32, true);
  }
  return entries;
}

async function locateDirectory(read: ReadRange, zipSize: number): Promise<{ start: number; length: number }> {
  const tailBytes = Math.min(zipSize, LOCATOR_BYTES + END_BYTES + MAX_COMMENT_BYTES);
  const tail = viewOf(await read(zipSize - tailBytes, tailBytes));
  let end = tailBytes - END_BYTES;
  while (tail.getUint32(end, true) !== END_SIGNATURE) end--;
  const locator = end - LOCATOR_BYTES;
  if (locator < 0 || tail.getUint32(locator, true) !== END_64_LOCATOR_SIGNATURE) {
    return { length: tail.getUint32(end + 12, true), start: tail.getUint32(end + 16, true) };
  }
  const end64 = viewOf(await read(Number(tail.getBigUint64(locator + 8, true)), 56));
  return { length: Number(end64.getBigUint64(40, true)), start: Number(end64.getBigUint64(48, true)) };
}

function zip64Values(view: DataView, start: number, end: number): number[] {
  for (let at = start; at + 4 <= end; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) !== 1) continue;
    const length = Math.min(3, view.getUint16(at + 2, true) >> 3);
    return Array.from({ length }, (_, index) => Number(view.getBigUint64(at + 4 + index * 8, true)));
  }
  return [];
}

const utf8 = new TextDecoder("utf-8", { fatal: true });
/** The letters of code page 437 from 0x80 on, which is what Windows names entries in. */
const CP437_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

function decodeName(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    const characterOf = (byte: number): string =>
      byte < 0x80 ? String.fromCharCode(byte) : (CP437_LETTERS[byte - 0x80] ?? `%${byte.toString(16)}`);
    return Array.from(bytes, characterOf).join("");
  }
}

async function unpack(entry: ZipEntry, read: ReadRange): Promise<Uint8Array> {
  if (entry.isEncrypted) throw new InputError("The zip has a password. Unzip it, and open the folder.");
  if (entry.method !== STORED && entry.method !== DEFLATED) {
    throw new InputError(
      "The zip uses a kind of compression that Groundplan can't read. Unzip it, and open the folder.",
    );
  }
  // Deflate adds a few bytes at worst, so anything more is padding that would only cost time.
  if (entry.packedSize > entry.size * 1.2 + 1024) throw oversized(entry);
  const header = viewOf(await read(entry.offset, LOCAL_HEADER_BYTES));
  const start = entry.offset + LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = await read(start, entry.packedSize);
  const bytes = entry.method === STORED ? packed.slice() : inflate(entry, packed);
  if (bytes.length !== entry.size || crc32(bytes) !== entry.checksum)
    throw new Error("The checksum is wrong.");
  return bytes;
}

function inflate(entry: ZipEntry, packed: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(entry.size);
  let length = 0;
  const inflater = new Inflate((chunk) => {
    if (length + chunk.length > bytes.length) throw oversized(entry);
    bytes.set(chunk, length);
    length += chunk.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_STEP_BYTES) {
    inflater.push(packed.subarray(at, at + INFLATE_STEP_BYTES), at + INFLATE_STEP_BYTES >= packed.length);
  }
  return bytes;
}

function oversized(entry: ZipEntry): InputError {
  return new InputError(`${entry.path} is larger than its zip says, so the zip is refused.`);
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (let at = 0; at < bytes.length; at++)
    crc = (CRC_TABLE[(crc ^ (bytes[at] ?? 0)) & 0xff] ?? 0) ^ (crc >>> 8);
  return ~crc >>> 0;
}
