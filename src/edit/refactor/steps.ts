// What the refactorings share when they put their steps together.
import { parseFile } from "../../hcl/parse";
import { counted } from "../../terraform/wording";
import { sequence } from "../operations/apply";
import { deleteBlocks } from "../operations/delete-blocks";
import {
  type EditContext,
  type Operation,
  type Refusal,
  refuse,
  type Transaction,
} from "../operations/types";

/** Carries a refusal up from deep inside a refactoring. `refactoring` turns it back into a value. */
class Refused extends Error {}

export function stop(reason: string): never {
  throw new Refused(reason);
}

export function check(refusal: Refusal | undefined): void {
  if (refusal) stop(refusal.reason);
}

export function accepted<Result extends object>(result: Result | Refusal): Result {
  return "reason" in result ? stop(result.reason) : result;
}

export interface Plan {
  readonly label: string;
  readonly steps: readonly Operation[];
}

/** An operation that writes its own `moved` blocks. `plan` may call `stop`. */
export function refactoring(plan: (context: EditContext) => Plan): Operation {
  return (context) => {
    try {
      const { label, steps } = plan(context);
      const outcome = sequence(label, ...steps)({ ...context, targetFile: undefined });
      return outcome.kind === "refusal"
        ? outcome
        : withCommentsNotice(context, withoutIdleFiles(context, { ...outcome, recordsMoves: true }));
    } catch (error) {
      if (error instanceof Refused) return refuse(error.message);
      throw error;
    }
  };
}

function withoutIdleFiles({ document }: EditContext, outcome: Transaction): Transaction {
  const changed = [...outcome.files].filter(([path, text]) => text !== (document.files.get(path) ?? null));
  return { ...outcome, files: new Map(changed) };
}

export function commentsIn(text: string): string[] {
  return parseFile(text).segments.flatMap((segment) =>
    segment.comments.map(({ start, end }) => segment.text.slice(start, end).replace(/\s+/g, " ").trim()),
  );
}

/** A comment goes only with code that is no longer needed, and never in silence. */
function withCommentsNotice({ document }: EditContext, outcome: Transaction): Transaction {
  const kept = new Set([...outcome.files.values()].flatMap((text) => commentsIn(text ?? "")));
  const old = new Set(
    [...outcome.files.keys()].flatMap((path) => commentsIn(document.files.get(path) ?? "")),
  );
  const lost = [...old].filter((comment) => !kept.has(comment)).length;
  if (lost === 0) return outcome;
  const sentence = `${counted(lost, "comment")} ${lost === 1 ? "goes" : "go"} with the code that is removed.`;
  return { ...outcome, notice: [outcome.notice, sentence].filter(Boolean).join(" ") };
}

export function contextIn(context: EditContext, dir: string): EditContext {
  return { ...context, module: context.project.module(dir), targetFile: undefined };
}

/** Runs operations in a module that need not be the open one. */
export function inModule(dir: string, ...steps: readonly Operation[]): Operation {
  return (context) => {
    const outcome = sequence("", ...steps)(contextIn(context, dir));
    return outcome.kind === "refusal" || !outcome.layout ? outcome : { ...outcome, layoutDir: dir };
  };
}

/** Deletes blocks whose users are taken care of, and any file that this leaves blank. */
export function removeBlocks(ids: readonly string[]): Operation {
  return (context) => {
    if (ids.length === 0) return sequence("")(context);
    const outcome = deleteBlocks(ids)(context);
    if (outcome.kind === "refusal") return outcome;
    const isBlank = (text: string | null): boolean => text?.trim() === "";
    const staysModule = context.module.files.some(
      ({ path, text }) => !isBlank(outcome.files.get(path) ?? text),
    );
    const files = [...outcome.files].map(
      ([path, text]) => [path, staysModule && isBlank(text) ? null : text] as const,
    );
    return { ...outcome, files: new Map(files), notice: undefined };
  };
}
