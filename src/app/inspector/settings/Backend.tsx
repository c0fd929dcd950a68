import clsx from "clsx";
import { Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { BACKENDS } from "../../../ide/form/backends";
import { blockForm } from "../../../ide/form/block-form";
import { NO_PROBLEMS, problemsUnder } from "../../../ide/form/problems";
import { groupOf } from "../../../ide/form/sections";
import { onSettings, settingsBlock } from "../../../ide/form/settings";
import { addNestedBlock } from "../../../edit/operations/nested-blocks";
import { whyLocked } from "../../../edit/operations/rewrite";
import { useDiagnostics } from "../../state/diagnostics";
import { run } from "../../state/editing";
import { isReadOnly, useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { Menu } from "../../ui/Menu";
import { Form } from "../form/Form";
import styles from "../panel/Panel.module.css";
import { GroupView } from "../sections/GroupView";

const STATE_BLOCK_TYPES = ["backend", "cloud", "state_store"];

const ADD_ENTRIES = [...BACKENDS].map(([type, { description }]) => ({
  label: type,
  hint: description,
  onSelect: () =>
    run(onSettings("backend", (target) => addNestedBlock(target, [], "backend", { labels: [type] }))),
}));

const always = (): boolean => true;

/** Where the state is kept: the form of the module's backend, or a menu that adds one. */
export function Backend(): ReactNode {
  const project = useStore((state) => state.project);
  const module = useStore((state) => state.module);
  const id = useStore((state) => settingsBlock(state.module, ...STATE_BLOCK_TYPES)?.id ?? "");
  const holder = module.byId.get(id);
  const readOnly = useStore(
    (state) => isReadOnly(state) || (holder !== undefined && whyLocked(holder) !== undefined),
  );
  const problems = useDiagnostics((result) => result.byBlock.get(id)) ?? NO_PROBLEMS;
  const subject = useMemo(
    () => ({
      target: id,
      block: { id, kind: "terraform", type: "terraform" } as const,
      readOnly,
      docsUrl: () => undefined,
    }),
    [id, readOnly],
  );
  const section = holder && blockForm(project, module, holder, undefined);
  const groups = section
    ? STATE_BLOCK_TYPES.map((type) => groupOf(section, type)).filter((group) => group.blocks.length > 0)
    : [];

  if (groups.length === 0) {
    return (
      <div className={styles.line}>
        <p className={clsx(styles.faint, styles.grow)}>The state is a local file.</p>
        <Menu
          align="end"
          trigger={
            <Button size="sm" icon={Plus} disabled={readOnly}>
              Add backend
            </Button>
          }
          entries={ADD_ENTRIES}
        />
      </div>
    );
  }
  return (
    <Form subject={subject} isShownByDefault={always} keepOrder className={styles.stack}>
      {groups.map((group) => (
        <GroupView key={group.type} group={group} problems={problemsUnder(problems, group.path)} />
      ))}
    </Form>
  );
}
