import type { Operation } from "../../../edit/operations/types";
import { run } from "../../state/editing";
import type { Written } from "./use-draft";

/** Runs what a box writes. A refusal shows under the box, beside the text that caused it. */
export function writeWith(operation: Operation, coalesce?: string): Written {
  const outcome = run(operation, { coalesce, quiet: true });
  return outcome.kind === "refusal" ? { problem: outcome.reason } : "done";
}
