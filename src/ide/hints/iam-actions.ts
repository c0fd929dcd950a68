import type { IamActions } from "../../schema/types";
import { memoize } from "../../terraform/cache";
import type { Hint } from "./types";

const serviceHints = memoize((actions: IamActions): Hint[] =>
  [...actions].map(([prefix, { title }]) => ({ value: `${prefix}:`, detail: title })),
);

/** Services until a colon is typed, and then that service's actions. */
export function actionHints(actions: IamActions, typed: string): Hint[] {
  if (!typed.includes(":")) return serviceHints(actions);
  const prefix = typed.slice(0, typed.indexOf(":")).toLowerCase();
  return [...(actions.get(prefix)?.actions ?? [])].map(([name, level]) => ({ value: `${prefix}:${name}`, detail: level }));
}
