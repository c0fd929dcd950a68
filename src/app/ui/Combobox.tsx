import { Autocomplete } from "@base-ui/react/autocomplete";
import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import input from "./input.module.css";
import popup from "./popup.module.css";

export interface ComboboxOption {
  readonly value: string;
  /** Shown in place of the value. */
  readonly label?: string | undefined;
  /** Shown after it, and searched too: "2 vCPU, 4 GiB". */
  readonly hint?: string | undefined;
  readonly icon?: ReactNode;
}

interface ComboboxProps<Option> extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  readonly value: string;
  readonly options: readonly Option[];
  /** Called for each change that is typed. */
  readonly onChange: (text: string) => void;
  /** Called when an option is chosen. Without it, `onChange` gets the option's value. */
  readonly onPick?: ((option: Option) => void) | undefined;
  /** False when the caller has already narrowed and ranked the options. */
  readonly filter?: boolean;
  readonly mono?: boolean | undefined;
  readonly invalid?: boolean | undefined;
}

const MOST_SHOWN = 200;

function matching<Option extends ComboboxOption>(options: readonly Option[], query: string): Option[] {
  const words = query.toLowerCase().split(/\s+/);
  return options.filter((option) => {
    const text = `${option.value} ${option.label ?? ""} ${option.hint ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** A text input with suggestions. It opens with all of them, and narrows as the user types. */
export function Combobox<Option extends ComboboxOption>(props: ComboboxProps<Option>): ReactNode {
  const { value, options, onChange, onPick, filter = true, mono, invalid, className, ...rest } = props;
  const [typed, setTyped] = useState(false);
  const [wanted, setWanted] = useState(false);
  const shown = (filter && typed ? matching(options, value) : options).slice(0, MOST_SHOWN);
  return (
    <Autocomplete.Root
      items={shown}
      mode="none"
      value={value}
      disabled={rest.disabled}
      readOnly={rest.readOnly}
      openOnInputClick
      itemToStringValue={(option: Option) => option.value}
      open={wanted && shown.length > 0}
      onOpenChange={(open) => {
        setWanted(open);
        if (!open) setTyped(false);
      }}
      onValueChange={(text, { reason }) => {
        if (reason === "item-press" || reason === "escape-key") return;
        setTyped(true);
        onChange(text);
      }}
    >
      <div className={clsx(input.frame, className)}>
        <Autocomplete.Input
          spellCheck={false}
          aria-invalid={invalid}
          className={clsx(input.input, options.length > 0 && input.beforeTrailing, mono && input.mono)}
          {...rest}
        />
        {options.length > 0 && (
          <Autocomplete.Trigger className={input.trailing} aria-label="Show suggestions" tabIndex={-1}>
            <ChevronDown size={14} />
          </Autocomplete.Trigger>
        )}
      </div>
      <Autocomplete.Portal>
        <Autocomplete.Positioner className={popup.positioner} align="start" sideOffset={4}>
          <Autocomplete.Popup className={popup.options}>
            <Autocomplete.List aria-label="Suggestions">
              {(option: Option) => (
                <Autocomplete.Item
                  key={option.value}
                  value={option}
                  className={popup.item}
                  onClick={() => (onPick ? onPick(option) : onChange(option.value))}
                >
                  {option.icon}
                  <span className={clsx(popup.label, mono && popup.mono)}>
                    {option.label ?? option.value}
                  </span>
                  {option.hint && <span className={popup.hint}>{option.hint}</span>}
                </Autocomplete.Item>
              )}
            </Autocomplete.List>
          </Autocomplete.Popup>
        </Autocomplete.Positioner>
      </Autocomplete.Portal>
    </Autocomplete.Root>
  );
}
