import type { Body } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { attributeOf, blocksOf, pathNameOf, valueAt } from "../../hcl/path";
import { memoize, pushTo } from "../../terraform/cache";
import { edgesOf } from "../../terraform/graph/edges";
import type { ArgumentSchema, BodySchema, ChildSchema } from "../../terraform/language/types";
import { dirOf } from "../../terraform/paths";
import type { Block, Module, Project } from "../../terraform/types";

// Learns from the project's other blocks which arguments a type takes, and how it refers to another type.

/** Blocks with the same key take the same arguments. */
function typeKeyOf({ kind, type, body }: Block): string {
  return `${kind} ${kind === "module" ? stringValue(attributeOf(body, "source")?.value) : type}`;
}

export interface ExistingReference {
  /** The argument, with the nested blocks around it but not their positions. */
  readonly argument: string;
  /** The key under which it stands, where the argument is a map. */
  readonly key: string | undefined;
  readonly attribute: string;
}

const referencesByTypePair = memoize((module: Module) => {
  const found = new Map<string, ExistingReference[]>();
  for (const { holder, to, reference } of edgesOf(module)) {
    const { path, attribute, whole } = reference;
    if (!whole || attribute === undefined) continue;
    const isEntry = valueAt(holder.body, path.slice(0, -1))?.kind === "object";
    const names = path.filter((step) => typeof step === "string" && step !== "content");
    const key = isEntry ? String(names.pop()) : undefined;
    pushTo(found, `${typeKeyOf(holder)} ${typeKeyOf(to)}`, { argument: names.join("."), key, attribute });
  }
  return found;
});

/** `modules` are the modules to learn from, the most trusted first. */
export function existingReferencesFor(
  modules: readonly Module[],
  holder: Block,
  target: Block,
): ExistingReference[] {
  const pair = `${typeKeyOf(holder)} ${typeKeyOf(target)}`;
  return modules.flatMap((module) => referencesByTypePair(module).get(pair) ?? []);
}

const MAX_MODULES = 30;
const dirsMentioning = memoize((_: Project) => new Map<string, string[]>());

/** A block's own module, and others that use its type. They are found by text, so the rest stay unread. */
export function modulesUsingType(project: Project, module: Module, { kind, type }: Block): Module[] {
  const known = dirsMentioning(project);
  const dirs =
    known.get(type) ??
    (kind === "module"
      ? []
      : [...project.files].flatMap(([path, text]) => (text.includes(`"${type}"`) ? [dirOf(path)] : [])));
  known.set(type, dirs);
  return [...new Set([module.dir, ...dirs])].slice(0, MAX_MODULES).map((dir) => project.module(dir));
}

const bodiesByTypeKey = memoize((module: Module) => {
  const bodies = new Map<string, Body[]>();
  for (const block of module.blocks) pushTo(bodies, typeKeyOf(block), block.body);
  return bodies;
});

function schemaFrom(bodies: readonly Body[]): BodySchema {
  const attributes = new Map<string, ArgumentSchema>();
  const blocks = new Map<string, ChildSchema>();
  for (const item of bodies.flatMap((body) => body.items)) {
    if (item.kind === "attribute" && !attributes.has(item.name)) {
      const collection =
        item.value.kind === "tuple" ? "list" : item.value.kind === "object" ? "map" : undefined;
      // The block being connected may be the one that lacks it.
      const required =
        bodies.filter((body) => attributeOf(body, item.name)).length >= 0.8 * (bodies.length - 1);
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
}

const observed = memoize((_: Project) => new Map<string, BodySchema>());

/** A substitute for a missing schema: the arguments that other blocks of the same type set. */
export function observedSchema(project: Project, module: Module, block: Block): BodySchema {
  const typeKey = typeKeyOf(block);
  const key = `${module.dir} ${typeKey}`;
  const schema =
    observed(project).get(key) ??
    schemaFrom(
      modulesUsingType(project, module, block).flatMap((other) => bodiesByTypeKey(other).get(typeKey) ?? []),
    );
  observed(project).set(key, schema);
  return schema;
}
