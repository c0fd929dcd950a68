/**
 * Bytes to text and back. Terraform accepts bytes that are not UTF-8 inside comments, and a save must keep them,
 * so each such stray byte is held in the text as a lone surrogate (U+DC80 to U+DCFF).
 */

export type Decoded =
  { readonly readable: true; readonly text: string } | { readonly readable: false; readonly reason: string };

const SURROGATE_BASE = 0xdc00;
const STRAY_BYTES = /([\udc80-\udcff]+)/u;

const utf8 = new TextEncoder();

function encodingByMark([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** The text of a file that is never written back, such as a schema: UTF-8, unless a byte-order mark says UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingByMark(bytes)).decode(bytes);
}

/** The text of a source file, byte-order mark and line ends included. */
export function decodeSource(path: string, bytes: Uint8Array): Decoded {
  if (encodingByMark(bytes) !== "utf-8") {
    const reason = `${path} is saved as UTF-16, as PowerShell's > writes files, and Terraform reads only UTF-8. Save it again as UTF-8.`;
    return { readable: false, reason };
  }
  const text = decodeLossless(bytes);
  if (text.includes("\0") && STRAY_BYTES.test(text))
    return { readable: false, reason: `${path} holds binary data, not UTF-8 text.` };
  return { readable: true, text };
}

/** Decodes UTF-8, and puts back the stray bytes that the decoder has replaced with U+FFFD. */
export function decodeLossless(bytes: Uint8Array): string {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (!text.includes("\uFFFD")) return text;
  let restored = "";
  let at = 0;
  for (const [, replaced = "", valid = ""] of text.matchAll(/(\uFFFD*)([^\uFFFD]*)/g)) {
    // The replaced bytes end where the valid text after them starts.
    const validBytes = utf8.encode(valid);
    let end = valid === "" ? bytes.length : at;
    while (!hasAt(bytes, end, validBytes)) end++;
    // A file may also really hold U+FFFD.
    if (hasAt(bytes, at, utf8.encode(replaced))) restored += replaced;
    else for (const byte of bytes.subarray(at, end)) restored += String.fromCharCode(SURROGATE_BASE + byte);
    restored += valid;
    at = end + validBytes.length;
  }
  return restored;
}

function hasAt(bytes: Uint8Array, start: number, wanted: Uint8Array): boolean {
  return wanted.every((byte, index) => bytes[start + index] === byte);
}

/** The inverse of `decodeSource`. Every file that leaves Groundplan is written through this. */
export function encodeSource(text: string): Uint8Array<ArrayBuffer> {
  if (!STRAY_BYTES.test(text)) return utf8.encode(text);
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  text.split(STRAY_BYTES).forEach((part, index) => {
    if (index % 2 === 0) length += utf8.encodeInto(part, bytes.subarray(length)).written;
    else for (const surrogate of part) bytes[length++] = surrogate.charCodeAt(0) - SURROGATE_BASE;
  });
  return bytes.slice(0, length);
}

/** Says so if a file is saved in a way that Terraform may read otherwise than it looks. */
export function encodingWarning(path: string, text: string): string | undefined {
  if (!path.endsWith(".json") && !text.includes("\n") && /\r./.test(text))
    return `${path} has CR line ends, so Terraform reads it as one line. Save it again with LF.`;
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  const zero = text.indexOf("\0");
  if (zero >= 0)
    return `${path} has zero bytes, from line ${lineAt(zero)}. If it was saved as UTF-16, save it again as UTF-8, which is all that Terraform reads.`;
  const stray = text.search(STRAY_BYTES);
  if (stray < 0) return undefined;
  return `${path} is not valid UTF-8, from line ${lineAt(stray)}. Those bytes are kept as they are; Terraform accepts them only in comments.`;
}
