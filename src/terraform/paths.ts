/** Project paths: relative to the root, with forward slashes. The root itself is `""`. */

export function dirOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Resolves `.` and `..`. What climbs above the root keeps its leading `../`. */
export function joinPath(dir: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${dir}/${relative}`.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The way from a folder to a path, as a module's `source` writes it: `./a`, `../b`. */
export function relativePath(fromDir: string, to: string): string {
  const from = fromDir.split("/").filter(Boolean);
  const target = to.split("/").filter(Boolean);
  let shared = 0;
  while (shared < from.length && from[shared] === target[shared]) shared++;
  const way = [...from.slice(shared).map(() => ".."), ...target.slice(shared)].join("/");
  if (way === "..") return "../";
  return way.startsWith("../") ? way : `./${way}`;
}

/** Whether a path is among the copies of modules that `terraform init` fetched. */
export function isFetched(path: string): boolean {
  return /(^|\/)\.terraform(\/|$)/.test(path);
}
