import { isDeepStrictEqual } from "node:util";
import { checkModule } from "../../src/checks/check-module";
import { graphOf } from "../../src/codegen/graph/graph";
import { NO_HISTORY, record, redo, type Timeline, undo } from "../../src/edit/history";
import { applyTransaction } from "../../src/edit/operations/apply";
import { setText } from "../../src/edit/operations/files";
import type { EditContext, Operation } from "../../src/edit/operations/types";
import { openProject } from "../../src/terraform/project";
import type { Project } from "../../src/terraform/types";
import { type CorpusModule, contextFor } from "./corpus";
import { GESTURES, pickerFor } from "./gestures";
import type { Random } from "./random";

const KEYS = ["a", "_", "1", ".", " ", "\n", '"', "{", "}", "[", "]", "=", "#", "$", ",", "é"];

function keystroke({ module }: EditContext, random: Random): Operation | undefined {
  const file = random.pick(module.files);
  if (!file) return undefined;
  const at = random.below(file.text.length + 1);
  const typed = random.below(3) === 0 ? "" : (random.pick(KEYS) ?? "");
  return setText(file.path, file.text.slice(0, at) + typed + file.text.slice(at + (typed === "" ? 1 : 0)));
}

/** All that is derived from the text, without the ids that differ between two readings. */
function derived(context: EditContext): unknown {
  const { module } = context;
  const diagnostics = checkModule(context).map(({ severity, summary, detail, file, span }) => ({
    severity,
    summary,
    detail,
    file,
    start: span.start,
    end: span.end,
  }));
  const syntax = module.files.map((file) => file.syntax);
  // A damaged block shows its last good state, which a fresh reading can't know.
  return module.files.some((file) => file.syntax.errors.length > 0)
    ? { syntax }
    : { syntax, graph: graphOf(module), diagnostics };
}

/**
 * Makes random edits, keystrokes, undos and redos. It throws if a cached result ever differs from
 * a fresh one, or if undoing everything doesn't restore every byte. Returns how many steps changed the text.
 */
export async function randomSession(
  entry: Pick<CorpusModule, "project" | "module">,
  steps: number,
  random: Random,
): Promise<number> {
  const { dir } = entry.module;
  const first = (await contextFor(entry)).document;
  let timeline: Timeline = { document: first, history: NO_HISTORY };
  let project: Project = entry.project;
  let changes = 0;
  for (let step = 0; step < steps; step++) {
    const context = {
      ...(await contextFor({ project, module: project.module(dir) })),
      document: timeline.document,
    };
    const fresh = openProject(new Map(project.files));
    if (
      !isDeepStrictEqual(derived(context), derived({ ...context, project: fresh, module: fresh.module(dir) }))
    ) {
      throw new Error(
        `After ${step} steps, ending with "${timeline.history.past?.step.label}", a cached result differs from a fresh one`,
      );
    }
    if (context.module.byId.size !== context.module.blocks.length)
      throw new Error(`After ${step} steps, two blocks share an id`);
    const next = move(timeline, context, random);
    if (next.document.files !== timeline.document.files) changes++;
    timeline = next;
    project = openProject(timeline.document.files, project);
  }
  for (let earlier = undo(timeline); earlier; earlier = undo(timeline)) timeline = earlier;
  if (!isDeepStrictEqual(timeline.document.files, first.files))
    throw new Error("Undoing everything did not restore the files");
  return changes;
}

function move(timeline: Timeline, context: EditContext, random: Random): Timeline {
  const isBroken = context.module.files.some((file) => file.syntax.errors.length > 0);
  const roll = random.below(10);
  // Broken text is mostly undone again, or the run would soon test nothing else.
  if (roll < (isBroken ? 6 : 1)) return undo(timeline) ?? timeline;
  if (roll === 6) return redo(timeline) ?? timeline;
  const isTyping = roll >= 8;
  const operation = isTyping
    ? keystroke(context, random)
    : random.pick(Object.values(GESTURES))?.(pickerFor(context, random))?.operation;
  const outcome = operation?.(context);
  if (outcome?.kind !== "transaction") return timeline;
  const { dir } = context.module;
  return record(
    timeline,
    applyTransaction(timeline.document, dir, outcome),
    { label: outcome.label, dir },
    roll === 9,
  );
}
