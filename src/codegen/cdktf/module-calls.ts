import type { ObjectItem } from "../../hcl/ast";
import { isLocalSource } from "../../terraform/module-calls";
import type { Block } from "../../terraform/types";
import { type Argument, argumentOf, type BodyEntry, blockEntries, textOf, without } from "./entries";
import { bodyOverrides } from "./json-body";
import { dependencies, forEach, isRepeated, propertyOr, providerConstruct } from "./meta-arguments";
import { libraryStruct, STRING } from "./shapes";
import { asSetting, bareName, jsonValue } from "./special-values";
import type { ExpressionContext, Stack } from "./stack";
import { array, boolean, library, object, record, type Statement, string, type TsNode } from "./syntax";
import { constructStatements, joinBodies, overridesOnly, propertyOnly, typedBody } from "./typed-body";

const MODULE_SOURCE = libraryStruct(["source! version", STRING]);

/** The library works the key out from the provider, so the two must share a name. */
function passedProvider({ key, value }: ObjectItem, context: ExpressionContext): TsNode | undefined {
  const provider = providerConstruct(value, context);
  const [name, alias] = bareName(key, context).split(".");
  if (!provider || name !== bareName(value, context).split(".")[0]) return undefined;
  return alias === undefined ? provider : record({ provider, moduleAlias: string(alias) });
}

function passedProviders({ value, context }: Argument): TsNode | undefined {
  const providers =
    value.kind === "object" ? value.items.map((item) => passedProvider(item, context)) : undefined;
  return providers?.every((provider) => provider !== undefined) ? array(providers) : undefined;
}

function isInput(entry: BodyEntry): entry is Argument {
  return (
    entry.kind === "argument" &&
    entry.syntax === undefined &&
    entry.name !== "count" &&
    entry.name !== "for_each"
  );
}

export function moduleStatements(block: Block, stack: Stack): Statement[] {
  const entries = blockEntries(block, stack);
  const location = ["source", "version"].flatMap((name) => argumentOf(entries, name) ?? []).map(asSetting);
  const inputs = entries
    .filter(isInput)
    .map((input) => ({ ...input.annotations, key: input.name, value: jsonValue(input) }));
  const others = without(entries, "source", "version", "for_each", "providers", "depends_on").filter(
    (entry) => !isInput(entry),
  );
  const source = textOf(entries, "source");
  const local = source === undefined ? argumentOf(entries, "source") !== undefined : isLocalSource(source);
  const body = joinBodies(
    typedBody(location, MODULE_SOURCE.members()),
    // A local module is copied with the other files, under its own path. A computed source may be local too.
    ...(local ? [propertyOnly("skipAssetCreationFromLocalModules", { value: boolean(true) })] : []),
    forEach(entries),
    propertyOr(argumentOf(entries, "providers"), "providers", passedProviders),
    ...(inputs.length > 0 ? [propertyOnly("variables", { value: object(inputs) })] : []),
    dependencies(entries),
    overridesOnly(bodyOverrides(others)),
  );
  stack.declared.set(block.address, { kind: "module", repeated: isRepeated(entries) });
  return constructStatements(library("TerraformHclModule"), block.address, body);
}
