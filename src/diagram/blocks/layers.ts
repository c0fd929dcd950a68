import type { Block, Module } from "../../terraform/types";
import type { ViewOptions } from "./types";

export type Layer = "infrastructure" | "values" | "settings";

/** These data sources only read the provider's own settings, and half a project may refer to them. */
const PROVIDER_LOOKUPS = new Set([
  "aws_caller_identity",
  "aws_partition",
  "aws_region",
  "azurerm_client_config",
  "google_client_config",
]);

const MAX_BLOCKS_OF_A_SMALL_MODULE = 15;

export function layerOf(block: Block): Layer {
  switch (block.kind) {
    case "resource":
    case "ephemeral":
    case "module":
      return "infrastructure";
    case "data":
      return PROVIDER_LOOKUPS.has(block.type) ? "settings" : "infrastructure";
    case "variable":
    case "local":
    case "output":
      return "values";
    default:
      return "settings";
  }
}

/** A small module shows everything. A large one shows its infrastructure, if it has any. */
export function defaultView(module: Module, blocksInCalls = 0): ViewOptions {
  const everything =
    module.blocks.length + blocksInCalls <= MAX_BLOCKS_OF_A_SMALL_MODULE ||
    module.blocks.every((block) => layerOf(block) !== "infrastructure");
  return { values: everything, settings: everything, byFile: false, revealed: new Set(), focus: undefined };
}

/** Stored positions and notes belong to the usual grouping of the whole module. */
export function usesStoredPositions({ byFile, focus }: ViewOptions): boolean {
  return !byFile && !focus;
}
