import { Select as Base } from "@base-ui/react/select";
import { Check, ChevronDown, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import input from "./input.module.css";
import popup from "./popup.module.css";

interface SelectProps {
  /** The accessible name. */
  readonly label: string;
  readonly value: string;
  /** A hint is no part of its option's accessible name. */
  readonly options: readonly { readonly value: string; readonly label: string; readonly hint?: string }[];
  readonly icon?: LucideIcon;
  readonly onChange: (value: string) => void;
}

/** One of a few fixed choices. */
export function Select({ label, value, options, icon: Icon, onChange }: SelectProps): ReactNode {
  // When its items change, Base UI may put back its first value and report that as a choice.
  const key = options.map((option) => option.value).join("\n");
  return (
    <Base.Root
      key={key}
      items={options}
      value={value}
      onValueChange={(next) => next !== null && onChange(next)}
    >
      <Base.Trigger className={input.select} aria-label={label}>
        {Icon && <Icon size={14} />}
        <Base.Value />
        <ChevronDown size={14} />
      </Base.Trigger>
      <Base.Portal>
        <Base.Positioner
          className={popup.positioner}
          alignItemWithTrigger={false}
          align="start"
          sideOffset={4}
        >
          <Base.Popup className={popup.options} aria-label={label}>
            {options.map((option) => (
              <Base.Item key={option.value} value={option.value} className={popup.item}>
                <Base.ItemText className={popup.label}>{option.label}</Base.ItemText>
                {option.hint && (
                  <span className={popup.hint} aria-hidden>
                    {option.hint}
                  </span>
                )}
                <span className={popup.slot}>{option.value === value && <Check size={14} />}</span>
              </Base.Item>
            ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
