import { literalValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { traversalOf } from "../../hcl/walk";
import type { CtyType } from "../../schema/types";
import { type ObjectAddress, parseAddress } from "../../terraform/language/addresses";
import { blockReferenceOf, keywordOf } from "../../terraform/language/traversals";
import { headerSpan } from "../../terraform/locate";
import { tryConvert } from "../../terraform/values/convert";
import { Mismatch } from "../../terraform/values/fault";
import { checkExpression } from "../body/expressions";
import { describeMismatch } from "../body/value-findings";
import type { BlockContext, BodyCheck } from "../context/block-context";
import { type ArgumentNode, argumentNamed, type BodyNode, placeOf } from "../context/decode";
import { referencedBlock } from "../context/queries";
import { asWarning, atPlanInOpenTofu, type Finding, loadError, ONLY_AT_PLAN } from "../diagnostics/finding";
import { undeclared } from "../references/reference";

interface AddressArgument extends ObjectAddress {
  readonly argument: ArgumentNode;
}

/** `moved`, `removed` and `import` blocks. */
export const checkRefactoring: BodyCheck = (root, context) => {
  const { kind } = context.block;
  if (kind !== "moved" && kind !== "removed" && kind !== "import") return [];
  const addresses: AddressArgument[] = [];
  const malformed: Finding[] = [];
  for (const argument of root.arguments.filter(({ schema }) => schema?.syntax === "address")) {
    const address = parseAddress(argument.attribute.value);
    const detail = `"${argument.name}" must be the address of a resource or a module, without quotes or attributes: aws_vpc.main.`;
    if (address) addresses.push({ ...address, argument });
    else malformed.push(invalidAddress(argument, detail));
  }
  const [first] = addresses;
  if (!first || malformed.length > 0) return malformed;
  if (kind === "moved") return checkMoved(addresses);
  return kind === "removed"
    ? checkRemoved(first, root, context)
    : [...checkImportTarget(first, root, context), ...checkImportId(root, context)];
};

function invalidAddress(argument: ArgumentNode, detail: string): Finding {
  return loadError("refactoring/invalid-address", "Invalid address", detail, placeOf(argument));
}

function checkMoved(addresses: readonly AddressArgument[]): Finding[] {
  const computed = addresses.find(({ keys }) => keys.some((key) => literalValue(key) === undefined));
  if (computed) return [invalidAddress(computed.argument, "The keys in a moved block must be written out.")];
  const [first, second] = addresses;
  if (!first || !second || (first.kind === "module") === (second.kind === "module")) return [];
  return [invalidAddress(second.argument, '"from" and "to" must both be resources, or both be modules.')];
}

function checkRemoved(
  { kind, keys, argument }: AddressArgument,
  root: BodyNode,
  { query }: BlockContext,
): Finding[] {
  if (kind === "data" || kind === "ephemeral") {
    return [
      invalidAddress(
        argument,
        "Only a managed resource or a module needs a removed block. Just delete any other block.",
      ),
    ];
  }
  if (keys.length > 0) {
    const detail = "A removed block takes a whole resource or module, without instance keys.";
    return [{ ...invalidAddress(argument, detail), summary: "Resource instance keys not allowed" }];
  }
  const findings = root.children.flatMap(({ name, syntax, path }): Finding[] => {
    const onCreation =
      name === "provisioner" && keywordOf(attributeOf(syntax.body, "when")?.value) !== "destroy";
    const needsResource = kind === "module" && (name === "provisioner" || name === "connection");
    if (!onCreation && !needsResource) return [];
    const detail = needsResource
      ? `A module has no ${name}s, only a resource does.`
      : "A provisioner in a removed block must have when = destroy.";
    return [
      loadError("block/unsupported", `Invalid ${name} block`, detail, { span: headerSpan({ syntax }), path }),
    ];
  });
  const reference = blockReferenceOf(traversalOf(argument.attribute.value));
  if (!reference || reference.rest.length > 0 || !query(referencedBlock, reference.address).kind)
    return findings;
  const detail = `${reference.address} is still declared, so it can't be removed.`;
  const declared = loadError(
    "refactoring/still-declared",
    `Removed ${kind} still exists`,
    detail,
    placeOf(argument),
  );
  return [...findings, asWarning(declared, ONLY_AT_PLAN)];
}

function invalidImport(detail: string, place: Pick<Finding, "span" | "path">): Finding {
  return loadError("refactoring/invalid-import", "Invalid import block", detail, place);
}

function checkImportTarget(
  { kind, nested, keys, argument }: AddressArgument,
  root: BodyNode,
  context: BlockContext,
): Finding[] {
  const { dialect, query } = context;
  if (kind !== "resource") {
    const finding = invalidAddress(argument, "Only a managed resource can be imported.");
    return [kind === "module" ? finding : atPlanInOpenTofu(finding, dialect)];
  }
  const provider = argumentNamed(root, "provider");
  if (nested && provider) {
    return [
      invalidImport(
        'A resource in a called module gets its provider from the "providers" of the call.',
        placeOf(provider),
      ),
    ];
  }
  const inKeys = keys.flatMap((key) => checkExpression(key, argument.path, root, context));
  const reference = blockReferenceOf(traversalOf(argument.attribute.value));
  const missing =
    reference && !query(referencedBlock, reference.address).kind
      ? undeclared(reference, argument.path, context)
      : [];
  const summary = "Configuration for import target does not exist";
  return [
    ...inKeys.map((finding) => atPlanInOpenTofu(finding, dialect)),
    ...missing.map((finding) =>
      asWarning({ ...finding, code: "refactoring/missing-target", summary }, ONLY_AT_PLAN),
    ),
  ];
}

function checkImportId(root: BodyNode, { dialect }: BlockContext): Finding[] {
  const [id, identity] = [argumentNamed(root, "id"), argumentNamed(root, "identity")];
  if (!id === !identity) {
    const detail = `An import block needs "id" or "identity"${id ? ", but not both" : ""}.`;
    return [invalidImport(detail, { span: root.header, path: ["id"] })];
  }
  const value = id?.result.value;
  if (id && value?.kind === "null") return [invalidImport('"id" must not be null.', placeOf(id))];
  if (id && value?.kind === "string" && value.value === "") {
    return [atPlanInOpenTofu(invalidImport('"id" must not be empty.', placeOf(id)), dialect)];
  }
  const converted = identity && tryConvert(identity.result.value, identityTypeOf(root));
  return identity && converted instanceof Mismatch
    ? [invalidImport(describeMismatch("identity", converted), placeOf(identity))]
    : [];
}

/** The packs don't hold the attributes that identify a provider's resources, so only Terraform's own are known. */
function identityTypeOf(root: BodyNode): CtyType {
  const to = argumentNamed(root, "to")?.attribute.value;
  const address = to && blockReferenceOf(traversalOf(to))?.address;
  return ["object", address?.startsWith("terraform_data.") ? { id: "string" } : {}];
}
