import { type ReactNode, useEffect, useState } from "react";
import { forcesLabel, labelOf, pathLabel, symbolOf } from "../../terraform/changes/wording";
import { listed } from "../../terraform/wording";
import { useStore } from "../state/store";
import { ChangeSymbol } from "../ui/ChangeSymbol";
import { reportFailure } from "../ui/notices";
import { findLosses, type Loss, type Losses, type LossScope } from "./losses";
import { MoveOffers } from "./MoveOffers";
import styles from "./PendingMoves.module.css";

const MAX_LISTED = 50;

export function folderLabel(dir: string): string {
  return dir || "the top folder";
}

/** " in prod", " in live/db for prod", or nothing if it happens wherever the open root is applied. */
export function whereOf({ root, environments }: Loss): string {
  const places = [root !== undefined && folderLabel(root), environments.length > 0 && listed(environments)];
  return places.some(Boolean) ? ` in ${places.filter(Boolean).join(" for ")}` : "";
}

/** They are found again after each edit, so that a new `moved` block takes its loss off the list. */
export function useLosses(initial: Losses | LossScope | undefined): Losses | undefined {
  const files = useStore(({ document }) => document.files);
  const given = initial && "losses" in initial ? initial : undefined;
  const isBehind = given?.files !== files;
  const [found, setFound] = useState<Losses>();
  useEffect(() => {
    if (!initial || !isBehind) return undefined;
    let isCurrent = true;
    findLosses(initial).then((losses) => isCurrent && setFound(losses), reportFailure);
    return () => void (isCurrent = false);
  }, [initial, isBehind, files]);
  return isBehind ? (found ?? given) : given;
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

interface LossListProps extends Pick<Losses, "losses" | "comparison"> {
  /** Leaves out the renames that a list of pending moves beside it has. */
  readonly withoutPending?: boolean;
}

export function LossList({ losses, comparison, withoutPending = false }: LossListProps): ReactNode {
  if (losses.length === 0) return null;
  return (
    <div className={styles.stack}>
      <ul aria-label="Data that would be destroyed" className={styles.list}>
        {losses.slice(0, MAX_LISTED).map((loss, index) => {
          const { change, holds } = loss;
          return (
            <li key={index} className={styles.loss}>
              <ChangeSymbol
                status={change.action === "delete" ? "delete" : "replace"}
                uncertain={change.uncertain}
              >
                {symbolOf(change)}
              </ChangeSymbol>
              <div>
                <code>{change.address}</code> {change.uncertain ? "" : "would be "}
                {labelOf(change)}
                {whereOf(loss)}. It holds {holds}.<p className={styles.note}>{causeOf(loss)}</p>
              </div>
            </li>
          );
        })}
      </ul>
      {losses.length > MAX_LISTED && <p className={styles.note}>And {losses.length - MAX_LISTED} more.</p>}
      {comparison && <MoveOffers comparison={comparison} withoutPending={withoutPending} />}
      <p className={styles.note}>
        This is a forecast from the code. It assumes that the earlier files were applied, and doesn't see
        drift.
      </p>
    </div>
  );
}
