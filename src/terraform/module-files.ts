import { fileKind } from "./file-kinds";
import { baseName } from "./paths";
import type { Module } from "./types";

export interface ModuleFiles {
  readonly dialect: Module["dialect"];
  /** By name, with override files last. */
  readonly configuration: readonly string[];
  readonly variables: readonly string[];
  readonly nearbyVariables: readonly string[];
}

/** Every variable file that is meant for a module, its folder's own first. */
export function variableFilesOf({ variableFiles, nearbyVariableFiles }: Module): string[] {
  return [...variableFiles, ...nearbyVariableFiles];
}

export function isOverrideFile(path: string): boolean {
  return /(^|_)override\.(tf|tofu)(\.json)?$/.test(baseName(path));
}

export function isJsonFile(path: string): boolean {
  return path.endsWith(".json");
}

/** Sorts out the files of one folder as Terraform does, or OpenTofu if any of them is its own. */
export function moduleFilesOf(paths: readonly string[]): ModuleFiles {
  const sorted = paths.toSorted();
  const candidates = sorted.filter((path) => fileKind(path) === "configuration");
  // OpenTofu ignores `a.tf` where there is an `a.tofu`.
  const shadowed = new Set(
    candidates.flatMap((path) =>
      /\.tofu(\.json)?$/.test(path) ? [path.replace(/\.tofu(\.json)?$/, ".tf$1")] : [],
    ),
  );
  const read = candidates.filter((path) => !shadowed.has(path));
  return {
    dialect: shadowed.size > 0 ? "opentofu" : "terraform",
    configuration: [...read.filter((path) => !isOverrideFile(path)), ...read.filter(isOverrideFile)],
    variables: sorted.filter((path) => fileKind(path) === "variables"),
    nearbyVariables: [],
  };
}
