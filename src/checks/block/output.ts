import { conform } from "../../terraform/eval/variables";
import { parseTypeConstraint } from "../../terraform/language/type-constraint";
import { Mismatch } from "../../terraform/values/fault";
import { describeMismatch, locationOfPart } from "../body/value-findings";
import type { BlockContext, BodyCheck } from "../context/block-context";
import { argumentNamed, type BodyNode, isTrue, placeOf } from "../context/decode";
import { isSurelyMarked } from "../context/marks";
import { isCalled } from "../context/queries";
import { type Finding, loadError, ONLY_AT_PLAN, unlessOpenTofu } from "../diagnostics/finding";

export const checkOutput: BodyCheck = (root, context) => {
  if (context.block.kind !== "output") return [];
  const inRoot = context.query(isCalled)
    ? []
    : [...checkSensitive(root, context), ...checkForCallers(root, context)];
  return [...checkType(root), ...inRoot];
};

function checkType(root: BodyNode): Finding[] {
  const [type, value] = [argumentNamed(root, "type"), argumentNamed(root, "value")];
  const result = type && value && conform(value.result.value, parseTypeConstraint(type.attribute.value));
  if (!value || !(result instanceof Mismatch)) return [];
  const detail = describeMismatch("value", result);
  return [
    {
      stage: "evaluate",
      code: "output/invalid-value",
      summary: "Invalid output value",
      detail,
      ...locationOfPart(value, result.path),
    },
  ];
}

/** These arguments speak to a calling module, and a root module has none. */
function checkForCallers(root: BodyNode, { dialect }: BlockContext): Finding[] {
  return root.arguments.flatMap((argument) => {
    const { name, path } = argument;
    if (name !== "deprecated" && (name !== "ephemeral" || !isTrue(argument))) return [];
    const detail = `Only an output of a called module can be ${name}.`;
    const finding: Finding = {
      ...loadError("output/not-in-root", `Root module output can't be ${name}`, detail, placeOf(argument)),
      fixes: [{ kind: "remove", title: `Remove ${name}`, path }],
    };
    return name === "deprecated" ? unlessOpenTofu(finding, dialect) : [finding];
  });
}

/** A root module's output must say so if it gives away something sensitive. */
function checkSensitive(root: BodyNode, { block, query, setElsewhere }: BlockContext): Finding[] {
  const value = argumentNamed(root, "value")?.attribute.value;
  const marked = argumentNamed(root, "sensitive")?.result.value;
  const unmarked = marked ? marked.kind === "bool" && !marked.value : !setElsewhere.has("sensitive");
  // Marking an ephemeral value as sensitive would not make it fit for an output.
  if (!value || !unmarked || isSurelyMarked(value, { mark: "ephemeral", query, inParts: true })) return [];
  const isSensitive = (inResources: boolean): boolean =>
    isSurelyMarked(value, { mark: "sensitive", query, inParts: true, inResources });
  if (!isSensitive(true)) return [];
  return [
    {
      ...(isSensitive(false) ? { stage: "evaluate" } : { stage: "warning", note: ONLY_AT_PLAN }),
      code: "output/sensitive",
      summary: "Output refers to sensitive values",
      detail: `The value of "${block.name}" is sensitive, so the output must have sensitive = true.`,
      span: root.header,
      path: ["sensitive"],
      fixes: [{ kind: "set", title: "Mark it as sensitive", path: ["sensitive"], source: "true" }],
    },
  ];
}
