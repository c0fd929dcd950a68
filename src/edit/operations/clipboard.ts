import { leadingComments, trailingComments } from "../../hcl/comments";
import { applyEdits } from "../../hcl/edit";
import { extentOf } from "../../hcl/edit-body";
import { format } from "../../hcl/format";
import { indexLines } from "../../hcl/lines";
import { printBlock } from "../../hcl/print";
import { pushTo } from "../../terraform/cache";
import { addressOf } from "../../terraform/declarations";
import { openProject } from "../../terraform/project";
import { chooseProvider } from "../../terraform/providers/choice";
import { providerNameOf, requirementsOf } from "../../terraform/providers/requirements";
import type { Block, Module } from "../../terraform/types";
import { appendLocal, appendText, fileFor, freeName } from "./append";
import { finishWith, sequence } from "./apply";
import { describeBlocks, findAllEditable } from "./delete-blocks";
import { renameDeclaration, renameMention } from "./name-edits";
import { declareProvider, ensureProvider } from "./providers";
import { type BlockTarget, type EditContext, type Operation, refuse } from "./types";

/** A block's text with its comments. For a local, that is the entry without a `locals` around it. */
function textOf({ segment, syntax, kind }: Block): string {
  const above = kind === "local" ? leadingComments(segment, syntax)[0] : extentOf(segment, syntax);
  const end = (trailingComments(segment.text, syntax).at(-1) ?? syntax).end;
  return segment.text.slice((above ?? syntax).start, end).replaceAll("\r\n", "\n");
}

/** Blocks as HCL, for the clipboard. */
export function copyText(blocks: readonly Block[]): string {
  const locals = blocks.filter((block) => block.kind === "local").map(textOf);
  const others = blocks.filter((block) => block.kind !== "local").map(textOf);
  return [...(locals.length > 0 ? [format(printBlock("locals", [], locals))] : []), ...others]
    .map((text) => `${text}\n`)
    .join("\n");
}

/**
 * Adds the blocks of some HCL and selects them. Taken names get a number, and references among the
 * pasted blocks follow. Settings that the module already has are left out.
 */
export function paste(hcl: string, file?: string): Operation {
  return (context) => {
    const pasted = moduleOf(hcl);
    const [error] = pasted.files[0]?.syntax.errors ?? [];
    if (error)
      return refuse(
        `The pasted text is not valid HCL (line ${indexLines(hcl).positionAt(error.start).line}). ${error.detail}`,
      );
    if (pasted.blocks.every(({ syntax, kind }) => kind === "unknown" && syntax.kind === "attribute"))
      return refuse("The pasted text holds no Terraform block.");
    const isPresent = ({ kind, address }: Block): boolean =>
      (kind === "terraform" || kind === "provider") && context.module.byAddress.has(address);
    const blocks = moduleOf(withFreeNames(pasted, context.module)).blocks;
    const [skipped, added] = [blocks.filter(isPresent), blocks.filter((block) => !isPresent(block))];
    if (added.length === 0) return refuse(`This module already has ${describeBlocks(skipped)}.`);
    const notice =
      skipped.length > 0
        ? `Left out ${skipped.map((block) => block.address).join(", ")}, which this module already has.`
        : undefined;
    return sequence(
      `Paste ${describeBlocks(added)}`,
      ...providersFor(context, pasted),
      ...appendAll(added, (block) => file ?? fileFor(context, block.kind)),
      finishWith({ select: added.flatMap((block) => (block.name === "" ? [] : [block.address])), notice }),
    )(context);
  };
}

export function duplicate(targets: readonly BlockTarget[]): Operation {
  return (context) => {
    const blocks = findAllEditable(context, targets);
    if ("kind" in blocks) return blocks;
    const [first] = blocks;
    const sharedFile =
      first && !first.override && blocks.every((block) => block.file === first.file) ? first.file : undefined;
    return sequence(`Duplicate ${describeBlocks(blocks)}`, paste(copyText(blocks), sharedFile))(context);
  };
}

function moduleOf(hcl: string): Module {
  return openProject(new Map([["pasted.tf", hcl]])).module("");
}

function appendAll(blocks: readonly Block[], fileOf: (block: Block) => string): Operation[] {
  const byFile = new Map<string, Block[]>();
  for (const block of blocks) pushTo(byFile, fileOf(block), block);
  return [...byFile].flatMap(([file, here]) => {
    const locals = here.filter((block) => block.kind === "local").map(textOf);
    const others = here.filter((block) => block.kind !== "local").map(textOf);
    return [
      ...(locals.length > 0 ? [appendLocal(file, locals.join("\n"))] : []),
      ...(others.length > 0 ? [appendText(file, others.join("\n\n"))] : []),
    ];
  });
}

function withFreeNames(pasted: Module, target: Module): string {
  const taken = new Set(pasted.byAddress.keys());
  const renamed = new Map<string, { from: string; to: string }>();
  for (const { kind, type, name, address } of pasted.byAddress.values()) {
    if (name === "" || kind === "provider" || kind === "unknown") continue;
    if (freeName(target, kind, type, name) === name) continue;
    const to = freeName(target, kind, type, name, taken);
    taken.add(addressOf(kind, type, to));
    renamed.set(address, { from: name, to });
  }
  const [file] = pasted.files;
  const edits = (file?.blocks ?? []).flatMap((block, index) => {
    const offset = file?.offsets[index] ?? 0;
    const own = renamed.get(block.address);
    const mentions = block.references.flatMap((reference) => {
      const change = renamed.get(reference.address);
      return change ? [renameMention(reference, change.from, change.to)] : [];
    });
    return [...(own ? renameDeclaration(block, own.to) : []), ...mentions].map((edit) => ({
      ...edit,
      start: offset + edit.start,
      end: offset + edit.end,
    }));
  });
  return applyEdits(file?.text ?? "", edits);
}

/** Declares the providers that are new to the module, as the pasted text does or else at their newest. */
function providersFor({ project, module, schemas }: EditContext, pasted: Module): Operation[] {
  const bringsSettings = pasted.byAddress.has("terraform") && !module.byAddress.has("terraform");
  return [...requirementsOf(pasted).values()].flatMap(({ name, source, constraint, declared }) => {
    if (bringsSettings || requirementsOf(module).has(name)) return [];
    if (declared) return [declareProvider(name, source, constraint)];
    const pack = schemas.catalog && chooseProvider(project, module, name, schemas.catalog).pack;
    const configured = pasted.blocks.some(
      (block) => block.kind === "provider" && providerNameOf(pasted, block) === name,
    );
    return pack?.source === source ? [ensureProvider(pack, { configure: !configured })] : [];
  });
}
