import { Select as Base } from "@base-ui/react/select";
import clsx from "clsx";
import { Check, ChevronDown } from "lucide-react";
import type { AriaAttributes, ReactNode } from "react";
import input from "./input.module.css";
import popup from "./popup.module.css";

interface SelectOption<Value extends string> {
  readonly value: Value;
  readonly label: string;
  readonly hint?: string | undefined;
}

interface SelectProps<Value extends string> extends AriaAttributes {
  readonly value: Value | undefined;
  readonly options: readonly SelectOption<Value>[];
  readonly onChange: (value: Value) => void;
  readonly placeholder?: string;
  readonly disabled?: boolean | undefined;
  readonly id?: string;
  readonly className?: string | undefined;
}

/** One of a few fixed choices. */
export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { value, options, onChange, placeholder, disabled, className, ...rest } = props;
  return (
    <Base.Root
      items={options}
      value={value ?? null}
      disabled={disabled}
      onValueChange={(next) => next !== null && onChange(next)}
    >
      <Base.Trigger className={clsx(input.select, className)} {...rest}>
        <Base.Value placeholder={placeholder} />
        <ChevronDown size={14} />
      </Base.Trigger>
      <Base.Portal>
        <Base.Positioner
          className={popup.positioner}
          alignItemWithTrigger={false}
          align="start"
          sideOffset={4}
        >
          <Base.Popup className={popup.options} aria-label={rest["aria-label"]}>
            {options.map((option) => (
              <Base.Item key={option.value} value={option.value} className={popup.item}>
                <Base.ItemText className={popup.label}>{option.label}</Base.ItemText>
                {option.hint && <span className={popup.hint}>{option.hint}</span>}
                <span className={popup.slot}>{option.value === value && <Check size={14} />}</span>
              </Base.Item>
            ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
