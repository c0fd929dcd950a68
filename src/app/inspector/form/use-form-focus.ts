import { type FocusEvent, type HTMLAttributes, type Ref, useLayoutEffect, useRef, useState } from "react";
import type { Path } from "../../../hcl/ast";
import { pathText } from "../../../hcl/path";

/** A field, a nested block, and the button that adds one. Each attribute holds a path. */
const MARKS = ["data-path", "data-block", "data-adds"];
const PLACE = MARKS.map((mark) => `[${mark}]`).join(", ");

/** A value before a map's key, and a box before a button. */
const FOCUS_ORDER = [":is(input, textarea):enabled:not([data-key] > * > *)", "input:enabled", "button"];

/** The visible element nearest to a path: its box, its block, or the button that adds it. */
function elementAt(root: HTMLElement, path: Path): HTMLElement | undefined {
  for (let end = path.length; end > 0; end--) {
    const key = CSS.escape(pathText(path.slice(0, end)));
    const place = root.querySelector<HTMLElement>(MARKS.map((mark) => `[${mark}="${key}"]`).join(", "));
    if (!place) continue;
    const [best] = FOCUS_ORDER.flatMap((selector) => place.querySelector<HTMLElement>(selector) ?? []);
    return best ?? place;
  }
  return root.querySelector<HTMLElement>("[data-path] :is(input, textarea)") ?? undefined;
}

function pathAround(element: Element): Path | undefined {
  const place = element.closest(PLACE);
  return MARKS.map((mark) => place?.getAttribute(mark))
    .find(Boolean)
    ?.split(".");
}

export interface FormFocus {
  /** For the element that holds the form. */
  readonly rootProps: HTMLAttributes<HTMLDivElement> & { readonly ref: Ref<HTMLDivElement> };
  /** Goes to a path once the form has been drawn again, so it may name what is being added. */
  readonly goTo: (place: { readonly path: Path; readonly takesFocus: boolean }) => void;
}

export function useFormFocus(): FormFocus {
  const root = useRef<HTMLDivElement>(null);
  const focused = useRef<Path>(undefined);
  const [wanted, goTo] = useState<Parameters<FormFocus["goTo"]>[0]>();

  useLayoutEffect(() => {
    const element = wanted && root.current && elementAt(root.current, wanted.path);
    if (wanted?.takesFocus) element?.focus({ preventScroll: true });
    element?.closest(PLACE)?.scrollIntoView({ block: "nearest" });
  }, [wanted]);

  // An undo can remove the box that is being typed in. With the focus nowhere, Backspace would delete the block.
  useLayoutEffect(() => {
    if (!focused.current || !root.current || document.activeElement !== document.body) return;
    elementAt(root.current, focused.current)?.focus();
  });

  const onFocus = ({ target }: FocusEvent): void => {
    focused.current = pathAround(target);
  };
  const onBlur = (): void => {
    focused.current = undefined;
  };
  return { rootProps: { ref: root, onFocus, onBlur }, goTo };
}
