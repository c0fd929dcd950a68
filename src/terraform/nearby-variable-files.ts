import { pushTo } from "./cache";
import type { ModuleFiles } from "./module-files";
import { dirOf, isFetched } from "./paths";

/** A folder in which people keep a variable file for each environment. */
export const VARIABLES_FOLDER = /^(env(ironment)?s?|(tf)?vars|variables|configs?|workspaces|stages)$/i;

/**
 * A folder with only variable files is no module. Its files are for the nearest module above it or, if
 * there is none and it has a name such as `envs`, for the modules beside it. The result is by module folder.
 */
export function nearbyVariableFiles(listings: ReadonlyMap<string, ModuleFiles>): Map<string, string[]> {
  const isModule = (dir: string): boolean => (listings.get(dir)?.configuration.length ?? 0) > 0;
  const ownersOf = (start: string): string[] => {
    let dir = start;
    while (!isModule(dir) && dir !== "" && !dir.endsWith("..")) dir = dirOf(dir);
    if (isModule(dir)) return [dir];
    const steps = start.split("/");
    const depth = steps.findLastIndex((step) => VARIABLES_FOLDER.test(step));
    const parent = steps.slice(0, depth).join("/");
    const beside = depth < 0 ? [] : [...listings.keys()].filter((other) => dirOf(other) === parent);
    return beside.filter(isModule);
  };
  const files = new Map<string, string[]>();
  for (const [dir, { variables }] of listings) {
    if (variables.length === 0 || isModule(dir) || isFetched(dir)) continue;
    for (const owner of ownersOf(dir)) for (const path of variables) pushTo(files, owner, path);
  }
  for (const paths of files.values()) paths.sort();
  return files;
}
