import type { Body } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { attributeOf, blocksOf, pathNameOf, valueAt } from "../../hcl/path";
import { memoize, pushTo } from "../cache";
import { edgesOf } from "../edges";
import type { ArgumentSchema, BodySchema, ChildSchema } from "../language/types";
import type { Block, Module } from "../types";

/** What the module's other blocks teach: how one type is usually written, and tied to another. */

/** Blocks of one family take the same arguments. */
function familyOf({ kind, type, body }: Block): string {
  return `${kind} ${kind === "module" ? stringValue(attributeOf(body, "source")?.value) : type}`;
}

export interface Precedent {
  /** The argument, with the nested blocks around it but not their positions. */
  readonly argument: string;
  /** The key under which it stands, where the argument is a map. */
  readonly key: string | undefined;
  readonly attribute: string;
}

const precedentsByPair = memoize((module: Module) => {
  const found = new Map<string, Precedent[]>();
  for (const { holder, to, reference } of edgesOf(module)) {
    const { path, attribute, whole } = reference;
    if (!whole || attribute === undefined) continue;
    const isEntry = valueAt(holder.body, path.slice(0, -1))?.kind === "object";
    const names = path.filter((step) => typeof step === "string" && step !== "content");
    const key = isEntry ? String(names.pop()) : undefined;
    pushTo(found, `${familyOf(holder)} ${familyOf(to)}`, { argument: names.join("."), key, attribute });
  }
  return found;
});

export function precedentsFor(module: Module, holder: Block, target: Block): readonly Precedent[] {
  return precedentsByPair(module).get(`${familyOf(holder)} ${familyOf(target)}`) ?? [];
}

const families = memoize((module: Module) => {
  const bodies = new Map<string, Body[]>();
  for (const block of module.blocks) pushTo(bodies, familyOf(block), block.body);
  return bodies;
});

const schemaFrom = memoize((bodies: readonly Body[]): BodySchema => {
  const attributes = new Map<string, ArgumentSchema>();
  const blocks = new Map<string, ChildSchema>();
  for (const item of bodies.flatMap((body) => body.items)) {
    if (item.kind === "attribute" && !attributes.has(item.name)) {
      const collection =
        item.value.kind === "tuple" ? "list" : item.value.kind === "object" ? "map" : undefined;
      const required = bodies.filter((body) => !attributeOf(body, item.name)).length <= 1;
      attributes.set(item.name, {
        type: collection ? [collection, "dynamic"] : "dynamic",
        required,
        optional: !required,
      });
    } else if (item.kind === "block" && !blocks.has(pathNameOf(item))) {
      const type = pathNameOf(item);
      const inner = bodies
        .flatMap((body) => blocksOf(body, type))
        .map(
          (block) => (block.type === "dynamic" ? (blocksOf(block.body, "content")[0] ?? block) : block).body,
        );
      blocks.set(type, { nesting: "list", minItems: 0, maxItems: Infinity, block: schemaFrom(inner) });
    }
  }
  return { attributes, blocks, open: true };
});

/** A stand-in for a missing schema: the arguments that blocks of the same family set. */
export function observedSchema(module: Module, block: Block): BodySchema {
  return schemaFrom(families(module).get(familyOf(block)) ?? [block.body]);
}
