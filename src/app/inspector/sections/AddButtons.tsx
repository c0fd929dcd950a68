import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { pathText } from "../../../hcl/path";
import { addToGroup } from "../../../ide/form/edits";
import type { Field, Group } from "../../../ide/form/types";
import { conflictNote } from "../../../ide/form/relations";
import { run } from "../../state/editing";
import { useEditor } from "../fields/context";
import styles from "./Section.module.css";

interface ChipProps {
  readonly name: string;
  readonly about: string | undefined;
  readonly discouraged?: boolean | undefined;
  readonly path?: string;
  readonly onClick: () => void;
}

function Chip({ name, about, discouraged, path, onClick }: ChipProps): ReactNode {
  return (
    <button
      type="button"
      className={styles.chip}
      aria-label={`Add ${name}`}
      title={about}
      data-adds={path}
      data-discouraged={discouraged || undefined}
      onClick={onClick}
    >
      <Plus size={12} />
      <span>{name}</span>
    </button>
  );
}

export function AddBlock({ group }: { readonly group: Group }): ReactNode {
  const { target, focus } = useEditor();
  const { description, deprecated } = group.schema.block;
  const warning = conflictNote(group.section, group.type) ?? (deprecated ? "Deprecated." : "");
  return (
    <Chip
      name={group.type}
      about={`${warning} ${description ?? ""}`.trim() || undefined}
      discouraged={warning !== ""}
      path={pathText(group.path)}
      onClick={() => {
        run(addToGroup(target, group));
        focus([...group.path, group.blocks.length]);
      }}
    />
  );
}

export function AddField({ field }: { readonly field: Field }): ReactNode {
  const { focus } = useEditor();
  return <Chip name={field.name} about={field.schema.description} onClick={() => focus(field.path)} />;
}
