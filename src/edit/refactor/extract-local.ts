// Gives an argument's value a name.
import type { Body, Expression, Path } from "../../hcl/ast";
import { replace } from "../../hcl/edit";
import { argumentName, pathNameOf, pathText, valueAt } from "../../hcl/path";
import { isIdentifier } from "../../hcl/scanner";
import { walkExpression } from "../../hcl/walk";
import { referencesIn } from "../../terraform/references";
import type { Block } from "../../terraform/types";
import { appendLocal, checkDeclaring, fileFor, freeName } from "../operations/append";
import { allowsReferences } from "../operations/extract-variable";
import { type Change, findEditable, rewriteBlocks, whyLocked } from "../operations/rewrite";
import type { BlockTarget, EditContext, Operation } from "../operations/types";
import { NAME_RULE } from "./move-down";
import { accepted, refactoring, stop } from "./steps";
import { surroundingsOf, textOf } from "./syntax";

export interface LocalOptions {
  readonly name: string;
  /** Also replace the same value in arguments of the same name, in the whole module. */
  readonly everywhere?: boolean;
}

/** Why the value at a path can't become a local, if it can't. */
export function whyNotLocal(context: EditContext, block: Block, path: Path): string | undefined {
  const value = valueAt(block.body, path);
  if (!value || !allowsReferences(context, block, path) || block.kind === "local" || block.kind === "moved")
    return `${pathText(path) || block.address} has no value that a local can replace.`;
  const { bound } = surroundingsOf(block, value);
  if (bound.has("local")) return "A loop variable called local would hide it.";
  let own: string | undefined;
  walkExpression(value, (each, inner) => {
    const isOwn =
      each.kind === "variable" &&
      !inner.has(each.name) &&
      (bound.has(each.name) || /^(count|each|self)$/.test(each.name));
    if (isOwn) own ??= each.name;
  });
  // The data source of a `check` is not among the block's references.
  const scoped = referencesIn("local", {
    ...value,
    items: [{ ...value, kind: "attribute", name: "value", value }],
  });
  own ??= scoped.find(
    ({ address }) => block.kind === "check" && checkDeclaring(context.module, address),
  )?.address;
  return own && `The value reads ${own}, which exists only inside ${block.address}.`;
}

export function localNameFor({ module }: Pick<EditContext, "module">, block: Block, path: Path): string {
  const argument = argumentName(path).replace(/[^\w-]+/g, "_");
  const saysLittle = /^(name|type|id|description|value|count|for_each|[\d_-].*|)$/.test(argument);
  return freeName(module, "local", "", saysLittle ? `${block.name || block.type}_${argument}` : argument);
}

/** The path of every argument in a body. */
export function argumentPaths(body: Body, above: Path = []): Path[] {
  const counts = new Map<string, number>();
  return body.items.flatMap((item) => {
    if (item.kind === "attribute") return [[...above, item.name]];
    const name = pathNameOf(item);
    const position = counts.get(name) ?? 0;
    counts.set(name, position + 1);
    return argumentPaths(item.body, [...above, name, position]);
  });
}

/** The other arguments of the same name that have the same value. */
export function repeatsOf(
  context: EditContext,
  block: Block,
  path: Path,
): { block: Block; value: Expression }[] {
  const textAt = (holder: Block, value: Expression): string =>
    // Indentation is part of a heredoc's value.
    textOf(holder, value).includes("<<")
      ? textOf(holder, value)
      : textOf(holder, value).replace(/\s*\n\s*/g, "\n");
  const own = valueAt(block.body, path);
  return context.module.blocks.flatMap((other) =>
    (whyLocked(other) ? [] : argumentPaths(other.body)).flatMap((each) => {
      const value = each.at(-1) === path.at(-1) ? valueAt(other.body, each) : undefined;
      const isSame = own && value && value !== own && textAt(other, value) === textAt(block, own);
      return isSame && !whyNotLocal(context, other, each) ? [{ block: other, value }] : [];
    }),
  );
}

export function extractLocal(
  target: BlockTarget,
  path: Path,
  { name, everywhere = false }: LocalOptions,
): Operation {
  return refactoring((context) => {
    const block = accepted(findEditable(context, target));
    const value = valueAt(block.body, path);
    const reason = whyNotLocal(context, block, path);
    if (!value || reason !== undefined) stop(reason ?? "");
    if (!isIdentifier(name)) stop(NAME_RULE);
    if (context.module.byAddress.has(`local.${name}`)) stop(`There is already a local.${name}.`);
    const places = [{ block, value }, ...(everywhere ? repeatsOf(context, block, path) : [])];
    const code = textOf(block, value);
    // A heredoc has its file's line ends in its value, so it stays in that file.
    const hasLocals = context.module.blocks.some(({ kind }) => kind === "local");
    const file =
      block.override || (hasLocals && !code.includes("<<")) ? fileFor(context, "local") : block.file;
    return {
      label: `Extract local.${name}`,
      steps: [
        rewriteBlocks(places.map((place): Change => [place.block, [replace(place.value, `local.${name}`)]])),
        appendLocal(file, `${name} = ${code}`),
      ],
    };
  });
}
