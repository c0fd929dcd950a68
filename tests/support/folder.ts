import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export type Tree = Record<string, string | Uint8Array | { link: string }>;

export function writeTree(dir: string, tree: Tree): void {
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (typeof content === "object" && "link" in content) symlinkSync(content.link, join(dir, path));
    else writeFileSync(join(dir, path), content);
  }
}

/** A new folder with these files. `onEnd` is given the function that removes it. */
export function temporaryFolder(tree: Tree, onEnd: (remove: () => void) => void): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "groundplan-")));
  onEnd(() => rmSync(dir, { recursive: true, force: true }));
  writeTree(dir, tree);
  return dir;
}
