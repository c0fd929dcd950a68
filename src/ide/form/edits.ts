import { addNestedBlock } from "../../edit/operations/nested-blocks";
import { rewrite } from "../../edit/operations/rewrite";
import { type EditTarget, type Operation, type Refusal, refuse } from "../../edit/operations/types";
import type { BlockSyntax, Path } from "../../hcl/ast";
import { replace, type TextEdit } from "../../hcl/edit";
import { type Source, styleAt } from "../../hcl/edit-body";
import { format } from "../../hcl/format";
import { indentAt } from "../../hcl/lines";
import { parseBody } from "../../hcl/parse";
import { pathText, resolvePath } from "../../hcl/path";
import { printBlock, quote, type Code } from "../../hcl/print";
import type { Group, Field } from "./types";
import { setArgument } from "../../edit/operations/arguments";
import { rename } from "../../edit/operations/rename";

/** What a new block's labels start as, for the block types that take only certain names. */
const FIRST_LABELS = new Map([
  ["backend", ["local"]],
  ["provisioner", ["local-exec"]],
  ["data", ["terraform_remote_state", "state"]],
]);

export function addToGroup(target: EditTarget, group: Group): Operation {
  if (typeof target !== "string") return () => refuse("A variable file holds only values.");
  const { section, type, schema, blocks } = group;
  const keyed = schema.nesting === "map" ? [`key${blocks.length + 1}`] : [];
  const labels = schema.labels ? (FIRST_LABELS.get(type) ?? schema.labels) : keyed;
  return addNestedBlock(target, section.path, type, { labels });
}

/** The empty path is the target's own block. */
function editBlock(
  target: EditTarget,
  path: Path,
  edit: (block: BlockSyntax, source: Source) => readonly TextEdit[] | Refusal,
): Operation {
  return (context) =>
    rewrite(context, target, `Edit ${pathText(path) || "code"}`, ({ source, container }) => {
      const place = resolvePath(container.body, path);
      const block = place?.kind === "block" ? place.block : path.length === 0 ? container : undefined;
      return block?.kind === "block" ? edit(block, source) : refuse("That block is no longer there.");
    });
}

export function setLabel(target: EditTarget, path: Path, position: number, text: string): Operation {
  return editBlock(target, path, ({ labels }) => {
    const label = labels[position];
    return label && text !== "" ? [replace(label, quote(text))] : refuse("This block needs a label.");
  });
}

/** Lines after the first get the block's indentation, as `outdent` took it off. */
function placed(code: string, block: BlockSyntax, source: Source): TextEdit[] {
  const indent = code.includes("<<") ? "" : indentAt(source.text, block.start);
  const lines = code.split(/\r?\n/).map((line, index) => (index === 0 || line === "" ? line : indent + line));
  return [replace(block, lines.join(styleAt(source, block.start).lineEnd))];
}

/** Replaces a block with code that must be one block of the same type, so that its path still leads to it. */
export function setBlockCode(target: EditTarget, path: Path, code: string): Operation {
  return editBlock(target, path, (block, source) => {
    const { body, errors } = parseBody(code);
    const [only, ...others] = body.items;
    if (errors[0]) return refuse(errors[0].detail);
    if (
      only?.kind !== "block" ||
      only.type !== block.type ||
      others.length > 0 ||
      code.trim().length > only.end - only.start
    ) {
      return refuse(`Write one ${block.type} block here, with nothing around it.`);
    }
    return placed(code.slice(only.start, only.end), block, source);
  });
}

/** Wraps a block in a `dynamic` that makes it once, so that the plan stays as it was. */
export function makeDynamic(target: EditTarget, path: Path): Operation {
  return editBlock(target, path, (block, source) => {
    const content = `content {${source.text.slice(block.body.start, block.body.end)}}`;
    const labels =
      block.labels.length > 0
        ? [`labels = [${block.labels.map(({ value }) => quote(value)).join(", ")}]`]
        : [];
    return placed(
      format(printBlock("dynamic", [block.type], ["for_each = [1]", ...labels, "", content])),
      block,
      source,
    );
  });
}

/** A provider's alias is its name, so changing it is a rename that its references follow. */
export function setField(target: EditTarget, { name, path, schema, value }: Field, code: Code): Operation {
  const isAlias = name === "alias" && schema.meta && value !== undefined;
  return isAlias && typeof target === "string" && code.text !== undefined
    ? rename(target, code.text)
    : setArgument(target, path, code);
}
