// The packages don't say which Terraform type a class stands for, and many are renamed: `aws_db_instance`
// is `rds.Instance`. So types are paired by how alike their members and their names are.
import type { BlockSchema, TypeSchema } from "../../src/schema/types";
import type { Declaration } from "./declarations";

/** What a name has in common in both spellings: `ebs_block_device` and `ebsBlockDevices`, `policy` and `policies`. */
export function stemOf(name: string): string {
  return name
    .replaceAll("_", "")
    .toLowerCase()
    .replace(/(?:ies|y|(?<=s|x|ch|sh)es|s+)$/, "")
    .replace(/[es]+$/, "");
}

export function memberNames(block: BlockSchema): string[] {
  return [...block.attributes.keys(), ...block.blocks.keys()];
}

/** Nearly every type has these, on one side or both. */
const UNTELLING = new Set(["id", "timeouts", "region", "tags", "tags_all"].map(stemOf));

interface Traits {
  readonly members: ReadonlySet<string>;
  readonly trigrams: ReadonlySet<string>;
}

function traitsOf(name: string, members: Iterable<string>): Traits {
  const letters = `^${name.replaceAll("_", "").toLowerCase()}$`;
  return {
    members: new Set([...members].map(stemOf).filter((stem) => !UNTELLING.has(stem))),
    trigrams: new Set(Array.from({ length: letters.length - 2 }, (_, i) => letters.slice(i, i + 3))),
  };
}

function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size);
}

const ownName = ({ name }: TypeSchema): string => name.slice(name.indexOf("_") + 1).replaceAll("_", "");
const fullName = ({ module, name }: Declaration): string => module + name.replace(/^get/, "").toLowerCase();

/** Below these, two types are taken for different ones, and the type stays without descriptions. */
const MIN_MEMBERS = 0.6;
const MIN_SCORE = 1.1;

function pairsOfKind(types: readonly TypeSchema[], declarations: readonly Declaration[]) {
  const byName = new Map(declarations.map((declaration) => [fullName(declaration), declaration]));
  const paired = new Map<TypeSchema, Declaration>();
  const traitsOfType = (type: TypeSchema): Traits => traitsOf(ownName(type), memberNames(type.block));
  const traitsOfClass = (each: Declaration): Traits => traitsOf(fullName(each), each.properties.keys());
  for (const type of types) {
    const same = byName.get(ownName(type));
    if (same && similarity(traitsOfType(type).members, traitsOfClass(same).members) >= MIN_MEMBERS)
      paired.set(type, same);
  }

  const taken = new Set(paired.values());
  const free = declarations
    .filter((each) => !taken.has(each))
    .map((each) => [each, traitsOfClass(each)] as const);
  const candidates = types
    .filter((type) => !paired.has(type))
    .flatMap((type) => {
      const own = traitsOfType(type);
      return free.flatMap(([declaration, other]) => {
        const members = similarity(own.members, other.members);
        const score = members < MIN_MEMBERS ? 0 : members + similarity(own.trigrams, other.trigrams);
        return score >= MIN_SCORE ? [{ type, declaration, score }] : [];
      });
    });
  for (const { type, declaration } of candidates.sort((a, b) => b.score - a.score)) {
    if (paired.has(type) || taken.has(declaration)) continue;
    paired.set(type, declaration);
    taken.add(declaration);
  }
  return paired;
}

/** Each declaration stands for at most one type. */
export function pairTypes(
  types: readonly TypeSchema[],
  declarations: readonly Declaration[],
): Map<TypeSchema, Declaration> {
  return new Map(
    (["resource", "data"] as const).flatMap((kind) => [
      ...pairsOfKind(
        types.filter((type) => type.kind === kind),
        declarations.filter((declaration) => declaration.kind === kind),
      ),
    ]),
  );
}
