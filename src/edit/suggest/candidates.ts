import type { Path } from "../../hcl/ast";
import { valueAt } from "../../hcl/path";
import { expression } from "../../hcl/print";
import { storedIndex } from "../../schema/store";
import type { ArgumentSchema } from "../../terraform/language/types";
import { chooseProvider } from "../../terraform/providers/choice";
import { providerNameOf, requirementsOf } from "../../terraform/providers/requirements";
import type { Block } from "../../terraform/types";
import { addBlock, type NewBlock } from "../operations/add-block";
import { finishWith, sequence } from "../operations/apply";
import { appendItem, setArgument } from "../operations/arguments";
import { schemaAtPath } from "../operations/nested-blocks";
import { findBlock } from "../operations/rewrite";
import { type BlockTarget, type EditContext, type Operation, refuse } from "../operations/types";
import { dependentsOf } from "./dependents";
import { bestMatch, type Match, type ArgumentInfo } from "./match";
import { allInstances, isRepeated, oneInstance } from "./reference-code";
import { givesList, targetInfoOf, typeInfo } from "./target-info";
import { elementOf } from "./slots";

/** A value for a field that refers to something in the module. */
export interface Candidate {
  readonly target: Block;
  /** The field's whole value: for a list field, a list. */
  readonly code: string;
  /** From 0 to 1. From 0.45 on, it is what the field is for. */
  readonly score: number;
}

export type NewResource = Extract<NewBlock, { type: string; kind: "resource" | "data" | "ephemeral" }>;

const ANYTHING: ArgumentSchema = { type: "dynamic" };

function wantedAt(context: EditContext, holder: Block, path: Path): ArgumentInfo {
  const schema = schemaAtPath(context, holder, path);
  const names = path.filter((step) => typeof step === "string").filter((name) => name !== "content");
  const name = names.length === 1 && names[0] === "value" ? holder.name : (names.at(-1) ?? "");
  return {
    name,
    parents: names.slice(0, -1),
    argument: schema?.kind === "value" ? schema.argument : ANYTHING,
  };
}

function listOf(holder: Block, target: Block, attribute: string): string {
  return isRepeated(target) && attribute !== ""
    ? allInstances(target, attribute)
    : `[${oneInstance(holder, target, attribute)}]`;
}

/** The best reference to each block that a field could refer to without a cycle, best first. */
export function candidatesFor(context: EditContext, holder: Block, path: Path): Candidate[] {
  const wanted = wantedAt(context, holder, path);
  const wantsList = elementOf(wanted.argument.type) !== wanted.argument.type;
  const dependents = dependentsOf(context.module)(holder);
  const matches = new Map<string, Match | undefined>();
  const candidates = [...context.module.byAddress.values()].flatMap((target) => {
    const info = dependents.has(target.address) ? undefined : targetInfoOf(context, target);
    if (!info) return [];
    // A large module has many blocks of few types, and a type's match is the same for all of them.
    const key = info.type === "" ? target.address : `${target.kind} ${info.type}`;
    if (!matches.has(key)) matches.set(key, bestMatch(holder.type, wanted, info));
    const { attribute, strength } = matches.get(key) ?? {
      attribute: info.attributes.has("id") ? "id" : "",
      strength: 0,
    };
    const needsList = wantsList && !givesList(target, info, attribute);
    return [{ target, code: (needsList ? listOf : oneInstance)(holder, target, attribute), score: strength }];
  });
  return candidates.sort((a, b) => b.score - a.score);
}

/** The resource types that a field is meant to refer to, for "create new…", best first. */
export function typesToCreate(context: EditContext, holder: Block, path: Path): NewResource[] {
  const { project, module, schemas } = context;
  const { catalog } = schemas;
  const wanted = wantedAt(context, holder, path);
  const own = providerNameOf(module, holder);
  const ranked = (own === undefined ? [...requirementsOf(module).keys()] : [own]).flatMap((name) => {
    const pack = catalog && chooseProvider(project, module, name, catalog).pack;
    return [...((pack && storedIndex(schemas, pack)?.types.resource) ?? [])].flatMap((type) => {
      const strength = bestMatch(holder.type, wanted, typeInfo(type))?.strength ?? 0;
      // `stack_id` of an OpsWorks instance means an OpsWorks stack.
      const sameServiceBonus = type.split("_")[1] === holder.type.split("_")[1] ? 0.15 : 0;
      const spec = { kind: "resource" as const, type, pack };
      return strength < 0.6 ? [] : [{ spec, score: strength + sameServiceBonus - type.length / 1000 }];
    });
  });
  ranked.sort((a, b) => b.score - a.score);
  return ranked
    .filter(({ score }) => score > (ranked[0]?.score ?? 0) - 0.1)
    .slice(0, 3)
    .map(({ spec }) => spec);
}

/** Writes a candidate's code in a field. A reference for a list joins the items that are there. */
export function referAt(holder: BlockTarget, path: Path, code: string): Operation {
  return (context) => {
    const block = findBlock(context, holder);
    if (block.kind === "refusal") return block;
    const item = valueAt(block.body, path)?.kind === "tuple" ? /^\[(.+)\]$/.exec(code)?.[1] : undefined;
    const write = item === undefined ? setArgument : appendItem;
    return write(block.id, path, expression(item ?? code))(context);
  };
}

/** Adds a resource and refers to it from a field. The holder stays selected. */
export function createAndRefer(holder: BlockTarget, path: Path, spec: NewResource): Operation {
  return sequence(`Add ${spec.type}`, addBlock(spec), (context, [address = ""]) => {
    const block = findBlock(context, holder);
    if (block.kind === "refusal") return block;
    const candidate = candidatesFor(context, block, path).find(({ target }) => target.address === address);
    if (!candidate) return refuse(`${address} can't be referred to from here.`);
    const write = referAt(block.id, path, candidate.code);
    return sequence("", write, finishWith({ select: [block.address] }))(context);
  });
}
