import type { Block } from "../../terraform/types";
import type { Finding } from "../diagnostics/finding";
import type { RunQuery } from "./query-cache";
import type { BlockInfo } from "./block-info";
import type { BodyNode } from "./decode";

/** What a check is given beside the body: the block, its schema, and a way to query the rest of the module. */
export interface BlockContext extends BlockInfo {
  readonly block: Block;
  readonly query: RunQuery;
  /** Names that its overrides, its base or its `_` block set, so that they are not missing here. */
  readonly setElsewhere: ReadonlySet<string>;
}

/** Runs on the block's own body, and on each body inside it. */
export type BodyCheck = (node: BodyNode, context: BlockContext) => Finding[];
