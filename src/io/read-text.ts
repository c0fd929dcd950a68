import { fileKind } from "../terraform/file-kinds";
import { type Decoded, decodeLossless, decodeSource } from "./encoding";
import { notConfigurationMessage, secretKind } from "./content-kind";

/** The text of one of a project's own files, or why it has none. */
export function readText(path: string, bytes: Uint8Array): Decoded {
  const secret = secretKind(path, bytes);
  if (secret) return { readable: false, reason: notConfigurationMessage(path, secret) };
  // However a layout file is damaged, a save has to know what it holds to offer to replace it.
  if (fileKind(path) === "layout") return { readable: true, text: decodeLossless(bytes) };
  return decodeSource(path, bytes);
}
