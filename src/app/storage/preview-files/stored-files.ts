import type { Asset } from "../../../io/assets";
import { isPrivateKey } from "../../../io/private-keys";
import type { ProjectFiles } from "../../../terraform/preview/types";

/**
 * The files of a project in the browser. Only a part of the real folder may have been opened, so a file that is
 * not among them is never said to be missing, and a folder with none of them is never said to be empty.
 */
export function storedFiles(
  assets: ReadonlyMap<string, Asset>,
  textPaths: () => Iterable<string>,
): ProjectFiles {
  const keys = new Map<string, boolean>();
  return {
    root: undefined,
    read(path) {
      const bytes = assets.get(path)?.bytes;
      if (bytes && !keys.has(path)) keys.set(path, isPrivateKey(path, bytes));
      return keys.get(path) ? undefined : bytes;
    },
    list(dir, depth) {
      const prefix = dir === "" ? "" : `${dir}/`;
      const below = (paths: Iterable<string>): string[] =>
        [...paths]
          .flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []))
          .filter((path) => !/(^|\/)\.terraform\//.test(path));
      const stored = below(assets.keys());
      if (stored.length === 0) return undefined;
      return [...stored, ...below(textPaths())].filter((path) => path.split("/").length <= depth).sort();
    },
  };
}
