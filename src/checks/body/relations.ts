import type { Path, Span } from "../../hcl/ast";
import { checkRelations, type Presence, type RelationFailure } from "../../schema/rules/relations";
import type { Relation } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import { headerSpan } from "../../terraform/locate";
import { isKnown } from "../../terraform/values/value";
import type { Finding } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";
import type { BodyCheck } from "../context/block-context";
import { nameSpan } from "../diagnostics/spelling";
import { argumentNamed, type BodyNode, isWhollyKnown } from "../context/decode";

interface Member {
  readonly presence: Presence;
  readonly path: Path;
  readonly span: Span;
  /** The block that holds it is written. The provider looks at no rule of a block that isn't. */
  readonly parentExists: boolean;
  readonly isBlock: boolean;
}

/** A step into a nested block goes into the first of its type. */
function memberAt(node: BodyNode, [name = "", ...rest]: readonly string[]): Member {
  const argument = argumentNamed(node, name);
  const children = node.children.filter((child) => child.name === name);
  const isBlock = node.schema.blocks.has(name) && rest.length === 0;
  const path = [...node.path, name, ...rest.flatMap((step) => [0, step])];
  const absent: Member = {
    presence: "unset",
    path,
    span: node.header,
    parentExists: rest.length === 0,
    isBlock,
  };
  if (argument) {
    const { value } = argument.result;
    const presence =
      value.kind === "null" ? "unset" : isKnown(value) && rest.length === 0 ? "set" : "unknown";
    return { ...absent, presence, path: argument.path, span: nameSpan(argument.attribute.start, name) };
  }
  if (children.some((child) => !child.instances)) return { ...absent, presence: "unknown" };
  const child = children.find(({ instances }) => instances?.length);
  const first = child?.instances?.[0];
  if (!child || !first) return absent;
  if (rest.length > 0) return memberAt(first, rest);
  const presence = children.every(isWhollyKnown) ? "set" : "unknown";
  return { ...absent, presence, path: child.path, span: headerSpan(child) };
}

function fixesFor({ kind, member, others }: RelationFailure, find: (name: string) => Member): FixSpec[] {
  const own = find(member);
  if (own.presence === "set" && kind !== "required-with") {
    return [{ kind: "remove", title: `Remove ${member}`, path: own.path }];
  }
  return (kind === "required-with" ? others : [member, ...others])
    .map(find)
    .filter(({ isBlock }) => isBlock)
    .slice(0, 3)
    .map(({ path }) => ({
      kind: "add-block",
      title: `Add ${path.at(-1)}`,
      parent: path.slice(0, -1),
      type: String(path.at(-1)),
    }));
}

/** A conflict is stored from one side, and belongs on both fields. */
const bothWays = memoize((relations: readonly Relation[]): Relation[] =>
  relations.flatMap((relation): Relation[] => {
    if (relation.kind !== "conflicts") return [relation];
    return [
      relation,
      ...relation.others.map((member) => ({ ...relation, member, others: [relation.member] })),
    ];
  }),
);

function firstStep(member: string): string {
  const dot = member.indexOf(".");
  return dot < 0 ? member : member.slice(0, dot);
}

/** Members that conflict, need each other, or of which one must be chosen. */
export const checkArgumentRelations: BodyCheck = (node, context) => {
  const { relations } = node.schema;
  if (!relations || (node.path.length === 0 && (context.block.override || context.setElsewhere.size > 0)))
    return [];
  const find = (member: string): Member => memberAt(node, member.split("."));
  // Most members of most relations are simply not written.
  const written = new Set([...node.arguments, ...node.children].map(({ name }) => name));
  const found = new Map<string, Presence>();
  const presence = (member: string): Presence => {
    if (!written.has(firstStep(member))) return "unset";
    const known = found.get(member) ?? find(member).presence;
    found.set(member, known);
    return known;
  };
  return checkRelations(bothWays(relations), presence).flatMap((failure): Finding[] => {
    const { kind, member, others, message } = failure;
    const shown = [member, ...others].map(find).find(({ parentExists }) => parentExists);
    if (!shown) return [];
    const conflict = shown.presence === "set" && kind !== "required-with";
    const summary = conflict ? "Conflicting arguments" : "Missing required argument";
    const { path, span } = shown;
    return [
      {
        stage: "provider",
        code: conflict ? "argument/conflicting" : "argument/missing",
        summary,
        detail: message,
        path,
        span,
        basis: "schema",
        fixes: fixesFor(failure, find),
      },
    ];
  });
};
