import { memoize } from "../../terraform/cache";
import type { BodySchema, ChildSchema } from "../../terraform/language/types";
import { headerSpan } from "../../terraform/locate";
import type { Finding } from "../diagnostics/finding";
import type { BodyCheck, BlockContext } from "../context/block-context";
import type { BodyNode } from "../context/decode";
import { isSetElsewhere } from "./required";

const limitedTypes = memoize((schema: BodySchema) =>
  [...schema.blocks].filter(([, { minItems, maxItems }]) => minItems > 0 || maxItems < Infinity),
);

const blocks = (count: number, type: string): string =>
  `${count === 1 ? "one" : count} "${type}" block${count === 1 ? "" : "s"}`;

function checkCount(type: string, schema: ChildSchema, node: BodyNode, context: BlockContext): Finding[] {
  const written = node.children.filter((child) => child.name === type);
  if (written.some((child) => !child.instances) || node.byName.has(type)) return [];
  const count = written.reduce((sum, child) => sum + (child.instances?.length ?? 0), 0);
  const basis = node.provided && !schema.meta ? "schema" : undefined;
  const last = written.at(-1);
  if (last && count > schema.maxItems) {
    const { path, syntax } = last;
    const detail = `There may be only ${blocks(schema.maxItems, type)} here, and there are ${count}.`;
    const fixes = [{ kind: "remove", title: `Remove this ${type}`, path } as const];
    // Terraform merges equal blocks of a set before the provider counts them.
    const stage = schema.nesting === "set" ? "provider" : "decode";
    return [
      {
        stage,
        code: "block/too-many",
        summary: `Too many ${type} blocks`,
        detail,
        span: headerSpan({ syntax }),
        path,
        basis,
        fixes,
      },
    ];
  }
  if (count >= schema.minItems || isSetElsewhere(type, node, context)) return [];
  return [
    {
      stage: "decode",
      code: "block/too-few",
      summary: `Insufficient ${type} blocks`,
      detail: `At least ${blocks(schema.minItems, type)} must be given.`,
      span: node.header,
      path: [...node.path, type],
      basis,
      fixes: [{ kind: "add-block", title: `Add ${type}`, parent: node.path, type }],
    },
  ];
}

/** An attribute such as `ingress` is written either way, but not both. */
function checkMixed(node: BodyNode): Finding[] {
  return node.arguments.flatMap(({ name, schema, path, attribute }) => {
    if (!schema?.nested?.asBlocks || !node.children.some((child) => child.name === name)) return [];
    const detail = `"${name}" is written both as an argument and as blocks. Use one form.`;
    return [
      {
        stage: "decode",
        code: "argument/unsupported",
        summary: "Unsupported argument",
        detail,
        span: attribute,
        path,
      },
    ];
  });
}

export const checkBlockCounts: BodyCheck = (node, context) => [
  ...limitedTypes(node.schema).flatMap(([type, schema]) => checkCount(type, schema, node, context)),
  ...checkMixed(node),
];
