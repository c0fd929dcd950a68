import type { Path } from "../../hcl/ast";
import { followPath } from "../../hcl/path";
import { headerSpan } from "../../terraform/locate";
import type { Contents } from "../../terraform/preview/contents";
import type { ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import type { Block } from "../../terraform/types";
import type { Value } from "../../terraform/values/value";
import type { Finding } from "../diagnostics/finding";

/** What is wrong with one instance of a block, given the preview's inputs. It is never more than a warning. */
export interface InstanceFinding {
  readonly module: ModuleInstance;
  readonly block: Block;
  /** The instance's full address. */
  readonly address: string;
  readonly finding: Finding;
}

/** Finds what only the evaluated instances show, across all modules. */
export type PreviewCheck = (contents: Contents) => InstanceFinding[];

/** A warning about an instance's value, whose message names the instances that it is about. */
export function instanceWarning(
  { module, block, address }: ResourceInstance,
  problem: Pick<Finding, "code" | "summary" | "detail"> & { readonly path: Path; readonly value: Value },
): InstanceFinding {
  const { place } = followPath(block.body, problem.path);
  const span = "value" in place ? place.value : headerSpan(block);
  return { module, block, address, finding: { ...problem, stage: "warning", span, note: "" } };
}
