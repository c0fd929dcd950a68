import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { Fragment, type ReactNode, type RefObject, useLayoutEffect, useRef } from "react";
import popup from "../../ui/popup.module.css";
import styles from "./DraftInput.module.css";

export interface Option {
  readonly label: string;
  readonly detail?: string | undefined;
  /** Shown above the first of a run of options that share it. */
  readonly heading?: string | undefined;
  readonly icon?: LucideIcon | undefined;
  readonly mono?: boolean | undefined;
  /** The box's whole value; or its text so far and where to go on typing; or what to do instead. */
  readonly pick: string | { readonly text: string; readonly caret: number } | (() => void);
}

interface OptionListProps {
  readonly id: string;
  readonly anchor: RefObject<HTMLElement | null>;
  readonly options: readonly Option[];
  readonly active: number;
  readonly onPick: (option: Option) => void;
}

const GAP = 4;
const MIN_HEIGHT = 150;
const MAX_HEIGHT = 280;

/** Below the box, or above where there is more room; it grows to the left, over the canvas. */
function place(list: HTMLElement, anchor: HTMLElement): void {
  const box = anchor.getBoundingClientRect();
  const below = window.innerHeight - box.bottom;
  const flip = below < Math.min(list.scrollHeight, MIN_HEIGHT) + 2 * GAP && box.top > below;
  Object.assign(list.style, {
    right: `${window.innerWidth - box.right}px`,
    top: flip ? "auto" : `${box.bottom + GAP}px`,
    bottom: flip ? `${window.innerHeight - box.top + GAP}px` : "auto",
    minWidth: `${box.width}px`,
    maxHeight: `${Math.min(MAX_HEIGHT, (flip ? box.top : below) - 2 * GAP)}px`,
  });
}

export function OptionList({ id, anchor, options, active, onPick }: OptionListProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const update = (): void => {
      if (list.current && anchor.current) place(list.current, anchor.current);
    };
    update();
    list.current?.querySelector("[data-highlighted]")?.scrollIntoView({ block: "nearest" });
    window.addEventListener("scroll", update, true);
    return () => window.removeEventListener("scroll", update, true);
  });
  return (
    <div
      ref={list}
      id={id}
      role="listbox"
      aria-label="Suggestions"
      tabIndex={-1}
      className={clsx(popup.options, styles.options)}
      // Focus stays in the box.
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option, index) => (
        <Fragment key={index}>
          {option.heading && option.heading !== options[index - 1]?.heading && (
            <div className={popup.heading} aria-hidden>
              {option.heading}
            </div>
          )}
          <div
            id={`${id}-${index}`}
            role="option"
            aria-label={option.label}
            aria-description={option.detail}
            aria-selected={index === active}
            data-highlighted={index === active || undefined}
            className={clsx(popup.item, styles.option)}
            onClick={() => onPick(option)}
          >
            {option.icon && <option.icon size={14} />}
            <span className={clsx(popup.label, option.mono && popup.mono)}>{option.label}</span>
            {option.detail && <span className={popup.hint}>{option.detail}</span>}
          </div>
        </Fragment>
      ))}
    </div>
  );
}
