import type { Body, Expression, Path } from "../../hcl/ast";
import { keyOf, literalValue } from "../../hcl/literal";
import { attributeOf, blocksOf } from "../../hcl/path";
import { rivalsOf } from "../../schema/rules/relations";
import type { CtyType } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { childSchemaOf } from "../../terraform/language/nested";
import type { ArgumentSchema, BodySchema } from "../../terraform/language/types";

/** An argument that could take a reference. */
export interface Slot {
  readonly path: Path;
  readonly name: string;
  /** The nested blocks around it, outermost first. */
  readonly parents: readonly string[];
  readonly argument: ArgumentSchema;
  readonly isList: boolean;
  /** A reference would go under a new key. */
  readonly isMap: boolean;
  readonly value: Expression | undefined;
  /** `collection`: a written-out list. `expression`: a reference or other expression, which would be lost. */
  readonly state: "empty" | "collection" | "literal" | "expression";
  /** How many of the blocks around it would have to be added. */
  readonly missingBlocks: number;
  /** It would start a further block beside those of its type that are there. */
  readonly repeats: boolean;
  /** The block looks unfinished without it: it is required, written empty, or set in the blocks beside its own. */
  readonly isMissing: boolean;
}

/** Schemas nest 14 deep and share their blocks, so blocks that aren't written are only sampled. */
const MAX_MISSING_BLOCKS = 3;
const MAX_BODIES = 120;

interface BodyLocation extends Pick<Slot, "path" | "parents" | "missingBlocks" | "repeats"> {
  readonly schema: BodySchema;
  readonly body: Body | undefined;
  /** The bodies of all the written blocks of its type. */
  readonly siblings: readonly Body[];
}

export const slotsOf = memoize((schema: BodySchema) =>
  memoize((body: Body): readonly Slot[] => {
    const locations: BodyLocation[] = [
      { schema, body, siblings: [], path: [], parents: [], missingBlocks: 0, repeats: false },
    ];
    for (const location of locations)
      locations.push(...childrenOf(location).filter((child) => child.body ?? locations.length < MAX_BODIES));
    return locations.flatMap(slotsAt);
  }),
);

function childrenOf(location: BodyLocation): BodyLocation[] {
  const { schema, body } = location;
  return [...schema.blocks.keys(), ...schema.attributes.keys()].flatMap((type) => {
    const child = childSchemaOf(schema, type);
    const readOnly = schema.attributes.has(type) && !isSettable(schema.attributes.get(type));
    if (!child || child.meta || readOnly || type === "timeouts" || (body && attributeOf(body, type)))
      return [];
    const written = body ? blocksOf(body, type) : [];
    const inside = {
      ...location,
      siblings: written.map((block) => block.body),
      schema: child.block,
      parents: [...location.parents, type],
    };
    const locations = written.map((block, index): BodyLocation => {
      const content = block.type === "dynamic" ? blocksOf(block.body, "content")[0] : undefined;
      return {
        ...inside,
        body: (content ?? block).body,
        path: [...location.path, type, index, ...(content ? ["content", 0] : [])],
      };
    });
    if (written.length >= child.maxItems || location.missingBlocks >= MAX_MISSING_BLOCKS) return locations;
    return [
      ...locations,
      {
        ...inside,
        body: undefined,
        path: [...location.path, type, written.length],
        missingBlocks: location.missingBlocks + 1,
        repeats: location.repeats || written.length > 0,
      },
    ];
  });
}

export function isSettable(argument: ArgumentSchema | undefined): boolean {
  return argument?.required === true || argument?.optional === true;
}

type SlotLocation = Omit<BodyLocation, "schema" | "body" | "siblings">;

function isSet(body: Body, member: string): boolean {
  return attributeOf(body, member) !== undefined || blocksOf(body, member).length > 0;
}

/** Whether an argument is one of several of which one must be set, and none is. */
function isUnmadeChoice({ relations = [] }: BodySchema, body: Body, name: string): boolean {
  return relations.some(
    (relation) =>
      "members" in relation &&
      relation.members.includes(name) &&
      !relation.members.some((member) => isSet(body, member)),
  );
}

function slotsAt({ schema, body, siblings, path, ...around }: BodyLocation): Slot[] {
  const isExpected = (name: string): boolean =>
    body !== undefined &&
    (isUnmadeChoice(schema, body, name) ||
      2 * siblings.filter((other) => attributeOf(other, name)).length >= Math.max(1, siblings.length));
  return [...schema.attributes].flatMap(([name, argument]) => {
    // A resource's `id` is marked optional, and can't be set.
    if (
      !isSettable(argument) ||
      argument.meta ||
      argument.syntax ||
      (name === "id" && path.length === 0 && argument.computed)
    )
      return [];
    const value = body && attributeOf(body, name)?.value;
    if (body && !value && rivalsOf(schema.relations ?? [], name).some((rival) => isSet(body, rival)))
      return [];
    if (argument.nested?.nesting === "single")
      return memberSlots(argument.nested.block, value, {
        ...around,
        path: [...path, name],
        parents: [...around.parents, name],
      });
    return slotFor(name, isExpected(name) ? { ...argument, required: true } : argument, value, {
      ...around,
      path,
    });
  });
}

function memberSlots(schema: BodySchema, object: Expression | undefined, around: SlotLocation): Slot[] {
  if (object && object.kind !== "object") return [];
  const place = { ...around, missingBlocks: around.missingBlocks + (object ? 0 : 1) };
  return [...schema.attributes].flatMap(([name, member]) =>
    isSettable(member)
      ? slotFor(name, member, object?.items.find((item) => keyOf(item) === name)?.value, place)
      : [],
  );
}

function slotFor(
  name: string,
  argument: ArgumentSchema,
  value: Expression | undefined,
  around: SlotLocation,
): Slot[] {
  const isMap = typeof argument.type !== "string" && argument.type[0] === "map";
  const element = isMap ? argument.type[1] : elementOf(argument.type);
  if (typeof element !== "string") return [];
  const isList = !isMap && (element !== argument.type || (element === "dynamic" && value?.kind === "tuple"));
  const state = isMap && value?.kind === "object" ? "collection" : stateOf(value, isList);
  const isBare = (value?.kind === "tuple" || value?.kind === "object") && value.items.length === 0;
  const isMissing =
    around.missingBlocks === 0 &&
    (isBare || (state === "empty" && (argument.required === true || value !== undefined)));
  return [
    { ...around, path: [...around.path, name], name, argument, isList, isMap, value, state, isMissing },
  ];
}

export function elementOf(type: CtyType): CtyType {
  return typeof type !== "string" && (type[0] === "list" || type[0] === "set") ? type[1] : type;
}

function stateOf(value: Expression | undefined, isList: boolean): Slot["state"] {
  if (value === undefined || value.kind === "null" || literalValue(value) === "") return "empty";
  if (isList && value.kind === "tuple") return "collection";
  return literalValue(value) === undefined ? "expression" : "literal";
}
