import { Select as Base } from "@base-ui/react/select";
import { Check, ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import input from "./input.module.css";
import popup from "./popup.module.css";

interface SelectProps {
  /** The accessible name. */
  readonly label: string;
  readonly value: string;
  readonly options: readonly { readonly value: string; readonly label: string }[];
  readonly onChange: (value: string) => void;
}

/** One of a few fixed choices. */
export function Select({ label, value, options, onChange }: SelectProps): ReactNode {
  return (
    <Base.Root items={options} value={value} onValueChange={(next) => next !== null && onChange(next)}>
      <Base.Trigger className={input.select} aria-label={label}>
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
                <span className={popup.slot}>{option.value === value && <Check size={14} />}</span>
              </Base.Item>
            ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
