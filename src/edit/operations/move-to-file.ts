import type { Item, Segment } from "../../hcl/ast";
import { trailingComments } from "../../hcl/comments";
import { extentOf } from "../../hcl/edit-body";
import { format } from "../../hcl/format";
import { printBlock } from "../../hcl/print";
import { isOverrideFile } from "../../terraform/module-files";
import { openProject } from "../../terraform/project";
import type { Block, Module } from "../../terraform/types";
import { appendLocal, appendText } from "./append";
import { finishWith, sequence, transaction } from "./apply";
import { cutOut, describeBlocks, findAllEditable, splitByExtent } from "./delete-blocks";
import { whyNotNewFile } from "./files";
import { type BlockTarget, type EditContext, type Operation, type Refusal, refuse } from "./types";

/** Moves blocks, with their comments, to the end of another file of the module, which may be new. */
export function moveToFile(targets: readonly BlockTarget[], path: string): Operation {
  return (context) => {
    const chosen = findAllEditable(context, targets);
    if ("kind" in chosen) return chosen;
    const blocks = chosen.filter((block) => block.file !== path);
    const label = `Move ${describeBlocks(blocks)} to ${path}`;
    if (blocks.length === 0) return transaction(label);
    if (blocks.some((block) => block.override !== isOverrideFile(path)))
      return refuse("Moving a block into or out of an override file would change its meaning.");
    const select = blocks.map((block) => block.address);
    return (
      whyNotDestination(context, path) ??
      sequence(
        label,
        cutOut(blocks),
        ...appendSteps(context.module, blocks, path),
        finishWith({ select }),
      )(context)
    );
  };
}

function whyNotDestination(context: EditContext, path: string): Refusal | undefined {
  const { document, module, project } = context;
  const isNew = !document.files.has(path);
  const withFile = isNew ? openProject(new Map(document.files).set(path, ""), project) : project;
  const read = new Set(withFile.module(module.dir).files.map((file) => file.path));
  if (!read.has(path)) return refuse(`${path} is not a configuration file of this module.`);
  const hidden = module.files.find((file) => !read.has(file.path));
  if (hidden) return refuse(`OpenTofu would read ${path} in place of ${hidden.path}.`);
  return isNew ? whyNotNewFile(context, path) : undefined;
}

/** Exactly what `cutOut` takes away for an item, without the last line end. */
function removedText(segment: Segment, item: Item): string {
  const lines = extentOf(segment, item);
  const last = lines && trailingComments(segment.text, item).at(-1);
  return segment.text.slice((item.kind === "block" && lines ? lines : item).start, (last ?? item).end);
}

function appendSteps(module: Module, blocks: readonly Block[], path: string): Operation[] {
  const { whole, entries } = splitByExtent(module, blocks);
  const texts = whole.map(({ segment, syntax }) => removedText(segment, segment.item ?? syntax));
  const locals = entries.flat().map(({ segment, syntax }) => removedText(segment, syntax));
  // Joining a `locals` block would give a heredoc that block's line ends, and so another value.
  const joins = locals.length > 0 && !locals.some((text) => text.includes("<<"));
  if (locals.length > 0 && !joins) texts.push(format(printBlock("locals", [], locals)));
  return [
    ...(joins ? [appendLocal(path, locals.join("\n"))] : []),
    ...(texts.length > 0 ? [appendText(path, texts.join("\n\n"), { asIs: true })] : []),
  ];
}
