type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

const IS_MAC = typeof navigator !== "undefined" && /Mac|iPhone|iPad/.test(navigator.userAgent);

const LABELS = new Map([
  ["Mod", IS_MAC ? "⌘" : "Ctrl"],
  ["Alt", IS_MAC ? "⌥" : "Alt"],
  ["Escape", "Esc"],
  ["Delete", "Del"],
  ["ArrowUp", "↑"],
  ["ArrowDown", "↓"],
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
]);

function partsOf(keys: string): string[] {
  return keys.split(/\+(?!$)/);
}

export function keyLabels(keys: string): string[] {
  return partsOf(keys).map((part) => LABELS.get(part) ?? part);
}

function isKey(press: KeyPress, key: string): boolean {
  if (/^\d$/.test(key)) return press.code === `Digit${key}` || press.key === key;
  // Other alphabets, and Alt on a Mac, give another character: then go by the key's position.
  if (/^[A-Z]$/.test(key) && !/^[ -~]$/.test(press.key)) return press.code === `Key${key}`;
  return press.key.toLowerCase() === (key === "Space" ? " " : key.toLowerCase());
}

export function matchesKeys(press: KeyPress, keys: string): boolean {
  const parts = partsOf(keys);
  const key = parts.at(-1) ?? "";
  // Whether punctuation takes Shift depends on the keyboard's layout.
  const anyShift = /^\W$/.test(key);
  return (
    isKey(press, key) &&
    (press.ctrlKey || press.metaKey) === parts.includes("Mod") &&
    press.altKey === parts.includes("Alt") &&
    (anyShift || press.shiftKey === parts.includes("Shift"))
  );
}
