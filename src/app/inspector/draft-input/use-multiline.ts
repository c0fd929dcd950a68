import {
  type RefCallback,
  type RefObject,
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

export type TextElement = HTMLInputElement | HTMLTextAreaElement;

export interface Multiline {
  readonly element: RefObject<TextElement | null>;
  /** The box is a text area. Once it is, it stays one. */
  readonly tall: boolean;
  /** The ref of the input or text area. It carries the focus and the caret from the one to the other. */
  readonly attach: RefCallback<TextElement>;
  /** Replaces the selection with text that has line ends. */
  readonly insert: (text: string) => void;
  /** Replaces all the text, and puts the caret in it. */
  readonly retype: (text: string, caret: number) => void;
}

/** A one-line input drops line ends, so it is replaced by a text area as soon as any arrive. */
export function useMultiline(
  needsArea: boolean,
  takesLines: boolean,
  type: (text: string) => void,
): Multiline {
  const [tall, setTall] = useState(needsArea);
  const element = useRef<TextElement>(null);
  const caret = useRef<number>(undefined);
  if (needsArea && !tall) setTall(true);

  const attach = useCallback((node: TextElement | null) => {
    const leaving = element.current;
    if (leaving && leaving === document.activeElement) caret.current ??= leaving.selectionEnd ?? undefined;
    element.current = node;
  }, []);

  const retype = (text: string, position: number): void => {
    caret.current = position;
    type(text);
  };

  const insert = (added: string): void => {
    if (!element.current) return;
    const { value, selectionStart, selectionEnd } = element.current;
    const before = value.slice(0, selectionStart ?? 0) + added.replaceAll(/\r\n?/g, "\n");
    retype(before + value.slice(selectionEnd ?? 0), before.length);
  };

  const intercept = useEffectEvent((event: Event) => {
    const added = event instanceof InputEvent ? event.data : undefined;
    const pasted = event instanceof ClipboardEvent ? event.clipboardData?.getData("text/plain") : undefined;
    const text = added ?? pasted ?? "";
    // A line copied from a terminal ends in a line end that nobody means.
    if (!takesLines || !(pasted ? text.trimEnd() : text).includes("\n")) return;
    event.preventDefault();
    insert(text);
  });

  useEffect(() => {
    const input = tall ? undefined : element.current;
    const listener = (event: Event): void => intercept(event);
    for (const name of ["beforeinput", "paste"]) input?.addEventListener(name, listener);
    return () => {
      for (const name of ["beforeinput", "paste"]) input?.removeEventListener(name, listener);
    };
  }, [tall]);

  useLayoutEffect(() => {
    if (caret.current === undefined) return;
    element.current?.focus();
    element.current?.setSelectionRange(caret.current, caret.current);
    caret.current = undefined;
  });

  return { element, tall, attach, insert, retype };
}
