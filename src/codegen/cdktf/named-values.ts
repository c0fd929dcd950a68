// Variables, locals and outputs.
import type { Block } from "../../model/types";
import { argumentOf, blockEntries } from "./entries";
import { CONDITIONS } from "./meta-arguments";
import { ANY, BOOLEAN, libraryStruct, STRING, type Struct } from "./shapes";
import { jsonValue } from "./special-values";
import type { Stack } from "./stack";
import { constructStatements } from "./statements";
import { type Code, contains, instantiate, library, NULL, type Statement, string } from "./syntax";
import { convert, isSnakeCase, NULL_TOKEN } from "./tokens";
import { typedBody } from "./typed-body";

const VARIABLE = libraryStruct(
  ["type description", STRING],
  ["default", ANY],
  ["sensitive nullable", BOOLEAN],
  ["validation", CONDITIONS],
);

const OUTPUT = libraryStruct(["value!", ANY], ["description", STRING], ["sensitive", BOOLEAN]);

/** The library walks defaults and outputs, tripping over `null` and some keys. It leaves a token alone. */
function shielded(value: Code, isSafeKey: (key: string) => boolean): Code {
  if (value === NULL) return NULL_TOKEN.code;
  const trips = (code: Code): boolean =>
    code === NULL || (code.kind === "object" && !code.items.every(({ key }) => isSafeKey(key)));
  const walked = value.kind === "array" || value.kind === "object";
  return walked && contains(value, trips) ? convert({ code: value, type: undefined }, "resolvable") : value;
}

function statementsOf(
  block: Block,
  stack: Stack,
  type: string,
  struct: Struct,
  key: string,
  isSafeKey: (key: string) => boolean,
): Statement[] {
  const { properties, overrides } = typedBody(blockEntries(block, stack), struct.members());
  const safe = properties.map((property) =>
    property.key === key ? { ...property, value: shielded(property.value, isSafeKey) } : property,
  );
  return constructStatements(library(type), block.address, { properties: safe, overrides });
}

export function variableStatements(block: Block, stack: Stack): Statement[] {
  const statements = statementsOf(block, stack, "TerraformVariable", VARIABLE, "default", isSnakeCase);
  stack.declared.set(block.address, { kind: "variable" });
  return statements;
}

export function outputStatements(block: Block, stack: Stack): Statement[] {
  return statementsOf(block, stack, "TerraformOutput", OUTPUT, "value", (key) => key !== "fqn");
}

export function localStatements(block: Block, stack: Stack): Statement[] {
  const argument = argumentOf(blockEntries(block, stack), "value");
  const value = instantiate(
    library("TerraformLocal"),
    string(block.address),
    argument ? jsonValue(argument) : NULL,
  );
  stack.declared.set(block.address, { kind: "local" });
  return [{ declares: block.address, value, plain: argument?.notes.plain }];
}
