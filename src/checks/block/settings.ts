import type { Expression, ObjectItem, Path } from "../../hcl/ast";
import { keyOf, stringValue } from "../../hcl/literal";
import type { Finding } from "../diagnostics/finding";
import type { BodyCheck } from "../context/block-context";
import { didYouMean, nearest, spellingFix } from "../diagnostics/spelling";
import { type ArgumentNode, argumentNamed } from "../context/decode";

const CLAUSE = /^\s*(?:[<>!]?=|[<>]|~>)?\s*v?\d+(?:\.\d+)*(?:[-+]?[\w.~+-]+)?\s*$/;
const MAX_CONSTRAINT = 500;

export function checkConstraint(value: Expression | undefined, path: Path): Finding[] {
  const text = stringValue(value);
  if (
    !value ||
    !text ||
    text.length > MAX_CONSTRAINT ||
    text.split(",").every((clause) => CLAUSE.test(clause))
  )
    return [];
  const detail = 'A version constraint looks like "1.2.0", "~> 1.2" or ">= 1.2, < 2.0".';
  return [
    {
      stage: "load",
      code: "version/invalid-constraint",
      summary: "Invalid version constraint",
      detail,
      span: value,
      path,
    },
  ];
}

const ENTRY_KEYS = ["source", "version", "configuration_aliases"];

function checkEntryItem(item: ObjectItem, entry: Path): Finding[] {
  const key = keyOf(item) ?? "";
  const path = [...entry, key];
  if (key === "version") return checkConstraint(item.value, path);
  const source = key === "source" ? stringValue(item.value) : undefined;
  if (source !== undefined && !/^(?:[^/\s]+\/){0,2}[^/\s]+$/.test(source)) {
    const detail = 'A provider\'s source looks like "hashicorp/aws", with or without a host name before it.';
    return [
      {
        stage: "load",
        code: "provider/invalid-requirement",
        summary: "Invalid provider source string",
        detail,
        span: item.value,
        path,
      },
    ];
  }
  if (ENTRY_KEYS.includes(key) || key === "//") return [];
  const meant = nearest(key, ENTRY_KEYS);
  const detail = `A provider requirement has only source, version and configuration_aliases.${didYouMean(meant)}`;
  return [
    {
      stage: "load",
      code: "provider/invalid-requirement",
      summary: "Invalid required_providers object",
      detail,
      span: item.key,
      path,
      fixes: spellingFix(item.key, meant),
    },
  ];
}

function checkRequirement({ attribute: { value }, path }: ArgumentNode): Finding[] {
  return value.kind === "object"
    ? value.items.flatMap((item) => checkEntryItem(item, path))
    : checkConstraint(value, path);
}

/** The `terraform` block. */
export const checkSettings: BodyCheck = (root, { block }) => {
  if (block.kind !== "terraform") return [];
  const requirements = root.children
    .filter(({ name }) => name === "required_providers")
    .flatMap(({ bodies }) => bodies.flatMap((body) => body.arguments));
  return [
    ...checkConstraint(argumentNamed(root, "required_version")?.attribute.value, ["required_version"]),
    ...requirements.flatMap(checkRequirement),
  ];
};
