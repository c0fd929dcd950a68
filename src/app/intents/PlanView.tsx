import clsx from "clsx";
import { diffArrays } from "diff";
import { Info } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Plan } from "../../edit/intents/offers";
import type { Block, Module } from "../../terraform/types";
import { useStore } from "../state/store";
import styles from "./Intents.module.css";

interface Line {
  readonly sign: "+" | "-" | " " | "…";
  readonly text: string;
}

const textOf = (block: Block | undefined): string =>
  block ? `${block.segment.text.slice(block.syntax.start, block.syntax.end).replaceAll("\r", "")}\n` : "";

/** Of a block that changes, its first line and the changed ones. Lines whose `=` only moves count as unchanged. */
function linesOf(before: Block | undefined, after: Block | undefined): Line[] {
  const squeezed = (text: string): string => text.replace(/ +=/, " =");
  const [old, now] = [before, after].map((block) => textOf(block).split("\n").slice(0, -1));
  const parts = diffArrays(old ?? [], now ?? [], { comparator: (a, b) => squeezed(a) === squeezed(b) });
  return parts.flatMap(({ added, removed, value }, index): Line[] => {
    const lines = value.map((text): Line => ({ sign: added ? "+" : removed ? "-" : " ", text }));
    if (added || removed || lines.length <= 3) return lines;
    const gap: Line = { sign: "…", text: "" };
    return index === parts.length - 1
      ? [gap, ...lines.slice(-1)]
      : [...lines.slice(0, 1), gap, ...lines.slice(-1)];
  });
}

function changesOf(before: Module, after: Module): { address: string; lines: Line[] }[] {
  return [...new Set([...after.byAddress.keys(), ...before.byAddress.keys()])].flatMap((address) => {
    const [old, now] = [before.byAddress.get(address), after.byAddress.get(address)];
    return old === now || textOf(old) === textOf(now) ? [] : [{ address, lines: linesOf(old, now) }];
  });
}

/** The code that a gesture would write or remove, block by block, after what there is to know about it. */
export function PlanView({
  plan: { transaction, result, cautions },
  label,
}: {
  readonly plan: Plan;
  readonly label: string;
}): ReactNode {
  const project = useStore((state) => state.project);
  const dir = transaction.layoutDir ?? result.module.dir;
  const changes = useMemo(
    () => changesOf(project.module(dir), result.project.module(dir)),
    [project, result, dir],
  );
  return (
    <>
      {cautions.map((text) => (
        <p key={text} className={styles.caution}>
          <Info size={14} aria-hidden />
          {text}
        </p>
      ))}
      <section aria-label={label} tabIndex={0} className={styles.code}>
        {changes.map(({ address, lines }) => (
          <pre key={address}>
            {lines.map(({ sign, text }, index) => (
              <span
                key={index}
                data-sign={sign}
                className={clsx(sign === "+" && styles.added, sign === "-" && styles.removed)}
              >
                {text}
                {"\n"}
              </span>
            ))}
          </pre>
        ))}
      </section>
    </>
  );
}
