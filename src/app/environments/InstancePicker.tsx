import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { memoize } from "../../terraform/cache";
import { keyText } from "../../terraform/preview/addresses";
import { iterationsOf } from "../../terraform/preview/expansion";
import { followCalls } from "../../terraform/preview/read";
import type { Expansion, Iteration } from "../../terraform/preview/types";
import { flushDrafts } from "../state/drafts";
import { useStore } from "../state/store";
import { IconButton } from "../ui/Button";
import { Select } from "../ui/Select";
import styles from "./Environments.module.css";
import { usePreview } from "./use-preview";

const iterationsIn = memoize(iterationsOf);

/** The list holds this many on each side of the chosen one, since a block may have thousands. */
const REACH = 100;

/** The first instance stands in for a key that is gone. */
export function positionOf(expansion: Expansion, key: Iteration["key"]): number {
  return key === undefined
    ? 0
    : Math.max(
        0,
        iterationsIn(expansion).findIndex((each) => each.key === key),
      );
}

interface InstancePickerProps {
  readonly label: string;
  readonly expansion: Expansion;
  readonly chosen: Iteration["key"];
  readonly onChoose: (key: Iteration["key"]) => void;
  readonly withSteps?: boolean;
}

/** Nothing, unless the block repeats and has instances. */
export function InstancePicker({
  label,
  expansion,
  chosen,
  onChoose,
  withSteps,
}: InstancePickerProps): ReactNode {
  const all = iterationsIn(expansion);
  if (all[0]?.key === undefined) return null;
  const position = positionOf(expansion, chosen);
  const first = Math.max(0, position - REACH);
  const options = all
    .slice(first, position + REACH)
    .map((iteration, index) => ({ value: String(first + index), label: keyText(iteration) }));
  const go = (to: number): void => onChoose(all.at(to % all.length)?.key);
  const select = (
    <Select label={label} value={String(position)} options={options} onChange={(to) => go(Number(to))} />
  );
  if (!withSteps) return <div className={styles.key}>{select}</div>;
  return (
    <div className={styles.steps}>
      {select}
      <small>
        {position + 1} of {all.length.toLocaleString("en")}
      </small>
      <IconButton
        size="sm"
        icon={ChevronLeft}
        label="Previous instance"
        disabled={all.length < 2}
        onClick={() => go(position - 1)}
      />
      <IconButton
        size="sm"
        icon={ChevronRight}
        label="Next instance"
        disabled={all.length < 2}
        onClick={() => go(position + 1)}
      />
    </div>
  );
}

/** Picks the instance of the call at one depth of the breadcrumbs. */
export function CrumbInstance({ depth }: { readonly depth: number }): ReactNode {
  const { preview } = usePreview();
  const trail = useStore((state) => state.trail);
  const crumb = trail[depth];
  const expansion = crumb && followCalls(preview.root, trail.slice(0, depth))?.expansionOf(crumb.call);
  if (!crumb || !expansion) return null;
  if (expansion.kind === "unknown") return <span title={expansion.reason}>×?</span>;
  if (iterationsIn(expansion).length === 0)
    return <span title="It has no instance in this environment.">×0</span>;
  const choose = (key: Iteration["key"]): void => {
    flushDrafts();
    useStore.setState({ trail: trail.with(depth, { ...crumb, key }) });
  };
  return (
    <InstancePicker
      label={`Instance of ${crumb.call}`}
      expansion={expansion}
      chosen={crumb.key}
      onChoose={choose}
    />
  );
}
