import { traversalOf } from "../../hcl/walk";
import { blockReferenceOf } from "../../terraform/language/traversals";
import { referencedBlock } from "../context/queries";
import { asWarning, type Finding, ONLY_AT_PLAN } from "../diagnostics/finding";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { type ArgumentNode, argumentNamed, type BodyNode } from "../context/decode";
import { undeclared } from "../references/reference";

/** `moved`, `removed` and `import` blocks. */
export const checkRefactoring: BodyCheck = (root, context) => {
  const { kind } = context.block;
  if (kind !== "moved" && kind !== "removed" && kind !== "import") return [];
  const addresses = root.arguments.filter(({ schema }) => schema?.syntax === "address");
  return [
    ...addresses.flatMap((argument) => checkAddress(argument, context)),
    ...(kind === "import" ? checkIdentity(root) : []),
  ];
};

function checkAddress({ name, attribute, path }: ArgumentNode, context: BlockContext): Finding[] {
  const span = attribute.value;
  const reference = blockReferenceOf(traversalOf(span));
  if (!reference) {
    const detail = `"${name}" must be the address of a resource or a module, without quotes: aws_vpc.main.`;
    return [
      { stage: "load", code: "refactoring/invalid-address", summary: "Invalid address", detail, span, path },
    ];
  }
  const { address, rest } = reference;
  const { kind } = context.query(referencedBlock, address);
  if (context.block.kind === "import") {
    return kind
      ? []
      : undeclared(reference, path, context).map((finding) =>
          asWarning(
            {
              ...finding,
              code: "refactoring/missing-target",
              summary: "Configuration for import target does not exist",
            },
            ONLY_AT_PLAN,
          ),
        );
  }
  if (context.block.kind !== "removed") return [];
  if (rest.some((step) => step.kind === "index")) {
    const detail = "A removed block takes a whole resource or module, without instance keys.";
    return [
      {
        stage: "load",
        code: "refactoring/invalid-address",
        summary: "Resource instance keys not allowed",
        detail,
        span,
        path,
      },
    ];
  }
  if (!kind || rest.length > 0) return [];
  const detail = `${address} is still declared, so it can't be removed.`;
  return [
    {
      stage: "warning",
      note: ONLY_AT_PLAN,
      code: "refactoring/still-declared",
      summary: `Removed ${kind} still exists`,
      detail,
      span,
      path,
    },
  ];
}

function checkIdentity(root: BodyNode): Finding[] {
  const given = ["id", "identity"].filter((name) => argumentNamed(root, name));
  if (given.length === 1) return [];
  const detail = `An import block needs "id" or "identity"${given.length > 1 ? ", but not both" : ""}.`;
  return [
    {
      stage: "load",
      code: "refactoring/invalid-import",
      summary: "Invalid import block",
      detail,
      span: root.header,
      path: ["id"],
    },
  ];
}
