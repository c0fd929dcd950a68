// Tells private keys and cloud credentials from other files, so that no export carries one.
import { baseName } from "../terraform/paths";
import { decodeText } from "./encoding";

/** Each needs some of the key itself, so that a script or template that merely names the format doesn't count. */
const KEY_CONTENT = [
  // PEM, OpenSSH and PGP: as a file, or in a JSON string, as in a Google service account's key.
  /BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}(?:\s|\\[nr]){1,80}[A-Za-z\d+/]/,
  // The same in base64, as in a kubeconfig or a key that was saved from Terraform's own output.
  /client-key-data"?: *"?[A-Za-z\d+/]{20}|LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJVkFURS|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVEU)|^ewogICJ0eXBlIjogInNlcnZpY2VfYWNjb3VudC/,
  /^PuTTY-User-Key-File-\d/,
  /^AGE-SECRET-KEY-1[A-Z\d]{20}/m,
  /^[ \t]*(?:export )?aws_secret_access_key *= *["']?[A-Za-z\d+/]{40}/im,
];
const GOOGLE_CREDENTIALS = [
  /"type"\s*:\s*"(?:service_account|authorized_user)"/,
  /"(?:private_key|refresh_token)"\s*:\s*"[^"$]/,
];

/** Key stores are binary, so only their names tell. */
const KEY_NAME = /^id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?$|\.(?:pfx|p12|jks)$/i;
const AMBIGUOUS_NAME = /\.(?:pem|key)$/i;
const PUBLIC_CONTENT = /-----BEGIN (?:CERTIFICATE|[A-Z ]{0,10}PUBLIC KEY)/;

export function isPrivateKey(path: string, bytes: Uint8Array): boolean {
  if (KEY_NAME.test(baseName(path))) return true;
  const text = decodeText(bytes);
  return KEY_CONTENT.some((key) => key.test(text)) || GOOGLE_CREDENTIALS.every((part) => part.test(text));
}

/** By its name alone, it may be a key. */
export function hasKeyName(path: string): boolean {
  return KEY_NAME.test(baseName(path)) || AMBIGUOUS_NAME.test(path);
}

/** It is named like a key, and nothing in it shows that it is a certificate or a public key. */
export function mayBePrivateKey(path: string, bytes: Uint8Array): boolean {
  return hasKeyName(path) && !PUBLIC_CONTENT.test(decodeText(bytes));
}
