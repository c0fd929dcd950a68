import { posix } from "node:path";
import { componentsOf } from "../../src/terraform/components";

/** The folders of `src`. Each may import only those before it, and `cli` may not import `app`. */
const LAYERS = [
  "hcl",
  "schema",
  "terraform",
  "cloud",
  "io",
  "edit",
  "checks",
  "diagram",
  "ide",
  "codegen",
  "app",
  "cli",
];

/** A source file and a file that it imports, both counted from `src`. */
export interface Import {
  readonly from: string;
  readonly to: string;
}

function layerOf(path: string): string {
  return path.split("/")[0] ?? "";
}

function layerProblem({ from, to }: Import): string | undefined {
  const [importer, imported] = [layerOf(from), layerOf(to)];
  const unlisted = [importer, imported].find((layer) => !LAYERS.includes(layer));
  if (unlisted !== undefined) return `src/${from} imports src/${to}, but src/${unlisted} is not a layer.`;
  const allowed =
    LAYERS.indexOf(imported) <= LAYERS.indexOf(importer) && !(importer === "cli" && imported === "app");
  return allowed ? undefined : `src/${from} imports src/${to}, but ${importer} may not import ${imported}.`;
}

/** The folder that holds `path` and not `other`, as high up as possible; or else the file's own folder. */
function sideOf(path: string, other: string): string {
  const folders = posix.dirname(path).split("/");
  const others = posix.dirname(other).split("/");
  const parting = folders.findIndex((folder, depth) => folder !== others[depth]);
  return parting < 0 ? `${folders.join("/")}/*` : folders.slice(0, parting + 1).join("/");
}

/** A folder's own files count as one more subfolder, so they and a subfolder can't import each other either. */
function cycleProblems(imports: readonly Import[]): string[] {
  const graph = new Map<string, Map<string, Import>>();
  for (const link of imports) {
    const [from, to] = [sideOf(link.from, link.to), sideOf(link.to, link.from)];
    if (from !== to) graph.set(from, (graph.get(from) ?? new Map<string, Import>()).set(to, link));
  }
  return componentsOf(graph.keys(), (folder) => [...(graph.get(folder)?.keys() ?? [])])
    .filter((folders) => folders.length > 1)
    .map((folders) => {
      const examples = folders
        .flatMap((from) => folders.flatMap((to) => graph.get(from)?.get(to) ?? []))
        .map(({ from, to }) => `\n  src/${from} imports src/${to}`);
      return `These folders import each other: ${folders.toSorted().join(", ")}.${examples.join("")}`;
    });
}

export function folderProblems(imports: readonly Import[]): string[] {
  const wrongWay = imports.flatMap((link) => layerProblem(link) ?? []);
  const withinLayers = imports.filter(({ from, to }) => layerOf(from) === layerOf(to));
  return [...wrongWay, ...cycleProblems(withinLayers)];
}
