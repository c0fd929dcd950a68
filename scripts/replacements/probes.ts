/**
 * A probe asks about all the members of some blocks at once. Each has a value in the state and is unknown in the
 * configuration, which passes any validation, so the plan's `replace_paths` names every one that forces a replacement.
 */
import { usesOlderSdk } from "../../src/schema/replacement";
import type { BlockSchema, Nesting, TypeSchema } from "../../src/schema/types";
import type { Json, JsonObject, Probe } from "./offline-plan";
import { innerOf, isSettable, sampleValue, stored, type Variant } from "./sample-values";

/** A block by the names that lead to it. The resource itself has none. */
export interface Place {
  readonly names: readonly string[];
  readonly block: BlockSchema;
}

export interface BlockProbe extends Probe {
  readonly schema: TypeSchema;
  readonly asks: "replacement" | "defaults";
  readonly places: readonly Place[];
  readonly variant: Variant;
}

const UNKNOWN = "local.unknown";

/** Set by the provider or by Terraform, though the schema lets them be written. */
function isProbed(name: string, isTop: boolean): boolean {
  return !isTop || !["id", "tags_all", "timeouts"].includes(name);
}

export function membersOf({ block, names }: Place): string[] {
  const attributes = [...block.attributes].flatMap(([name, attribute]) =>
    isSettable(attribute) ? name : [],
  );
  return [...attributes, ...block.blocks.keys()].filter((name) => isProbed(name, names.length === 0));
}

/** The blocks of a type, level by level, as far as the limits allow. */
export function levelsOf({ block }: TypeSchema, maxDepth: number, maxBlocks: number): Place[][] {
  const levels: Place[][] = [[{ names: [], block }]];
  for (let room = maxBlocks; levels.length <= maxDepth; ) {
    const next = (levels.at(-1) ?? []).flatMap((place) =>
      membersOf(place).flatMap((name) => {
        const inner = innerOf(place.block, name);
        return inner && inner.nesting !== "map" ? { names: [...place.names, name], block: inner.block } : [];
      }),
    );
    room -= next.length;
    if (next.length === 0 || (room < 0 && levels.length > 1)) break;
    levels.push(next);
  }
  return levels;
}

function isSingle(nesting: Nesting): boolean {
  return nesting === "single" || nesting === "group";
}

/** The members that a block must have, beside those on the way to the places. */
export function requiredIn(
  block: BlockSchema,
  present: readonly string[],
  inherited: readonly (readonly string[])[],
): { names: Set<string>; choices: string[][] } {
  const names = new Set([
    ...present,
    ...[...block.attributes].flatMap(([name, { required }]) => (required ? name : [])),
    ...[...block.blocks].flatMap(([name, { minItems }]) => (minItems > 0 ? name : [])),
  ]);
  const own = (block.relations ?? []).flatMap((relation) =>
    "members" in relation ? [relation.members] : [],
  );
  const choices = [...own, ...inherited].map((members) => [...members]);
  const first = (member: string): string => member.split(".")[0] ?? "";
  for (const members of choices) {
    const simple = members.find((member) => !member.includes("."));
    if (simple && !members.some((member) => names.has(first(member)))) names.add(simple);
  }
  return { names, choices };
}

/** The choices among the members of a nested block, as that block names them. */
function choicesWithin(choices: readonly (readonly string[])[], name: string): string[][] {
  return choices
    .filter((members) => members.every((member) => member.startsWith(`${name}.`)))
    .map((members) => members.map((member) => member.slice(name.length + 1)));
}

function bodyOf(
  place: Place,
  places: readonly Place[],
  everything: boolean,
  inherited: readonly string[][] = [],
): string {
  const { block, names } = place;
  const present = places.flatMap((each) => each.names[names.length] ?? []);
  const { names: required, choices } = requiredIn(block, present, inherited);
  const lines = membersOf(place).flatMap((name) => {
    if (!everything && !required.has(name)) return [];
    const inner = innerOf(block, name);
    const nested = block.attributes.get(name)?.nested;
    const asBlocks = block.blocks.has(name) || nested?.asBlocks;
    if (!inner || !present.includes(name)) {
      const content =
        inner && block.blocks.has(name) && bodyOf({ names: [...names, name], block: inner.block }, [], false);
      return content === undefined || content === false
        ? `${name} = ${UNKNOWN}`
        : `dynamic "${name}" {\nfor_each = ${UNKNOWN}\ncontent {\n${content}\n}\n}`;
    }
    const below = places.filter((each) => each.names[names.length] === name);
    const content = bodyOf(
      { names: [...names, name], block: inner.block },
      below,
      everything,
      choicesWithin(choices, name),
    );
    if (asBlocks) return `dynamic "${name}" {\nfor_each = var.one\ncontent {\n${content}\n}\n}`;
    return `${name} = ${isSingle(inner.nesting) ? `{\n${content}\n}` : `[{\n${content}\n}]`}`;
  });
  return lines.join("\n");
}

function stateOf({ block, names }: Place, places: readonly Place[], variant: Variant): JsonObject {
  const state: JsonObject = {};
  for (const [name, attribute] of block.attributes)
    state[name] = stored(attribute, name, variant, names.length === 0);
  for (const name of [...block.attributes.keys(), ...block.blocks.keys()]) {
    const inner = innerOf(block, name);
    if (!inner) continue;
    const below = places.filter((each) => each.names[names.length] === name);
    const bodies: Json[] =
      below.length > 0 ? [stateOf({ names: [...names, name], block: inner.block }, below, variant)] : [];
    state[name] = isSingle(inner.nesting) || inner.nesting === "map" ? (bodies[0] ?? null) : bodies;
  }
  return state;
}

/** A type made with the framework refuses a state with a made-up value for a computed enumeration. */
function withoutOutputs(state: JsonObject, schema: TypeSchema): JsonObject {
  const outputs = [...schema.block.attributes].filter(
    ([name, attribute]) => !isSettable(attribute) && !["id", "arn"].includes(name),
  );
  const id = schema.pack.source === "hashicorp/time" && { id: "2030-01-01T00:00:00Z" };
  return usesOlderSdk(schema)
    ? state
    : { ...state, ...Object.fromEntries(outputs.map(([name]) => [name, null])), ...id };
}

/**
 * A made-up state has no `id` where the provider allows none to be written. The older SDK then skips the checks that
 * compare old and new values, and shows only what always forces a replacement. With one, it makes those checks too.
 */
export function withId<Given extends Probe>(probe: Given): Given {
  return { ...probe, state: { ...probe.state, id: probe.state?.id ?? "example" } };
}

export function blockProbe(
  schema: TypeSchema,
  asks: BlockProbe["asks"],
  places: readonly Place[],
  variant: Variant = 0,
): BlockProbe {
  const top = { names: [], block: schema.block };
  const state = asks === "replacement" ? withoutOutputs(stateOf(top, places, variant), schema) : undefined;
  return {
    type: schema.name,
    body: bodyOf(top, places, asks === "replacement"),
    state,
    schema,
    asks,
    places,
    variant,
  };
}

/** An update of some arguments, to see which attributes it leaves unknown. Changes to all others are ignored. */
export function updateProbe(
  schema: TypeSchema,
  updated: readonly string[],
  ignored: readonly string[],
): Probe {
  const top = { names: [], block: schema.block };
  const { names } = requiredIn(schema.block, [], []);
  const extra = updated.filter((name) => !names.has(name)).map((name) => `${name} = ${UNKNOWN}`);
  const lifecycle = `lifecycle {\nignore_changes = [${ignored.join(", ")}]\n}`;
  return {
    type: schema.name,
    body: [bodyOf(top, [], false), ...extra, lifecycle].join("\n"),
    state: stateOf(top, [], 0),
  };
}

/** A body of known values: what is required, and the argument at a path with one of its two values. */
export function knownBody(
  place: Place,
  [next, ...rest]: readonly string[],
  variant: Variant,
  inherited: readonly string[][] = [],
): string {
  const { block, names } = place;
  const needed = (block.relations ?? []).flatMap((relation) =>
    relation.kind === "required-with" && relation.member === next
      ? relation.others.filter((other) => !other.includes("."))
      : [],
  );
  const { names: required, choices } = requiredIn(
    block,
    next === undefined ? [] : [next, ...needed],
    inherited,
  );
  const lines = [...required].map((name) => {
    const [inner, attribute] = [innerOf(block, name), block.attributes.get(name)];
    if (!inner) {
      const value = attribute ? sampleValue(attribute, name, name === next ? variant : 0) : null;
      return `${name} = [${JSON.stringify(value)}][var.one[0]]`;
    }
    const content = knownBody(
      { names: [...names, name], block: inner.block },
      name === next ? rest : [],
      variant,
      choicesWithin(choices, name),
    );
    if (!attribute || attribute.nested?.asBlocks)
      return `dynamic "${name}" {\nfor_each = var.one\ncontent {\n${content}\n}\n}`;
    return `${name} = ${isSingle(inner.nesting) ? `{\n${content}\n}` : `[{\n${content}\n}]`}`;
  });
  return lines.join("\n");
}

/** What a provider asks for only while it plans, so that no rule of the pack says so. */
const ALSO_REQUIRED: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  aws_lambda_function: { handler: '"example"', runtime: '"python3.12"' },
};

/** For a type that can't be planned with unknown values: one argument changes from one known value to another. */
export function argumentProbe(schema: TypeSchema, place: Place, name: string): Probe {
  const top = { names: [], block: schema.block };
  const state = withoutOutputs(stateOf(top, [place], 0), schema);
  const body = knownBody(top, [...place.names, name], 1);
  const more = Object.entries(ALSO_REQUIRED[schema.name] ?? {}).filter(
    ([each]) => !new RegExp(`^${each} =`, "m").test(body),
  );
  return { type: schema.name, body: [body, ...more.map((pair) => pair.join(" = "))].join("\n"), state };
}
