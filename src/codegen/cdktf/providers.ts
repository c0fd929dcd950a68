import type { TypeSchema } from "../../schema/types";
import type { Block } from "../../terraform/types";
import { blockType, classOf } from "./bindings";
import { type BodyEntry, blockEntries } from "./entries";
import { bodyJson } from "./json-body";
import { type Shape, type ShapeMember, type ShapeMembers, STRING, shapeOf } from "./shapes";
import type { Stack } from "./stack";
import { array, library, type Statement } from "./syntax";
import { isSnakeCase } from "./tokens";
import { constructStatements, overrideStatement, typedBody } from "./typed-body";

/** In a provider's settings the library snake-cases every key, except beneath these. */
const KEPT_KEYS = new Set(["tags", "environment"]);

function holdsMap(shape: Shape): boolean {
  return shape.kind === "map" || ("of" in shape && holdsMap(shape.of));
}

function safeShape(shape: Shape): Shape {
  if ("of" in shape) return { ...shape, of: safeShape(shape.of) };
  return shape.kind === "struct" ? { ...shape, members: () => safeMembers(shape.members()) } : shape;
}

/** Leaves to overrides the members that would come out with other keys. */
function safeMembers(members: ShapeMembers): ShapeMembers {
  return new Map(
    [...members].map(([name, member]): [string, ShapeMember] => {
      if (KEPT_KEYS.has(name)) return [name, member];
      const safe = isSnakeCase(name) && !holdsMap(member.shape);
      return [
        name,
        safe || member.use === "required"
          ? { ...member, shape: safeShape(member.shape) }
          : { ...member, use: "read-only" },
      ];
    }),
  );
}

/** One configuration of a provider that has bindings. Without `entries`, it is the empty one that Terraform implies. */
export function providerStatements(
  address: string,
  schema: TypeSchema,
  stack: Stack,
  entries: readonly BodyEntry[] = [],
): Statement[] {
  const members = new Map(safeMembers(shapeOf(schema).members()));
  members.set("alias", { property: "alias", shape: STRING, use: "optional" });
  const statements = constructStatements(
    classOf(schema, stack) ?? library("TerraformProvider"),
    address,
    typedBody(entries, members),
  );
  stack.declared.set(address, { kind: "provider" });
  return statements;
}

/** All the configurations of a provider that has no bindings. */
export function untypedProviderStatements(name: string, blocks: readonly Block[], stack: Stack): Statement[] {
  const bodies = blocks.map((block) => bodyJson(blockEntries(block, stack, blockType(block, stack).schema)));
  return [overrideStatement({ path: ["provider", name], value: array(bodies) })];
}
