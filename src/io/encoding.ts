/**
 * Bytes to text and back, without loss. Terraform accepts bytes that are not UTF-8 inside comments, so
 * each such byte is carried as a lone surrogate (U+DC80 to U+DCFF) and written back as the same byte.
 */

export type Decoded =
  { readonly readable: true; readonly text: string } | { readonly readable: false; readonly reason: string };

const CARRIER_BASE = 0xdc00;
const CARRIED_BYTES = /([\udc80-\udcff]+)/u;

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const utf8 = new TextEncoder();

/** Tells UTF-16 by its byte-order mark, or by the zero bytes between the first ASCII characters. */
export function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return undefined;
}

/** The text of a source file, byte-order mark and line ends included. */
export function decodeSource(path: string, bytes: Uint8Array): Decoded {
  if (utf16Encoding(bytes)) {
    const reason = `${path} is saved as UTF-16, as PowerShell's > writes files, and Terraform reads only UTF-8. Save it again as UTF-8.`;
    return { readable: false, reason };
  }
  try {
    return { readable: true, text: strictUtf8.decode(bytes) };
  } catch {
    if (bytes.includes(0)) return { readable: false, reason: `${path} holds binary data, not text.` };
    return { readable: true, text: decodeAnyBytes(bytes) };
  }
}

/** The inverse of `decodeSource`. Every file that leaves Groundplan is written through this. */
export function encodeSource(text: string): Uint8Array<ArrayBuffer> {
  if (!CARRIED_BYTES.test(text)) return utf8.encode(text);
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  text.split(CARRIED_BYTES).forEach((part, index) => {
    if (index % 2 === 0) length += utf8.encodeInto(part, bytes.subarray(length)).written;
    else for (const carrier of part) bytes[length++] = carrier.charCodeAt(0) - CARRIER_BASE;
  });
  return bytes.slice(0, length);
}

/** Says so if a file is saved in a way that Terraform may read otherwise than it looks. */
export function encodingWarning(path: string, text: string): string | undefined {
  if (!path.endsWith(".json") && !text.includes("\n") && /\r./.test(text))
    return `${path} has CR line ends, so Terraform reads it as one line. Save it again with LF.`;
  const offset = text.search(CARRIED_BYTES);
  if (offset < 0) return undefined;
  const line = text.slice(0, offset).split("\n").length;
  return `${path} is not valid UTF-8, from line ${line}. Those bytes are kept as they are; Terraform accepts them only in comments.`;
}

/** Never refuses: whatever is not UTF-8 is carried. */
export function decodeAnyBytes(bytes: Uint8Array): string {
  let text = "";
  let validFrom = 0;
  for (let at = 0; at < bytes.length; ) {
    const length = sequenceLength(bytes, at);
    if (length === 0) {
      if (validFrom < at) text += strictUtf8.decode(bytes.subarray(validFrom, at));
      text += String.fromCharCode(CARRIER_BASE + (bytes[at] ?? 0));
      validFrom = at + 1;
    }
    at += length || 1;
  }
  return text + strictUtf8.decode(bytes.subarray(validFrom));
}

/** The length of the well-formed UTF-8 sequence at an offset, or 0 (Unicode, table 3-7). */
function sequenceLength(bytes: Uint8Array, at: number): number {
  const first = bytes[at] ?? 0;
  if (first < 0x80) return 1;
  if (first < 0xc2 || first > 0xf4) return 0;
  const length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  const second = bytes[at + 1] ?? 0;
  const lowest = first === 0xe0 ? 0xa0 : first === 0xf0 ? 0x90 : 0x80;
  const highest = first === 0xed ? 0x9f : first === 0xf4 ? 0x8f : 0xbf;
  if (second < lowest || second > highest) return 0;
  for (let next = 2; next < length; next++) {
    if (((bytes[at + next] ?? 0) & 0xc0) !== 0x80) return 0;
  }
  return length;
}
