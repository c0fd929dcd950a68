import type { ContainerType } from "../../cloud/container-table";
import type { EditContext } from "../../edit/operations/types";
import { isSettable } from "../../edit/suggest/slots";
import type { Path } from "../../hcl/ast";
import { attributeOf, blocksOf } from "../../hcl/path";
import type { BlockSchema, TypeSchema } from "../../schema/types";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";

/** An argument through which a block could name a box. */
export interface BoxArgument {
  readonly path: Path;
  /** The box's attribute that it takes. */
  readonly attribute: string;
  readonly list: boolean;
  /** The block is not valid without it. */
  readonly required: boolean;
}

const MAX_NESTING = 2;

export function schemaFor({ project, module, schemas }: EditContext, block: Block): BlockSchema {
  // A block that was just added has its own version's schema, while `typeSchemaOf` still waits for other versions'.
  const arrived = (): TypeSchema | undefined =>
    [...schemas.types.values()].findLast(({ kind, name }) => kind === block.kind && name === block.type);
  return bodySchemaOf(project, block, typeSchemaOf(project, module, block, schemas) ?? arrived());
}

function boxArgumentsIn(
  schema: BlockSchema,
  container: ContainerType,
  path: Path,
  required: boolean,
): BoxArgument[] {
  const own = Object.entries(container.through).flatMap(([name, attribute]): BoxArgument[] => {
    const argument = schema.attributes.get(name);
    if (!argument || !isSettable(argument) || argument.deprecated) return [];
    const list = typeof argument.type === "string" ? argument.type === "dynamic" && name.endsWith("s") : true;
    return [{ path: [...path, name], attribute, list, required: required && argument.required === true }];
  });
  if (path.length >= MAX_NESTING * 2) return own;
  return [
    ...own,
    ...[...schema.blocks].flatMap(([type, nested]) =>
      boxArgumentsIn(nested.block, container, [...path, type, 0], required && nested.minItems > 0),
    ),
  ];
}

/** The best argument by the block's schema: a required one, one in a nested block that it has, the least nested. */
export function boxArgumentOf(
  context: EditContext,
  block: Block,
  container: ContainerType,
): BoxArgument | undefined {
  const nestedBlock = ({ path }: BoxArgument): string | undefined =>
    path.length > 1 ? String(path[0]) : undefined;
  const isDynamic = (type: string | undefined): boolean =>
    type !== undefined && blocksOf(block.body, type)[0]?.type === "dynamic";
  const rank = (boxArgument: BoxArgument): number => {
    const type = nestedBlock(boxArgument);
    const absent =
      type !== undefined && blocksOf(block.body, type).length === 0 && !attributeOf(block.body, type);
    return (boxArgument.required ? 0 : 100) + (absent ? 10 : 0) + boxArgument.path.length;
  };
  return boxArgumentsIn(schemaFor(context, block), container, [], true)
    .filter((boxArgument) => !isDynamic(nestedBlock(boxArgument)))
    .sort((a, b) => rank(a) - rank(b))[0];
}
