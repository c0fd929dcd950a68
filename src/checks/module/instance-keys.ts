import { isRepeated } from "../../edit/suggest/reference-code";
import { quote } from "../../hcl/print";
import { memoize } from "../../terraform/cache";
import { instanceCount } from "../../terraform/eval/preview";
import { type Edge, edgesOf } from "../../terraform/graph/edges";
import { instanceKeyIn, instanceKeysOf, keysReadBy } from "../../terraform/graph/instance-keys";
import { effectiveAttribute } from "../../terraform/overrides";
import type { Block, ModuleInProject } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";
import type { ModuleCheck } from "../context/module-context";
import { diagnosticOf } from "../diagnostics/finding";

/** Inside a condition, a `try` or a `dynamic` block, a reference may never be evaluated. */
function isAlwaysEvaluated({ module, project }: ModuleInProject, { from, reference }: Edge): boolean {
  const { whole, role, path } = reference;
  if (!whole || role !== "value" || path[0] === "depends_on" || path.includes("content")) return false;
  return !isRepeated(from) || (instanceCount(module, from, project) ?? 0) > 0;
}

function missingKeyDetail(
  scope: ModuleInProject,
  { holder, to, reference }: Edge,
  keys: ReadonlySet<string> | undefined,
): string | undefined {
  // A block that is switched off by default is most often switched on by whoever uses the module.
  if (!keys || keys.size === 0) return undefined;
  const isCounted = effectiveAttribute(scope.module, to, "count") !== undefined;
  const missing = keysReadBy(scope, holder, reference)?.find(
    (key) => !keys.has(isCounted ? String(Number(key)) : key),
  );
  if (missing === undefined) return undefined;
  const has = isCounted
    ? `${counted(keys.size, "instance")}, numbered from 0`
    : `only ${listed([...keys].map((key) => quote(key)))}`;
  return `${to.address}[${isCounted ? missing : quote(missing)}] does not exist: with the variables' present values, ${to.address} has ${has}. The plan will fail.`;
}

/** References to an instance that `count` or `for_each` doesn't make. `terraform validate` accepts them, so they are warnings. */
export const checkInstanceKeys: ModuleCheck = (context) => {
  const { module, called } = context;
  if (called) return [];
  const keysOf = memoize((block: Block) => {
    const keys = instanceKeysOf(context, block);
    return keys && new Set(keys);
  });
  return edgesOf(module).flatMap((edge) => {
    const { holder, reference, to } = edge;
    if (!instanceKeyIn(reference) || !isRepeated(to) || !isAlwaysEvaluated(context, edge)) return [];
    const detail = missingKeyDetail(context, edge, keysOf(to));
    if (detail === undefined) return [];
    return diagnosticOf(module, holder, {
      code: "reference/missing-instance",
      stage: "warning",
      summary: "Reference to an instance that does not exist",
      detail,
      path: reference.path,
      span: reference.expression,
    });
  });
};
