/** Draws an SVG as a PNG with the fonts that the build put beside the program, so that every machine gives the same bytes. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { APP_DIR } from "./app-dir";

const FILES = join(APP_DIR, "../cli/png");
/** Twice the size is sharp on any screen. A larger picture is drawn smaller, to bound the memory. */
const LIMITS = { scale: 2, side: 16_000, pixels: 32e6 };
const OTHER_SCRIPTS =
  /(?![\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}])[\p{L}\p{Emoji_Presentation}]/u;

let started: Promise<void> | undefined;

export async function pngOf(svg: string): Promise<Uint8Array> {
  await (started ??= initWasm(readFileSync(join(FILES, "index_bg.wasm"))));
  const missing = OTHER_SCRIPTS.exec(svg)?.[0];
  if (missing)
    console.error(
      `The PNG's font has Latin, Greek and Cyrillic letters only, and lacks "${missing}". An SVG shows all text.`,
    );
  // The first font is the default, and the others fill in the letters that it lacks.
  const fontBuffers = readdirSync(FILES)
    .filter((name) => name.endsWith(".woff2"))
    .sort((a, b) => Number(/latin-\d/.test(b)) - Number(/latin-\d/.test(a)) || (a < b ? -1 : 1))
    .map((name) => readFileSync(join(FILES, name)));
  const [width = 1, height = 1] = (/ width="([\d.]+)" height="([\d.]+)"/.exec(svg) ?? [])
    .slice(1)
    .map(Number);
  const value = Math.min(
    LIMITS.scale,
    LIMITS.side / Math.max(width, height),
    Math.sqrt(LIMITS.pixels / (width * height)),
  );
  return new Resvg(svg, { font: { fontBuffers }, fitTo: { mode: "zoom", value } }).render().asPng();
}
