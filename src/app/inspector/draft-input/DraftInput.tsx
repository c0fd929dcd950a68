import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import {
  type AriaAttributes,
  type ChangeEvent,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type Ref,
  useId,
  useImperativeHandle,
} from "react";
import { TextArea, TextInput } from "../../ui/TextInput";
import styles from "./DraftInput.module.css";
import { type Option, OptionList } from "./OptionList";
import { useDraft, type Write } from "./use-draft";
import { type TextElement, useMultiline } from "./use-multiline";
import { type Suggest, useOptions } from "./use-options";
import type { Typing } from "./use-typing";

export interface DraftInputHandle {
  /** Focuses the box and lists all its options. */
  readonly browse: () => void;
}

export interface DraftInputProps extends AriaAttributes {
  readonly label: string;
  /** What a message calls the box, where its label alone wouldn't say which it is. */
  readonly place?: string | undefined;
  readonly value: string;
  readonly write: Write;
  /** For a box that writes at each keystroke: puts back the value from before the typing. */
  readonly revert?: Typing["revert"] | undefined;
  readonly suggest?: Suggest | undefined;
  /** It has values to choose from, and not only suggestions. */
  readonly choices?: boolean | undefined;
  /** `one` never takes a line end. `some` and `wrapped` take Shift+Enter, and `many` takes Enter. */
  readonly lines?: "one" | "some" | "wrapped" | "many" | undefined;
  readonly look?: "text" | "code" | "reference" | "secret" | "title" | undefined;
  readonly invalid?: boolean | undefined;
  readonly readOnly?: boolean | undefined;
  readonly disabled?: boolean | undefined;
  readonly placeholder?: string | undefined;
  readonly id?: string | undefined;
  readonly onEnter?: ((text: string) => void) | undefined;
  /** The typing ended, by Enter, Escape or leaving. `settled` is false when text that is not valid stays in the box. */
  readonly onFinish?: ((settled: boolean) => void) | undefined;
  readonly ref?: Ref<DraftInputHandle> | undefined;
}

/**
 * The text box of every field: it keeps a draft of what is typed, and lists options under it.
 * Base UI's Autocomplete is not used here. Any of these boxes may become a text area, which needs
 * the Home, End and arrow keys that Autocomplete takes, and a form would mount dozens of them.
 */
export function DraftInput(props: DraftInputProps): ReactNode {
  const {
    label,
    place = label,
    value,
    write,
    revert,
    suggest,
    choices,
    lines = "one",
    look,
    onEnter,
    onFinish,
    ref,
    ...rest
  } = props;
  const id = useId();
  const draft = useDraft(place, value, write, revert);
  const options = useOptions(props.readOnly ? undefined : suggest);
  const isLong = lines === "many" || draft.text.includes("\n");
  const { element, tall, attach, insert, retype } = useMultiline(
    isLong || lines === "wrapped",
    lines !== "one" && !props.readOnly,
    draft.type,
  );
  const isCleared = draft.pending && draft.text === "";
  const isOpen = options.list.length > 0;

  useImperativeHandle(ref, () => ({
    browse: () => {
      element.current?.focus();
      element.current?.select();
      options.open(undefined);
    },
  }));

  const pick = (option: Option): void => {
    options.close();
    draft.discard();
    if (typeof option.pick === "string") draft.finish(option.pick);
    else if (typeof option.pick === "function") option.pick();
    else retype(option.pick.text, option.pick.caret);
  };

  const cancel = (): void => {
    options.close();
    // A stray Escape must not cost a whole script.
    revert?.({ undoable: draft.text.includes("\n") });
    draft.discard();
    onFinish?.(true);
  };

  const finish = (): boolean => {
    options.close();
    const settled = draft.finish();
    onFinish?.(settled);
    return settled;
  };

  const handleKey = (event: KeyboardEvent): boolean => {
    if (options.handleKey(event, pick)) return true;
    const withControl = event.ctrlKey || event.metaKey;
    const canCancel = draft.pending || (draft.isEdited && revert !== undefined);
    if (event.key === "Escape" ? canCancel : draft.pending && withControl && event.key === "z") cancel();
    else if ((event.key === "ArrowDown" && !tall) || (event.key === " " && event.ctrlKey))
      options.open(undefined);
    else if (event.key !== "Enter" || (isLong && !withControl)) return false;
    else if (event.shiftKey && lines !== "one") insert("\n");
    else if (finish()) onEnter?.(draft.text);
    return true;
  };

  const shared = {
    ...rest,
    ref: attach,
    value: draft.text,
    placeholder: isCleared ? undefined : props.placeholder,
    mono: look === "code" || look === "reference" || (isLong && lines === "many"),
    // Wrapping would hide the shape of code that has its own lines.
    wrap: look === "code" && isLong ? "off" : undefined,
    invalid: props.invalid || draft.problem !== undefined,
    className: clsx(styles.box, look && styles[look], choices && styles.withChoices),
    "data-cleared": isCleared || undefined,
    "data-own-undo": draft.problem !== undefined || undefined,
    "aria-label": label,
    "aria-autocomplete": suggest && ("list" as const),
    "aria-controls": isOpen ? id : undefined,
    "aria-activedescendant": isOpen && options.active >= 0 ? `${id}-${options.active}` : undefined,
    onChange: ({ target }: ChangeEvent<TextElement>) => {
      draft.type(target.value);
      if (target.value === "") options.close();
      else options.open({ text: target.value, caret: target.selectionStart ?? target.value.length });
    },
    onPointerEnter: ({ currentTarget: box }: PointerEvent<TextElement>) => {
      const isCutOff = !tall && box.scrollWidth > box.clientWidth;
      box.title = isCutOff && look !== "secret" ? box.value : "";
    },
    onClick: () => {
      if (isOpen) options.close();
      else if (choices || draft.text === "") options.open(undefined);
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.nativeEvent.isComposing || !handleKey(event)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    onBlur: finish,
  };

  return (
    <div className={styles.frame}>
      {tall ? (
        <TextArea rows={1} {...shared} />
      ) : (
        <TextInput
          role={choices ? "combobox" : undefined}
          aria-expanded={choices ? isOpen : undefined}
          {...shared}
        />
      )}
      {choices && <ChevronDown size={14} className={styles.chevron} />}
      {isOpen && (
        <OptionList id={id} anchor={element} options={options.list} active={options.active} onPick={pick} />
      )}
      {draft.problem && <output className={styles.problem}>{draft.problem}</output>}
    </div>
  );
}
