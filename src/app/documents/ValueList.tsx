import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { type Data, stringOf } from "../../ide/documents/data";
import { printJson } from "../../ide/documents/json";
import { mayBeList, valuesIn, withValues } from "../../ide/documents/policy";
import type { Hint } from "../../ide/hints/types";
import { Button } from "../ui/Button";
import { DraftInput, type DraftInputProps } from "../inspector/draft-input/DraftInput";
import { hintSuggest } from "../inspector/suggestions/iam-actions";
import styles from "./Documents.module.css";
import { useRowKeys } from "../inspector/panel/use-row-keys";

type Hints = (typed: string) => readonly Hint[];

interface ValueBoxProps
  extends Pick<DraftInputProps, "label" | "value" | "placeholder" | "look" | "onEnter" | "onFinish"> {
  readonly hints?: Hints | undefined;
  readonly onChange: (text: string) => void;
}

export function ValueBox({ hints, onChange, ...rest }: ValueBoxProps): ReactNode {
  const write = (text: string): "done" => {
    onChange(text);
    return "done";
  };
  return (
    <div className={styles.grow}>
      <DraftInput look="code" {...rest} suggest={hints && hintSuggest(hints)} write={write} />
    </div>
  );
}

interface ValueListProps {
  /** What one value is, in lower case. */
  readonly name: string;
  readonly value: Data | undefined;
  readonly onChange: (value: Data | undefined) => void;
  readonly hints?: Hints | undefined;
  readonly check?: ((text: string) => { message: string; meant: string | undefined } | undefined) | undefined;
  /** The values are short enough for two on a line. */
  readonly isNarrow?: boolean;
  /** There is room for no second value. */
  readonly isSingle?: boolean;
}

/** One box a value, and an empty one that becomes the next value as soon as it is typed in. */
export function ValueList({
  name,
  value,
  onChange,
  hints,
  check,
  isNarrow,
  isSingle,
}: ValueListProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  // A value that is half typed is not wrong yet.
  const [typingAt, setTypingAt] = useState<number>();
  const values = valuesIn(value);
  const keys = useRowKeys(
    values.map((item) => JSON.stringify(item)),
    { keepsOnlyRow: true },
  );
  const rows = isSingle || mayBeList(value) ? values : [...values, undefined];
  const boxAt = (index: number): HTMLElement | undefined => list.current?.querySelectorAll("input")[index];
  const put = (index: number, text: string): void =>
    onChange(withValues(value, values.toSpliced(index, 1, stringOf(text))));
  const remove = (index: number): void => onChange(withValues(value, values.toSpliced(index, 1)));
  return (
    <div ref={list} className={clsx(styles.values, isNarrow && styles.narrow)}>
      {rows.map((item, index) => {
        // An expression outside quotes would become text if it were retyped.
        if (item && (!("text" in item) || (item.kind === "literal" && item.text.startsWith("$"))))
          return <code key={keys[index]}>{printJson(item, "", "")}</code>;
        const fault = item && typingAt !== index ? check?.(item.text) : undefined;
        const meant = fault?.meant;
        return (
          <div key={keys[index]} className={styles.value}>
            <ValueBox
              label={item ? `${name} ${index + 1}` : `Add ${name}`}
              placeholder={item ? undefined : `Add ${name}`}
              value={item?.text ?? ""}
              hints={hints}
              onChange={(text) => {
                setTypingAt(index);
                put(index, text);
              }}
              onEnter={() => boxAt(index + 1)?.focus()}
              onFinish={() => {
                setTypingAt(undefined);
                if (item?.text === "") remove(index);
              }}
            />
            {item && (
              <Button
                variant="ghost"
                size="sm"
                icon={X}
                tabIndex={-1}
                aria-label={`Remove ${name} ${index + 1}`}
                className={styles.remove}
                onClick={() => remove(index)}
              />
            )}
            {fault && (
              <p className={styles.fault} data-problem="warning">
                {meant ? (
                  <>
                    No such action.{" "}
                    <button type="button" onClick={() => put(index, meant)}>
                      Change to {meant}
                    </button>
                  </>
                ) : (
                  fault.message
                )}
              </p>
            )}
          </div>
        );
      })}
    </div>
  );
}
