import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { Path } from "../../hcl/ast";
import type { Field, Group } from "./types";
import { isRequired } from "./relations";

export type Problems = readonly Diagnostic[];

/** One object, so that a field without problems sees no change. */
export const NO_PROBLEMS: Problems = [];

/** Those of a parent's problems that lie at or under a child, whose path is one step longer. */
export function problemsUnder(problems: Problems, path: Path): Problems {
  const depth = path.length - 1;
  const inside = problems.filter((problem) => problem.path?.[depth] === path[depth]);
  return inside.length === 0 ? NO_PROBLEMS : inside;
}

/** The problems that belong to none of the visible children, so that every problem shows exactly once. */
export function remainingProblems(
  problems: Problems,
  children: readonly { readonly path: Path }[],
): Problems {
  if (problems.length === 0) return NO_PROBLEMS;
  const taken = new Set(children.flatMap((child) => problemsUnder(problems, child.path)));
  return problems.filter((problem) => !taken.has(problem));
}

/** The problem that says no more than that a required field is not set. A form marks it with one word. */
export function missingValueProblem(problems: Problems, field: Field): Diagnostic | undefined {
  if (field.value || !isRequired(field)) return undefined;
  return problems.find(({ path, fixes }) => path?.length === field.path.length && !fixes?.length);
}

/** Whether a problem beside a block type has a button that adds one, so that the form needs no second. */
export function hasFixThatAdds(problems: Problems, group: Group): boolean {
  return problems.some(
    ({ path = [], fixes }) =>
      path.length <= group.path.length && fixes?.some(({ addsBlock }) => addsBlock === group.type),
  );
}
