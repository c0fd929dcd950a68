// Variables, locals and outputs.
import type { Body, Expression } from "../../hcl/ast";
import { attributeOf } from "../../hcl/path";
import { evaluate } from "../../terraform/eval/evaluate";
import { parseTypeConstraint } from "../../terraform/language/type-constraint";
import { layersOf } from "../../terraform/overrides";
import { tryConvert } from "../../terraform/values/convert";
import { Mismatch } from "../../terraform/values/fault";
import { keyOf, typeOf } from "../../terraform/values/value";
import type { Block } from "../../terraform/types";
import { argumentOf, type BodyEntry, blockEntries, without } from "./entries";
import { CONDITIONS, propertyOr } from "./meta-arguments";
import { ANY, BOOLEAN, libraryStruct, STRING } from "./shapes";
import { bareName, constantValue, jsonValue } from "./special-values";
import { type Stack, UnsupportedError } from "./stack";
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

/**
 * Terraform converts a default to the type in force after each file. So a type that an override replaces can still
 * shape the value: `[1]` as `list(string)` and then as `any` is a list of strings.
 */
function dependsOnReplacedType(block: Block, { module }: Stack): boolean {
  const layers = layersOf(module, block).map(({ body }) => body);
  const last = layers.findLastIndex((body) => attributeOf(body, "default"));
  const [written] = layers.slice(last).flatMap((body) => attributeOf(body, "default") ?? []);
  const typeAfter = (bodies: readonly Body[]): Expression | undefined =>
    bodies.flatMap((body) => attributeOf(body, "type")?.value ?? []).at(-1);
  const types = [...new Set(layers.map((_, index) => typeAfter(layers.slice(0, index + 1))).slice(last))];
  if (!written || types.length < 2) return false;
  const convertedBy = (chain: readonly (Expression | undefined)[]): string => {
    let { value } = evaluate(written.value);
    for (const type of chain) {
      const result = tryConvert(value, type ? parseTypeConstraint(type).type : "dynamic");
      if (result instanceof Mismatch) return "invalid";
      value = result;
    }
    return JSON.stringify([typeOf(value), keyOf(value)]);
  };
  return convertedBy(types) !== convertedBy(types.slice(-1));
}

export function variableStatements(block: Block, stack: Stack): Statement[] {
  if (dependsOnReplacedType(block, stack))
    throw new UnsupportedError("its default is converted by a type that an override file replaces");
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
