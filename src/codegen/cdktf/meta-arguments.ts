import type { Expression } from "../../hcl/ast";
import { unwrap } from "../../hcl/walk";
import { type Argument, argumentOf, type BodyEntry, type Nested, nestedOf, textOf, without } from "./entries";
import { bodyOverrides, groupOverrides } from "./json-body";
import { resolveReference } from "./references";
import { attachedComments } from "./comments";
import { ANY, BOOLEAN, libraryStruct, NUMBER, type Shape, STRING, STRINGS, type Struct } from "./shapes";
import { bareName } from "./special-values";
import type { ExpressionContext } from "./stack";
import { construct, type Element, invoke, library, object, string, type TsNode } from "./syntax";
import { convert } from "./tokens";
import { joinBodies, overridesOnly, propertyOnly, type TypedBody, typedBody, under } from "./typed-body";
import { inferredValue } from "./values";

export const CONDITIONS: Shape = {
  kind: "list",
  of: libraryStruct(["condition!", ANY], ["error_message!", STRING]),
};

const LIFECYCLE = libraryStruct(
  ["create_before_destroy prevent_destroy", BOOLEAN],
  ["ignore_changes", ANY],
  ["replace_triggered_by", STRINGS],
  ["precondition postcondition", CONDITIONS],
);

const COMMON = libraryStruct(["count", NUMBER], ["lifecycle", LIFECYCLE]);

const CONNECTIONS: ReadonlyMap<string, Struct> = new Map(
  Object.entries({
    ssh: `private_key certificate agent agent_identity host_key bastion_host bastion_host_key bastion_user
      bastion_password bastion_private_key bastion_certificate`,
    winrm: "cacert",
  }).map(([type, own]) => [
    type,
    libraryStruct([`type host! user password timeout script_path ${own}`, STRING], ["port", NUMBER]),
  ]),
);

const PROVISIONERS: ReadonlyMap<string, Struct> = new Map([
  ["file", libraryStruct(["destination! source content", STRING])],
  [
    "local-exec",
    libraryStruct(
      ["command! working_dir when", STRING],
      ["interpreter", STRINGS],
      ["environment", { kind: "map", of: STRING }],
    ),
  ],
  ["remote-exec", libraryStruct(["script", STRING], ["inline scripts", STRINGS])],
]);

export const META_NAMES = [
  "count",
  "for_each",
  "provider",
  "depends_on",
  "lifecycle",
  "connection",
  "provisioner",
];

export function isRepeated(entries: readonly BodyEntry[]): boolean {
  return entries.some((entry) => entry.name === "count" || entry.name === "for_each");
}

/** The construct of a provider configuration, such as `aws.west`. */
export function providerConstruct(expression: Expression, context: ExpressionContext): TsNode | undefined {
  const address = `provider.${bareName(expression, context)}`;
  return context.stack.declared.has(address) ? construct(address) : undefined;
}

/** The property `key` if there is a `value` for it, and else the argument as an override. */
export function propertyOr(
  argument: Argument | undefined,
  key: string,
  value: (argument: Argument) => TsNode | undefined,
): TypedBody {
  if (!argument) return overridesOnly([]);
  const code = value(argument);
  return code
    ? propertyOnly(key, { ...argument.annotations, value: code })
    : overridesOnly(groupOverrides(argument));
}

export function dependencies(entries: readonly BodyEntry[]): TypedBody {
  return propertyOr(argumentOf(entries, "depends_on"), "dependsOn", ({ value, context }) => {
    if (value.kind !== "tuple") return undefined;
    const comments = attachedComments(context.source, value, value.items);
    const items = value.items.flatMap((item, index): Element[] => {
      const found = resolveReference(item, context);
      return found?.steps.length === 0 ? [{ ...comments[index], value: construct(found.address) }] : [];
    });
    return items.length === value.items.length ? { kind: "array", items } : undefined;
  });
}

/** `fromList` adds `toset`, so it stands only for that call. `fromMap` passes on whatever it is given. */
function iterator({ value, context }: Argument): TsNode {
  const expression = unwrap(value);
  const typed = inferredValue(expression, ANY, context);
  const [list] =
    expression.kind === "call" && expression.name === "toset" && typed.code.kind === "call"
      ? typed.code.args
      : [];
  const isList =
    list?.kind === "array"
      ? list.items.every((item) => item.value.kind === "string")
      : list?.kind === "member" && /^(?:value|expression)$/.test(list.name);
  if (list && isList) return invoke(library("TerraformIterator"), "fromList", list);
  return invoke(
    library("TerraformIterator"),
    "fromMap",
    typed.code.kind === "object" ? typed.code : convert(typed, "resolvable"),
  );
}

export function forEach(entries: readonly BodyEntry[]): TypedBody {
  // The library refuses to synthesize with both, which is for Terraform to say.
  return propertyOr(argumentOf(entries, "for_each"), "forEach", (argument) =>
    argumentOf(entries, "count") ? undefined : iterator(argument),
  );
}

/** The meta-arguments that read best before a resource's own. */
export function leadingMeta(entries: readonly BodyEntry[]): TypedBody {
  return joinBodies(
    typedBody(
      entries.filter((entry) => entry.name === "count"),
      COMMON.members(),
    ),
    forEach(entries),
    propertyOr(argumentOf(entries, "provider"), "provider", ({ value, context }) =>
      providerConstruct(value, context),
    ),
  );
}

export function trailingMeta(entries: readonly BodyEntry[]): TypedBody {
  return joinBodies(
    connection(nestedOf(entries, "connection"), "ssh"),
    provisioners(nestedOf(entries, "provisioner")),
    typedBody(
      entries.filter((entry) => entry.name === "lifecycle"),
      COMMON.members(),
    ),
    dependencies(entries),
  );
}

/** A provisioner's connection inherits what it leaves out, so it has no `defaultType`. */
function connection(blocks: readonly Nested[], defaultType?: string): TypedBody {
  const [block, second] = blocks;
  const type = block && argumentOf(block.entries, "type") ? textOf(block.entries, "type") : defaultType;
  const struct = CONNECTIONS.get(type ?? "");
  if (!block || second || !type || !struct || !argumentOf(block.entries, "host"))
    return overridesOnly(bodyOverrides(blocks));
  const { properties, overrides } = typedBody(without(block.entries, "type"), struct.members());
  const value = object([{ key: "type", value: string(type) }, ...properties]);
  return {
    properties: [{ ...block.annotations, key: "connection", value }],
    overrides: under(["connection"], overrides),
  };
}

function provisioners(blocks: readonly Nested[]): TypedBody {
  const typed = blocks.flatMap((block, index) => {
    const [type = ""] = block.labels;
    const struct = PROVISIONERS.get(type);
    if (!struct) return [];
    const connections = type === "local-exec" ? [] : nestedOf(block.entries, "connection");
    const own = block.entries.filter((entry) => !connections.some((each) => each === entry));
    const { properties, overrides } = joinBodies(typedBody(own, struct.members()), connection(connections));
    const value = object([{ key: "type", value: string(type) }, ...properties]);
    return [
      {
        item: { ...block.annotations, value },
        overrides: under(["provisioner", String(index), type], overrides),
      },
    ];
  });
  if (typed.length === 0 || typed.length < blocks.length) return overridesOnly(bodyOverrides(blocks));
  const value: TsNode = { kind: "array", items: typed.map(({ item }) => item) };
  return {
    properties: [{ key: "provisioners", value }],
    overrides: typed.flatMap(({ overrides }) => overrides),
  };
}
