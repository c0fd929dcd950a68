import { type ComponentType, createContext, createElement, type ReactNode, use } from "react";
import type { Field, Section } from "../../../ide/form/types";
import type { Problems } from "../../../ide/form/problems";

export interface FieldProps {
  readonly field: Field;
  /** Those at or under the field's path. */
  readonly problems: Problems;
}

export interface FieldViewProps extends FieldProps {
  /** Names the members that are set and rule this one out. */
  readonly conflict?: string | undefined;
  /** What stands before an entry of a map in place of a label: the box for its key. */
  readonly lead?: ReactNode;
  /** The accessible name of an item or entry. */
  readonly label?: string | undefined;
  readonly onEnter?: ((text: string) => void) | undefined;
}

export interface SectionProps {
  readonly section: Section;
  readonly problems: Problems;
}

interface Views {
  readonly field: ComponentType<FieldViewProps>;
  readonly section: ComponentType<SectionProps>;
}

/** Sections hold fields and fields hold sections. They meet here, so that their files don't import each other. */
export const NestedViews = createContext<Views>({ field: () => null, section: () => null });

export function NestedField(props: FieldViewProps): ReactNode {
  return createElement(use(NestedViews).field, props);
}

export function NestedSection(props: SectionProps): ReactNode {
  return createElement(use(NestedViews).section, props);
}
