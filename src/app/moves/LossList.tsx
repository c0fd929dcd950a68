import { type ReactNode, useEffect, useState } from "react";
import type { Document } from "../../io/document";
import { forcesLabel, labelOf, pathLabel, symbolOf } from "../../terraform/changes/wording";
import { listed } from "../../terraform/wording";
import { useStore } from "../state/store";
import { ChangeSymbol } from "../ui/ChangeSymbol";
import { reportFailure } from "../ui/notices";
import { findLosses, type Loss, type Losses } from "./losses";
import { MoveOffers } from "./MoveOffers";
import styles from "./PendingMoves.module.css";

const MAX_LISTED = 50;

/** `initial` was found for `files`. It is found again after each edit, so that a new `moved` block takes its loss off the list. */
export function useLosses(
  initial: Losses | undefined,
  files: Document["files"] | undefined,
): Losses | undefined {
  const edited = useStore(({ document }) => (document.files === files ? undefined : document.files));
  const [found, setFound] = useState<Losses>();
  useEffect(() => {
    if (!initial || !edited) return undefined;
    let isCurrent = true;
    findLosses(initial.since).then((losses) => isCurrent && setFound(losses), reportFailure);
    return () => void (isCurrent = false);
  }, [initial, edited]);
  return edited ? (found ?? initial) : initial;
}

function causeOf({ change }: Loss): string {
  const forcing = change.arguments.filter(({ forces }) => forces !== "no");
  const sure = forcing.filter((each) => each.forces === "yes" && !each.uncertain);
  const [first, ...others] = sure.length > 0 ? sure : forcing;
  const cause = first && `A change to ${listed([first, ...others].map(pathLabel))} ${forcesLabel(first)}.`;
  return [cause, change.reason, change.prevented && "prevent_destroy will stop the plan."]
    .filter(Boolean)
    .join(" ");
}

export function LossList({ losses, comparison }: Pick<Losses, "losses" | "comparison">): ReactNode {
  if (losses.length === 0) return null;
  return (
    <div className={styles.stack}>
      <ul aria-label="Data that would be destroyed" className={styles.list}>
        {losses.slice(0, MAX_LISTED).map((loss, index) => {
          const { change, holds, environments } = loss;
          return (
            <li key={index} className={styles.loss}>
              <ChangeSymbol status={change.action === "delete" ? "delete" : "replace"}>
                {symbolOf(change)}
              </ChangeSymbol>
              <div>
                <code>{change.address}</code> {change.uncertain ? "" : "would be "}
                {labelOf(change)}
                {environments.length > 0 && ` in ${listed(environments)}`}. It holds {holds}.
                <p className={styles.note}>{causeOf(loss)}</p>
              </div>
            </li>
          );
        })}
      </ul>
      {losses.length > MAX_LISTED && <p className={styles.note}>And {losses.length - MAX_LISTED} more.</p>}
      {comparison && <MoveOffers comparison={comparison} withoutPending />}
      <p className={styles.note}>
        This is a forecast from the code. It assumes that the earlier files were applied, and doesn't see
        drift.
      </p>
    </div>
  );
}
