import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The files of each folder under `templates/`, by its name. */
export function readTemplates(): Map<string, Map<string, string>> {
  const filesIn = (dir: string): Map<string, string> =>
    new Map(
      readdirSync(dir).flatMap((name) =>
        name.endsWith(".tf") ? [[name, readFileSync(join(dir, name), "utf8")]] : [],
      ),
    );
  const folders = readdirSync("templates", { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return new Map(folders.map(({ name }) => [name, filesIn(join("templates", name))]));
}
