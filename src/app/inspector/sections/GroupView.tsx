import { type ReactNode, use } from "react";
import { pathText } from "../../../hcl/path";
import type { Group } from "../../../ide/form/types";
import { hasFixThatAdds, type Problems, remainingProblems, problemsUnder } from "../../../ide/form/problems";
import { isShownUnwritten } from "../../../ide/form/default-fields";
import { containsMatch } from "../../../ide/form/search";
import { codeOf, hasRoom } from "../../../ide/form/sections";
import { useEditor, ViewContext } from "../fields/context";
import { ProblemNotes } from "../fields/ProblemNotes";
import { useRowKeys } from "../panel/use-row-keys";
import { AddBlock } from "./AddButtons";
import { NestedBlock } from "./NestedBlock";
import styles from "./Section.module.css";

interface GroupViewProps {
  readonly group: Group;
  readonly problems: Problems;
}

export function GroupView({ group, problems }: GroupViewProps): ReactNode {
  const { readOnly } = useEditor();
  const { matches } = use(ViewContext);
  // Text that is not valid takes back the block that it added, and must stay in its box.
  const keys = useRowKeys(
    group.blocks.map((block) => codeOf(group.section, block)),
    { keepsOnlyRow: true },
  );
  const isWhole = !matches || matches.found.has(pathText(group.path));
  const isOffered = !matches && !readOnly && isShownUnwritten(group);
  // The filter also finds fields in a first block that is not added yet.
  const shown = Array.from({ length: Math.max(1, group.blocks.length) }, (_, index) => ({
    index,
    path: [...group.path, index],
  })).filter(
    ({ index, path }) =>
      isOffered || (isWhole && index < group.blocks.length) || containsMatch(matches, path),
  );
  const canAdd =
    !readOnly && hasRoom(group) && (isWhole ? !hasFixThatAdds(problems, group) : group.blocks.length > 0);
  return (
    <div className={styles.group}>
      {shown.map(({ index, path }) => (
        <NestedBlock key={keys[index]} group={group} index={index} problems={problemsUnder(problems, path)} />
      ))}
      {isWhole && <ProblemNotes problems={remainingProblems(problems, shown)} readOnly={readOnly} />}
      {canAdd && <AddBlock group={group} />}
    </div>
  );
}
