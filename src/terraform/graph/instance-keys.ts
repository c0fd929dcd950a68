import type { Expression } from "../../hcl/ast";
import type { Reference } from "../types";

/** The `2` of `aws_subnet.a[2].id`. */
export function instanceKeyIn({ expression, span }: Reference): Expression | undefined {
  for (let at = expression; "target" in at; at = at.target) {
    if (at.kind === "index" && at.target.end === span.end) return at.key;
  }
  return undefined;
}
