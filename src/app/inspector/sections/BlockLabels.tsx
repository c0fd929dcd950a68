import type { ReactNode } from "react";
import type { BlockSyntax, Path } from "../../../hcl/ast";
import { BACKENDS } from "../../../ide/form/backends";
import { setLabel } from "../../../ide/form/edits";
import type { Group } from "../../../ide/form/types";
import { LabelledInput } from "../fields/LabelledInput";
import { writeWith } from "../draft-input/use-typing";
import { useEditor } from "../fields/context";
import { hintOptions } from "../suggestions/options";

const BACKEND_HINTS = [...BACKENDS].map(([value, { description }]) => ({ value, detail: description }));

interface BlockLabelsProps {
  readonly group: Group;
  readonly syntax: BlockSyntax;
  readonly path: Path;
}

export function BlockLabels({ group, syntax, path }: BlockLabelsProps): ReactNode {
  const { target, readOnly } = useEditor();
  // A dynamic block's label is the type that it stands under.
  if (syntax.type === "dynamic") return null;
  const isBackend = group.schema.meta && group.type === "backend";
  return syntax.labels.map(({ value }, position) => (
    <LabelledInput
      key={position}
      label={group.schema.labels?.[position] ?? "label"}
      value={value}
      readOnly={readOnly}
      choices={isBackend}
      suggest={isBackend ? (query) => hintOptions(BACKEND_HINTS, query) : undefined}
      write={(text, final) =>
        final || (isBackend && BACKENDS.has(text))
          ? writeWith(setLabel(target, path, position, text))
          : "later"
      }
    />
  ));
}
