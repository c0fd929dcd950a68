import { type Asset, assetPatterns, matchesPattern, searchRootOf } from "../io/assets";
import type { Project } from "../terraform/types";
import { blockProblem, type ExportProblem, problemAt } from "./problems";

/** A file or folder that the configuration reads and the export leaves behind, reported where it is read. */
export interface WithheldFile extends ExportProblem {
  /** In the project. */
  readonly path: string;
  /** Where the export expects it. */
  readonly destination: string;
}

const REASONS: Readonly<Record<NonNullable<Asset["withheld"]>, string>> = {
  "private-key": "it looks like a private key or a credential",
  "outside-repository": "it is outside the repository",
};

/** `dirs` are the exported modules. */
export function withheldFiles(
  project: Project,
  dirs: readonly string[],
  assets: ReadonlyMap<string, Asset>,
  destinationOf: (path: string) => string,
): WithheldFile[] {
  return [...assets].flatMap(([path, { withheld }]) => {
    if (!withheld) return [];
    const destination = destinationOf(path);
    const message = `${path} was not copied, because ${REASONS[withheld]}. If Terraform needs it, put it at ${destination} yourself.`;
    const reader = dirs
      .flatMap((dir) => assetPatterns(project, dir))
      .find((pattern) => pattern.block && (searchRootOf(pattern) === path || matchesPattern(pattern, path)));
    const problem = reader?.block
      ? blockProblem(project, reader.block, message)
      : problemAt(project, { file: path, span: { start: 0, end: 0 } }, message);
    return [{ ...problem, path, destination }];
  });
}
