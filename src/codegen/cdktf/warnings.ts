// What is carried over as it is, and may still need the user's attention.
import { isWithin } from "../../hcl/ast";
import { valueAt } from "../../hcl/path";
import { providerName } from "../../schema/address";
import { schemaOf } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { blockProblem, type ExportProblem } from "../problems";
import { type BodyEntry, blockEntries, nestedOf } from "./entries";
import { splitBlocks } from "./json-body";
import { pathTexts } from "./path-uses";
import type { Stack } from "./stack";

/** The attributes that are written as blocks, and become objects with every member of the schema. */
function completedAttributes(entries: readonly BodyEntry[]): string[] {
  return entries.flatMap((entry) => {
    if (entry.kind !== "block") return [];
    const siblings = nestedOf(entries, entry.name);
    const isCompleted = entry.asAttribute && splitBlocks(entry.name, siblings).statics.length > 0;
    return isCompleted ? [entry.name] : completedAttributes(entry.entries);
  });
}

function otherVersion(block: Block, stack: Stack): string | undefined {
  const lookup = schemaOf(stack.project, stack.module, block, stack.schemas);
  if (lookup.status !== "ready") return undefined;
  const { fit, source, locked, constraint } = lookup.provider;
  if (fit !== "other" && fit !== "borrowed") return undefined;
  const names = [...new Set(completedAttributes(blockEntries(block, stack, lookup.type)))];
  if (names.length === 0) return undefined;
  const { pack } = lookup.type;
  const wanted = `${providerName({ source })} ${locked ?? constraint}`.trim();
  return `The ${listed(names)} blocks of ${block.address} are filled in for ${providerName(pack)} ${pack.version}, but the project asks for ${wanted}. If Terraform rejects them, load that schema and export again.`;
}

function writesFile({ kind, type, address, body, segment }: Block): string | undefined {
  const name = kind === "resource" && /^local_(sensitive_)?file$/.test(type) && valueAt(body, ["filename"]);
  if (!name) return undefined;
  const isRelative = pathTexts(body, segment.text).some((path) => isWithin(path, name));
  return isRelative
    ? `${address} now writes its file from the stack's folder, so the first plan creates it again.`
    : undefined;
}

/** Without a schema, JSON can't tell a `dynamic` block from an object with the same keys, and the reader guesses. */
export function misreadJson(blocks: readonly Block[], stack: Stack): ExportProblem[] {
  return blocks.flatMap((block) => {
    const lookup = block.json && schemaOf(stack.project, stack.module, block, stack.schemas);
    if (lookup?.status !== "ready") return [];
    return block.body.items.flatMap((item) => {
      const attribute = item.kind === "block" ? lookup.type.block.attributes.get(item.type) : undefined;
      if (item.kind !== "block" || !attribute || attribute.nested) return [];
      const message = `${item.type} of ${block.address} was read as a nested block, and is a value. Correct it in main.ts, or a plan will differ.`;
      return [blockProblem(stack.project, block, message)];
    });
  });
}

/** `blocks` are those that became TypeScript. */
export function warningsAbout(blocks: readonly Block[], stack: Stack): ExportProblem[] {
  return blocks.flatMap((block) =>
    [otherVersion(block, stack), writesFile(block)].flatMap((message) =>
      message === undefined ? [] : [blockProblem(stack.project, block, message)],
    ),
  );
}
