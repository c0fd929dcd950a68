import { connect } from "../../edit/suggest/connect";
import type { Proposal } from "../../edit/suggest/proposals";
import { pathText, valueAt } from "../../hcl/path";
import { run } from "../state/editing";
import type { Choice } from "../ui/PickList";

export function referenceChoice(proposal: Proposal): Choice {
  const { holder, path, code, mode } = proposal;
  const others = valueAt(holder.body, path) ? "…, " : "";
  return {
    label: `${pathText(path)} = ${mode === "append" ? `[${others}${code}]` : code}`,
    hint: `in ${holder.address}${mode === "replace" ? ", replacing its value" : ""}`,
    onPick: () => run(connect(proposal)),
  };
}
