import { valueAt } from "../../hcl/path";
import { headerSpan } from "../../terraform/locate";
import { callsIn, moduleTree } from "../../terraform/module-tree";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf } from "../diagnostics/finding";

/** Terraform installs every call before it looks at `count`, so no condition can end a recursion. */
export const checkRecursion: ModuleCheck = ({ project, module }) =>
  callsIn(module).flatMap((call) => {
    const called = project.called(call);
    if (call.damaged || !called.found || !moduleTree(project, called.module).includes(module)) return [];
    const how = called.module === module ? "is this module's own folder" : "calls this module again";
    return diagnosticOf(module, call, {
      stage: "load",
      code: "module/recursive",
      summary: "Module calls itself",
      detail: `The source of ${call.address} ${how}, so terraform init would never finish installing it.`,
      span: valueAt(call.body, ["source"]) ?? headerSpan(call),
      path: ["source"],
    });
  });
