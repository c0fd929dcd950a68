import type { Expression, ObjectItem, Path } from "../../hcl/ast";
import { keyOf, stringValue } from "../../hcl/literal";
import { isIdentifier } from "../../hcl/scanner";
import { isAcceptedConstraint } from "../../schema/versions";
import { headerSpan } from "../../terraform/locate";
import type { BodyCheck } from "../context/block-context";
import { type ArgumentNode, argumentNamed, placeOf } from "../context/decode";
import { providerText } from "../context/provider-configurations";
import { type Finding, loadError } from "../diagnostics/finding";
import { didYouMean, nameSpan, nearest, spellingFix } from "../diagnostics/spelling";

const CONSTRAINT_HINT =
  'A version constraint is quoted text, and looks like "1.2.0", "~> 1.2" or ">= 1.2, < 2.0".';

export function checkConstraint(
  span: Expression | undefined,
  path: Path,
  subject: Parameters<typeof isAcceptedConstraint>[1],
): Finding[] {
  const text = stringValue(span);
  if (!span || text === undefined || isAcceptedConstraint(text, subject)) return [];
  const isPrerelease = subject === "terraform" && isAcceptedConstraint(text, "module");
  const detail = isPrerelease
    ? "A constraint on Terraform's own version can't name a prerelease."
    : CONSTRAINT_HINT;
  return [loadError("version/invalid-constraint", "Invalid version constraint", detail, { span, path })];
}

/** A provider's name, and the last part of its source. */
const NAME = /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u;

function checkLocalName(name: string, place: Pick<Finding, "span" | "path">): Finding[] {
  if (NAME.test(name) && name === name.toLowerCase()) return [];
  const detail = "A provider's name has only lowercase letters and digits, with single dashes between them.";
  return [loadError("provider/invalid-name", "Invalid provider local name", detail, place)];
}

function isSource(source: string | undefined): boolean {
  const type = /^(?:[^/\s]+\/){0,2}([^/\s]+)$/.exec(source ?? "")?.[1] ?? "";
  return NAME.test(type) && !type.startsWith("terraform-");
}

const ENTRY_KEYS = ["source", "version", "configuration_aliases"];

function checkEntryItem(item: ObjectItem, { name, path: entry }: ArgumentNode): Finding[] {
  const key = keyOf(item) ?? "";
  const { value } = item;
  const place = { span: value, path: [...entry, key] };
  const invalid = (summary: string, detail: string): Finding[] => [
    loadError("provider/invalid-requirement", summary, detail, place),
  ];
  switch (key) {
    case "version":
      if (stringValue(value) !== undefined) return checkConstraint(value, place.path, "provider");
      return [loadError("version/invalid-constraint", "Invalid version constraint", CONSTRAINT_HINT, place)];
    case "source":
      if (isSource(stringValue(value))) return [];
      return invalid(
        "Invalid provider source string",
        'A provider\'s source looks like "hashicorp/aws", with or without a host name before it.',
      );
    case "configuration_aliases":
      if (value.kind === "tuple" && value.items.every((alias) => providerText(alias)?.split(".")[0] === name))
        return [];
      return invalid(
        "Invalid configuration_aliases value",
        `This must be a list of this provider's configurations, such as [${name}.west].`,
      );
    default: {
      if (key === "//") return [];
      const meant = nearest(key, ENTRY_KEYS);
      const detail = `A provider requirement has only source, version and configuration_aliases.${didYouMean(meant)}`;
      const finding = loadError("provider/invalid-requirement", "Invalid required_providers object", detail, {
        ...place,
        span: item.key,
      });
      return [{ ...finding, fixes: spellingFix(item.key, meant) }];
    }
  }
}

function checkRequirement(entry: ArgumentNode): Finding[] {
  const { name, attribute, path } = entry;
  const { value } = attribute;
  const misnamed = checkLocalName(name, { span: nameSpan(attribute.start, name), path });
  if (misnamed.length > 0) return misnamed;
  if (value.kind === "object") return value.items.flatMap((item) => checkEntryItem(item, entry));
  if (value.kind === "number" || stringValue(value) !== undefined)
    return checkConstraint(value, path, "provider");
  const detail = `A provider requirement is written out, as in ${name} = { source = "hashicorp/${name}" }.`;
  return [
    loadError("provider/invalid-requirement", "Invalid required_providers object", detail, placeOf(entry)),
  ];
}

/** The `terraform` block. */
export const checkSettings: BodyCheck = (root, { block }) => {
  if (block.kind !== "terraform") return [];
  const requirements = root.children
    .filter(({ name }) => name === "required_providers")
    .flatMap(({ bodies }) => bodies.flatMap((body) => body.arguments));
  return [
    ...checkConstraint(
      argumentNamed(root, "required_version")?.attribute.value,
      ["required_version"],
      "terraform",
    ),
    ...requirements.flatMap(checkRequirement),
  ];
};

const RESERVED_ARGUMENTS = ["count", "depends_on", "source"];
const RESERVED_BLOCKS = ["lifecycle", "locals"];

/** What Terraform checks in a `provider` block even if nothing uses it. */
export const checkProviderBlock: BodyCheck = (root, { block }) => {
  if (block.kind !== "provider") return [];
  const reserved = (name: string): string =>
    `Terraform reserves "${name}" in a provider block, and it can't be used there.`;
  const alias = argumentNamed(root, "alias");
  const aliasRule =
    "An alias starts with a letter or an underscore, and has only letters, digits, underscores and dashes.";
  return [
    ...checkLocalName(block.type, { span: root.header, path: [] }),
    ...(alias && block.name !== "" && !isIdentifier(block.name)
      ? [
          loadError(
            "provider/invalid-name",
            "Invalid provider configuration alias",
            aliasRule,
            placeOf(alias),
          ),
        ]
      : []),
    ...checkConstraint(argumentNamed(root, "version")?.attribute.value, ["version"], "provider"),
    ...root.arguments
      .filter(({ name }) => RESERVED_ARGUMENTS.includes(name))
      .map((argument) =>
        loadError(
          "argument/unsupported",
          "Reserved argument name",
          reserved(argument.name),
          placeOf(argument),
        ),
      ),
    ...root.children
      .filter(({ name }) => RESERVED_BLOCKS.includes(name))
      .map(({ name, syntax, path }) =>
        loadError("block/unsupported", "Reserved block type name", reserved(name), {
          span: headerSpan({ syntax }),
          path,
        }),
      ),
  ];
};
