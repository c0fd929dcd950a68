// Variables, locals and outputs.
import type { Block } from "../../terraform/types";
import { argumentOf, type BodyEntry, blockEntries, without } from "./entries";
import { CONDITIONS, propertyOr } from "./meta-arguments";
import { ANY, BOOLEAN, libraryStruct, STRING } from "./shapes";
import { bareName, constantValue, jsonValue } from "./special-values";
import type { Stack } from "./stack";
import { contains, instantiate, library, NULL, type Statement, string, type TsNode } from "./syntax";
import { convert, isSnakeCase, NULL_TOKEN } from "./tokens";
import { constructStatements, joinBodies, typedBody } from "./typed-body";

const VARIABLE = libraryStruct(
  ["type description", STRING],
  ["sensitive nullable", BOOLEAN],
  ["validation", CONDITIONS],
);

const OUTPUT = libraryStruct(["value!", ANY], ["description", STRING], ["sensitive", BOOLEAN]);

/** The library walks defaults and outputs, tripping over `null` and some keys. It leaves a token alone. */
function asTokenIfUnsafe(value: TsNode, isSafeKey: (key: string) => boolean): TsNode {
  if (value === NULL) return NULL_TOKEN.code;
  const isUnsafe = (code: TsNode): boolean =>
    code === NULL || (code.kind === "object" && !code.items.every(({ key }) => isSafeKey(key)));
  return "items" in value && contains(value, isUnsafe)
    ? convert({ code: value, type: undefined }, "resolvable")
    : value;
}

function hasExactType(entries: readonly BodyEntry[]): boolean {
  const type = argumentOf(entries, "type");
  return type !== undefined && !/\bany\b|^(?:list|map)$/.test(bareName(type.value, type.context));
}

export function variableStatements(block: Block, stack: Stack): Statement[] {
  const entries = blockEntries(block, stack);
  const body = joinBodies(
    typedBody(without(entries, "default", "validation"), VARIABLE.members()),
    propertyOr(argumentOf(entries, "default"), "default", ({ value, context }) =>
      asTokenIfUnsafe(constantValue(value, context, hasExactType(entries)), isSnakeCase),
    ),
    typedBody(
      entries.filter((entry) => entry.name === "validation"),
      VARIABLE.members(),
    ),
  );
  stack.declared.set(block.address, { kind: "variable" });
  return constructStatements(library("TerraformVariable"), block.address, body);
}

export function outputStatements(block: Block, stack: Stack): Statement[] {
  const body = typedBody(blockEntries(block, stack), OUTPUT.members());
  const properties = body.properties.map((property) => ({
    ...property,
    value: asTokenIfUnsafe(property.value, (key) => key !== "fqn"),
  }));
  return constructStatements(library("TerraformOutput"), block.address, { ...body, properties });
}

export function localStatements(block: Block, stack: Stack): Statement[] {
  const argument = argumentOf(blockEntries(block, stack), "value");
  const value = instantiate(
    library("TerraformLocal"),
    string(block.address),
    argument ? jsonValue(argument) : NULL,
  );
  stack.declared.set(block.address, { kind: "local" });
  return [{ declares: block.address, value, plain: argument?.annotations.plain }];
}
