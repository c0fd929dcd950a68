import type { Block } from "../../terraform/types";
import { blockType } from "./bindings";
import { type BodyEntry, blockEntries, without } from "./entries";
import { bodyOverrides } from "./json-body";
import { isRepeated, leadingMeta, META_NAMES, trailingMeta } from "./meta-arguments";
import { shapeOf } from "./shapes";
import type { Stack } from "./stack";
import { library, type Statement, string } from "./syntax";
import { constructStatements, joinBodies, overridesOnly, propertyOnly, typedBody } from "./typed-body";

/** A resource or data source: as its generated class, or else as the library's untyped one. */
export function resourceStatements(block: Block, stack: Stack): Statement[] {
  const { schema, bound } = blockType(block, stack);
  const entries = blockEntries(block, stack, schema);
  const shape = schema && bound && shapeOf(schema);
  // cdktn refuses to synthesize a write-only property unless it is told which Terraform will run.
  const isWriteOnlyOverride = (entry: BodyEntry): boolean =>
    stack.target === "cdktn" && schema?.block.attributes.get(entry.name)?.writeOnly === true;
  const own = without(entries, ...META_NAMES);
  const body = shape
    ? joinBodies(
        typedBody(
          own.filter((entry) => !isWriteOnlyOverride(entry)),
          shape.members(),
        ),
        overridesOnly(bodyOverrides(own.filter(isWriteOnlyOverride))),
      )
    : joinBodies(
        propertyOnly("terraformResourceType", { value: string(block.type) }),
        overridesOnly(bodyOverrides(own)),
      );
  const type = bound ?? library(block.kind === "data" ? "TerraformDataSource" : "TerraformResource");
  const statements = constructStatements(
    type,
    block.address,
    joinBodies(leadingMeta(entries), body, trailingMeta(entries)),
  );
  stack.declared.set(block.address, { kind: "resource", repeated: isRepeated(entries), shape });
  return statements;
}
