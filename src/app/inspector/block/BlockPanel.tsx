import { type ReactNode, useCallback, useMemo } from "react";
import type { Path } from "../../../hcl/ast";
import { blockForm } from "../../../ide/form/block-form";
import type { Field } from "../../../ide/form/types";
import { NO_PROBLEMS } from "../../../ide/form/problems";
import { isShownByDefault } from "../../../ide/form/default-fields";
import { outputsOf } from "../../../ide/form/exported-attributes";
import { whyLocked } from "../../../edit/operations/rewrite";
import { schemaOf } from "../../../terraform/providers/lookup";
import type { Block } from "../../../terraform/types";
import { docsUrl } from "../../../schema/docs";
import { forcesReplacement } from "../../../schema/replacement";
import type { TypeSchema } from "../../../schema/types";
import { useDiagnostics } from "../../state/diagnostics";
import { useSchemaStatus } from "../../state/schemas";
import { isReadOnly, useStore } from "../../state/store";
import { FilteredForm } from "../form/FilteredForm";
import styles from "../panel/Panel.module.css";
import { BlockCode } from "../sections/BlockCode";
import { ExportedAttributes } from "../sections/ExportedAttributes";
import { BlockHeader } from "./BlockHeader";
import { BlockNotes } from "./BlockNotes";
import { InstanceSteps } from "./Instances";
import { UsedBy } from "./UsedBy";

const KINDS_WITH_META = new Set<Block["kind"]>(["resource", "data", "ephemeral", "module"]);

/** The provider's page says nothing of what Terraform adds, such as `lifecycle`. */
export function docsUrlAt(schema: TypeSchema, path: Path): string | undefined {
  const names = path.filter((step) => typeof step === "string");
  const { attributes, blocks } = schema.block;
  const isOwn = attributes.has(names[0] ?? "") || blocks.has(names[0] ?? "");
  return isOwn ? docsUrl(schema, names.at(-1)) : undefined;
}

export function BlockPanel({ block }: { readonly block: Block }): ReactNode {
  const { id, kind, type } = block;
  const project = useStore((state) => state.project);
  const module = useStore((state) => state.module);
  const lookup = useStore((state) => schemaOf(project, module, block, state.schemas));
  const failed = useSchemaStatus((status) => status.failure !== undefined);
  const problems = useDiagnostics((result) => result.byBlock.get(id)) ?? NO_PROBLEMS;
  const readOnly = useStore(isReadOnly) || whyLocked(block) !== undefined;
  const schema = lookup.status === "ready" ? lookup.type : undefined;
  const hasForm = kind !== "unknown" && (lookup.status !== "loading" || failed);

  const subject = useMemo(
    () => ({
      target: id,
      block: { id, kind, type },
      readOnly,
      docsUrl: (path: Path) => schema && docsUrlAt(schema, path),
      forcesReplacement: (path: Path) => forcesReplacement(schema, path) === "yes",
    }),
    [id, kind, type, readOnly, schema],
  );
  const shownByDefault = useCallback(
    (field: Field) => !readOnly && isShownByDefault(subject.block, field),
    [subject, readOnly],
  );
  const section = useMemo(
    () => (hasForm ? blockForm(project, module, block, schema) : undefined),
    [hasForm, project, module, block, schema],
  );
  const called = kind === "module" ? project.called(block) : undefined;

  return (
    <FilteredForm
      subject={subject}
      section={section}
      problems={problems}
      isShownByDefault={shownByDefault}
      hasMeta={KINDS_WITH_META.has(kind)}
      keepOrder={kind === "module"}
      isForThisForm={(reveal) => reveal.blockId === id}
      header={
        <>
          <BlockHeader block={block} schema={schema} readOnly={readOnly} />
          <InstanceSteps block={block} />
        </>
      }
      above={<BlockNotes block={block} lookup={lookup} called={called} />}
      below={
        <div className={styles.stack}>
          {kind === "unknown" && (
            <BlockCode source={block.segment.text} syntax={block.syntax} path={[]} problems={problems} />
          )}
          {called?.found && (
            <ExportedAttributes title="Outputs" rows={outputsOf(called.module)} defaultOpen />
          )}
          <UsedBy address={block.address} />
        </div>
      }
    />
  );
}
