import type { Block } from "../../terraform/types";
import type { Finding } from "../diagnostics/finding";
import type { Ask } from "./query-cache";
import type { Setting } from "./block-info";
import type { BodyNode } from "./decode";

/** The block that is being checked. */
export interface Site extends Setting {
  readonly block: Block;
  readonly ask: Ask;
  /** Names that its overrides, its base or its `_` block set, and that so are not missing. */
  readonly elsewhere: ReadonlySet<string>;
}

/** Runs on the block's own body, and on each body inside it. */
export type BodyCheck = (node: BodyNode, site: Site) => Finding[];
