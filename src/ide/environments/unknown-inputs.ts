/** The inputs that the preview lacks or assumes, and what rests on each. */
import { ONLY_INSTANCE } from "../../terraform/preview/addresses";
import { contentsOf } from "../../terraform/preview/contents";
import { isSecret } from "../../terraform/preview/named-values";
import { followCalls } from "../../terraform/preview/read";
import { AttributeReader } from "../../terraform/preview/resources";
import type { ModuleInstance } from "../../terraform/preview/types";
import { ANY, type TypeConstraint } from "../../terraform/language/type-constraint";
import { variableOfLayers } from "../../terraform/language/variables";
import { memberTypes } from "../../terraform/language/member-types";
import type { Module } from "../../terraform/types";
import { deepMarks, hasSensitive } from "../../terraform/values/marks";
import { type Input, isKnown, isMapping, type Marks, type Value } from "../../terraform/values/value";

export interface UnknownInput {
  readonly name: string;
  /** In the order in which they are listed. `unused` is an assumption that nothing reads. */
  readonly status: "blocking" | "unknown" | "assumed" | "stand-in" | "unused";
  /** The resources whose number of instances rests on it. */
  readonly resources: number;
  /** The arguments whose values rest on it. */
  readonly values: number;
  readonly constraint: TypeConstraint;
  /** An assumption for it is never stored. */
  readonly isSensitive: boolean;
  readonly standIn: Value | undefined;
}

interface Uses {
  resources: number;
  values: number;
  decidesInstances: boolean;
  isMissing: boolean;
  /** It is the whole value of a sensitive argument. */
  feedsSecret: boolean;
}

const ORDER: readonly UnknownInput["status"][] = ["blocking", "unknown", "assumed", "stand-in", "unused"];

/** Where no declaration or schema says whether a value is sensitive, its name decides. */
const SECRET_NAME = /(password|secret|secret_string|token|(private|secret|access|api)_key(_pem)?)$/i;

function usesOfInputs(root: ModuleInstance, module: Module): Map<string, Uses> {
  const uses = new Map<string, Uses>();
  const usesIn = (all: readonly (Marks | undefined)[]): Set<Uses> => {
    const found = new Set<Uses>();
    const add = ({ kind, name }: Input, isMissing: boolean): void => {
      if (kind === "file") return;
      const entry = uses.get(name) ?? {
        resources: 0,
        values: 0,
        decidesInstances: false,
        isMissing,
        feedsSecret: false,
      };
      uses.set(name, entry);
      found.add(entry);
    };
    for (const marks of all) {
      for (const input of marks?.missing ?? []) add(input, true);
      for (const input of marks?.assumed ?? []) add(input, false);
    }
    return found;
  };
  const { instances, placeholders, unexpanded } = contentsOf(root);
  for (const { module: holder, block } of unexpanded)
    for (const entry of usesIn([holder.expansionOf(block.address).marks])) entry.decidesInstances = true;
  for (const { module: holder, block, arguments: written } of [...instances, ...placeholders]) {
    const expansions = [holder.expansionOf(block.address).marks];
    for (let { call } = holder; call; call = call.parent.call)
      expansions.push(call.parent.expansionOf(call.address).marks);
    for (const entry of usesIn(expansions)) {
      entry.decidesInstances = true;
      if (block.kind === "resource") entry.resources++;
    }
    for (const { value, schema } of written) {
      const found = usesIn([deepMarks(value)]);
      for (const entry of found) {
        entry.values++;
        entry.feedsSecret ||=
          found.size === 1 && schema?.sensitive === true && !(value.kind === "unknown" && value.pieces);
      }
    }
  }
  // A variable may feed only a provider, an output or a module that is not installed.
  for (const { kind, address } of module.byAddress.values())
    if (kind === "variable") usesIn([deepMarks(root.valueOf(address).value)]);
  return uses;
}

function declarationOf(
  root: ModuleInstance,
  name: string,
): Pick<UnknownInput, "constraint" | "isSensitive" | "standIn"> {
  const layers = name.startsWith("var.") ? root.layersAt(name) : [];
  if (layers[0]) {
    const { constraint } = variableOfLayers(layers[0], layers);
    return { constraint, isSensitive: isSecret(layers), standIn: undefined };
  }
  const [, path = "", address = "", attribute = ""] =
    /^((?:module\.[^.]+\.)*)(data\.[^.]+\.[^.]+)\.([^.]+)$/.exec(name) ?? [];
  const holder = followCalls(root, path.match(/module\.[^.]+/g)?.map((call) => ({ call })) ?? []);
  const [block] = (address && holder?.layersAt(address)) || [];
  const schema = block && holder?.context.schemaOf(holder.dir, block)?.block;
  if (!holder || !block || !schema)
    return { constraint: ANY, isSensitive: SECRET_NAME.test(name), standIn: undefined };
  const instance = new AttributeReader(holder, block).instance(ONLY_INSTANCE, 0, attribute);
  const value = isMapping(instance) ? instance.entries.get(attribute) : undefined;
  return {
    constraint: { type: memberTypes(schema).get(attribute) ?? "dynamic" },
    isSensitive: hasSensitive(instance),
    standIn: value && isKnown(value) ? value : undefined,
  };
}

/** Those that hold back the most come first. It reads the whole preview, so it is not for every keystroke. */
export function unknownInputsOf(
  root: ModuleInstance,
  module: Module,
  assumed: ReadonlySet<string>,
): UnknownInput[] {
  const uses = usesOfInputs(root, module);
  const statusOf = (name: string, use: Uses | undefined): UnknownInput["status"] => {
    if (assumed.has(name)) return use ? "assumed" : "unused";
    if (!use?.isMissing) return "stand-in";
    return use.decidesInstances ? "blocking" : "unknown";
  };
  const inputs = [...new Set([...uses.keys(), ...assumed])].map((name): UnknownInput => {
    const use = uses.get(name);
    const { constraint, isSensitive, standIn } = declarationOf(root, name);
    const status = statusOf(name, use);
    return {
      name,
      status,
      resources: use?.resources ?? 0,
      values: use?.values ?? 0,
      constraint,
      isSensitive: isSensitive || (use?.feedsSecret ?? false),
      standIn: status === "stand-in" ? standIn : undefined,
    };
  });
  return inputs.sort(
    (a, b) =>
      ORDER.indexOf(a.status) - ORDER.indexOf(b.status) ||
      b.resources - a.resources ||
      b.values - a.values ||
      (a.name < b.name ? -1 : 1),
  );
}
