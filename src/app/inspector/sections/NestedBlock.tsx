import clsx from "clsx";
import { Trash2 } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { pathText } from "../../../hcl/path";
import type { Group } from "../../../ide/form/types";
import type { Problems } from "../../../ide/form/problems";
import { conflictNote } from "../../../ide/form/relations";
import { blockSection, canRemove } from "../../../ide/form/sections";
import { removeAt } from "../../../edit/operations/arguments";
import { run } from "../../state/editing";
import { isNeeded } from "../../state/needed";
import { Badge } from "../../ui/Badge";
import { useEditor, ViewContext } from "../fields/context";
import { Description } from "../fields/Description";
import { NestedSection } from "../fields/nested";
import { ConflictNote } from "../fields/ProblemNotes";
import { SmallButton, SmallMenu } from "../fields/SmallButton";
import { BlockCode } from "./BlockCode";
import { BlockLabels } from "./BlockLabels";
import { blockMenu } from "./block-menu";
import { Disclosure } from "./Disclosure";
import styles from "./Section.module.css";

/** With more blocks of one type than this, they start folded. */
const MAX_OPEN = 8;

/** Past this length of path, indenting further would leave no room for the fields. */
const MAX_INDENT_DEPTH = 10;

interface NestedBlockProps {
  readonly group: Group;
  readonly index: number;
  readonly problems: Problems;
}

export function NestedBlock({ group, index, problems }: NestedBlockProps): ReactNode {
  const editor = useEditor();
  const { kept, matches } = use(ViewContext);
  const [startsOpen] = useState(group.blocks.length <= MAX_OPEN);
  const [asCode, setAsCode] = useState(false);
  const [explained, setExplained] = useState(false);
  const syntax = group.blocks[index];
  const section = blockSection(group, index);
  const key = pathText(section.path);
  const open = matches !== undefined || (kept.get(key) ?? startsOpen);
  const showsCode = syntax !== undefined && (asCode || group.codeOnly);

  const remove = (): void => {
    run(removeAt(editor.target, section.path));
    editor.focus(group.path);
  };

  // The filter may show a hundred blocks that are not written, so their header is bare.
  const header = !syntax ? (
    <>
      <span className={styles.unwritten}>{group.type}</span>
      {group.section.syntax && <small>not added yet</small>}
    </>
  ) : (
    <>
      <Disclosure open={open} onToggle={() => editor.keep(section.path, !open)} className={styles.name}>
        <span>{group.type}</span>
        {group.blocks.length > 1 && <small>{index + 1}</small>}
      </Disclosure>
      {syntax.type === "dynamic" && <Badge tone="accent">dynamic</Badge>}
      {group.schema.block.deprecated && <Badge tone="warning">deprecated</Badge>}
      {!open && problems.length > 0 && (
        <Badge tone={problems.every(isNeeded) ? "accent" : "danger"}>{problems.length}</Badge>
      )}
      {!editor.readOnly && canRemove(group) && (
        <SmallButton icon={Trash2} label="Remove block" onClick={remove} />
      )}
      <SmallMenu label="Block menu" entries={() => blockMenu(editor, group, index, { asCode, setAsCode })} />
    </>
  );

  return (
    <div role="group" aria-label={group.type} data-block={key} className={styles.block}>
      <div className={styles.header}>{header}</div>
      {open && (
        <div className={clsx(styles.body, section.path.length > MAX_INDENT_DEPTH && styles.flush)}>
          {!matches && (
            <Description text={section.schema.description} open={explained} onOpenChange={setExplained} />
          )}
          {!syntax && <ConflictNote text={conflictNote(group.section, group.type)} />}
          {syntax && !showsCode && <BlockLabels group={group} syntax={syntax} path={section.path} />}
          {showsCode ? (
            <BlockCode source={section.source.text} syntax={syntax} path={section.path} problems={problems} />
          ) : (
            <NestedSection section={section} problems={problems} />
          )}
        </div>
      )}
    </div>
  );
}
