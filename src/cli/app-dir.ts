import { fileURLToPath } from "node:url";

/** The built app. The program runs from `dist/cli`, and its source lies as deep, in `src/cli`. */
export const APP_DIR = fileURLToPath(new URL("../../dist/app", import.meta.url));
