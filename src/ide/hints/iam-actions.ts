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
  // The short names are the usual ones: PutObject before PutObjectVersionTagging.
  return [...(actions.get(prefix)?.actions ?? [])]
    .sort(([a], [b]) => a.length - b.length)
    .map(([name, level]) => ({ value: `${prefix}:${name}`, detail: level.replace(" management", "") }));
}
