import type { Body, Path } from "../../hcl/ast";
import { linesOf } from "../../hcl/comments";
import { replace, type TextEdit } from "../../hcl/edit";
import { insertItem, removeItem, reordered, styleAt } from "../../hcl/edit-body";
import { appendTo, moveWithin, removeFrom } from "../../hcl/edit-collection";
import { indentAt } from "../../hcl/lines";
import { keyOf } from "../../hcl/literal";
import {
  attributeOf,
  blocksOf,
  followPath,
  type Place,
  pathText,
  resolvePath,
  valueAt,
} from "../../hcl/path";
import { type Code, printKey, quote } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { heredocOf } from "../../hcl/style";
import type { Block } from "../../terraform/types";
import { sequence } from "./apply";
import { addNestedBlock, schemaAtPath } from "./nested-blocks";
import { placeArgument } from "./placement";
import { type Editable, findBlock, rewrite } from "./rewrite";
import { type EditContext, type EditTarget, type Operation, type Refusal, refuse } from "./types";
import { asMember, checkCode, nestedIn, replaceValue } from "./values";

/**
 * Sets the value at a path. Nested blocks, lists and objects on the way are created, and an index
 * one past the end adds an item.
 */
export function setArgument(target: EditTarget, path: Path, value: Code): Operation {
  const label = `Set ${pathText(path)}`;
  return (context) => {
    const code = checkCode(value);
    if ("kind" in code) return code;
    const block = typeof target === "string" ? findBlock(context, target) : undefined;
    if (block?.kind === "refusal") return block;
    const missing = block && firstMissingBlock(context, block, path);
    if (!block || !missing)
      return rewrite(context, target, label, (editable) => valueEdits(editable, path, code));
    if ("kind" in missing) return missing;
    return sequence(
      label,
      addNestedBlock(block.id, missing.parent, missing.type),
      setArgument(block.id, path, code),
    )(context);
  };
}

/** Adds an item to the list at a path, which need not exist yet. */
export function appendItem(target: EditTarget, path: Path, value: Code): Operation {
  return (context) => {
    let length = 0;
    const probe = rewrite(context, target, "", ({ container }) => {
      const list = valueAt(container.body, path);
      if (list?.kind === "tuple") length = list.items.length;
      return [];
    });
    return probe.kind === "refusal" ? probe : setArgument(target, [...path, length], value)(context);
  };
}

/** Removes an argument, a nested block, a list's item or an object's key. Removing nothing is no error. */
export function removeAt(target: EditTarget, path: Path): Operation {
  return (context) =>
    rewrite(context, target, `Remove ${pathText(path)}`, ({ source, container, block }) => {
      const place = resolvePath(container.body, path);
      switch (place?.kind) {
        case "attribute":
          if (block?.kind === "local") return refuse("A local needs a value. Delete the local instead.");
          return removeItem(source, place.parent, place.attribute);
        case "block":
          return removeItem(source, place.parent, place.block);
        case "element":
          return removeFrom(source, place.parent, place.value);
        case "entry":
          return removeFrom(source, place.parent, place.entry);
        default:
          return [];
      }
    });
}

/** Reorders the nested blocks of one type, a list's items or an object's keys. `path` has no position. */
export function moveItem(target: EditTarget, path: Path, from: number, to: number): Operation {
  return (context) =>
    rewrite(context, target, `Reorder ${pathText(path)}`, ({ source, container }) => {
      const value = valueAt(container.body, path);
      const collection = value?.kind === "tuple" || value?.kind === "object" ? value : undefined;
      const parent = resolvePath(container.body, path.slice(0, -1));
      const blocks = parent && "body" in parent ? blocksOf(parent.body, String(path.at(-1))) : [];
      const { length } = collection?.items ?? blocks;
      if ([from, to].some((index) => index < 0 || index >= length))
        return refuse("It can't move any further.");
      if (collection) return moveWithin(source, collection, from, to);
      const lines = blocks.flatMap((block) => linesOf(source, block) ?? []);
      return reordered(lines.length === length ? lines : blocks, from, to).map(([slot, { start, end }]) =>
        replace(slot, source.text.slice(start, end)),
      );
    });
}

/** Renames an object's key, or an argument. */
export function renameKey(target: EditTarget, path: Path, name: string): Operation {
  return (context) =>
    rewrite(context, target, `Rename ${pathText(path)}`, ({ source, container, block }) => {
      const place = resolvePath(container.body, path);
      if (path.at(-1) === name) return [];
      if (place?.kind === "entry") {
        if (place.parent.items.some((item) => keyOf(item) === name))
          return refuse(`There is already a key "${name}".`);
        return [
          replace(place.entry.key, source.text[place.entry.start] === '"' ? quote(name) : printKey(name)),
        ];
      }
      if (place?.kind !== "attribute" || block?.kind === "local")
        return refuse(`${pathText(path)} can't be renamed.`);
      const { start } = place.attribute;
      return (
        whyNotArgument(place.parent, name) ?? [
          replace({ start, end: start + place.attribute.name.length }, name),
        ]
      );
    });
}

function whyNotArgument(body: Body, name: string): Refusal | undefined {
  if (!isIdentifier(name)) return refuse(`"${name}" is not a valid argument name.`);
  if (attributeOf(body, name)) return refuse(`${name} is already set.`);
  return blocksOf(body, name).length > 0
    ? refuse(`${name} is written as a block here, so it can't be an argument too.`)
    : undefined;
}

function firstMissingBlock(
  context: EditContext,
  block: Block,
  path: Path,
): { parent: Path; type: string } | Refusal | undefined {
  const { place, rest } = followPath(block.body, path);
  const [type, position] = rest;
  if (!("body" in place) || typeof type !== "string" || typeof position !== "number" || rest.length < 3)
    return undefined;
  const parent = path.slice(0, path.length - rest.length);
  const schema = schemaAtPath(context, block, [...parent, type]);
  // Without a schema, a provider's list of objects is most likely blocks; a module takes none.
  if (schema ? schema.kind !== "blocks" : block.kind === "module") return undefined;
  return position === blocksOf(place.body, type).length
    ? { parent, type }
    : refuse(`The ${type} blocks before this one must be added first.`);
}

function valueEdits(editable: Editable, path: Path, code: Code): TextEdit[] | Refusal {
  const { place, rest } = followPath(editable.container.body, path);
  if ("body" in place) return argumentEdits(editable, place, rest, code);
  const { source } = editable;
  const { value } = place;
  const [step] = rest;
  const replaces = step === undefined || value.kind === "null";
  const nested = nestedIn(replaces ? rest : rest.slice(1), code);
  if ("kind" in nested) return nested;
  if (replaces) return replaceValue(source, value, nested, place.kind === "element");
  if (value.kind === "object" && typeof step === "string")
    return appendTo(source, value, asMember(nested).source, printKey(step));
  if (value.kind === "tuple" && step === value.items.length)
    return appendTo(source, value, asMember(nested).source);
  return refuse(
    `${pathText(path.slice(0, path.length - rest.length))} is not written out as a list or object with room for this. Edit it as code.`,
  );
}

function argumentEdits(
  { source, container, block }: Editable,
  place: Extract<Place, { body: Body }>,
  [name, ...inside]: Path,
  code: Code,
): TextEdit[] | Refusal {
  if (typeof name !== "string" || block?.syntax.kind === "attribute")
    return refuse("No argument can be set there.");
  const value = whyNotArgument(place.body, name) ?? nestedIn(inside, code);
  if ("kind" in value) return value;
  const owner = place.kind === "block" ? place.block : container;
  const style = styleAt(source, place.body.start);
  const indent = owner.kind === "block" ? indentAt(source.text, owner.start) + style.unit : "";
  const written =
    (value.text === undefined ? undefined : heredocOf(value.text, indent, style)) ?? value.source;
  return insertItem(
    source,
    owner,
    `${name} = ${written}`,
    placeArgument(place.body, name, block !== undefined && place.kind === "body"),
  );
}
