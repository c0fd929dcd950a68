import { valueAt } from "../../hcl/path";
import { headerSpan } from "../../terraform/locate";
import { callsIn } from "../../terraform/module-tree";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf } from "../diagnostics/finding";

const SUMMARIES = {
  version: "Module version requirements have changed",
  source: "Module source has changed",
};

/** Terraform stops at these, but the fault is in what is installed and not in the text, so they are warnings. */
export const checkInstallation: ModuleCheck = ({ project, module }) =>
  callsIn(module).flatMap((call) => {
    const called = project.called(call);
    if (call.damaged || called.found || (called.needs !== "version" && called.needs !== "source")) return [];
    return diagnosticOf(module, call, {
      stage: "warning",
      code: "module/outdated",
      summary: SUMMARIES[called.needs],
      detail: `${called.reason} Install the module again, as terraform init does.`,
      span: valueAt(call.body, [called.needs]) ?? headerSpan(call),
      path: [called.needs],
    });
  });
