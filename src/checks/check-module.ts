import { blockAt, locate } from "../terraform/locate";
import type { Block, Module } from "../terraform/types";
import { checkBlock } from "./check-block";
import type { Finding } from "./diagnostics/finding";
import { type Ask, askerOf, type Exchange, recording, stillHold } from "./context/query-cache";
import type { CheckContext } from "./context/block-info";
import { surveyOf } from "./context/module-context";
import type { Diagnostic } from "./diagnostics/diagnostic";
import { fixesOf } from "./diagnostics/fixes";
import { cycleFindings, duplicateFindings, repeatedSettings, subnetFindings } from "./module/duplicates";
import { checkVariableFile } from "./module/variable-files";

interface Checked {
  readonly exchanges: readonly Exchange[];
  readonly findings: readonly Finding[];
}

const checked = new WeakMap<Block, Checked>();

function findingsOf(block: Block, ask: Ask): readonly Finding[] {
  const known = checked.get(block);
  if (known && stillHold(known.exchanges, ask)) return known.findings;
  const exchanges: Exchange[] = [];
  const findings = checkBlock(block, recording(ask, exchanges));
  checked.set(block, { exchanges, findings });
  return findings;
}

function diagnosticOf(module: Module, block: Block, finding: Finding): Diagnostic {
  const { stage, summary, detail, note, path } = finding;
  return {
    severity: stage === "advice" ? "warning" : "error",
    summary,
    detail: note === undefined ? detail : `${detail} ${note}`,
    ...locate(module, block, finding.span),
    blockId: block.id,
    path,
    fixes: fixesOf(block, finding.remedies),
  };
}

function syntaxErrors(module: Module): Diagnostic[] {
  return module.files.flatMap(({ path, syntax }) =>
    syntax.errors.map(({ summary, detail, start, end }): Diagnostic => {
      const blockId = blockAt(module, path, start)?.id;
      return { severity: "error", summary, detail, file: path, span: { start, end }, blockId };
    }),
  );
}

/**
 * Everything that is wrong with a module, in the order of its files. A block is checked again only
 * when it, or something that it asked about, has changed.
 */
export function checkModule(context: CheckContext): Diagnostic[] {
  const { project, module } = context;
  const ask = askerOf(surveyOf(context));
  const diagnostics = syntaxErrors(module);
  for (const block of module.blocks) {
    // A damaged block's tree is that of older text.
    if (block.damaged) continue;
    for (const finding of findingsOf(block, ask)) diagnostics.push(diagnosticOf(module, block, finding));
  }
  const shared = [
    duplicateFindings(module),
    repeatedSettings(module),
    cycleFindings(project, module),
    context.called ? [] : subnetFindings(project, module),
  ].flat();
  for (const { block, finding } of shared) diagnostics.push(diagnosticOf(module, block, finding));
  const inputs = context.called
    ? []
    : module.variableFiles.flatMap((file) => checkVariableFile(project, module, file));
  return [...diagnostics, ...inputs].sort((a, b) =>
    a.file === b.file ? a.span.start - b.span.start : a.file < b.file ? -1 : 1,
  );
}
