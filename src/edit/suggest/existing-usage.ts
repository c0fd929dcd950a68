import type { Body } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { attributeOf, blocksOf, pathNameOf, valueAt } from "../../hcl/path";
import { memoize, pushTo } from "../../terraform/cache";
import { edgesOf } from "../../terraform/graph/edges";
import type { ArgumentSchema, BodySchema, ChildSchema } from "../../terraform/language/types";
import { dirOf } from "../../terraform/paths";
import type { Block, Module, Project } from "../../terraform/types";

// What the project's other blocks teach: how one type is usually written, and tied to another.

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

/** `teachers` are the modules to learn from, the most trusted first. */
export function precedentsFor(teachers: readonly Module[], holder: Block, target: Block): Precedent[] {
  const pair = `${familyOf(holder)} ${familyOf(target)}`;
  return teachers.flatMap((module) => precedentsByPair(module).get(pair) ?? []);
}

const MOST_TEACHERS = 30;
const dirsMentioning = memoize((_: Project) => new Map<string, string[]>());

/** A block's own module, and others that use its type. They are found by text, so the rest stay unread. */
export function relativesOf(project: Project, module: Module, { kind, type }: Block): Module[] {
  const known = dirsMentioning(project);
  const dirs =
    known.get(type) ??
    (kind === "module"
      ? []
      : [...project.files].flatMap(([path, text]) => (text.includes(`"${type}"`) ? [dirOf(path)] : [])));
  known.set(type, dirs);
  return [...new Set([module.dir, ...dirs])].slice(0, MOST_TEACHERS).map((dir) => project.module(dir));
}

const families = memoize((module: Module) => {
  const bodies = new Map<string, Body[]>();
  for (const block of module.blocks) pushTo(bodies, familyOf(block), block.body);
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

/** A stand-in for a missing schema: the arguments that blocks of the same family set. */
export function observedSchema(project: Project, module: Module, block: Block): BodySchema {
  const family = familyOf(block);
  const key = `${module.dir} ${family}`;
  const schema =
    observed(project).get(key) ??
    schemaFrom(
      relativesOf(project, module, block).flatMap((relative) => families(relative).get(family) ?? []),
    );
  observed(project).set(key, schema);
  return schema;
}
