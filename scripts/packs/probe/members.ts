import { decodeTable } from "../../../src/schema/pack/decode";
import { encodeTable, memberPath } from "../../../src/schema/pack/encode";
import type { RawType } from "../../../src/schema/raw";
import type {
  AttributeSchema,
  BlockSchema,
  CtyType,
  SchemaKind,
  TypeSchema,
} from "../../../src/schema/types";

/** An argument or nested block that can be set. The type's own body is the member with the path `""`. */
export interface Member {
  readonly type: ProbedType;
  readonly name: string;
  readonly path: string;
  readonly parent: Member | undefined;
  readonly attribute: AttributeSchema | undefined;
  /** Present for a block, and for an attribute with members. */
  readonly body: BlockSchema | undefined;
  readonly required: boolean;
  /** A message about it may not point at its line: it lies in a set or an object, or deep down. */
  readonly unlocated: boolean;
  readonly children: Member[];
}

export interface ProbedType {
  readonly kind: SchemaKind;
  readonly name: string;
  /** Only the members nearest to its top are listed. */
  readonly isHuge: boolean;
  /** By path, parents first. */
  readonly members: Map<string, Member>;
}

// A few types nest thousands of members, and each probe of them costs the provider 100 times as much.
const MOST_MEMBERS = 1000;
const MEMBERS_OF_HUGE_TYPES = 100;

function childrenOf(parent: Member, body: BlockSchema): Member[] {
  const inSet = parent.parent?.body?.blocks.get(parent.name)?.nesting === "set";
  // From the third level of blocks, the older SDK may give a message the path of a sibling.
  const isDeep = selfAndAncestors(parent).length >= 3;
  const unlocated = parent.unlocated || inSet || isDeep || parent.attribute !== undefined;
  const child = (name: string, rest: Pick<Member, "attribute" | "body" | "required">): Member => {
    return {
      type: parent.type,
      name,
      path: memberPath(parent.path, name),
      parent,
      unlocated,
      children: [],
      ...rest,
    };
  };
  const attributes = [...body.attributes]
    .filter(([, attribute]) => attribute.required || attribute.optional)
    .map(([name, attribute]) =>
      child(name, { attribute, body: attribute.nested?.block, required: attribute.required === true }),
    );
  const blocks = [...body.blocks].map(([name, nested]) =>
    child(name, { attribute: undefined, body: nested.block, required: nested.minItems > 0 }),
  );
  return [...attributes, ...blocks];
}

/** Walks breadth first, and stops opening blocks once there are `limit` members. */
function walk({ kind, name }: Pick<RawType, "kind" | "name">, body: BlockSchema, limit: number): ProbedType {
  const type: ProbedType = { kind, name, isHuge: limit === MEMBERS_OF_HUGE_TYPES, members: new Map() };
  const root = {
    name: "",
    path: "",
    parent: undefined,
    attribute: undefined,
    required: true,
    unlocated: false,
  };
  type.members.set("", { ...root, type, body, children: [] });
  for (const member of type.members.values()) {
    if (!member.body || type.members.size >= limit) continue;
    member.children.push(...childrenOf(member, member.body));
    for (const child of member.children) type.members.set(child.path, child);
  }
  return type;
}

export function wholeType(raw: RawType): ProbedType {
  return walk(raw, decodeTable(encodeTable(raw.block)), Infinity);
}

/** The members of a type in a finished pack, as far down as any has rules. */
export function typeWithRules(type: TypeSchema): ProbedType {
  return walk(type, type.block, MOST_MEMBERS);
}

/** The members that rules are learned for. */
export function probedType(raw: RawType): ProbedType {
  const body = decodeTable(encodeTable(raw.block));
  const type = walk(raw, body, MOST_MEMBERS);
  return type.members.size < MOST_MEMBERS ? type : walk(raw, body, MEMBERS_OF_HUGE_TYPES);
}

export function typeKey({ kind, name }: Pick<ProbedType, "kind" | "name">): string {
  return `${kind}.${name}`;
}

/** The member, then its parents, without the root. */
export function selfAndAncestors(member: Member): Member[] {
  return member.parent ? [member, ...selfAndAncestors(member.parent)] : [];
}

function elementType(type: CtyType): CtyType {
  return typeof type !== "string" && type[0] !== "object" && type[0] !== "tuple" ? type[1] : type;
}

/** For a string or number, or a collection of them: which. Only these have value rules. */
export function primitiveOf({ attribute }: Member): "string" | "number" | undefined {
  const type = attribute && elementType(attribute.type);
  return type === "string" || type === "number" ? type : undefined;
}
