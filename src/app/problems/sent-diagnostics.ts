/** Diagnostics as plain data, and back again in a thread that has the same text. */
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { fixesOf, fixOfFile } from "../../checks/diagnostics/fixes";
import { countAtMost } from "../../hcl/lines";
import { indexInFile, sourceFileOf } from "../../terraform/locate";
import { dirOf } from "../../terraform/paths";
import type { Block, Project } from "../../terraform/types";
import type { BlockPlace, SentDiagnostic } from "./protocol";

export function placeOf(project: Project, block: Block): BlockPlace {
  const module = project.module(dirOf(block.file));
  const offsets = sourceFileOf(module, block.file)?.offsets ?? [];
  const index = indexInFile(module, block);
  const offset = offsets[index] ?? 0;
  return { file: block.file, offset, index: index - countAtMost(offsets, offset - 1) };
}

export function blockIn(project: Project, { file, offset, index }: BlockPlace): Block | undefined {
  const { offsets = [], blocks = [] } = sourceFileOf(project.module(dirOf(file)), file) ?? {};
  const position = countAtMost(offsets, offset - 1) + index;
  return offsets[position] === offset ? blocks[position] : undefined;
}

export function toSent(project: Project, { blockId, fixes, ...rest }: Diagnostic): SentDiagnostic {
  const block = blockId === undefined ? undefined : project.module(dirOf(rest.file)).byId.get(blockId);
  return { ...rest, block: block && placeOf(project, block), fixes: fixes?.map(({ spec }) => spec) };
}

export function fromSent(project: Project, { block: place, fixes, ...rest }: SentDiagnostic): Diagnostic {
  const block = place && blockIn(project, place);
  return {
    ...rest,
    blockId: block?.id,
    fixes: block ? fixesOf(block, fixes) : fixes?.flatMap((spec) => ("file" in spec ? fixOfFile(spec) : [])),
  };
}
