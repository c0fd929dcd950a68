import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { giveUp, reject } from "../values/fault";
import { string } from "../values/value";
import { decodeCsv } from "./csv";
import { ANY_OR_NULL, fixed, type Library, STRING, textFunction } from "./define";
import { decodeJson, encodePartialJson } from "./json";
import { decodeYaml, encodeYaml } from "./yaml";

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function fromBase64(text: string): Uint8Array {
  const digits = text.replace(/[\r\n]/g, "");
  if (digits.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(digits))
    reject("the text is not valid Base64.");
  return Uint8Array.from(atob(digits), (character) => character.charCodeAt(0));
}

function decodeText(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function decodeUtf8(bytes: Uint8Array): string | undefined {
  return decodeText(bytes, "utf-8");
}

/** Of the many encodings that Terraform knows, those that are asked for in practice. */
function knownEncoding(name: string): string {
  return ["utf-8", "utf-16le", "utf-16be"].includes(name.toLowerCase()) ? name.toLowerCase() : giveUp();
}

function encodeText(text: string, encoding: string): Uint8Array {
  if (encoding === "utf-8") return utf8ToBytes(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++) view.setUint16(i * 2, text.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}

function encodeUrl(text: string): string {
  const escape = (byte: number): string => {
    const character = String.fromCharCode(byte);
    if (/[\w.~-]/.test(character)) return character;
    return character === " " ? "+" : `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  };
  return Array.from(utf8ToBytes(text), escape).join("");
}

function decodeUrl(text: string): string {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    return giveUp();
  }
}

const UUID_NAMESPACES = new Map([
  ["dns", "6ba7b810"],
  ["url", "6ba7b811"],
  ["oid", "6ba7b812"],
  ["x500", "6ba7b814"],
]);

function nameBasedUuid(namespace: string, name: string): string {
  const known = UUID_NAMESPACES.get(namespace);
  const hex = known ? `${known}9dad11d180b400c04fd430c8` : namespace.replaceAll("-", "");
  if (!/^[0-9a-f]{32}$/i.test(hex)) giveUp();
  const digest = bytesToHex(sha1(concatBytes(hexToBytes(hex), utf8ToBytes(name))));
  const variant = ((Number.parseInt(digest.charAt(16), 16) & 3) | 8).toString(16);
  return digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, `$1-$2-5$3-${variant}$4-$5`);
}

export const DIGESTS: Readonly<Record<string, (bytes: Uint8Array) => string>> = {
  base64sha256: (bytes) => toBase64(sha256(bytes)),
  base64sha512: (bytes) => toBase64(sha512(bytes)),
  md5: (bytes) => bytesToHex(md5(bytes)),
  sha1: (bytes) => bytesToHex(sha1(bytes)),
  sha256: (bytes) => bytesToHex(sha256(bytes)),
  sha512: (bytes) => bytesToHex(sha512(bytes)),
};

export const ENCODING_FUNCTIONS: Library = {
  ...Object.fromEntries(
    Object.entries(DIGESTS).map(([name, digest]) => [
      name,
      textFunction((text) => digest(utf8ToBytes(text))),
    ]),
  ),
  base64decode: textFunction(
    (text) => decodeUtf8(fromBase64(text)) ?? reject("the result is not UTF-8 text."),
  ),
  base64encode: textFunction((text) => toBase64(utf8ToBytes(text))),
  csvdecode: fixed([STRING], "dynamic", decodeCsv),
  jsondecode: fixed([STRING], "dynamic", decodeJson),
  jsonencode: fixed([{ ...ANY_OR_NULL, unknowns: "any" }], "string", encodePartialJson),
  textdecodebase64: fixed([STRING, STRING], "string", (text, encoding) =>
    string(decodeText(fromBase64(text), knownEncoding(encoding)) ?? giveUp()),
  ),
  textencodebase64: fixed([STRING, STRING], "string", (text, encoding) =>
    string(toBase64(encodeText(text, knownEncoding(encoding)))),
  ),
  urldecode: textFunction(decodeUrl),
  urlencode: textFunction(encodeUrl),
  uuidv5: fixed([STRING, STRING], "string", (namespace, name) => string(nameBasedUuid(namespace, name))),
  yamldecode: fixed([STRING], "dynamic", decodeYaml),
  yamlencode: fixed([ANY_OR_NULL], "string", (value) => string(encodeYaml(value))),
};
