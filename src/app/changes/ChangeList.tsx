import clsx from "clsx";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { dataHeldBy } from "../../cloud/changes/data-holders";
import type { ArgumentChange, Change } from "../../terraform/changes/types";
import {
  forcesLabel,
  isDestructive,
  KINDS,
  kindOf,
  labelOf,
  pathLabel,
  sideLabels,
  symbolOf,
  valueLabel,
} from "../../terraform/changes/wording";
import { deepMarks } from "../../terraform/values/marks";
import { isMapping, sortedEntries } from "../../terraform/values/value";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Button";
import { ChangeSymbol } from "../ui/ChangeSymbol";
import { statusOf } from "./block-changes";
import styles from "./Changes.module.css";
import { valueParts } from "./value-parts";

/** How many rows are drawn at first, and how many more with each click. */
const PAGE = 100;
const VALUE_ROOM = 600;
const MAX_COMPARED = 100_000;
const TAGS = { same: "span", removed: "del", added: "ins" } as const;
const ORDER = Object.keys(KINDS);

/** What differs, or all that a created or destroyed object has. */
function argumentsOf(change: Change): readonly ArgumentChange[] {
  const whole =
    change.action === "create" ? change.after : change.action === "delete" ? change.before : undefined;
  if (!whole || !isMapping(whole)) return change.arguments;
  return sortedEntries(whole).flatMap(([name, value]): ArgumentChange[] => {
    const isEmpty = value.kind === "null" || ("items" in value && value.items.length === 0);
    const sides =
      change.action === "create" ? { before: undefined, after: value } : { before: value, after: undefined };
    return isEmpty ? [] : [{ path: [name], forces: "no", uncertain: false, ...sides }];
  });
}

function Sides({ of: change }: { readonly of: ArgumentChange }): ReactNode {
  const parts = useMemo(
    () => valueParts(valueLabel(change.before, MAX_COMPARED), valueLabel(change.after, MAX_COMPARED)),
    [change],
  );
  if (parts)
    return parts.map(({ kind, text }, index) => {
      const Tag = TAGS[kind];
      return <Tag key={index}>{text}</Tag>;
    });
  const [before, after] = sideLabels(change, VALUE_ROOM);
  return (
    <>
      <del>{before}</del>
      <span role="img" aria-label="becomes">
        {" → "}
      </span>
      <ins>{after}</ins>
    </>
  );
}

function Arguments({ change }: { readonly change: Change }): ReactNode {
  return (
    <dl className={styles.arguments}>
      {argumentsOf(change).map((each, index) => (
        <div key={index}>
          <dt>{pathLabel(each)}</dt>
          <dd>
            {change.action === "create" ? (
              <ins>{valueLabel(each.after, VALUE_ROOM)}</ins>
            ) : change.action === "delete" ? (
              <del>{valueLabel(each.before, VALUE_ROOM)}</del>
            ) : (
              <Sides of={each} />
            )}
            {forcesLabel(each) && (
              <Badge tone={each.forces === "no" ? "neutral" : "danger"} className={styles.forces}>
                {forcesLabel(each)}
              </Badge>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function dataAtRiskIn(change: Change): string | undefined {
  return isDestructive(change) ? dataHeldBy(change.type) : undefined;
}

/** It changes, at least in part, because something that it refers to is created or replaced. */
function isConsequence({ arguments: changed }: Change): boolean {
  return changed.some(({ after }) => after && deepMarks(after)?.pending);
}

/** What loses data, then the worst kinds, and in each the causes before their consequences. */
function rankOf(change: Change): number {
  const kind = ORDER.indexOf(kindOf(change)) + (dataAtRiskIn(change) ? 0 : ORDER.length);
  return 2 * kind + Number(isConsequence(change));
}

interface RowProps {
  readonly change: Change;
  readonly onPick?: ((change: Change) => void) | undefined;
}

function Row({ change, onPick }: RowProps): ReactNode {
  const [isToggled, setToggled] = useState(false);
  const { address, previousAddress, reason, prevented, deposed } = change;
  const hasArguments = argumentsOf(change).length > 0;
  const isOpen = hasArguments && isToggled !== change.arguments.length > 0;
  const holds = dataAtRiskIn(change);
  const notes = [
    previousAddress && `${kindOf(change) === "move" ? "From" : "It moves from"} ${previousAddress}.`,
    change.imported && change.action !== "no-op" && "It is imported first.",
    deposed && `This is the deposed object ${deposed}.`,
    reason,
  ];
  const title = (
    <>
      <code>{address}</code> <span className={styles.label}>{labelOf(change)}</span>
    </>
  );
  return (
    <li className={styles.row}>
      <ChangeSymbol status={statusOf(change)} uncertain={change.uncertain}>
        {symbolOf(change)}
      </ChangeSymbol>
      <div className={styles.title}>
        {onPick ? (
          <button type="button" onClick={() => onPick(change)}>
            {title}
          </button>
        ) : (
          <span>{title}</span>
        )}
        {holds && <Badge tone="danger">holds {holds}</Badge>}
        {prevented && <Badge tone="warning">prevent_destroy will stop the plan</Badge>}
      </div>
      {hasArguments && (
        <IconButton
          size="sm"
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`${isOpen ? "Hide" : "Show"} the arguments of ${address}`}
          aria-expanded={isOpen}
          onClick={() => setToggled(!isToggled)}
        />
      )}
      {notes.some(Boolean) && <p className={styles.reason}>{notes.filter(Boolean).join(" ")}</p>}
      {isOpen && <Arguments change={change} />}
    </li>
  );
}

interface ChangeListProps extends Pick<RowProps, "onPick"> {
  readonly label: string;
  readonly changes: readonly Change[];
  /** For a narrow column. */
  readonly compact?: boolean;
}

export function ChangeList({ label, changes, compact, onPick }: ChangeListProps): ReactNode {
  const [shown, setShown] = useState(PAGE);
  if (changes.length === 0) return null;
  const sorted = changes.map((change) => ({ change, rank: rankOf(change) })).sort((a, b) => a.rank - b.rank);
  return (
    <>
      <ul aria-label={label} className={clsx(compact && styles.compact)}>
        {sorted.slice(0, shown).map(({ change }) => (
          <Row key={`${change.address} ${change.deposed}`} change={change} onPick={onPick} />
        ))}
      </ul>
      {sorted.length > shown && (
        <Button size="sm" variant="ghost" onClick={() => setShown(shown + PAGE)}>
          Show more of the other {(sorted.length - shown).toLocaleString("en")}
        </Button>
      )}
    </>
  );
}
