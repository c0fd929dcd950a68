import { type ReactNode, use, useMemo } from "react";
import { type FormLayout, layOutSection, isMetaArgument } from "../../../ide/form/layout";
import type { Field, Group } from "../../../ide/form/types";
import { hasFixThatAdds, type Problems, remainingProblems, problemsUnder } from "../../../ide/form/problems";
import { exportedAttributeOf } from "../../../ide/form/exported-attributes";
import { isShownUnwritten } from "../../../ide/form/default-fields";
import { conflictNote } from "../../../ide/form/relations";
import { isNarrowed, containsMatch } from "../../../ide/form/search";
import { useEditor, ViewContext } from "../fields/context";
import { NestedField, type SectionProps } from "../fields/nested";
import { ProblemNotes } from "../fields/ProblemNotes";
import { AddBlock, AddField } from "./AddButtons";
import { AddByName } from "./AddByName";
import { ExportedAttributes } from "./ExportedAttributes";
import { GroupView } from "./GroupView";
import { OtherFields } from "./OtherFields";
import styles from "./Section.module.css";

export function SectionView({ section, problems }: SectionProps): ReactNode {
  const { readOnly } = useEditor();
  const outer = use(ViewContext);
  const isFiltered = isNarrowed(outer.matches, section);
  const view = useMemo(() => (isFiltered ? outer : { ...outer, matches: undefined }), [outer, isFiltered]);
  const all = layOutSection(section, view);
  const isRoot = section.path.length === 0;
  const isMeta = (member: Field | Group): boolean => isRoot && view.hasMeta && isMetaArgument(member);
  const pick = (meta: boolean): FormLayout => ({
    fields: all.fields.filter((field) => isMeta(field) === meta),
    others: all.others.filter((field) => isMeta(field) === meta),
    groups: all.groups.filter((group) => isMeta(group) === meta),
    computed: [],
  });
  const [own, meta] = [pick(false), pick(true)];
  const hasMeta =
    meta.fields.length > 0 ||
    meta.groups.some(({ blocks }) => blocks.length > 0) ||
    (!readOnly && meta.others.length + meta.groups.length > 0);
  return (
    <ViewContext value={view}>
      <div className={styles.section}>
        {!view.matches && (
          <ProblemNotes
            problems={remainingProblems(problems, [...all.fields, ...all.groups])}
            readOnly={readOnly}
          />
        )}
        <Fields fields={own.fields} problems={problems} />
        <OtherFields fields={own.others} startOpen={own.fields.length === 0 && own.groups.length === 0} />
        <Groups groups={own.groups} problems={problems} />
        {section.schema.open && !view.matches && !readOnly && <AddByName section={section} />}
        {hasMeta && (
          <>
            <h2 className={styles.heading}>Meta-arguments</h2>
            <Fields fields={meta.fields} problems={problems} />
            <Groups groups={meta.groups} problems={problems} others={meta.others} />
          </>
        )}
        {isRoot && (
          <ExportedAttributes
            title="Computed attributes"
            rows={all.computed.map(exportedAttributeOf)}
            defaultOpen={view.matches !== undefined}
          />
        )}
      </div>
    </ViewContext>
  );
}

interface FieldsProps {
  readonly fields: readonly Field[];
  readonly problems: Problems;
}

function Fields({ fields, problems }: FieldsProps): ReactNode {
  return fields.map((field) => (
    <NestedField
      key={field.name}
      field={field}
      problems={problemsUnder(problems, field.path)}
      conflict={field.value ? undefined : conflictNote(field.section, field.name)}
    />
  ));
}

interface GroupsProps {
  readonly groups: readonly Group[];
  readonly problems: Problems;
  /** Fields to offer in the same row as the blocks that are not there yet. */
  readonly others?: readonly Field[];
}

function Groups({ groups, problems, others = [] }: GroupsProps): ReactNode {
  const { readOnly } = useEditor();
  const { matches } = use(ViewContext);
  const isShown = (group: Group): boolean =>
    group.blocks.length > 0 ||
    (!matches && !readOnly && isShownUnwritten(group)) ||
    containsMatch(matches, group.path) ||
    problemsUnder(problems, group.path).length > 0;
  const absent = groups.filter((group) => !isShown(group) && (matches || !hasFixThatAdds(problems, group)));
  return (
    <>
      {groups.filter(isShown).map((group) => (
        <GroupView key={group.type} group={group} problems={problemsUnder(problems, group.path)} />
      ))}
      {!readOnly && absent.length + others.length > 0 && (
        <div className={styles.chips}>
          {others.map((field) => (
            <AddField key={field.name} field={field} />
          ))}
          {absent.map((group) => (
            <AddBlock key={group.type} group={group} />
          ))}
        </div>
      )}
    </>
  );
}
