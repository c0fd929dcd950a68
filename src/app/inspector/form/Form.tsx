import { type ReactNode, type Ref, useImperativeHandle, useMemo, useState } from "react";
import type { Path } from "../../../hcl/ast";
import { pathText } from "../../../hcl/path";
import type { Field } from "../../../ide/form/types";
import type { Matches } from "../../../ide/form/search";
import { SectionView } from "../sections/SectionView";
import { type FormEditor, EditorContext, ViewContext } from "../fields/context";
import { FieldView } from "../fields/FieldView";
import { NestedViews } from "../fields/nested";
import { useFormFocus } from "./use-form-focus";

const VIEWS = { field: FieldView, section: SectionView };

export type FormHandle = Pick<FormEditor, "focus">;

interface FormProps {
  /** Keep it the same object from one keystroke to the next. */
  readonly subject: Omit<FormEditor, "keep" | "name" | "focus">;
  readonly matches?: Matches | undefined;
  /** Optional fields that get a box from the start. */
  readonly isShownByDefault: (field: Field) => boolean;
  readonly keepOrder?: boolean;
  readonly hasMeta?: boolean;
  readonly className?: string | undefined;
  readonly ref?: Ref<FormHandle>;
  readonly children: ReactNode;
}

/** Gives the fields inside it what they edit, and remembers which of them the user has asked for. */
export function Form(props: FormProps): ReactNode {
  const {
    subject,
    matches,
    isShownByDefault,
    keepOrder = false,
    hasMeta = false,
    className,
    ref,
    children,
  } = props;
  const { rootProps, goTo } = useFormFocus();
  const [kept, setKept] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [named, setNamed] = useState<readonly Path[]>([]);

  const editor = useMemo((): FormEditor => {
    const keep = (path: Path, open = true): void => {
      const keys = open ? path.map((_, end) => pathText(path.slice(0, end + 1))) : [pathText(path)];
      setKept((before) =>
        keys.every((key) => before.get(key) === open)
          ? before
          : new Map([...before, ...keys.map((key) => [key, open] as const)]),
      );
    };
    const focus = (path: Path, takesFocus = true): void => {
      keep(path);
      goTo({ path, takesFocus });
    };
    const name = (path: Path): void =>
      setNamed((before) =>
        before.some((other) => pathText(other) === pathText(path)) ? before : [...before, path],
      );
    return { ...subject, keep, name, focus };
  }, [subject, goTo]);

  const view = useMemo(() => {
    const isKept = (field: Field): boolean => kept.has(pathText(field.path)) || isShownByDefault(field);
    return { matches, kept, named, isKept, keepOrder, hasMeta };
  }, [matches, kept, named, isShownByDefault, keepOrder, hasMeta]);

  useImperativeHandle(ref, () => editor, [editor]);

  return (
    <div {...rootProps} className={className}>
      <NestedViews value={VIEWS}>
        <EditorContext value={editor}>
          <ViewContext value={view}>{children}</ViewContext>
        </EditorContext>
      </NestedViews>
    </div>
  );
}
